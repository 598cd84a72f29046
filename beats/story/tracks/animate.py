"""`animate` plays tracks on a beat's clock. It knows its targets only by the methods that it calls."""

from __future__ import annotations

import copy
import math
import warnings
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from beats.arrays import Array
from beats.errors import UnknownNameError, authoring_error
from beats.story.acts import Act
from beats.story.source import Source
from beats.story.tracks.track import Track
from beats.story.types import Action, W

if TYPE_CHECKING:
    from beats.runtime.run import Run

FORM = "animate(ship, pos=Track({0: here, 1: there}))"
LATEST_KEY = 1.5  # in u. A key may lie a little past the end, to shape the curve with which a move leaves its beat


class SavedKeys(NamedTuple):
    """All that a save file can hold of a track whose easing or kind is the author's own code."""

    keys: Any


class Animate(Act[W]):
    def __init__(self, target: Any, tracks: dict[str, Track | Callable[[Run[W]], Track]], in_seconds: bool) -> None:
        if not tracks or not all(isinstance(track, Track) or callable(track) for track in tracks.values()):
            raise authoring_error("animate() takes tracks, each named for what it sets.", FORM)
        super().__init__(target)
        for name, track in tracks.items():
            if isinstance(track, Track) and not in_seconds:
                _warn_of_seconds(name, track, self.source)
        self.tracks = tracks
        self.in_seconds = in_seconds

    @property
    def label(self) -> str:
        return " ".join([super().label, *self.tracks])

    def prepare(self, run: Run[W]) -> dict[str, Track]:
        return {name: _made(make, run) for name, make in self.tracks.items() if not isinstance(make, Track)}

    def track(self, name: str, run: Run[W], memory: dict[str, Any]) -> Track:
        """Return the track that sets `name` in this run."""
        given = self.tracks[name]
        if isinstance(given, Track):
            return given
        if not isinstance(saved := memory.get(name), Track):
            with run._playhead.core.streams_held():  # straight play asked only once
                fresh = memory[name] = _made(given, run)
            if saved is not None:
                memory[name] = type(fresh)(saved.keys, ease=fresh.ease, loop=fresh.loop)
        return memory[name]

    def time(self, track: Track, u: float, seconds: float) -> float:
        return (track.end if seconds == math.inf else seconds) if self.in_seconds else u

    def show(self, run: Run[W], memory: Any, u: float, seconds: float) -> None:
        if (target := self.resolve(run)) is None:
            return
        for name in self.tracks:
            track = self.track(name, run, memory)
            try:
                assign = assign_rows if isinstance(target, list | tuple) else _assign
                assign(target, name, track, self.time(track, u, seconds))
            except UnknownNameError as error:  # it is raised from the game's loop, far from the line that is wrong
                raise UnknownNameError(f"{error} ({self.source})") from None
            except TypeError as error:
                problem = f"set_{name} does not take values of shape {np.shape(track.at(0))} ({self.source}): {error}"
                raise authoring_error(problem, FORM) from error

    def read_pose(self, run: Run[W]) -> list[list[Any]] | None:
        pose = [[_read(each, name) for name in self.tracks] if _exists(each) else [] for each in self._targets(run)]
        return None if any(value is None for values in pose for value in values) else pose

    def write_pose(self, run: Run[W], pose: list[list[Any]]) -> None:
        for target, values in zip(self._targets(run), pose, strict=False):
            for name, value in zip(self.tracks, values if _exists(target) else (), strict=False):
                getattr(target, f"set_{name}", partial(setattr, target, name))(value)

    def _targets(self, run: Run[W]) -> Sequence[Any]:
        target = self.resolve(run)
        return target if isinstance(target, list | tuple) else [target]


def animate(
    target: Callable[[Run[W]], object] | Any,
    /,
    *,
    in_seconds: bool = False,
    **tracks: Track | Callable[[Run[W]], Track],
) -> Action[W]:
    """Make an act that gives `target` each track's value, by its `set_NAME` method or else as its attribute NAME.

    Beat("land", 3, act=animate("ship", pos=descent, hpr=flare))  # the keys' times are u, unless `in_seconds`

    A list of targets takes a row each. A target that is a function of the run is asked on every tick, and a track
    that is one is asked as the beat begins. A target that is None or a removed `NodePath` is passed over.
    """
    return Animate(target, tracks, in_seconds)


def assign_rows(targets: Sequence[Any], name: str, track: Track, time: float) -> None:
    rows = np.asarray(track.at(time))
    if rows.shape[:1] != (len(targets),):
        problem = f"{len(targets)} targets were given values of shape {rows.shape}."
        raise authoring_error(problem, "Track([keys, keys, ...])")
    set_each(targets, f"set_{name}", [rows])


def set_each(targets: Sequence[Any], method: str, values: list[Array]) -> None:
    """Call each target's `method` with its row of each of `values`, as separate numbers."""
    if not all(targets):  # None and a removed NodePath are false
        is_present = list(map(bool, targets))
        targets, values = list(filter(None, targets)), [rows[is_present] for rows in values]
    if not targets:
        return
    if (setter := getattr(type(targets[0]), method, None)) is None:
        raise authoring_error(f"The targets in a list need a method {method}.", "animate(node_paths, pos=crowd)")
    columns = [column.data for rows in values for column in rows.reshape(len(targets), -1).T]
    deque(map(setter, targets, *columns), maxlen=0)  # a loop that stays in C


def _warn_of_seconds(name: str, track: Track, source: Source) -> None:
    """A beat may be meant to play only the start of a track, so this is no error."""
    if track.end >= LATEST_KEY and not track.loop:
        problem = f"The track for {name} has a key at {track.end:g}, but a beat's clock runs only from 0 to 1."
        advice = "If its keys are seconds, give animate() in_seconds=True."
        warnings.warn_explicit(f"{problem} {advice}", UserWarning, source.file, source.line)


def _made(make: Callable[[Run[W]], Track], run: Run[W]) -> Track:
    if not isinstance(track := make(run), Track):
        raise authoring_error(f"A function given to animate() returned {track!r}, not a track.", FORM)
    return track


def _assign(target: Any, name: str, track: Track, time: float) -> None:
    setter = getattr(target, f"set_{name}", None)
    if setter is None and not hasattr(target, name):
        known = (each.removeprefix("set_") for each in dir(target) if not each.startswith("_"))
        raise UnknownNameError.among(known, f"setter or attribute of a {type(target).__name__}", name)
    value: Any
    if track.is_crowd or len(track.value_shape) > 1:
        value = track.at(time)
        value = tuple(value.tolist()) if setter and value.ndim == 1 else value
    elif track.value_shape:
        value = (tuple if setter else np.array)(track.numbers_at(time))  # Panda3D takes a tuple for any vector
    else:
        (value,) = track.numbers_at(time)
    if setter is None:
        setattr(target, name, value)
    else:
        setter(value)


def _exists(target: Any) -> bool:
    return target is not None and bool(target or not hasattr(target, "is_empty"))


def _read(target: Any, name: str) -> Any:
    """Return a copy of the numbers that `name` holds, or None if it cannot be read or holds something else."""
    if hasattr(target, f"set_{name}"):
        value = getter() if (getter := getattr(target, f"get_{name}", None)) else None
    else:
        value = getattr(target, name, None)
    is_plain = isinstance(value, int | float | tuple | list | np.ndarray | np.number) or hasattr(value, "almost_equal")
    return copy.copy(value) if is_plain else None
