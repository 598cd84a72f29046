"""Shots. Each is a function of its subject and its age and keeps no state, so it serves a game and a take alike."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

from beats import StoryError
from director.camera.subject import Subject
from director.camera.view import DEFAULT_FOV, Point, PointLike, View, eased, lerp, look_at

LONGEST_LENS, WIDEST_LENS = 2.0, 100.0  # vertical degrees between which framing zooms


@dataclass(frozen=True)
class Shot(ABC):
    """`shot.view(subject, seconds)`. A kind of shot only says where the lens is; aim, zoom and focus are shared."""

    _: KW_ONLY
    fov: float = DEFAULT_FOV  # vertical degrees
    fill: float | None = None  # zoom, in place of `fov`, until the subject is this share of the frame's height
    at: tuple[float, float] = (0.0, 0.0)  # where the subject sits: right and up of centre, in half frame heights
    roll: float = 0.0  # degrees
    floor: Callable[[float, float], float] | None = None  # the lowest that the lens may be at (x, y)

    def __post_init__(self) -> None:
        if not 0 < self.fov < 180:
            raise StoryError(f"A shot's fov is between 0 and 180 degrees, not {self.fov}.")
        if self.fill is not None and not self.fill > 0:
            raise StoryError(f"A shot's fill is a share of the frame's height, such as 0.5, not {self.fill}.")

    @abstractmethod
    def eye(self, subject: Subject, seconds: float) -> PointLike:
        """Where the lens is, `seconds` into the shot."""

    def view(self, subject: Subject, seconds: float = 0.0) -> View:
        x, y, z = self.eye(subject, seconds)
        centred = look_at((x, y, z if self.floor is None else max(z, self.floor(x, y))), subject.position)
        fov = self.fov if self.fill is None else fov_to_fill(self.fill, subject.radius, centred.focus)
        right, up = (share * math.tan(math.radians(fov) / 2) for share in self.at)
        heading, pitch, _ = centred.hpr
        # The horizon stays level, so the higher the subject, the more heading it takes to move it across.
        reach = math.hypot(right, 1.0, up)
        across = _arcsine(right / reach / max(math.cos(math.radians(pitch)), 1e-6))
        pitch = _arcsine(math.sin(math.radians(pitch)) * reach / math.hypot(1.0, up)) - math.degrees(math.atan(up))
        return View(centred.position, (heading + across, pitch, self.roll), fov, centred.focus)


@dataclass(frozen=True)
class Fixed(Shot):
    """Stands at `position` and turns to watch."""

    position: PointLike

    def eye(self, subject: Subject, seconds: float) -> PointLike:
        return self.position


@dataclass(frozen=True)
class Dolly(Shot):
    """Travels from `start` to `end` in `seconds`, easing at both, and then stays."""

    start: PointLike
    end: PointLike
    seconds: float

    def eye(self, subject: Subject, seconds: float) -> PointLike:
        return lerp(self.start, self.end, eased(seconds / self.seconds) if self.seconds > 0 else 1.0)


@dataclass(frozen=True)
class Follow(Shot):
    """Rides along at `offset`: metres right of, ahead of and above the subject, as it faces."""

    offset: Point = (0.0, -10.0, 3.0)

    def eye(self, subject: Subject, seconds: float) -> PointLike:
        return subject.point(*self.offset)


@dataclass(frozen=True)
class Orbit(Shot):
    """Circles the subject, `radius` metres out and `height` above it."""

    radius: float
    height: float = 0.0
    start: float = 0.0  # degrees anticlockwise from dead ahead of the subject
    rate: float = 20.0  # degrees a second, anticlockwise

    def eye(self, subject: Subject, seconds: float) -> PointLike:
        angle = math.radians(self.start + self.rate * seconds)
        return subject.point(-self.radius * math.sin(angle), self.radius * math.cos(angle), self.height)


def fov_to_fill(fill: float, radius: float, distance: float) -> float:
    """The vertical degrees at which a sphere in mid-frame is `fill` of the frame's height."""
    fov = 2 * math.degrees(math.atan2(radius, fill * math.sqrt(max(distance**2 - radius**2, 0.0))))
    return min(max(fov, LONGEST_LENS), WIDEST_LENS)


def _arcsine(ratio: float) -> float:
    return math.degrees(math.asin(min(max(ratio, -1.0), 1.0)))
