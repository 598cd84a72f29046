"""A snapshot as versioned JSON. Reading one runs no code."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from beats.errors import DirectorError, SaveError
from beats.files import atomic_write
from beats.runtime.saving.capture import copy_state
from beats.runtime.saving.notes import decode, encode
from beats.runtime.saving.snapshot import SavedState, Snapshot

FORMAT_KEY, FORMAT = "rogue_director_snapshot", 1
LARGEST_FILE = 64 * 2**20  # bytes
_ENDLESS = -1.0  # JSON has no infinity, and a beat's span is never negative


def save_snapshot(snapshot: Snapshot, path: str | Path) -> None:
    """Write `snapshot` as JSON. An existing file is replaced only by a complete one."""
    text = json.dumps(to_data(snapshot), allow_nan=False).encode()
    if len(text) > LARGEST_FILE:
        raise SaveError(f"The snapshot is not saved, since it is over the limit of {LARGEST_FILE // 2**20} MiB.")
    with atomic_write(Path(path)) as scratch:
        scratch.write_bytes(text)


def load_snapshot(path: str | Path) -> Snapshot:
    try:
        if Path(path).stat().st_size > LARGEST_FILE:
            raise SaveError(f"{path} is over the limit of {LARGEST_FILE // 2**20} MiB for a save file.")
        return from_data(from_json(Path(path).read_text("utf-8-sig"), allow_inf_nan=False), str(path))
    except OSError as error:
        raise SaveError(f"Cannot read {path}: {error.strerror or error}.") from error
    except ValueError as error:
        raise SaveError(f"{path} is not a save file, or is cut off or damaged: {error}.") from error


def to_data(snapshot: Snapshot) -> dict[str, Any]:
    state = snapshot._state
    if not snapshot._is_encoded:
        names = snapshot._actor_names
        state = _with_notes(state, lambda notes, where, is_acts: encode(notes, names, where, is_acts=is_acts))
        _map_spans(state, lambda number: _ENDLESS if number == math.inf else number)
    return {FORMAT_KEY: FORMAT, **_adapter().dump_python(state, mode="json")}


def from_data(data: Any, what: str = "The data") -> Snapshot:
    version = data.get(FORMAT_KEY) if isinstance(data, dict) else None
    if not isinstance(version, int) or version < 1:
        raise SaveError(f"{what} is not a snapshot: it has no {FORMAT_KEY!r}.")
    if version > FORMAT:
        raise SaveError(f"{what} has format {version}; this release reads up to {FORMAT}. Upgrade rogue-director.")
    try:
        return Snapshot(_adapter().validate_python(data), is_encoded=True)
    except ValidationError as error:
        first = error.errors()[0]
        raise SaveError(f"{what} is damaged: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from error


def decoded_state(snapshot: Snapshot, actors: Mapping[str, Any]) -> SavedState:
    try:
        state = _with_notes(snapshot._state, lambda notes, *_: decode(notes, actors))
        _map_spans(state, lambda number: math.inf if number == _ENDLESS else number)
        if not all(hasattr(each, "getstate") for each in state.streams.values()):
            raise ValueError("a random stream is not one")
        return copy_state(state, {id(actor): actor for actor in actors.values()})
    except SaveError:
        raise
    except (DirectorError, TypeError, ValueError, AttributeError, OverflowError, RecursionError) as error:
        raise SaveError(f"The snapshot is damaged: {error}.") from error


def _with_notes(state: SavedState, convert: Callable[[Any, str, bool], Any]) -> SavedState:
    instances = []
    for each in state.instances:
        memo = convert(each.progress.memo, f"In {each.sequence!r}, run.memo", False)
        acts = convert(each.progress.act_memory, f"In {each.sequence!r}, the memory of the act ", True)
        poses = convert(each.poses, f"In {each.sequence!r}, the target of the act ", False)
        instances.append(replace(each, progress=replace(each.progress, memo=memo, act_memory=acts), poses=poses))
    memo, streams = convert(state.memo, "sequencer.memo", False), convert(state.streams, "A stream", False)
    return replace(state, memo=memo, streams=streams, instances=instances)


def _map_spans(state: SavedState, convert: Callable[[float], float]) -> None:
    for progress in (each.progress for each in state.instances):
        progress.span = convert(progress.span)
        progress.shown = progress.shown and (progress.shown[0], convert(progress.shown[1]))


@cache
def _adapter() -> TypeAdapter[SavedState]:
    return TypeAdapter(SavedState)
