"""The scope of an assertion, which is a whole take or one run, and how a failure is reported."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import chain

from beats.clock import RATE
from beats.errors import UnknownNameError
from beats.records import Cue, RunRecord, cues_between, plain
from beats.takes.listing import strip
from beats.takes.take import Take
from beats.testing.index import TakeIndex, Visit

Mark = tuple[str, float, float]  # a label, and the first and last tick that it covers
HAIR = 1e-9  # a value this near its limit is on it
__tracebackhide__ = True  # pytest shows the line of the test, not ours


class ExpectationError(AssertionError):
    """A take is not as expected. `tick` is where to look."""

    def __init__(self, summary: str, timeline: str, take: Take, tick: int) -> None:
        super().__init__(f"{summary}\n{timeline}")
        self.summary, self.take, self.tick = summary, take, tick


@dataclass(frozen=True)
class Measurement:
    """A number that was checked against a limit."""

    what: str
    value: float
    low: float
    high: float
    unit: str = ""

    @property
    def margin(self) -> float:
        """How far inside its limits the value is. It is negative outside them."""
        return -math.inf if math.isnan(self.value) else min(self.value - self.low, self.high - self.value)

    @property
    def holds(self) -> bool:
        return self.margin >= -HAIR

    @property
    def limit(self) -> str:
        if self.low == self.high:
            return self._with_unit(f"{self.low:.4g}")
        if math.isinf(self.low) or math.isinf(self.high):
            return self._with_unit(f"at most {self.high:.4g}" if math.isinf(self.low) else f"at least {self.low:.4g}")
        return self._with_unit(f"{self.low:.4g} to {self.high:.4g}")

    @property
    def actual(self) -> str:
        return self._with_unit(f"{self.value:z.4g}")

    def _with_unit(self, text: str) -> str:
        return text + self.unit if self.unit in ("", "°") else f"{text} {self.unit}"


class Scope:
    """A whole take, or one run with the runs nested in it."""

    def __init__(self, take: Take) -> None:
        self.take = take
        self.run: int | None = None
        self.measurements: list[Measurement] = []  # every check made, shared with narrower scopes
        self._index = TakeIndex(take)

    def narrowed_to(self, run: int | None) -> Scope:
        scope = copy(self)
        scope.run = run
        return scope

    @property
    def index(self) -> TakeIndex:
        return self._index.refreshed()

    @property
    def runs(self) -> Sequence[int]:
        return range(len(self.take.runs)) if self.run is None else self.index.families[self.run]

    @property
    def ticks(self) -> tuple[int, int]:
        """The first tick, and the one after the last."""
        if self.run is None:
            return 0, self.take.ticks
        record = self.take.runs[self.run]
        return record.start, min(record.end + 1, self.take.ticks)

    def visits(self, beat: str) -> list[Visit]:
        """Returns each time that `beat` was reached. It fails if there was none."""
        require_known(self.index.beat_names, "beat", beat)
        found = [Visit(run, span) for run in self.runs for span in self.take.runs[run].beats if span.name == beat]
        self.require(bool(found), f"beat {beat!r} to be reached", "it never was", self.ticks[1] - 1)
        return found

    def cues(self, name: str, data: dict[str, object]) -> list[Cue]:
        """Returns, in order, the cues whose data includes `data`. A run has its own, and gameplay's during it."""
        index, (start, stop), found = self.index, self.ticks, self.take.cues_named(name)
        require_known(index.cue_names, "cue", name)
        data = plain(data)  # as a take holds it, where a tuple is a list
        for key in data if found else ():
            require_known(index.fields_of(name), f"field of cue {name!r}", key)
        if self.run is not None:
            by_run = index.cues_by_run(name)
            gameplay = cues_between(by_run.get(None, []), start, stop - 1)
            found = sorted(chain(gameplay, *(by_run.get(run, ()) for run in self.runs)), key=index.instant_of)
        return [cue for cue in found if all(key in cue.data and cue[key] == value for key, value in data.items())]

    def hold(self, measurement: Measurement, tick: int, marks: Iterable[Mark] = ()) -> None:
        self.measurements.append(measurement)
        if not measurement.holds:
            self._fail(f"{measurement.what} to be {measurement.limit}", f"it was {measurement.actual}", tick, marks)

    def require(self, holds: bool, expected: str, actual: str, tick: int, marks: Iterable[Mark] = ()) -> None:
        """Check a condition with no measurement. It still counts as a check, to show that the criterion applied."""
        self.measurements.append(Measurement("", float(holds), 1.0, 1.0))
        if not holds:
            self._fail(expected, actual, tick, marks)

    def failure(self, summary: str, tick: int, marks: Iterable[Mark]) -> ExpectationError:
        """Returns an error that adds the seed, the time and a timeline to `summary`."""
        take = self.take
        tick = max(min(int(tick), take.ticks - 1), 0)
        timeline = strip(self._run_near(tick), take.ticks, marks)
        return ExpectationError(f"{summary} ({name_of(take)}, at {tick / RATE:.2f} s).", timeline, take, tick)

    def _fail(self, expected: str, actual: str, tick: int, marks: Iterable[Mark]) -> None:
        marks = list(marks) or [(f"actual: {actual}", tick, tick)]
        raise self.failure(f"Expected {expected}, but {actual}", tick, marks)

    def _run_near(self, tick: int) -> RunRecord | None:
        runs = self.take.runs if self.run is None else [self.take.runs[self.run]]
        return min(runs, key=lambda run: max(run.start - tick, tick - run.end, 0), default=None)


def name_of(take: Take) -> str:
    """Returns what it takes to record the take again, in words."""
    return f"{take.scene}, seed {take.seed}" + (f", pilot {take.log.pilot}" if take.log.pilot else "")


def require_known(known: Collection[str], what: str, name: str) -> None:
    if name not in known:
        raise UnknownNameError.among(known, what, name)
