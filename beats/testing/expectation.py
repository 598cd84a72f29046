"""`expect(take)`: assertions that read like acceptance criteria. None passes for want of something to check."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import numpy as np

from beats.clock import RATE
from beats.errors import DirectorError, UnknownNameError
from beats.records import BeatSpan, Outcome, RunRecord
from beats.takes.difference import first_difference
from beats.takes.take import Take
from beats.testing.cues import CueExpectation, bounds_of
from beats.testing.scope import Measurement, Scope
from beats.testing.values import ValueExpectation

__tracebackhide__ = True
OUTCOMES = ("completed", "aborted", "running")


def expect(take: Take) -> Expectation:
    """expect(take).cue("callout").precedes("harpoon_fire", by=(4, 6))"""
    if not isinstance(take, Take):
        raise DirectorError(f"expect() takes a take, not a {type(take).__name__}.")
    return Expectation(Scope(take))


@dataclass(frozen=True)
class BeatExpectation:
    scope: Scope
    name: str
    spans: list[BeatSpan]

    def lasts(self, least: float, most: float | None = None) -> BeatExpectation:
        """Each time that it completed, it took `least` to `most` of the viewer's seconds; or just `least`."""
        low, high = bounds_of(least if most is None else (least, most))
        for span in self._completed():
            reach = span.start + min(high * RATE, self.scope.take.ticks)
            marks = [("expected end", span.start + low * RATE, reach), ("actual end", span.end, span.end)]
            length = Measurement(f"the length of {self.name}", (span.end - span.start) / RATE, low, high, "s")
            self.scope.hold(length, span.end, marks)
        return self

    def opens_in_time(self) -> BeatExpectation:
        """Each time, this gate ended on its condition and not on its bound."""
        for span in self._completed():
            self.scope.require(span.kind == "gated", f"{self.name} to be a gate", f"it is {span.kind}", span.start)
        for span in self.spans:
            self.scope.require(not span.timed_out, f"gate {self.name} to open", "it timed out", span.end)
        return self

    def _completed(self) -> list[BeatSpan]:
        completed = [span for span in self.spans if span.outcome == "completed"]
        last = self.spans[-1]
        self.scope.require(bool(completed), f"beat {self.name} to complete", f"it was {last.outcome}", last.end)
        return completed


class Expectation:
    """About a whole take, or about one run of it after `run()`."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.take = scope.take

    @property
    def record(self) -> RunRecord:
        """The chosen run as the take has it."""
        if self.scope.run is None:
            raise DirectorError("Choose a run first: expect(take).run(0).record")
        return self.take.runs[self.scope.run]

    def runs(self, *, sequence: str | None = None, outcome: Outcome | None = None) -> list[Expectation]:
        """Each run that matches. It fails if none does, so a loop over them cannot pass by being empty."""
        known = [*self.take.log.beat_names, *(run.sequence for run in self.take.runs)]
        if sequence is not None and sequence not in known:
            raise UnknownNameError.among(known, "sequence", sequence)
        if outcome is not None and outcome not in OUTCOMES:
            raise UnknownNameError.among(OUTCOMES, "outcome", outcome)
        records = {index: self.take.runs[index] for index in self.scope.runs}
        found = [
            index
            for index, run in records.items()
            if sequence in (None, run.sequence) and outcome in (None, run.outcome)
        ]
        wanted = " ".join(filter(None, ["a run", sequence and f"of {sequence}", outcome and f"that is {outcome}"]))
        self.scope.require(bool(found), wanted, _summary(records.values()), self.scope.ticks[1] - 1)
        return [Expectation(Scope(self.take, index, self.scope.measurements)) for index in found]

    def run(self, index: int = 0, *, sequence: str | None = None, outcome: Outcome | None = None) -> Expectation:
        """One run: the `index`th of those that match. −1 is the last."""
        runs = self.runs(sequence=sequence, outcome=outcome)
        self.scope.require(-len(runs) <= index < len(runs), f"run {index}", f"there are {len(runs)}", self.take.ticks)
        return runs[index]

    def beats(self, *names: str) -> Expectation:
        """The chosen run had exactly these beats; with none chosen, so did each completed run of their sequence."""
        if not names:
            raise DirectorError('beats() needs the names, in order: beats("order", "answer")')
        for name in names:
            if name not in self.take.beat_names:
                raise UnknownNameError.among(self.take.beat_names, "beat", name)
        if self.scope.run is None:
            sequences = {self.take.runs[index].sequence for index, _ in self.scope.spans(names[0])}
            reached = [run for run in self.take.runs if run.sequence in sequences]
            records = [run for run in reached if run.outcome == "completed"]
            self.scope.require(bool(records), "a completed run", _summary(reached), reached[-1].end)
        else:
            records = [self.record]
        for run in records:
            actual = tuple(span.name for span in run.beats)
            wrong = (span for name, span in zip_longest(names, run.beats) if span is None or span.name != name)
            span = next(wrong, None)
            found = f"they were {', '.join(actual)}"
            tick = span.start if span else run.end
            self.scope.require(actual == names, f"the beats {', '.join(names)}", found, tick, [("here", tick, tick)])
        return self

    def beat(self, name: str) -> BeatExpectation:
        """A beat, which must have been reached."""
        return BeatExpectation(self.scope, name, [span for _, span in self.scope.spans(name)])

    def cue(self, name: str, /, **data: object) -> CueExpectation:
        """The cues called `name` whose data includes `data`."""
        return CueExpectation.of(self.scope, name, data)

    def channel(self, name: str) -> ValueExpectation:
        start, stop = self.scope.ticks
        return self.measured(name, self.take[name][start:stop], at=start)

    def measured(self, what: str, values: Any, unit: str = "", *, at: Any = None) -> ValueExpectation:
        """Your own numbers. `at` is the tick of the first, with one a tick from there; or a tick for each."""
        rows = np.atleast_1d(values)
        ticks = np.asarray(self.scope.ticks[0] if at is None else at)
        return ValueExpectation(self.scope, what, rows, ticks if ticks.ndim else ticks + np.arange(len(rows)), unit)

    def that(
        self, holds: object, expected: str, actual: object = "it was not so", *, at: int | None = None
    ) -> Expectation:
        """Your own condition: `that(runner == "rogue3", "Rogue 3 to fly", f"{runner} did")`."""
        self.scope.require(bool(holds), expected, str(actual), self.scope.ticks[0] if at is None else at)
        return self

    def claims_given_back(self) -> Expectation:
        """Every run that has ended held nothing past its end."""
        ended = {index for index in self.scope.runs if self.take.runs[index].outcome != "running"}
        claims = [claim for claim in self.take.claims if claim.run in ended]
        actual = "no run that has ended took any" if ended else "no run has ended"
        self.that(claims, "claims to check", actual, at=self.scope.ticks[1] - 1)
        for claim in claims:
            end = self.take.runs[claim.run].end
            is_back = claim.end is not None and claim.end <= end
            self.that(is_back, f"claim {claim.name} to be given back", "it was kept past the end of its run", at=end)
        return self

    def matches(self, other: Take, *, channels: Iterable[str] | None = None, tolerance: float = 0.0) -> Expectation:
        """The same beats, cues and channels as `other`; or only these `channels`."""
        difference = first_difference(other, self.take, channels=channels, tolerance=tolerance)
        what, tick = (difference.what, difference.tick) if difference else ("", None)
        self.that(difference is None, "the two takes to agree", what, at=tick)
        return self


def _summary(runs: Iterable[RunRecord]) -> str:
    told = [f"{run.sequence} was {run.outcome} in {run.beats[-1].name}" for run in runs]
    return "; ".join(told[-3:]) or "no run started"
