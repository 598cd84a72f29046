"""A spline is a smooth curve through keys."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from beats.arrays import Array
from beats.errors import authoring_error
from beats.story.tracks.track import Keys, Track

RESTS = {"linear": (False, False), "in": (True, False), "out": (False, True), "in_out": (True, True)}  # start, end


class Spline(Track):
    """The curve passes each key at its time with no jump in velocity (a Catmull-Rom spline).

    Spline({0: far, 0.6: over_the_pad, 1: pad}, ease="out")  # comes to rest on the pad

    It rests between two equal keys, and `ease` says at which ends it is at rest. A `loop` whose last value is its
    first is smooth across the join.
    """

    def __init__(
        self,
        keys: Keys | Sequence[Keys],
        *,
        ease: Literal["linear", "in", "out", "in_out"] = "linear",
        loop: bool = False,
    ) -> None:
        if not isinstance(ease, str) or ease not in RESTS:
            raise authoring_error(
                f"A spline eases only its two ends, so not by {ease!r}.", 'ease="in", "out" or "in_out"'
            )
        self._rests = RESTS[ease]
        super().__init__(keys, loop=loop)
        self.ease = ease

    @property
    def stacking_key(self) -> object:
        return super().stacking_key, self._rests

    def _fit(self, times: Array, values: Array, following: Array) -> Array:
        is_last = following == np.arange(len(times))
        is_first = np.roll(is_last, 1)
        seconds, way = (times[following] - times)[:, None], values[following] - values
        both_seconds, both_ways = seconds + np.roll(seconds, 1, axis=0), way + np.roll(way, 1, axis=0)
        if self.loop:
            is_closed = np.isclose(values[is_first], values[is_last]).all(axis=1)
            ends = np.flatnonzero(is_first)[is_closed], np.flatnonzero(is_last)[is_closed]
            for both in (both_seconds, both_ways):
                both[ends[0]] = both[ends[1]] = both[ends[0]] + both[ends[1]]
        velocity = both_ways / np.where(both_seconds > 0, both_seconds, 1)
        velocity[(is_first & self._rests[0]) | (is_last & self._rests[1])] = 0
        is_waiting = ~way.any(axis=1) & ~is_last
        velocity[is_waiting] = velocity[following[is_waiting]] = 0
        leaving, arriving = velocity * seconds, velocity[following] * seconds
        return np.array([values, leaving, 3 * way - 2 * leaving - arriving, leaving + arriving - 2 * way])
