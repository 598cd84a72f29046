"""A scene's acceptance criteria, which pytest, `director check` and the studio all use."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, TypeVar

from beats.errors import StoryError, authoring_error
from beats.records import Outcome
from beats.takes.take import Take
from beats.testing.criterion import Criterion, Statistic, Verdict
from beats.testing.expectation import OUTCOMES, Expectation
from beats.testing.finishing import Setback, setbacks
from beats.testing.scope import ExpectationError, Scope, require_known

__tracebackhide__ = True
Check = TypeVar("Check", bound=Callable[[Expectation], Any])
Pilots = Collection[str] | None  # None means every pilot


@dataclass
class Criteria:
    """Each decorated function gets an `Expectation`, and is named for what must be so.

    criteria = Criteria()

    @criteria.each_run()
    def the_gate_blows_once(run):
        run.cue("boom").once().during("blast")

    The story must also finish. `may_not_finish` names the pilots and the sequences that need not.
    """

    checks: dict[str, Criterion] = field(default_factory=dict)
    rare_paths: dict[str, Callable[[Take], int]] = field(default_factory=dict)
    may_not_finish: Collection[str] = field(default=(), kw_only=True)

    def __post_init__(self) -> None:
        if isinstance(self.may_not_finish, str):
            raise authoring_error(
                "may_not_finish is a list of pilots and sequences.", 'Criteria(may_not_finish=["idle"])'
            )

    def whole_take(self, *, pilots: Pilots = None) -> Callable[[Check], Check]:
        """Adds a criterion about every take, or about those flown by `pilots`."""
        return self._adder(None, pilots)

    def each_run(
        self, outcome: Outcome = "completed", *, sequence: str | None = None, pilots: Pilots = None
    ) -> Callable[[Check], Check]:
        """Adds a criterion about every run with this outcome. A nested run counts only if `sequence` names it."""
        if not isinstance(outcome, str):
            raise authoring_error("each_run needs its brackets.", "@criteria.each_run()")
        require_known(OUTCOMES, "outcome", outcome)
        return self._adder(outcome, pilots, sequence)

    def in_most_runs(
        self, share: float, *, sequence: str | None = None, pilots: Pilots = None, first_only: bool = False
    ) -> Callable[[Check], Check]:
        """Adds a criterion that must return true for at least this fraction of a sweep's completed runs.

        With `first_only`, only the first completed run of each take counts.
        """
        if not isinstance(share, Real) or not 0 < share <= 1:
            raise authoring_error(f"A share is above 0 and at most 1, not {share!r}.", "@criteria.in_most_runs(0.95)")
        return self._adder("completed", pilots, sequence, Statistic("share", share, first_only=first_only))

    def in_the_median_run(
        self, low: float, high: float, unit: str = "", *, sequence: str | None = None, pilots: Pilots = None
    ) -> Callable[[Check], Check]:
        """Adds a criterion that returns a number, whose median over a sweep's completed runs must lie in this range.

        The function returns None for a run that has nothing to measure.
        """
        return self._adder("completed", pilots, sequence, Statistic("median", low, high, unit))

    def rare_path(self, count: Callable[[Take], int]) -> Callable[[Take], int]:
        """Adds a function that counts how often something uncommon happened in a take, for the report."""
        self.rare_paths[_title(count)] = count
        return count

    def require(self, take: Take) -> None:
        """For a test. It raises at the first criterion that `take` fails, if none applies, or if the story hung."""
        verdicts, scope = judge(self, take), Scope(take)
        for verdict in verdicts:
            if verdict.status == "failed":
                summary, _, timeline = verdict.message.partition("\n")
                raise ExpectationError(f"{verdict.name}: {summary}", timeline, take, verdict.tick or 0)
        for setback in setbacks(take):
            if setback.kind == "hung" and self._covers("completed", take) and not self.allows(setback, take):
                raise scope.failure(setback.sentence.removesuffix("."), take.ticks - 1, ())
        applied = any(verdict.status == "passed" for verdict in verdicts)
        scope.require(applied, "some criterion to apply", "none did", take.ticks - 1)

    def allows(self, setback: Setback, take: Take) -> bool:
        """Says whether the author excuses this. An abort may be the story's ending, if there are criteria for it."""
        is_excused = take.log.pilot in self.may_not_finish or setback.sequence in self.may_not_finish
        return is_excused or (setback.kind == "aborted" and self._covers("aborted", take))

    def __iter__(self) -> Iterator[Criterion]:
        return iter(self.checks.values())

    def __or__(self, other: Criteria) -> Criteria:
        """Returns both sets as one, so that each file can state its own."""
        for name in self.checks.keys() & other.checks.keys():
            raise StoryError(f"Two criteria are named {name!r}.")
        excused = (*self.may_not_finish, *other.may_not_finish)
        return Criteria(self.checks | other.checks, self.rare_paths | other.rare_paths, may_not_finish=excused)

    def _covers(self, outcome: Outcome, take: Take) -> bool:
        return any(criterion.outcome == outcome and criterion.is_for(take) for criterion in self)

    def _adder(
        self, outcome: Outcome | None, pilots: Pilots, sequence: str | None = None, statistic: Statistic | None = None
    ) -> Callable[[Check], Check]:
        if isinstance(pilots, str) or (pilots is not None and not pilots):
            raise authoring_error(f"pilots= is a list of one or more names, not {pilots!r}.", 'pilots=["cover"]')

        def add(check: Check) -> Check:
            name = _title(check)
            if inspect.iscoroutinefunction(check) or inspect.isasyncgenfunction(check):
                raise authoring_error(f"The criterion {name!r} would never be run.", "def in place of async def")
            criterion = Criterion(name, check, outcome, pilots, sequence, statistic)
            self.checks = (self | Criteria({name: criterion})).checks
            return check

        return add


def judge(criteria: Criteria | None, take: Take) -> list[Verdict]:
    """Returns a verdict on `take` for each criterion."""
    return [criterion.judge(take) for criterion in criteria or ()]


def count_rare_paths(criteria: Criteria, take: Take) -> Mapping[str, int]:
    return {name: int(count(take)) for name, count in criteria.rare_paths.items()}


def _title(function: Callable[..., Any]) -> str:
    return function.__name__.replace("_", " ").strip()
