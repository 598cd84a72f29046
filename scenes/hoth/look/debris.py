"""Things that are thrown, tumble, land and lie still. Where each is follows from its age alone."""

from typing import NamedTuple

import numpy as np

from actors.terrain import Terrain
from beats.arrays import Array

GRAVITY = 16.0  # m/s²; more than is true, because at true gravity small debris seems to float


class Throw(NamedTuple):
    """Each field has one row for each piece."""

    start: Array
    velocity: Array  # m/s
    spin: Array  # degrees a second of heading, pitch and roll
    clearance: Array | float  # m above the snow at which a piece's centre comes to rest

    def flight(self, terrain: Terrain, ages: Array) -> tuple[Array, Array, Array]:
        """For K ages: n×K×3 positions, n×K×3 degrees turned so far, and the n ages at which the pieces land."""
        up, landing = self.velocity[:, 2], np.zeros(len(self.velocity))
        for _ in range(2):  # the second round knows the height of the snow where it lands
            x, y, _ = (self.start + self.velocity * landing[:, None]).T
            drop = self.start[..., 2] - terrain.heights(x, y) - self.clearance
            landing = (up + np.sqrt(np.maximum(up * up + 2 * GRAVITY * drop, 0.0))) / GRAVITY
        flown = np.clip(ages, 0, landing[:, None])[..., None]
        path = self.start[..., None, :] + self.velocity[:, None] * flown
        path[..., 2:] -= GRAVITY / 2 * flown**2
        return path, self.spin[:, None] * flown, landing


def scattered(seed: int, start: Array, count: int, outward: tuple[float, float], upward: tuple[float, float]) -> Throw:
    """Pieces thrown all round, with speeds in those ranges."""
    random = np.random.default_rng(seed)
    angle, speed = np.arange(count) * 2.4 + random.random() * 6, random.uniform(*outward, count)
    velocity = np.stack([np.cos(angle) * speed, np.sin(angle) * speed, random.uniform(*upward, count)], axis=-1)
    return Throw(start, velocity, random.uniform(-400, 400, (count, 3)), 0.12)
