"""Every world sound, end to end in one array, so that the mixer reads all that are playing at once."""

import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from media.clips.fetch import read_file
from media.errors import MediaError
from media.pcm import PER_TICK, SAMPLE_RATE, Samples
from media.sounds import Effect, Sound, Sounds
from media.synth import squelch

PITCHES = 5  # of an effect that has a spread
FASTEST = 4 * PER_TICK  # samples of a sound that can go by in one tick
RAMP = np.arange(PER_TICK, dtype=np.float32) / PER_TICK  # from 0 to 1 across a tick


@dataclass(frozen=True, slots=True)
class Slot:
    """Where a sound lies in the bank, in samples."""

    offset: int
    length: int


class Bank:
    def __init__(self, sounds: Sounds) -> None:
        self._parts: list[Samples] = [np.zeros(PER_TICK, np.float32)]
        self._size = PER_TICK
        made = cache(_make)
        self.effects: dict[str, list[tuple[Effect, list[Slot]]]] = {}  # by cue, with a place for each pitch
        for effect in sounds.effects:
            semitones = np.linspace(-effect.spread, effect.spread, PITCHES) if effect.spread else [0.0]
            places = [self._add(_pitched(made(effect.sound), each), wrap=False) for each in semitones]
            self.effects.setdefault(effect.cue, []).append((effect, places))
        looped = {sound: self._add(made(sound), wrap=True) for sound in dict.fromkeys(x.sound for x in sounds.loops)}
        self.loops = [(loop, looped[loop.sound]) for loop in sounds.loops]
        lengths = (place.length for bound in self.effects.values() for _, places in bound for place in places)
        self.longest_effect = max(lengths, default=0) / SAMPLE_RATE  # s
        self.keying_on, self.keying_off = squelch(np.random.default_rng(0))
        self._samples = np.concatenate(self._parts)
        self._parts.clear()
        self._ticks = sliding_window_view(self._samples, PER_TICK)

    def read(self, starts: NDArray[np.int64], spans: NDArray[np.int64]) -> Samples:
        """A tick's worth of samples from each start, stretched from the span of samples that goes by in it."""
        rows = self._ticks[starts]
        bent = np.flatnonzero(spans != PER_TICK)
        if len(bent):
            share = spans[bent, None].astype(np.float32) * RAMP
            whole = np.floor(share)
            share -= whole
            at = whole.astype(np.int64)
            at += starts[bent, None]
            before, change = self._samples.take(at), self._samples[1:].take(at)
            change -= before
            change *= share
            change += before
            rows[bent] = change
        return rows

    def _add(self, samples: Samples, *, wrap: bool) -> Slot:
        place = Slot(self._size, len(samples))
        self._parts.append(np.pad(samples, (0, FASTEST + 1), "wrap" if wrap else "constant"))
        self._size += len(self._parts[-1])
        return place


def _make(sound: Sound) -> Samples:
    if isinstance(sound, str | Path):
        return read_file(Path(sound)).samples
    name = getattr(sound, "__name__", "a sound")
    samples = np.asarray(sound(np.random.default_rng(zlib.crc32(name.encode()))))
    if samples.ndim != 1 or samples.dtype.kind not in "iuf" or not samples.size or not np.isfinite(samples).all():
        raise MediaError(f"{name} must return one row of finite samples, at {SAMPLE_RATE} a second.")
    return samples.astype(np.float32)


def _pitched(samples: Samples, semitones: float) -> Samples:
    if not semitones:
        return samples
    positions = np.arange(0, len(samples), 2 ** (semitones / 12))
    return np.interp(positions, np.arange(len(samples)), samples).astype(np.float32)
