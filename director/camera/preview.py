"""Preview cameras: an edit of a take, as derived channels that `--camera NAME` shows."""

import math
from collections.abc import Callable, Iterable, Mapping

import numpy as np

from beats import RATE, Derived, Moment, Take
from beats.arrays import Array
from director.camera.edit import Choice, Cut, Edit
from director.camera.shake import Shake
from director.camera.subject import Subject
from director.camera.view import Point, View

VELOCITY_WINDOW = 0.5  # s


def preview_camera(
    name: str, cuts: Callable[[Take], Iterable[Cut | Choice]], shakes: Mapping[str, float] | None = None
) -> Derived:
    """Make a camera for `Scene(derived=[...])`. `cuts(take)` lists the shots, timed in seconds of the take.

    Subject functions receive a `Moment`. `shakes` gives the degrees by which each cue of that name jolts the camera.
    """
    names = tuple(f"{name}.{part}" for part in (*View._fields, "cuts"))

    def edit_of(take: Take) -> Edit:
        edits = vars(take).setdefault("_edits", {})  # kept on the take, since its cuts refer back to it
        ticks, earlier = edits.get(cuts, (None, None))
        if earlier is not None and ticks == take.ticks:
            return earlier
        edit = Edit(cuts(take))
        if earlier is not None:
            edit.keep_choices_of(earlier)
        edits[cuts] = take.ticks, edit
        return edit

    def row(edit: Edit, moment: Moment) -> tuple[object, ...]:
        view = edit.view(moment, moment.seconds)
        for cue, degrees in (shakes or {}).items():
            for _, age in moment.recent(cue, Shake().damping, viewer_time=True):
                view = view.turned(Shake(degrees=degrees).update(age))
        return *view, edit.jumps(moment.seconds)

    def compute(take: Take, start: int, stop: int) -> Mapping[str, Array]:
        edit = edit_of(take)
        rows = [row(edit, take.at(tick)) for tick in range(start, stop)]
        kinds = *(np.float32 for _ in View._fields), np.int32
        return {names[part]: np.array([row[part] for row in rows], kind) for part, kind in enumerate(kinds)}

    return Derived(names, compute, saved=False)


def tracked(actor: str, radius: float = 1.0, *, up: float = 0.0, steady: float = 0.0) -> Callable[[Moment], Subject]:
    """Return a function that gives the subject `up` metres above `ACTOR.position`.

    The subject faces as `ACTOR.hpr` does. With `steady`, it faces the way that it has travelled in that many seconds,
    which calms a `Follow` and suits things that roll.
    """

    def subject(moment: Moment) -> Subject:
        x, y, z = moment[f"{actor}.position"].tolist()
        heading = float(moment.get(f"{actor}.hpr", (0.0,))[0])
        if steady:
            dx, dy, _ = _velocity(moment, actor, steady)
            heading = math.degrees(math.atan2(-dx, dy)) if dx or dy else heading
        return Subject((x, y, z + up), heading, radius, _velocity(moment, actor, VELOCITY_WINDOW))

    return subject


def _velocity(moment: Moment, actor: str, seconds: float) -> Point:
    """The actor's mean velocity over the last `seconds`."""
    take, stop = moment.take, moment.tick + 1
    start = max(moment.tick - round(seconds * RATE), 0)
    if f"{actor}.cuts" in take:  # the jump of a respawn is not travel
        counts = take.rows(f"{actor}.cuts", start, stop)
        start += int((counts == counts[-1]).argmax())
    path = take.rows(f"{actor}.position", start, stop)
    x, y, z = ((path[-1] - path[0]) / seconds).tolist()
    return x, y, z
