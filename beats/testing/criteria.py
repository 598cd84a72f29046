"""A scene's criteria, stated once, for pytest, `director check` and the studio alike."""

from __future__ import annotations

import math
import statistics
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from beats.errors import StoryError
from beats.records import Outcome
from beats.takes.take import Take
from beats.testing.expectation import Expectation
from beats.testing.scope import ExpectationError, Measurement, Scope

__tracebackhide__ = True
Status = Literal["passed", "failed", "not applicable"]
Check = TypeVar("Check", bound=Callable[[Expectation], Any])
FEWEST_FOR_A_STATISTIC = 20  # runs


@dataclass(frozen=True)
class Verdict:
    name: str
    status: Status
    message: str = ""
    tick: int | None = None  # of the failure
    measurements: tuple[Measurement, ...] = ()  # for each thing measured, the value nearest its limit
    samples: tuple[float, ...] = ()  # this take's share of a statistic


@dataclass(frozen=True)
class Criterion:
    name: str
    check: Callable[[Expectation], Any]
    outcome: Outcome | None  # the runs that it applies to, one by one; None for the whole take
    pilots: Collection[str] | None
    statistic: tuple[Callable[[list[float]], float], Measurement] | None = None

    def judge(self, take: Take) -> Verdict:
        measurements: list[Measurement] = []
        try:
            results = [self.check(Expectation(Scope(take, run, measurements))) for run in self._scopes(take)]
        except ExpectationError as error:
            return Verdict(self.name, "failed", str(error), error.tick, tightest(measurements))
        if self.statistic is not None:
            return self.judge_samples([float(result) for result in results if result is not None])
        return Verdict(self.name, "passed" if measurements else "not applicable", measurements=tightest(measurements))

    def judge_samples(self, samples: list[float]) -> Verdict:
        """A statistic over the runs of any number of takes."""
        if self.statistic is None or len(samples) < FEWEST_FOR_A_STATISTIC:
            message = f"Needs {FEWEST_FOR_A_STATISTIC} runs."
            return Verdict(self.name, "not applicable", message, samples=tuple(samples))
        summarise, limit = self.statistic
        found = Measurement(limit.what, summarise(samples), limit.low, limit.high, limit.unit)
        message = f"Expected {found.what} to be {found.limit}; over {len(samples)} runs it was {found.actual}."
        return Verdict(self.name, "passed" if found.holds else "failed", message, None, (found,), tuple(samples))

    def _scopes(self, take: Take) -> list[int | None]:
        if self.pilots is not None and take.log.pilot not in self.pilots:
            return []
        if self.outcome is None:
            return [None]
        return [index for index, run in enumerate(take.runs) if run.outcome == self.outcome and run.parent is None]


@dataclass
class Criteria:
    """Each decorated function gets an `Expectation`, and is named for what must be so.

    criteria = Criteria()

    @criteria.each_run()
    def the_gate_blows_once(run):
        run.cue("boom").once().during("blast")
    """

    checks: dict[str, Criterion] = field(default_factory=dict)
    rare_paths: dict[str, Callable[[Take], int]] = field(default_factory=dict)

    def whole_take(self, *, pilots: Collection[str] | None = None) -> Callable[[Check], Check]:
        """About every take, or those flown by `pilots`."""
        return self._adder(None, pilots)

    def each_run(
        self, outcome: Outcome = "completed", *, pilots: Collection[str] | None = None
    ) -> Callable[[Check], Check]:
        """About every run with this outcome."""
        return self._adder(outcome, pilots)

    def in_most_runs(self, share: float, *, pilots: Collection[str] | None = None) -> Callable[[Check], Check]:
        """The function returns true for at least `share` of a sweep's completed runs."""
        return self._adder("completed", pilots, (statistics.fmean, Measurement("the share", 0.0, share, math.inf)))

    def in_the_median_run(self, low: float, high: float, unit: str = "") -> Callable[[Check], Check]:
        """The median of what the function returns, over a sweep's completed runs, lies from `low` to `high`.

        The function returns None for a run that has nothing to measure.
        """
        return self._adder("completed", None, (statistics.median, Measurement("the median", 0.0, low, high, unit)))

    def rare_path(self, count: Callable[[Take], int]) -> Callable[[Take], int]:
        """The function counts how often something uncommon happened in a take, for the report."""
        self.rare_paths[_title(count)] = count
        return count

    def require(self, take: Take) -> None:
        """For a test: raise at the first criterion that `take` fails, or if none applies to it."""
        verdicts = judge(self, take)
        for verdict in verdicts:
            if verdict.status == "failed":
                summary, _, timeline = verdict.message.partition("\n")
                raise ExpectationError(f"{verdict.name}: {summary}", timeline, take, verdict.tick or 0)
        applied = any(verdict.status == "passed" for verdict in verdicts)
        Scope(take).require(applied, "some criterion to apply", "none did", take.ticks - 1)

    def __iter__(self) -> Iterator[Criterion]:
        return iter(self.checks.values())

    def __or__(self, other: Criteria) -> Criteria:
        """Both sets as one, so that each file can state its own."""
        for name in self.checks.keys() & other.checks.keys():
            raise StoryError(f"Two criteria are named {name!r}.")
        return Criteria(self.checks | other.checks, self.rare_paths | other.rare_paths)

    def _adder(
        self, outcome: Outcome | None, pilots: Collection[str] | None, statistic: Any = None
    ) -> Callable[[Check], Check]:
        if callable(outcome) or isinstance(pilots, str):
            raise StoryError('Write @criteria.each_run() with its brackets, and pilots=["cover"] as a list.')

        def add(check: Check) -> Check:
            name = _title(check)
            self.checks = (self | Criteria({name: Criterion(name, check, outcome, pilots, statistic)})).checks
            return check

        return add


def judge(criteria: Criteria | None, take: Take) -> list[Verdict]:
    """A verdict on `take` for each criterion."""
    return [criterion.judge(take) for criterion in criteria or ()]


def tightest(measurements: Iterable[Measurement]) -> tuple[Measurement, ...]:
    worst: dict[str, Measurement] = {}
    for each in measurements:
        if each.what and (each.what not in worst or each.margin < worst[each.what].margin):
            worst[each.what] = each
    return tuple(worst.values())


def count_rare_paths(criteria: Criteria, take: Take) -> Mapping[str, int]:
    return {name: int(count(take)) for name, count in criteria.rare_paths.items()}


def _title(function: Callable[..., Any]) -> str:
    return function.__name__.replace("_", " ").strip()
