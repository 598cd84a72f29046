from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from scipy import signal

import beats
from media import SAMPLE_RATE, Mixer, Sounds, load_library
from media.pcm import PER_TICK, rms
from scenes.hoth.sound.score import SOUNDS

LIBRARY, MUSIC_ALONE = load_library(SOUNDS), load_library(Sounds(music=SOUNDS.music))
# The A-weighting of IEC 61672, with a gain of 1 at 1 kHz.
POLES = -2 * np.pi * np.array([20.6, 20.6, 107.7, 737.9, 12194, 12194])
A_WEIGHTING = signal.zpk2sos(*signal.bilinear_zpk(np.zeros(4), POLES, 1.2589 * POLES[-1] ** 2, SAMPLE_RATE))


@cache
def game(pilot):
    return beats.record("hoth", seed=7, pilot=pilot)


def loudness(samples, ticks):
    """A-weighted decibels for each tick, over a window of this many."""
    powers = (signal.sosfilt(A_WEIGHTING, samples, axis=0) ** 2).reshape(-1, 2 * PER_TICK).mean(axis=1)
    return 10 * np.log10(np.convolve(powers, np.ones(ticks) / ticks, "same") + 1e-12)


@pytest.mark.parametrize("pilot", ["cover", "distant"])
def test_the_chin_strike_and_the_fireball_are_4_decibels_over_speech_and_all_else(pilot):
    take = game(pilot)
    mix = Mixer(take, LIBRARY).window(0, take.ticks)
    for levels in (loudness(mix, 8), loudness(mix, 24)):
        blasts = [take.cues_named(name)[0].tick for name in ("chin_strike", "fireball")]
        rest = np.delete(levels, [each for tick in blasts for each in range(tick - 12, tick + 60)])
        assert min(levels[tick : tick + 45].max() for tick in blasts) >= rest.max() + 4


def test_the_music_builds_by_lap_stops_for_the_failed_stride_and_returns_with_the_kill():
    take = game("cover")
    run, mixer = take.runs[0], Mixer(take, MUSIC_ALONE)
    edges = [
        take.cues_named("callout")[0].tick + 90,
        run.beat("circuits").start,
        *(cue.tick for cue in take.cues_named("lap")),
    ]
    levels = [rms(mixer.window(start, stop)) for start, stop in pairwise(edges)]
    assert len(levels) == 5 and (np.diff(levels) > 0).all()
    kill = take.cues_named("fireball")[0].tick
    assert not mixer.window(run.beat("failed_stride").start + 6, kill).any()
    left, right = mixer.window(kill + 120, kill + 180).T
    assert rms(left) > levels[-1] and np.corrcoef(left, right)[0, 1] < 0.9


def test_the_music_ends_with_an_aborted_run():
    take = beats.record("hoth", seed=7, pilot="rammer", seconds=35)
    mixer, end = Mixer(take, MUSIC_ALONE), take.cues_named("abort")[0].tick
    assert mixer.window(end - 10, end).any() and not mixer.window(end + 40, end + 200).any()
