"""The director adds to the player's view. What it adds never feeds back into that view or the game."""

import math
from dataclasses import dataclass, field

from director.camera.bias import YawBias
from director.camera.focus import Focus
from director.camera.shake import Shake
from director.camera.takeover import Takeover
from director.camera.view import PointLike, View


@dataclass(slots=True)
class CameraDirector:
    """view = director.update(dt, players_view, sequencer.subject, where_it_is, hands_on=stick_is_moving)"""

    bias: YawBias = field(default_factory=YawBias)
    focus: Focus = field(default_factory=Focus)
    shake: Shake = field(default_factory=Shake)
    takeover: Takeover = field(default_factory=Takeover)
    is_biasing: bool = True
    is_shaking: bool = True

    def update(
        self,
        dt: float,
        view: View,
        subject: str | None = None,
        position: PointLike | None = None,
        *,
        hands_on: bool = False,
        shot: View | None = None,
    ) -> View:
        """`dt` is the viewer's time. A subject with no finite `position` has vanished, and fades out like none."""
        eye, (heading, pitch, roll) = view.position, view.hpr
        bearing = distance = None
        if position is None or not math.isfinite(position[0] + position[1] + position[2]):
            subject = None
        elif subject is not None:
            dx, dy, dz = position[0] - eye[0], position[1] - eye[1], position[2] - eye[2]
            bearing, distance = math.degrees(math.atan2(-dx, dy)), math.hypot(dx, dy, dz)
        bias = self.bias.update(dt, heading, bearing if self.is_biasing else None, hands_on)
        view = View(eye, (heading + bias, pitch, roll), view.fov, self.focus.update(dt, subject, distance))
        if shot is not None or self.takeover.share:
            view = self.takeover.update(dt, view, shot)
        noise = self.shake.update(dt)
        if self.is_shaking and noise[1]:
            view = view._replace(hpr=(view.hpr[0] + noise[0], view.hpr[1] + noise[1], view.hpr[2] + noise[2]))
        return view
