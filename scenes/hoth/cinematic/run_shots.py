"""The cable run, shot by shot. Places are metres right of, ahead of and above the walker frame's origin.

The sun is ahead and to the right, so most shots try that side first.
"""

import math
from collections.abc import Callable, Iterator
from functools import partial

from actors.geometry import bearing, lengths
from beats import RATE, TICK
from beats.records import RunRecord, cues_between
from director.camera import Choice, Dolly, Fixed, Follow, Orbit, Subject
from scenes.hoth.cinematic.battle_shots import KINDS, SWINGS, battle_cuts, circling, over_the_shoulder
from scenes.hoth.cinematic.subjects import Finder, Option, Subjects, between, falling, other_walkers

STEEP, DIVE_LASTS = 0.42, 3.0  # height over range at which a low lens behind the runner loses the legs; s
SHALLOW = 0.25  # height over range under which a long lens holds them, and makes the walker loom
AFTER_A_KILL, AFTER_AN_ABORT = 7.0, 4.0  # s that the film stays with the walker
CUES = ("harpoon_bite", "lap", "strafe", "fireball")  # those that shots are cut against


def run_cuts(subjects: Subjects, index: int) -> tuple[list[Choice], float]:
    """The run's shots, as far as it got, and the second at which the film is done with it."""
    record = subjects.take.runs[index]
    run = _RunShots(subjects, record)
    start, end, walls = record.start / RATE, record.end / RATE, partial(other_walkers, run.target)
    order_ends = max(record.beats[0].end / RATE, start + TICK)
    order = battle_cuts(subjects, start, order_ends, first=len(KINDS) - 1, walker=run.target)
    cuts = [*order, *(Choice(at, options, walls) for at, options in run.shots())]
    if record.outcome != "aborted":
        return cuts, end + AFTER_A_KILL
    return [*(cut for cut in cuts if cut.start < end), Choice(end, run.walks_on, walls)], end + AFTER_AN_ABORT


class _RunShots:
    def __init__(self, subjects: Subjects, record: RunRecord) -> None:
        self._subjects, self._floor, take = subjects, subjects.floor, subjects.take
        self.runner, self.target = record.cast["runner"], record.cast["target"]
        cues = (cue for name in CUES for cue in cues_between(take.cues_named(name), record.start, record.end))
        self._cues = {f"{cue.name}{cue.data.get('n', '')}": cue for cue in cues}
        self._times = {beat.name: beat.start / RATE for beat in record.beats}
        self._times |= {name: cue.tick / RATE for name, cue in self._cues.items()}

    def walks_on(self) -> list[Option]:
        return self._circling(Orbit(52, -2, start=-60, rate=3, fov=38), up=11)

    def shots(self) -> Iterator[tuple[float, Callable[[], list[Option]]]]:
        """Each is cut against a beat or a cue, so one that the run never reached is left out."""
        for name, delay, options in (
            ("answer", 0.0, self._run_in),
            ("thread", -0.8, self._in_the_leg_gap),
            ("harpoon_bite", -0.33, self._behind_the_tail),
            ("harpoon_bite", 0.85, self._wide),
            ("lap1", 1.0, self._with_the_runner),
            ("lap2", 1.0, self._wide_from_above),
            ("lap3", 0.8, self._wide_from_the_snow),
            ("bind", 0.15, self._bound_legs),
            ("failed_stride", 0.0, self._snag),
            ("collapse", 0.15, self._low_in_front),
            ("strafe", -0.9, self._down_the_guns),
            ("fireball", 0.15, self._back_for_the_kill),
        ):
            if name in self._times:
                yield self._times[name] + delay, options

    def _run_in(self) -> list[Option]:
        take, start = self._subjects.take, self._times["answer"]
        ticks = slice(round(start * RATE), round((start + DIVE_LASTS) * RATE))
        path = take[f"{self.runner}.position"][ticks]
        slope = (path[:, 2] / lengths(path[:, :2] - take[f"{self.target}.march"][ticks])).max()
        if slope > STEEP:
            return [self._over_the_runner(Follow((1.5, -20, 9), fov=66, at=(-0.15, 0.15)), swing=20), *self._wide()]
        if slope > SHALLOW:
            return [self._over_the_runner(Follow((1.5, -9, 2.4), fov=54, at=(-0.2, -0.45)), swing=32), *self._wide()]
        return [self._over_the_runner(Follow((5, -28, 4), fov=28, at=(-0.45, -0.35)), swing=4), *self._wide()]

    def _in_the_leg_gap(self) -> list[Option]:
        """On the snow under the runner's line, which on a flank pass runs beside the legs."""
        tick = round(self._times["thread"] * RATE)
        before, (x, y, z) = self._subjects.take[f"{self.runner}.position"][tick - 1 : tick + 1].tolist()
        gate = Subject((x, y, z), bearing(x - before[0], y - before[1]))
        gap = Subject(gate.point(0, 9.5, 1.6))
        aim = between(lambda moment: gap, self._place(0, 6), 0.4)
        return [(Fixed(gate.point(0, 25, -2.9), fov=54, floor=self._floor), aim), *self._wide()]

    def _behind_the_tail(self) -> list[Option]:
        anchor, origin, side = self._anchor(), self._origin("harpoon_bite"), self._side()
        both = between(self._subjects.craft(self.runner, lambda moment: anchor), lambda moment: anchor, 0.62)
        dolly = Dolly(origin.point(17 * side, -13, 6), origin.point(22 * side, -12, 7), 1.2, fov=50)
        return [(dolly, both), *self._wide()]

    def _wide(self) -> list[Option]:
        return self._circling(Orbit(56, -3, start=-62, rate=4, fov=36), up=12)

    def _with_the_runner(self) -> list[Option]:
        outside_the_turn = Follow((0, -13, 2.2), fov=58, at=(0.6 * self._side(), -0.45))
        return [self._over_the_runner(outside_the_turn, swing=48), *self._wide()]

    def _wide_from_above(self) -> list[Option]:
        return self._circling(Orbit(50, 24, start=-110, rate=7, fov=41), up=9.5)

    def _wide_from_the_snow(self) -> list[Option]:
        return self._circling(Orbit(46, -6, start=104, rate=-3, fov=42), up=11.5)

    def _bound_legs(self) -> list[Option]:
        return self._circling(Orbit(17, -1.5, start=-48, rate=2, fov=33), up=5.0, ahead=6.0)

    def _snag(self) -> list[Option]:
        origin, subject = self._origin("failed_stride"), self._place(7.5, 9.2)
        return [(Fixed(origin.point(right, 14, 2), fov=58, roll=-5, floor=self._floor), subject) for right in (18, -18)]

    def _low_in_front(self) -> list[Option]:
        origin = self._origin("collapse")
        subject = falling(self.target, self._place(5, 13.5), self._place(9, 9.5))
        spots = (35, 23), (-35, 23), (12, 52), (-12, 52), (44, 12), (-44, 12)
        return [(Fixed(origin.point(right, ahead, 2.4), fov=41, floor=self._floor), subject) for right, ahead in spots]

    def _down_the_guns(self) -> list[Option]:
        return [
            self._over_the_runner(Follow((6, -12, 5), fov=42, at=(-0.75, -0.35)), swing=20),
            *self._back_for_the_kill(),
        ]

    def _back_for_the_kill(self) -> list[Option]:
        wreck, subject = self._place(10, 0)(self._subjects.at(self._times["strafe"])), self._place(10, 13)
        sides = (wreck._replace(heading=swing - 80) for swing in SWINGS)
        return [(Dolly(side.point(0, 58, 15), side.point(0, 88, 21), AFTER_A_KILL, fov=42), subject) for side in sides]

    def _circling(self, orbit: Orbit, up: float, ahead: float = 0.0) -> list[Option]:
        return circling(self._subjects, self.target, orbit, up, ahead)

    def _over_the_runner(self, shot: Follow, swing: float) -> Option:
        return over_the_shoulder(self._subjects, self.runner, self.target, shot, swing)

    def _place(self, ahead: float, up: float) -> Finder:
        return self._subjects.walker(self.target, ahead, up)

    def _anchor(self) -> Subject:
        return Subject(self._cues["harpoon_bite"]["position"])

    def _side(self) -> float:
        """1 if the harpoon is in the right hind leg, and the laps anticlockwise; otherwise −1."""
        return math.copysign(1.0, self._anchor().position[0] - self._origin("harpoon_bite").position[0])

    def _origin(self, when: str) -> Subject:
        return self._place(0, 0)(self._subjects.at(self._times[when]))
