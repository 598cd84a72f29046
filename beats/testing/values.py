"""Assertions about numbers: a channel, or anything measured from channels."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from beats.arrays import Array
from beats.testing.scope import Measurement, Scope

__tracebackhide__ = True


@dataclass(frozen=True)
class ValueExpectation:
    """Every assertion fails on no values at all, and on NaN."""

    scope: Scope
    what: str
    values: Array  # the first axis goes with `ticks`
    ticks: Array
    unit: str = ""

    def __getitem__(self, part: int | tuple[int, ...]) -> ValueExpectation:
        """One component: `channel("ship.position")[2]` is the height."""
        index = part if isinstance(part, tuple) else (part,)
        everywhere: Any = (slice(None), *index)
        return replace(self, what=f"{self.what}{list(index)}", values=self.values[everywhere])

    def during(self, first: str, last: str | None = None) -> ValueExpectation:
        """Only the ticks of a beat, or from the start of one beat to the end of another."""
        if last is not None:
            self.scope.spans(last)
        edges = []
        for index, span in self.scope.spans(first):
            run = self.scope.take.runs[index]
            edges.append((span.start, max((run.beat(last or first) or run.beats[-1]).end, span.start)))
        begun, ended = (each.searchsorted(self.ticks, "right") for each in np.sort(edges, axis=0).T)
        inside = begun > ended
        what = f"{self.what} during {first}" + (f" to {last}" if last else "")
        return replace(self, what=what, values=self.values[inside], ticks=self.ticks[inside])

    def within(self, low: float, high: float) -> ValueExpectation:
        """Every value lies from `low` to `high`."""
        return self._hold(low, high, self.what, is_every=True)

    def at_most(self, high: float) -> ValueExpectation:
        return self.within(-math.inf, high)

    def at_least(self, low: float) -> ValueExpectation:
        return self.within(low, math.inf)

    def reaches(self, low: float, high: float = math.inf) -> ValueExpectation:
        """Some value lies from `low` to `high`."""
        return self._hold(low, high, f"the best of {self.what}", is_every=False)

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
