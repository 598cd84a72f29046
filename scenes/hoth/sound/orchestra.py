"""The instruments of Hoth's music. Each returns one note. Pitches are MIDI numbers, in which 60 is middle C."""

from functools import cache

import numpy as np

from media.pcm import SAMPLE_RATE
from media.synth import Wave, blend, curve, decay, metal, noise, sweep, times

TABLE = 2048  # samples in one cycle of a waveform
HIGHEST_PARTIAL = 7000.0  # Hz
SECTION = (-0.07, 0.0, 0.08)  # semitones by which the players of a section differ


def hertz(pitch: float) -> float:
    return float(440 * 2 ** ((pitch - 69) / 12))


@cache
def _cycle(pitch: int, corner: float) -> Wave:
    """A sawtooth whose harmonics fall away above `corner` Hz, and stop before they would alias."""
    harmonics = np.arange(1, max(int(HIGHEST_PARTIAL / hertz(pitch)), 1) + 1)
    spectrum = np.zeros(TABLE // 2 + 1, complex)
    spectrum[harmonics] = 1j / harmonics / (1 + (harmonics * hertz(pitch) / corner) ** 2)
    cycle = np.fft.irfft(spectrum)
    return (cycle / cycle.std()).astype(np.float32)


def _section(pitch: int, seconds: float, corner: float, scoop: float = 0.0) -> Wave:
    """Several players on one note, each with a vibrato of their own. They come up to it from `scoop` semitones flat."""
    t, cycle, players = times(seconds), _cycle(pitch, corner), []
    for index, detune in enumerate(SECTION):
        vibrato = 0.07 * np.minimum(t / 0.5, 1) * np.sin(2 * np.pi * (4.9 + 0.45 * index) * t)
        bend = np.exp2((detune + vibrato - scoop * np.exp(-t / 0.035)) / 12)
        phase = np.cumsum(bend, dtype=np.float64) * (hertz(pitch) * TABLE / SAMPLE_RATE) + index * TABLE * 0.37
        players.append(cycle[phase.astype(np.int64) % TABLE])
    return blend(*players) / len(SECTION) ** 0.5


def _shaped(wave: Wave, envelope: Wave) -> Wave:
    return wave[: len(envelope)] * envelope[: len(wave)]


@cache
def short_strings(pitch: int, seconds: float) -> Wave:
    return _shaped(_section(pitch, seconds + 0.1, 1500), decay(seconds + 0.1, 0.07, attack=0.012))


@cache
def horns(pitch: int, seconds: float) -> Wave:
    swell = curve((0, 0), (0.09, 0.75), (max(seconds * 0.8, 0.1), 1), (seconds + 0.02, 0.8), (seconds + 0.16, 0))
    return _shaped(_section(pitch, seconds + 0.16, 620, scoop=0.25), swell)


@cache
def trumpets(pitch: int, seconds: float) -> Wave:
    """Brass gets brighter as it gets louder, so the bright part follows the square of the envelope."""
    blown = curve((0, 0), (0.025, 1), (0.08, 0.72), (max(seconds - 0.04, 0.09), 0.85), (seconds + 0.08, 0))
    dull, bright = (_section(pitch, seconds + 0.08, corner, scoop=0.5) for corner in (900, 3400))
    return 0.4 * _shaped(dull, blown) + 0.7 * _shaped(bright, blown**2)


@cache
def timpani(pitch: int, seconds: float) -> Wave:
    """The modes of a kettledrum lie near 1, 1.5, 2 and 2.5 times its note."""
    modes = (
        sweep(1.2, hertz(pitch) * ratio * 1.08, hertz(pitch) * ratio, 0.025) * decay(1.2, 0.2 / ratio) / ratio
        for ratio in (1, 1.5, 1.98, 2.44)
    )
    return blend(*modes, 0.5 * noise(np.random.default_rng(pitch), 0.1, 80, 900) * decay(0.1, 0.012))


@cache
def snare(stroke: int, seconds: float) -> Wave:
    """Each `stroke` number has other noise, so that a roll does not sound like one sample repeated."""
    wires = noise(np.random.default_rng(stroke), 0.25, 1400, 7500) * decay(0.25, 0.028)
    return blend(wires, 1.2 * sweep(0.1, 260, 185, 0.01) * decay(0.1, 0.018))


@cache
def cymbal(stroke: int, seconds: float) -> Wave:
    rng = np.random.default_rng(stroke)
    return blend(noise(rng, 2.5, 3500, 11000) * decay(2.5, 0.3), 0.4 * metal(rng, 1, 620, 0.25, modes=8))
