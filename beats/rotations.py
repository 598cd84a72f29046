"""Converts and interpolates Panda3D's heading, pitch and roll, in degrees, as true rotations.

A quaternion here is (w + x, z + y, w − x, z − y) / √2. That basis interpolates as the usual one does, and its angles
can be read back even when the pitch is 90°.
"""

from typing import Any

import numpy as np

from beats.arrays import Array


def quaternion_of(hpr: Array) -> Array:
    heading, pitch, roll = np.moveaxis(np.radians(hpr, dtype=float) / 2, -1, 0)
    up, down = np.sin(pitch + np.pi / 4), np.cos(pitch + np.pi / 4)
    plus, minus = heading + roll, heading - roll
    return np.stack([up * np.cos(plus), up * np.sin(plus), down * np.cos(minus), down * np.sin(minus)], axis=-1)


def angles_of(a: Any, b: Any, c: Any, d: Any, maths: Any = np) -> list[Any]:
    """Return the heading, pitch and roll of a quaternion. Pass `math` as `maths` when its parts are floats."""
    plus, minus = maths.atan2(b, a), maths.atan2(d, c)
    pitch = 2 * maths.atan2(maths.sqrt(a * a + b * b), maths.sqrt(c * c + d * d)) - maths.pi / 2
    heading, roll = maths.degrees(plus + minus), maths.degrees(plus - minus)
    return [
        heading - 360 * maths.floor(heading / 360 + 0.5),
        maths.degrees(pitch),
        roll - 360 * maths.floor(roll / 360 + 0.5),
    ]


def arc_between(start: Array, end: Array) -> tuple[Array, Array]:
    """Return the unit quaternion a quarter-circle from `start` on the short way to `end`, and the angle to `end`."""
    cosine = (start * end).sum(axis=-1, keepdims=True)
    across = (end - start * cosine) * np.where(cosine < 0, -1, 1)
    sine = np.linalg.norm(across, axis=-1, keepdims=True)
    return across / np.where(sine > 0, sine, 1), np.arctan2(sine, np.abs(cosine))


def slerp(start: Array, end: Array, t: float) -> Array:
    """Interpolate between unit quaternions, in any basis."""
    across, angle = arc_between(start, end)
    return start * np.cos(angle * t) + across * np.sin(angle * t)


def slerp_hpr(start: Array, end: Array, t: float) -> Array:
    """Turn the fraction `t` of the short way from one attitude to another, about a single axis."""
    a, b, c, d = np.moveaxis(slerp(quaternion_of(start), quaternion_of(end), t), -1, 0)
    return np.stack(angles_of(a, b, c, d), axis=-1)
