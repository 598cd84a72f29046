"""Damping and easing that give the same motion at any frame rate."""

import math

from beats import DirectorError

RESIDUE = 0.01  # the fraction of a gap that a damping leaves after its stated seconds


def damped(gap: float, seconds: float, dt: float) -> float:
    """Return how much of `gap` to close in `dt`, so that 99 % of it is closed after `seconds` at any frame rate."""
    return gap * (1.0 - RESIDUE ** (dt / seconds)) if seconds > 0 else gap


def trailing(lag: float, moved: float, seconds: float, dt: float) -> float:
    """How far a damped follower is behind its target, which was `lag` ahead and has `moved` steadily for `dt`.

    `damped` alone would treat that move as a jump, and trail by a different amount at each frame rate.
    """
    if seconds <= 0:
        return 0.0
    exponent = dt / seconds * math.log(RESIDUE)
    return lag * math.exp(exponent) + moved * (math.expm1(exponent) / exponent if exponent else 1.0)


def eased(share: float) -> float:
    """Goes from 0 to 1, is at rest at both ends, and holds its value beyond them."""
    return 0.0 if share <= 0 else 1.0 if share >= 1 else share * share * (3.0 - 2.0 * share)


def require_dt(dt: float) -> None:
    """Refuse a bad step before it reaches any state, which would keep a NaN for good."""
    if not 0 <= dt < math.inf:
        raise DirectorError(f"The camera's dt is the frame's length in seconds, 0 or more, not {dt!r}.")
