"""The free camera, which circles an actor."""

import math
from dataclasses import dataclass, field

import numpy as np

from beats import Moment
from beats.arrays import Array
from director.camera.view import DEFAULT_FOV, rotation_of
from director.stage import Viewpoint
from director.stage.render.viewpoint import STEEPEST_LOOK, actor_names

TURN = 0.3  # degrees a pixel
NEAREST, FARTHEST = 0.5, 3000.0  # m
NARROWEST, WIDEST = 5.0, 110.0  # degrees


@dataclass
class Orbit:
    anchor: str | None = None  # the actor that it moves with
    heading: float = 0.0
    pitch: float = -20.0
    distance: float = 50.0
    offset: Array = field(default_factory=lambda: np.zeros(3))  # of its pivot from the anchor
    is_y_up: bool = False  # whether the anchor's channels have Y up
    fov: float = DEFAULT_FOV

    @classmethod
    def about(cls, anchor: str | None, moment: Moment, view: Viewpoint, is_y_up: bool = False) -> "Orbit":
        """Make an orbit that starts at the position of `view`, turned to face `anchor`."""
        x, y, z = cls(anchor, is_y_up=is_y_up).pivot(moment) - view.eye
        heading, pitch = math.degrees(math.atan2(-x, y)), math.degrees(math.atan2(z, math.hypot(x, y)))
        return cls(anchor, heading, pitch, max(math.hypot(x, y, z), NEAREST), is_y_up=is_y_up, fov=view.fov)

    @classmethod
    def from_view(cls, anchor: str | None, moment: Moment, view: Viewpoint, is_y_up: bool = False) -> "Orbit":
        """Exactly `view`, with its pivot as far ahead as `anchor` is."""
        orbit = cls.about(anchor, moment, view, is_y_up)
        orbit.heading, orbit.pitch = float(view.hpr[0]), float(view.hpr[1])
        orbit.offset += np.subtract(view.eye, orbit.view(moment).eye)
        return orbit

    def pivot(self, moment: Moment) -> Array:
        middle = np.reshape(moment.get(f"{self.anchor}.position", np.zeros(3)), (-1, 3)).mean(axis=0)
        return (middle[[0, 2, 1]] if self.is_y_up else middle) + self.offset

    def view(self, moment: Moment) -> Viewpoint:
        hpr = self.heading, self.pitch, 0.0
        return Viewpoint(self.pivot(moment) - np.array(rotation_of(hpr).get_forward()) * self.distance, hpr, self.fov)

    def turn(self, right: float, down: float) -> None:
        """Turn the camera by a mouse drag, in pixels."""
        self.heading -= right * TURN
        self.pitch = min(max(self.pitch - down * TURN, -STEEPEST_LOOK), STEEPEST_LOOK)

    def slide(self, right: float, down: float) -> None:
        """Pan by fractions of the picture's height, so that the pivot follows the pointer."""
        axes, height = rotation_of((self.heading, self.pitch, 0)), 2 * math.tan(math.radians(self.fov) / 2)
        self.offset += np.array(axes.get_up() * down - axes.get_right() * right) * height * self.distance

    def look(self, right: float, down: float) -> None:
        """Turn on the spot, by pixels."""
        before = self._forward
        self.turn(right * self.fov / WIDEST, down * self.fov / WIDEST)
        self.offset += (self._forward - before) * self.distance

    def fly(self, right: float, ahead: float, up: float) -> None:
        """By multiples of the distance to the pivot, so that it is as quick in a room as over a battlefield."""
        across = np.array(rotation_of((self.heading, 0, 0)).get_right())
        self.offset += (across * right + self._forward * ahead + (0, 0, up)) * max(self.distance, 4.0)

    def zoom(self, factor: float) -> None:
        self.fov = min(max(self.fov / factor, NARROWEST), WIDEST)

    @property
    def _forward(self) -> Array:
        return np.array(rotation_of((self.heading, self.pitch, 0)).get_forward())

    def approach(self, factor: float) -> None:
        self.distance = min(max(self.distance / factor, NEAREST), FARTHEST)


def likeliest_anchor(moment: Moment) -> str | None:
    """Return the last of the cast, whom the others usually act on, or else the subject, or else any actor."""
    actors, subject = actor_names(moment.take), moment.last("subject")
    cast = [actor for playing in moment.playing for actor in reversed(playing.run.cast.values())]
    return next((name for name in (*cast, subject and subject.data.get("actor"), *actors) if name in actors), None)
