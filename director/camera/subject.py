"""What a shot is of: a sphere that faces somewhere."""

import math
from typing import NamedTuple

from director.camera.view import Point, PointLike, lerp


class Subject(NamedTuple):
    position: PointLike
    heading: float = 0.0  # degrees
    radius: float = 1.0  # m, of a sphere that holds it

    def point(self, right: float = 0.0, ahead: float = 0.0, up: float = 0.0) -> Point:
        """The place in the world that lies so many metres from the subject, as it faces."""
        sin, cos = math.sin(math.radians(self.heading)), math.cos(math.radians(self.heading))
        x, y, z = self.position
        return x + right * cos - ahead * sin, y + right * sin + ahead * cos, z + up

    def including(self, other: "Subject") -> "Subject":
        """The smallest sphere that holds both, facing as this one does."""
        apart = math.dist(self.position, other.position)
        if apart + other.radius <= self.radius:
            return self
        if apart + self.radius <= other.radius:
            return other._replace(heading=self.heading)
        radius = (apart + self.radius + other.radius) / 2
        share = (radius - self.radius) / apart
        return Subject(lerp(self.position, other.position, share), self.heading, radius)
