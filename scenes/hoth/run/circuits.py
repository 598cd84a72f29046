"""Plans the thread and the laps against the predicted gait. A draft is measured, corrected and measured again.

A draft takes a millisecond or two, and the answer beat has hundreds of ticks to spare, so one is made per tick.
"""

import math
from dataclasses import dataclass, field
from random import Random

import numpy as np

from actors.aircraft.paths import blurred, loads, rate_swing, running_mean
from actors.geometry import Array, offsets_from_segments
from actors.walker.build import FOOT, FORELEGS, KNEE
from actors.walker.skeleton import leg_clearance, skeleton
from actors.walker.walker import Walker
from beats import RATE, TICK
from scenes.hoth import tuning
from scenes.hoth.run import entry, lap_shape, limits
from scenes.hoth.run.entry import Entry, in_space
from scenes.hoth.run.lap_shape import LAPS, START, Imperfections, ramp

SUSTAINED, PEAK = limits.SUSTAINED_LOAD - 1.5, limits.PEAK_LOAD - 6.0  # m/s²
SUSTAINED_TICKS = limits.SUSTAINED_FOR * RATE
CRUISING_LOAD = 68.0  # m/s², from which the first draft takes its speed
TIME_MARGIN = 0.15  # s inside the shortest time for the laps, at which a plan that is too quick aims
SPEED_UP = 24.0  # m/s², out of the hook
POINTS_A_LAP = 180
LAST_LAP = lap_shape.SETTLED + 0.3
SMOOTHING = 3.0  # ticks
CLOSEST = 0.7  # m from any leg
MISS_TOLERANCE = 0.45  # m
SWING_TOLERANCE = 0.008  # share of the angular rate
STANCE_MARGIN = 9  # ticks for which the foot of the near miss is down, before and after
DRAFTS_A_DRAW, MOST_DRAFTS = 12, 180


@dataclass
class Circuits:
    """`points` runs from the tick after the gate, in the walker frame."""

    entry: Entry
    side: int
    gate_y: float  # how far the walker will have marched at the gate
    sphere: float  # m, the runner's radius
    flaws: Imperfections
    points: Array = field(default_factory=lambda: np.empty((0, 3)))
    lap_ticks: list[int] = field(default_factory=list)  # from the gate to the start of lap 1, and to each lap's end
    is_sound: bool = False
    keeps_limits: bool = False
    effort: float = 1.0  # the share of the load limits to use; less than 1 only where the laps would be too quick
    drafts: int = 0
    miss_at: float = 1.9  # laps
    miss_radius: float = 14.0  # m
    swing: float = 0.1  # the share to ask for; the dip and the mending of the pace add their own
    pace: Array | float = 1.0  # a factor on the speed at each point, which keeps the load in bounds

    @property
    def seconds(self) -> float:
        """How long the four laps take."""
        return (self.lap_ticks[-1] - self.lap_ticks[0]) / RATE

    def refine(self, walker: Walker, random: Random) -> None:
        """Make one more draft, unless the last one was sound."""
        if self.is_sound or self.drafts >= MOST_DRAFTS:
            return
        self.drafts += 1
        if self.drafts % DRAFTS_A_DRAW == 0:
            self.flaws, self.pace = Imperfections.draw(random), 1.0
        laps, ticks = self._draft()
        self.keeps_limits = self._mend_pace(laps, ticks)
        self.is_sound = all([self._mend_near_miss(walker), self._mend_swing(), self.keeps_limits, self._mend_time()])

    def _draft(self) -> tuple[Array, Array]:
        """Set `points`. Returns the angle in laps of each point of the spiral, and the tick at which it is flown."""
        flaws, outline = self.flaws, self.entry.outline()
        laps = np.arange((np.angle(outline[-1]) - START) / math.tau, LAST_LAP, 1 / POINTS_A_LAP)
        easy = lap_shape.radius(laps, flaws, entry.WIDEST, self.miss_at)
        radius = easy + (self.miss_radius - np.interp(self.miss_at, laps, easy)) * lap_shape.dip(laps, self.miss_at)
        line = np.concatenate([outline[:-1], radius * np.exp(1j * (START + math.tau * laps))])
        steps, hook = np.abs(np.diff(line)), len(outline) - 1
        flown = np.concatenate([[0.0], np.cumsum(steps)])

        # Fastest at the bottom of the dip, where the path is nearly straight, and slowest on its shoulders.
        rate = np.sqrt(CRUISING_LOAD / easy) / math.tau  # laps a second
        clock = np.cumsum(1 / (rate * POINTS_A_LAP))
        wave = np.cos(math.tau * (clock - np.interp(self.miss_at, laps, clock)) / flaws.rate_period)
        rate *= self.pace * (1 + self.swing * wave * lap_shape.liveliness(laps))
        attainable = np.sqrt(entry.SPEED**2 + 2 * SPEED_UP * (flown[hook:-1] - flown[hook]))
        speeds = np.concatenate(
            [np.full(hook, entry.SPEED), np.minimum(steps[hook:] * POINTS_A_LAP * rate[:-1], attainable)]
        )
        ticks = np.concatenate([[0.0], np.cumsum(steps / speeds)]) * RATE

        climb = ramp(flown, entry.SPEED * entry.HARPOON_AT, flown[hook] + entry.WIDEST)
        heights = np.concatenate([np.full(hook, tuning.LAP_HEIGHTS[0]), lap_shape.height(laps, flaws)])
        heights = entry.HEIGHT + (heights - entry.HEIGHT) * climb
        each = np.arange(math.floor(ticks[-1]))
        points = blurred(in_space(np.interp(each, ticks, line), np.interp(each, ticks, heights), self.side), SMOOTHING)
        self.points = points[1 : -round(3 * SMOOTHING)]  # the blur straightens the very end
        self.lap_ticks = np.rint(np.interp(np.arange(LAPS + 1), laps, ticks[hook:])).astype(int).tolist()
        return laps, ticks[hook:]

    def _mend_pace(self, laps: Array, ticks: Array) -> bool:
        """Slow down where the load is too high, and speed up where it is below the limit."""
        lateral = loads(self.points, TICK).lateral
        sustained = np.pad(
            running_mean(lateral, SUSTAINED_TICKS), (SUSTAINED_TICKS // 2, SUSTAINED_TICKS // 2 - 1), "edge"
        )
        strain = np.maximum(sustained / SUSTAINED, lateral / PEAK)
        worst_near = np.lib.stride_tricks.sliding_window_view(np.pad(strain, RATE // 2, "edge"), RATE + 1)[::4].max(
            axis=1
        )
        wanted = np.interp(
            ticks, 4 * np.arange(len(worst_near)) + 2, blurred((1.012 * worst_near / self.effort) ** -0.5, 5.0)
        )
        # One steady pace for the last circle, which the bind may go round many times.
        steady = wanted[np.searchsorted(laps, lap_shape.SETTLED)]
        self.pace = self.pace * (wanted + (steady - wanted) * ramp(laps, LAPS, lap_shape.SETTLED))
        return bool(strain.max() <= 1)

    def _mend_time(self) -> bool:
        """The laps are flown at the load limits, unless that would be too quick for the beat."""
        if self.keeps_limits and (self.effort < 1 or self.seconds < tuning.SHORTEST_CIRCUITS):
            wanted = min(
                tuning.SHORTEST_CIRCUITS + TIME_MARGIN, (tuning.SHORTEST_CIRCUITS + tuning.LONGEST_CIRCUITS) / 2
            )
            self.effort = min(self.effort * self.seconds / wanted, 1.0)
        return tuning.SHORTEST_CIRCUITS <= self.seconds <= tuning.LONGEST_CIRCUITS

    def _mend_swing(self) -> bool:
        flown = rate_swing(self.points[self.lap_ticks[0] : self.lap_ticks[-1]], SUSTAINED_TICKS)
        is_near = abs(self.flaws.rate_swing - flown) < SWING_TOLERANCE
        self.swing += 0.0 if is_near else self.flaws.rate_swing - flown
        return is_near

    def _mend_near_miss(self, walker: Walker) -> bool:
        """Measure the pass by the forelegs in lap 2, and aim the dip at the planted one that reaches farthest."""
        passing = np.arange(self.lap_ticks[2] - RATE, self.lap_ticks[2] + RATE // 2)
        march = np.stack([np.full(len(passing), walker.x), self.gate_y + walker.speed * TICK * passing], axis=-1)
        pose = skeleton(walker.build, walker.terrain, march, np.zeros(len(passing)), np.zeros((len(passing), 3)))
        joints, points = pose.joints - pose.position[:, None, None], self.points[passing - 1]
        clearance = leg_clearance(walker.build, joints, points) - self.sphere
        in_lap = (passing < self.lap_ticks[2] - 2)[:, None]
        miss = float(clearance[pose.planted & in_lap].min())
        if abs(miss - self.flaws.near_miss) < MISS_TOLERANCE and clearance.min() > CLOSEST:
            return True

        options = []
        for leg in FORELEGS:
            nearest = int(np.clip(clearance[:, leg].argmin(), STANCE_MARGIN, len(passing) - 1))
            is_planted = pose.planted[nearest - STANCE_MARGIN : nearest + STANCE_MARGIN, leg].all()
            point, bone = points[nearest], joints[nearest, leg]
            x, y, _ = point - offsets_from_segments(point, bone[FOOT], bone[KNEE])
            options.append((bool(is_planted), math.hypot(x, y), math.atan2(y, self.side * x)))
        _, reach, angle = max(options)
        self.miss_at = 2 + (angle - START) / math.tau
        self.miss_radius = reach + walker.build.leg_radius + self.sphere + self.flaws.near_miss
        return False


def round_again(points: Array, ticks: int) -> Array:
    """Return `points` extended by `ticks` more of the circle that they end on."""
    before, last = points[-2:, 0] + 1j * points[-2:, 1]
    onward = last * np.exp(1j * np.angle(last / before) * np.arange(1, ticks + 1))
    return np.concatenate([points, in_space(onward, points[-1, 2], 1)])
