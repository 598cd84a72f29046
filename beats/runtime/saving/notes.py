"""Turns a story's notes into JSON and back. A value that JSON lacks becomes a mapping with one `$` key."""

from __future__ import annotations

import math
from collections.abc import Mapping
from random import Random
from typing import Any

import numpy as np

from beats.errors import SaveError
from beats.story.tracks.animate import SavedKeys
from beats.story.tracks.rotation import Rotation
from beats.story.tracks.spline import Spline
from beats.story.tracks.track import Track

DEEPEST_NOTES = 32  # levels of lists and mappings
TRACKS = {kind.__name__: kind for kind in (Track, Spline, Rotation)}
VECTORS = {
    f"L{kind}{unit}"
    for unit in "fdi"
    for kind in ("Quaternion", "Rotation", *(k + n for k in ("VecBase", "Vector", "Point") for n in "234"))
}
MATRICES = {f"LMatrix{size}{unit}" for unit in "fd" for size in "34"}


def encode(value: Any, actors: Mapping[int, str], where: str, *, is_acts: bool = False, depth: int = 0) -> Any:
    """`actors` names the game's objects by their id. `where` says whose notes these are, for an error."""

    def inside(item: Any, key: object = None) -> Any:
        return encode(item, actors, where if key is None else f"{where}[{key!r}]", is_acts=is_acts, depth=depth + 1)

    kind = type(value)
    if value is None or kind in (bool, int, str):
        return value
    if isinstance(value, np.generic):
        return inside(value.item())
    if kind is float:
        return value if math.isfinite(value) else {"$float": repr(value)}
    if id(value) in actors:
        return {"$actor": actors[id(value)]}
    if depth > DEEPEST_NOTES:
        raise SaveError(f"{where} is nested more than {DEEPEST_NOTES} deep, or contains itself.")
    if kind is dict:
        if all(isinstance(key, str) and not key.startswith("$") for key in value):
            return {key: inside(item, key) for key, item in value.items()}
        return {"$dict": [[inside(key), inside(item, key)] for key, item in value.items()]}
    if kind in (list, tuple, set):
        items = [inside(item) for item in value]
        return items if kind is list else {f"${kind.__name__}": items}
    if kind is np.ndarray and value.dtype.kind in "biuf":
        return {"$array": [value.dtype.name, list(value.shape), inside(value.ravel().tolist())]}
    if kind.__module__ == "panda3d.core" and kind.__name__ in VECTORS:
        return {"$vector": [kind.__name__, inside([value[index] for index in range(len(value))])]}
    if kind.__module__ == "panda3d.core" and kind.__name__ in MATRICES:
        return {"$vector": [kind.__name__, inside([number for row in value for number in row])]}
    if kind is Random:
        return {"$random": inside(value.getstate())}
    if isinstance(value, Track):
        eases = value.ease if isinstance(value.ease, list | tuple) else [value.ease]
        if kind in TRACKS.values() and all(isinstance(each, str) for each in eases):
            return {"$track": [kind.__name__, value.plain_keys(), value.is_crowd, value.ease, value.loop]}
        if is_acts:
            return {"$keys": [value.plain_keys(), value.is_crowd]}
    if kind is SavedKeys:
        return inside(Track(value.keys, ease=abs))
    raise SaveError(
        f"{where} is a {kind.__name__}, which a save file cannot hold. Notes may hold numbers, text, lists, tuples, "
        "sets, dicts, arrays, Panda3D vectors, tracks with named easings, and the objects in actors=."
    )


def decode(value: Any, actors: Mapping[str, Any]) -> Any:
    if isinstance(value, list):
        return [decode(item, actors) for item in value]
    if not isinstance(value, dict):
        return value
    if len(value) != 1 or not (tag := next(iter(value))).startswith("$"):
        return {key: decode(item, actors) for key, item in value.items()}
    match tag, decode(value[tag], actors):
        case "$float", str(text):
            return float(text)
        case "$actor", str(name):
            if name not in actors:
                raise SaveError(f"The snapshot refers to the actor {name!r}, which is not in actors=.")
            return actors[name]
        case "$dict" | "$tuple" | "$set", list(items):
            return {"$dict": dict, "$tuple": tuple, "$set": set}[tag](items)
        case "$array", [str(dtype), list(shape), list(items)] if np.dtype(dtype).kind in "biuf":
            return np.array(items, dtype).reshape(shape)
        case "$vector", [str(name), list(numbers)] if name in VECTORS | MATRICES:
            from panda3d import core

            return getattr(core, name)(*numbers)
        case "$random", tuple(state):
            random = Random()
            random.setstate(state)
            return random
        case "$track", [str(name), keys, is_crowd, ease, loop] if name in TRACKS:
            return TRACKS[name](_keys(keys, is_crowd), ease=ease, loop=loop)
        case "$keys", [keys, is_crowd]:
            return SavedKeys(_keys(keys, is_crowd))
    raise ValueError(f"it holds an unknown kind of value, {tag}")


def _keys(pairs: Any, is_crowd: bool) -> Any:
    return [dict(each) for each in pairs] if is_crowd else dict(pairs)
