"""Adds, moves and removes cues. A beat's cues are a mapping, so two at one place must share a list."""

import ast
from typing import Any

from beats.story.cues import After
from director.editing.errors import EditError
from director.editing.reading.calls import Slot, entries_of, items_of
from director.editing.reading.names import Expr
from director.editing.reading.parts import Part
from director.editing.writing.beats import remove_argument
from director.editing.writing.brackets import Brackets
from director.editing.writing.draft import Draft
from director.editing.writing.literals import code_of


def add_cue(draft: Draft, beat: str, name: str, place: float, *, in_seconds: bool = False) -> str:
    """Add a cue at `u = place`, or so many seconds into the beat, and return its path."""
    part = draft.outline.part(beat)
    return _put(draft, part, code_of(name, quote=draft.quote(part.expr)), place, in_seconds)


def move_cue(draft: Draft, path: str, place: float, *, beat: str | None = None, in_seconds: bool | None = None) -> str:
    """Move one cue, leaving any that shared its place, and return its path. It may go to another `beat`."""
    cue = draft.outline.part(path)
    value = cue.values.get("after") or cue.values.get("at")
    assert cue.parent and cue.entry
    if value is None or value.locked:
        reason = value.locked if value else f"It fires on a condition, at {cue.values['when'].place}."
        raise EditError(f"The cue {cue.name} cannot be moved. {reason}")
    owner, in_seconds = (
        draft.outline.part(beat or cue.parent.path),
        value.name == "after" if in_seconds is None else in_seconds,
    )
    if owner is cue.parent and in_seconds == (value.name == "after"):
        is_taken = not in_seconds and _entry_at(draft, owner, place) is not None
        if value.value == place or not (is_taken or _has_company(draft, cue)):
            draft.write(value, place)
            draft.apply()
            return path
    written = (cue.slot or cue.entry).value
    if written.arguments or _scope_of(written) is not _scope_of(owner.expr):  # its names might mean something else
        raise EditError(f"The cue {cue.name} is written apart from that beat, at {written.place}. Move it there.")
    if owner is cue.parent:
        _take_out(draft, cue)
    else:
        remove_cue(draft, path)
    return _put(draft, draft.outline.part(owner.path), written.code, place, in_seconds)


def remove_cue(draft: Draft, path: str) -> None:
    """The beat's `cues=` goes with its last cue."""
    cue = draft.outline.part(path)
    assert cue.parent
    _take_out(draft, cue)
    beat = draft.outline.part(cue.parent.path)
    if beat.call and any(
        each.arg == "cues" and beat.expr.at(each.value).code == "{}" for each in beat.expr.node.keywords
    ):
        remove_argument(draft, beat, "cues")


def _take_out(draft: Draft, cue: Part) -> None:
    slot = cue.slot if _has_company(draft, cue) else cue.entry
    assert slot
    brackets = Brackets(slot.container.document, slot.container.node)
    draft.change(slot.container, brackets.remove(brackets.index(slot.value.node)))
    draft.apply()


def _put(draft: Draft, beat: Part, code: str, place: float, in_seconds: bool) -> str:
    assert beat.call
    is_first = "cues" not in beat.call.named
    if is_first and (beat.call.is_open or "cues" not in beat.call.parameters):
        raise EditError(f"A cue cannot be added to the call at {beat.expr.place}.")
    site = beat.expr if is_first else _cues_of(draft, beat)
    shared = None if in_seconds or is_first else _entry_at(draft, beat, place)
    key = f"{draft.name(site, 'beats.after')}({code_of(place)})" if in_seconds else code_of(place)
    if is_first:
        draft.add_keyword(beat.call, "cues", f"{{{key}: {code}}}")
    elif shared is not None:
        _join(draft, shared, code)
    else:
        brackets = Brackets(site.document, site.node)
        draft.change(site, brackets.insert(_place_in_order(draft, site, place, in_seconds), f"{key}: {code}"))
    draft.apply()
    cues = draft.outline.part(beat.path).of_kind("cue")
    there = [cue for cue in cues if cue.get("after" if in_seconds else "at") == place]
    return there[-1].path if there else beat.path


def _join(draft: Draft, entry: Slot, code: str) -> None:
    value = entry.value
    if isinstance(value.node, ast.List | ast.Tuple):
        brackets = Brackets(value.document, value.node)
        draft.change(value, brackets.insert(len(brackets.items), code))
    else:
        is_one = isinstance(made := draft.outline.builder.build(value), str) or hasattr(made, "name")
        if not is_one and items_of(draft.outline.names, value) is None:
            raise EditError(f"The cues at that place are computed, at {value.place}. Choose another place.")
        draft.change(value, [value.document.replacing(value.node, f"[{'' if is_one else '*'}{value.code}, {code}]")])


def _cues_of(draft: Draft, beat: Part) -> Expr:
    assert beat.call
    cues = draft.outline.names.follow(beat.call.named["cues"])
    if not isinstance(cues.node, ast.Dict):
        raise EditError(f"The cues of {beat.name} are computed, at {cues.place}.")
    return cues


def _entry_at(draft: Draft, beat: Part, u: float) -> Slot | None:
    entries = entries_of(draft.outline.names, _cues_of(draft, beat)) or ()
    return next((entry for entry in entries if entry.key and draft.outline.builder.build(entry.key) == u), None)


def _scope_of(expr: Expr) -> ast.AST:
    return next(expr.document.scopes(expr.node))


def _has_company(draft: Draft, cue: Part) -> bool:
    assert cue.entry
    return len(items_of(draft.outline.names, cue.entry.value) or ()) > 1


def _place_in_order(draft: Draft, cues: Expr, place: float, in_seconds: bool) -> int:
    def is_later(key: Any) -> bool:
        return key == 1 or (
            isinstance(key, After) and key.seconds > place
            if in_seconds
            else isinstance(key, int | float) and key > place
        )

    keys = [key and draft.outline.builder.build(cues.at(key)) for key in cues.node.keys]
    return next((index for index, key in enumerate(keys) if is_later(key)), len(keys))
