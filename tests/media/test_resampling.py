import numpy as np
import pytest

from media import SAMPLE_RATE, Effect, Loop, Mixer, Sounds, load_library
from media.resampling import MARGIN, PHASES, interpolate, transposed


def tones(*hertz):
    time = np.arange(2 * SAMPLE_RATE) / SAMPLE_RATE
    return sum(0.1 * np.sin(2 * np.pi * each * time) for each in hertz).astype(np.float32)


def worst_spur(samples, hertz):
    """The strongest part of the spectrum that is not the tone at `hertz`, in decibels against that tone."""
    spectrum = np.abs(np.fft.rfft(samples * np.kaiser(len(samples), 14)))
    is_tone = np.abs(np.fft.rfftfreq(len(samples), 1 / SAMPLE_RATE) - hertz) < 0.02 * hertz
    return 20 * np.log10(spectrum[~is_tone].max() / spectrum[is_tone].max())


@pytest.mark.parametrize(("semitones", "hertz"), [(-5, [9000]), (1, [9000]), (7, [9000, 20_000])])
def test_a_transposed_sound_has_its_new_pitch_and_nothing_else(semitones, hertz):
    (shifted,), speed = transposed(tones(*hertz), [semitones]), 2 ** (semitones / 12)
    assert len(shifted) == pytest.approx(2 * SAMPLE_RATE / speed, rel=0.005)
    assert worst_spur(shifted, 9000 * speed) < -90


@pytest.mark.parametrize("speed", [0.1, 0.77, 1.3, 4])
def test_reading_between_samples_gives_the_wave_itself(speed):
    positions = np.rint((MARGIN + np.arange(9000) * speed) * PHASES).astype(np.int64)
    exact = 0.1 * np.sin(2 * np.pi * 2000 * positions / PHASES / SAMPLE_RATE)
    assert np.abs(interpolate(tones(2000), positions, speed) - exact).max() < 1e-4


def test_an_effects_spread_does_not_alias(staged):
    library = load_library(Sounds(effects=[Effect("ping", lambda rng: tones(11_000), spread=3)]))
    for seed in range(4):
        heard = Mixer(staged(1, [(0, "ping", {})], seed=seed), library).window(10, 50)[:, 0]
        assert worst_spur(heard, np.abs(np.fft.rfft(heard, SAMPLE_RATE)).argmax()) < -80


@pytest.mark.parametrize(("scale", "hertz"), [(0.3, [11_000]), (1.1, [11_000]), (2, [5000, 17_000])])
def test_slow_and_fast_motion_do_not_alias(staged, scale, hertz):
    library = load_library(Sounds(loops=[Loop(lambda rng: tones(*hertz))]))
    heard = Mixer(staged(3, time_scale=scale), library).window(10, 170)[:, 0]  # past the seam of the loop
    assert worst_spur(heard, hertz[0] * scale) < -60


@pytest.mark.parametrize(("speed", "hertz"), [(0.25, [11_000]), (2, [5000, 17_000])])
def test_the_studios_speeds_do_not_alias(staged, speed, hertz):
    library = load_library(Sounds(loops=[Loop(lambda rng: tones(*hertz))]))
    assert worst_spur(Mixer(staged(1), library).window(10, 50, speed)[:, 0], hertz[0] * speed) < -60
