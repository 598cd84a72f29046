"""One beat's normalised clock: how many ticks it lasts, where `u` is, and which cues have come due."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from beats.clock import RATE, SLACK, whole_ticks
from beats.errors import StoryError, authoring_error
from beats.runtime.state import Progress
from beats.story.cues import CueSheet
from beats.story.lengths import ClipLength, Elastic, Fixed, Gate
from beats.story.types import Number

if TYPE_CHECKING:
    from beats.runtime.playhead import Playhead


def read(playhead: Playhead, number: Number, what: str) -> float:
    """Return a story's number, which may be a function of the run."""
    value = playhead.ask(number) if callable(number) else number
    try:
        if value >= 0:
            return float(value)
    except TypeError:
        pass
    raise StoryError(f"{what} in beat {playhead.beat.name!r} came to {value!r}, but must be a number, 0 or more.")


def resolve_duration(playhead: Playhead, length: Fixed | Elastic | ClipLength) -> None:
    """Set a duration that is known when the beat starts. The rounding error is carried over to the next beat."""
    progress = playhead.progress
    if isinstance(length, Elastic):
        seconds = read(playhead, lambda run: max(length.measure(run), length.at_least), "The elastic length")
        seconds = min(seconds, length.at_most)
        progress.at_least, progress.at_most = float(length.at_least), float(length.at_most)
    else:
        seconds = progress.at_least = progress.at_most = stated_seconds(playhead, length)
    exact = seconds * RATE + progress.carry
    progress.span = max(whole_ticks(exact), 0)
    progress.carry = exact - progress.span


def stated_seconds(playhead: Playhead, length: Fixed | ClipLength) -> float:
    if isinstance(length, Fixed):
        return float(length.seconds)
    if (clip := playhead.core.clips.get(length.key)) is not None:
        return clip.seconds
    if length.default is None:
        raise authoring_error(
            f"Beat {playhead.beat.name!r} lasts as long as the clip {length.key!r}, but there is no such clip.",
            f"clip({length.key!r}, default=4), or pass clips= to the scene or the sequencer",
        )
    return float(length.default)


def gate_has_ended(playhead: Playhead, gate: Gate) -> bool:
    """Return whether the gate's condition holds or its time limit has passed on this tick, and record a timeout."""
    progress = playhead.progress
    bound = max(read(playhead, gate.at_most, "at_most"), gate.at_least)
    progress.at_least, progress.at_most = float(gate.at_least), None if math.isinf(bound) else bound
    progress.span = bound if math.isinf(bound) else whole_ticks(bound * RATE)
    if progress.elapsed + SLACK >= min(gate.at_least * RATE, progress.span) and playhead.ask(gate.condition):
        return True
    progress.timed_out = progress.elapsed + SLACK >= progress.span
    return progress.timed_out


def next_timed_cue(progress: Progress, sheet: CueSheet, is_ending: bool) -> int | None:
    """Return the index of the earliest cue that is due by `u` or by seconds and has not fired."""
    by_u, by_seconds, fired = sheet.by_u, sheet.by_seconds, progress.fired
    while progress.next_by_u < len(by_u) and by_u[progress.next_by_u][1] in fired:
        progress.next_by_u += 1
    while progress.next_by_seconds < len(by_seconds) and by_seconds[progress.next_by_seconds][1] in fired:
        progress.next_by_seconds += 1
    due, index = math.inf, None
    if progress.next_by_u < len(by_u):
        u, index = by_u[progress.next_by_u]
        due = u and u * progress.span  # 0 stays 0 in a gate that waits forever
    if progress.next_by_seconds < len(by_seconds) and by_seconds[progress.next_by_seconds][0] * RATE < due:
        seconds, index = by_seconds[progress.next_by_seconds]
        due = seconds * RATE
    return index if is_ending or due <= progress.elapsed + SLACK else None
