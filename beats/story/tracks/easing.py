"""An easing maps the fraction of a move's time that has passed to the fraction of its distance."""

from collections.abc import Callable
from typing import Any

from beats.errors import UnknownNameError

Easing = Callable[[Any], Any]  # ours take a number or an array; an author's is always given an array
Ease = str | Easing
OVERSHOOT = 1.70158  # goes a tenth past the key

EASINGS: dict[str, Easing] = {
    "linear": lambda s: s,
    "in": lambda s: s * s * (1.5 - 0.5 * s),
    "out": lambda s: s * (1.5 - 0.5 * s * s),
    "in_out": lambda s: s * s * (3 - 2 * s),
    "overshoot": lambda s: s + s * (1 - s) * (2 - s + OVERSHOOT * (1 - s)),
    "hold": lambda s: s * 0,
}


def easing_of(ease: Ease) -> Easing:
    if callable(ease):
        return ease
    if not isinstance(ease, str) or ease not in EASINGS:
        raise UnknownNameError.among(EASINGS, "easing", str(ease))
    return EASINGS[ease]
