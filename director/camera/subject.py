"""What a shot is of: a sphere that faces somewhere, or a group of them."""

import math
from functools import reduce
from typing import NamedTuple

from director.camera.view import Point, PointLike, lerp

EYE_LEVEL = 0.75  # radii above the centre of a standing figure


class Subject(NamedTuple):
    position: PointLike
    heading: float = 0.0  # degrees
    radius: float = 1.0  # m, of a sphere that holds it
    velocity: Point = (0.0, 0.0, 0.0)  # m/s, for a shot that looks ahead
    eye_level: float = EYE_LEVEL  # radii above `position`
    members: tuple["Subject", ...] = ()  # those in a group, the most important first
    side: int = 0  # 1 keeps the camera right of the line from the first member to the second, and -1 left of it
    is_flat: bool = False  # whether it is a card, which cannot be seen from the side

    @property
    def eyes(self) -> Point:
        return self.point(up=self.eye_level * self.radius)

    def point(self, right: float = 0.0, ahead: float = 0.0, up: float = 0.0) -> Point:
        """Return the world position that is this many metres from the subject, in the subject's own frame."""
        sin, cos = math.sin(math.radians(self.heading)), math.cos(math.radians(self.heading))
        x, y, z = self.position
        return x + right * cos - ahead * sin, y + right * sin + ahead * cos, z + up

    def including(self, other: "Subject") -> "Subject":
        """The group of both: the smallest sphere that holds them, facing as this one does."""
        apart = math.dist(self.position, other.position)
        radius = max((apart + self.radius + other.radius) / 2, self.radius, other.radius)
        weight = min((radius - self.radius) / apart, 1.0) if apart else 0.0
        position, velocity = lerp(self.position, other.position, weight), lerp(self.velocity, other.velocity, weight)
        return Subject(position, self.heading, radius, velocity, 0.0, (*self.each(), *other.each()))

    def each(self) -> tuple["Subject", ...]:
        """The members of a group, or this subject alone."""
        return self.members or (self,)


def group(*members: Subject) -> Subject:
    """One subject that holds all of `members`. For a shot of a dialogue, give the speaker and then the listener."""
    return reduce(Subject.including, members)
