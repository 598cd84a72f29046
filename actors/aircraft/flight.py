"""The flight state that every craft uses, whether a player, a wingman or a planned path moves it."""

import math
from dataclasses import dataclass

from actors.geometry import Point, along, bearing, clamp, direction, elevation, short_way


@dataclass(frozen=True)
class Airframe:
    length: float  # m
    radius: float  # m, of the collision sphere
    slowest: float  # m/s, with the brakes out
    cruise: float  # m/s
    dash: float  # m/s
    thrust: float  # m/s², speeding up or slowing down
    lateral: float  # m/s², sustained
    steepest: float  # degrees of pitch
    pitch_lag: float  # s
    turn_lag: float  # s
    full_bank: float  # degrees, at the sustained lateral acceleration
    bank_limit: float  # degrees
    bank_frequency: float  # rad/s, of the spring that rolls the craft
    bank_damping: float  # under 1, so that a change of turn overshoots by a few degrees


@dataclass(slots=True)
class Flight:
    airframe: Airframe
    position: Point
    heading: float
    speed: float
    pitch: float = 0.0
    bank: float = 0.0
    bank_rate: float = 0.0  # degrees a second
    lateral: float = 0.0  # m/s², to the right
    forward: Point = (0.0, 1.0, 0.0)

    def __post_init__(self) -> None:
        self.forward = direction(self.heading, self.pitch)

    @property
    def velocity(self) -> Point:
        x, y, z = self.forward
        return x * self.speed, y * self.speed, z * self.speed

    @property
    def tail(self) -> Point:
        return along(self.position, self.forward, -self.airframe.length / 2)

    def steer(self, turn: float, climb: float, speed: float, dt: float) -> None:
        """Fly for `dt`, accelerating toward `speed`. `turn` (right) and `climb` (up) are stick inputs from −1 to 1."""
        frame = self.airframe
        push = frame.thrust * dt
        self.speed += clamp(speed - self.speed, -push, push)
        self.lateral += (turn * frame.lateral - self.lateral) * dt / (frame.turn_lag + dt)
        self.pitch += (climb * frame.steepest - self.pitch) * dt / (frame.pitch_lag + dt)
        self.heading = short_way(self.heading - math.degrees(self.lateral / self.speed * dt))
        self.forward = direction(self.heading, self.pitch)
        self.position = along(self.position, self.forward, self.speed * dt)
        self._roll(dt)

    def move_to(self, position: Point, dt: float) -> None:
        """Move to `position` in `dt`. The attitude, speed and bank are derived from the path really flown."""
        x, y, z = self.position
        dx, dy, dz = position[0] - x, position[1] - y, position[2] - z
        heading = bearing(dx, dy)
        self.lateral = math.radians(short_way(self.heading - heading)) * math.hypot(dx, dy) / (dt * dt)
        self.position, self.heading, self.pitch = position, heading, elevation(dx, dy, dz)
        self.speed = math.hypot(dx, dy, dz) / dt
        self.forward = direction(heading, self.pitch)
        self._roll(dt)

    def _roll(self, dt: float) -> None:
        frame = self.airframe
        wanted = clamp(frame.full_bank * self.lateral / frame.lateral, -frame.bank_limit, frame.bank_limit)
        pull = frame.bank_frequency * (wanted - self.bank) - 2 * frame.bank_damping * self.bank_rate
        self.bank_rate += frame.bank_frequency * pull * dt
        self.bank += self.bank_rate * dt
