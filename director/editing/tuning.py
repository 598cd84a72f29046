"""What `director tune` does: lists values, and sets them all or none."""

import json
import math
import multiprocessing
import os
import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import pairwise
from pathlib import Path
from typing import Any

from beats import record
from beats.tracebacks import describe_failure
from director.editing.errors import EditError, SharedError
from director.editing.history import Edit
from director.editing.reading.outline import Outline
from director.editing.reading.program import Program, entry_file, installed_scene_files
from director.editing.reading.values import Value, sharing
from director.editing.trial import scene_file
from director.editing.writing.draft import Draft
from director.editing.writing.literals import code_of, read_typed
from director.overrides import Overrides

WIDEST_COLUMN = 56  # characters


def tune_file(
    file: str, words: Sequence[str], *, changes_shared: bool = False, lists_all: bool = False
) -> tuple[Outline, list[Value]]:
    """Each word is `PATH=VALUE` or `PATH`. Return the values that were set or asked for, or else all of them."""
    draft = Draft(Outline(Program(entry_file(file))), None if changes_shared else ())
    _refuse_spaces(draft.outline, words)
    values: list[Value] = []
    for word in words:
        path, is_set, typed = word.partition("=")
        if is_set:
            values.append(_set(draft, path.strip(), typed))
        else:
            values += _within(draft.outline, path, lists_all)
    draft.require_accepted()
    if draft.changes:
        edit = Edit("tune", draft.changes)
        edit.require_writable()
        _require_playable(draft.original.program, edit.drafts)
        edit.write()
    return draft.outline, values if words else _within(draft.outline, "", lists_all)


def as_table(outline: Outline, values: Sequence[Value]) -> str:
    if not values:
        return f"{outline.program.entry.name} and the files that it imports have no sequence and no constant."
    rows = [f"{value.path} = {_shown(value)}" for value in values]
    width = min(max(map(len, rows)), WIDEST_COLUMN)
    return "\n".join(f"{row:{width}}  # {_note(outline, value)}" for row, value in zip(rows, values, strict=True))


def as_json_text(outline: Outline, values: Sequence[Value]) -> str:
    rows = [
        {
            "path": value.path,
            "value": _finite(value.value),
            "kind": value.kind,
            "file": str(value.place.file),
            "line": value.place.line,
            "written": value.is_written,
            "constant": value.constant,
            "shared_with": [{"file": str(place.file), "line": place.line} for place in _shared_with(outline, value)],
            "locked": value.locked or None,
            "choices": value.choices,
        }
        for value in values
    ]
    return json.dumps(rows, indent=2)


def _refuse_spaces(outline: Outline, words: Sequence[str]) -> None:
    """A value's path that is followed by a word which is no path was meant to be set to it."""
    starts = {path.partition(".")[0] for path in outline.values}
    for path, word in pairwise(word for word in words if word != "="):
        if path in outline.values and word.partition("=")[0].partition(".")[0] not in starts:
            raise EditError(f"To set a value, use = with no spaces.\n  Write: {path}={word.removeprefix('=')}")


def _set(draft: Draft, path: str, typed: str) -> Value:
    value = draft.outline.value(path)
    if value.locked:
        raise EditError(f"{value.path} cannot be changed. {value.locked}")
    order = list(draft.outline.values)
    try:
        draft.set(path, read_typed(value, typed))
    except SharedError as error:
        raise EditError(f"{error}\nNothing was written. Add --shared to change it for all of them.") from None
    renamed = dict(zip(order, draft.outline.values, strict=False))  # a new name gives a part a new path
    return draft.outline.value(renamed.get(path, path)) if len(order) == len(draft.outline.values) else value


def _within(outline: Outline, path: str, lists_all: bool) -> list[Value]:
    if path and path not in outline.parts:
        return [outline.value(path)]
    found = (value for name, value in outline.values.items() if not path or name.startswith(f"{path}."))
    return [value for value in found if lists_all or (value.is_written and not value.is_function)]


def _shown(value: Value) -> str:
    if value.kind == "code":
        return "?"
    if value.parts:
        return f"({', '.join(map(_shown, value.parts))})"
    if value.locked and isinstance(value.value, float):
        return f"{value.value:g}"
    return "forever" if value.value == math.inf else code_of(value.value, value.site.code * value.is_written)


def _note(outline: Outline, value: Value) -> str:
    if value.locked:
        return f"locked. {value.locked}"
    uses = len(_shared_with(outline, value))
    is_elsewhere = value.constant and value.constant not in value.path.split(".")
    notes = ["default" * (not value.is_written), value.constant if is_elsewhere else "", str(value.place)]
    return ", ".join(filter(None, [*notes, f"used in {uses} places" if uses else ""]))


def _shared_with(outline: Outline, value: Value) -> list[Any]:
    shared = sharing(outline.names, value.site)
    return shared[1] if shared else []


def _finite(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [*map(_finite, value)]
    return "forever" if value == math.inf else None if value == -math.inf else value


def _require_playable(program: Program, drafts: Mapping[Path, bytes]) -> None:
    """A scene that failed before the change may go on failing, so that it can be mended a step at a time."""
    scene = scene_file(program)
    if scene and (problem := _in_a_process(scene, drafts)) and not _in_a_process(scene, {}):
        raise EditError(f"The scene refuses that, so nothing was written.\n{problem}")


def _in_a_process(scene: Path, drafts: Mapping[Path, bytes]) -> str | None:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        try:
            return pool.submit(_why_unplayable, scene, drafts).result()
        except BrokenProcessPool:
            return "Its process ended without a word."


def _why_unplayable(scene: Path, drafts: Mapping[Path, bytes]) -> str | None:
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a scene may print
    try:
        with Overrides(drafts).applied():
            record(next((name for name, file in installed_scene_files().items() if file == scene), str(scene)))
    except (Exception, SystemExit) as error:
        return describe_failure(error)
    return None
