"""The camera operator's memory: a dead zone in which the subject may move, and an aim that trails it."""

import math
from dataclasses import dataclass

from panda3d.core import LVector3d

from director.camera.damping import trailing
from director.camera.shots.shot import Shot
from director.camera.subject import Subject
from director.camera.view import Point, View, half_frame


@dataclass(slots=True)
class Framing:
    """Films one shot from frame to frame. Only a shot with a `dead_zone` or `damping` has anything to remember."""

    _held: LVector3d | None = None  # the place that the dead zone is centred on
    _lag: Point = (0.0, 0.0, 0.0)  # m by which the aim trails that place

    def update(self, dt: float, shot: Shot, subject: Subject, seconds: float, u: float | None = None) -> View:
        view = shot.view(subject, seconds, u=u)
        if not (shot.dead_zone or shot.damping):
            return view
        place = LVector3d(*shot.framed(shot.subject_for(subject)).position)
        before = place if self._held is None else self._held
        sight = (place - LVector3d(*view.position)).normalized()
        astray = place - before
        astray -= sight * astray.dot(sight)  # a move toward or away from the lens goes nowhere in the frame
        allowed = shot.dead_zone * half_frame(view.fov) * view.focus
        astray *= min(allowed / (astray.length() or math.inf), 1.0)
        self._held = place - astray
        moves = zip(self._lag, self._held - before, strict=True)
        x, y, z = (trailing(lag, moved, shot.damping, dt) for lag, moved in moves)
        self._lag = x, y, z
        return shot.view(subject, seconds, u=u, lag=(x + astray.x, y + astray.y, z + astray.z))
