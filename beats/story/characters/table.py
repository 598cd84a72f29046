"""A sequencer's characters. Their clips, gaze and props last from beat to beat, so no act can keep them."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from beats.clock import TICK
from beats.errors import authoring_error
from beats.story.characters.character import Character
from beats.story.characters.state import (
    AHEAD,
    FADE,
    HeadTurn,
    Place,
    Point,
    State,
    cross_fade,
    eased,
    layers_at,
    new_state,
    walk_at,
    weight_at,
)

if TYPE_CHECKING:
    from beats.runtime.run import Run
    from beats.runtime.sequencer import Sequencer
    from beats.story.characters.body import Body
    from beats.story.characters.node_body import NodeBody

MEMO_KEY = "beats.characters"
MOST_YAW, MOST_PITCH, OUT_OF_SIGHT = 70.0, 40.0, 130.0  # degrees; past the last, the head eases back to the front


class Characters:
    """`ground` is a ray cast of the level, which `walk_to` keeps to. `director.attach` sets it from `walls`."""

    def __init__(self, sequencer: Sequencer) -> None:
        self.ground: Callable[[Sequence[float], Sequence[float]], float | None] | None = None
        self._sequencer = sequencer
        self._nodes: dict[str, NodeBody] = {}
        self._found: dict[str, tuple[int, Place]] = {}  # the tick and the place at which a run took each node

    @property
    def states(self) -> dict[str, State]:
        return self._sequencer.memo.get(MEMO_KEY) or {}

    def body(self, name: str) -> Body | None:
        """Return None for an actor that does not exist yet, or is a removed `NodePath`."""
        actor = self._sequencer.actors.get(name)
        known = self._nodes.get(name)
        if known is not None and known.node is actor:
            return None if actor.is_empty() else known
        if actor is None or isinstance(actor, Character):
            return actor
        if not hasattr(actor, "get_net_transform"):
            problem = f"The actor {name!r} is a {type(actor).__name__}, and a character is a NodePath or a Character."
            raise authoring_error(problem, f'actors={{"{name}": Character(position)}}')
        from beats.story.characters.node_body import NodeBody

        if not actor:
            return None
        if len(self._nodes) > 2 * len(actors := self._sequencer.actors):  # so that those who have left are let go
            self._nodes = {each: body for each, body in self._nodes.items() if each in actors}
            self._found = {each: found for each, found in self._found.items() if each in actors}
        self._nodes[name] = NodeBody(actor)
        return self._nodes[name]

    def prepare(self) -> None:
        """Load and measure each animated node now, which would otherwise stall the frame in which it first acts."""
        for name, actor in self._sequencer.actors.items():
            if hasattr(actor, "find") and actor and actor.find("**/+Character") and self.body(name):
                _ = self._nodes[name].puppet

    def state(self, name: str) -> State:
        try:
            return self._sequencer.memo[MEMO_KEY][name]
        except KeyError:
            return self._sequencer.memo.setdefault(MEMO_KEY, {}).setdefault(name, new_state())

    def direct(self, name: str, run: Run[Any]) -> State:
        """Take charge of a character's pose until `run`, and any run around it, has ended."""
        state, now, body = self.state(name), self._sequencer.game_time, self.body(name)
        if not state["clips"]:
            cross_fade(state, now, 0.0, {"": 1.0}, "idle" if isinstance(body, Character) else "game", head_start=now)
        if any(each["kind"] == "game" and each["fade"][3] for each in state["clips"]):
            cross_fade(state, now, 0.0 if run.is_skipping else FADE, {"": 1.0}, "idle")
        return self.follow(name, run)

    def follow(self, name: str, run: Run[Any]) -> State:
        """Keep an actor's place in snapshots until `run`, and any run around it, has ended."""
        state, body = self.state(name), self.body(name)
        while run.parent is not None:
            run = run.parent
        if body is not None and name in self._nodes:
            self._nodes[name].note_transform()
            if not state["runs"]:
                self._found[name] = self._sequencer.tick, body.place
        if run.id not in state["runs"]:
            state["runs"].append(run.id)
        return state

    def point_of(self, target: str | Point, *, eyes: bool = False) -> Point | None:
        """Return a point as it is, and an actor's place or that of its eyes."""
        if not isinstance(target, str):
            return target
        actor = self._sequencer.actors.get(target)
        if not eyes and (known := self._nodes.get(target)) is not None and known.node is actor and actor:
            place = actor.get_net_transform().get_pos()  # `near` asks on every tick of an idle game
            return place.x, place.y, place.z
        if hasattr(actor, "position") and not isinstance(actor, Character):
            x, y, z = actor.position  # type: ignore[union-attr]
            return float(x), float(y), float(z)
        if (body := self.body(target)) is None:
            return None
        x, y, z, _ = body.place
        return x, y, z + body.extent[1] if eyes else z

    def gaze_at(self, name: str, now: float) -> HeadTurn:
        """Return how a character's head is turned."""
        gaze, body = self.states[name]["gaze"], self.body(name)
        if gaze is None or body is None:
            return AHEAD
        left = up = interest = 0.0
        if gaze["target"] is not None and (there := self.point_of(gaze["target"], eyes=True)):
            x, y, z = (b - a for a, b in zip(self.point_of(name, eyes=True) or there, there, strict=True))
            left = (math.degrees(math.atan2(-x, y)) - body.place[3] + 180) % 360 - 180
            interest = eased((180 - abs(left)) / (180 - OUT_OF_SIGHT))
            up = interest * min(max(math.degrees(math.atan2(z, math.hypot(x, y))), -MOST_PITCH), MOST_PITCH)
            left = interest * min(max(left, -MOST_YAW), MOST_YAW)
        weight = weight_at(gaze["fade"], now)
        left, up, interest = (a + (b - a) * weight for a, b in zip(gaze["before"], (left, up, interest), strict=True))
        return left, up, interest

    def look(self, name: str, target: str | Point | None, seconds: float) -> None:
        now = self._sequencer.game_time
        self.state(name)["gaze"] = {"target": target, "before": self.gaze_at(name, now), "fade": (now, seconds, 0, 1)}

    def apply(self, name: str, state: State) -> None:
        """Make an actor's visibility, holder and place those of `state`."""
        if (body := self.body(name)) is not None:
            holder = state["holder"]
            body.set_shown(state["is_shown"])
            body.set_holder(holder, holder and self.body(holder[0]))
            if holder is None and state["place"] is not None:
                body.move_to(*state["place"])

    # What the sequencer calls.

    def tick(self) -> None:
        """Bring the world's `Character`s up to this tick."""
        now, actors = self._sequencer.game_time, self._sequencer.actors
        for name, state in self.states.items():
            if isinstance(body := actors.get(name), Character):
                body.pose(layers_at(state, now), self.gaze_at(name, now))
                if state["holder"] is not None and (holder := self.body(state["holder"][0])) is not None:
                    body.move_to(*holder.place)

    def draw(self, fraction: float) -> None:
        """Pose each node as it is `fraction` of a tick from now. Joints are only seen, so once a frame is enough."""
        if not self._nodes:
            return
        now = self._sequencer.game_time + fraction * self._sequencer.dt
        for name, state in self.states.items():
            if state["clips"] and (body := self.body(name)) is not None and name in self._nodes:
                if not state["runs"]:  # if the game stops the animation that it is fading to, the idle stands in
                    self._nodes[name].game_is_animating()
                body.pose(layers_at(state, now), self.gaze_at(name, now) if state["gaze"] else AHEAD)
                if not state["runs"] and _is_settled(state, self._sequencer.game_time):
                    self._give_back(name, state)

    def hand_back(self) -> None:
        """Give every node back to the game at once, with no fade."""
        for name, state in self.states.items():
            if state["clips"] and self.body(name) is not None and name in self._nodes:
                settled = self._sequencer.game_time + 2 * FADE
                self._nodes[name].pose(layers_at(state, settled), AHEAD)
                self._give_back(name, state)

    def note_nodes(self) -> None:
        """Before a snapshot, read the nodes themselves, since the game may have moved, shown or taken one."""
        for name, state in self.states.items():
            if self.body(name) is not None and (body := self._nodes.get(name)) is not None:
                state["place"] = body.place if state["runs"] else None
                state["is_shown"] = None if state["is_shown"] is None else body.is_shown
                state["holder"] = state["holder"] if body.is_held else None

    def run_ended(self, run: int, is_skipping: bool) -> None:
        """Start to hand the nodes that a run directed back to the game, and forget those that are finished with."""
        now, seconds = self._sequencer.game_time, 0.0 if is_skipping else FADE
        for name, state in self.states.items():
            if run in state["runs"]:
                state["runs"].remove(run)
                if state["runs"]:
                    continue
                state["place"] = None
                if self.body(name) is not None and name in self._nodes:
                    self.look(name, None, seconds)
                    for part in {each["part"] for each in state["clips"]} - {""}:
                        cross_fade(state, now, seconds, {}, part=part)
                    if self._nodes[name].game_is_animating():
                        cross_fade(state, now, seconds, {"": 1.0}, "game")
        for name in [name for name, state in self.states.items() if self._is_finished_with(name, state)]:
            del self.states[name]

    def restored(self) -> None:
        """Make the nodes agree with a snapshot. One that was moved only after that goes back to where it was found."""
        states = self.states
        for name in dict.fromkeys([*self._nodes, *states]):
            state, body = states.get(name) or new_state(), self.body(name)
            if body is None:
                continue
            self.apply(name, state)
            if not state["clips"] and name in self._nodes:
                self._nodes[name].give_back(1.0, True)
            if state["place"] is None and name in self._found and self._sequencer.tick <= self._found[name][0]:
                _, found = self._found.pop(name)
                self._nodes[name].undo_pose()
                if self._nodes[name].is_as_left:  # else the game has restored it itself
                    body.move_to(*found)
        self.draw(0.0)

    def _is_finished_with(self, name: str, state: State) -> bool:
        """Say whether the actor has left the game, or is wholly the game's again."""
        if state["runs"] or self._sequencer.actors.get(name, False) is None:  # None may yet be made
            return False
        is_untouched = not (state["clips"] or state["holder"]) and state["is_shown"] is None
        return is_untouched or self.body(name) is None

    def _give_back(self, name: str, state: State) -> None:
        last = max(state["clips"], key=lambda each: each["fade"][3] * (not each["part"]))
        self._nodes[name].give_back(last["rate"], last["loop"])
        state["clips"], state["gaze"] = [], None


def _is_settled(state: State, now: float) -> bool:
    fades = [each["fade"] for each in (*state["clips"], *filter(None, [state["gaze"]]))]
    return not walk_at(state, now)[1] and all(start + seconds <= now + TICK / 2 for start, seconds, _, _ in fades)
