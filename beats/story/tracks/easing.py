"""Easings: each maps the share of a move's time that has gone, 0 to 1, to the share of its way."""

from collections.abc import Callable

import numpy as np

from beats.arrays import Array
from beats.errors import UnknownNameError

Easing = Callable[[Array], Array]
Ease = str | Easing
OVERSHOOT = 1.70158  # goes a tenth past the key

EASINGS: dict[str, Easing] = {
    "linear": lambda s: s,
    "in": lambda s: s * s * (1.5 - 0.5 * s),
    "out": lambda s: s * (1.5 - 0.5 * s * s),
    "in_out": lambda s: s * s * (3 - 2 * s),
    "overshoot": lambda s: s + s * (1 - s) * (2 - s + OVERSHOOT * (1 - s)),
    "hold": np.zeros_like,
}


def easing_of(ease: Ease) -> Easing:
    if callable(ease):
        return ease
    if not isinstance(ease, str) or ease not in EASINGS:
        raise UnknownNameError.among(EASINGS, "easing", str(ease))
    return EASINGS[ease]
