"""An OpenTimelineIO timeline: beats as clips, cues as markers."""

from pathlib import Path

import opentimelineio as otio
from opentimelineio.opentime import RationalTime, TimeRange

from beats import Take
from beats.files import atomic_write
from director.export.frames import Frames
from director.export.rows import pack_rows

METADATA_KEY = "rogue_director"


def write_timeline(path: Path, take: Take, frames: Frames) -> None:
    """A clip's source range is its frame numbers, which are those of a PNG sequence at the same rate."""
    shown = frames.numbers
    timeline = otio.schema.Timeline(
        name=f"{take.scene}, seed {take.seed}",
        global_start_time=RationalTime(shown.start, float(frames.fps)),
        metadata={METADATA_KEY: {"scene": take.scene, "seed": take.seed}},
    )
    rows = pack_rows([(run.start, run.end) for run in take.runs])
    for row in range(max(rows, default=0) + 1):
        runs = [index for index, its_row in enumerate(rows) if its_row == row]
        timeline.tracks.append(_track(f"Beats {row + 1}", take, runs, frames))
    for cue in take.cues:
        if cue.run is not None and frames.start <= cue.tick < frames.stop:
            frame = min(frames.first_from(cue.tick), shown.stop - 1) - shown.start
            details = {"tick": cue.tick, "run": cue.run, "beat": cue.beat, "skipped": cue.skipped, "data": cue.data}
            marker = otio.schema.Marker(cue.name, _range(frame, frame, frames), metadata={METADATA_KEY: details})
            timeline.tracks.markers.append(marker)
    with atomic_write(path) as scratch:
        scratch.write_text(otio.core.serialize_json_to_string(timeline), encoding="utf-8")


def _track(name: str, take: Take, runs: list[int], frames: Frames) -> otio.schema.Track:
    track, shown = otio.schema.Track(name), frames.numbers
    filled = shown.start
    for index in sorted(runs, key=lambda index: take.runs[index].start):
        run = take.runs[index]
        for beat in run.beats:
            first, stop = max(frames.first_from(beat.start), shown.start), min(frames.first_from(beat.end), shown.stop)
            if first >= stop:
                continue
            if first > filled:
                track.append(otio.schema.Gap(source_range=_range(0, first - filled, frames)))
            details = {"run": index, "sequence": run.sequence, "cast": run.cast, "kind": beat.kind}
            details |= {"outcome": beat.outcome, "start": beat.start, "end": beat.end}
            source = _range(first, stop, frames)
            track.append(otio.schema.Clip(beat.name, source_range=source, metadata={METADATA_KEY: details}))
            filled = stop
    if filled < shown.stop:
        track.append(otio.schema.Gap(source_range=_range(0, shown.stop - filled, frames)))
    return track


def _range(first: int, stop: int, frames: Frames) -> TimeRange:
    return TimeRange(RationalTime(first, float(frames.fps)), RationalTime(stop - first, float(frames.fps)))
