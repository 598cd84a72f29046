"""Collects a sample of every channel on each tick, and gives the channels back as arrays."""

from __future__ import annotations

import struct
from array import array
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import chain
from operator import itemgetter
from typing import Any

import numpy as np

from beats.arrays import Array
from beats.errors import SceneError
from beats.takes.channels import GAME_TIME, require_channel_name

FLUSH_EVERY = 512  # ticks
FIRST_CAPACITY = 4096  # ticks
LATE_CAPACITY = 64  # ticks, for a channel that begins in mid-take and may soon end

Packer = Callable[[Mapping[str, Any]], bytes | None]
Spans = dict[str, list[tuple[int, int | None]]]  # the ticks on which a channel existed; None while it still does


class Column:
    """One growing channel. It holds only its own ticks until it is read, so a short-lived one costs little."""

    def __init__(self, first: Array, origin: int, is_precise: bool, capacity: int) -> None:
        self.origin = self.filled = origin  # the tick of its first row, and the one after its last
        self._float = np.float64 if is_precise else np.float32
        dtype = {"b": np.bool_, "i": np.int32, "u": np.int32, "f": self._float}[first.dtype.kind]
        self.rows: Array = np.empty((capacity, *first.shape), dtype)

    def store(self, numbers: Array, start: int) -> None:
        """Take a row of `numbers` for each tick from `start`."""
        self._reach(start, start + len(numbers))
        place = slice(start - self.origin, start - self.origin + len(numbers))
        fresh = numbers.reshape(len(numbers), *self.rows.shape[1:])
        self.rows[place] = fresh
        # A channel that began as the integer 0 may turn out to hold fractions.
        if self.rows.dtype.kind != "f" and self.rows[place].tolist() != fresh.tolist():
            self.rows = self.rows.astype(self._float)
            self.rows[place] = fresh
        self.filled = start + len(numbers)

    def read(self, ticks: int) -> Array:
        if self.origin:
            blank = np.full((self.origin, *self.rows.shape[1:]), self._absent, self.rows.dtype)
            self.rows, self.origin = np.concatenate([blank, self.rows]), 0
        if self.filled < ticks:
            self._reach(ticks, ticks)
        return self.rows[:ticks]

    @property
    def _absent(self) -> float:
        return np.nan if self.rows.dtype.kind == "f" else 0

    def _reach(self, start: int, stop: int) -> None:
        """Make room up to tick `stop`, and mark the ticks before `start` that it missed."""
        used = self.filled - self.origin
        if stop - self.origin > len(self.rows):
            grown = np.empty((2 * (stop - self.origin), *self.rows.shape[1:]), self.rows.dtype)
            grown[:used] = self.rows[:used]
            self.rows = grown
        if start > self.filled:
            self.rows[used : start - self.origin] = self._absent
            self.filled = start


def _is_short(first: Array) -> bool:
    return first.ndim == 1 and first.size <= 16


def _packer_for(firsts: Mapping[str, Array]) -> Packer:
    """Return a function that packs a sample of numbers and short vectors with no loop in Python.

    It returns None for any other sample, which is then written channel by channel, so that a fault can be named.
    """
    numbers, vectors = ([name for name, first in firsts.items() if first.ndim == ndim] for ndim in (0, 1))
    if min(len(numbers), len(vectors)) < 2 or not all(not each.ndim or _is_short(each) for each in firsts.values()):
        return lambda sample: None
    get_numbers, get_vectors, sizes = itemgetter(*numbers), itemgetter(*vectors), [firsts[n].size for n in vectors]
    layout = struct.Struct(f"{len(numbers) + sum(sizes)}d")

    def pack(sample: Mapping[str, Any]) -> bytes | None:
        try:
            rows = get_vectors(sample)
            return layout.pack(*get_numbers(sample), *chain(*rows)) if [*map(len, rows)] == sizes else None
        except (KeyError, TypeError, struct.error):
            return None

    return pack


class Recorder(Mapping[str, Array]):
    """A tick appends to a flat buffer, which is far cheaper than indexing numpy. A refused tick leaves nothing.

    A channel may begin and end at any tick. `spans` then says when it existed, and it holds NaN or 0 elsewhere.
    """

    def __init__(self, precise: Collection[str], spans: Spans) -> None:
        self.ticks = 0
        self._precise, self._spans = {GAME_TIME, *precise}, spans
        self._columns: dict[str, Column] = {}
        self._tick, self._pending = array("d"), array("d")
        self._writers: list[tuple[str, Callable[[Any], None], int]] = []  # with where in the tick each must end
        self._pack: Packer = lambda sample: None
        self._flushed = 0

    def append(self, sample: Mapping[str, Any]) -> None:
        if len(sample) == len(self._writers) and (packed := self._pack(sample)):
            self._pending.frombytes(packed)
        else:
            if len(sample) != len(self._writers) or not self._write(sample, self._writers):
                self._change_channels(sample)
            self._pending += self._tick
        self.ticks += 1
        if self.ticks - self._flushed >= FLUSH_EVERY:
            self._flush()

    def continue_from(self, past: Mapping[str, Array]) -> None:
        """Begin with a copy of the rows in `past`."""
        self.ticks = self._flushed = len(past[GAME_TIME])
        for name, rows in past.items():
            column = self._columns[name] = Column(rows[0], 0, name in self._precise, 0)
            column.rows, column.filled = rows.copy(), self.ticks
        present = {name: rows[0] for name, rows in past.items() if self._spans.get(name, [(0, None)])[-1][1] is None}
        self._writers, self._pack = self._writers_for(present), _packer_for(present)

    def __getitem__(self, name: str) -> Array:
        if self._flushed != self.ticks:
            self._flush()
        return self._columns[name].read(self.ticks)

    def __contains__(self, name: object) -> bool:
        return name in self._columns

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)

    def _write(self, sample: Mapping[str, Any], writers: list[tuple[str, Callable[[Any], None], int]]) -> bool:
        """Lay the sample out in `_tick`, and say whether it had every channel."""
        tick = self._tick
        del tick[:]
        try:
            for name, write, end in writers:
                write(sample[name])
                if len(tick) != end:
                    raise self._shape_changed(name)
        except KeyError:
            return False
        except (TypeError, ValueError):
            raise SceneError(f"Channel {name!r} cannot hold {sample[name]!r} at tick {self.ticks}.") from None
        return True

    def _change_channels(self, sample: Mapping[str, Any]) -> None:
        firsts = {name: self._first_value(name, value) for name, value in sample.items()}
        writers = self._writers_for(firsts)
        self._write(sample, writers)
        self._flush()
        before = {name for name, _, _ in self._writers}
        for name in sorted(before - sample.keys()):
            spans = self._spans.setdefault(name, [(0, None)])
            spans[-1] = spans[-1][0], self.ticks
        for index, (name, first) in enumerate(firsts.items()):
            if name not in self._columns:
                # Staggered, so that a live game never regrows every channel in one frame.
                capacity = LATE_CAPACITY if self.ticks else FIRST_CAPACITY + 31 * index
                self._columns[name] = Column(first, self.ticks, name in self._precise, capacity)
            if self.ticks and name not in before:
                self._spans.setdefault(name, []).append((self.ticks, None))
        self._writers, self._pack = writers, _packer_for(firsts)

    def _first_value(self, name: str, value: Any) -> Array:
        if name in self._columns:
            return np.empty(self._columns[name].rows.shape[1:])
        require_channel_name(name)
        if (first := np.asarray(value)).dtype.kind not in "biuf":
            raise SceneError(f"Channel {name!r} must hold numbers, not {value!r}.")
        return first

    def _writers_for(self, firsts: Mapping[str, Array]) -> list[tuple[str, Callable[[Any], None], int]]:
        writers: list[tuple[str, Callable[[Any], None], int]] = []
        for name, first in sorted(firsts.items(), key=lambda item: item[1].ndim):  # the order that a packer uses
            write: Any = (
                self._tick.extend if _is_short(first) else self._write_array if first.ndim else self._tick.append
            )
            writers.append((name, write, (writers[-1][2] if writers else 0) + first.size))
        return writers

    def _write_array(self, value: Any) -> None:
        self._tick.frombytes(np.asarray(value, np.float64).tobytes())

    def _flush(self) -> None:
        if self.ticks == self._flushed:
            return
        ticks, start = np.frombuffer(self._pending).reshape(self.ticks - self._flushed, -1), 0
        with np.errstate(invalid="ignore"):  # a NaN is tried as an integer
            for name, _, end in self._writers:
                self._columns[name].store(ticks[:, start:end], self._flushed)
                start = end
        self._pending, self._flushed = array("d"), self.ticks

    def _shape_changed(self, name: str) -> SceneError:
        shape = self._columns[name].rows.shape[1:]
        return SceneError(f"Channel {name!r} began with shape {shape} and changed it at tick {self.ticks}.")
