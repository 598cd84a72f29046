"""What an assertion looks at, a whole take or one run of it, and how it reports."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

from beats.clock import RATE
from beats.errors import UnknownNameError
from beats.records import BeatSpan, Cue, RunRecord, cues_between, plain
from beats.takes.listing import strip
from beats.takes.take import Take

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
    """A number that was held against a limit."""

    what: str
    value: float
    low: float
    high: float
    unit: str = ""

    @property
    def margin(self) -> float:
        """How far inside its limits the value is; negative outside them."""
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


@dataclass
class Scope:
    take: Take
    run: int | None = None
    measurements: list[Measurement] = field(default_factory=list)  # every check made, shared with narrower scopes

    @property
    def runs(self) -> list[int]:
        """The run and those nested in it, or all."""
        if self.run is None:
            return list(range(len(self.take.runs)))
        family = [self.run]
        for index in range(self.run + 1, len(self.take.runs)):
            if self.take.runs[index].parent in family:
                family.append(index)
        return family

    @property
    def ticks(self) -> tuple[int, int]:
        """The first tick, and the one after the last."""
        if self.run is None:
            return 0, self.take.ticks
        record = self.take.runs[self.run]
        return record.start, min(record.end + 1, self.take.ticks)

    def spans(self, beat: str) -> list[tuple[int, BeatSpan]]:
        """Each time that `beat` was reached, with its run. A beat that never was fails."""
        if beat not in self.take.beat_names:
            raise UnknownNameError.among(self.take.beat_names, "beat", beat)
        found = [(index, span) for index in self.runs if (span := self.take.runs[index].beat(beat))]
        self.require(bool(found), f"beat {beat!r} to be reached", "it never was", self.ticks[1] - 1)
        return found

    def cues(self, name: str, data: dict[str, object]) -> list[Cue]:
        """The run's own cues and gameplay's during it, or all in the take, whose data includes `data`."""
        if name not in self.take.cue_names:
            raise UnknownNameError.among(self.take.cue_names, "cue", name)
        named, runs, (start, stop) = self.take.cues_named(name), set(self.runs), self.ticks
        data = plain(data)  # as a take holds it, where a tuple is a list
        for key in data:
            if named and not any(key in cue.data for cue in named):
                raise UnknownNameError.among(named[0].data, f"field of cue {name!r}", key)
        near = cues_between(named, start, stop)  # a game that ends in an error may have cues on the tick after its last
        inside = (cue for cue in near if cue.run in runs or (cue.run is None and cue.tick < stop))
        return [cue for cue in inside if all(key in cue.data and cue[key] == value for key, value in data.items())]

    def hold(self, measurement: Measurement, tick: int, marks: Iterable[Mark] = ()) -> None:
        self.measurements.append(measurement)
        if not measurement.holds:
            self._fail(f"{measurement.what} to be {measurement.limit}", f"it was {measurement.actual}", tick, marks)

    def require(self, holds: bool, expected: str, actual: str, tick: int, marks: Iterable[Mark] = ()) -> None:
        """A check with no number to it. It counts as a check, so that a criterion is known to have applied."""
        self.measurements.append(Measurement("", float(holds), 1.0, 1.0))
        if not holds:
            self._fail(expected, actual, tick, marks)

    def _fail(self, expected: str, actual: str, tick: int, marks: Iterable[Mark]) -> None:
        take = self.take
        tick = min(max(int(tick), 0), take.ticks - 1)
        where = f"{take.scene}, seed {take.seed}" + (f", pilot {take.log.pilot}" if take.log.pilot else "")
        summary = f"Expected {expected}, but {actual} ({where}, at {tick / RATE:.2f} s)."
        timeline = strip(self._run_near(tick), take.ticks, list(marks) or [(f"actual: {actual}", tick, tick)])
        raise ExpectationError(summary, timeline, take, tick)

    def _run_near(self, tick: int) -> RunRecord | None:
        runs = self.take.runs if self.run is None else [self.take.runs[self.run]]
        return min(runs, key=lambda run: max(run.start - tick, tick - run.end, 0), default=None)
