"""A line that is spoken at some time of a take."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from beats.clock import RATE
from beats.records import Cue
from media.clips.decoded import DecodedClip
from media.clips.library import Library
from media.dialogue.trace import voice_trace
from media.errors import MediaError
from media.pcm import PER_TICK, SAMPLE_RATE, Samples, rms
from media.sounds import Line, Pixels

CAPTION_LEAD = 8  # ticks by which a caption may precede its first word
CAPTION_LEAD = 8  # ticks by which a caption may precede its first word
DRAWN_RATE = 30  # frames a second, of a picture that is drawn and not filmed
SYLLABLE = 0.04  # s over which a portrait's loudness is measured
SHOUT = 0.25  # the RMS that opens a portrait's mouth wide


_SILENCE = DecodedClip(np.zeros(1, np.float32))


@dataclass(eq=False)
class Transmission:
    """A line that was on air from tick `start` up to `end`. It ends early if it was interrupted or skipped."""

    key: str
    start: int
    end: int
    cue: Cue
    line: Line
    library: Library = field(repr=False)
    offset: int = 0  # ticks of it that were spoken before `start`, if it goes on after a pause or a restore
    actor: str | None = None  # who says it, if it is not on the radio

    @property
    def caption(self) -> str:
        return self.line.caption

    @property
    def speaker(self) -> str:
        return self.line.speaker

    @property
    def footage(self) -> DecodedClip:
        return self.library.footage(self.key) if self.key in self.library.lines else _SILENCE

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
        """Return the peak, from 0 to 1, in each of `bins` equal parts of the audio that was heard."""
        heard = np.abs(self.samples[: (self.end - self.start) * PER_TICK])
        heard = np.pad(heard, (0, max((self.end - self.start) * PER_TICK - len(heard), 0)))
        return np.maximum.reduceat(heard, np.arange(bins) * len(heard) // max(bins, 1)).clip(0, 1)


@dataclass(frozen=True)
class OnAir:
    """A transmission that started `age` seconds ago."""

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
        """The seconds until the transmission ends. This is negative while it lingers afterwards."""
        return (self.transmission.end - self.transmission.start + self.transmission.offset) / RATE - self.age

    @property
    def frame(self) -> int:
        """A number that changes whenever the picture does."""
        footage = self.transmission.footage
        return footage.frame_at(self.age) if footage.frames else int(self.age * DRAWN_RATE)

    def picture(self) -> Pixels | None:
        """Return the video frame, or else the portrait, or else a waveform. Return None for a voice-only line."""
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
