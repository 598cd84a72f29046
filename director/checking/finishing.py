"""Fails a sweep in which the story does not finish, on all of its seeds or on some."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from beats import Criteria, Take, Verdict
from beats.simulation.simulation import PATIENCE, why_none_completed
from beats.testing.finishing import Setback, setbacks
from beats.testing.scope import name_of

FINISHES = "the story finishes"


@dataclass(frozen=True)
class Ending:
    """How far the sequences of one take got."""

    take: str  # in words
    pilot: str | None
    last_tick: int
    completed: frozenset[str]  # sequences
    setbacks: list[Setback]  # those that the criteria do not allow
    why_nothing_completed: str | None  # None if something did, or if a setback accounts for it
    is_overdue: bool  # The default pilot had all the time that a default take allows.

    @classmethod
    def of(cls, take: Take, criteria: Criteria, default_pilot: str) -> Ending | None:
        """Returns None for a pilot that need not finish."""
        pilot, found = take.log.pilot, list(setbacks(take))
        if pilot in criteria.may_not_finish:
            return None
        return cls(
            name_of(take),
            pilot,
            take.ticks - 1,
            frozenset(run.sequence for run in take.runs if run.parent is None and run.outcome == "completed"),
            [setback for setback in found if not criteria.allows(setback, take)],
            None if found else why_none_completed(take),
            pilot == default_pilot and take.seconds >= PATIENCE,
        )

    def judge(self, completed_elsewhere: Collection[str]) -> Verdict:
        """`completed_elsewhere` holds the sequences that this pilot completed on any seed."""
        for sequence, kind, sentence in self.setbacks:
            is_hopeless = self.is_overdue and (kind != "aborted" or not self.completed)
            if sequence in completed_elsewhere or is_hopeless:
                return self._failure(sentence, sequence)
        if self.why_nothing_completed and (completed_elsewhere or self.is_overdue):
            return self._failure(self.why_nothing_completed, self.pilot)
        return Verdict(FINISHES, "passed" if self.completed else "not applicable")

    def _failure(self, sentence: str, excused: str | None) -> Verdict:
        remedy = f"If that is as it should be, write: Criteria(may_not_finish=[{excused!r}])"
        return Verdict(FINISHES, "failed", f"{sentence[:-1]} ({self.take}).\n  {remedy}", self.last_tick)


def judge_endings(endings: Sequence[Ending]) -> Iterator[Verdict]:
    """Yields a verdict for each take. What a pilot finishes on one seed, it must finish on the others."""
    completed: defaultdict[str | None, set[str]] = defaultdict(set)
    for ending in endings:
        completed[ending.pilot] |= ending.completed
    return (ending.judge(completed[ending.pilot]) for ending in endings)
