"""Channels: values by tick. They are recorded as a game goes, or derived from others on demand."""

from __future__ import annotations

import re
from array import array
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from beats.arrays import Array
from beats.errors import SceneError

if TYPE_CHECKING:
    from beats.takes.take import Take

GAME_TIME = "time.game"  # s
CHANNEL_NAME = re.compile(r"\w+([.-]\w+)*")
FLUSH_EVERY = 512  # ticks
FIRST_CAPACITY = 4096  # ticks


@dataclass(frozen=True, eq=False)
class Derived:
    """Channels that follow from others. `compute(take, start, stop)` returns their rows for those ticks, by name.

    A row must not depend on which other rows were asked for. With `saved`, they go in the take file too.
    """

    names: tuple[str, ...]
    compute: Callable[[Take, int, int], Mapping[str, Array]]
    saved: bool = True

    def __post_init__(self) -> None:
        for name in self.names:
            _require_name(name)

    def rows(self, take: Take, start: int, stop: int) -> dict[str, Array]:
        """What `compute` gives, checked, and in float32 as in the file, so that a saved copy draws the same pixels."""
        computed, channels = self.compute(take, start, stop), {}
        for name in self.names:
            try:
                rows = np.asarray(computed[name])
                is_right = rows.dtype.kind in "biuf" and len(rows) == stop - start
            except (LookupError, TypeError, ValueError):
                is_right = False
            if not is_right:
                raise SceneError(
                    f"Derived channel {name!r} must have a row of numbers for each tick from {start} up to {stop}."
                    f'\n  Write: return {{"{name}": rows}}'
                )
            channels[name] = rows.astype(np.float32) if rows.dtype == np.float64 else rows
        return channels


def _require_name(name: object) -> None:
    if not isinstance(name, str) or not CHANNEL_NAME.fullmatch(name):
        raise SceneError(f"A channel's name is words joined by dots, such as 'truck.position', not {name!r}.")


class Column:
    """One growing channel, and its `place` among the numbers of a tick."""

    def __init__(self, first: Array, start: int, is_precise: bool, capacity: int) -> None:
        self.place = slice(start, start + first.size)
        self._float = np.float64 if is_precise else np.float32
        dtype = {"b": np.bool_, "i": np.int32, "u": np.int32, "f": self._float}[first.dtype.kind]
        self.hold(np.empty((capacity, *first.shape), dtype))

    def hold(self, rows: Array) -> None:
        self.rows, self._flat = rows, rows.reshape(len(rows), self.place.stop - self.place.start)

    def store(self, ticks: Array, start: int, stop: int) -> None:
        """Take its own numbers out of `ticks`, as rows `start` to `stop`."""
        if stop > len(self.rows):
            self._move_to(np.empty((2 * stop, *self.rows.shape[1:]), self.rows.dtype), start)
        fresh = self._flat[start:stop] = ticks[:, self.place]
        # A channel that began as the integer 0 may turn out to hold fractions.
        if self.rows.dtype.kind != "f" and self._flat[start:stop].tolist() != fresh.tolist():
            self._move_to(np.empty(self.rows.shape, self._float), start)
            self._flat[start:stop] = fresh

    def _move_to(self, rows: Array, filled: int) -> None:
        rows[:filled] = self.rows[:filled]
        self.hold(rows)


class Recorder(Mapping[str, Array]):
    """Collects one sample of every channel a tick, and reads back as arrays.

    A tick appends to a flat buffer, which is far cheaper than indexing numpy. One that is refused leaves nothing.
    """

    def __init__(self, precise: Collection[str] = ()) -> None:
        self.ticks = 0
        self._precise = {GAME_TIME, *precise}
        self._columns: dict[str, Column] = {}
        self._tick, self._pending = array("d"), array("d")
        self._writers: list[tuple[str, Callable[[Any], None], int]] = []  # with where in the tick each must end
        self._flushed = 0

    def append(self, sample: Mapping[str, Any]) -> None:
        if not self._columns:
            self._open(sample)
        if len(sample) != len(self._writers):
            raise self._names_changed(sample)
        tick = self._tick
        del tick[:]
        try:
            for name, write, end in self._writers:
                write(sample[name])
                if len(tick) != end:
                    raise self._shape_changed(name)
        except KeyError:
            raise self._names_changed(sample) from None
        except (TypeError, ValueError):
            raise SceneError(f"Channel {name!r} cannot hold {sample[name]!r} at tick {self.ticks}.") from None
        self._pending += tick
        self.ticks += 1
        if self.ticks - self._flushed >= FLUSH_EVERY:
            self._flush()

    def continue_from(self, past: Mapping[str, Array]) -> None:
        """Begin with a copy of the rows in `past`."""
        self._open({name: rows[0] for name, rows in past.items()})
        for name, rows in past.items():
            self._columns[name].hold(rows.copy())
        self.ticks = self._flushed = len(past[GAME_TIME])

    def __getitem__(self, name: str) -> Array:
        if self._flushed != self.ticks:
            self._flush()
        return self._columns[name].rows[: self.ticks]

    def __contains__(self, name: object) -> bool:
        return name in self._columns

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)

    def _open(self, sample: Mapping[str, Any]) -> None:
        end = 0
        for index, (name, value) in enumerate(sample.items()):
            _require_name(name)
            first = np.asarray(value)
            if first.dtype.kind not in "biuf":
                raise SceneError(f"Channel {name!r} must hold numbers, not {value!r}.")
            # Staggered, so that a live game never regrows every channel in one frame.
            self._columns[name] = Column(first, end, name in self._precise, FIRST_CAPACITY + 31 * index)
            end += first.size
            self._writers.append((name, self._writer_for(first), end))

    def _writer_for(self, first: Array) -> Callable[[Any], None]:
        if first.ndim == 0:
            return self._tick.append
        if first.ndim == 1 and first.size <= 16:
            return self._tick.extend
        return self._write_array

    def _write_array(self, value: Any) -> None:
        self._tick.frombytes(np.asarray(value, np.float64).tobytes())

    def _flush(self) -> None:
        ticks = np.frombuffer(self._pending).reshape(self.ticks - self._flushed, -1)
        with np.errstate(invalid="ignore"):  # a NaN is tried as an integer
            for column in self._columns.values():
                column.store(ticks, self._flushed, self.ticks)
        self._pending, self._flushed = array("d"), self.ticks

    def _names_changed(self, sample: Mapping[str, Any]) -> SceneError:
        names = ", ".join(sorted(map(repr, set(sample) ^ set(self._columns))))
        return SceneError(f"Every tick must have the same channels, but {names} came or went at tick {self.ticks}.")

    def _shape_changed(self, name: str) -> SceneError:
        shape = self._columns[name].rows.shape[1:]
        return SceneError(f"Channel {name!r} began with shape {shape} and changed it at tick {self.ticks}.")
