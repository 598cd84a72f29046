"""What really happened, as arrays: the measurements that several criteria share."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np

from actors.aircraft.paths import Loads, loads
from actors.geometry import Array, lengths, offsets_from_segments, rotations
from actors.walker.build import FOOT, KNEE
from actors.walker.skeleton import leg_clearance
from actors.walker.walker import REACH
from beats import TICK, Cue, Expectation, Take
from beats.records import cues_between
from scenes.hoth.setting import WALKERS, Setting, WalkerState

Ticks = slice
WHOLE_TAKE = slice(0, None)


class RunMeasurements:
    """Measurements of one run. The arrays cover the whole take, so they are indexed by tick."""

    def __init__(self, run: Expectation) -> None:
        self.take, self.record, self.setting = run.take, run.record, Setting.of(run.take)
        self.runner, self.target = self.record.cast["runner"], self.record.cast["target"]
        self._run = run

    def during(self, first: str, last: str | None = None) -> Ticks:
        """Return the ticks from the start of `first` to the end of `last`, or of the run if it ended sooner."""
        start, end = self._run.beat(first).spans[0].start, self.record.beat(last or first)
        return slice(start, end.end if end else self.record.end)

    def cue(self, name: str) -> Cue:
        return self._run.cue(name).first

    def of_runner(self, part: str) -> Array:
        return self.take[f"{self.runner}.{part}"]

    def of_target(self, part: str) -> Array:
        return self.take[f"{self.target}.{part}"]

    @cached_property
    def path(self) -> Array:
        """The runner's positions in the walker frame."""
        return self.of_runner("position") - self.of_target("position")

    @cached_property
    def radius(self) -> Array:
        return lengths(self.path[:, :2])

    @cached_property
    def laps(self) -> list[Ticks]:
        ends = [cue.tick for cue in self._run.cue("lap").fires().cues]
        return [slice(*ticks) for ticks in pairwise([self.during("circuits").start, *ends])]

    def angle(self, ticks: Ticks) -> Array:
        """Return how many degrees the runner has gone round the walker, anticlockwise."""
        return np.degrees(np.unwrap(np.arctan2(self.path[ticks, 1], self.path[ticks, 0]).astype(np.float64)))

    def loads(self, ticks: Ticks) -> Loads:
        """Return the loads on each of `ticks` except the last, whose load is caused by the next beat."""
        return loads(self.of_runner("position")[ticks.start - 1 : ticks.stop], TICK)

    def nose(self, ticks: Ticks | int) -> Array:
        return rotations(self.of_runner("hpr")[ticks])[..., 1, :]

    def tail_mount(self, ticks: Ticks | int) -> Array:
        forward = rotations(self.of_runner("hpr")[ticks])[..., 1, :]
        return self.of_runner("position")[ticks] - forward * self.setting.speeder.length / 2

    def clearance(self, ticks: Ticks) -> Array:
        """Return the n×4 distances in metres between the runner's sphere and each of the target's legs."""
        joints, points = self.of_target("joints")[ticks], self.of_runner("position")[ticks]
        return leg_clearance(self.setting.walker, joints, points) - self.setting.speeder.radius

    def crossing(self) -> int | None:
        """Return the tick on which the runner crossed the walker's centre line under its hull, or None."""
        thread = self.during("thread")
        x, y, _ = self.path[thread].T
        crossed = np.flatnonzero((x[1:] * x[:-1] <= 0) & (np.abs(y[1:]) < self.setting.walker.hip_reach))
        return thread.start + int(crossed[0]) + 1 if len(crossed) else None

    def bitten_leg(self) -> tuple[int, float]:
        """Return the leg nearest the harpoon's hit, and the metres from the hit to the middle of that shin."""
        bite = self.cue("harpoon_bite")
        joints = self.of_target("joints")[bite.tick]
        distances = lengths(offsets_from_segments(np.array(bite["position"]), joints[:, FOOT], joints[:, KNEE]))
        return int(distances.argmin()), float(distances.min())


def height(take: Take, points: Array) -> Array:
    """Return each point's height above the snow, in metres."""
    return points[..., 2] - Setting.of(take).terrain.heights(points[..., 0], points[..., 1])


def degrees_between(one: Array, other: Array) -> Array:
    cosine = np.einsum("...i,...i", one, other) / (lengths(one) * lengths(other))
    return np.degrees(np.arccos(np.clip(cosine, -1.0, 1.0)))


def count_of(take: Take, state: WalkerState) -> Array:
    """Return how many walkers are in `state` on each tick."""
    return np.sum([take[f"{walker}.state"] == state for walker in WALKERS], axis=0)


def ranges(take: Take, craft: str = "player", ticks: Ticks | int = WHOLE_TAKE) -> Array:
    """Return walkers × ticks of horizontal distances from a craft. A walker that is not standing gets infinity."""
    position = take[f"{craft}.position"][ticks, :2]
    standing = [take[f"{walker}.state"][ticks] == WalkerState.WALKING for walker in WALKERS]
    return np.where(standing, [lengths(take[f"{walker}.march"][ticks] - position) for walker in WALKERS], np.inf)


def room_from_walkers(take: Take, points: Array, ticks: Ticks = WHOLE_TAKE) -> Array:
    """Return the metres to the nearest leg or hull, up to `REACH`, on each of `ticks` of a T×3 channel."""
    points = points[ticks]
    build, room = Setting.of(take).walker, np.full(len(points), REACH)
    for walker in WALKERS:
        march, state, joints, hpr, centres = (
            take[f"{walker}.{part}"][ticks] for part in ("march", "state", "joints", "hpr", "hull")
        )
        near = np.flatnonzero((lengths(points[:, :2] - march) < 2 * REACH) & (state != WalkerState.ABSENT))
        legs = leg_clearance(build, joints[near], points[near]).min(axis=1)
        spine, centre = rotations(hpr[near])[:, 1] * (build.hull_length - build.hull_width) / 2, centres[near]
        hull = lengths(offsets_from_segments(points[near], centre - spine, centre + spine)) - build.hull_width / 2
        room[near] = np.minimum(room[near], np.minimum(legs, hull))
    return room


def stretches(flags: Array) -> Iterator[tuple[int, int]]:
    """Yield the first tick, and the one after the last, of each range in which a flag is set."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return zip(edges[::2], edges[1::2], strict=True)


def bolts_by(take: Take, actor: str, ticks: Ticks) -> list[Cue]:
    return [cue for cue in cues_between(take.cues_named("bolt"), ticks.start, ticks.stop - 1) if cue["by"] == actor]
