"""The base of the character acts, and the checks of their arguments."""

from __future__ import annotations

import math
from numbers import Real
from typing import TYPE_CHECKING, Any

from beats.errors import authoring_error
from beats.story.acts import Act
from beats.story.characters.state import Point
from beats.story.types import W

if TYPE_CHECKING:
    from beats.runtime.run import Run


class CharacterAct(Act[W]):
    """By default it does all its work as its beat begins, and what it sets lasts until another act changes it."""

    def others(self) -> tuple[Any, ...]:
        """Return its other arguments that may be the names of actors."""
        return ()

    @property
    def actor_names(self) -> tuple[str, ...]:
        return tuple(each for each in (self.target, *self.others()) if isinstance(each, str))

    def show(self, run: Run[W], memory: Any, u: float, seconds: float) -> None:
        pass


def name_of(run: Run[Any], actor: Any) -> str:
    """Return the name in `actors` of a role, a name, an object, or what a function of the run gives."""
    actor = actor(run) if callable(actor) else actor
    if isinstance(actor, str):
        run.actor(actor)  # refuses a name that is not known
        return run.cast.get(actor, actor)
    for name, each in run.sequencer.actors.items():
        if each is actor:
            return name
    problem = f"{actor!r} is not among the actors, and a save file could not find it again without a name."
    raise authoring_error(problem, 'actors={"hero": node}, and then walk_to("hero", ...)')


def is_point(value: Any) -> bool:
    try:
        return len(value) in (2, 3) and all(math.isfinite(each) for each in value)
    except TypeError:
        return False


def require_target(value: Any, form: str) -> None:
    if hasattr(value, "is_empty") and value.is_empty():
        raise authoring_error("A place is an empty NodePath, as find() returns when nothing matches.", form)
    if not (isinstance(value, str) or callable(value) or is_point(value) or hasattr(value, "get_net_transform")):
        raise authoring_error(f"A place is two or three numbers, a NodePath or an actor's name, not {value!r}.", form)


def require_number(value: Any, name: str, form: str, least: float = 0.0) -> None:
    if isinstance(value, bool) or not isinstance(value, float | Real) or not least <= float(value) < math.inf:
        bound = "" if least == -math.inf else f", {least:g} or more"
        raise authoring_error(f"{name} is a number{bound}, not {value!r}.", form)


def resolve_target(run: Run[Any], target: Any, height: float) -> str | Point:
    """Return an actor's name or a point. A point of two numbers is at `height`."""
    target = target(run) if callable(target) else target
    require_target(target, "a function that returns (x, y, z)")
    if isinstance(target, str) or any(each is target for each in run.sequencer.actors.values()):
        return name_of(run, target)
    x, y, z, *_ = target.get_net_transform().get_pos() if hasattr(target, "get_net_transform") else (*target, height)
    return float(x), float(y), float(z)
