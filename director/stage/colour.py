"""Colours are written as on a screen: "#rrggbb", "#rrggbbaa", or three or four numbers from 0 to 1."""

import re
from collections.abc import Sequence
from functools import lru_cache

from beats.arrays import Array
from director.stage.errors import StageError

Colour = str | Sequence[float] | Array
HEX = re.compile(r"#([0-9a-fA-F]{2}){3,4}")


def rgba(colour: Colour, opacity: float = 1.0) -> tuple[float, float, float, float]:
    red, green, blue, alpha = _read(colour if isinstance(colour, str) else tuple(colour))
    return red, green, blue, alpha * opacity


@lru_cache(maxsize=1024)
def _read(colour: str | tuple[float, ...]) -> tuple[float, ...]:
    if isinstance(colour, str) and HEX.fullmatch(colour):
        colour = tuple(byte / 255 for byte in bytes.fromhex(colour[1:]))
    if isinstance(colour, str) or len(colour) not in (3, 4):
        raise StageError(f'A colour is "#rrggbb", "#rrggbbaa" or three or four numbers from 0 to 1, not {colour!r}.')
    return (*colour, 1.0)[:4]


def linear(colour: Colour, strength: float = 1.0) -> tuple[float, float, float]:
    """Convert a colour to linear light. The stage's gamma is 2."""
    red, green, blue, _ = rgba(colour)
    return red * red * strength, green * green * strength, blue * blue * strength
