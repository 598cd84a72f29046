"""The one blend between two views. It keeps the subject in frame and goes round it."""

import math
from dataclasses import dataclass, field

from panda3d.core import LQuaterniond, LVector3d

from director.camera.view import PointLike, View, lerp, rotation_of, turn_between

TIE_BREAK = 1.0  # degrees; views that are exactly opposite go round anticlockwise, whatever the rounding
AT_THE_LENS = 1e-6  # m


@dataclass(slots=True)
class Blend:
    """`Blend().between(start, end, weight, pivot)` interpolates two views as they see the point `pivot`.

    The camera's rotation is interpolated, and so are the pivot's distance and its place in the frame. The lens
    goes wherever those put it. Use one `Blend` for a whole move: it remembers which way round it set out, and so
    does not flip when the two views pass through opposite.
    """

    _angles: dict[str, float] = field(default_factory=dict)

    def between(self, start: View, end: View, weight: float, pivot: PointLike) -> View:
        first, last, centre = rotation_of(start.hpr), rotation_of(end.hpr), LVector3d(*pivot)
        seen_first, seen_last = self._seen("start", start, first, centre), self._seen("end", end, last, centre)

        # The turn about the vertical is taken out first, so that the horizon stays level however far it goes.
        change = first.conjugate() * last
        pan = seen_last[0] - seen_first[0]
        turn = self._unwrapped("orbit", 2 * math.degrees(math.atan2(change.get_k(), change.get_r())) + pan) - pan
        if weight <= 0 or weight >= 1:
            return start if weight <= 0 else end
        rotation = _slerp(first, last * rotation_of((-turn, 0, 0)), weight) * rotation_of((turn * weight, 0, 0))

        left, up, distance = lerp(seen_first, seen_last, weight)
        x, y, z = centre - rotation.xform(rotation_of((left, up, 0)).get_forward()) * distance
        heading, pitch, roll = rotation.get_hpr()
        fov, focus, _ = lerp((start.fov, start.focus, 0.0), (end.fov, end.focus, 0.0), weight)
        return View((x, y, z), (heading, pitch, roll), fov, focus)

    def _seen(self, name: str, view: View, rotation: LQuaterniond, pivot: LVector3d) -> tuple[float, float, float]:
        """The degrees left of and above mid-frame at which `view` sees the pivot, and its distance."""
        right, ahead, up = rotation.conjugate().xform(pivot - LVector3d(*view.position))
        distance = math.hypot(right, ahead, up)
        if distance < AT_THE_LENS:
            return 0.0, 0.0, 0.0
        left = self._unwrapped(name, math.degrees(math.atan2(-right, ahead)))
        return left, math.degrees(math.atan2(up, math.hypot(right, ahead))), distance

    def _unwrapped(self, name: str, degrees: float) -> float:
        before = self._angles.get(name, TIE_BREAK)
        self._angles[name] = before + turn_between(before, degrees)
        return self._angles[name]


def _slerp(start: LQuaterniond, end: LQuaterniond, weight: float) -> LQuaterniond:
    change = start.conjugate() * end
    if change.get_r() < 0:
        change = -change
    axis = LVector3d(change.get_i(), change.get_j(), change.get_k())
    half_angle = math.atan2(axis.length(), change.get_r()) * weight
    return start * LQuaterniond(math.cos(half_angle), axis.normalized() * math.sin(half_angle))
