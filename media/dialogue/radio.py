"""The radio decides which line is on air when. One speaks at a time, beside the characters' own lines."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from itertools import dropwhile
from operator import attrgetter

from beats.clock import RATE, whole_ticks
from beats.records import Cue, Jump
from beats.story.cues import TRANSMISSION
from beats.takes.take import Take
from media.clips.library import Library
from media.dialogue.speech import Speech
from media.dialogue.transmission import OnAir, Transmission
from media.sounds import Line


class Radio:
    """Turns a take's `transmission` cues into transmissions. It keeps up with a growing take.

    A line waits for the radio to clear if that is within its patience. If not, it cuts in on a line of no higher
    priority or of an earlier beat. Failing that it has missed its moment, and is dropped.
    """

    def __init__(self, take: Take, library: Library) -> None:
        self.take = take
        self.library = library
        self._aired: list[Transmission] = []
        self._speech = Speech(take, library)
        self._cues_seen = self._jumps_seen = 0

    @property
    def transmissions(self) -> list[Transmission]:
        """Every line, with those that characters `say`, in the order in which they begin."""
        return sorted([*self._on_the_radio(), *self._speech.lines], key=attrgetter("start"))

    def _on_the_radio(self) -> list[Transmission]:
        cues = self.take.cues_named(TRANSMISSION)
        while self._cues_seen < len(cues):
            cue = cues[self._cues_seen]
            self._catch_up(cue.tick)
            self._offer(cue)
            self._cues_seen += 1
        self._catch_up(self.take.ticks)
        return self._aired

    def at(self, tick: float, linger: float = 0.0) -> OnAir | None:
        """Return the newest line that is being spoken at `tick`, or was until `linger` seconds before it."""
        return next(reversed(self.all_at(tick, linger)), None)

    def all_at(self, tick: float, linger: float = 0.0) -> list[OnAir]:
        """Return every line that is being spoken at `tick`, oldest first, or else the last if it is still lingering."""
        recent = [each for each in self.between(tick - linger * RATE, tick + 1) if each.start <= tick]
        lines = [each for each in recent if each.end > tick] or sorted(recent, key=attrgetter("end"))[-1:]
        return [OnAir(each, (tick - each.start + each.offset) / RATE) for each in lines]

    def between(self, start: float, stop: float) -> list[Transmission]:
        """Return the lines that are being spoken at any time from tick `start` up to `stop`."""
        aired = self._on_the_radio()
        first = bisect_right(aired, start, key=attrgetter("end"))
        found = aired[first : bisect_left(aired, stop, key=attrgetter("start"))] + self._speech.between(start, stop)
        return sorted(found, key=attrgetter("start"))

    def _catch_up(self, until: int) -> None:
        jumps = self.take.log.jumps
        while self._jumps_seen < len(jumps) and (jump := jumps[self._jumps_seen]).tick <= until:
            self._cut_at_skips(jump.tick)
            self._jump(jump)
            self._jumps_seen += 1
        self._cut_at_skips(until)

    def _jump(self, jump: Jump) -> None:
        """End what is on air, and take up the lines that the jump carries, each from where it had got to."""
        for each in self._unfinished_at(jump.tick):
            self._cut(each, jump.tick)
        before, self._aired = self._aired, []
        for cue in jump.lasting:
            if cue.name == TRANSMISSION:
                self._offer(cue)
        for each in self._unfinished_at(jump.tick):
            each.offset, each.start = max(jump.tick - each.start, 0), max(each.start, jump.tick)
            before.append(each)
        self._aired = before

    def _offer(self, cue: Cue) -> None:
        key = str(cue.data.get("key"))
        line = self.library.lines.get(key)
        if cue.skipped or line is None or key not in self.library.clips:
            return
        start = cue.tick
        ahead = self._unfinished_at(cue.tick)
        if ahead and ahead[-1].end - cue.tick <= line.patience * RATE:
            start = ahead[-1].end
        elif not all(_yields(other, line, cue) for other in ahead):
            return
        else:
            for other in ahead:
                self._cut(other, cue.tick)
        length = max(whole_ticks(self.library.clips[key].seconds * RATE), 1)
        self._aired.append(Transmission(key, start, start + length, cue, line, self.library))

    def _unfinished_at(self, tick: int) -> list[Transmission]:
        """Return the transmissions that are on air or still waiting at `tick`."""
        return self._aired[bisect_right(self._aired, tick, key=attrgetter("end")) :]

    def _cut_at_skips(self, until: int) -> None:
        for each in self._unfinished_at(self._aired[-1].cue.tick) if self._aired else ():
            skipped_at = _next_skip(self.take, each.cue)
            if skipped_at is not None and skipped_at < each.end and skipped_at <= until:
                self._cut(each, skipped_at)

    def _cut(self, transmission: Transmission, tick: int) -> None:
        transmission.end = tick
        if transmission.start >= tick:
            self._aired.remove(transmission)


def _next_skip(take: Take, cue: Cue) -> int | None:
    """Return the tick at which the run that fired `cue` was next skipped, or None."""
    beats = () if cue.run is None else take.runs[cue.run].beats
    since = [span for span in beats if span.end >= cue.tick]
    if since and since[0].end == cue.tick:  # earlier beats may have been skipped on the cue's own tick
        since = list(dropwhile(lambda span: span.name != cue.beat, since))
    return next((span.end for span in since if span.skipped), None)


def _yields(other: Transmission, line: Line, cue: Cue) -> bool:
    is_next_beat = cue.beat is not None and cue.tick > other.cue.tick
    is_next_beat &= (cue.run, cue.beat) != (other.cue.run, other.cue.beat)
    return is_next_beat or line.priority >= other.line.priority
