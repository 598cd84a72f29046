"""The shots between runs and under the order: the walkers from the snow, and the leader going in."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from actors.geometry import lengths
from beats import RATE, Moment
from director.camera import Choice, Follow, Orbit, RayCast
from scenes.hoth.cinematic.subjects import Option, Subjects, other_walkers
from scenes.hoth.setting import PLAYER, WALKERS, CraftState, WalkerState

SHOT_LENGTH, SHORTEST_SCRAP = 5.0, 1.5  # s
LEADER_ROOM = 45.0  # m from the walker; any nearer, a shot from behind the leader would whirl round it
LEADER_REACH = 220.0  # m; from any farther, the walker would be a speck
LEADER_SLOPE = 0.3  # of that distance; from any higher, the walker would be below the frame
SWINGS = (0, 25, -25, 50, -50, 100, -100, 180)  # degrees round a walker, tried in turn for a clear view


def battle_cuts(
    subjects: Subjects, start: float, end: float, first: int = 0, walker: str = "", is_open: bool = False
) -> list[Choice]:
    """Shots from `start` to `end`, of `walker` or else of the one nearest the player.

    Each starts at a time that `end` does not move, so a game's live end never shifts one that is on screen. Unless
    the stretch `is_open` and still growing, a scrap at its end is left to the shot before.
    """
    count = max(math.ceil((end - start - (0.0 if is_open else SHORTEST_SCRAP)) / SHOT_LENGTH), int(end > start))
    edges = [*(start + index * SHOT_LENGTH for index in range(count)), end]
    shots = (_BattleShot(subjects, index, *edge, walker) for index, edge in enumerate(pairwise(edges), first))
    return [Choice(shot.start, shot.options, shot.walls) for shot in shots]


@dataclass
class _BattleShot:
    """It reads the take only if it is shown."""

    subjects: Subjects
    number: int
    start: float  # s
    end: float
    given_walker: str

    @property
    def ticks(self) -> slice:
        return slice(min(int(self.start * RATE), self.subjects.take.ticks - 1), int(self.end * RATE) + 1)

    @cached_property
    def walker(self) -> str:
        return self.given_walker or _nearest(self.subjects, self.ticks)

    def options(self) -> list[Option]:
        kinds = KINDS[self.number % len(KINDS)], _from_below
        return [option for kind in kinds for option in kind(self.subjects, self.walker, self.ticks)]

    def walls(self, moment: Moment) -> RayCast:
        return other_walkers(self.walker, moment)


def circling(subjects: Subjects, walker: str, orbit: Orbit, up: float, ahead: float = 0.0) -> list[Option]:
    subject = subjects.walker(walker, ahead, up)
    return [(replace(orbit, start=orbit.start + swing, floor=subjects.floor), subject) for swing in SWINGS]


def _the_line(subjects: Subjects, walker: str, ticks: slice) -> list[Option]:
    return circling(subjects, walker, Orbit(120, -11, start=-58, rate=1.2, fov=16, at=(0.35, -0.02)), up=13)


def _from_below(subjects: Subjects, walker: str, ticks: slice) -> list[Option]:
    return circling(subjects, walker, Orbit(38, -12, start=-48, rate=3, fov=46, at=(-0.3, 0)), up=13.5, ahead=3)


def _behind_the_leader(subjects: Subjects, walker: str, ticks: slice) -> list[Option]:
    take = subjects.take
    path, is_flying = take[f"{PLAYER}.position"][ticks], take[f"{PLAYER}.state"][ticks] == CraftState.FLYING
    apart = lengths(path[:, :2] - take[f"{walker}.march"][ticks])
    if not (is_flying & (apart > LEADER_ROOM) & (apart < LEADER_REACH) & (path[:, 2] < apart * LEADER_SLOPE)).all():
        return []
    return [over_the_shoulder(subjects, PLAYER, walker, Follow((0, -14, 4.2), fov=42, at=(0, -0.5)), swing=24)]


def over_the_shoulder(subjects: Subjects, craft: str, walker: str, shot: Follow, swing: float) -> Option:
    return replace(shot, floor=subjects.floor), subjects.craft(craft, subjects.walker(walker), swing)


def _nearest(subjects: Subjects, ticks: slice) -> str:
    """Return the nearest of the walkers that stand throughout `ticks`."""
    take = subjects.take
    player = take[f"{PLAYER}.position"][ticks][0, :2]

    def rank(name: str) -> tuple[float, float]:
        standing = (take[f"{name}.state"][ticks] == WalkerState.WALKING).mean()
        return -standing, math.dist(player, take[f"{name}.march"][ticks][0])

    return min(WALKERS, key=rank)


KINDS = (_the_line, _from_below, _behind_the_leader)
