"""Preview cameras: an edit of a take, as derived channels that `--camera NAME` shows."""

import math
from collections.abc import Callable, Iterable, Mapping
from weakref import WeakKeyDictionary

import numpy as np

from beats import RATE, Derived, Moment, Take
from beats.arrays import Array
from director.camera.edit import Cut, Edit
from director.camera.subject import Subject
from director.camera.view import Point, View

VELOCITY_WINDOW = 0.5  # s


def preview_camera(name: str, cuts: Callable[[Take], Iterable[Cut]]) -> Derived:
    """For `Scene(derived=[...])`. `cuts(take)` lists the shots in seconds of the take. Subjects get a `Moment`."""
    names = tuple(f"{name}.{part}" for part in (*View._fields, "cuts"))
    edits: WeakKeyDictionary[Take, tuple[int, Edit]] = WeakKeyDictionary()

    def compute(take: Take, start: int, stop: int) -> Mapping[str, Array]:
        if take not in edits or edits[take][0] != take.ticks:
            edits[take] = take.ticks, Edit(cuts(take))
        edit = edits[take][1]
        rows = [(*edit.view(take.at(tick), tick / RATE), edit.jumps(tick / RATE)) for tick in range(start, stop)]
        kinds = *(np.float32 for _ in View._fields), np.int32
        return {names[part]: np.array([row[part] for row in rows], kind) for part, kind in enumerate(kinds)}

    return Derived(names, compute, saved=False)


def tracked(actor: str, radius: float = 1.0, *, up: float = 0.0, steady: float = 0.0) -> Callable[[Moment], Subject]:
    """The subject `up` metres above `ACTOR.position`.

    It faces as `ACTOR.hpr` does. With `steady`, it faces the way that it has travelled in that many seconds,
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
