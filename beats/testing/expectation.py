"""`expect(take)` gives assertions that read like acceptance criteria. Each fails if it has nothing to check."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import zip_longest
from typing import Any

import numpy as np

from beats.errors import DirectorError
from beats.records import Outcome, RunRecord
from beats.takes.difference import first_difference
from beats.takes.take import Take
from beats.testing.beat_expectation import BeatExpectation
from beats.testing.cues import CueExpectation
from beats.testing.scope import Scope, require_known
from beats.testing.values import ValueExpectation

__tracebackhide__ = True
OUTCOMES = ("completed", "aborted", "running")


def expect(take: Take) -> Expectation:
    """expect(take).cue("callout").precedes("harpoon_fire", by=(4, 6))"""
    if not isinstance(take, Take):
        raise DirectorError(f"expect() takes a take, not a {type(take).__name__}.")
    return Expectation(Scope(take))


class Expectation:
    """Assertions about a whole take, or about one of its runs after `run()`."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.take = scope.take

    @property
    def record(self) -> RunRecord:
        """The take's record of the chosen run."""
        if self.scope.run is None:
            raise DirectorError("Choose a run first: expect(take).run(0).record")
        return self.take.runs[self.scope.run]

    def runs(self, *, sequence: str | None = None, outcome: Outcome | None = None) -> list[Expectation]:
        """Return each matching run. This fails if none matches, so a loop over them cannot pass by being empty."""
        if sequence is not None:
            require_known(self.scope.index.sequence_names, "sequence", sequence)
        if outcome is not None:
            require_known(OUTCOMES, "outcome", outcome)
        records = {index: self.take.runs[index] for index in self.scope.runs}
        found = [
            index
            for index, run in records.items()
            if sequence in (None, run.sequence) and outcome in (None, run.outcome)
        ]
        wanted = " ".join(filter(None, ["a run", sequence and f"of {sequence}", outcome and f"that is {outcome}"]))
        self.scope.require(bool(found), wanted, _summary(records.values()), self.scope.ticks[1] - 1)
        return [Expectation(self.scope.narrowed_to(index)) for index in found]

    def run(self, index: int = 0, *, sequence: str | None = None, outcome: Outcome | None = None) -> Expectation:
        """Choose the matching run at `index`, where −1 is the last."""
        runs = self.runs(sequence=sequence, outcome=outcome)
        self.scope.require(-len(runs) <= index < len(runs), f"run {index}", f"there are {len(runs)}", self.take.ticks)
        return runs[index]

    def beats(self, *names: str) -> Expectation:
        """Assert that the chosen run had exactly these beats, or else that each completed run of their sequence did."""
        if not names:
            raise DirectorError('beats() needs the names, in order: beats("order", "answer")')
        for name in names:
            require_known(self.scope.index.beat_names, "beat", name)
        if self.scope.run is None:
            sequences = {self.take.runs[visit.run].sequence for visit in self.scope.visits(names[0])}
            reached = [run for run in self.take.runs if run.sequence in sequences]
            records = [run for run in reached if run.outcome == "completed"]
            has_one = any(not run.beats[0].joined for run in records)
            self.scope.require(has_one, "a completed run", _summary(reached), reached[-1].end)
        else:
            records = [self.record]
        for run in records:
            actual = tuple(span.name for span in run.beats)
            is_the_end_of_one = run.beats[0].joined and self.scope.run is None
            wanted = names[-len(actual) :] if is_the_end_of_one else names
            wrong = (span for name, span in zip_longest(wanted, run.beats) if span is None or span.name != name)
            span = next(wrong, None)
            found = f"they were {', '.join(actual)}"
            tick = span.start if span else run.end
            self.scope.require(actual == wanted, f"the beats {', '.join(names)}", found, tick, [("here", tick, tick)])
        return self

    def beat(self, name: str) -> BeatExpectation:
        """Choose a beat, which must have been reached."""
        return BeatExpectation(self.scope, name, [visit.span for visit in self.scope.visits(name)])

    def cue(self, name: str, /, **data: object) -> CueExpectation:
        """Choose the cues called `name` whose data includes `data`."""
        return CueExpectation.of(self.scope, name, data)

    def channel(self, name: str) -> ValueExpectation:
        """A channel, on the ticks on which it exists. One may begin and end in mid-take."""
        ticks = np.arange(*self.scope.ticks)
        if name in self.take.log.channel_spans:
            ticks = ticks[[self.take.exists(name, tick) for tick in ticks.tolist()]]
        return self.measured(name, self.take[name][ticks], at=ticks)

    def measured(self, what: str, values: Any, unit: str = "", *, at: Any = None) -> ValueExpectation:
        """Check your own numbers. `at` is the tick of the first, with the rest a tick apart, or a tick for each."""
        rows = np.atleast_1d(values)
        ticks = np.asarray(self.scope.ticks[0] if at is None else at)
        if ticks.ndim and ticks.shape != rows.shape[:1]:
            raise DirectorError(f"measured({what!r}) was given {len(rows)} values, but {ticks.size} ticks in at=.")
        return ValueExpectation(self.scope, what, rows, ticks if ticks.ndim else ticks + np.arange(len(rows)), unit)

    def that(
        self, holds: object, expected: str, actual: object = "it was not so", *, at: int | None = None
    ) -> Expectation:
        """Assert your own condition: `that(runner == "rogue3", "Rogue 3 to fly", f"{runner} did")`."""
        self.scope.require(bool(holds), expected, str(actual), self.scope.ticks[0] if at is None else at)
        return self

    def claims_given_back(self) -> Expectation:
        """Assert that every run that has ended released its claims by its end."""
        ended = [run for run in self.scope.runs if self.take.runs[run].outcome != "running"]
        claims = [claim for run in ended for claim in self.scope.index.claims[run]]
        actual = "no run that has ended took any" if ended else "no run has ended"
        self.that(claims, "claims to check", actual, at=self.scope.ticks[1] - 1)
        for claim in claims:
            end = self.take.runs[claim.run].end
            is_back = claim.end is not None and claim.end <= end
            self.that(is_back, f"claim {claim.name} to be given back", "it was kept past the end of its run", at=end)
        return self

    def matches(self, other: Take, *, channels: Iterable[str] | None = None, tolerance: float = 0.0) -> Expectation:
        """Assert that the take has the same beats, cues and channels as `other`, or compare only `channels`."""
        difference = first_difference(other, self.take, channels=channels, tolerance=tolerance)
        what, tick = (difference.what, difference.tick) if difference else ("", None)
        self.that(difference is None, "the two takes to agree", what, at=tick)
        return self


def _summary(runs: Iterable[RunRecord]) -> str:
    told = [f"{run.sequence} was {run.outcome} in {run.beats[-1].name}" for run in runs]
    return "; ".join(told[-3:]) or "no run started"
