"""Angles, easing and rotation. Metres and degrees; Z is up, +Y is forward, angles are Panda3D's."""

import math
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Point = tuple[float, float, float]
Numbers = TypeVar("Numbers", float, Array)
_NEXT, _LAST = np.array([1, 2, 0]), np.array([2, 0, 1])


def short_way(degrees: Numbers) -> Numbers:
    """Wrap an angle into the range from −180 to 180."""
    return (degrees + 180.0) % 360.0 - 180.0


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


def smoothstep(share: Numbers) -> Numbers:
    """Ease from 0 to 1, with zero slope at both ends."""
    return share * share * (3.0 - 2.0 * share)


def bearing(dx: float, dy: float) -> float:
    """Return the heading that points along (dx, dy). 0 is +Y, and left is positive."""
    return math.degrees(math.atan2(-dx, dy))


def elevation(dx: float, dy: float, dz: float) -> float:
    return math.degrees(math.atan2(dz, math.hypot(dx, dy)))


def direction(heading: float, pitch: float) -> Point:
    heading, pitch = math.radians(heading), math.radians(pitch)
    level = math.cos(pitch)
    return -math.sin(heading) * level, math.cos(heading) * level, math.sin(pitch)


def along(start: Point, way: Point, distance: float) -> Point:
    return start[0] + way[0] * distance, start[1] + way[1] * distance, start[2] + way[2] * distance


def between(start: Point, end: Point) -> Point:
    """Return the vector from `start` to `end`."""
    return end[0] - start[0], end[1] - start[1], end[2] - start[2]


def rotations(hpr: Array) -> Array:
    """Convert …×3 angles to …×3×3 matrices with rows right, forward and up, so `local @ matrix` is in world space."""
    angles = np.radians(hpr).T
    (sh, sp, sr), (ch, cp, cr) = np.sin(angles), np.cos(angles)
    right = [ch * cr - sh * sp * sr, sh * cr + ch * sp * sr, -cp * sr]
    forward = [-sh * cp, ch * cp, sp]
    up = [ch * sr + sh * sp * cr, sh * sr - ch * sp * cr, cp * cr]
    return np.array([right, forward, up]).T.swapaxes(-1, -2)


def hpr_of(matrices: Array) -> Array:
    """The inverse of `rotations`."""
    right, forward, up = matrices[..., 0, :], matrices[..., 1, :], matrices[..., 2, :]
    heading, roll = np.arctan2(-forward[..., 0], forward[..., 1]), np.arctan2(-right[..., 2], up[..., 2])
    pitch = np.arctan2(forward[..., 2], np.hypot(forward[..., 0], forward[..., 1]))
    return np.degrees(np.stack([heading, pitch, roll], axis=-1))


def cross(a: Array, b: Array) -> Array:
    """As `np.cross` on the last axis, in a third of its time on the few rows of a frame."""
    return a[..., _NEXT] * b[..., _LAST] - a[..., _LAST] * b[..., _NEXT]


def normalized(vectors: Array) -> Array:
    """Each vector on the last axis, scaled to a length of 1. A zero vector stays zero."""
    return vectors / np.maximum(lengths(vectors), 1e-12)[..., None]


def lengths(vectors: Array) -> Array:
    """Return the length of each vector along the last axis."""
    return np.sqrt(np.einsum("...i,...i", vectors, vectors))


def offsets_from_segments(points: Array, starts: Array, ends: Array) -> Array:
    """Return the vector to each point from the nearest point on its segment. The arguments broadcast."""
    axes, offsets = ends - starts, points - starts
    share = np.einsum("...i,...i", offsets, axes) / np.maximum(np.einsum("...i,...i", axes, axes), 1e-9)
    return offsets - axes * np.clip(share, 0.0, 1.0)[..., None]
