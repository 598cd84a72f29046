"""Capsules, the collision shapes for bolts, craft and the camera."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from panda3d.core import LVector3d

from actors.geometry import Point, clamp


class Capsule(NamedTuple):
    start: LVector3d
    axis: LVector3d  # from the start to the end
    radius: float

    def offset_to(self, point: LVector3d) -> LVector3d:
        """Return the vector to `point` from the nearest point on the axis."""
        offset = point - self.start
        return offset - self.axis * clamp(offset.dot(self.axis) / (self.axis.length_squared() or 1.0), 0.0, 1.0)


def depenetrate(capsules: Iterable[Capsule], centre: Point, radius: float) -> Point | None:
    """Return the move that takes a sphere out of the first capsule that it overlaps, or None if it overlaps none."""
    point = LVector3d(*centre)
    for capsule in capsules:
        offset = capsule.offset_to(point)
        depth = capsule.radius + radius - offset.length()
        if depth > 0:
            x, y, z = (offset.normalized() if offset.length() else LVector3d.up()) * depth
            return x, y, z
    return None


def raycast(capsules: Iterable[Capsule], origin: Point, velocity: Point) -> float:
    """Return the time at which a point leaving `origin` at `velocity` first hits a capsule, or infinity."""
    start, way = LVector3d(*origin), LVector3d(*velocity)
    speed = way.length()
    way.normalize()
    nearest = math.inf
    for capsule in capsules:
        # Seen along the ray, the ray is a point and the capsule is still a capsule.
        offset = capsule.start - start
        depth = capsule.axis.dot(way)
        flat_offset, flat_axis = offset - way * offset.dot(way), capsule.axis - way * depth
        width = max(flat_axis.length(), 1e-6)
        closest = -flat_offset.dot(flat_axis) / width**2
        reach_squared = capsule.radius**2 - (flat_offset + flat_axis * closest).length_squared()
        if reach_squared <= 0:
            continue
        # Of the spheres along the axis, the first to be met is nearer the origin than the one passed closest.
        share = clamp(closest - depth * math.sqrt(reach_squared) / (width * math.hypot(width, depth)), 0.0, 1.0)
        half_chord_squared = capsule.radius**2 - (flat_offset + flat_axis * share).length_squared()
        if half_chord_squared > 0 and (middle := offset.dot(way) + depth * share) > 0:
            nearest = min(nearest, max(middle - math.sqrt(half_chord_squared), 0.0))
    return nearest / speed
