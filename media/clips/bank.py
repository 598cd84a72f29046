"""Packs every world sound into one array, so that the mixer can read all the playing sounds at once."""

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
from media.resampling import MARGIN, PHASES, filter_for, interpolate, transposed
from media.sounds import Effect, Sound, Sounds
from media.synth import squelch

PITCHES = 5  # of an effect that has a spread
FASTEST = 4 * PER_TICK  # samples of a sound that can go by in one tick
RAMP = np.arange(PER_TICK, dtype=np.float32) / PER_TICK  # from 0 to 1 across a tick
_STEPS = np.arange(PER_TICK) * (PHASES // PER_TICK)  # how far each sample of a tick has gone, in phases, at a span of 1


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
            semitones = np.linspace(-effect.spread, effect.spread, PITCHES).tolist()
            pitches = transposed(made(effect.sound), semitones) if effect.spread else [made(effect.sound)]
            places = [self._add(samples, wrap=False) for samples in pitches]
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
        """Return one tick of samples from each start, resampled from the span of samples that plays in that tick."""
        rows = self._ticks[starts]
        by_filter: dict[float, list[int]] = {}
        for index in np.flatnonzero(spans != PER_TICK).tolist():
            by_filter.setdefault(filter_for(spans.item(index) / PER_TICK), []).append(index)
        for speed, bent in by_filter.items():
            positions = starts[bent, None] * PHASES + spans[bent, None] * _STEPS
            rows[bent] = interpolate(self._samples, positions.ravel(), speed).reshape(-1, PER_TICK)
        return rows

    def _add(self, samples: Samples, *, wrap: bool) -> Slot:
        place = Slot(self._size + MARGIN, len(samples))
        self._parts.append(np.pad(samples, (MARGIN, FASTEST + MARGIN), "wrap" if wrap else "constant"))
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
