"""Cues that set a state, such as the music or a fade, which lasts until the next such cue or the end of their run."""

from __future__ import annotations

import math
from bisect import bisect_right
from typing import Literal, NamedTuple

from beats.clock import RATE
from beats.records import TICK_OF, Cue
from beats.takes.take import Take

Cause = Literal["cue", "end", "jump"]  # A cue fired, a run ended, or the story was paused or restored.


class Change(NamedTuple):
    """From `tick` on, `cue` is in force, or none is."""

    tick: int
    cue: Cue | None
    origin: int = 0  # the tick from which the cue counts its age; with `in_step`, that of the cue it replaced
    cause: Cause = "cue"


class Lasting:
    """Follows the cues of one name through a take, which may be growing.

    Each run has its own latest cue, and so has gameplay. The newest of the runs' is in force, and gameplay's is in
    force when no run has one. A run's cue ends with the run, or `tail` seconds later if the run played to its end.
    """

    def __init__(self, take: Take, name: str) -> None:
        self.take, self._name = take, name
        self._changes: list[Change] = []
        self._held: dict[int | None, Change] = {}  # by run, oldest first
        self._cues_seen = self._jumps_seen = 0

    def between(self, start: float, stop: float) -> list[Change]:
        """Return the change that is in force at tick `start`, if there is one, and those up to and including `stop`."""
        self._catch_up()
        first = max(bisect_right(self._changes, start, key=TICK_OF) - 1, 0)
        return self._changes[first : bisect_right(self._changes, stop, key=TICK_OF)]

    def _catch_up(self) -> None:
        cues = self.take.cues_named(self._name)
        while self._cues_seen < len(cues):
            cue = cues[self._cues_seen]
            self._cues_seen += 1
            self._take_jumps(cue.tick)
            self._end_runs(cue.tick - 1)
            before = self._held.pop(cue.run, None)
            origin = before.origin if before and cue.data.get("in_step") else cue.tick
            self._held[cue.run] = Change(cue.tick, cue, origin)
            self._note(cue.tick, "cue")
        self._take_jumps(math.inf)
        self._end_runs(self.take.ticks - 1)

    def _take_jumps(self, until: float) -> None:
        """A pause or a resume comes after the cues of its tick, and any other jump comes before them."""
        jumps = self.take.log.jumps
        while self._jumps_seen < len(jumps):
            jump = jumps[self._jumps_seen]
            if jump.tick + (jump.kind in ("pause", "resume")) > until:
                return
            self._jumps_seen += 1
            self._end_runs(jump.tick - 1)
            carried = (cue for cue in jump.lasting if cue.name == self._name)
            self._held = {cue.run: Change(jump.tick, cue, cue.tick) for cue in carried}
            self._note(jump.tick, "jump")

    def _end_runs(self, until: int) -> None:
        for end, run in sorted((self._end_of(run), run) for run in self._held if run is not None):
            if end <= until:
                del self._held[run]
                self._note(int(end), "end")

    def _end_of(self, index: int) -> float:
        run, held = self.take.runs[index], self._held[index]
        if run.outcome == "running":
            return math.inf
        has_tail = run.outcome == "completed" and not run.beats[-1].skipped
        return max(run.end + has_tail * round(number(held.cue, "tail", 0.0) * RATE), held.tick)

    def _note(self, tick: int, cause: Cause) -> None:
        runs = (held for run, held in reversed(self._held.items()) if run is not None)
        held, changes = next(runs, self._held.get(None, Change(tick, None))), self._changes
        if not changes and held.cue is None:
            return
        if changes and held.cue is changes[-1].cue and cause != "jump":
            return
        if changes and changes[-1].tick == tick and changes[-1].cause != "jump":
            changes.pop()  # It was never in force.
        changes.append(Change(tick, held.cue, held.origin, cause))


def last_moving_tick(take: Take, tick: float) -> float:
    """Return `tick` or, if the story is paused then, the last moment before the pause."""
    count = bisect_right(take.log.jumps, tick, key=TICK_OF)
    jump = take.log.jumps[count - 1] if count else None
    return math.nextafter(jump.tick, -math.inf) if jump and jump.kind == "pause" else tick


def number(cue: Cue | None, key: str, default: float, lowest: float = 0.0, highest: float = 3600.0) -> float:
    """Return a number from a cue's data, held within limits. A take from a file may hold anything there."""
    value = cue.data.get(key) if cue else None
    return float(min(max(value, lowest), highest)) if isinstance(value, int | float) else default
