"""Named, seeded streams of random numbers."""

from numbers import Integral
from random import Random

from beats.errors import DirectorError


def stream(seed: int, name: str) -> Random:
    """Return the stream `name` for `seed`. It is the same in every process, and no other stream affects it."""
    return Random(f"{seed}/{name}")


def whole_seed(seed: object) -> int:
    """Return the seed as the plain `int` that a take stores. A numpy integer is accepted too."""
    if not isinstance(seed, Integral):
        raise DirectorError(f"A seed is a whole number, not {seed!r}.")
    return int(seed)
