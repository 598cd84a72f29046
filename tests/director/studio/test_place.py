import pytest
from hypothesis import given
from hypothesis import strategies as st

from beats import Beat, Scene, Sequence, record
from director.studio.model.story_position import StoryPosition

LENGTHS = st.lists(st.floats(0.2, 2), min_size=3, max_size=3)


def take_with(lengths, names="abc", seconds=8):
    beats = [Beat(name, length) for name, length in zip(names, lengths, strict=True)]
    story = Sequence("story", *beats, start_if=lambda run: run.sequencer.tick == 10)
    return record(Scene("story", lambda seed: None, lambda *_: None, sequences=[story]), seconds=seconds)


@given(LENGTHS, LENGTHS, st.floats(0, 0.999))
def test_a_place_keeps_its_beat_and_u_through_a_retuning(before, after, share):
    old, new = take_with(before), take_with(after)
    tick = int(old.runs[0].start + share * (old.runs[0].end - old.runs[0].start))
    (was,), (now,) = old.at(tick).playing, new.at(StoryPosition.of(old, tick).tick_in(new)).playing
    assert now.beat.name == was.beat.name
    assert now.u == pytest.approx(was.u, abs=1 / (now.beat.end - now.beat.start))


def test_the_ends_of_a_beat_and_places_outside_runs():
    old, new = take_with([1, 1, 1]), take_with([2, 0.5, 1])
    assert StoryPosition.of(old, 130, is_an_end=True).tick_in(new) == new.runs[0].beat("b").end
    assert StoryPosition.of(old, 5).tick_in(new) == 5
    assert StoryPosition.of(old, old.runs[0].end + 7).tick_in(new) == new.runs[0].end + 7
    assert StoryPosition.of(old, 100).tick_in(take_with([2, 0.5, 1], "xyz")) == 100


def test_a_place_in_a_beat_that_is_cut_short_stays_where_it_was():
    whole, cut = take_with([2, 1, 1]), take_with([2, 1, 1], seconds=1)
    assert StoryPosition.of(cut, 40).tick_in(whole) == StoryPosition.of(whole, 40).tick_in(cut) == 40
