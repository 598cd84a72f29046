"""A grip is something on the timeline that can be dragged: an edge, a bound, a blend, a cue or a key."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from director.editing.reading.outline import Outline
from director.editing.reading.parts import Part
from director.editing.writing import beats, cues, keys
from director.editing.writing.draft import Draft
from director.studio.editor.editor import Change
from director.studio.editor.placing import Placed, beats_at, counts_seconds, key_times

SNAP = 7  # pixels within which a drag snaps to a cue, an edge or the playhead
ROUND_STEPS = (60, 30, 6, 3)  # ticks: the coarsest that is finer than the hand can point is used in place of frames
STEADY_HAND = 4  # pixels


@dataclass(frozen=True)
class Grip:
    label: str  # of the edit
    part: Part  # what a click on it selects
    tick: float
    change: Callable[[float], Change]  # for a drop at a tick
    reading: Callable[[float], str]  # shown beside the pointer
    limits: tuple[float, float] = (0, math.inf)  # ticks
    locked: str = ""
    is_a_point: bool = True  # or else all of a bar
    moves_the_picture: bool = False  # whether the picture shows its effect, or else the frame under it


def seconds_grip(beat: Placed, name: str, tick: float) -> Grip | None:
    """For one of a beat's values that counts seconds from its start: its length, a bound or its blend."""
    value = beat.part.values.get(name)
    if value is None:
        return None
    return Grip(
        f"Set {beat.part.name}'s {name}",
        beat.part,
        tick,
        lambda to: lambda draft: draft.set(value.path, beat.seconds_at(to)),
        lambda to: f"{name}  {beat.seconds_at(to):g} s",
        (beat.span.start, math.inf),
        value.locked,
    )


def edge_grip(beat: Placed) -> Grip | None:
    """The end of a beat that the source does not fix says why it cannot be dragged."""
    reasons = {
        "elastic": "It is as long as it measures. Drag its bounds, on the bracket below it.",
        "gated": "It lasts until its condition holds. Drag its bounds, on the bracket below it.",
        "clip": "It is as long as its clip, or as its line takes to read.",
        "nested": "It is as long as what it plays.",
    }
    if beat.span.kind == "fixed":
        return seconds_grip(beat, "length", beat.span.end)
    return Grip("", beat.part, beat.span.end, lambda to: lambda draft: None, str, locked=reasons[beat.span.kind])


def order_grip(outline: Outline, beat: Placed, run: int, tick: float) -> Grip:
    """Dropping a beat on another of its run puts it in that one's place."""
    record = beat.take.runs[run]

    def other(to: float) -> Part:
        span = next((span for span in record.beats if to < span.end), record.beats[-1])
        return outline.beat(record.sequence, span.name) or beat.part

    return Grip(
        f"Move {beat.part.name}",
        beat.part,
        tick,
        lambda to: lambda draft: beats.move_beat(draft, beat.part.path, other(to).path),
        lambda to: (
            "where it is" if other(to) is beat.part else f"{'before' if to < tick else 'after'} {other(to).name}"
        ),
        is_a_point=False,
    )


def cue_grip(outline: Outline, beat: Placed, cue: Part, tick: float) -> Grip:
    def landing(to: float) -> tuple[Placed, float, bool]:
        others = [] if beat.span.start <= to <= beat.span.end else beats_at(outline, beat.take, to)
        home = others[-1] if others else beat
        return home, *place_in(home, to, prefers_seconds="after" in cue.values)

    def change(to: float) -> Change:
        home, place, in_seconds = landing(to)
        return lambda draft: cues.move_cue(draft, cue.path, place, beat=home.part.path, in_seconds=in_seconds)

    def reading(to: float) -> str:
        home, place, in_seconds = landing(to)
        return (
            f"{cue.name}  {place:g} s into {home.part.name}"
            if in_seconds
            else f"{cue.name}  {home.part.name} at u {place:g}"
        )

    value = cue.values.get("after") or cue.values.get("at")
    locked = value.locked if value else f"It fires on a condition, at {cue.values['when'].place}."
    return Grip(f"Move {cue.name}", cue, tick, change, reading, locked=locked)


def place_in(beat: Placed, tick: float, *, prefers_seconds: bool = False) -> tuple[float, bool]:
    """The place of a cue at `tick`, and whether it counts seconds."""
    tick = min(max(tick, beat.span.start), beat.span.end)
    in_seconds = prefers_seconds or not (beat.has_a_clock or tick in (beat.span.start, beat.span.end))
    return (beat.seconds_at(tick) if in_seconds else beat.u_at(tick)), in_seconds


def key_grips(beat: Placed, track: Part) -> list[Grip]:
    times = key_times(track) or []
    ticks = [beat.tick_of(time, in_seconds=counts_seconds(track)) for time in times]
    return [_key_grip(beat, track, index, times, ticks) for index in range(len(times))]


def time_in(beat: Placed, track: Part, tick: float) -> float:
    return beat.seconds_at(tick) if counts_seconds(track) else beat.u_at(tick)


def _key_grip(beat: Placed, track: Part, index: int, times: list[float], ticks: list[float]) -> Grip:
    key, tick = track.children[index], ticks[index]

    def move(draft: Draft, to: float) -> str:
        if not keys.is_timed(track):
            keys.give_times(draft, track.path, times)
        draft.set(f"{key.path}.time", time_in(beat, track, to))
        return key.path

    earliest = max((other + 1 for other in ticks if other < tick), default=beat.span.start)
    latest = min((other - 1 for other in ticks if other > tick), default=beat.span.end)
    return Grip(
        f"Move a key of {track.name}",
        key,
        tick,
        lambda to: lambda draft: move(draft, to),
        lambda to: f"{track.name}  {time_in(beat, track, to):g}{' s' * counts_seconds(track)}",
        (math.ceil(earliest), max(math.floor(latest), math.ceil(earliest))),
        key.values["time"].locked if "time" in key.values else "",
        moves_the_picture=True,
    )


def snapped(tick: float, origin: int, stops: Iterable[float], ticks_a_pixel: float) -> int:
    """The stop that is within reach of `tick`, or else a round number of frames after `origin`."""
    nearest = min(stops, key=lambda stop: abs(stop - tick), default=math.inf)
    if abs(nearest - tick) <= SNAP * ticks_a_pixel:
        return round(nearest)
    step = next((step for step in ROUND_STEPS if step <= STEADY_HAND * ticks_a_pixel), 1)
    return origin + round((tick - origin) / step) * step
