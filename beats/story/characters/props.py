"""`attach_to`, `detach`, `show` and `hide` change what is on stage as their beat begins."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from beats.errors import StoryError, authoring_error
from beats.story.characters.act import CharacterAct, is_point, name_of, require_target, resolve_target
from beats.story.characters.state import Point
from beats.story.types import W

if TYPE_CHECKING:
    from beats.runtime.run import Run


class AttachTo(CharacterAct[W]):
    """Fixes a prop to a character's joint. `pos` is in metres from the joint, and the prop keeps its own size.

    Beat("draw", 1, act=attach_to("sword", "hero", "RightHand", hpr=(0, 90, 0)))
    """

    def __init__(self, prop: Any, actor: Any, joint: str, *, pos: Point = (0, 0, 0), hpr: Point = (0, 0, 0)) -> None:
        super().__init__(prop)
        if not (joint and isinstance(joint, str) and all(is_point(each) and len(each) == 3 for each in (pos, hpr))):
            problem = (
                "attach_to() takes a prop, an actor and a joint's name, and three numbers for each of pos and hpr."
            )
            raise authoring_error(problem, 'attach_to("sword", "hero", "RightHand", pos=(0, 0.1, 0))')
        self.actor, self.joint, self.pos, self.hpr = actor, joint, pos, hpr

    def others(self) -> tuple[Any, ...]:
        return (self.actor,)

    def prepare(self, run: Run[W]) -> None:
        characters, name, actor = run.sequencer.characters, name_of(run, self.target), name_of(run, self.actor)
        body, holder = characters.body(name), characters.body(actor)
        if body is None or holder is None:
            return
        holder.require(joint=self.joint)
        above: str | None = actor
        while above is not None:
            if above == name:
                raise StoryError(f"{name!r} cannot be attached to {actor!r}, which it carries or is.")
            above = held[0] if (held := characters.state(above)["holder"]) else None
        (x, y, z), (heading, pitch, roll) = map(float, self.pos), map(float, self.hpr)
        held = characters.state(name)["holder"] = actor, self.joint, (x, y, z), (heading, pitch, roll)
        body.set_holder(held, holder)


class Detach(CharacterAct[W]):
    """Takes a prop off its joint and sets it down `at` a point, or else at the feet of the character that held it."""

    def __init__(self, prop: Any, *, at: Any = None) -> None:
        super().__init__(prop)
        if at is not None:
            require_target(at, 'detach("sword", at=(4, 12, 0))')
        self.at = at

    def others(self) -> tuple[Any, ...]:
        return (self.at,)

    def prepare(self, run: Run[W]) -> None:
        characters, name = run.sequencer.characters, name_of(run, self.target)
        state, body = characters.state(name), characters.body(name)
        if body is None or state["holder"] is None:
            return
        x, y, z, heading = (characters.body(state["holder"][0]) or body).place
        there = characters.point_of((x, y, z) if self.at is None else resolve_target(run, self.at, z)) or (x, y, z)
        state["holder"] = None
        body.set_holder(None, None)
        characters.follow(name, run)
        body.move_to(*there, heading)


class Show(CharacterAct[W]):
    """Makes an actor visible."""

    is_shown = True

    def prepare(self, run: Run[W]) -> None:
        characters, name = run.sequencer.characters, name_of(run, self.target)
        if (body := characters.body(name)) is not None:
            characters.state(name)["is_shown"] = self.is_shown
            body.set_shown(self.is_shown)


class Hide(Show[W]):
    """Makes an actor invisible, with whatever it holds."""

    is_shown = False


attach_to, detach, show, hide = AttachTo, Detach, Show, Hide
