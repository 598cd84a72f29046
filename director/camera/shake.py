"""Noise for the view: jolts that die away, and a hand-held sway. It uses no random numbers, so it repeats exactly."""

import math
from dataclasses import dataclass

from director.camera.damping import damped, require_dt
from director.camera.view import Point

FAINTEST = 0.002  # degrees; less is no shake
SWAY = (  # for heading, pitch and roll: the weight, Hz and phase of three waves that never fall into step
    ((0.55, 0.131, 0.0), (0.3, 0.373, 1.7), (0.12, 0.971, 4.1)),
    ((0.5, 0.173, 2.3), (0.3, 0.457, 5.2), (0.15, 1.193, 0.6)),
    ((0.35, 0.109, 4.4), (0.15, 0.311, 3.0), (0.05, 0.839, 1.1)),
)


@dataclass(slots=True)
class Shake:
    most: float = 2.5  # degrees
    damping: float = 1.6  # s to die away
    frequency: float = 9.0  # Hz
    degrees: float = 0.0
    _phase: float = 0.0  # radians

    def jolt(self, degrees: float, distance: float = 0.0, reach: float = math.inf) -> None:
        """Add a jolt that weakens with `distance` from its cause, and falls to zero at `reach` metres."""
        self.degrees = min(self.degrees + degrees * max(1.0 - distance / reach, 0.0) ** 2, self.most)

    def update(self, dt: float) -> Point:
        """Return the degrees of heading, pitch and roll to add to the view."""
        require_dt(dt)
        if self.degrees < FAINTEST:
            return 0.0, 0.0, 0.0
        self.degrees -= damped(self.degrees, self.damping, dt)
        self._phase += math.tau * self.frequency * dt
        size, phase = self.degrees, self._phase
        return 0.6 * size * math.sin(0.73 * phase), size * math.sin(phase), 0.5 * size * math.sin(1.31 * phase)


def sway(degrees: float, seconds: float) -> Point:
    """The heading, pitch and roll by which a hand-held camera has drifted. None is more than `degrees`."""
    heading, pitch, roll = (
        degrees * sum(weight * math.sin(math.tau * hertz * seconds + phase) for weight, hertz, phase in waves)
        for waves in SWAY
    )
    return heading, pitch, roll
