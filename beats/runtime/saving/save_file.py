"""A snapshot as versioned JSON. Reading one runs no code."""

from __future__ import annotations

import json
import math
import zlib
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from beats.errors import DirectorError, SaveError
from beats.files import atomic_write
from beats.runtime.saving.capture import copy_state
from beats.runtime.saving.notes import decode, encode
from beats.runtime.saving.snapshot import SavedState, Snapshot

FORMAT_KEY, FORMAT = "rogue_director_snapshot", 1
CHECKSUM_KEY = "checksum"
LARGEST_FILE = 64 * 2**20  # bytes
_ENDLESS = -1.0  # JSON has no infinity, and a beat's span is never negative


def save_snapshot(snapshot: Snapshot, path: str | Path) -> None:
    """Write `snapshot` as JSON. An existing file is replaced only by a complete one."""
    if not isinstance(snapshot, Snapshot):
        raise SaveError(f"save_snapshot() takes sequencer.snapshot() and then a path, not a {type(snapshot).__name__}.")
    text = json.dumps(to_data(snapshot), allow_nan=False).encode()
    if len(text) > LARGEST_FILE:
        raise SaveError(f"The snapshot is not saved, since it is over the limit of {LARGEST_FILE // 2**20} MiB.")
    with atomic_write(Path(path)) as scratch:
        scratch.write_bytes(text)


def load_snapshot(path: str | Path) -> Snapshot:
    try:
        if Path(path).stat().st_size > LARGEST_FILE:
            raise SaveError(f"{path} is over the limit of {LARGEST_FILE // 2**20} MiB for a save file.")
        return from_data(json.loads(Path(path).read_bytes(), parse_constant=_refuse), str(path))
    except OSError as error:
        raise SaveError(f"Cannot read {path}: {error.strerror or error}.") from error
    except (ValueError, RecursionError) as error:
        raise SaveError(f"{path} is not a save file, or is cut off or damaged: {error}.") from error


def to_data(snapshot: Snapshot) -> dict[str, Any]:
    state = snapshot._state
    if not snapshot._is_encoded:
        names = snapshot._actor_names
        state = _with_notes(state, lambda notes, where, is_acts: encode(notes, names, where, is_acts=is_acts))
        _map_spans(state, lambda number: _ENDLESS if number == math.inf else number)
    data = _adapter().dump_python(state, mode="json")
    return {FORMAT_KEY: FORMAT, CHECKSUM_KEY: _checksum(data), **data}


def from_data(data: Any, what: str = "The data") -> Snapshot:
    version = data.get(FORMAT_KEY) if isinstance(data, dict) else None
    if not isinstance(version, int) or version < 1:
        raise SaveError(f"{what} is not a snapshot: it has no {FORMAT_KEY!r}.")
    if version > FORMAT:
        raise SaveError(f"{what} has format {version}; this release reads up to {FORMAT}. Upgrade rogue-director.")
    try:
        state = _adapter().validate_python(data)
    except ValidationError as error:
        first = error.errors()[0]
        raise SaveError(f"{what} is damaged: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from error
    if CHECKSUM_KEY in data and data[CHECKSUM_KEY] != _checksum(data):
        raise SaveError(
            f"{what} is damaged, or was changed after it was saved. If you meant that, remove its {CHECKSUM_KEY!r}."
        )
    return Snapshot(state, is_encoded=True)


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


def _checksum(data: Mapping[str, Any]) -> str:
    """It depends neither on the order of keys nor on whether 1.0 is written as 1, which other stores may change."""
    try:
        text = json.dumps({key: value for key, value in data.items() if key not in (FORMAT_KEY, CHECKSUM_KEY)})
    except (TypeError, ValueError, RecursionError) as error:
        raise SaveError(f"The snapshot is damaged: {error}.") from error
    plain = json.loads(text, parse_float=lambda number: int(each) if (each := float(number)).is_integer() else each)
    return f"{zlib.crc32(json.dumps(plain, sort_keys=True).encode()):08x}"


def _refuse(constant: str) -> None:
    raise ValueError(f"it holds {constant}")


def _with_notes(state: SavedState, convert: Callable[[Any, str, bool], Any]) -> SavedState:
    instances = []
    for each in state.instances:
        memo = convert(each.progress.memo, f"In {each.sequence!r}, run.memo", False)
        acts = convert(each.progress.act_memory, f"In {each.sequence!r}, the memory of the act ", True)
        poses = convert(each.poses, f"In {each.sequence!r}, the target of the act ", False)
        instances.append(replace(each, progress=replace(each.progress, memo=memo, act_memory=acts), poses=poses))
    memo, streams = convert(state.memo, "sequencer.memo", False), convert(state.streams, "A stream", False)
    nodes = convert(state.nodes, "The node of the actor ", False)
    return replace(state, memo=memo, streams=streams, instances=instances, nodes=nodes)


def _map_spans(state: SavedState, convert: Callable[[float], float]) -> None:
    for progress in (each.progress for each in state.instances):
        progress.span = convert(progress.span)
        progress.shown = progress.shown and (progress.shown[0], convert(progress.shown[1]))


@cache
def _adapter() -> TypeAdapter[SavedState]:
    return TypeAdapter(SavedState)
