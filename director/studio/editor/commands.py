"""The edits that a key, a button or a menu makes."""

from __future__ import annotations

from itertools import count
from typing import Any

import numpy as np

from beats import Track
from director.camera import Rail, View
from director.camera.view import DEFAULT_FOV
from director.editing.errors import EditError
from director.editing.reading.parts import Part
from director.editing.reading.values import Value
from director.editing.writing import beats, cues, keys
from director.editing.writing.draft import Draft
from director.studio.editor.editor import Editor
from director.studio.editor.grips import place_in, time_in
from director.studio.editor.marks import WORLD
from director.studio.editor.placing import Placed, key_times

DECIMALS = 2  # of a place in metres
SAME_KEY = 2  # ticks within which a new key replaces one that is there


def add_beat(editor: Editor, beside: Part, *, is_before: bool = False) -> None:
    editor.edit("Add a beat", lambda draft: beats.add_beat(draft, beside.path, is_before=is_before))


def shift_beat(editor: Editor, beat: Part, way: int) -> None:
    siblings = beat.parent.children if beat.parent else [beat]
    if 0 <= (index := siblings.index(beat) + way) < len(siblings):
        editor.edit(f"Move {beat.name}", lambda draft: beats.move_beat(draft, beat.path, siblings[index].path))


def add_cue(editor: Editor, beat: Placed, tick: float) -> None:
    taken = {cue.name for cue in beat.part.of_kind("cue")}
    name = next(name for name in (f"cue_{number}" for number in count(1)) if name not in taken)
    place, in_seconds = place_in(beat, tick)
    editor.edit("Add a cue", lambda draft: cues.add_cue(draft, beat.part.path, name, place, in_seconds=in_seconds))


def add_key(editor: Editor, beat: Placed, track: Part, tick: float) -> None:
    """The new key has the value that the track already has there, so nothing moves yet."""
    time, owner = time_in(beat, track, tick), track.parent and track.parent.built

    def change(draft: Draft) -> str:
        if isinstance(track.built, Track):
            value = track.built.at(time)
        elif hasattr(owner, "eye") and key_times(track):
            value = owner.pose(WORLD, time).target if track.name == "aim" else owner.eye(WORLD, time)  # type: ignore[union-attr]
        else:
            raise EditError(f"Some keys of {track.name} are computed, at {track.expr.place}.")
        return _set_key(draft, beat, track, time, _rounded(value))

    editor.edit(f"Add a key to {track.name}", change)


def add_point(editor: Editor, key: Part) -> None:
    """Split the stretch of a path that leads on from a point, or that leads up to its last."""
    assert key.parent
    points = key.parent.children
    index = min(points.index(key), len(points) - 2)
    ends = [each.get("value") for each in points[index : index + 2]]
    if len(ends) == 2 and np.shape(ends[0]) == np.shape(ends[1]) != ():
        path, middle = key.parent.path, _rounded(np.mean(ends, axis=0))
        editor.edit("Add a point", lambda draft: keys.insert_point(draft, path, index + 1, middle))


def can_delete(part: Part | None) -> bool:
    is_beats_shot = part is not None and part.kind == "shot" and part.parent is not None and part.parent.kind == "beat"
    return is_beats_shot or (part is not None and part.kind in ("beat", "cue", "key"))


def delete(editor: Editor, part: Part | None) -> None:
    if part is None or part.parent is None or not can_delete(part):
        return
    parent, removers = part.parent, {"beat": beats.remove_beat, "cue": cues.remove_cue, "key": keys.remove_key}

    def change(draft: Draft) -> str:
        if part.kind == "shot":
            beats.remove_argument(draft, draft.outline.part(parent.path), "shot")
        else:
            removers[part.kind](draft, part.path)
        return parent.path

    editor.edit("Delete a key" if part.kind == "key" else f"Delete {part.name}", change)


def new_shot(editor: Editor, beat: Placed, view: View) -> None:
    """Film the beat from exactly this view."""
    editor.edit(f"New shot for {beat.part.name}", lambda draft: _stand(draft, beat.part, view))


def key_camera(editor: Editor, beat: Placed, tick: float, view: View) -> None:
    """Make the beat's camera pass through this view at `tick`. A shot that stood still becomes a rail."""
    shot = next(iter(beat.part.of_kind("shot")), None)
    u, eye, aim = 1.0 if tick >= beat.span.end - 1 else beat.u_at(tick), _rounded(view.position), _rounded(view.target)
    if u and not beat.has_a_clock:
        editor.refusal = f"The end of {beat.part.name} is not known in advance, so it can have a shot but no keys."
        return

    def change(draft: Draft) -> str:
        kind = shot and shot.call and shot.call.name
        if shot is not None and kind == "Rail" and not shot.get("relative"):
            return _key_rail(draft, beat, shot, u, eye, aim)
        if shot is None or kind != "Fixed" or not u or shot.get("position") is None:
            return _stand(draft, beat.part, view)
        options = {name: value.value for name, value in shot.values.items() if value.is_written}
        if any(_uses_a_name(value, shot) for value in shot.values.values() if value.is_written):
            raise EditError(f"The shot uses names, at {shot.expr.place}, which a rail would lose. N replaces it.")
        points = {0: options.pop("position"), u: eye}
        if "target" in options:
            options["aim"] = {0: options.pop("target"), u: aim}
            options.pop("avoids_walls", None)
        beats.set_shot(draft, beat.part.path, "Rail", points, **options)
        return f"{beat.part.path}.shot.points.1"

    editor.edit(f"Key the camera of {beat.part.name}", change)
    if (rail := editor.outline and editor.outline.parts.get(f"{beat.part.path}.shot")) and not editor.refusal:
        editor.refusal = _unkeyed(rail.built, view)


def _uses_a_name(value: Value, owner: Part) -> bool:
    return bool(value.locked) or value.site.via != owner.expr.via or any(_uses_a_name(p, owner) for p in value.parts)


def _unkeyed(shot: Any, view: View) -> str | None:
    """Say what of the view a key could not hold."""
    if isinstance(shot, Rail) and shot.aim is None:
        return "The key holds the camera's place. This rail goes on aiming at its subject or its target."
    if isinstance(shot, Rail) and round(lens := shot.fov or DEFAULT_FOV) != round(view.fov):
        return f"The key holds the camera's place and aim. A rail has one lens, so its fov stays {lens:g}."
    return None


def _stand(draft: Draft, beat: Part, view: View) -> str:
    lens = {} if round(view.fov) == DEFAULT_FOV else {"fov": round(view.fov)}
    beats.set_shot(
        draft, beat.path, "Fixed", _rounded(view.position), target=_rounded(view.target), **lens, avoids_walls=False
    )
    return f"{beat.path}.shot"


def _key_rail(draft: Draft, beat: Placed, shot: Part, u: float, eye: Any, aim: Any) -> str:
    """A rail that follows its subject goes on doing so. One with keys for its aim gets another."""
    tracks = {track.name: track for track in shot.of_kind("track")}
    if "points" not in tracks:
        raise EditError(f"The rail's points are computed, at {shot.expr.place}.")
    if "aim" in tracks:
        _set_key(draft, beat, tracks["aim"], u, aim)
    return _set_key(draft, beat, tracks["points"], u, eye)


def _set_key(draft: Draft, beat: Placed, track: Part, time: float, value: Any) -> str:
    times = key_times(track) or []
    if times and not keys.is_timed(track):
        keys.give_times(draft, track.path, times)
    reach = abs(time_in(beat, track, beat.span.start + SAME_KEY))
    return keys.set_key(draft, track.path, next((each for each in times if abs(each - time) <= reach), time), value)


def _rounded(value: Any) -> Any:
    numbers = np.round(np.asarray(value, float), DECIMALS).tolist()
    return tuple(numbers) if isinstance(numbers, list) else numbers
