"""Assertions about cues."""

from __future__ import annotations

import math
from bisect import bisect_right
from dataclasses import dataclass

from beats.clock import RATE
from beats.records import BeatSpan, Cue, cues_between
from beats.testing.scope import Measurement, Scope

__tracebackhide__ = True
Gap = float | tuple[float, float]  # seconds, to the nearest tick; or the least and the most
MOST_MARKS = 5


@dataclass(frozen=True)
class CueExpectation:
    """Every assertion but `never` fails if the cue did not fire. They chain."""

    scope: Scope
    label: str
    cues: list[Cue]

    @classmethod
    def of(cls, scope: Scope, name: str, data: dict[str, object]) -> CueExpectation:
        label = name + "".join(f" {key}={value!r}" for key, value in data.items())
        return cls(scope, label, scope.cues(name, data))

    @property
    def first(self) -> Cue:
        """The first that fired, to read its tick or data."""
        return self.fires().cues[0]

    def fires(self) -> CueExpectation:
        self.scope.require(bool(self.cues), f"cue {self.label} to fire", "it never did", self.scope.ticks[1] - 1)
        return self

    def times(self, count: int) -> CueExpectation:
        marks = [(self.label, cue.tick, cue.tick) for cue in self.cues[:MOST_MARKS]]
        tick = self.cues[min(count, len(self.cues) - 1)].tick if self.cues else self.scope.ticks[1] - 1
        self.scope.hold(Measurement(f"the count of {self.label}", len(self.cues), count, count), tick, marks)
        return self

    def once(self) -> CueExpectation:
        return self.times(1)

    def never(self, *, during: str | None = None) -> CueExpectation:
        """It does not fire at all, or not in the beat `during`, which must have been reached."""
        if during is None:
            self.times(0)
        else:
            spans = self.scope.spans(during)
            inside = [cue for cue in self.cues if self._is_in(cue, spans)]
            CueExpectation(self.scope, f"{self.label} during {during}", inside).times(0)
        return self

    def during(self, beat: str) -> CueExpectation:
        """Each time, it fires in `beat`. A cue at u = 1 belongs to the beat that it ends."""
        spans = self.scope.spans(beat)
        for cue in self.fires().cues:
            span = min((span for _, span in spans), key=lambda span: abs(span.start - cue.tick))
            actual = f"it fired during {cue.beat}" if cue.beat else "it fired outside it"
            marks = [(f"expected: {beat}", span.start, span.end), (f"actual: {self.label}", cue.tick, cue.tick)]
            self.scope.require(self._is_in(cue, spans), f"cue {self.label} during {beat}", actual, cue.tick, marks)
        return self

    def precedes(self, other: str, /, *, by: Gap | None = None, **data: object) -> CueExpectation:
        """Each time, `other` comes after it in the same run, the next one `by` seconds later."""
        return self._beside(CueExpectation.of(self.scope, other, data), by, way=1)

    def follows(self, other: str, /, *, by: Gap | None = None, **data: object) -> CueExpectation:
        """Each time, `other` came before it in the same run, the last one `by` seconds earlier."""
        return self._beside(CueExpectation.of(self.scope, other, data), by, way=-1)

    def _beside(self, other: CueExpectation, by: Gap | None, way: int) -> CueExpectation:
        self.fires(), other.fires()
        fired = cues_between(self.scope.take.cues, *self.scope.ticks)
        order = {id(cue): way * index for index, cue in enumerate(fired)}  # settles ties within a tick
        word, others = "after" if way > 0 else "before", other.cues[::way]
        for cue in self.cues:
            onward = range(bisect_right(others, order[id(cue)], key=lambda each: order[id(each)]), len(others))
            beyond = next((others[index] for index in onward if self._may_pair(cue, others[index])), None)
            nearest = beyond or min(
                others, key=lambda each: (not self._may_pair(cue, each), abs(order[id(each)] - order[id(cue)]))
            )
            marks = [(self.label, cue.tick, cue.tick), (f"actual: {other.label}", nearest.tick, nearest.tick)]
            expected = f"cue {other.label} {word} {self.label}"
            self.scope.require(beyond is not None, expected, f"none came {word} it", cue.tick, marks)
            if by is not None:
                low, high = bounds_of(by)
                reach = min(high * RATE, self.scope.take.ticks)
                first, last = sorted((cue.tick + way * low * RATE, cue.tick + way * reach))
                earlier, later = (self.label, other.label)[::way]
                gap = Measurement(f"{earlier} to {later}", abs(nearest.tick - cue.tick) / RATE, low, high, "s")
                self.scope.hold(gap, nearest.tick, [marks[0], (f"expected: {other.label}", first, last), marks[1]])
        return self

    def _is_in(self, cue: Cue, spans: list[tuple[int, BeatSpan]]) -> bool:
        """By the beat that it fired in, for its own run and those that it is nested in. For other runs, by its tick."""
        runs, run = self.scope.take.runs, cue.run
        beats = {run: cue.beat}
        while run is not None and (parent := runs[run].parent) is not None:
            holders = (span for span in runs[parent].beats if span.kind == "nested" and span.start == runs[run].start)
            beats[parent] = next((span.name for span in holders if span.end >= runs[run].end), None)
            run = parent
        return any(
            beats[run] == span.name if run in beats else span.start <= cue.tick < span.end for run, span in spans
        )

    def _may_pair(self, one: Cue, other: Cue) -> bool:
        """Not across two runs of one sequence: an aborted run's callout does not lead to the next run's harpoon."""
        if one.run is None or other.run is None or one.run == other.run:
            return True
        return self.scope.take.runs[one.run].sequence != self.scope.take.runs[other.run].sequence


def bounds_of(gap: Gap) -> tuple[float, float]:
    if isinstance(gap, tuple | list):
        return gap[0], gap[1]
    # Rounding is carried from beat to beat, so a length may land on the tick to either side.
    return math.floor(gap * RATE + 1e-6) / RATE, math.ceil(gap * RATE - 1e-6) / RATE
