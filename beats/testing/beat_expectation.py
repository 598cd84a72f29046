"""Assertions about one beat."""

from __future__ import annotations

from dataclasses import dataclass

from beats.clock import RATE
from beats.records import BeatSpan
from beats.testing.cues import bounds_of
from beats.testing.scope import Measurement, Scope

__tracebackhide__ = True
OVERDUE = 2  # times the longest wait that ended in the gate opening


@dataclass(frozen=True)
class BeatExpectation:
    """Every assertion covers each visit to the beat, and fails unless one of them completed. They chain."""

    scope: Scope
    name: str
    spans: list[BeatSpan]

    def lasts(self, least: float, most: float | None = None) -> BeatExpectation:
        """Asserts that it took from `least` to `most` of the viewer's seconds, or exactly `least`.

        A visit that the take holds only a part of may be shorter, but not longer.
        """
        low, high = bounds_of(least if most is None else (least, most))
        self._require_one([span for span in self.spans if _is_whole(span)])
        for span in self.spans:
            length = Measurement(f"the length of {self.name}", _ticks_of(span) / RATE, low, high, "s")
            if _is_whole(span) or length.value > high:
                reach = span.start + min(high * RATE, self.scope.take.ticks)
                ending = "actual end" if span.outcome == "completed" else span.outcome
                marks = [("expected end", span.start + low * RATE, reach), (ending, span.end, span.end)]
                self.scope.hold(length, span.end, marks)
        return self

    def opens_in_time(self) -> BeatExpectation:
        """Asserts that this gate ended on its condition: it did not time out, get skipped or get stuck."""
        expected, require = f"gate {self.name} to open", self.scope.require
        for span in self.spans:
            require(span.kind == "gated", f"{self.name} to be a gate", f"it is {span.kind}", span.start)
            require(not span.timed_out, expected, "it timed out", span.end)
            require(not span.skipped, expected, "it was skipped", span.end)
        opened = [span for span in self.spans if span.outcome == "completed"]
        self._require_one(opened)
        longest = max(map(_ticks_of, opened))
        for span in self.spans:
            if span.at_most is None:  # With no bound, only the other visits can show that it is stuck.
                waits = f"it was shut for {_ticks_of(span) / RATE:.4g} s, and had opened within {longest / RATE:.4g} s"
                require(_ticks_of(span) <= OVERDUE * longest, expected, waits, span.end)
        return self

    def _require_one(self, found: list[BeatSpan]) -> None:
        last = self.spans[-1]
        actual = "the take holds only its end" if last.outcome == "completed" else f"it was {last.outcome}"
        self.scope.require(bool(found), f"beat {self.name} to complete", actual, last.end)


def _is_whole(span: BeatSpan) -> bool:
    return span.outcome == "completed" and not span.joined


def _ticks_of(span: BeatSpan) -> int:
    return span.end - span.start
