"""Bolts fly straight, so where one meets the ground or an obstacle is known as it is fired."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from actors.geometry import Point, along, between, clamp
from actors.terrain import Terrain

GROUND_STEP = 30.0  # m between looks at the ground


class Obstacle(Protocol):
    def raycast(self, origin: Point, velocity: Point) -> float:
        """Return the seconds until a point that flies from `origin` hits it, or infinity."""


@dataclass(slots=True, eq=False)
class Bolt:
    number: int
    by: str
    origin: Point
    velocity: Point
    life: float  # s
    surface: str | None  # what it meets at the end of its life: such as "ground", or nothing
    age: float = 0.0
    clear_until: float = 0.0  # the age before which it cannot meet anything that moves, and need not be tested

    @property
    def position(self) -> Point:
        return along(self.origin, self.velocity, min(self.age, self.life))

    def miss_distance(self, point: Point, dt: float) -> float:
        """Return how close the bolt came to `point` during the last `dt` seconds."""
        (dx, dy, dz), (vx, vy, vz) = between(self.origin, point), self.velocity
        closest = (dx * vx + dy * vy + dz * vz) / (vx * vx + vy * vy + vz * vz)
        return math.dist(point, along(self.origin, self.velocity, clamp(closest, self.age - dt, self.age)))


def trace(
    origin: Point, velocity: Point, life: float, terrain: Terrain, obstacles: Iterable[Obstacle]
) -> tuple[float, str | None]:
    """Return how long a bolt flies, and whether the "ground", an "obstacle" or nothing stops it."""
    obstacle = min((each.raycast(origin, velocity) for each in obstacles), default=math.inf)
    ground = _time_to_ground(origin, velocity, min(life, obstacle), terrain)
    if ground is not None:
        return ground, "ground"
    return (obstacle, "obstacle") if obstacle < life else (life, None)


def _time_to_ground(origin: Point, velocity: Point, life: float, terrain: Terrain) -> float | None:
    if min(origin[2], origin[2] + velocity[2] * life) > terrain.highest:
        return None
    steps = math.ceil(math.hypot(*velocity) * life / GROUND_STEP) or 1
    before = 0.0
    for step in range(steps + 1):
        x, y, z = along(origin, velocity, life * step / steps)
        height = z - terrain.height(x, y)
        if height <= 0:
            return life * (step + height / (before - height)) / steps if step else 0.0
        before = height
    return None
