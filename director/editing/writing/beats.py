"""Adds, moves and removes beats, and gives them shots."""

import ast
from itertools import count
from typing import Any

from director.editing.errors import EditError
from director.editing.reading.calls import Slot
from director.editing.reading.names import Expr
from director.editing.reading.parts import Part
from director.editing.writing.brackets import Brackets
from director.editing.writing.draft import Draft
from director.editing.writing.imports import forgetting
from director.editing.writing.literals import code_of

NEW_BEAT = "beat"
SHORT_SHOT = 30  # characters; a longer one begins a line


def add_beat(draft: Draft, beside: str, *, is_before: bool = False, seconds: float = 1.0) -> str:
    """Put an empty beat after or before another, and return its path."""
    other = draft.outline.part(beside)
    slot, brackets, index = listed(other)
    assert other.parent
    taken = {beat.name for beat in other.parent.children}
    name = next(name for name in (f"{NEW_BEAT}_{number}" for number in count(1)) if name not in taken)
    arguments = f"{code_of(name, quote=draft.quote(slot.container))}, {code_of(seconds)}"
    code = f"{draft.name(slot.container, 'beats.Beat')}({arguments})"
    draft.change(slot.container, brackets.insert(index + (not is_before), code))
    draft.apply()
    return f"{other.parent.path}.{name}"


def move_beat(draft: Draft, path: str, onto: str) -> None:
    """Put a beat where another is now."""
    beat, other = draft.outline.part(path), draft.outline.part(onto)
    (slot, brackets, index), (other_slot, _, to) = listed(beat), listed(other)
    if slot.container.node is not other_slot.container.node:
        raise EditError(f"The beats {beat.name} and {other.name} are not written in the same list.")
    draft.change(slot.container, brackets.move(index, to) if index != to else [])
    draft.apply()


def remove_beat(draft: Draft, path: str) -> None:
    slot, brackets, index = listed(draft.outline.part(path))
    draft.change(slot.container, brackets.remove(index))
    draft.apply()


def set_shot(draft: Draft, path: str, kind: str, *arguments: Any, **options: Any) -> None:
    """Give a beat a new shot, such as `Fixed((0, -9, 4), fov=40)`, in place of any that it has."""
    call = draft.outline.part(path).call
    assert call
    if call.is_open or "shot" not in call.parameters:
        raise EditError(f"A shot cannot be added to the call at {call.expr.place}.")
    keyed = {name: options.pop(name) for name, value in list(options.items()) if isinstance(value, dict)}
    replaced = next((shot.call for shot in draft.outline.part(path).of_kind("shot")), None)
    words = [*map(code_of, arguments), *(f"{name}={code_of(value)}" for name, value in options.items())]
    site = call.named.get("shot", call.expr)
    code = f"{draft.name(site, f'director.camera.{kind}')}({', '.join(words)})"
    if "shot" in call.named:
        draft.change(site, [site.document.replacing(site.node, code)])
    else:
        draft.add_keyword(call, "shot", code, starts_a_line=len(code) > SHORT_SHOT)
    draft.apply()
    for name, keys in keyed.items():  # each on a line of its own, where it has room to grow
        if shot := draft.outline.part(f"{path}.shot").call:
            draft.add_keyword(shot, name, code_of(keys), starts_a_line=True)
            draft.apply()
    if replaced is not None and isinstance(callee := replaced.expr.node.func, ast.Name):
        document = draft.outline.program.document(replaced.expr.document.path)
        draft.change(Expr(document, document.tree), forgetting(document, callee.id))
        draft.apply()


def remove_argument(draft: Draft, owner: Part, name: str) -> None:
    """Take a keyword out of the call that makes `owner`, so that it has its default again."""
    call = owner.call
    if call is None or not any(keyword.arg == name for keyword in call.expr.node.keywords):
        raise EditError(f"The {name} of {owner.path} is not written as a keyword in its call, at {owner.expr.place}.")
    brackets = Brackets(call.expr.document, call.expr.node)
    draft.change(call.expr, brackets.remove(brackets.index(call.named[name].node)))
    draft.apply()


def listed(part: Part) -> tuple[Slot, Brackets, int]:
    """Return the list in which a beat or a key is written out, and its place there."""
    slot = part.slot
    if slot is None or (slot.key is not None and part.kind == "beat"):
        raise EditError(f"{part.path} is not written out in a list, at {part.expr.place}.")
    brackets = Brackets(slot.container.document, slot.container.node)
    return slot, brackets, brackets.index(slot.value.node)
