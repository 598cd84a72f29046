"""Pulls focus from one subject to the next, and then holds it exactly, however fast the subject moves."""

import math
from dataclasses import dataclass

from director.camera.damping import damped, require_dt

NEAREST = 1.0  # m


@dataclass(slots=True)
class Focus:
    resting: float = 120.0  # m, with no subject
    damping: float = 0.6  # s for a pull
    distance: float = resting  # m
    _subject: str | None = None
    _lag: float = 0.0  # the logarithm of distance over the subject's

    def update(self, dt: float, subject: str | None, distance: float | None) -> float:
        require_dt(dt)
        wanted = self.resting if distance is None else max(distance, NEAREST)
        if subject != self._subject:
            self._subject, self._lag = subject, math.log(self.distance / wanted)
        self._lag -= damped(self._lag, self.damping, dt)
        self.distance = wanted * math.exp(self._lag)
        return self.distance
