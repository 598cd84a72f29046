"""Shots of anything: a lens that stands still, travels, rides along or circles."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Literal

import numpy as np

from beats import Spline, Track
from beats.errors import authoring_error
from director.camera.damping import eased
from director.camera.shots.shot import Shot
from director.camera.subject import Subject
from director.camera.view import Point, PointLike, View, lerp

RAIL_STEPS = 256  # for each point of a rail
MOST_RAIL_STEPS = 65_536


@dataclass(frozen=True)
class Fixed(Shot):
    """A camera that stays at `position` and turns to watch the subject."""

    position: PointLike

    def __post_init__(self) -> None:
        super().__post_init__()
        self._require_point("position", self.position)

    def eye(self, subject: Subject, seconds: float) -> PointLike:
        return self.position


@dataclass(frozen=True)
class Dolly(Shot):
    """Travels from `start` to `end`, easing at both, and then stays. Without `seconds` it takes its whole beat."""

    start: PointLike
    end: PointLike
    seconds: float | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self._require_point("start", self.start)
        self._require_point("end", self.end)
        if self.seconds is not None:
            self._require_numbers("seconds")

    @property
    def span(self) -> float | None:
        return 1.0 if self.seconds is None else None

    def eye(self, subject: Subject, seconds: float) -> PointLike:
        length = 1.0 if self.seconds is None else self.seconds
        return lerp(self.start, self.end, eased(seconds / length) if length > 0 else 1.0)


@dataclass(frozen=True)
class Rail(Shot):
    """Travels along a smooth curve through `points`, over its whole beat.

    Rail([(0, -9, 4), (6, -5, 3), (7, 2, 2)])          # at an even speed, apart from the easing
    Rail({0: (0, -9, 4), 0.8: (6, -5, 3), 1: (7, 2, 2)})  # at each point when the beat's clock says so
    """

    points: Sequence[PointLike] | Mapping[float, PointLike]
    ease: Literal["linear", "in", "out", "in_out"] = "in_out"
    relative: bool = False  # the points are metres right of, ahead of and above the subject, as it faces
    aim: Mapping[float, PointLike] | None = None  # where it looks at each time of the clock, in place of a subject

    def __post_init__(self) -> None:
        super().__post_init__()
        if not hasattr(self.points, "__len__") or len(self.points) < 2:
            raise authoring_error("A rail needs a list of two or more points.", "Rail([(0, -9, 4), (6, -5, 3)])")
        for point in self.points.values() if isinstance(self.points, Mapping) else self.points:
            self._require_point("point", point)
        if self.aim is not None and (not isinstance(self.aim, Mapping) or self.relative):
            raise authoring_error("A rail's aim maps times to places in the world.", "aim={0: gate, 1: tower}")
        for point in (self.aim or {}).values():
            self._require_point("aim", point)
        self._places, self._aim  # noqa: B018 (built now, so that a mistake is reported here and no frame pays for it)

    @property
    def needs_subject(self) -> bool:  # type: ignore[override]
        return self.aim is None

    def pose(self, subject: Subject, seconds: float, lag: Point = (0.0, 0.0, 0.0)) -> View:
        if self._aim is None:
            return super().pose(subject, seconds, lag)
        return super().pose(Subject(self._aim.numbers_at(seconds)), seconds)

    @cached_property
    def _aim(self) -> Spline | None:
        return None if self.aim is None else Spline({t: tuple(point) for t, point in self.aim.items()}, ease=self.ease)

    @property
    def span(self) -> float:
        return 1.0

    def eye(self, subject: Subject, seconds: float) -> PointLike:
        places = self._places
        along = min(max(seconds, 0.0), 1.0) * (len(places) - 1)
        index = min(int(along), len(places) - 2)
        place = lerp(places[index], places[index + 1], along - index)
        return subject.point(*place) if self.relative else place

    @cached_property
    def _places(self) -> list[Point]:
        """The lens at even steps of the clock. They are close enough together to join with straight lines."""
        clock = np.linspace(0, 1, min(len(self.points) * RAIL_STEPS, MOST_RAIL_STEPS) + 1)
        if isinstance(self.points, Mapping):
            keys = {time: tuple(point) for time, point in self.points.items()}
            return Spline(keys, ease=self.ease).at(clock).tolist()
        points = [tuple(point) for point in self.points]
        # Knots spaced by the root of the distance keep the curve from looping where points lie close together.
        knots = list(accumulate((math.sqrt(math.dist(*pair)) for pair in pairwise(points)), initial=0.0))
        curve, along = Spline(dict(zip(knots, points, strict=True))), clock * knots[-1]
        lengths = np.linalg.norm(np.diff(curve.at(along), axis=0, prepend=[points[0]]), axis=1).cumsum()
        travelled = Track({0: 0, 1: lengths[-1]}, ease=self.ease).at(clock)
        return curve.at(np.interp(travelled, lengths, along)).tolist()


@dataclass(frozen=True)
class Follow(Shot):
    """A camera that moves with the subject at `offset`: metres right, ahead and up in the subject's own frame."""

    offset: Point = (0.0, -10.0, 3.0)

    def __post_init__(self) -> None:
        super().__post_init__()
        self._require_point("offset", self.offset)

    def eye(self, subject: Subject, seconds: float) -> PointLike:
        return subject.point(*self.offset)


@dataclass(frozen=True)
class Orbit(Shot):
    """A camera that circles the subject, `radius` metres out and `height` above it."""

    radius: float
    height: float = 0.0
    start: float = 0.0  # degrees anticlockwise from dead ahead of the subject
    rate: float = 20.0  # degrees a second, anticlockwise
    sweep: float | None = None  # degrees over the whole beat, in place of `rate`
    relative: bool = True  # False measures `start` from +Y, for a subject that spins or tumbles

    def __post_init__(self) -> None:
        super().__post_init__()
        self._require_numbers("radius", "height", "start", "rate" if self.sweep is None else "sweep")

    @property
    def span(self) -> float | None:
        return None if self.sweep is None else 1.0

    def eye(self, subject: Subject, seconds: float) -> PointLike:
        turned = self.rate * seconds if self.sweep is None else self.sweep * min(seconds, 1.0)
        angle = math.radians(self.start + turned - (0.0 if self.relative else subject.heading))
        return subject.point(-self.radius * math.sin(angle), self.radius * math.cos(angle), self.height)


@dataclass(frozen=True)
class PlayerView(Shot):
    """Gives the camera back to the player before the run ends."""

    needs_subject = False
