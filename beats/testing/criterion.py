"""One criterion, and its verdict on a take."""

from __future__ import annotations

import dis
import inspect
import math
import statistics
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, SupportsFloat

import numpy as np

from beats.errors import authoring_error
from beats.records import Outcome, RunRecord
from beats.runtime.saving.restore import RESTORED
from beats.takes.take import Take
from beats.testing.expectation import Expectation
from beats.testing.scope import ExpectationError, Measurement, Scope, require_known
from beats.tracebacks import describe_failure

__tracebackhide__ = True
Status = Literal["passed", "failed", "not applicable"]
FEWEST_FOR_A_STATISTIC = 20  # runs


@dataclass(frozen=True)
class Verdict:
    name: str
    status: Status
    message: str = ""
    tick: int | None = None  # of the failure
    measurements: tuple[Measurement, ...] = ()  # for each thing measured, the value nearest its limit
    samples: tuple[float, ...] = ()  # what this take adds to a statistic


@dataclass(frozen=True)
class Statistic:
    """The limits on a summary of many runs."""

    kind: Literal["share", "median"]
    low: float
    high: float = math.inf
    unit: str = ""
    first_only: bool = False  # whether only the first completed run of each take counts

    def samples(self, results: Iterable[object], criterion: str) -> Iterator[float]:
        """Turns what the criterion returned for each run into a number. A median passes over None."""
        for result in results:
            if self.kind == "share" and result is not None:
                yield float(_is_true(result))
            elif isinstance(result, SupportsFloat):
                yield float(result)
            elif self.kind == "share" or result is not None:
                wanted = "true or false" if self.kind == "share" else "a number"
                raise authoring_error(f"The criterion {criterion!r} returned {result!r}.", f"return {wanted}")

    def of(self, samples: list[float]) -> Measurement:
        summarise = statistics.fmean if self.kind == "share" else statistics.median
        value = math.nan if any(map(math.isnan, samples)) else summarise(samples)
        return Measurement(f"the {self.kind}", value, self.low, self.high, self.unit)

    def is_past_saving(self, samples: list[float]) -> bool:
        """Says whether these few runs would fail even if all the runs that are still needed were perfect."""
        perfect = 1.0 if self.kind == "share" else min(max(0.0, self.low), self.high)
        return not self.of(samples + [perfect] * (FEWEST_FOR_A_STATISTIC - len(samples))).holds


@dataclass(frozen=True)
class Criterion:
    name: str
    check: Callable[[Expectation], Any]
    outcome: Outcome | None  # of the runs that it applies to, one by one; None for the whole take
    pilots: Collection[str] | None = None
    sequence: str | None = None
    statistic: Statistic | None = None

    def is_for(self, take: Take) -> bool:
        return self.pilots is None or take.log.pilot in self.pilots

    def judge(self, take: Take) -> Verdict:
        whole = Scope(take)
        try:
            results = [self._try(whole.narrowed_to(run)) for run in self._runs(whole)]
        except ExpectationError as error:
            return Verdict(self.name, "failed", str(error), error.tick, tightest(whole.measurements))
        if self.statistic is not None:
            return self.judge_samples(list(self.statistic.samples(results, self.name)))
        has_applied = bool(whole.measurements or (results and _has_assert(self.check)))
        status: Status = "passed" if has_applied else "not applicable"
        return Verdict(self.name, status, measurements=tightest(whole.measurements))

    def judge_samples(self, samples: list[float], *, is_final: bool = False) -> Verdict:
        """Judges a statistic over the runs of any number of takes. With `is_final`, too few runs can still fail."""
        verdict = Verdict(self.name, "not applicable", f"Needs {FEWEST_FOR_A_STATISTIC} runs.", samples=tuple(samples))
        statistic, has_enough = self.statistic, len(samples) >= FEWEST_FOR_A_STATISTIC
        if statistic is None or not (has_enough or (is_final and statistic.is_past_saving(samples))):
            return verdict
        found = statistic.of(samples)
        message = f"Expected {found.what} to be {found.limit}; over {len(samples)} runs it was {found.actual}."
        return replace(verdict, status="passed" if found.holds else "failed", message=message, measurements=(found,))

    def _try(self, scope: Scope) -> Any:
        """Calls the function. A plain `assert` and a false result fail just as our own assertions do."""
        tick = scope.ticks[0]
        try:
            result = self.check(Expectation(scope))
        except ExpectationError:
            raise
        except AssertionError as error:
            raise scope.failure(describe_failure(error).partition("\n")[0], tick, ()) from error
        is_an_answer = result is not None and not isinstance(getattr(result, "scope", None), Scope)
        if self.statistic is None and is_an_answer:
            scope.require(_is_true(result), "the criterion to return true", f"it returned {result!r:.60}", tick)
        return result

    def _runs(self, whole: Scope) -> list[int | None]:
        if not self.is_for(whole.take):
            return []
        if self.outcome is None:
            return [None]
        if self.sequence is not None:
            require_known(whole.index.sequence_names, "sequence", self.sequence)
        runs: list[int | None] = [number for number, run in enumerate(whole.take.runs) if self._covers(run)]
        return runs[:1] if self.statistic is not None and self.statistic.first_only else runs

    def _covers(self, run: RunRecord) -> bool:
        is_chosen = run.parent is None if self.sequence is None else run.sequence == self.sequence
        is_whole = not run.beats[0].joined and run.reason != RESTORED
        return is_chosen and is_whole and run.outcome == self.outcome


def tightest(measurements: Iterable[Measurement]) -> tuple[Measurement, ...]:
    worst: dict[str, Measurement] = {}
    for each in measurements:
        if each.what and (each.what not in worst or each.margin < worst[each.what].margin):
            worst[each.what] = each
    return tuple(worst.values())


def _is_true(result: object) -> bool:
    """Many answers are true if there are some and they all are."""
    if isinstance(result, np.ndarray):
        return bool(result.size and result.all())
    if isinstance(result, list | tuple) or inspect.isgenerator(result):
        answers = list(result)
        return bool(answers) and all(map(_is_true, answers))
    return bool(result)


def _has_assert(function: Callable[..., Any]) -> bool:
    """An `assert` that holds leaves no trace, so the only sign that it checked something is in the code."""
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code is not None and any(each.opname == "RAISE_VARARGS" for each in dis.get_instructions(code))
