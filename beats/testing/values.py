"""Assertions about numbers: a channel, or anything measured from channels."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from beats.arrays import Array
from beats.records import BeatSpan
from beats.testing.scope import Measurement, Scope
from beats.testing.visits import Visits

__tracebackhide__ = True
JUMP = 4  # A step is a jump if it is more than this many times the step before it.


@dataclass(frozen=True)
class ValueExpectation:
    """Every assertion fails if there are no values, or if any is NaN."""

    scope: Scope
    what: str
    values: Array  # the first axis goes with `ticks`
    ticks: Array
    unit: str = ""

    def __getitem__(self, part: int | tuple[int, ...]) -> ValueExpectation:
        """Choose one component: `channel("ship.position")[2]` is the height."""
        index = part if isinstance(part, tuple) else (part,)
        everywhere: Any = (slice(None), *index)
        return replace(self, what=f"{self.what}{list(index)}", values=self.values[everywhere])

    def during(self, first: str, last: str | None = None) -> ValueExpectation:
        """Keeps only the ticks of a beat, or those from the start of one beat to the end of another.

        The tick on which a beat ends holds its final pose, and also whatever the next beat changed on entry. That
        tick therefore counts unless the value jumps there.
        """
        stretches = self._stretches(first, last)
        starts = [start for start, _ in stretches]
        stops = [closing.end + (closing.outcome == "running") for _, closing in stretches]
        inside = np.sort(starts).searchsorted(self.ticks, "right") > np.sort(stops).searchsorted(self.ticks, "right")
        final = np.flatnonzero(np.isin(self.ticks, [each.end for start, each in stretches if each.end > start]))
        inside[final[self._carries_on(final)]] = True
        what = f"{self.what} during {first}" + (f" to {last}" if last else "")
        return replace(self, what=what, values=self.values[inside], ticks=self.ticks[inside])

    def within(self, low: float, high: float) -> ValueExpectation:
        """Assert that every value is between `low` and `high`, inclusive."""
        return self._hold(low, high, self.what, is_every=True)

    def at_most(self, high: float) -> ValueExpectation:
        return self.within(-math.inf, high)

    def at_least(self, low: float) -> ValueExpectation:
        return self.within(low, math.inf)

    def reaches(self, low: float, high: float = math.inf) -> ValueExpectation:
        """Assert that at least one value is between `low` and `high`, inclusive."""
        return self._hold(low, high, f"the best of {self.what}", is_every=False)

    def _stretches(self, first: str, last: str | None) -> list[tuple[int, BeatSpan]]:
        """Returns the tick on which each stretch starts, and the beat whose end closes it."""
        scope, openings = self.scope, self.scope.visits(first)
        if last is None:
            return [(visit.span.start, visit.span) for visit in openings]
        lasts = Visits(scope.index, scope.visits(last))
        closings = [lasts.next_to_end(visit) for visit in openings]
        scope.require(any(closings), f"beat {last} to come after {first}", "it never did", openings[-1].span.end)
        return [  # A story that never gets as far as `last` is followed to its end.
            (visit.span.start, closing.span if closing else scope.take.runs[scope.index.story_of(visit.run)].beats[-1])
            for visit, closing in zip(openings, closings, strict=True)
        ]

    def _carries_on(self, rows: Array) -> Array:
        """Says for each of these rows whether it follows from the two before it without a jump."""
        recent = self.values[np.maximum(np.add.outer(rows, (-2, -1, 0)), 0)].astype(np.float64)
        with np.errstate(invalid="ignore"):
            steps = np.abs(np.diff(recent, axis=1)).max(axis=tuple(range(2, recent.ndim)), initial=0)
            return (rows > 1) & (steps[:, 1] <= JUMP * steps[:, 0])

    def _hold(self, low: float, high: float, what: str, *, is_every: bool) -> ValueExpectation:
        if not self.values.size:
            self.scope.require(False, f"values of {self.what}", "there were none", self.scope.ticks[0])
        values = self.values.astype(np.float64).reshape(len(self.ticks), -1)
        with np.errstate(invalid="ignore", over="ignore"):
            for limit in (low, high) if self.values.dtype == np.float32 else ():
                values[values == np.float32(limit)] = limit  # float32 cannot hold 0.1 itself
            margins = np.minimum(values - low, high - values)  # numpy picks a NaN first, for both min and max
        row, column = np.unravel_index(margins.argmin() if is_every else margins.argmax(), margins.shape)
        self.scope.hold(Measurement(what, float(values[row, column]), low, high, self.unit), int(self.ticks[row]))
        return self
