"""Converts and interpolates Panda3D's heading, pitch and roll, in degrees, as true rotations.

A quaternion here is (w + x, z + y, w − x, z − y) / √2. That basis interpolates as the usual one does, and its angles
can be read back even when the pitch is 90°.
"""

from math import atan2, hypot, pi, remainder

import numpy as np

from beats.arrays import Array

_DEGREES = 180 / pi  # in a radian
_TO_DEGREES = _DEGREES * np.array([[1, 0, 1], [1, 0, -1], [0, 2, 0]])


def quaternion_of(hpr: Array) -> Array:
    heading, pitch, roll = np.moveaxis(np.radians(hpr, dtype=float) / 2, -1, 0)
    up, down = np.sin(pitch + np.pi / 4), np.cos(pitch + np.pi / 4)
    plus, minus = heading + roll, heading - roll
    return np.stack([up * np.cos(plus), up * np.sin(plus), down * np.cos(minus), down * np.sin(minus)], axis=-1)


def angles_of(quaternions: Array) -> Array:
    """Return the heading, pitch and roll of each quaternion on the last axis."""
    pairs = np.ascontiguousarray(quaternions).view(complex)  # so that one call serves both pairs of numbers
    halves, sizes = np.empty((*pairs.shape[:-1], 3)), np.abs(pairs)
    np.arctan2(pairs.imag, pairs.real, out=halves[..., :2])
    np.arctan2(sizes[..., 0], sizes[..., 1], out=halves[..., 2])
    angles = halves @ _TO_DEGREES
    angles[..., 1] -= 90
    return angles - 360 * np.rint(angles / 360)


def angles_of_one(a: float, b: float, c: float, d: float) -> list[float]:
    """Do the same for one quaternion, thirty times quicker than numpy can."""
    plus, minus = atan2(b, a) * _DEGREES, atan2(d, c) * _DEGREES
    pitch = 2 * _DEGREES * atan2(hypot(a, b), hypot(c, d)) - 90
    return [remainder(plus + minus, 360), pitch, remainder(plus - minus, 360)]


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
    return angles_of(slerp(quaternion_of(start), quaternion_of(end), t))
