"""A tripped walker's fall, as a function of one number: 0 walking, 1 toppling, 2 chin down, 3 at rest.

It pitches onto its chin and ploughs forward. Then the hind legs give, and the hull rolls over onto one flank.
"""

from functools import lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

from actors.geometry import Array, smoothstep
from actors.terrain import Terrain

UPRIGHT, TOPPLING, CHIN_DOWN, HULL_DOWN, AT_REST = 0.0, 1.0, 2.0, 2.55, 3.0
LURCH_PITCH = -4.0  # degrees, as the bound leg stops and the hull carries on
OVERSHOOT = 3.5  # degrees by which the rump carries on after the chin has stopped
BOUNCE, ROCKING = 4.0, 11.0  # degrees of pitch and of roll, once the hull is down
LURCH_SHIFT, TOPPLE_SHIFT = 0.8, 6.8  # m that the hind hips go forward in each phase
EARLY_ROLL, EARLY_SLEW = 0.16, 0.4  # the fractions of each that are done when the chin strikes
CHIN_DEPTH = 0.3  # m into the snow
HIP_CLEARANCE = 0.25  # m above the snow, of the lowest hip at rest
WARNING_PITCH, WHIP_PITCH, STRIKE_HEAD_PITCH = -33.0, 18.0, 4.0  # degrees, of the head against the hull
LOLL = 15.0  # degrees by which the head turns toward the snow as the hull rolls


class Tumble(NamedTuple):
    """What makes one fall differ from another. The fields are floats, or arrays with one value for each row."""

    strike_pitch: Array  # degrees
    rest_pitch: Array  # degrees
    roll: Array  # degrees at rest; a positive roll lays it on its right flank
    slew: Array  # degrees of heading at rest
    slide: Array  # m that the chin ploughs forward
    sprawl: Array  # 0 with the legs drawn up, to 1 with them flung out


class Fall(NamedTuple):
    hpr: Array  # n×3, the hull's attitude
    shift: Array  # m that momentum has carried the hind hips forward
    down: Array  # 0 standing to 1 with the chin in the snow
    slump: Array  # 0 with the rump in the air to 1 with the flank in the snow


@lru_cache(maxsize=64)
def tumble_of(terrain: Terrain, x: float) -> Array:
    """The fields of a `Tumble` for the walker that marches along `x`. The terrain carries the game's seed."""
    random = Random(f"{terrain.waves} {x:.0f}")
    side, between = random.choice((-1, 1)), random.uniform
    angles = between(-51, -46), between(-8, -2), side * between(52, 82), side * between(5, 22)
    return np.array([*angles, between(1.5, 4.0), random.random()])


def fall_at(fall: Array, tumble: Tumble) -> Fall:
    starts = np.array([UPRIGHT, TOPPLING, CHIN_DOWN, CHIN_DOWN, CHIN_DOWN, HULL_DOWN])[:, None]
    ends = np.array([TOPPLING, CHIN_DOWN, CHIN_DOWN + 0.25, HULL_DOWN, AT_REST, AT_REST])[:, None]
    lurch, topple, jolt, give, settle, after = np.clip((fall - starts) / (ends - starts), 0.0, 1.0)
    down = 0.12 * topple + 0.88 * topple**2.3  # it gathers speed all the way, and stops only when it hits
    slump = 0.1 * give + 0.9 * give**2.4
    rocking = np.sin(2.5 * np.pi * after) * (1 - after) ** 3
    pitch = LURCH_PITCH * lurch + (tumble.strike_pitch - LURCH_PITCH) * down
    pitch += (tumble.rest_pitch - tumble.strike_pitch) * slump - OVERSHOOT * np.sin(np.pi * jolt)
    roll = tumble.roll * (EARLY_ROLL * down + (1 - EARLY_ROLL) * slump) + np.sign(tumble.roll) * ROCKING * rocking
    heading = tumble.slew * (EARLY_SLEW * down + (1 - EARLY_SLEW) * smoothstep(np.minimum(settle * 1.4, 1.0)))
    shift = LURCH_SHIFT * lurch + TOPPLE_SHIFT * topple**1.6 + tumble.slide * (1 - (1 - settle) ** 4)
    return Fall(np.stack([heading, pitch - BOUNCE * np.abs(rocking), roll], axis=-1), shift, down, slump)


def head_at(fall: Array, tumble: Tumble) -> tuple[Array, Array]:
    """The head's yaw and pitch. It stares down the fall line, is thrown back, whips down to strike, and lolls."""
    toppled = TOPPLING + np.array([0.15, 0.6, 0.72, 0.92])
    pitch = np.interp(fall, toppled, (WARNING_PITCH, WHIP_PITCH, WHIP_PITCH, STRIKE_HEAD_PITCH))
    return -np.sign(tumble.roll) * np.interp(fall, (CHIN_DOWN + 0.3, HULL_DOWN + 0.1), (0.0, LOLL)), pitch
