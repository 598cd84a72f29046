"""What a scene sounds like, as plain declarations. Nothing is decoded or synthesised until it is needed."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from beats.arrays import Array
from beats.records import Clip, Cue
from media.errors import MediaError

Pixels = NDArray[np.uint8]  # height × width × RGB, top row first
Sound = str | Path | Callable[[np.random.Generator], ArrayLike]  # a file, or a function that makes mono samples
Portrait = Callable[[float, float], Pixels]  # of the seconds into a line, and its loudness then, from 0 to 1
Rows = Callable[[str], Array]  # a channel's rows for the ticks being mixed


@dataclass(frozen=True)
class Line:
    """What a `transmission` cue says. With no file it is a caption alone.

    Line("Truck on the road!", "Lookout", file=HERE / "warning.opus")
    """

    caption: str = ""
    speaker: str = ""
    file: str | Path | None = None
    call_sign: str = ""  # heads the comms square; the speaker by default
    portrait: Portrait | None = None  # fills the square where the file has no film
    priority: int = 0
    patience: float = 0.6  # s that it may wait for the radio to clear
    film_always: bool = False  # show the file's film even if the cue asks for no video
    clip: Clip | None = None  # the file's length and hash if they are known, which saves decoding it to simulate
    gain: float = 0.0  # dB
    radio: bool = False  # it begins and ends with the click and hiss of a radio's squelch


@dataclass(frozen=True)
class Effect:
    """A sound that each cue named `cue` starts, at the cue's `position` if it has one.

    Effect("boom", HERE / "boom.wav", reach=900)
    """

    cue: str
    sound: Sound
    gain: float = 0.0  # dB
    reach: float | None = 600.0  # m at which it has faded to nothing; None is heard alike everywhere
    when: Callable[[Cue], object] | None = None
    spread: float = 0.0  # semitones either way, drawn for each cue from the take's seed
    throttle: float = 0.0  # s; at most one starts in each span this long, for each `actor` or `by` in the cues

    def __post_init__(self) -> None:
        _require_reach(self.reach, f"The effect of cue {self.cue!r}")


@dataclass(frozen=True)
class Loop:
    """A sound that never stops. With an `actor` it comes from `ACTOR.position`, with its Doppler shift.

    Loop(engine, actor="truck", level=lambda rows: rows("truck.speed") / 20)
    """

    sound: Sound
    actor: str | None = None
    gain: float = 0.0  # dB
    reach: float = 400.0  # m
    level: Callable[[Rows], ArrayLike] | None = None  # a factor for each tick

    def __post_init__(self) -> None:
        _require_reach(self.reach, "A loop")


@dataclass(frozen=True)
class Sounds:
    """A scene's `sounds`: its lines by key, its effects, its loops, and its pieces of music by key."""

    lines: Mapping[str, Line] = field(default_factory=dict)
    effects: Sequence[Effect] = ()
    loops: Sequence[Loop] = ()
    music: Mapping[str, Sound] = field(default_factory=dict)  # A function may return samples × (left, right).


def _require_reach(reach: float | None, whose: str) -> None:
    if reach is not None and not reach > 0:
        raise MediaError(f"{whose} needs a reach of more than 0 metres, not {reach!r}.")
