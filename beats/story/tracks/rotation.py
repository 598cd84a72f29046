"""A rotation track turns from one attitude to the next about a single axis, the short way."""

import math
from collections.abc import Sequence

import numpy as np

from beats.arrays import Array
from beats.errors import authoring_error
from beats.rotations import angles_of, angles_of_one, arc_between, quaternion_of
from beats.story.tracks.easing import Ease
from beats.story.tracks.track import Keys, Track


class Rotation(Track):
    """Keys and values are Panda3D's heading, pitch and roll, in degrees.

    Rotation({0: (350, 0, 0), 1: (10, 0, 0)}).at(0.5)  # (0, 0, 0), where a Track gives (180, 0, 0)
    """

    def __init__(
        self, keys: Keys | Sequence[Keys], *, ease: Ease | Sequence[Ease] = "linear", loop: bool = False
    ) -> None:
        super().__init__(keys, ease=ease, loop=loop)
        if self.value_shape[-1:] != (3,):
            problem = "A rotation's values are heading, pitch and roll."
            raise authoring_error(problem, "Rotation({0: (0, 0, 0), 1: (90, 0, 0)})")

    def _fit(self, times: Array, values: Array, following: Array) -> Array:
        """Return each segment as a great-circle arc: its first quaternion, the one 90° further on, and its angle."""
        start = quaternion_of(values.reshape(len(times), -1, 3))
        across, angle = arc_between(start, start[following])
        return np.array([start, across, np.broadcast_to(angle, start.shape)])

    def _interpolate(self, terms: Array, t: Array) -> Array:
        start, across, angle = terms
        turned = (angle[..., 0] * t)[..., None]
        return angles_of(start * np.cos(turned) + across * np.sin(turned))

    def _interpolate_one(self, terms: list[list[float]], t: float) -> list[float]:
        (a, b, c, d), (e, f, g, h), angle = terms
        cos, sin = math.cos(angle[0] * t), math.sin(angle[0] * t)
        return angles_of_one(a * cos + e * sin, b * cos + f * sin, c * cos + g * sin, d * cos + h * sin)
