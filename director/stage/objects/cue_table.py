"""Stores cues as rows of an array, for effects that are too many to loop over in each frame."""

from collections.abc import Callable, Sequence

import numpy as np

from beats import Cue, Moment, Take
from beats.arrays import Array
from beats.takes.channels import GAME_TIME


class CueTable:
    """`CueTable("footfall", 3, lambda cue: cue["position"]).recent(moment, 60)` is n×3 positions and n ages."""

    def __init__(self, name: str, width: int, row_of: Callable[[Cue], Sequence[float]]) -> None:
        self._name, self._row_of = name, row_of
        self._take: Take | None = None
        self._columns = np.empty((2 + width, 256))  # tick, game time, then the row
        self._read = self._count = 0

    def recent(self, moment: Moment, within: float) -> tuple[Array, Array]:
        """Return the rows and ages of the cues from the last `within` game seconds, oldest first."""
        self._catch_up(moment.take)
        ticks, times = self._columns[:2, : self._count]
        start, stop = times.searchsorted(moment.game_time - within), ticks.searchsorted(moment.tick, "right")
        return self._columns[2:, start:stop].T, moment.game_time - times[start:stop]

    def _catch_up(self, take: Take) -> None:
        if take is not self._take:
            self._take, self._read, self._count = take, 0, 0
        cues = take.cues_named(self._name)
        for cue in cues[self._read :]:
            if cue.skipped:
                continue
            if self._count == self._columns.shape[1]:
                self._columns = np.tile(self._columns, 2)
            self._columns[:, self._count] = cue.tick, take.stored[GAME_TIME][cue.tick], *self._row_of(cue)
            self._count += 1
        self._read = len(cues)
