"""`walk_to` and `face` move a character over a beat. `arrived` and `near` are conditions about where it is."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from beats.clock import TICK
from beats.errors import authoring_error
from beats.story.characters.act import CharacterAct, is_point, name_of, require_number, require_target, resolve_target
from beats.story.characters.route import as_route, follow_ground, place_on, plan_route
from beats.story.characters.state import FADE, Point, cross_fade, eased, walk_at
from beats.story.lengths import Gate, Nested
from beats.story.types import Condition, W

if TYPE_CHECKING:
    from beats.runtime.run import Run

WALK_FORM, FACE_FORM = 'walk_to("hero", (4, 12)), or walk_to("hero", [(4, 12), (9, 12)])', 'face("hero", "guide")'
WALKING_PACE = 1.4  # m/s, in a beat whose length is not known
RAMP = 0.4  # s to get up to speed, and to stop
TURN_RATE, QUICKEST_TURN = 360.0, 0.25  # degrees a second as a walk sets off, and the fewest seconds for that turn
SHUFFLE, SHUFFLE_SPEED = 0.5, 1.0  # the walk's weight in a turn of 90 degrees or more on the spot, and its m/s


class _Move(CharacterAct[W]):
    takes_time = True

    def save_pose(self, run: Run[W], memory: Any, u: float, seconds: float) -> Callable[[], object]:
        body = memory and run.sequencer.characters.body(memory["actor"])
        return tuple if body is None else body.save_place()


class WalkTo(_Move[W]):
    """Walks to a mark, or through a list of them, and arrives as its beat ends.

    Beat("enter", 4, act=walk_to("hero", (4, 12)))

    A mark is a point, a `NodePath`, an actor's name or a function of the run, and is read as the beat begins.
    """

    def __init__(
        self,
        actor: Any,
        to: Any,
        *,
        speed: float | None = None,
        clip: str | None = None,
        stop: bool = True,
        within: float = 0.0,
        ground: Callable[[float, float], float] | None = None,
    ) -> None:
        super().__init__(actor)
        is_path = hasattr(to, "__len__") and not isinstance(to, str) and not is_point(to) and len(to) > 0
        self.marks = list(to) if is_path and not isinstance(to[0], int | float) else [to]
        for mark in self.marks:
            require_target(mark, WALK_FORM)
        require_number(within, "within", "within=1.5")
        if speed is not None:
            require_number(speed, "speed", "speed=1.4", least=1e-3)
        if ground is not None and not callable(ground):
            raise authoring_error(f"ground= is a function, not {ground!r}.", "ground=lambda x, y: terrain.height(x, y)")
        self.speed, self.clip, self.stop, self.within, self.ground = speed, clip, stop, within, ground

    def others(self) -> tuple[Any, ...]:
        return tuple(self.marks)

    def prepare(self, run: Run[W]) -> dict[str, Any] | None:
        characters, name, now = run.sequencer.characters, name_of(run, self.target), run.sequencer.game_time
        if (body := characters.body(name)) is None:
            return None
        body.require(clip=self.clip or "")
        (x, y, z, heading), state = body.place, characters.direct(name, run)
        marks: list[Point] = [(x, y, z)]
        for mark in self.marks:
            marks += filter(None, [characters.point_of(resolve_target(run, mark, marks[-1][2]))])
        points, headings = plan_route(marks, self.within, bool(self.ground or characters.ground))
        state["has_arrived"] = not headings
        if not headings:
            return None
        if self.ground is not None:
            points = [(a, b, float(self.ground(a, b)) - body.extent[0]) for a, b, _ in points]
        elif characters.ground is not None:
            points = follow_ground(points, characters.ground, body.extent[0])
        route, (gait, pace, metres) = as_route(points, headings), walk_at(state, now)
        state["last_gait"] = (gait, (now, FADE, 1.0, 0.0)) if pace and gait != (self.clip or "") else None
        cross_fade(state, now, 0.0 if run.is_skipping else FADE, {"": 1.0}, "idle")

        length, limit = route[0][-1], _length_of(run)
        slowness = (1 - pace + self.stop) / 2  # the fraction of one ramp's time that starting and stopping lose
        speed = self.speed or (WALKING_PACE if limit == math.inf else 0.0)
        seconds = max(min(length / speed + RAMP * slowness, limit) if speed else limit, TICK)
        ramp, turn = min(RAMP, seconds / 2), _turn(headings[0], heading)
        timing = limit, seconds, ramp, length / (seconds - ramp * slowness)
        start = pace, metres, z - points[0][2], turn, min(max(abs(turn) / TURN_RATE, QUICKEST_TURN), seconds)
        return {"actor": name, "route": route, "timing": timing, "start": start}

    def show(self, run: Run[W], memory: Any, u: float, seconds: float) -> None:
        characters = run.sequencer.characters
        if memory is None or (body := characters.body(memory["actor"])) is None:
            return
        (limit, lasts, ramp, speed), (pace, metres, drop, turn, turning) = memory["timing"], memory["start"]
        time, route = _time(run, limit, u, seconds), memory["route"]
        time = time if time < lasts else lasts
        starting = time / ramp if time < ramp else 1.0
        stopping = 1 - (lasts - time) / ramp if self.stop and lasts - time < ramp else 0.0
        lost = (1 - pace) * (starting - starting * starting / 2) + stopping * stopping / 2
        x, y, z, heading = place_on(route, route[0][-1] if time == lasts else speed * (time - ramp * lost))
        if time < turning or time < ramp:
            z, heading = z + drop * (1 - eased(starting)), heading + turn * (1 - eased(time / turning))
        body.move_to(x, y, z, heading)

        # A walk at half weight takes steps of half the length, so with the speed as its weight it keeps its rhythm.
        state = characters.state(memory["actor"])
        weight, then = pace + (1 - pace) * starting - stopping, _now(run, seconds)
        if time == lasts:
            state["has_arrived"] |= then == run.sequencer.game_time  # never for a frame that is between ticks
            weight *= not run.is_skipping
            then -= max(seconds - lasts, 0.0) if weight and lasts < limit else 0.0
        state["walk"] = then, self.clip or "", weight, metres + speed * time, speed


class Face(_Move[W]):
    """Turns on the spot toward an actor or a point, in `seconds` or by the end of the beat, and follows it until then.

    Beat("turn", 1, act=[face("hero", "guide"), face("guide", "hero")])
    """

    def __init__(self, actor: Any, toward: Any, *, seconds: float = 0.7) -> None:
        super().__init__(actor)
        require_target(toward, FACE_FORM)
        require_number(seconds, "seconds", "seconds=0.7")
        self.toward, self.seconds = toward, seconds

    def others(self) -> tuple[Any, ...]:
        return (self.toward,)

    def prepare(self, run: Run[W]) -> dict[str, Any] | None:
        characters, name = run.sequencer.characters, name_of(run, self.target)
        if (body := characters.body(name)) is None:
            return None
        state = characters.direct(name, run)
        _, pace, metres = walk_at(state, run.sequencer.game_time)
        toward, heading = resolve_target(run, self.toward, 0.0), body.place[3]
        turn = _turn(heading, _bearing(body.place, characters.point_of(toward)))
        shuffle = SHUFFLE * min(abs(turn) / 90, 1.0) if state["has_arrived"] and not pace else 0.0
        return {"actor": name, "toward": toward, "start": (heading, turn, shuffle, metres), "limit": _length_of(run)}

    def show(self, run: Run[W], memory: Any, u: float, seconds: float) -> None:
        characters = run.sequencer.characters
        if memory is None or (body := characters.body(memory["actor"])) is None:
            return
        (heading, first_turn, shuffle, metres), place = memory["start"], body.place
        time, lasts = _time(run, memory["limit"], u, seconds), min(self.seconds, memory["limit"])
        fraction = time / lasts if time < lasts else 1.0
        turn = first_turn + _turn(heading + first_turn, _bearing(place, characters.point_of(memory["toward"])))
        body.move_to(*place[:3], heading + turn * eased(fraction))
        if shuffle or run.is_skipping:
            walk = shuffle * 4 * fraction * (1 - fraction), metres + SHUFFLE_SPEED * min(time, lasts), SHUFFLE_SPEED
            characters.state(memory["actor"])["walk"] = _now(run, seconds), "", *walk


walk_to, face = WalkTo, Face


def arrived(*actors: str) -> Condition[Any]:
    """Make a condition that holds once these actors have finished the walks that they began in this beat."""

    def have_arrived(run: Run[Any]) -> bool:
        states = run.sequencer.characters.states
        names = [name_of(run, actor) for actor in actors]
        return run.elapsed > TICK and all(name not in states or states[name]["has_arrived"] for name in names)

    return have_arrived


def near(actor: str, other: Any, metres: float) -> Condition[Any]:
    """Make a condition that holds while an actor is within `metres` of another, or of a point."""
    require_target(other, 'near("hero", "guide", 2.5)')
    require_number(metres, "The distance", 'near("hero", "guide", 2.5)')

    def is_near(run: Run[Any]) -> bool:
        point_of = run.sequencer.characters.point_of
        here = point_of(name_of(run, actor))
        there = here and point_of(
            name_of(run, other) if isinstance(other, str) else resolve_target(run, other, here[2])
        )
        return here is not None and there is not None and math.dist(here, there) <= metres

    return is_near


def _length_of(run: Run[Any]) -> float:
    return math.inf if isinstance(run.current.length, Gate | Nested) else run.duration


def _time(run: Run[Any], length: float, u: float, seconds: float) -> float:
    """Return the seconds into an act. They follow `u`, so that a beat that is retimed still ends on its mark."""
    if length < math.inf:
        return u * length if u < 1 else math.inf
    return math.inf if u == 1 and run.is_skipping else seconds


def _now(run: Run[Any], seconds: float) -> float:
    """Return the game time that is being shown, which is a little ahead when acts are drawn between ticks."""
    ahead = seconds - run.elapsed
    return run.sequencer.game_time + (ahead if 0 < ahead <= TICK and not run.is_skipping else 0.0)


def _turn(start: float, end: float) -> float:
    return (end - start + 180) % 360 - 180


def _bearing(place: tuple[float, ...], point: Point | None) -> float:
    if point is None or point[:2] == place[:2]:
        return place[3]
    return math.degrees(math.atan2(place[0] - point[0], point[1] - place[1]))
