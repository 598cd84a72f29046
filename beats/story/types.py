"""The types of the functions that a story is written with. `W` is the type of the game's world."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from typing_extensions import TypeVar

if TYPE_CHECKING:
    from beats.runtime.run import Run

W = TypeVar("W", default=Any)

Action: TypeAlias = Callable[["Run[W]"], object]
Condition: TypeAlias = Callable[["Run[W]"], object]
Number: TypeAlias = "float | Callable[[Run[W]], float]"
Cast: TypeAlias = Mapping[str, str]
