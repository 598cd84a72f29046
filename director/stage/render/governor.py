"""Chooses the quality that holds the frame rate, from frame times alone."""

import math
from dataclasses import replace
from statistics import median

from director.stage.render.quality import HIGH, LOW, MEDIUM, Quality

LADDER = (*(replace(LOW, scale=scale) for scale in (0.3, 0.4, 0.5, 0.65, 0.8)), LOW, MEDIUM, HIGH)
JUDGE_EVERY = 0.75  # s, which is one spell
FEWEST_FRAMES = 5  # so that one stall is never the median
SOFTWARE_FRAME, HARDWARE_FRAME = 1 / 29, 1 / 47  # s; a slower frame steps the quality down
HEADROOM = 0.6  # a frame faster than this fraction of that leaves room for a step up
REFRESH_RATES = (30, 48, 50, 60, 72, 75)  # Hz; a faster display shows its headroom in the frame time
SLOWEST_REFRESH = 1 / 23  # s; no display is the cause of a slower frame
SAME_PACE = 0.03  # the fraction by which two frame times may differ and still count as equal
FUTILE_STEPS = 3  # they more than halve the cost of drawing, so even under vsync a slow GPU must show a gain
FIRST_PATIENCE, LONGEST_PATIENCE = 2, 400  # good spells before a step up


class Governor:
    """Steps down the ladder while frames are slow, and tries the next rung up when they have been good for a while.

    Under vsync a frame takes a refresh period however little work it has. So a frame rate that matches a display's
    counts as good, and a slow one that cheaper drawing does not change is accepted as the display's own pace.
    """

    def __init__(self, is_software: bool) -> None:
        self._target = SOFTWARE_FRAME if is_software else HARDWARE_FRAME
        self._rung = LADDER.index(LOW if is_software else HIGH)
        self._frames: list[float] = []
        self._good_spells = 0
        self._patience = [FIRST_PATIENCE] * len(LADDER)  # for each rung; it grows whenever that rung proves too slow
        self._pace = 0.0  # s; a frame time above the target that the quality has no say in
        self._descent: list[float] = []  # the equal frame times at which the latest steps down were taken

    @property
    def quality(self) -> Quality:
        return LADDER[self._rung]

    def note(self, seconds: float) -> None:
        """Counts a frame that took `seconds`."""
        self._frames.append(seconds)
        if len(self._frames) < FEWEST_FRAMES or sum(self._frames) < JUDGE_EVERY:
            return
        usual, self._frames = median(self._frames), []
        if usual <= self._target:
            self._pace = 0.0
        if usual <= self._target or _is_same(usual, self._pace):
            self._judge_good_spell(usual)
        else:
            self._judge_slow_spell(usual)

    def _judge_good_spell(self, usual: float) -> None:
        self._descent.clear()
        is_waiting = any(_is_same(usual, period) for period in (self._pace, *(1 / rate for rate in REFRESH_RATES)))
        self._good_spells = self._good_spells + 1 if is_waiting or usual < self._target * HEADROOM else 0
        if self._rung + 1 < len(LADDER) and self._good_spells >= self._patience[self._rung + 1]:
            self._rung, self._good_spells = self._rung + 1, 0

    def _judge_slow_spell(self, usual: float) -> None:
        self._good_spells = 0
        if self._descent and not _is_same(usual, self._descent[0]):
            self._descent.clear()
        if usual < SLOWEST_REFRESH and (len(self._descent) == FUTILE_STEPS or self._rung == 0):
            self._rung, self._pace = self._rung + len(self._descent), usual
            self._descent.clear()
        elif self._rung > 0:
            self._patience[self._rung] = min(3 * self._patience[self._rung], LONGEST_PATIENCE)
            self._descent.append(usual)
            self._rung -= 1


def _is_same(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=SAME_PACE)
