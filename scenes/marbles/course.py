"""The course. A place on it is metres `along` from the top, and `across` to the right of its middle.

It always descends and never turns back, so nothing can stall on it and it never passes over itself.
At a fork its two halves part as separate lanes, one rising while the other dips.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from beats import Spline, Track, stream

Array = NDArray[Any]
START, FINISH, END = 32.0, 672.0, 740.0  # m along
HALF_WIDTH, RADIUS, RAIL = 4.0, 0.3, 0.22  # m; the last two are a marble's radius and a rail's
BEND, WIDEST_BEND = 80.0, 58.0  # m from one bend to the next; degrees from straight on
FORK, NOSE, GAP, LIFT = 110.0, 5.0, 4.5, 0.9  # m: a fork's length, its lead-in, and how far its lanes part
BANKING = 10.5  # sideways slope for each radian that it turns in a metre
LOWEST = 14.0  # m above the ground
STEP = 0.5  # m between rows of the table


class Section(NamedTuple):
    """The course at some distance along, or at an array of them. Lengths are metres."""

    x: Array
    y: Array
    z: Array
    right_x: Array
    right_y: Array
    heading: Array  # degrees
    curve: Array  # radians a metre, to the left
    slope: Array  # metres down for each along
    gap: Array  # between the lanes
    lift: Array  # of the right lane, and the dip of the left
    lift_slope: Array
    keep_off: Array  # how near the middle a marble can be

    def lateral(self, across: ArrayLike, side: ArrayLike) -> Array:
        return across + np.multiply(side, self.gap / 2)

    def place(self, across: ArrayLike, side: ArrayLike, up: ArrayLike = 0.0) -> Array:
        """Return world points, on the left lane where `side` is −1 and on the right lane where it is 1."""
        out = self.lateral(across, side)
        height = self.z + out * self.curve * BANKING + np.multiply(side, self.lift) + up
        return np.stack([self.x + self.right_x * out, self.y + self.right_y * out, height], axis=-1)


def plan_from(seed: int) -> dict[str, list[float]]:
    """Return the few numbers that a course is built from. A take stores them."""
    random, bends = stream(seed, "course"), round((FINISH - START) / BEND) - 1
    way = random.choice((-1, 1))
    return {
        "headings": [way * (-1) ** index * random.uniform(0.25, 1) * WIDEST_BEND for index in range(bends)],
        "slopes": [random.uniform(0.11, 0.24) for _ in range(bends)],
        "forks": [random.uniform(110, 210), random.uniform(370, 480)],
        "lifts": [random.choice((-LIFT, LIFT)) for _ in range(2)],
    }


class Course:
    def __init__(self, plan: dict[str, list[float]]) -> None:
        self.plan, self.forks = plan, plan["forks"]
        along = np.arange(0, END + STEP, STEP)
        bends = (START + BEND * np.arange(1, len(plan["headings"]) + 1)).tolist()
        turns = {START: 0, **dict(zip(bends, plan["headings"], strict=True)), FINISH - 20: 0}
        slopes = {START: 0.3, **dict(zip(bends, plan["slopes"], strict=True)), FINISH: 0.13, FINISH + 30: 0.012}
        heading, slope = Spline(turns, ease="in_out").at(along), Track(slopes, ease="in_out").at(along)
        sin, cos = np.sin(np.radians(heading)), np.cos(np.radians(heading))
        x, y, fallen = np.cumsum([-sin, cos, slope], axis=1) * STEP
        gap, lift, keep_off = np.zeros((3, len(along)))
        for start, height in zip(self.forks, plan["lifts"], strict=True):
            end = start + FORK
            gap += Track({start: 0, start + 28: GAP, end - 28: GAP, end: 0}, ease="in_out").at(along)
            lift += Track({start + 8: 0, start + FORK / 2: height, end - 8: 0}, ease="in_out").at(along)
            keep_off += Track({start - NOSE: 0, start - 1: 1, end + 1: 1, end + 2: 0}).at(along) * (2 * RAIL + RADIUS)
        curve, lift_slope = np.gradient([np.radians(heading), lift], STEP, axis=1)
        z = LOWEST + fallen[-1] - fallen
        rows = np.column_stack([x, y, z, cos, sin, heading, curve, slope, gap, lift, lift_slope, keep_off])
        self._table = Track(dict(zip(along.tolist(), rows, strict=True)))

    def at(self, along: ArrayLike) -> Section:
        return Section(*self._table.at(along).T)
