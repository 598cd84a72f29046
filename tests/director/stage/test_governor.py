import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from director.stage.render.governor import LADDER, Governor


def play(governor, seconds, cost, hertz):
    """Frames on a display with vsync, where `cost` is the seconds that drawing takes at the best quality."""
    noise, frames, elapsed = np.random.default_rng(0), [], 0.0
    while elapsed < seconds:
        quality = governor.quality
        work = cost * quality.scale**2 * 1.5 ** (quality.detail - 2)
        frames.append((math.ceil(work * hertz) / hertz + noise.normal(0, 0.0005), quality))
        governor.note(frames[-1][0])
        elapsed += frames[-1][0]
    return frames


@pytest.mark.parametrize("hertz", [50, 60, 75, 144])
def test_under_vsync_the_quality_comes_back_after_a_heavy_stretch(hertz):
    governor = Governor(is_software=False)
    play(governor, 15, 0.15, hertz)
    assert governor.quality.scale < 1
    play(governor, 70, 0.005, hertz)
    assert governor.quality == LADDER[-1]


@pytest.mark.parametrize("hertz", [24, 30, 40])
def test_a_slow_display_keeps_the_best_quality(hertz):
    frames = play(Governor(is_software=False), 60, 0.005, hertz)
    assert min(quality.scale for _, quality in frames) >= 0.8
    assert {quality for _, quality in frames[5 * hertz :]} == {LADDER[-1]}


def test_a_display_that_slows_down_while_the_quality_is_lowest_gets_it_back():
    governor = Governor(is_software=False)
    play(governor, 15, 0.5, 60)
    assert governor.quality == LADDER[0]
    play(governor, 80, 0.005, 30)
    assert governor.quality == LADDER[-1]


@pytest.mark.parametrize("cost", [0.018, 0.025, 0.033, 0.045, 0.1])
def test_a_slow_gpu_at_half_the_displays_rate_is_not_taken_for_a_slow_display(cost):
    frames = play(Governor(is_software=False), 600, cost, 60)
    assert np.mean([seconds > 1 / 47 for seconds, _ in frames]) < 0.015


@given(st.floats(0.004, 0.15))
def test_the_governor_settles_where_the_frame_rate_holds(full_cost):
    governor, history = Governor(is_software=True), []
    for _ in range(6000):
        quality = governor.quality
        history.append(full_cost * quality.scale**2 * 2**quality.detail)
        governor.note(history[-1])
    assert np.mean(np.array(history[3000:]) > 1 / 29) < 0.03
    assert history[-1] > 1 / 29 / 4 or governor.quality == LADDER[-1]


def test_one_stall_does_not_lower_the_quality():
    governor = Governor(is_software=False)
    for seconds in [5.0] + [1 / 60] * 100:
        governor.note(seconds)
    assert governor.quality == LADDER[-1]
