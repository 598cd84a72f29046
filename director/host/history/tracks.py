"""A track holds the values that one aspect of one thing has had, each from the tick at which it changed."""

from array import array
from bisect import bisect_right
from typing import Any

FOREVER = 2**31 - 1  # a tick after every other
UNKNOWN: Any = object()  # a value that equals no other


class Track:
    """A subclass says how its aspect is read and written. `read` returns `self.last` itself if nothing changed."""

    __slots__ = ("last", "ticks", "values")
    is_polled = False  # whether it can change without moving its node's change counter

    def __init__(self) -> None:
        self.ticks = array("i")
        self.values: list[Any] = []
        self.last: Any = UNKNOWN

    def read(self) -> Any:
        raise NotImplementedError

    def write(self, value: Any) -> None:
        raise NotImplementedError

    def live(self) -> Any:
        """A value that puts the running game's own state back when it is written."""
        return self.read()

    def leave(self) -> None:
        """Its node has left the scene."""

    def size_of(self, value: Any) -> int:
        """Roughly how many bytes it costs to keep `value`."""
        return 150

    def record(self, tick: int) -> int:
        """Note the present value if it is new, and return the bytes that this took."""
        value = self.read()
        return 0 if value is self.last else self.add(tick, value)

    def add(self, tick: int, value: Any) -> int:
        self.ticks.append(tick)
        self.values.append(value)
        self.last = value
        return self.size_of(value)

    def at(self, tick: float) -> Any:
        return self.values[max(bisect_right(self.ticks, tick) - 1, 0)]

    def span_at(self, tick: int) -> tuple[Any, int, int]:
        """The value at `tick`, and the ticks from which and until which it holds."""
        ticks, count = self.ticks, max(bisect_right(self.ticks, tick), 1)
        return (
            self.values[count - 1],
            ticks[count - 1] if count > 1 else 0,
            ticks[count] if count < len(ticks) else FOREVER,
        )

    def forget_before(self, tick: int) -> None:
        count = bisect_right(self.ticks, tick) - 1
        if count > 0:
            del self.ticks[:count], self.values[:count]
