"""What the character acts need of an actor. `NodeBody` and `Character` are the two kinds."""

from collections.abc import Callable
from typing import Protocol

from beats.story.characters.state import HeadTurn, Holder, Layer, Place

EYE_LEVEL = 0.9  # of a figure's height


class Body(Protocol):
    @property
    def place(self) -> Place: ...

    @property
    def is_shown(self) -> bool: ...

    @property
    def extent(self) -> tuple[float, float]:
        """The metres from its origin up to its feet, and to its eyes."""

    def move_to(self, x: float, y: float, z: float, heading: float) -> None: ...

    def save_place(self) -> Callable[[], object]:
        """Return a function that puts it back exactly where it is now."""

    def require(self, clip: str = "", joint: str = "") -> None:
        """Refuse a name that the model lacks, if the model is at hand."""

    def set_shown(self, is_shown: bool | None) -> None: ...

    def set_holder(self, holder: Holder | None, body: "Body | None") -> None: ...

    def pose(self, layers: list[Layer], gaze: HeadTurn) -> None: ...
