"""Hoth's music: a march in D minor that gains a part with each lap, and a fanfare in D major for the kill."""

from collections.abc import Callable, Iterable
from functools import cache, partial

import numpy as np
from numpy.random import Generator

from media.pcm import SAMPLE_RATE, Samples, from_db, rms
from media.synth import Wave, decay, noise
from scenes.hoth.sound.orchestra import cymbal, horns, short_strings, snare, timpani, trumpets

BEAT = 60 / 144  # s; at this tempo a lap takes about two bars
BEATS_IN_THE_MARCH, BEATS_IN_THE_FANFARE = 16, 20
HALL, WET = 1.6, 0.33  # s of reverberation; its level against the players'
LOUDNESS = from_db(-23)  # RMS

Instrument = Callable[[int, float], Wave]
Note = tuple[float, int, float]  # the beat that it starts on, its pitch, and its length in beats

# A bar each of D minor, B flat, G minor and A. The last never resolves, until the fanfare.
ROOTS = (38, 34, 43, 45)
CHORDS = ((50, 57, 65), (53, 58, 62), (55, 58, 62), (52, 57, 61))
TUNE = (
    *((0, 69, 1.5), (1.5, 62, 0.5), (2, 65, 0.5), (2.5, 67, 0.5), (3, 69, 1)),
    *((4, 70, 1.5), (5.5, 69, 0.5), (6, 65, 1.5), (7.5, 69, 0.5)),
    *((8, 70, 1), (9, 74, 1.5), (10.5, 72, 0.5), (11, 70, 0.5), (11.5, 74, 0.5)),
    *((12, 73, 1.5), (13.5, 69, 0.5), (14, 76, 2)),
)
FANFARE_TUNE = (
    *((2, 69, 0.5), (2.5, 74, 0.5), (3, 76, 1), (4, 78, 2.5), (6.5, 76, 0.5), (7, 74, 1)),
    *((8, 77, 1.5), (9.5, 74, 0.5), (10, 79, 1.5), (11.5, 76, 0.5), (12, 78, 4)),
)
FANFARE_CHORDS = (
    (4, (38, 50, 57, 66), 4),
    (8, (34, 53, 58, 65), 2),
    (10, (36, 55, 60, 64), 2),
    (12, (38, 50, 57, 66), 4),
)


class Stem:
    """Stereo samples that notes are added to. A note that runs off the end wraps round, so that a stem loops."""

    def __init__(self, beats: float) -> None:
        self.samples = np.zeros((round(beats * BEAT * SAMPLE_RATE), 2), np.float32)

    def play(self, instrument: Instrument, notes: Iterable[Note], level: float, pan: float = 0.0) -> "Stem":
        ears = np.sqrt([1 - pan, 1 + pan], dtype=np.float32) * level
        for beat, pitch, beats in notes:
            wave, at = instrument(pitch, beats * BEAT)[:, None] * ears, round(beat * BEAT * SAMPLE_RATE)
            fits = len(self.samples) - at
            self.samples[at : at + len(wave)] += wave[:fits]
            self.samples[: max(len(wave) - fits, 0)] += wave[fits:]
        return self

    def in_the_hall(self) -> Samples:
        from scipy.fft import irfft, rfft

        length = len(self.samples)
        echoes = irfft(rfft(self.samples.mean(axis=1))[:, None] * _hall(length), length, axis=0)
        return np.asarray(self.samples + WET * echoes, np.float32)


@cache
def _hall(length: int) -> Wave:
    """The spectrum of each ear's reverberation. The ears differ, which is what makes it sound wide."""
    from scipy.fft import rfft

    rng = np.random.default_rng(1)
    ears = np.stack([noise(rng, HALL, 120, 4500) * decay(HALL, HALL / 8, attack=0.03) for _ in range(2)], axis=1)
    return np.asarray(rfft(ears / np.linalg.norm(ears, axis=0), length, axis=0))


def _each_bar(rhythm: Iterable[float]) -> list[tuple[int, float]]:
    return [(bar, 4 * bar + beat) for beat in rhythm for bar in range(len(ROOTS))]


def _march_stems() -> list[Stem]:
    pulse, drums, harmony, tune, top = (Stem(BEATS_IN_THE_MARCH) for _ in range(5))
    for rhythm, level in (((0, 1.5, 3), 1.0), ((0.5, 1, 2, 2.5, 3.5), 0.55)):  # accents of three, three and two
        for octave, pan in ((0, 0.45), (12, 0.2)):
            pulse.play(short_strings, [(at, ROOTS[bar] + octave, 0.5) for bar, at in _each_bar(rhythm)], level, pan)
    pulse.play(timpani, [(at, ROOTS[bar], 1) for bar, at in _each_bar([0])], 1.3, -0.1)
    for strokes, level in (((0, 1.5, 3), 0.8), ((0.75, 1, 2.25, 2.5, 3.25, 3.5, 3.75), 0.36)):
        drums.play(snare, [(at, int(at * 4) % 7, 1) for _, at in _each_bar(strokes)], level, -0.35)
    drums.play(timpani, [(at, ROOTS[bar], 1) for bar, at in _each_bar([1.5, 3])], 0.9, -0.1)
    harmony.play(horns, [(4 * bar, pitch, 4) for bar, chord in enumerate(CHORDS) for pitch in chord], 0.3, -0.4)
    tune.play(trumpets, TUNE, 0.72, 0.25)
    rush = [(at, CHORDS[bar][(0, 1, 2, 1)[int(at * 4) % 4]] + 24, 0.25) for bar, at in _each_bar(np.arange(0, 4, 0.25))]
    top.play(short_strings, rush, 0.55, -0.6).play(cymbal, [(0, 1, 1), (8, 2, 1)], 0.4, 0.4)
    top.play(trumpets, [(beat, pitch - 12, beats) for beat, pitch, beats in TUNE], 0.6, 0.5)
    return [pulse, drums, harmony, tune, top]


@cache
def _marches() -> Samples:
    """The march with one part, with two, and so on. They are equally loud, since the story sets the gains."""
    marches = np.cumsum([stem.in_the_hall() for stem in _march_stems()], axis=0)
    return np.asarray([march * (LOUDNESS / rms(march)) for march in marches], np.float32)


def march(rng: Generator, laps: int) -> Samples:
    return np.asarray(_marches()[laps])


def fanfare(rng: Generator) -> Samples:
    """It opens with a drum roll, which leaves room for the fireball and the gunner's shout."""
    stem = Stem(BEATS_IN_THE_FANFARE)
    for beat in np.arange(0, 4, 0.25).tolist():
        stem.play(timpani, [(beat, 45, 1)], 0.15 + 0.14 * beat, -0.1).play(
            snare, [(beat, int(beat * 4), 1)], 0.1 * beat
        )
    stem.play(trumpets, FANFARE_TUNE, 0.8, 0.25)
    stem.play(trumpets, [(beat, pitch - 12, beats) for beat, pitch, beats in FANFARE_TUNE], 0.55, 0.5)
    stem.play(horns, [(beat, pitch, beats) for beat, chord, beats in FANFARE_CHORDS for pitch in chord], 0.36, -0.4)
    stem.play(timpani, [(beat, chord[0], 1) for beat, chord, _ in FANFARE_CHORDS], 1.5, -0.1)
    samples = stem.play(cymbal, [(4, 1, 1), (12, 2, 1)], 0.5, 0.4).in_the_hall()
    return samples * np.float32(LOUDNESS / rms(samples))


MUSIC: dict[str, Callable[[Generator], Samples]] = {f"march_{laps}": partial(march, laps=laps) for laps in range(5)}
MUSIC["fanfare"] = fanfare
