"""Finds where two takes first differ, and how their beats and cues moved."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import numpy as np

from beats.clock import RATE
from beats.records import Cue, RunRecord, cues_by_run
from beats.takes.listing import brief
from beats.takes.take import Take


@dataclass(frozen=True)
class Difference:
    tick: int
    what: str

    def __str__(self) -> str:
        return f"The takes part at tick {self.tick} ({self.tick / RATE:.2f} s): {self.what}."


def first_difference(
    a: Take, b: Take, *, until: int | None = None, channels: Iterable[str] | None = None, tolerance: float = 0.0
) -> Difference | None:
    """Return the earliest difference in beats, cues, channels or constants through tick `until`, or None."""
    channels = [channels] if isinstance(channels, str) else channels
    stop = min(a.ticks, b.ticks, math.inf if until is None else until + 1)
    # A game that ended in an error, or has not been advanced yet, has events on the tick after its last.
    events_stop = math.inf if until is None and a.ticks == b.ticks else stop
    found = [*_in_events(a, b, events_stop, tolerance), *_in_channels(a, b, int(stop), channels, tolerance)]
    if channels is None:
        found += _in_constants(a, b, tolerance)
    if a.ticks != b.ticks and (until is None or until >= stop):
        found.append(Difference(int(stop), f"one has {a.ticks} ticks and the other {b.ticks}"))
    return min(found, key=lambda difference: difference.tick, default=None)


def describe_moves(a: Take, b: Take) -> Iterator[str]:
    """Yield a line for each run, beat and cue that differs between `a` and `b`."""
    cues_a, cues_b = cues_by_run(a.cues), cues_by_run(b.cues)
    for index, (one, other) in enumerate(zip_longest(a.runs, b.runs)):
        if one is None or other is None:
            yield f"run {index}: {(one or other).sequence} is only in {'B' if one is None else 'A'}"
            continue
        moves = [*_moved_beats(one, other), *_moved_cues(cues_a[index], cues_b[index])]
        if moves or _heading(one) != _heading(other):
            same = _heading(one) == _heading(other)
            yield f"run {index}: {_heading(one)}" + ("" if same else f" -> {_heading(other)}")
            yield from (f"  {move}" for move in moves)
    before, after = (Counter(cue.name for cue in cues[None]) for cues in (cues_a, cues_b))
    counts = [f"{name} {before[name]} -> {after[name]}" for name in before | after if before[name] != after[name]]
    if counts:
        yield f"cues outside runs: {', '.join(counts)}"


def _in_constants(a: Take, b: Take, tolerance: float) -> Iterator[Difference]:
    for name in a.constants | b.constants:
        if not _is_close(a.constants.get(name), b.constants.get(name), tolerance):
            yield Difference(0, f"constant {name} is not the same")


def _in_events(a: Take, b: Take, stop: float, tolerance: float) -> Iterator[Difference]:
    for events in (_beat_events, _cue_events, _claim_events):
        lists = ([event for event in events(take) if event[0] < stop] for take in (a, b))
        for one, other in zip_longest(*lists):
            if one is None or other is None or one[:2] != other[:2]:
                first = min(filter(None, (one, other)), key=lambda event: event[0])
                yield Difference(first[0], f"{first[1]} only in the {'first' if first is one else 'second'}")
                break
            if not _is_close(one[2], other[2], tolerance):
                yield Difference(one[0], f"{one[1]} with {one[2]} in one and {other[2]} in the other")
                break


Event = tuple[int, str, Any]  # tick, what happened, data


def _beat_events(take: Take) -> list[Event]:
    events: list[Event] = []
    first_casts = {cue.run: cue.data.get("before") for cue in reversed(take.cues_named("recast"))}
    for index, run in enumerate(take.runs):
        inside = "" if run.parent is None else f" in run {run.parent}"
        events.append((run.start, f"run {index} of {run.sequence}{inside} begins", first_casts.get(index, run.cast)))
        for span in run.beats:
            events.append((span.start, f"beat {span.name} of run {index} begins", None))
            if span.outcome != "running":
                how = "times out" if span.timed_out else "is skipped" if span.skipped else "ends"
                events.append((span.end, f"beat {span.name} of run {index} {how}", None))
        if run.outcome != "running":
            why = f" ({run.reason})" if run.reason else ""
            events.append((run.end, f"run {index} is {run.outcome}{why}", run.cast))
    return sorted(events, key=lambda event: event[0])


def _cue_events(take: Take) -> list[Event]:
    def what(cue: Cue) -> str:
        where = "" if cue.run is None else f" during {cue.beat} of run {cue.run}"
        return f"cue {cue.name} {'is skipped' if cue.skipped else 'fires'}{where}"

    return [(cue.tick, what(cue), cue.data) for cue in take.cues]


def _claim_events(take: Take) -> list[Event]:
    events: list[Event] = []
    for claim in take.claims:
        events.append((claim.start, f"run {claim.run} claims {claim.name}", None))
        if claim.end is not None:
            events.append((claim.end, f"run {claim.run} gives back {claim.name}", None))
    return sorted(events, key=lambda event: event[:2])


def _in_channels(a: Take, b: Take, stop: int, names: Iterable[str] | None, tolerance: float) -> Iterator[Difference]:
    if names is None:
        names = list(dict.fromkeys([*a.stored, *b.stored]))
        for name in names:
            if name not in a or name not in b:
                yield Difference(0, f"channel {name} is only in the {'first' if name in a else 'second'}")
        names = [name for name in names if name in a and name in b]
    for name in names:
        one, other = a[name][:stop], b[name][:stop]
        if one.shape != other.shape:
            yield Difference(0, f"channel {name} has the shapes {one.shape[1:]} and {other.shape[1:]}")
        elif not np.array_equal(one, other):
            apart = ~np.isclose(one, other, rtol=0, atol=tolerance, equal_nan=True).reshape(stop, -1)
            if apart.any():
                tick, part = divmod(int(apart.argmax()), apart.shape[1])
                values = (rows[tick].reshape(-1)[part] for rows in (one, other))
                label = f"{name}[{part}]" if one.ndim > 1 else name
                yield Difference(tick, "channel {} is {} in one and {} in the other".format(label, *map(str, values)))


def _is_close(one: Any, other: Any, tolerance: float) -> bool:
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(_is_close(one[key], other[key], tolerance) for key in one)
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(_is_close(*pair, tolerance) for pair in zip(one, other, strict=True))
    are_numbers = {type(one), type(other)} in ({float}, {float, int})  # A value that is 1 in one may be 1.0001.
    return abs(one - other) <= tolerance if are_numbers else one == other


def _heading(run: RunRecord) -> str:
    return ", ".join([run.sequence, run.outcome, *(f"{role} {actor}" for role, actor in run.cast.items())])


def _moved_beats(a: RunRecord, b: RunRecord) -> Iterator[str]:
    for name in dict.fromkeys(span.name for span in (*a.beats, *b.beats)):
        for one, other in zip_longest(*([span for span in run.beats if span.name == name] for run in (a, b))):
            if one is None or other is None:
                yield f"beat {name} is only in {'B' if one is None else 'A'}"
            elif (one.start, one.end) != (other.start, other.end):
                lengths = _change(one.end - one.start, other.end - other.start)
                yield f"beat {name:16} starts {_change(one.start, other.start)}  lasts {lengths}"


def _moved_cues(a: list[Cue], b: list[Cue]) -> Iterator[str]:
    for name in dict.fromkeys(cue.name for cue in (*a, *b)):
        for one, other in zip_longest(*([cue for cue in cues if cue.name == name] for cues in (a, b))):
            if one is None or other is None:
                yield f"cue  {name:16} at {(one or other).tick / RATE:.2f} s is only in {'B' if one is None else 'A'}"
            elif one.tick != other.tick:
                detail = next((f"  {brief(value)}" for value in one.data.values() if isinstance(value, str | int)), "")
                yield f"cue  {name:16} fires  {_change(one.tick, other.tick)}{detail}"


def _change(before: int, after: int) -> str:
    return f"{before / RATE:6.2f} -> {after / RATE:6.2f} s ({(after - before) / RATE:+.2f})"
