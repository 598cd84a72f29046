"""Links what a take shows to the parts of the source, and turns a tick on the timeline into a value to write."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from beats import RATE, Cue, Take
from beats.records import BeatSpan
from beats.takes.channels import GAME_TIME
from director.camera import Rail, Subject
from director.editing.reading.outline import Outline
from director.editing.reading.parts import Part
from director.editing.writing.keys import is_timed

RAIL_SAMPLES = 100


class Placed(NamedTuple):
    """A beat of the source, where one run of the take played it."""

    part: Part
    span: BeatSpan
    take: Take

    @property
    def has_a_clock(self) -> bool:
        """Whether its `u` is known in advance, so that a cue can be placed by it."""
        return self.span.kind not in ("gated", "nested")

    @property
    def ticks_a_second(self) -> float:
        """It is more than the tick rate in slow motion."""
        start, end = self.span.start, min(self.span.end, self.take.ticks - 1)
        if getattr(self.part.built, "viewer_time", False) or end <= start or GAME_TIME not in self.take:
            return RATE
        seconds = float(self.take[GAME_TIME][end] - self.take[GAME_TIME][start])
        return RATE if seconds <= 0 or abs(seconds * RATE - (end - start)) < 1.5 else (end - start) / seconds

    def seconds_at(self, tick: float) -> float:
        """The seconds into the beat, to the hundredth, which is finer than a tick."""
        return round(max(tick - self.span.start, 0) / self.ticks_a_second, 2)

    def u_at(self, tick: float) -> float:
        """The shortest fraction of the beat that is within a third of a tick of `tick`."""
        span = self.span
        u, grain = span.u_at(min(max(tick, span.start), span.end)), 0.34 / max(span.end - span.start, 1)
        return next((round(u, digits) for digits in range(6) if abs(round(u, digits) - u) < grain), u)

    def tick_of(self, time: float, *, in_seconds: bool) -> float:
        if in_seconds:
            return self.span.start + time * self.ticks_a_second
        tick = self.span.tick_at(time) if 0 <= time <= 1 else None
        return self.span.start + time * (self.span.end - self.span.start) if tick is None else tick


def placed_beat(outline: Outline | None, take: Take, run: int, span: BeatSpan) -> Placed | None:
    part = outline and outline.beat(take.runs[run].sequence, span.name)
    return Placed(part, span, take) if part else None


def beats_at(outline: Outline | None, take: Take, tick: float) -> list[Placed]:
    """The beats that are playing at `tick`, the innermost last."""
    found = ((outline and outline.beat(run.sequence, span.name), span) for run, span, _ in take.at(tick).playing)
    return [Placed(part, span, take) for part, span in found if part]


def nearest_playing(outline: Outline, take: Take, beat: Part, tick: float) -> Placed | None:
    """Where the take plays a beat, nearest to `tick`."""
    spans = (
        span
        for run in take.runs
        for span in run.beats
        if span.name == beat.name and outline.beat(run.sequence, span.name) is beat
    )
    span = min(spans, key=lambda span: max(span.start - tick, tick - span.end, 0), default=None)
    return Placed(beat, span, take) if span else None


def part_of_cue(outline: Outline | None, take: Take, cue: Cue) -> tuple[Placed, Part] | None:
    """Of a beat's cues with this name, the one that is written at this place, and with this data."""
    if cue.run is None:
        return None
    spans = (span for span in take.runs[cue.run].beats if span.name == cue.beat and span.start <= cue.tick <= span.end)
    beat = next(filter(None, (placed_beat(outline, take, cue.run, span) for span in spans)), None)
    if beat is None:
        return None

    def unlikeness(part: Part) -> tuple[int, float]:
        data, tick = getattr(part.built, "data", {}), cue_tick(beat, part)
        differing = sum(isinstance(each, str | int) and cue.data.get(key, each) != each for key, each in data.items())
        return differing, 1.5 if tick is None else abs(tick - cue.tick)

    part = min((each for each in beat.part.of_kind("cue") if each.name == cue.name), key=unlikeness, default=None)
    return (beat, part) if part else None


def cue_tick(beat: Placed, cue: Part) -> float | None:
    place = cue.get("after", cue.get("at"))
    return None if place is None else min(beat.tick_of(place, in_seconds="after" in cue.values), beat.span.end)


def rows_of(beat: Part) -> list[Part]:
    """What the lanes under a beat show: each track, and each act that has none."""
    return list(_rows(beat))


def _rows(beat: Part) -> Iterator[Part]:
    for owner in (*beat.of_kind("shot"), *beat.of_kind("act")):
        tracks = [track for track in owner.of_kind("track") if owner.kind == "shot" or is_timed(track)]
        yield from tracks or ([owner] if owner.kind == "act" else [])


def counts_seconds(track: Part) -> bool:
    return bool(track.parent and track.parent.get("in_seconds"))


def key_times(track: Part) -> list[float] | None:
    """When each key is reached, in the order written. A rail reaches its points when its even speed brings it there."""
    if is_timed(track):
        return [key.get("time") for key in track.children]
    rail = track.parent and track.parent.built
    if not isinstance(rail, Rail) or track.name != "points":
        return None
    clock, origin = np.linspace(0, 1, RAIL_SAMPLES + 1), Subject((0, 0, 0))
    lens, times, first = np.array([rail.eye(origin, u) for u in clock]), [0.0], 1
    for left, point in zip(range(len(rail.points) - 2, 0, -1), list(rail.points)[1:-1], strict=True):
        ahead = lens[first : max(len(lens) - left, first + 1)]
        first += int(np.linalg.norm(ahead - point, axis=1).argmin()) + 1 if len(ahead) else 0
        times.append(round((first - 1) / RAIL_SAMPLES, 2))
    return [*times, 1.0]
