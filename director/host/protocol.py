"""What passes between our process and the game's. It is all plain data."""

import pickle
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, Literal, NamedTuple

import numpy as np

from beats.arrays import Array
from beats.errors import DirectorError
from beats.records import ClaimSpan, Cue, RunRecord
from director.camera.view import View
from director.overrides import Overrides

HISTORY_CAP = 512  # MB
PATIENCE = 15.0  # s that one frame may take
STARTING_PATIENCE = 3  # times as long, for the first frame
Size = tuple[int, int]

Offsets = tuple[tuple[str, tuple[float, ...]], ...]  # actors, each with how far from its place it is drawn


class GameError(DirectorError):
    """A game failed, or cannot do what was asked."""


class GameExited(GameError):
    """A game ended by its own wish."""


class Input(NamedTuple):
    """Something that the player did just before frame `tick`.

    `point` puts the pointer at (x, y), as fractions of the window from its top left, and `move` moves it by pixels.
    After `take_over`, choices are no longer answered for the player. `answer` gives the answer whose text is `key`.
    """

    tick: int
    kind: Literal["down", "up", "raw_down", "raw_up", "type", "point", "move", "leave", "take_over", "answer"]
    key: str = ""
    x: float = 0.0
    y: float = 0.0


class Spoken(NamedTuple):
    """A line that was heard from tick `start` up to `end`."""

    start: int
    end: int
    key: str
    speaker: str
    caption: str


@dataclass(frozen=True)
class Launch:
    file: Path
    size: Size | None = None  # None is the size that the game asks for
    seed: int = 0
    start: str | None = None  # a sequence to start at once
    arguments: tuple[str, ...] = ()
    patience: float = PATIENCE
    history: float = HISTORY_CAP
    runs_in_own_folder: bool = True  # or else in our working directory
    answers: tuple[str, ...] | None = None  # to its first choices; None leaves all choices to the player
    overrides: Overrides = field(default_factory=Overrides)


@dataclass(frozen=True)
class Ending:
    message: str
    is_failure: bool = True
    lacks_a_file: bool = False
    is_refusal: bool = False  # the game did nothing wrong, but lacks a sequence or an answer that was asked for

    def as_error(self) -> GameError:
        return (GameError if self.is_failure else GameExited)(self.message)


@dataclass
class StoryUpdate:
    """What the game's sequencers have added to the log. Runs and claims are given by their index in it."""

    cues: list[Cue] = field(default_factory=list)
    runs: dict[int, RunRecord] = field(default_factory=dict)
    claims: dict[int, ClaimSpan] = field(default_factory=dict)
    fields: dict[str, Any] = field(default_factory=dict)  # the log's other fields, where they have changed


@dataclass
class Update:
    """What has happened since the last update. The game has now played `ticks` frames."""

    ticks: int
    rows: dict[str, tuple[int, Array]]  # for each channel, a first tick and the rows from there on
    story: StoryUpdate
    spoken: dict[int, Spoken]  # by index
    size: Size | None  # None if the game has no window
    wanted_size: Size | None  # what it asked for after its window was open
    first_kept: int  # the oldest frame that can be drawn
    history_size: int  # bytes
    notices: list[str]  # of what cannot be rewound
    warnings: list[str]  # of what cannot be drawn on this machine
    holds_pointer: bool  # whether it wants relative movement, as for looking round
    is_y_up: bool
    files: list[Path]  # its source files, where there are new ones
    ending: Ending | None = None


@dataclass(frozen=True)
class Picture:
    size: Size
    raw: bytes  # as Panda3D keeps a texture: BGR or BGRA, bottom row first
    view: View | None  # with Z up
    projection: tuple[float, ...] | None  # from the world to clip space, for row vectors

    def pixels(self) -> Array:
        """Height × width × RGB bytes, top row first."""
        rows = np.frombuffer(self.raw, np.uint8).reshape(self.size[1], self.size[0], -1)
        return np.stack([rows[::-1, :, channel] for channel in (2, 1, 0)], axis=-1)


@dataclass(frozen=True)
class Answer:
    """The end of a call. Any number of updates may come before it."""

    value: Any = None
    error: str | None = None


def send(pipe: IO[bytes], message: object) -> None:
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()
