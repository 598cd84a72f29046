"""The points of a beat that lie in the world, the paths through them, and how an edit changes the picture."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from beats import Moment, Take, Track
from beats.arrays import Array
from beats.story.cues import SHOT_CUE
from director.camera import Shot, Subject, View
from director.editing.reading.building import is_number
from director.editing.reading.outline import Outline
from director.editing.reading.parts import Part
from director.editing.reading.values import Value
from director.stage.render.viewpoint import view_of
from director.studio.editor.placing import Placed, counts_seconds, placed_beat
from director.studio.overlays import lone_actors

POINT_NAMES = ("position", "start", "end", "target", "offset", "to", "toward")
POSITION_TRACKS = ("pos", "position")
PATH_STEPS = 48
SAME_PLACE = 0.02  # m, within which an actor is taken to be on a track
WORLD = Subject((0.0, 0.0, 0.0))


class Mark(NamedTuple):
    """A value that is a point. It may be measured from a subject, or leave its height to the ground."""

    value: Value
    part: Part
    frame: Subject = WORLD
    ground: float = 0.0

    @property
    def point(self) -> Array:
        return np.array(self.frame.point(*(*self.value.value, self.ground)[:3]))

    def numbers_for(self, point: Array) -> list[float]:
        x, y, z = (point - self.frame.position).tolist()
        sin, cos = math.sin(math.radians(self.frame.heading)), math.cos(math.radians(self.frame.heading))
        return [x * cos + y * sin, y * cos - x * sin, z][: len(self.value.value)]


@dataclass
class Figure:
    """What one shot or act puts in the world."""

    owner: Part
    marks: list[Mark] = field(default_factory=list)
    paths: list[Array] = field(default_factory=list)


class Shifted(Moment):
    """A moment in which some actors are drawn away from where the take has them."""

    def __init__(self, moment: Moment, moved: dict[str, Array]) -> None:
        super().__init__(moment.take, moment.exact_tick)
        self.moved = moved

    def __getitem__(self, name: str) -> Any:
        actor, _, channel = name.rpartition(".")
        value = super().__getitem__(name)
        return value + self.moved[actor] if channel == "position" and actor in self.moved else value


def figures_of(beat: Placed, filmed: Outline, moment: Moment) -> list[Figure]:
    figures = []
    for owner in (part for part in beat.part.walk() if part.kind in ("shot", "act")):
        figure, actor = Figure(owner), _actor_of(owner, beat)
        is_relative = owner.kind == "shot" and (bool(owner.get("relative")) or "offset" in owner.values)
        frame = subject_at(beat, moment) if is_relative else WORLD
        route = _route(beat, actor)
        for part, value in _points(owner, beat, filmed):
            here = Mark(value, part, WORLD if value.name == "target" else frame)
            nearest = route[np.linalg.norm(route[:, :2] - value.value[:2], axis=1).argmin(), 2] if len(route) else 0.0
            figure.marks.append(here._replace(ground=float(nearest)))
        figure.paths = list(_paths(owner, figure.marks, route, subject_at(beat, moment)))
        figures += [figure] if figure.marks or figure.paths else []
    return figures


def moved_actors(beat: Placed, filmed: Outline, moment: Moment) -> dict[str, Array]:
    """How far the beat's edited tracks and marks put each actor from where the take has it."""
    moved, u = {}, beat.span.u_at(moment.exact_tick)
    for part in beat.part.walk():
        before = filmed.parts.get(part.path)
        if before is None:
            continue
        if isinstance(part.built, Track) and (actor := _rider(before, beat)) and part.built.value_shape == (3,):
            time = _time(part, beat, moment.exact_tick)
            moved[actor] = part.built.at(time) - before.built.at(time)
        elif (actor := _actor_of(part, beat)) and (now := _destination(part)) and (then := _destination(before)):
            moved[actor] = np.array([now[0] - then[0], now[1] - then[1], 0.0]) * u
    return {actor: offset for actor, offset in moved.items() if offset.any()}


def filming_beat(outline: Outline, take: Take, tick: float) -> Placed | None:
    """The beat whose shot is on screen. A beat with no shot holds the one before it."""
    for run, span, _ in reversed(take.at(tick).playing):
        index = take.runs.index(run)
        for earlier in reversed(run.beats[: run.beats.index(span) + 1]):
            beat = placed_beat(outline, take, index, earlier)
            if beat is None or getattr(beat.part.built, "wants_camera", False):
                return beat
    return None


def edited_view(shown: Outline, filmed: Outline, moment: Moment) -> View | None:
    """The view through a shot that has been edited since the take was made, before blends and walls."""
    beat = filming_beat(shown, moment.take, moment.exact_tick)
    shot = beat and getattr(beat.part.built, "shot", None)
    if beat is None or not isinstance(shot, Shot):
        return None
    before = filmed.parts.get(beat.part.path)
    if before is not None and repr(getattr(before.built, "shot", None)) == repr(shot):
        return None
    seconds = (moment.exact_tick - beat.span.start) / beat.ticks_a_second
    return shot.view(subject_at(beat, moment), seconds, u=beat.span.u_at(moment.exact_tick))


def subject_at(beat: Placed, moment: Moment) -> Subject:
    """What the beat films, as nearly as the take tells. A channel is at a figure's feet, so the aim gives a height."""
    cue, cast = moment.last(SHOT_CUE), next((run.cast for run, span, _ in moment.playing if span is beat.span), {})
    names = [cast.get(name, name) for name in getattr(beat.part.built, "subject_names", ())]
    names = [name for name in names or (cue.data.get("subject", []) if cue else []) if _is_lone(moment, name)]
    view = view_of(moment)
    if not names:
        return Subject(np.add(view.eye, np.array(view.axes[1]) * (view.focus or 10.0)).tolist())
    centre = np.mean([moment[f"{name}.position"] for name in names], axis=0)
    if cue is not None and cue.data.get("kind"):
        aimed = np.add(view.eye, np.array(view.axes[1]) * view.local(centre)[1])
        centre[2] = aimed[2] if math.dist(aimed[:2], centre[:2]) < 0.1 * math.dist(view.eye, centre) else centre[2]
    return Subject(centre.tolist(), float(moment.get(f"{names[0]}.hpr", (0.0,))[0]))


def _points(owner: Part, beat: Placed, filmed: Outline) -> Iterator[tuple[Part, Value]]:
    found = [(owner, value) for name, value in owner.values.items() if name in POINT_NAMES]
    for track in owner.of_kind("track"):
        before = filmed.parts.get(track.path)
        if not isinstance(track.built, Track) or track.name in POSITION_TRACKS or (before and _rider(before, beat)):
            found += [(key, key.values["value"]) for key in track.children]
    sizes = (3,) if owner.kind == "shot" or owner.name == "animate" else (2, 3)
    for part, value in found:
        if value.kind == "list" and value.parts and len(value.value) in sizes and all(map(is_number, value.value)):
            yield part, value


def _paths(owner: Part, marks: list[Mark], route: Array, subject: Subject) -> Iterator[Array]:
    clock = np.linspace(0, 1, PATH_STEPS + 1)
    if isinstance(shot := owner.built, Shot) and shot.span is not None and shot.needs_subject | bool(marks):
        yield np.array([shot.eye(subject, u * shot.span) for u in clock])
    for track in owner.of_kind("track"):
        own = [mark for mark in marks if mark.part.parent is track]
        if own and isinstance(track.built, Track):
            yield track.built.at(clock * track.built.end)
        elif own and track.name == "aim":
            yield np.array([mark.point for mark in own])
    if owner.kind == "act" and _destination(owner) and len(route):
        yield np.array([route[0], *(mark.point for mark in marks)])


def _rider(track: Part, beat: Placed) -> str | None:
    """The actor that the take shows on a track, if there is one."""
    if not isinstance(track.built, Track) or track.built.value_shape != (3,):
        return None
    tick = min((beat.span.start + beat.span.end) // 2, beat.take.ticks - 1)
    there, moment = track.built.at(_time(track, beat, tick)), beat.take.at(tick)
    return next(
        (name for name in lone_actors(beat.take) if math.dist(moment[f"{name}.position"], there) < SAME_PLACE), None
    )


def _time(track: Part, beat: Placed, tick: float) -> float:
    return (tick - beat.span.start) / beat.ticks_a_second if counts_seconds(track) else beat.span.u_at(tick)


def _actor_of(act: Part, beat: Placed) -> str | None:
    cast = next((run.cast for run, span, _ in beat.take.at(beat.span.start).playing if span is beat.span), {})
    name = cast.get(act.get("actor"), act.get("actor")) if isinstance(act.get("actor"), str) else None
    return name if name and _is_lone(beat.take.at(beat.span.start), name) else None


def _destination(act: Part) -> Any:
    last = next(
        (track.children[-1].get("value") for track in act.of_kind("track") if track.name == "to"), act.get("to")
    )
    return last if isinstance(last, list | tuple) and len(last) > 1 and all(map(is_number, last)) else None


def _route(beat: Placed, actor: str | None) -> Array:
    stop = min(beat.span.end + 1, beat.take.ticks)
    return (
        np.empty((0, 3)) if actor is None else beat.take.rows(f"{actor}.position", min(beat.span.start, stop - 1), stop)
    )


def _is_lone(moment: Moment, actor: str) -> bool:
    return np.shape(moment.get(f"{actor}.position")) == (3,)
