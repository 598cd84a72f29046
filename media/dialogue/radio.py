"""The radio decides which line is on air when. One line speaks at a time."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from itertools import dropwhile
from operator import attrgetter

import numpy as np

from beats.clock import RATE, whole_ticks
from beats.records import Cue, Jump
from beats.story.cues import TRANSMISSION
from beats.takes.take import Take
from media.clips.decoded import DecodedClip
from media.clips.library import Library
from media.dialogue.trace import voice_trace
from media.errors import MediaError
from media.pcm import PER_TICK, SAMPLE_RATE, Samples, rms
from media.sounds import Line, Pixels

CAPTION_LEAD = 8  # ticks by which a caption may precede its first word
DRAWN_RATE = 30  # frames a second, of a picture that is drawn and not filmed
SYLLABLE = 0.04  # s over which a portrait's loudness is measured
SHOUT = 0.25  # the RMS that opens a portrait's mouth wide


@dataclass(eq=False)
class Transmission:
    """A line that went on air, from tick `start` up to `end`, which is early if it was cut in on or skipped."""

    key: str
    start: int
    end: int
    cue: Cue
    line: Line
    library: Library = field(repr=False)
    offset: int = 0  # ticks of it that were spoken before `start`, if it goes on after a pause or a restore

    @property
    def caption(self) -> str:
        return self.line.caption

    @property
    def speaker(self) -> str:
        return self.line.speaker

    @property
    def footage(self) -> DecodedClip:
        return self.library.footage(self.key)

    @property
    def samples(self) -> Samples:
        """Its sound from `start` on."""
        return self.footage.samples[self.offset * PER_TICK :]

    @property
    def caption_start(self) -> int:
        """The tick of the first word, so that a pause at the head of a clip does not give the words away."""
        footage = self.footage
        pause = footage.onset // PER_TICK if footage.onset < len(footage.samples) else 0
        return self.start + max(pause - self.offset - CAPTION_LEAD, 0)

    @property
    def has_picture(self) -> bool:
        return bool(self.cue.data.get("video") or (self.line.film_always and self.footage.frames))

    def waveform(self, bins: int) -> Samples:
        """The peak in each of `bins` equal parts of what was heard, from 0 to 1."""
        heard = np.abs(self.samples[: (self.end - self.start) * PER_TICK])
        return np.maximum.reduceat(heard, np.arange(bins) * len(heard) // max(bins, 1)).clip(0, 1)


@dataclass(frozen=True)
class OnAir:
    """A transmission, `age` seconds in."""

    transmission: Transmission
    age: float

    @property
    def caption(self) -> str:
        """The words, from when they begin to be spoken."""
        transmission = self.transmission
        return transmission.caption if transmission.start + self.age * RATE + 1e-6 >= transmission.caption_start else ""

    @property
    def speaker(self) -> str:
        return self.transmission.speaker

    @property
    def left(self) -> float:
        """Seconds until it ends; less than 0 while it lingers."""
        return (self.transmission.end - self.transmission.start + self.transmission.offset) / RATE - self.age

    @property
    def frame(self) -> int:
        """Changes whenever the picture does."""
        footage = self.transmission.footage
        return footage.frame_at(self.age) if footage.frames else int(self.age * DRAWN_RATE)

    def picture(self) -> Pixels | None:
        """The clip's film, or else the line's portrait, or else a trace of the voice. None if it is voice only."""
        if not self.transmission.has_picture:
            return None
        footage, portrait = self.transmission.footage, self.transmission.line.portrait
        if footage.frames:
            return footage.picture(self.frame)
        seconds = self.frame / DRAWN_RATE
        if portrait is None:
            return voice_trace(footage.samples, seconds)
        syllable = footage.samples[int(seconds * SAMPLE_RATE) : int((seconds + SYLLABLE) * SAMPLE_RATE)]
        pixels = np.asarray(portrait(seconds, min(rms(syllable) / SHOUT, 1.0)))
        if pixels.dtype != np.uint8 or pixels.shape[2:] != (3,):
            key, given = self.transmission.key, f"{pixels.shape} of {pixels.dtype}"
            raise MediaError(f"The portrait of {key!r} must be height × width × 3 of uint8, not {given}.")
        return pixels


class Radio:
    """Turns a take's `transmission` cues into transmissions. It keeps up with a growing take.

    A line waits for the radio to clear if that is within its patience. If not, it cuts in on a line of no higher
    priority or of an earlier beat. Failing that it has missed its moment, and is dropped.
    """

    def __init__(self, take: Take, library: Library) -> None:
        self.take = take
        self.library = library
        self._aired: list[Transmission] = []
        self._cues_seen = self._jumps_seen = 0

    @property
    def transmissions(self) -> list[Transmission]:
        """In order. Do not change the list."""
        cues = self.take.cues_named(TRANSMISSION)
        while self._cues_seen < len(cues):
            cue = cues[self._cues_seen]
            self._catch_up(cue.tick)
            self._offer(cue)
            self._cues_seen += 1
        self._catch_up(self.take.ticks)
        return self._aired

    def at(self, tick: float, linger: float = 0.0) -> OnAir | None:
        """What is on air at `tick`, or was until `linger` seconds before it."""
        aired = self.transmissions
        count = bisect_right(aired, tick, key=attrgetter("start"))
        if not count or tick >= aired[count - 1].end + linger * RATE:
            return None
        return OnAir(aired[count - 1], (tick - aired[count - 1].start + aired[count - 1].offset) / RATE)

    def between(self, start: float, stop: float) -> list[Transmission]:
        """The transmissions that are on air at any time from tick `start` up to `stop`."""
        aired = self.transmissions
        first = bisect_right(aired, start, key=attrgetter("end"))
        return aired[first : bisect_left(aired, stop, key=attrgetter("start"))]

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
        if cue.skipped or line is None:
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
        """On air, or waiting."""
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
    """The tick at which the run that fired `cue` was next skipped."""
    beats = () if cue.run is None else take.runs[cue.run].beats
    since = [span for span in beats if span.end >= cue.tick]
    if since and since[0].end == cue.tick:  # earlier beats may have been skipped on the cue's own tick
        since = list(dropwhile(lambda span: span.name != cue.beat, since))
    return next((span.end for span in since if span.skipped), None)


def _yields(other: Transmission, line: Line, cue: Cue) -> bool:
    is_next_beat = cue.beat is not None and cue.tick > other.cue.tick
    is_next_beat &= (cue.run, cue.beat) != (other.cue.run, other.cue.beat)
    return is_next_beat or line.priority >= other.line.priority
