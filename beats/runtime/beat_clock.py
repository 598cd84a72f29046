"""One beat's normalised clock: how many ticks it lasts, where `u` is, and which cues have come due."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from beats.clock import RATE, SLACK, whole_ticks
from beats.errors import StoryError, authoring_error
from beats.records import BeatSpan
from beats.runtime.state import Progress
from beats.story.cues import CuePlan, CueSheet
from beats.story.lengths import ClipLength, Elastic, Fixed, Gate, Number

if TYPE_CHECKING:
    from beats.runtime.run import Run


def read(number: Number, run: Run, what: str) -> float:
    """A story's number, which may be a function of the run."""
    value = number(run) if callable(number) else number
    try:
        if value >= 0:
            return float(value)
    except TypeError:
        pass
    raise StoryError(f"{what} in beat {run.beat!r} came to {value!r}, but must be a number, 0 or more.")


def resolve_duration(run: Run, length: Fixed | Elastic | ClipLength, span: BeatSpan) -> None:
    """Work out a length that is known on entry. What rounding leaves out is carried to the next beat."""
    if isinstance(length, Elastic):
        span.at_least, span.at_most = float(length.at_least), float(length.at_most)
        seconds = read(lambda run: max(length.measure(run), length.at_least), run, "The elastic length")
        seconds = min(seconds, length.at_most)
    else:
        seconds = float(length.seconds) if isinstance(length, Fixed) else _clip_seconds(run, length)
        span.at_least = span.at_most = seconds
    progress = run.progress
    exact = seconds * RATE + progress.carry
    progress.span = max(whole_ticks(exact), 0)
    progress.carry = exact - progress.span


def gate_has_ended(run: Run, gate: Gate, span: BeatSpan) -> bool:
    """Read the gate's bound and condition for this tick, and note a time-out."""
    progress = run.progress
    bound = max(read(gate.at_most, run, "at_most"), gate.at_least)
    span.at_least, span.at_most = float(gate.at_least), None if math.isinf(bound) else bound
    progress.span = bound if math.isinf(bound) else whole_ticks(bound * RATE)
    if progress.elapsed + SLACK >= min(gate.at_least * RATE, progress.span) and gate.condition(run):
        return True
    span.timed_out = progress.elapsed + SLACK >= progress.span
    return span.timed_out


def due_cues(run: Run, sheet: CueSheet, is_ending: bool) -> Iterator[CuePlan]:
    """The cues to fire now, in order. Each is ticked off before it is handed out, so none fires twice."""
    progress = run.progress
    yield from _due_by_time(progress, sheet, math.inf if is_ending else progress.elapsed + SLACK)
    for index in tuple(progress.conditions_left):
        place, plan = sheet.by_condition[index]
        if (is_ending and not place.optional) or place.condition(run):
            progress.conditions_left.remove(index)
            yield plan
    if is_ending:
        yield from sheet.closing


def _due_by_time(progress: Progress, sheet: CueSheet, now: float) -> Iterator[CuePlan]:
    by_u, by_seconds = sheet.by_u, sheet.by_seconds
    while True:
        u_due = seconds_due = math.inf
        if progress.next_by_u < len(by_u):
            u = by_u[progress.next_by_u][0]
            u_due = u and u * progress.span  # 0 stays 0 in a gate that waits forever
        if progress.next_by_seconds < len(by_seconds):
            seconds_due = by_seconds[progress.next_by_seconds][0] * RATE
        due = min(u_due, seconds_due)
        if due > now or due == math.inf:
            return
        if u_due <= seconds_due:
            progress.next_by_u += 1
            yield by_u[progress.next_by_u - 1][1]
        else:
            progress.next_by_seconds += 1
            yield by_seconds[progress.next_by_seconds - 1][1]


def _clip_seconds(run: Run, length: ClipLength) -> float:
    clip = run.sequencer.clips.get(length.key)
    if clip is not None:
        return clip.seconds
    if length.default is None:
        raise authoring_error(
            f"Beat {run.beat!r} lasts as long as the clip {length.key!r}, but there is no such clip.",
            f"clip({length.key!r}, default=4), or pass clips= to the scene or the sequencer",
        )
    return float(length.default)
