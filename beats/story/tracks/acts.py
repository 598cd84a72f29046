"""Acts that play tracks and animations on a beat's clock. They know their targets only by the methods they call."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from beats.clock import RATE
from beats.errors import UnknownNameError, authoring_error
from beats.story.tracks.track import Track

if TYPE_CHECKING:
    from beats.runtime.run import Run
    from beats.runtime.sequencer import Sequencer

FORM = "animate(ship, pos=Track({0: here, 1: there}))"


@dataclass(frozen=True, eq=False)
class Motion:
    """An act that can also be shown between ticks."""

    target: Any
    show: Callable[[Run, Any, float, float], None]  # of the run, the target, u and the seconds into the beat

    def __call__(self, run: Run, fraction: float = 0.0) -> None:
        target = self.target(run) if callable(self.target) else self.target
        if target is None or (hasattr(target, "is_empty") and not target):
            return
        progress = run.progress
        ticks = progress.span if run.u == 1 and run.is_skipping else progress.elapsed
        if fraction:
            ticks += fraction * (1.0 if run.playhead.beat.viewer_time else run.sequencer.time_scale)
        self.show(run, target, run.smooth_u if fraction else run.u, min(ticks, progress.span) / RATE)


def animate(target: Any, /, *, in_seconds: bool = False, **tracks: Track | Callable[[Run], Track]) -> Motion:
    """An act that gives `target` each track's value: by its `set_NAME` method, or else as its attribute NAME.

    Beat("land", 3, act=animate(ship, pos=descent, hpr=flare))  # the keys' times are u, unless `in_seconds`

    A list of targets takes a row each. A target that is a function of the run is asked on every tick, and a track
    that is one is asked as the beat begins. A target that is None or a removed `NodePath` is passed over.
    """
    if not tracks or not all(isinstance(track, Track) or callable(track) for track in tracks.values()):
        raise authoring_error("animate() takes tracks, each named for what it sets.", FORM)

    def show(run: Run, target: Any, u: float, seconds: float) -> None:
        for name, given in tracks.items():
            track = given if isinstance(given, Track) else _made_on_entry(run, given)
            time = (track.end if math.isinf(seconds) else seconds) if in_seconds else u
            value = track.at(time)
            try:
                (_assign_rows if isinstance(target, list | tuple) else _assign)(target, name, value)
            except TypeError as error:
                raise authoring_error(
                    f"set_{name} does not take values of shape {value.shape}: {error}", FORM
                ) from error

    return Motion(target, show)


def pose(actor: Any, animation: str, *, loop: bool = False, through: Track | None = None) -> Motion:
    """An act that poses a Panda3D `Actor`: the animation once over the beat, or in a `loop` at its own frame rate.

    Beat("wave", 2, act=pose(pilot, "wave"))

    The track `through` retimes it, from u to the share of the animation.
    """
    if loop and through is not None:
        raise authoring_error("A loop runs at the animation's own rate.", "loop=True or through=Track(...), not both")

    def show(run: Run, actor: Any, u: float, seconds: float) -> None:
        controls = actor.get_anim_controls(animation)  # one for each part and level of detail
        if not controls:
            raise UnknownNameError.among(actor.get_anim_names(), "animation", animation)
        for control in controls:
            frames = control.get_num_frames()
            if loop:
                control.pose(0 if math.isinf(seconds) else seconds * control.get_frame_rate() % frames)
            else:
                control.pose(min(max(u if through is None else through.at(u), 0), 1) * (frames - 1))

    return Motion(actor, show)


def smooth(sequencer: Sequencer) -> None:
    """After `advance`, carry each `animate` and `pose` on into the part of a tick that has not been played yet."""
    for outermost in (run for run in sequencer.runs if run.progress.record.parent is None):
        for run in reversed(outermost.playhead.nest()):  # the order in which a tick acts
            for act in run.playhead.beat.acts:
                if isinstance(act, Motion):
                    act(run, sequencer.fraction)


def _made_on_entry(run: Run, make: Callable[[Run], Track]) -> Track:
    key = f"track {id(make)} in {run.beat}"
    if key not in run.memo:
        run.memo[key] = make(run)
    if not isinstance(run.memo[key], Track):
        raise authoring_error(f"A function given to animate() returned {run.memo[key]!r}, not a track.", FORM)
    return run.memo[key]


def _assign(target: Any, name: str, value: Any) -> None:
    value = value if value.ndim else float(value)
    if (setter := getattr(target, f"set_{name}", None)) is not None:
        setter(tuple(value.tolist()) if np.ndim(value) == 1 else value)  # Panda3D takes a tuple for any vector
    elif hasattr(target, name):
        setattr(target, name, value)
    else:
        known = (each.removeprefix("set_") for each in dir(target) if not each.startswith("_"))
        raise UnknownNameError.among(known, f"setter or attribute of a {type(target).__name__}", name)


def _assign_rows(targets: Sequence[Any], name: str, rows: Any) -> None:
    if rows.shape[:1] != (len(targets),):
        raise authoring_error(
            f"{len(targets)} targets were given values of shape {rows.shape}.", "Track([keys, keys, ...])"
        )
    if not all(targets):  # None and a removed NodePath are false
        targets, rows = list(filter(None, targets)), rows[list(map(bool, targets))]
    if not targets:
        return
    if (setter := getattr(type(targets[0]), f"set_{name}", None)) is None:
        raise authoring_error(f"The targets in a list need a method set_{name}.", "animate(node_paths, pos=crowd)")
    columns = [column.data for column in rows.reshape(len(targets), -1).T]
    deque(map(setter, targets, *columns), maxlen=0)  # a loop that stays in C
