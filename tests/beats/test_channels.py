import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from beats import SceneError, Sequencer, start_recording

numbers = st.one_of(st.booleans(), st.integers(-99, 99), st.sampled_from([0.5, 2.0**40, math.nan]))


def recorded(samples, read_every=10**9):
    sequencer = Sequencer()
    take = start_recording(sequencer, lambda: samples[sequencer.tick])
    sequencer.advance(0)
    for tick in range(1, len(samples)):
        sequencer.step()
        if tick % read_every == 0:
            assert take.ticks == tick + 1
    return take


@given(st.lists(numbers, min_size=1, max_size=20), st.integers(1, 5))
def test_a_channel_gives_back_what_it_was_given_whatever_type_it_began_as(values, read_every):
    np.testing.assert_array_equal(
        recorded([{"x": value} for value in values], read_every)["x"], np.array(values, float)
    )


@pytest.mark.parametrize(("later", "cause"), [({"x": "one"}, "cannot hold"), ({"x": (1, 2)}, "cannot hold")])
def test_a_channel_that_changes_its_form_is_named(later, cause):
    with pytest.raises(SceneError, match=cause):
        recorded([{"x": 1}, later])


@pytest.mark.parametrize("bad", [{"in": [1], "out": [2, 3], "x": 1}, {"in": [1, 2], "out": [3], "x": "one"}])
def test_a_refused_tick_is_named_at_once_and_leaves_the_take_whole(bad):
    good, sequencer = {"in": [1, 2], "out": [3], "x": 1}, Sequencer()
    take = start_recording(sequencer, lambda: bad if sequencer.tick == 3 else good)
    with pytest.raises(SceneError, match="at tick 3"):
        sequencer.advance(1)
    assert (take["in"].tolist(), take["out"].tolist()) == ([[1, 2]] * 3, [[3]] * 3)


def test_a_moment_blends_the_short_way_but_not_across_a_cut():
    take = recorded(
        [{"a.hpr": (h, 0.0, 0.0), "a.cuts": cuts} for h, cuts in ((170.0, 0), (-170.0, 0), (0.0, 1))],
    )
    assert (take.at(0.25)["a.hpr"][0], take.at(1.5)["a.hpr"][0]) == (175, -170)
