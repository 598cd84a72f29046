"""What a snapshot holds. Everything is keyed by name, so that it still fits after the story has been edited."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from beats.records import Cue, Kind
from beats.runtime.state import Clock, Progress, Standing


@dataclass
class SavedInstance:
    number: int
    sequence: str
    state: str
    is_watcher: bool
    cast: dict[str, str] | None
    ready_at: float  # game ticks
    progress: Progress
    beat: str
    kind: Kind
    fired: list[str]  # the keys of the beat's cues that have fired
    acts: list[str]  # the keys of the beat's acts
    poses: dict[str, Any] = field(default_factory=dict)  # of their targets
    # The rest says how the story was then, so that an edit can be noticed.
    line: str | None = None  # the key of the line that it is saying
    answers: list[str] | None = None  # all that its choice has
    claims: list[str] | None = None
    has_its_actors: bool = False


@dataclass
class SavedNotices:
    cues: list[tuple[Cue, int, int | None]] = field(default_factory=list)
    hooks: list[tuple[tuple[str, bool], int, int | None]] = field(default_factory=list)
    is_delivering: tuple[bool, bool] = (False, False)


@dataclass
class SavedState:
    seed: int
    clock: Clock
    held_since: int | None
    subject: str | None
    next_run: int
    next_instance: int
    memo: dict[str, Any]
    streams: dict[str, Any]
    standings: dict[str, Standing]
    instances: list[SavedInstance]
    claims: dict[str, int]
    recent_cues: list[Cue]
    lasting_cues: list[Cue]
    notices: SavedNotices
    steps: list[tuple[str, str, int, Any]]  # the rest of the tick: a method, its owner's kind and number, an argument
    nodes: dict[str, Any] = field(default_factory=dict)  # what the story animates, by actor and property


class Snapshot:
    """All that a sequencer remembered at one moment. It can be restored any number of times."""

    def __init__(self, state: SavedState, *, is_encoded: bool = False) -> None:
        self._state = state
        self._is_encoded = is_encoded  # whether the notes in it are still as a file holds them
        self._sequences: dict[int, Any] = {}  # by instance, so that a one-off needs no name
        self._runs: dict[int, Any] = {}  # the handles that the game may hold, by id
        self._shared: dict[int, Any] = {}  # the game's objects that notes refer to and that are never copied, by id
        self._actor_names: dict[int, str] = {}

    @property
    def tick(self) -> int:
        return self._state.clock.tick

    def to_data(self) -> dict[str, Any]:
        """Return it as versioned numbers, text, lists and mappings, to put in a save file of your own."""
        from beats.runtime.saving.save_file import to_data

        return to_data(self)

    @staticmethod
    def from_data(data: Any) -> Snapshot:
        """Read what `to_data` gave. Nothing that the data names is imported or run."""
        from beats.runtime.saving.save_file import from_data

        return from_data(data)

    def __reduce__(self) -> tuple[Any, ...]:
        return Snapshot.from_data, (self.to_data(),)

    def __deepcopy__(self, memo: object) -> Snapshot:
        return self  # a snapshot never changes

    def __repr__(self) -> str:
        return f"<Snapshot at tick {self.tick}>"
