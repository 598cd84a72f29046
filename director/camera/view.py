"""The one value that passes through every stage of the camera. Metres and degrees, in world space."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from panda3d.core import LQuaterniond

Point = tuple[float, float, float]
PointLike = Sequence[float] | Any  # three numbers: a tuple, an array or one of Panda3D's vectors
Floor = Callable[[float, float], float]  # the lowest that a lens may be at (x, y)
DEFAULT_FOV = 50.0  # degrees across the screen's shorter side
OVERVIEW_HPR = (-58.0, -17.0, 0.0)
OVERVIEW_MARGIN = 5.0  # m about the outermost actor


class View(NamedTuple):
    position: Point
    hpr: Point
    fov: float = DEFAULT_FOV
    focus: float = 100.0  # the distance that is sharp

    @property
    def target(self) -> Point:
        """The point at the centre of the frame that is in focus."""
        (x, y, z), heading, pitch = self.position, math.radians(self.hpr[0]), math.radians(self.hpr[1])
        level = self.focus * math.cos(pitch)
        return x - level * math.sin(heading), y + level * math.cos(heading), z + self.focus * math.sin(pitch)

    def turned(self, by: Point) -> "View":
        """The view with some degrees added to its heading, pitch and roll."""
        heading, pitch, roll = self.hpr
        return View(self.position, (heading + by[0], pitch + by[1], roll + by[2]), self.fov, self.focus)

    def channels(self, name: str = "camera") -> dict[str, Any]:
        """Return the channels that describe this view to the stage as the camera `name`."""
        return {f"{name}.{field}": value for field, value in zip(self._fields, self, strict=True)}


def look_at(position: PointLike, target: PointLike, fov: float = DEFAULT_FOV) -> View:
    """Return a level view from `position`, centred and focused on `target`."""
    x, y, z = position
    dx, dy, dz = target[0] - x, target[1] - y, target[2] - z
    hpr = math.degrees(math.atan2(-dx, dy)), math.degrees(math.atan2(dz, math.hypot(dx, dy))), 0.0
    return View((x, y, z), hpr, fov, math.hypot(dx, dy, dz))


def overview(places: Iterable[Any]) -> View:
    """A view from far enough back to hold all of `places`, each of which is a point or an array of points."""
    arrays = (np.asarray(place, float) for place in places)
    points = np.concatenate([*(each.reshape(-1, 3) for each in arrays if each.shape[-1:] == (3,)), np.empty((0, 3))])
    is_somewhere = np.isfinite(points).all(axis=1)
    points = points[is_somewhere] if is_somewhere.any() else np.zeros((1, 3))
    low, high = points.min(axis=0), points.max(axis=0)
    distance = (math.dist(low, high) / 2 + OVERVIEW_MARGIN) / math.sin(math.radians(DEFAULT_FOV) / 2)
    x, y, z = ((low + high) / 2 - np.array(rotation_of(OVERVIEW_HPR).get_forward()) * distance).tolist()
    return View((x, y, z), OVERVIEW_HPR, focus=distance)


def rotation_of(hpr: PointLike) -> LQuaterniond:
    rotation = LQuaterniond()
    rotation.set_hpr((hpr[0], hpr[1], hpr[2]))
    return rotation


def half_frame(fov: float) -> float:
    """Half the frame's shorter side, one metre in front of the lens."""
    return math.tan(math.radians(fov) / 2)


def is_finite(point: PointLike) -> bool:
    return math.isfinite(point[0] + point[1] + point[2])


def lerp(start: PointLike, end: PointLike, weight: float) -> Point:
    (x, y, z), (to_x, to_y, to_z) = start, end
    return x + (to_x - x) * weight, y + (to_y - y) * weight, z + (to_z - z) * weight


def turn_between(start: float, end: float) -> float:
    """Return the degrees from one heading to another, the short way round."""
    return (end - start + 180.0) % 360.0 - 180.0
