"""Where a story is filmed: its subjects, its walls, and the player's view."""

import math
from typing import Any, Protocol

from beats import Run
from director.camera.subject import Subject, group
from director.camera.view import PointLike, View, lerp
from director.camera.walls.rays import RayCast

BODY = 0.5  # radii about a bystander's centre that block a view


class Location(Protocol):
    """What the rig asks of a scene or a host game."""

    @property
    def walls(self) -> RayCast | None: ...

    def subject(self, name: str) -> Subject | None: ...

    def players_view(self) -> View: ...


def subject_of(location: Location, names: list[str], side: int = 0) -> Subject | None:
    found = [subject for name in names if (subject := location.subject(name)) is not None]
    return group(*found)._replace(side=side) if found else None


def actors_of(run: Run[Any]) -> list[str]:
    """The names of the actors that a run's cast and story mention."""
    cast = run.cast
    named = (cast.get(name, name) for sequence in run.sequence.walk() for name in sequence.actor_names)
    return list(dict.fromkeys([*cast.values(), *named]))


def obstacles(root: Run[Any], filmed: list[str], location: Location) -> RayCast:
    """The walls, and the story's other actors, who spoil a shot though the lens is not kept clear of them."""
    others = [
        subject for name in actors_of(root) if name not in filmed and (subject := location.subject(name)) is not None
    ]
    walls = location.walls

    def cast(start: PointLike, end: PointLike) -> float | None:
        hits = [walls(start, end) if walls else None, *(_passes_through(each, start, end) for each in others)]
        return min((hit for hit in hits if hit is not None), default=None)

    return cast


def _passes_through(bystander: Subject, start: PointLike, end: PointLike) -> float | None:
    way = [to - here for to, here in zip(end, start, strict=True)]
    length = sum(part * part for part in way) or 1.0
    for centre in (bystander.position, bystander.eyes):
        along = sum(part * (at - here) for part, at, here in zip(way, centre, start, strict=True)) / length
        if along > 0 and math.dist(lerp(start, end, min(along, 1.0)), centre) < BODY * bystander.radius:
            return min(along, 1.0)
    return None
