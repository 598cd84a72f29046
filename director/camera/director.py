"""The director adds to the player's view. What it adds never feeds back into that view or the game."""

import math
from dataclasses import dataclass, field

from director.camera.bias import YawBias
from director.camera.damping import eased, require_dt
from director.camera.focus import Focus
from director.camera.shake import Shake
from director.camera.subject import Subject
from director.camera.takeover import Takeover
from director.camera.view import PointLike, View, is_finite
from director.camera.walls.avoidance import Walls
from director.camera.walls.rays import RayCast

WALLS_FADE = 0.1  # the takeover's share below which the wall margin fades, so that the player's view is left exact


@dataclass(slots=True)
class CameraDirector:
    """view = director.update(dt, players_view, sequencer.subject, where_it_is, hands_on=stick_is_moving)"""

    bias: YawBias = field(default_factory=YawBias)
    focus: Focus = field(default_factory=Focus)
    shake: Shake = field(default_factory=Shake)
    takeover: Takeover = field(default_factory=Takeover)
    is_biasing: bool = True
    is_shaking: bool = True
    walls: Walls = field(default_factory=Walls)

    def update(
        self,
        dt: float,
        view: View,
        subject: str | None = None,
        position: PointLike | None = None,
        *,
        hands_on: bool = False,
        shot: View | None = None,
        walls: RayCast | None = None,
    ) -> View:
        """Return the directed view. `dt` is the viewer's time.

        A subject with no finite `position` has vanished, and fades out as if there were no subject.
        """
        require_dt(dt)
        view = self.leaned(dt, view, subject, position, hands_on)
        if shot is not None or not self.takeover.is_idle:
            view = self.takeover.update(dt, view, shot)
            pivots = [layer.pivot for layer in self.takeover.layers if layer.pivot is not None]
            if walls is not None and pivots:
                view = self.in_the_open(dt, view, Subject(pivots[-1]), walls)
        return self.shaken(dt, view)

    def leaned(self, dt: float, view: View, subject: str | None, position: PointLike | None, hands_on: bool) -> View:
        """The player's view, turned a little toward the subject and focused on it."""
        eye, (heading, pitch, roll) = view.position, view.hpr
        bearing = distance = None
        if position is None or not is_finite(position) or not is_finite(eye) or not math.isfinite(heading):
            subject = None
        elif subject is not None:
            dx, dy, dz = position[0] - eye[0], position[1] - eye[1], position[2] - eye[2]
            bearing, distance = math.degrees(math.atan2(-dx, dy)), math.hypot(dx, dy, dz)
        bias = self.bias.update(dt, heading, bearing if self.is_biasing else None, hands_on)
        return View(eye, (heading + bias, pitch, roll), view.fov, self.focus.update(dt, subject, distance))

    def in_the_open(self, dt: float, view: View, subject: Subject, walls: RayCast) -> View:
        """A shot or a blend, kept out of the walls."""
        return self.walls.update(dt, view, subject, walls, softness=eased(self.takeover.share / WALLS_FADE))

    def shaken(self, dt: float, view: View) -> View:
        noise = self.shake.update(dt)
        return view.turned(noise) if self.is_shaking and noise[1] else view
