"""The instant replay: finished runs, played back from the take while the game waits."""

from collections.abc import Sequence
from typing import NamedTuple

from beats import RATE, InstantReplay, Moment, Take
from beats.records import RunRecord
from director.play.game import LONGEST_FRAME


class Highlight(NamedTuple):
    """The ticks of one replay. The take may not have reached `stop` yet."""

    start: int
    stop: int


def highlights(runs: Sequence[RunRecord], replay: InstantReplay | None) -> list[Highlight]:
    """Return a highlight for each completed run, oldest first. A run that the player skipped has none."""
    if replay is None:
        return []
    completed = (run for run in runs if run.parent is None and run.outcome == "completed")
    found = []
    for run in completed:
        first = run.beats[0] if replay.first_beat is None else run.beat(replay.first_beat)
        if first is not None and not any(beat.skipped for beat in run.beats):
            found.append(Highlight(first.start, run.end + round(replay.tail * RATE)))
    return sorted(found, key=lambda highlight: highlight.stop)


class Playback:
    """Plays highlights one after another, at the speed at which they were recorded. It only reads the take."""

    def __init__(self, take: Take, chosen: Sequence[Highlight]) -> None:
        self._take = take
        self._spans = [(start, min(stop, take.ticks - 1)) for start, stop in chosen]
        self._length = max(sum(stop - start for start, stop in self._spans), 1)  # ticks
        self._played = 0.0  # ticks

    def advance(self, seconds: float) -> None:
        self._played = min(self._played + min(seconds, LONGEST_FRAME) * RATE, self._length)

    @property
    def progress(self) -> float:
        """From 0 to 1, which is the end."""
        return self._played / self._length

    @property
    def moment(self) -> Moment:
        left = self._played
        for start, stop in self._spans:
            if left < stop - start:
                return self._take.at(start + left)
            left -= stop - start
        return self._take.at(self._spans[-1][1])
