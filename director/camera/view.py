"""The one value that passes through every stage of the camera. Metres and degrees, in world space."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

Point = tuple[float, float, float]
PointLike = Sequence[float] | Any  # three numbers: a tuple, an array or one of Panda3D's vectors
DEFAULT_FOV = 50.0  # vertical degrees
RESIDUE = 0.01  # what a damping leaves of a gap after its stated seconds


class View(NamedTuple):
    position: Point
    hpr: Point
    fov: float = DEFAULT_FOV
    focus: float = 100.0  # the distance that is sharp

    @property
    def target(self) -> Point:
        """The point in mid-frame that is sharp."""
        (x, y, z), heading, pitch = self.position, math.radians(self.hpr[0]), math.radians(self.hpr[1])
        level = self.focus * math.cos(pitch)
        return x - level * math.sin(heading), y + level * math.cos(heading), z + self.focus * math.sin(pitch)

    def channels(self, name: str = "camera") -> dict[str, Any]:
        """The channels by which the stage knows a camera."""
        return {f"{name}.{field}": value for field, value in zip(self._fields, self, strict=True)}


def look_at(position: PointLike, target: PointLike, fov: float = DEFAULT_FOV) -> View:
    """A level view from `position`, centred and focused on `target`."""
    x, y, z = position
    dx, dy, dz = target[0] - x, target[1] - y, target[2] - z
    hpr = math.degrees(math.atan2(-dx, dy)), math.degrees(math.atan2(dz, math.hypot(dx, dy))), 0.0
    return View((x, y, z), hpr, fov, math.hypot(dx, dy, dz))


def blended(start: View, end: View, weight: float) -> View:
    """Part of the way between two views. It mixes what they look at, so a subject that both hold stays in frame."""
    fov, roll, _ = lerp((start.fov, start.hpr[2], 0.0), (end.fov, end.hpr[2], 0.0), weight)
    view = look_at(lerp(start.position, end.position, weight), lerp(start.target, end.target, weight), fov)
    return view._replace(hpr=(view.hpr[0], view.hpr[1], roll))


def lerp(start: PointLike, end: PointLike, weight: float) -> Point:
    x, y, z = (a + (b - a) * weight for a, b in zip(start, end, strict=True))
    return x, y, z


def turn_between(start: float, end: float) -> float:
    """Degrees from one heading to another, the short way round."""
    return (end - start + 180.0) % 360.0 - 180.0


def damped(gap: float, seconds: float, dt: float) -> float:
    """The part of `gap` to close in `dt`, so that 99 % of it has gone after `seconds` at any frame rate."""
    return gap * (1.0 - RESIDUE ** (dt / seconds)) if seconds > 0 else gap


def eased(share: float) -> float:
    """0 to 1, at rest at both ends and held beyond them."""
    return 0.0 if share <= 0 else 1.0 if share >= 1 else share * share * (3.0 - 2.0 * share)
