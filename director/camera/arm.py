"""The body of a chase camera: an arm that swings in behind a craft, with free look on top."""

import math
from dataclasses import dataclass, field

from director.camera.damping import damped, eased, require_dt, trailing
from director.camera.subject import Subject
from director.camera.view import DEFAULT_FOV, Point, PointLike, View, is_finite, turn_between
from director.camera.walls.avoidance import Walls
from director.camera.walls.rays import RayCast

STEEPEST = 89.0  # degrees up or down, so that the view never turns over
STEEP_CLIMB = 60.0  # degrees of pitch from which the arm follows the heading less, since it flips at the vertical


@dataclass(slots=True)
class SpringArm:
    """arm.update(dt, craft.position, craft.hpr, look=controls.look) gives the player's own view."""

    length: float = 11.0  # m
    rise: float = 17.0  # degrees that the arm stands above the craft's line
    tilt: float = 12.5  # degrees that the view looks up from the arm, to put the craft low in the frame
    fov: float = DEFAULT_FOV
    damping: float = 0.7  # s to swing in behind
    pitch_share: float = 0.55  # of the craft's pitch
    roll_share: float = 0.1  # of its roll
    look_limit: float = 65.0  # degrees up or down
    look_holds: float = 2.5  # s that free look stays where it was left
    look_returns: float = 1.5  # s that it then takes to come back
    radius: float = 1.0  # m, of a sphere that holds the craft; a wall never pushes the lens into it
    walls: Walls = field(default_factory=Walls)
    heading: float | None = None
    pitch: float = 0.0
    roll: float = 0.0
    look_left: float = 0.0
    look_up: float = 0.0
    _goal: Point = (0.0, 0.0, 0.0)  # the heading, pitch and roll that the arm was swinging to at the last update
    _unlooked: float = 0.0  # s

    def cut(self) -> None:
        """Jump in behind on the next update, as after a respawn."""
        self.heading = None
        self.pitch = self.roll = self.look_left = self.look_up = 0.0
        self.walls.cut()

    def update(
        self,
        dt: float,
        pivot: PointLike,
        hpr: PointLike,
        look: tuple[float, float] = (0.0, 0.0),
        walls: RayCast | None = None,
    ) -> View:
        """Return the next view. `look` is the degrees left and up that the player turned the view in this step."""
        require_dt(dt)
        behind = self._swing(dt, _upright(hpr) if is_finite(hpr) else (self._goal[0], 0.0, 0.0))
        self._look_about(dt, look)

        heading = turn_between(0.0, behind + self.look_left)
        pitch = min(max(self.pitch + self.look_up - self.rise, -STEEPEST), STEEPEST - max(self.tilt, 0.0))
        swing, dip = math.radians(heading), math.radians(pitch)
        reach = self.length * math.cos(dip)
        x, y, z = pivot
        eye = x + reach * math.sin(swing), y - reach * math.cos(swing), z - self.length * math.sin(dip)
        view = View(eye, (heading, pitch + self.tilt, self.roll * math.cos(math.radians(self.look_left))), self.fov)
        if walls is None and self.walls.reach == 1:
            return view
        return self.walls.update(dt, view, Subject(pivot, radius=self.radius), walls)

    def _swing(self, dt: float, hpr: Point) -> float:
        """Follow the craft's attitude, and return the arm's heading."""
        heading, pitch, roll = hpr
        steepness = min(math.cos(math.radians(pitch)) / math.cos(math.radians(STEEP_CLIMB)), 1.0)
        bank = math.degrees(math.asin(math.sin(math.radians(roll))))  # level again when the craft is upside down
        goal = heading, pitch * self.pitch_share, bank * self.roll_share * steepness
        if self.heading is None:
            self.heading, self.pitch, self.roll = goal
        else:
            last_heading, last_pitch, last_roll = self._goal
            behind, turned = turn_between(self.heading, last_heading), turn_between(last_heading, heading)
            if abs(behind + turned) > 180:
                behind, turned = turn_between(self.heading, heading), 0.0
            self.heading = turn_between(0.0, heading - trailing(behind, turned, self.damping, dt * steepness))
            self.pitch = goal[1] - trailing(last_pitch - self.pitch, goal[1] - last_pitch, self.damping, dt)
            self.roll = goal[2] - trailing(last_roll - self.roll, goal[2] - last_roll, self.damping, dt)
        self._goal = goal
        return self.heading

    def _look_about(self, dt: float, look: tuple[float, float]) -> None:
        if look[0] or look[1]:
            self._unlooked = 0.0
            self.look_left = turn_between(0.0, self.look_left + look[0])
            self.look_up = min(max(self.look_up + look[1], -self.look_limit), self.look_limit)
            return
        self._unlooked += dt
        if self._unlooked > self.look_holds:
            share = damped(eased((self._unlooked - self.look_holds) / self.look_returns), self.look_returns, dt)
            self.look_left -= self.look_left * share
            self.look_up -= self.look_up * share


def _upright(hpr: PointLike) -> Point:
    """The same attitude, written with a pitch of at most 90 degrees either way."""
    heading, pitch, roll = hpr[0], math.remainder(hpr[1], 360), hpr[2]
    return (
        (heading, pitch, roll) if abs(pitch) <= 90 else (heading + 180, math.copysign(180, pitch) - pitch, roll + 180)
    )
