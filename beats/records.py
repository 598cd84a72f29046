"""These records are the entries of a take: what happened, as plain data."""

import math
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from operator import attrgetter, itemgetter
from typing import Any, Literal

from beats.errors import StoryError

Kind = Literal["fixed", "elastic", "gated", "clip", "nested"]
Outcome = Literal["completed", "aborted", "running"]
JumpKind = Literal["start", "restore", "pause", "resume"]
TICK_OF = attrgetter("tick")
DEEPEST_DATA = 16  # levels of lists and mappings in a cue's data
_ALREADY_PLAIN = {int, str, bool, type(None)}


@dataclass(slots=True)
class Cue:
    """A cue that fired. `cue["key"]` reads its data."""

    tick: int
    name: str
    run: int | None = None  # indexes the take's runs
    data: dict[str, Any] = field(default_factory=dict)
    beat: str | None = None
    skipped: bool = False  # gameplay obeys a skipped cue; sound and effects ignore it

    def __getitem__(self, key: str) -> Any:
        return self.data[key]


def cues_between(cues: Sequence[Cue], first: float, last: float) -> Sequence[Cue]:
    """Return those of the sorted `cues` from tick `first` up to and including `last`."""
    return cues[bisect_left(cues, first, key=TICK_OF) : bisect_right(cues, last, key=TICK_OF)]


def count_on_last_tick(cues: Sequence[Cue], tick: int) -> int:
    """Returns how many of `cues`, which are in order and go no further than `tick`, fired on that tick."""
    return len(cues) - bisect_left(cues, tick, key=TICK_OF)


def cues_by_run(cues: Iterable[Cue]) -> defaultdict[int | None, list[Cue]]:
    """Group cues by their run. Gameplay's cues belong to no run, and are under None."""
    by_run: defaultdict[int | None, list[Cue]] = defaultdict(list)
    for cue in cues:
        by_run[cue.run].append(cue)
    return by_run


@dataclass(slots=True)
class BeatSpan:
    """The ticks of one beat, from `start` up to but not including `end`."""

    name: str
    start: int
    end: int  # the present tick, while the beat is still going
    kind: Kind = "fixed"
    at_least: float = 0.0  # s
    at_most: float | None = None  # s; None is forever
    outcome: Outcome = "completed"
    timed_out: bool = False
    skipped: bool = False
    joined: bool = False  # The take began, or a snapshot was restored, after the beat had started.
    # These order the beat's edges among the cues of their ticks. They are None in takes that did not record them.
    start_order: int | None = None  # how many cues had fired on the tick `start` when the beat began
    end_order: int | None = None  # how many cues had fired on the tick `end` when it ended
    u_keys: list[tuple[int, float]] = field(default_factory=list, compare=False)  # tick and u, joined by straight lines

    def u_at(self, tick: float) -> float:
        """Return the run's `u` at `tick`."""
        keys = self._keys
        count = bisect_right(keys, tick, key=itemgetter(0))
        if count in (0, len(keys)):
            return keys[max(count - 1, 0)][1]
        (first, first_u), (last, last_u) = keys[count - 1 : count + 1]
        return first_u + (last_u - first_u) * (tick - first) / (last - first)

    def tick_at(self, u: float) -> float | None:
        """Return the time at which the run's clock reached `u`, or None if it never did."""
        keys = self._keys
        count = bisect_left(keys, u - 1e-12, key=itemgetter(1))
        if count in (0, len(keys)):
            return None if count else self.start
        (first, first_u), (last, last_u) = keys[count - 1 : count + 1]
        is_leap = last == self.end == first + 1 and last_u == 1 and (self.kind == "gated" or self.skipped)
        return last if is_leap else min(first + (last - first) * (u - first_u) / (last_u - first_u), last)

    @property
    def _keys(self) -> list[tuple[int, float]]:
        """A take from before `u` was recorded has only the beat's two ends."""
        return self.u_keys or [(self.start, 0.0), (max(self.end, self.start + (self.outcome == "running")), 1.0)]


@dataclass(slots=True)
class ClaimSpan:
    """The ticks for which a run held a claim."""

    name: str
    run: int
    start: int
    end: int | None = None  # None until it is given back


@dataclass(slots=True)
class RunRecord:
    """One run of a sequence."""

    sequence: str
    cast: dict[str, str]  # as it ended; each change is a `recast` cue
    outcome: Outcome = "running"
    beats: list[BeatSpan] = field(default_factory=list)
    parent: int | None = None  # the run that this one is nested in
    reason: str | None = None  # why it was aborted

    @property
    def start(self) -> int:
        return self.beats[0].start

    @property
    def end(self) -> int:
        return self.beats[-1].end

    def beat(self, name: str) -> BeatSpan | None:
        """Return the beat called `name`, or None if the run did not reach it."""
        return next((span for span in self.beats if span.name == name), None)


@dataclass(slots=True)
class Jump:
    """A tick at which the story's time broke. Whatever was being heard stops there, and `lasting` goes on instead."""

    tick: int
    kind: JumpKind
    lasting: list[Cue] = field(default_factory=list)  # each at the tick when it would have had to fire, to be this old


@dataclass(frozen=True, slots=True)
class Clip:
    """What the simulation knows of a spoken clip."""

    seconds: float
    hash: str = ""


def plain(value: Any, depth: int = 0) -> Any:
    """Return `value` as JSON gives it back, so that a live take and a saved one are equal."""
    if type(value) in _ALREADY_PLAIN:
        return value
    if isinstance(value, float):
        if not math.isfinite(value):
            raise StoryError(f"A take cannot hold the number {value}.")
        return float(value)
    if isinstance(value, str):
        return value
    if isinstance(value, int):
        return int(value)
    if depth >= DEEPEST_DATA:
        raise StoryError(f"A take cannot hold data nested more than {DEEPEST_DATA} deep.")
    if hasattr(value, "tolist"):
        return plain(value.tolist(), depth + 1)
    if isinstance(value, Mapping):
        return {str(key): plain(item, depth + 1) for key, item in value.items()}
    is_vector = hasattr(value, "__len__") and hasattr(value, "__getitem__")
    if is_vector:
        items: Iterable[Any] = value
        return [plain(item, depth + 1) for item in items]
    raise StoryError(f"A take holds numbers, text, lists and mappings, not a {type(value).__name__}. Pass its name.")
