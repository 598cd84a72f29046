"""Plans the answer: a dash to the gate, timed so that the far hind foot is planted for the thread."""

from typing import NamedTuple

import numpy as np

from actors.aircraft.flight import Flight
from actors.aircraft.paths import Goal, Limits, Pillar, join
from actors.geometry import Array
from actors.walker.cable import WINDING
from actors.walker.gait import gait_of
from actors.walker.walker import Walker
from beats import RATE, TICK
from scenes.hoth import tuning
from scenes.hoth.battle.avoidance import OVERHEAD
from scenes.hoth.run.entry import FLANK, HARPOON_AT, HARPOON_FLIGHT, HEIGHT, SPEED, THREAD, Entry, in_space

CHOICE_EVERY = 10  # ticks between the lengths tried
LINE_UP = 24  # ticks of straight flight before the gate
PLANT_MARGIN = 0.08  # s
LIMITS = Limits(slowest=23.0, fastest=86.0, lateral=69.0, total=105.0, lowest=3.0, dash=70.0)
TOLERABLE = 0.04  # of a limit; each leaves more than this in hand
TARGET_BERTH, WALKER_BERTH = 17.0, 27.0  # m
PUNCTUALITY = 1.2  # what a second off the wanted length costs, against the effort of a path


class Answer(NamedTuple):
    points: Array  # in the walker frame, one a tick, ending at the gate
    entry: Entry
    side: int


def plan_answer(flight: Flight, walker: Walker, others: list[Walker], wanted: float, seed: int) -> Answer:
    """The thread if any plant window can be met, as near to `wanted` seconds as may be; otherwise the flank pass."""
    plans = []
    for entry in (THREAD, FLANK):
        choices = [
            (ticks, side)
            for ticks in range(
                round(tuning.LONGEST_ANSWER * RATE), round(tuning.SHORTEST_ANSWER * RATE) - 1, -CHOICE_EVERY
            )
            for side in WINDING
            if entry is FLANK or _is_planted_throughout(walker, side, ticks)
        ]
        if choices:
            plans.append(_plan_one_of(choices, entry, flight, walker, others, wanted, seed))
            if plans[-1][0] <= TOLERABLE:
                break
    return min(plans, key=lambda plan: plan[0])[1]


def predicted_origins(walker: Walker, ticks: Array) -> Array:
    """Return where the walker frame's origin will be, `ticks` from now."""
    y = walker.y + walker.speed * TICK * ticks
    x = np.full_like(y, walker.x)
    return np.stack([x, y, walker.terrain.heights(x, y)], axis=-1)


def _is_planted_throughout(walker: Walker, side: int, gate_tick: int) -> bool:
    gait, leg = gait_of(walker.build), WINDING[side][0]
    first, last = gate_tick * TICK - PLANT_MARGIN, gate_tick * TICK + HARPOON_AT + HARPOON_FLIGHT + PLANT_MARGIN
    before, after = walker.y + walker.speed * first, walker.y + walker.speed * last
    return gait.is_planted(leg, before) and not gait.has_lifted(leg, before, after)


def _plan_one_of(
    choices: list[tuple[int, int]],
    entry: Entry,
    flight: Flight,
    walker: Walker,
    others: list[Walker],
    wanted: float,
    seed: int,
) -> tuple[float, Answer]:
    line_up = entry.gate + entry.way * SPEED * TICK * np.arange(-LINE_UP, 1)
    lines = {side: in_space(line_up, HEIGHT, side) for side in WINDING}
    origins = predicted_origins(walker, np.arange(round(tuning.LONGEST_ANSWER * RATE) + 1))
    goals = []
    for ticks, side in choices:
        arrival = ticks - LINE_UP
        position, following = lines[side][:2] + origins[arrival : arrival + 2]
        cost = PUNCTUALITY * abs(ticks * TICK - wanted)
        goals.append(Goal(arrival, tuple(position), tuple((following - position) * RATE), cost))
    pillars = [Pillar(walker.x, walker.y, TARGET_BERTH, walker.speed, top=OVERHEAD)]
    pillars += [Pillar(other.x, other.y + 4, WALKER_BERTH, other.speed, top=OVERHEAD) for other in others]
    found = join(flight.position, flight.velocity, goals, TICK, LIMITS, pillars, walker.terrain, seed)
    side = choices[found.goal][1]
    points = np.concatenate([found.points - origins[1 : len(found.points) + 1], lines[side][1:]])
    return found.breach, Answer(points, entry, side)
