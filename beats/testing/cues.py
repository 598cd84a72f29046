"""Assertions about cues."""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass
from itertools import filterfalse

from beats.clock import RATE
from beats.records import Cue
from beats.testing.index import TakeIndex
from beats.testing.scope import Measurement, Scope
from beats.testing.visits import Visits

__tracebackhide__ = True
Gap = float | tuple[float, float]  # seconds, to the nearest tick; or the least and the most
MOST_MARKS = 5


@dataclass(frozen=True)
class CueExpectation:
    """Every assertion except `never` fails if the cue did not fire. The assertions can be chained."""

    scope: Scope
    label: str
    cues: list[Cue]

    @classmethod
    def of(cls, scope: Scope, name: str, data: dict[str, object]) -> CueExpectation:
        label = name + "".join(f" {key}={value!r}" for key, value in data.items())
        return cls(scope, label, scope.cues(name, data))

    @property
    def first(self) -> Cue:
        """The first matching cue that fired. Use it to read the cue's tick or data."""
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
        """Assert that the cue never fires, or never in the beat `during`, which must have been reached."""
        if during is None:
            self.times(0)
        else:
            inside = list(filter(Visits(self.scope.index, self.scope.visits(during)).include, self.cues))
            CueExpectation(self.scope, f"{self.label} during {during}", inside).times(0)
        return self

    def during(self, beat: str) -> CueExpectation:
        """Asserts that it fires only in `beat`. The cue that ends or aborts a beat is in that beat."""
        visits = self.scope.visits(beat)
        stray = next(filterfalse(Visits(self.scope.index, visits).include, self.fires().cues), None)
        if stray is not None:
            span = min(visits, key=lambda visit: (visit.run != stray.run, abs(visit.span.start - stray.tick))).span
            actual = f"it fired during {stray.beat}" if stray.beat else "it fired outside it"
            marks = [(f"expected: {beat}", span.start, span.end), (f"actual: {self.label}", stray.tick, stray.tick)]
            self.scope.require(False, f"cue {self.label} during {beat}", actual, stray.tick, marks)
        return self

    def precedes(self, other: str, /, *, by: Gap | None = None, **data: object) -> CueExpectation:
        """Assert that `other` comes after each firing in the same run, and that the next one is `by` seconds later."""
        return self._beside(CueExpectation.of(self.scope, other, data), by, way=1)

    def follows(self, other: str, /, *, by: Gap | None = None, **data: object) -> CueExpectation:
        """Assert that `other` came before each firing in the same run, and that the last was `by` seconds earlier."""
        return self._beside(CueExpectation.of(self.scope, other, data), by, way=-1)

    def _beside(self, other: CueExpectation, by: Gap | None, way: int) -> CueExpectation:
        self.fires(), other.fires()
        word, partners = "after" if way > 0 else "before", _Partners(self.scope.index, other.cues)
        for cue in self.cues:
            beyond = partners.next_to(cue, way)
            nearest = beyond or partners.next_to(cue, -way) or other.cues[0]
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


class _Partners:
    """The cues that another may be said to precede or follow.

    Cues never pair across two runs of one sequence: an aborted run's callout does not lead to the next run's harpoon.
    A run of a sequence that fires these cues must find its partner in its own story, or in gameplay.
    """

    def __init__(self, index: TakeIndex, cues: list[Cue]) -> None:
        self._index, self._all = index, cues
        self._firers = index.sequences_around(cue.run for cue in cues)
        self._by_story: defaultdict[int | None, list[Cue]] = defaultdict(list)
        for cue in cues:
            self._by_story[None if cue.run is None else index.story_of(cue.run)].append(cue)

    def next_to(self, cue: Cue, way: int) -> Cue | None:
        """Returns the nearest that fired after `cue` if `way` is 1, or before it if `way` is −1."""
        index, groups = self._index, [self._all]
        if cue.run is not None and not self._firers.isdisjoint(index.sequences_around([cue.run])):
            groups = [self._by_story[index.story_of(cue.run)], self._by_story[None]]
        found = filter(None, (self._next_in(group, cue, way) for group in groups))
        return (min if way > 0 else max)(found, key=index.instant_of, default=None)

    def _next_in(self, cues: list[Cue], cue: Cue, way: int) -> Cue | None:
        instant_of = self._index.instant_of
        if way > 0:
            onward = range(bisect_right(cues, instant_of(cue), key=instant_of), len(cues))
        else:
            onward = range(bisect_left(cues, instant_of(cue), key=instant_of))[::-1]
        return next((cues[number] for number in onward if self._may_pair(cue, cues[number])), None)

    def _may_pair(self, one: Cue, other: Cue) -> bool:
        if one.run is None or other.run is None or one.run == other.run:
            return True
        runs, lineages = self._index.take.runs, self._index.lineages
        own = {runs[run].sequence: run for run in lineages[one.run]}
        return all(own.get(runs[run].sequence, run) == run for run in lineages[other.run])


def bounds_of(gap: Gap) -> tuple[float, float]:
    if isinstance(gap, tuple | list):
        return gap[0], gap[1]
    # Rounding is carried from beat to beat, so a length may land on the tick to either side.
    return math.floor(gap * RATE + 1e-6) / RATE, math.ceil(gap * RATE - 1e-6) / RATE
