"""Follows one shot from frame to frame, while it is on screen and while it is being blended away."""

import math
from dataclasses import dataclass, field

from director.camera.damping import RESIDUE, trailing
from director.camera.rig.setups import Location, subject_of
from director.camera.shots.framing import Framing
from director.camera.shots.shot import Shot
from director.camera.subject import Subject
from director.camera.takeover import Layer
from director.camera.view import Point

VELOCITY_DAMPING = 1.5  # s in which the measured velocity catches up with the subject's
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
    _speed: float = 0.0  # m/s in the last frame
    _trail: Point = (0.0, 0.0, 0.0)  # m by which a damped follower would be behind it
    _is_frozen: bool = False
    _framing: Framing = field(default_factory=Framing)

    def film(self, dt: float, layer: Layer, location: Location) -> None:
        """Put this frame's view and pivot in `layer`. A subject that has gone is filmed where it was."""
        if self._is_frozen:
            return
        found = subject_of(location, self.names, self.side)
        if found is not None and self._subject is not None and self._has_jumped(dt, self._subject, found):
            self._is_frozen = self.is_leaving  # a skip has moved it, and the blend goes on from what was on screen
            self._framing, self._trail = Framing(), (0.0, 0.0, 0.0)
            if self._is_frozen:
                return
        subject = self._subject = found or self._subject
        if subject is not None and self.shot.look_ahead:
            x, y, z = (metres * -math.log(RESIDUE) / VELOCITY_DAMPING for metres in self._trail)
            subject = subject._replace(velocity=(x, y, z))
        self.seconds += dt * self.is_leaving
        layer.view = self._framing.update(dt, self.shot, subject or NOBODY, self.seconds, self.u)
        if self.shot.needs_subject:
            filmed = self.shot.subject_for(subject or NOBODY)
            layer.pivot = self.shot.framed(filmed).position
            self.tether = self.shot.tether(filmed) if self.shot.avoids_walls else None
        else:
            layer.pivot = subject.position if subject else layer.view.target

    def _has_jumped(self, dt: float, before: Subject, now: Subject) -> bool:
        moved = math.dist(before.position, now.position)
        has_jumped = moved > 2 * now.radius + 3 * self._speed * dt
        self._speed = moved / dt if dt else self._speed
        if self.shot.look_ahead:
            parts = zip(self._trail, before.position, now.position, strict=True)
            x, y, z = (trailing(lag, end - start, VELOCITY_DAMPING, dt) for lag, start, end in parts)
            self._trail = x, y, z
        return has_jumped
