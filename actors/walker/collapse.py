"""A tripped walker's fall, as a function of one number: 0 walking, 1 toppling, 2 chin down, 3 at rest."""

from typing import NamedTuple

import numpy as np

from actors.geometry import Array, smoothstep

UPRIGHT, TOPPLING, CHIN_DOWN, AT_REST = 0.0, 1.0, 2.0, 3.0
LURCH_PITCH = -4.0  # degrees, as the bound leg stops and the hull carries on
STRIKE_PITCH = -48.5  # degrees
REST_PITCH = -39.0  # degrees, once the hind legs have sagged
REST_ROLL = 5.0  # degrees
BOUNCE = 3.0  # degrees
LURCH_SHIFT, TOPPLE_SHIFT, SLIDE = 0.8, 5.2, 1.2  # m that the hind hips go forward in each phase
CHIN_DEPTH = 0.25  # m into the snow
WARNING_PITCH, WHIP_PITCH, STRIKE_HEAD_PITCH = -33.0, 18.0, 4.0  # degrees, of the head against the hull


class Fall(NamedTuple):
    pitch: Array  # degrees
    roll: Array  # degrees
    shift: Array  # m forward, of the hind hips
    down: Array  # 0 standing to 1 with the chin in the snow


def fall_at(fall: Array) -> Fall:
    lurch, topple, settle = np.clip(fall - np.array([[UPRIGHT], [TOPPLING], [CHIN_DOWN]]), 0.0, 1.0)
    down = 0.12 * topple + 0.88 * topple**2.3  # it gathers speed all the way, and stops only when it hits
    sag = smoothstep(settle)
    rebound = BOUNCE * np.sin(5 * np.pi * settle) * (1 - settle) ** 4
    pitch = LURCH_PITCH * lurch + (STRIKE_PITCH - LURCH_PITCH) * down + (REST_PITCH - STRIKE_PITCH) * sag + rebound
    shift = LURCH_SHIFT * lurch + TOPPLE_SHIFT * topple**1.6 + SLIDE * (1 - (1 - settle) ** 5)
    return Fall(pitch, REST_ROLL * sag, shift, down)


def head_pitch_at(fall: float) -> float:
    """The head stares down the fall line, is thrown back as the hull goes, and whips down to strike."""
    toppled = (0.15, 0.6, 0.72, 0.92)
    return float(np.interp(fall - TOPPLING, toppled, (WARNING_PITCH, WHIP_PITCH, WHIP_PITCH, STRIKE_HEAD_PITCH)))
