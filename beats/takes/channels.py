"""A channel holds a value for each tick. It is recorded as a game goes, or derived from others on demand."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from beats.arrays import Array
from beats.errors import SceneError

if TYPE_CHECKING:
    from beats.takes.take import Take

GAME_TIME = "time.game"  # s
CHANNEL_NAME = re.compile(r"\w+([.-]\w+)*")


@dataclass(frozen=True, eq=False)
class Derived:
    """Channels computed from other channels. `compute(take, start, stop)` returns their rows for those ticks, by name.

    A row must not depend on which other rows were asked for. With `saved`, they are written to the take file too.
    """

    names: tuple[str, ...]
    compute: Callable[[Take, int, int], Mapping[str, Array]]
    saved: bool = True

    def __post_init__(self) -> None:
        for name in self.names:
            require_channel_name(name)

    def rows(self, take: Take, start: int, stop: int) -> dict[str, Array]:
        """Return what `compute` gives, checked and in float32, so that a saved copy draws the same pixels."""
        computed, channels = self.compute(take, start, stop), {}
        for name in self.names:
            try:
                rows = np.asarray(computed[name])
                is_right = rows.dtype.kind in "biuf" and len(rows) == stop - start
            except (LookupError, TypeError, ValueError):
                is_right = False
            if not is_right:
                raise SceneError(
                    f"Derived channel {name!r} must have a row of numbers for each tick from {start} up to {stop}."
                    f'\n  Write: return {{"{name}": rows}}'
                )
            channels[name] = rows.astype(np.float32) if rows.dtype == np.float64 else rows
        return channels


def channel_word(actor: str) -> str:
    """Return an actor's name as its channels have it, with an underscore for each space or other such sign."""
    return actor if CHANNEL_NAME.fullmatch(actor) else re.sub(r"\W", "_", actor) or "_"


def require_channel_name(name: object) -> None:
    if not isinstance(name, str) or not CHANNEL_NAME.fullmatch(name):
        raise SceneError(f"A channel's name is words joined by dots, such as 'truck.position', not {name!r}.")
