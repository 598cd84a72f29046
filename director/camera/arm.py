"""The body of a chase camera: an arm that swings in behind a craft, with free look on top."""

import math
from dataclasses import dataclass

from director.camera.view import DEFAULT_FOV, PointLike, View, damped, eased, turn_between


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
    heading: float | None = None
    pitch: float = 0.0
    roll: float = 0.0
    look_left: float = 0.0
    look_up: float = 0.0
    _unlooked: float = 0.0  # s

    def cut(self) -> None:
        """Jump in behind on the next update, as after a respawn."""
        self.heading = None
        self.pitch = self.roll = self.look_left = self.look_up = 0.0

    def update(self, dt: float, pivot: PointLike, hpr: PointLike, look: tuple[float, float] = (0.0, 0.0)) -> View:
        """`look` is the degrees left and up that the player turned the view in this step."""
        share = 1.0 if self.heading is None else damped(1.0, self.damping, dt)
        behind = hpr[0] if self.heading is None else self.heading
        self.heading = turn_between(0.0, behind + turn_between(behind, hpr[0]) * share)
        self.pitch += (math.remainder(hpr[1], 360) * self.pitch_share - self.pitch) * share
        self.roll += (math.remainder(hpr[2], 360) * self.roll_share - self.roll) * share
        self._look_about(dt, look)

        heading, pitch = turn_between(0.0, self.heading + self.look_left), self.pitch + self.look_up - self.rise
        swing, dip = math.radians(heading), math.radians(pitch)
        reach = self.length * math.cos(dip)
        x, y, z = pivot
        eye = x + reach * math.sin(swing), y - reach * math.cos(swing), z - self.length * math.sin(dip)
        return View(eye, (heading, pitch + self.tilt, self.roll * math.cos(math.radians(self.look_left))), self.fov)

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
