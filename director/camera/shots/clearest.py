"""Chooses among several ways to take one shot, by how much of each the walls would spoil."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import fmean
from typing import TypeVar

from beats.errors import authoring_error
from director.camera.shots.shot import Shot
from director.camera.subject import Subject
from director.camera.view import Point, PointLike, View
from director.camera.walls.rays import RayCast

Option = TypeVar("Option")


@dataclass(frozen=True, init=False)
class Clearest(Shot):
    """`Clearest(first, second, ...)` is the first of its shots that has a clear view, or else the least blocked.

    The rig chooses as the beat begins, and cuts to another if the view is blocked later. Where there are no walls
    to ask, it is the first.
    """

    shots: tuple[Shot, ...]

    def __init__(self, *shots: Shot) -> None:
        if not shots or not all(isinstance(shot, Shot) and shot.needs_subject for shot in shots):
            raise authoring_error("Clearest takes one or more shots of a subject.", "Clearest(CloseUp(), TwoShot())")
        super().__init__()
        flat = (each for shot in shots for each in (shot.shots if isinstance(shot, Clearest) else [shot]))
        object.__setattr__(self, "shots", tuple(flat))

    @property
    def span(self) -> float | None:
        return self.shots[0].span

    def eye(self, subject: Subject, seconds: float) -> PointLike:
        return self.shots[0].eye(subject, seconds)

    def view(self, subject: Subject, seconds: float = 0.0, *, u: float | None = None, lag: Point | None = None) -> View:
        return self.shots[0].view(subject, seconds, u=u, lag=lag)


def clearness(shot: Shot, subject: Subject, walls: RayCast, seconds: float = 0.0, u: float | None = None) -> float:
    """1 if nothing is between the lens and what the shot frames. The nearer a wall is to the subject, the lower."""
    eye = shot.view(subject, seconds, u=u).position
    hits = (walls(each.position, eye) for each in shot.framed(shot.subject_for(subject)).each())
    return fmean(1.0 if hit is None else hit / 2 for hit in hits)


def clearest(options: Iterable[Option], score: Callable[[Option], float]) -> Option:
    """The first option that scores 1, or else the best. Later ones are not scored once one is perfect."""
    scored = []
    for option in options:
        scored.append((score(option), option))
        if scored[-1][0] >= 1:
            break
    return max(scored, key=lambda pair: pair[0])[1]
