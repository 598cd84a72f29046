"""The shape of the four laps, and the imperfections that make no two runs alike. Angles are in laps."""

import math
from dataclasses import dataclass
from random import Random

import numpy as np

from actors.geometry import Array, smoothstep
from scenes.hoth import tuning

LAPS = 4
START = math.radians(118.0)  # from the walker's right: just past the second foreleg, so that lap 2 ends with both
CHANGE = 0.42  # laps over which one lap's radius and height become the next one's
DIP_WIDTH = 0.62  # laps; a narrower dip toward the leg would break the peak limit
WOBBLE_AT, WOBBLE_DEPTH = 2.42, 2.0  # laps; m
WOBBLE_SAG, WOBBLE_CATCH = 0.2, 0.14  # laps
HEIGHT_NOISE = 0.8  # m
RADIAL_NOISE = (1.0, 1.4)  # m
SETTLED = LAPS + 0.45  # laps; from here the circle is clean, so the bind can go round it for as long as it takes


@dataclass(frozen=True)
class Imperfections:
    rate_swing: float  # share of the angular rate
    rate_period: float  # s; close to the two seconds over which the load is averaged, so it costs little
    radial_noise: float  # m
    radial_cycles: float  # a lap; about 3/4, so that noise which helps the near miss keeps lap 4 off the legs
    radial_phase: float  # radians
    height_cycles: float  # a lap; about whole, so that the noise leaves each lap's median alone
    height_phase: float  # radians
    near_miss: float  # m from the leg

    @classmethod
    def draw(cls, random: Random) -> "Imperfections":
        ranges = (
            (0.11, 0.14),
            (1.85, 2.1),
            RADIAL_NOISE,
            (0.7, 0.8),
            (-0.6, 0.6),
            (1.85, 2.15),
            (0, math.tau),
            (1.5, 2.3),
        )
        return cls(*(random.uniform(*bounds) for bounds in ranges))


def ramp(values: Array, start: float, end: float) -> Array:
    return smoothstep(np.clip((values - start) / (end - start), 0.0, 1.0))


def liveliness(laps: Array) -> Array:
    """Return how much of the imperfection applies. It fades in after the hook, and out after the last lap."""
    return ramp(laps, float(laps[0]), 0.3) * (1 - ramp(laps, LAPS - 0.1, SETTLED))


def radius(laps: Array, flaws: Imperfections, widest: float, miss_at: float) -> Array:
    """Return the distance in metres from the centre, before the dip toward the leg is applied."""
    noise = -np.cos(math.tau * flaws.radial_cycles * (laps - miss_at) + flaws.radial_phase)
    from_hook = (widest - tuning.LAP_RADII[0]) * (1 - ramp(laps, float(laps[0]), 0.3))
    return _stepped(laps, tuning.LAP_RADII) + from_hook + flaws.radial_noise * noise * liveliness(laps)


def dip(laps: Array, miss_at: float) -> Array:
    """Return a weight that is 1 at the near miss and 0 away from it."""
    return 0.5 + 0.5 * np.cos(np.pi * np.clip((laps - miss_at) / (DIP_WIDTH / 2), -1.0, 1.0))


def height(laps: Array, flaws: Imperfections) -> Array:
    wobble = ramp(laps, WOBBLE_AT - WOBBLE_SAG, WOBBLE_AT) - ramp(laps, WOBBLE_AT, WOBBLE_AT + WOBBLE_CATCH)
    noise = HEIGHT_NOISE * np.sin(math.tau * flaws.height_cycles * laps + flaws.height_phase) * liveliness(laps)
    return _stepped(laps, tuning.LAP_HEIGHTS) + noise * (1 - wobble) - WOBBLE_DEPTH * wobble


def _stepped(laps: Array, values: tuple[float, ...]) -> Array:
    changes = (
        (values[lap] - values[lap - 1]) * ramp(laps, lap - CHANGE / 2, lap + CHANGE / 2) for lap in range(1, LAPS)
    )
    return sum(changes, np.full_like(laps, values[0]))
