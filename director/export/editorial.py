"""An OpenTimelineIO timeline, with beats and shots as clips and cues as markers.

The file is JSON with versioned schemas. It is written directly, because the library lacks wheels for some systems.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from beats import Take
from beats.files import atomic_write
from beats.story.cues import SHOT_CUE
from director.export.film import Film
from director.export.frames import Frames
from director.export.rows import pack_rows

METADATA_KEY = "rogue_director"
MEDIA_KEY = "DEFAULT_MEDIA"

Json = dict[str, Any]


class Piece(NamedTuple):
    name: str
    start: int  # ticks
    end: int
    details: Json


def write_timeline(path: Path, take: Take, frames: Frames, film: Film | None = None) -> None:
    """A clip's source range is its frames in `film`. Without one it is the numbers of a PNG sequence at this rate."""
    rows = pack_rows([(run.start, run.end) for run in take.runs])
    tracks = [
        _track(f"Beats {row + 1}", _beats(take, [at for at, its in enumerate(rows) if its == row]), frames, film)
        for row in range(max(rows, default=0) + 1)
    ]
    if film or take.cues_named(SHOT_CUE):
        tracks.append(_track("Shots", _shots(take), frames, film))
    if film:
        tracks.append(_track("Sound", _shots(take), frames, film, kind="Audio"))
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


def _beats(take: Take, runs: list[int]) -> Iterator[Piece]:
    for index in sorted(runs, key=lambda index: take.runs[index].start):
        run = take.runs[index]
        for beat in run.beats:
            details = {"run": index, "sequence": run.sequence, "cast": run.cast, "kind": beat.kind}
            details |= {"outcome": beat.outcome, "start": beat.start, "end": beat.end}
            yield Piece(beat.name, beat.start, beat.end, details)


def _shots(take: Take) -> Iterator[Piece]:
    """The stretches between shots are the player's view."""
    changes: list[tuple[int, Json]] = [(0, {}), *((cue.tick, cue.data) for cue in take.cues_named(SHOT_CUE))]
    for (start, shot), (end, _) in pairwise([*changes, (take.ticks, {})]):
        subjects = shot.get("subject")
        name = " ".join([str(shot.get("kind") or "Player"), *map(str, subjects if isinstance(subjects, list) else ())])
        yield Piece(name, start, end, shot | {"start": start, "end": end})


def _track(name: str, pieces: Iterable[Piece], frames: Frames, film: Film | None, kind: str = "Video") -> Json:
    shown, children = frames.numbers, []
    filled, origin = shown.start, film.numbers.start if film else 0
    for piece in pieces:
        first, stop = max(frames.first_from(piece.start), shown.start), min(frames.first_from(piece.end), shown.stop)
        if first < stop:
            if first > filled:
                children.append(_gap(first - filled, frames))
            media = {"media_references": {MEDIA_KEY: _reference(film, frames)}, "active_media_reference_key": MEDIA_KEY}
            source_range = _range(first - origin, stop - origin, frames)
            children.append(_item("Clip.2", piece.name, piece.details, source_range=source_range, **media))
            filled = stop
    if filled < shown.stop:
        children.append(_gap(shown.stop - filled, frames))
    return _item("Track.1", name, children=children, kind=kind)


def _reference(film: Film | None, frames: Frames) -> Json:
    if film is None:
        return _named("MissingReference.1", "", available_range=None, available_image_bounds=None)
    fields = {"available_range": _range(0, len(film.numbers), frames), "target_url": film.path.absolute().as_uri()}
    return _named("ExternalReference.1", film.path.name, None, available_image_bounds=None, **fields)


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
