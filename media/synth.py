"""Parts for building sounds in code. Filters work on the spectrum, so filtered noise loops without a seam.

thud = blend(sweep(0.5, 90, 40) * decay(0.5, 0.1), 0.4 * noise(rng, 0.5, 60, 900) * decay(0.5, 0.04))
"""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from media.pcm import SAMPLE_RATE, Samples, from_db

Wave = NDArray[np.floating]
DIED_AWAY = from_db(-56)  # of a sound's peak
FADE_OUT = 0.02  # s at the end of a finished sound


def times(seconds: float) -> Wave:
    return np.arange(round(seconds * SAMPLE_RATE), dtype=np.float32) / SAMPLE_RATE


def band(wave: Wave, low: float, high: float, order: int = 2) -> Wave:
    """Keep the frequencies between `low` and `high` Hz. The rest falls by 6 dB an octave for each `order`."""
    return np.fft.irfft(np.fft.rfft(wave) * _response(len(wave), low, high, order), len(wave))


def noise(rng: Generator, seconds: float, low: float, high: float, order: int = 2) -> Wave:
    """Return noise between `low` and `high` Hz, with an RMS of 1."""
    count = round(seconds * SAMPLE_RATE)
    spectrum = rng.standard_normal(2 * (count // 2 + 1), np.float32).view(np.complex64)
    wave = np.fft.irfft(spectrum * _response(count, low, high, order), count)
    return wave / wave.std()


def wander(rng: Generator, seconds: float, rate: float) -> Wave:
    """Return a slow random curve from -1 to 1 that turns about `rate` times a second, and ends where it began."""
    knots = rng.uniform(-1, 1, max(round(seconds * rate), 2))
    fine = np.fft.irfft(np.fft.rfft(knots), 16 * len(knots))
    fine = np.append(fine, fine[0]) / np.abs(fine).max()
    return np.interp(times(seconds), np.linspace(0, seconds, len(fine)), fine).astype(np.float32)


def decay(seconds: float, half_life: float, attack: float = 0.002) -> Wave:
    """Return an envelope that rises in `attack` seconds, halves every `half_life`, and ends at zero."""
    t = times(seconds)
    return (
        np.minimum(t / attack, 1)
        * np.minimum(5 * (1 - t / seconds), 1)
        * np.exp2(-np.clip((t - attack) / half_life, 0, 40))
    )


def curve(*points: tuple[float, float]) -> Wave:
    """Interpolate linearly through (seconds, value) points. The result ends at the last point."""
    at, values = zip(*points, strict=True)
    return np.interp(times(at[-1]), at, values).astype(np.float32)


def tone(hertz: Wave, partials: ArrayLike = (1.0,)) -> Wave:
    """Return a tone whose pitch is given for each sample. `partials` are the levels of its harmonics."""
    phase = (np.cumsum(hertz, dtype=np.float64) / SAMPLE_RATE % 1 * 2 * np.pi).astype(np.float32)
    levels = np.asarray(partials, np.float32)
    return blend(*(level * np.sin(phase * (index + 1)) for index, level in enumerate(levels)))


def sweep(seconds: float, start: float, end: float, half_life: float = 0.05, partials: ArrayLike = (1.0,)) -> Wave:
    """Return a tone that glides from `start` Hz toward `end`, covering half of the rest every `half_life`."""
    return tone(end + (start - end) * np.exp2(-np.minimum(times(seconds) / half_life, 40)), partials)


def metal(rng: Generator, seconds: float, lowest: float, half_life: float, modes: int = 12) -> Wave:
    """Return the sound of a struck plate: inharmonic modes, of which the higher ones decay sooner."""
    t = times(seconds)
    ratios = np.cumprod([1, *rng.uniform(1.12, 1.42, modes - 1)]).tolist()
    rings = (np.sin(2 * np.pi * lowest * x * t) * decay(seconds, half_life / x**0.5, 0.0005) / x**0.4 for x in ratios)
    return blend(*rings) / modes**0.5


def crackle(rng: Generator, seconds: float, rate: float, low: float, high: float) -> Wave:
    """Return about `rate` clicks a second, of uneven strength, with a peak of 1."""
    clicks = np.zeros(round(seconds * SAMPLE_RATE), np.float32)
    count = max(round(rate * seconds), 1)
    clicks[rng.integers(len(clicks), size=count)] = rng.standard_normal(count) ** 2 * rng.choice((-1, 1), count)
    wave = band(clicks, low, high)
    return wave / np.abs(wave).max()


def after(seconds: float, wave: Wave) -> Wave:
    return np.pad(wave, (round(seconds * SAMPLE_RATE), 0))


def blend(*layers: Wave) -> Wave:
    """Return the sum of the layers, which may have different lengths."""
    total = np.zeros(max(map(len, layers)), np.float32)
    for layer in layers:
        total[: len(layer)] += layer
    return total


def drive(wave: Wave, amount: float) -> Wave:
    """Saturate the wave, adding harmonics that let a small speaker suggest a deep sound. The peak becomes 1."""
    return np.tanh(wave * (amount / np.abs(wave).max())) / float(np.tanh(amount))


def echoing(rng: Generator, wave: Wave, tail: float, wet: float = 0.3, high: float = 2500) -> Wave:
    """Return `wave` with `tail` seconds of open-air reverberation, low-passed at `high` Hz."""
    room = noise(rng, tail, 50, high) * decay(tail, tail / 8, attack=0.04)
    length = len(wave) + len(room)
    size = -(-length // SAMPLE_RATE) * SAMPLE_RATE  # a size that transforms quickly
    echo = np.fft.irfft(np.fft.rfft(wave, size) * np.fft.rfft(room, size), size)[:length]
    return blend(wave, echo * (wet * np.linalg.norm(wave) / np.linalg.norm(echo)))


def finish(wave: Wave, peak: float = 0.9) -> Samples:
    """Scale a one-shot sound to `peak`, trim it where it has died away, and fade it out to avoid a click."""
    wave = wave[: np.flatnonzero(np.abs(wave) >= DIED_AWAY * np.abs(wave).max())[-1] + 1]
    left = times(len(wave) / SAMPLE_RATE)[::-1]
    return (wave * np.minimum(left / FADE_OUT, 1) * (peak / np.abs(wave).max())).astype(np.float32)


def squelch(rng: Generator) -> tuple[Samples, Samples]:
    """Return the sounds of a radio keying on and keying off."""
    relay = metal(rng, 0.04, 1100, 0.004, modes=6)
    carrier = sweep(0.07, 1500, 2100, 0.02, (1, 0.3)) * decay(0.07, 0.015)
    on = blend(2 * relay, 0.5 * carrier, 0.4 * noise(rng, 0.1, 900, 3600) * decay(0.1, 0.02))
    hiss = noise(rng, 0.16, 700, 4200) * curve((0, 0), (0.006, 1), (0.09, 0.7), (0.105, 0), (0.16, 0))
    off = blend(0.35 * hiss, after(0.095, 1.5 * relay), 0.5 * crackle(rng, 0.1, 120, 600, 3000))
    return finish(on, 0.16), finish(off, 0.14)


def _response(count: int, low: float, high: float, order: int) -> Wave:
    hertz = np.maximum(np.fft.rfftfreq(count, 1 / SAMPLE_RATE).astype(np.float32), 1)
    return 1 / ((1 + (low / hertz) ** order) * (1 + (hertz / high) ** order))
