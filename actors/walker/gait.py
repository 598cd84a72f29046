"""A four-beat walk along +Y. It is a function of the distance marched, so a planted foot cannot slide."""

from functools import cache

import numpy as np

from actors.geometry import Array, smoothstep
from actors.walker.build import LEGS, WalkerBuild

LIFT_OFF = (0.25, 0.75, 0.0, 0.5)  # share of the cycle, by leg: each hind foot leads the fore foot on its side


class Gait:
    def __init__(self, build: WalkerBuild) -> None:
        self.build = build
        self.stride = build.stride
        fore, hind = 1 - build.fore_planted / build.cycle, 1 - build.hind_planted / build.cycle
        self.swings = (fore, fore, hind, hind)  # share of the cycle in the air
        reach, spread = build.hip_reach, build.hip_spread
        self.hips = np.array([(-spread, reach), (spread, reach), (-spread, -reach), (spread, -reach)])  # x and y

    def phase(self, leg: int, marched: float) -> float:
        """Return the fraction of a cycle since `leg` last lifted."""
        return (marched / self.stride - LIFT_OFF[leg]) % 1.0

    def is_planted(self, leg: int, marched: float) -> bool:
        return self.phase(leg, marched) >= self.swings[leg]

    def has_lifted(self, leg: int, before: float, now: float) -> bool:
        """Return whether `leg` began a swing between these two distances."""
        return self.phase(leg, now) < self.phase(leg, before)

    def next_footfall(self, marched: float) -> tuple[float, int]:
        """Return the distance at which the next foot lands, and that foot's leg."""
        beyond = marched + 1e-6
        return min((beyond + (self.swings[leg] - self.phase(leg, beyond)) % 1.0 * self.stride, leg) for leg in LEGS)

    def landing(self, leg: int, marched: float) -> tuple[float, float]:
        """Return where a foot that lands at this distance is: x from the walker's line, and world y."""
        x, y = self.hips[leg].tolist()
        return x, marched + y + (1 - self.swings[leg]) / 2 * self.stride

    def feet(self, marched: Array) -> tuple[Array, Array, Array]:
        """Return three n×4 arrays for n distances: each foot's world y, its height, and whether it is planted."""
        swings = np.array(self.swings)
        steps, phase = np.divmod(marched[:, None] / self.stride - LIFT_OFF, 1.0)
        swung = np.minimum(phase / swings, 1.0)
        # A foot lands where its hip will be half-way through the stance.
        landing = (steps + LIFT_OFF + (1 + swings) / 2) * self.stride + self.hips[:, 1]
        lift = self.build.foot_lift * smoothstep(4 * swung * (1 - swung))
        return landing - self.stride * (1 - smoothstep(swung)), lift, phase >= swings

    def sway(self, marched: Array) -> tuple[Array, Array, Array]:
        """Return how far the hull sinks in metres, and its pitch and roll in degrees."""
        turn = marched * (2 * np.pi / self.stride)
        sunk = self.build.dip * (0.5 + 0.5 * np.cos(2 * turn - 1.2))
        return sunk, self.build.nod * np.sin(2 * turn + 2.6), self.build.sway * np.cos(turn - 1.7)


@cache
def gait_of(build: WalkerBuild) -> Gait:
    return Gait(build)
