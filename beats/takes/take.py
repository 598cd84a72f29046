"""A take: the record from which everything seen, heard or asserted is computed."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

import numpy as np

from beats.arrays import Array
from beats.clock import RATE
from beats.errors import SceneError, UnknownNameError
from beats.records import ClaimSpan, Clip, Cue, Jump, RunRecord
from beats.takes.blending import Blend
from beats.takes.channels import GAME_TIME, Derived
from beats.takes.moment import Moment
from beats.takes.recorder import Recorder

DERIVE_AT_ONCE = 2048  # ticks; bounds the memory of a derivation


@dataclass
class Log:
    """Everything in a take except its channels. It is stored as `take.json`."""

    scene: str
    seed: int
    runs: list[RunRecord] = field(default_factory=list)
    cues: list[Cue] = field(default_factory=list)
    claims: list[ClaimSpan] = field(default_factory=list)
    pilot: str | None = None  # None if a person flew
    clips: dict[str, Clip] = field(default_factory=dict)
    constants: dict[str, Any] = field(default_factory=dict)  # the dimensions and terrain it was made with
    beat_names: dict[str, list[str]] = field(default_factory=dict)  # by sequence, reached or not
    cue_names: list[str] = field(default_factory=list)  # every cue that could have fired
    jumps: list[Jump] = field(default_factory=list)
    blends: dict[str, Blend] = field(default_factory=dict)  # how channels are interpolated, where it was declared
    channel_spans: dict[str, list[tuple[int, int | None]]] = field(default_factory=dict)  # of those that came or went


class Take:
    """Channels by tick, cues, and each run's beats. A live game's take grows as it is played.

    take["player.position"]  # T×3
    take.at(750.5)["player.position"]  # half-way between two ticks
    """

    def __init__(self, log: Log, stored: Mapping[str, Array], derived: Iterable[Derived] = ()) -> None:
        self.log = log
        self.stored = stored
        self.scene_file: str | None = None  # known only of a take made in this process, and never saved
        self.game_file: str | None = None  # likewise, for a game that was run unchanged
        self.pieces: Collection[tuple[str, str]] = ()  # likewise: its stories' music, each with the story's file
        self.derived: dict[str, Derived] = {}
        self._whole: dict[Derived, Mapping[str, Array]] = {}
        self._window: dict[Derived, tuple[int, int, Mapping[str, Array]]] = {}
        self._by_name: dict[str, list[Cue]] = {}
        self._indexed = 0
        self.derive_with(derived)

    @property
    def scene(self) -> str:
        return self.log.scene

    @property
    def seed(self) -> int:
        return self.log.seed

    @property
    def runs(self) -> list[RunRecord]:
        return self.log.runs

    @property
    def cues(self) -> list[Cue]:
        return self.log.cues

    @property
    def claims(self) -> list[ClaimSpan]:
        return self.log.claims

    @property
    def constants(self) -> dict[str, Any]:
        return self.log.constants

    @property
    def ticks(self) -> int:
        stored = self.stored
        return stored.ticks if isinstance(stored, Recorder) else len(stored.get(GAME_TIME, ()))

    @property
    def seconds(self) -> float:
        """The take's length in seconds of the viewer's time."""
        return self.ticks / RATE

    @property
    def channel_names(self) -> list[str]:
        return [*self.stored, *self.derived]

    @property
    def beat_names(self) -> list[str]:
        """The name of every beat that was reached or could have been."""
        written = (name for names in self.log.beat_names.values() for name in names)
        return list(dict.fromkeys([*written, *(span.name for run in self.runs for span in run.beats)]))

    @property
    def cue_names(self) -> list[str]:
        """The name of every cue that fired or could have fired."""
        self._index_cues()
        return list(dict.fromkeys([*self.log.cue_names, *self._by_name]))

    def derive_with(self, derived: Iterable[Derived]) -> None:
        """Add derived channels. A stored channel takes priority, so retuning a scene does not change a saved take."""
        self.derived |= {name: group for group in derived for name in group.names if name not in self.stored}

    def __contains__(self, name: str) -> bool:
        return name in self.stored or name in self.derived

    def exists(self, name: str, tick: int) -> bool:
        """Say whether the channel has a value at `tick`. One may begin and end in mid-take."""
        if (spans := self.log.channel_spans.get(name)) is None:
            return name in self
        count = bisect_right(spans, tick, key=itemgetter(0))
        return count > 0 and ((stop := spans[count - 1][1]) is None or tick < stop)

    def __getitem__(self, name: str) -> Array:
        """Return a whole channel, with the tick as its first axis."""
        if name in self.stored:
            return self.stored[name]
        group = self._group_of(name)
        if group not in self._whole or len(self._whole[group][name]) != self.ticks:
            chunks = list(self.derive_in_chunks(group))
            self._whole[group] = {each: np.concatenate([chunk[each] for chunk in chunks]) for each in group.names}
        return self._whole[group][name]

    def rows(self, name: str, start: int, stop: int) -> Array:
        """Return a channel's rows from tick `start` to `stop`. A derived channel is computed for only those ticks."""
        if name in self.stored:
            return self.stored[name][start:stop]
        group, stop = self._group_of(name), min(stop, self.ticks)
        if start >= stop:  # so that no `compute` has to know the shape of nothing
            return group.rows(self, 0, 1)[name][:0]
        if group in self._whole and len(self._whole[group][name]) >= stop:
            return self._whole[group][name][start:stop]
        first, last, rows = self._window.get(group, (0, -1, {}))
        if start < first or stop > last:
            first, last, rows = self._window[group] = start, stop, group.rows(self, start, stop)
        return rows[name][start - first : stop - first]

    def derive_in_chunks(self, group: Derived) -> Iterator[Mapping[str, Array]]:
        shapes: dict[str, tuple[int, ...]] = {}
        for start in range(0, self.ticks, DERIVE_AT_ONCE):
            chunk = group.rows(self, start, min(start + DERIVE_AT_ONCE, self.ticks))
            for name, rows in chunk.items():
                if shapes.setdefault(name, rows.shape[1:]) != rows.shape[1:]:
                    raise SceneError(f"Derived channel {name!r} changes its shape, {shapes[name]}, by tick {start}.")
            yield chunk

    def at(self, tick: float) -> Moment:
        """Return the state at `tick`, which may lie between two ticks and is clamped to the take."""
        return Moment(self, tick)

    def cues_named(self, name: str) -> list[Cue]:
        """Return the cues called `name` in order, including skipped ones. Do not change the list."""
        self._index_cues()
        return self._by_name.get(name, [])

    def _index_cues(self) -> None:
        cues = self.log.cues
        while self._indexed < len(cues):
            self._by_name.setdefault(cues[self._indexed].name, []).append(cues[self._indexed])
            self._indexed += 1

    def _group_of(self, name: str) -> Derived:
        if name not in self.derived:
            raise UnknownNameError.among(self.channel_names, "channel", name)
        return self.derived[name]

    def __repr__(self) -> str:
        return f"<Take of {self.scene}, seed {self.seed}: {self.seconds:.1f} s, {len(self.runs)} runs>"
