"""The playhead, and the ways to move it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from beats import RATE

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0)
LONGEST_FRAME = 0.5  # s; the rest of a stall is dropped


@dataclass
class Transport:
    """A playhead on a take of `ticks` ticks. The marked range runs from its start up to but not including its stop."""

    ticks: int
    tick: float = 0.0
    speed: float = 1.0
    direction: int = 0  # 1 forward, -1 backward, 0 paused
    marked: tuple[int, int] | None = None
    is_looping: bool = False

    @property
    def last(self) -> int:
        return self.ticks - 1

    @property
    def bounds(self) -> tuple[int, int]:
        """The marked range, or the whole take."""
        return self.marked or (0, self.ticks)

    def advance(self, seconds: float) -> None:
        if not self.direction:
            return
        tick = self.tick + self.direction * self.speed * min(seconds, LONGEST_FRAME) * RATE
        start, stop = self.bounds
        if self.is_looping and start <= self.tick < stop:
            self.tick = start + (tick - start) % (stop - start)
            return
        self.seek(tick)
        if self.tick != tick:
            self.pause()

    def seek(self, tick: float) -> None:
        self.tick = float(min(max(tick, 0), self.last))

    def pause(self) -> None:
        self.direction = 0
        self.seek(int(self.tick))

    def play(self, direction: int = 1) -> None:
        """Play from the playhead, or from the other end if there is nothing left to play."""
        start, stop = self.bounds if self.is_looping else (0, self.ticks)
        if not start <= self.tick + direction < stop:
            self.seek(start if direction > 0 else stop - 1)
        self.direction = direction

    def toggle(self) -> None:
        if self.direction:
            self.pause()
        else:
            self.play()

    def shuttle(self, direction: int) -> None:
        """Handle J and L: play in that direction at normal speed, and faster with each further press."""
        if self.direction == direction:
            self.change_speed(1)
        else:
            self.speed = 1.0
            self.play(direction)

    def change_speed(self, way: int) -> None:
        self.speed = next_of(SPEEDS, self.speed, way)

    def step(self, ticks: int) -> None:
        self.pause()
        self.seek(self.tick + ticks)

    def jump(self, stops: Sequence[float], way: int) -> None:
        """Move the playhead to the next of the sorted `stops` in that direction."""
        self.pause()
        self.seek(next_of(stops, self.tick, way))

    def mark(self, start: int, stop: int) -> None:
        start = min(max(start, 0), self.last)
        self.marked = start, min(max(stop, start + 1), self.ticks)

    def mark_in(self) -> None:
        start, stop = int(self.tick), self.bounds[1]
        self.mark(start, stop if stop > start else self.ticks)

    def mark_out(self) -> None:
        start, stop = self.bounds[0], int(self.tick) + 1
        self.mark(start if start < stop else 0, stop)

    def clear_marks(self) -> None:
        self.marked, self.is_looping = None, False

    def toggle_loop(self) -> None:
        self.is_looping = not self.is_looping

    def loop(self, start: int, stop: int) -> None:
        self.mark(start, stop)
        self.is_looping = True
        self.seek(start)
        self.direction = 1


def next_of(stops: Sequence[float], here: float, way: int) -> float:
    """Return the first of the sorted `stops` past `here`, going up if `way` is positive, or `here` if there is none."""
    index = bisect_right(stops, here) if way > 0 else bisect_left(stops, here) - 1
    return stops[index] if 0 <= index < len(stops) else here
