"""Adds and removes the keys of a track or the points of a path, and sets their easing."""

from typing import Any

from director.editing.errors import EditError
from director.editing.reading.document import Splice
from director.editing.reading.parts import Part
from director.editing.reading.values import Value
from director.editing.writing.beats import listed
from director.editing.writing.brackets import Brackets
from director.editing.writing.draft import Draft
from director.editing.writing.literals import code_of


def keys_in_order(track: Part) -> list[Part]:
    """Return the keys by time. The points of a path have no times, and stay as they are written."""
    keys = track.of_kind("key")
    return sorted(keys, key=lambda key: key.get("time")) if is_timed(track) else keys


def is_timed(track: Part) -> bool:
    return all(isinstance(key.get("time"), int | float) for key in track.children)


def easing_of(track: Part) -> Value | None:
    """Return the `ease` of a track, or of the rail whose points it holds."""
    return track.values.get("ease") or (track.parent.values.get("ease") if track.parent else None)


def eases_each_move(track: Part) -> bool:
    """A spline or a rail eases only its two ends."""
    return (ease := easing_of(track)) is not None and "hold" in ease.choices


def set_key(draft: Draft, path: str, time: float, value: Any) -> str:
    """Give a track a key at `time`, or change the one that it has there. Return the key's path."""
    track = draft.outline.part(path)
    if not is_timed(track):
        raise EditError(f"The times of {path} are not all written out, at {track.expr.place}.")
    keys = keys_in_order(track)
    if same := next((key for key in keys if key.get("time") == time), None):
        draft.set(same.values["value"].path, value)
        return same.path
    earlier = [key for key in keys if key.get("time") < time]
    slot, brackets, index = listed(earlier[-1] if earlier else keys[0])
    draft.change(slot.container, brackets.insert(index + bool(earlier), f"{code_of(time)}: {code_of(value)}"))
    if (eases := _listed_eases(track)) is not None:  # the move that is split eases alike on both sides
        move = min(max(len(earlier) - 1, 0), len(eases.parts) - 1)
        _change_eases(draft, eases, move, eases.parts[move].site.code)
    draft.apply()
    return next(key.path for key in draft.outline.part(path).children if key.get("time") == time)


def insert_point(draft: Draft, path: str, index: int, point: Any) -> str:
    """Put a point into a path that has no times, before the one at `index`. Return its path."""
    keys = draft.outline.part(path).children
    slot, brackets, place = listed(keys[min(index, len(keys) - 1)])
    draft.change(slot.container, brackets.insert(place + (index >= len(keys)), code_of(point)))
    draft.apply()
    return f"{path}.{index}"


def give_times(draft: Draft, path: str, times: list[float]) -> None:
    """Turn a list of points into a mapping from these times to them."""
    track = draft.outline.part(path)
    brackets, (start, end) = Brackets(track.expr.document, track.expr.node), track.expr.document.span(track.expr.node)
    if len(brackets.items) != len(times) or any(
        key.slot and key.slot.container.node is not track.expr.node for key in track.children
    ):
        raise EditError(f"The points of {path} are not written out one by one, at {track.expr.place}.")
    keys = [
        Splice(item.start, item.start, f"{code_of(time)}: ") for item, time in zip(brackets.items, times, strict=True)
    ]
    is_bare = start == brackets.items[0].start
    draft.change(track.expr, [Splice(start, start + (not is_bare), "{"), *keys, Splice(end - (not is_bare), end, "}")])
    draft.apply()


def remove_key(draft: Draft, path: str) -> None:
    key = draft.outline.part(path)
    assert key.parent
    slot, brackets, index = listed(key)
    draft.change(slot.container, brackets.remove(index))
    if (eases := _listed_eases(key.parent)) is not None:
        if len(eases.parts) == 1:
            draft.write(eases, eases.value[0])
        else:
            _change_eases(draft, eases, min(keys_in_order(key.parent).index(key), len(eases.parts) - 1), None)
    draft.apply()


def ease_from(track: Part, key: Part) -> str | None:
    """Return the easing of the move that leaves a key, or for the last key, of the one that reaches it."""
    ease = easing_of(track)
    if ease is None or not isinstance(ease.value, list | tuple):
        return ease.value if ease else None
    return ease.value[min(keys_in_order(track).index(key), len(ease.value) - 1)] if ease.value else None


def set_ease(draft: Draft, path: str, name: str) -> None:
    """Set the easing that `ease_from` gives for a key."""
    key = draft.outline.part(path)
    assert key.parent
    keys, ease = keys_in_order(key.parent), easing_of(key.parent)
    if ease is None:
        raise EditError(f"{key.parent.path} has no easing.")
    if eases_each_move(key.parent) and len(keys) > 2 and name != ease_from(key.parent, key):
        names = [ease_from(key.parent, each) for each in keys[:-1]]
        names[min(keys.index(key), len(names) - 1)] = name
        draft.write(ease, names)
    elif name != ease_from(key.parent, key):
        draft.write(ease, [name] if ease.parts else name)
    draft.apply()


def _listed_eases(track: Part) -> Value | None:
    ease = track.values.get("ease")
    return ease if ease is not None and ease.parts else None


def _change_eases(draft: Draft, eases: Value, index: int, added: str | None) -> None:
    brackets = Brackets(eases.site.document, eases.site.node)
    if len(brackets.items) != len(eases.parts):
        raise EditError(f"The easings are not written out one by one, at {eases.place}.")
    draft.change(eases.site, brackets.remove(index) if added is None else brackets.insert(index, added))
