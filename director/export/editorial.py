"""An OpenTimelineIO timeline, with beats as clips and cues as markers.

The file is JSON with versioned schemas. It is written directly, because the library lacks wheels for some systems.
"""

import json
from pathlib import Path
from typing import Any

from beats import Take
from beats.files import atomic_write
from director.export.frames import Frames
from director.export.rows import pack_rows

METADATA_KEY = "rogue_director"
MEDIA_KEY = "DEFAULT_MEDIA"

Json = dict[str, Any]


def write_timeline(path: Path, take: Take, frames: Frames) -> None:
    """A clip's source range is its frame numbers, which are those of a PNG sequence at the same rate."""
    rows = pack_rows([(run.start, run.end) for run in take.runs])
    tracks = [
        _track(f"Beats {row + 1}", take, [index for index, its_row in enumerate(rows) if its_row == row], frames)
        for row in range(max(rows, default=0) + 1)
    ]
    timeline = _named(
        "Timeline.1",
        f"{take.scene}, seed {take.seed}",
        {"scene": take.scene, "seed": take.seed},
        global_start_time=_time(frames.numbers.start, frames),
        tracks=_item("Stack.1", "tracks", markers=_markers(take, frames), children=tracks),
    )
    with atomic_write(path) as scratch:
        scratch.write_text(json.dumps(timeline, ensure_ascii=False), encoding="utf-8")


def _markers(take: Take, frames: Frames) -> list[Json]:
    shown, markers = frames.numbers, []
    for cue in take.cues:
        if cue.run is not None and frames.start <= cue.tick < frames.stop:
            frame = min(frames.first_from(cue.tick), shown.stop - 1) - shown.start
            details = {"tick": cue.tick, "run": cue.run, "beat": cue.beat, "skipped": cue.skipped, "data": cue.data}
            marked = _range(frame, frame, frames)
            markers.append(_named("Marker.2", cue.name, details, color="RED", marked_range=marked, comment=""))
    return markers


def _track(name: str, take: Take, runs: list[int], frames: Frames) -> Json:
    shown, children = frames.numbers, []
    filled = shown.start
    for index in sorted(runs, key=lambda index: take.runs[index].start):
        run = take.runs[index]
        for beat in run.beats:
            first, stop = max(frames.first_from(beat.start), shown.start), min(frames.first_from(beat.end), shown.stop)
            if first >= stop:
                continue
            if first > filled:
                children.append(_gap(first - filled, frames))
            details = {"run": index, "sequence": run.sequence, "cast": run.cast, "kind": beat.kind}
            details |= {"outcome": beat.outcome, "start": beat.start, "end": beat.end}
            children.append(_clip(beat.name, details, _range(first, stop, frames)))
            filled = stop
    if filled < shown.stop:
        children.append(_gap(shown.stop - filled, frames))
    return _item("Track.1", name, children=children, kind="Video")


def _clip(name: str, details: Json, source_range: Json) -> Json:
    media = {MEDIA_KEY: _named("MissingReference.1", "", available_range=None, available_image_bounds=None)}
    fields = {"source_range": source_range, "media_references": media, "active_media_reference_key": MEDIA_KEY}
    return _item("Clip.2", name, details, **fields)


def _gap(length: int, frames: Frames) -> Json:
    return _item("Gap.1", "", source_range=_range(0, length, frames))


def _item(schema: str, name: str, details: Json | None = None, **fields: Any) -> Json:
    usual: Json = {"source_range": None, "effects": [], "markers": [], "enabled": True}
    return _named(schema, name, details, **usual | fields)


def _named(schema: str, name: str, details: Json | None = None, **fields: Any) -> Json:
    return {"OTIO_SCHEMA": schema, "metadata": {METADATA_KEY: details} if details else {}, "name": name, **fields}


def _range(first: int, stop: int, frames: Frames) -> Json:
    return {"OTIO_SCHEMA": "TimeRange.1", "duration": _time(stop - first, frames), "start_time": _time(first, frames)}


def _time(frame: int, frames: Frames) -> Json:
    return {"OTIO_SCHEMA": "RationalTime.1", "rate": float(frames.fps), "value": float(frame)}
