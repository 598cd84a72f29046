"""Follows one shot from frame to frame, while it is on screen and while it is being blended away."""

import math
from dataclasses import dataclass, field

from director.camera.damping import RESIDUE, trailing
from director.camera.rig.location import Location, subject_of
from director.camera.shots.framing import Framing
from director.camera.shots.shot import Shot
from director.camera.subject import Subject
from director.camera.takeover import Layer
from director.camera.view import Point

VELOCITY_DAMPING = 1.5  # s in which the measured velocity catches up with the subject's
TELEPORT, JOLT = 2.0, 0.1  # radii by which a frame's move may exceed what the last frame's speed accounts for
NOBODY = Subject((0.0, 0.0, 0.0))


@dataclass(slots=True)
class Operator:
    shot: Shot
    names: list[str]
    side: int
    seconds: float = 0.0
    u: float = 0.0
    is_leaving: bool = False
    tether: Subject | None = None  # what must be kept in sight of the lens, if anything
    _subject: Subject | None = None  # as it was last seen
    _speed: float = 0.0  # m/s in the last frame, of the subject or of the lens
    _trail: Point = (0.0, 0.0, 0.0)  # m by which a damped follower would be behind the subject
    _is_frozen: bool = False
    _framing: Framing = field(default_factory=Framing)

    def film(self, dt: float, layer: Layer, location: Location) -> None:
        """Put this frame's view and pivot in `layer`. A subject that has gone is filmed where it was."""
        if self._is_frozen:
            return
        before = self._subject
        subject = self._subject = subject_of(location, self.names, self.side) or before
        if layer.view is not None and subject == before and self.shot.is_still:
            self._speed = 0.0
            return
        filmed, moved, expected = subject or NOBODY, 0.0, 3 * self._speed * dt
        if subject is not None and before is not None:
            moved = math.dist(before.position, subject.position)
            if moved > TELEPORT * subject.radius + expected:
                self._framing, self._trail = Framing(), (0.0, 0.0, 0.0)
            elif self.shot.look_ahead:
                filmed = subject._replace(velocity=self._velocity(dt, before, subject))
        self.seconds += dt * self.is_leaving
        view = self._framing.update(dt, self.shot, filmed, self.seconds, self.u)
        moved = max(moved, math.dist((layer.view or view).position, view.position))
        self._speed = moved / dt if dt else self._speed
        if self.is_leaving and layer.view is not None and moved > JOLT * filmed.radius + expected:
            self._is_frozen = True  # a skip has moved the subject, and the blend goes on from what was on screen
            return
        layer.view = view
        if self.shot.needs_subject:
            filmed = self.shot.subject_for(filmed)
            layer.pivot = self.shot.framed(filmed).position
            self.tether = self.shot.tether(filmed) if self.shot.avoids_walls else None
        else:
            layer.pivot = subject.position if subject else view.target

    def _velocity(self, dt: float, before: Subject, now: Subject) -> Point:
        parts = zip(self._trail, before.position, now.position, strict=True)
        x, y, z = (trailing(lag, end - start, VELOCITY_DAMPING, dt) for lag, start, end in parts)
        self._trail, rate = (x, y, z), -math.log(RESIDUE) / VELOCITY_DAMPING
        return x * rate, y * rate, z * rate
