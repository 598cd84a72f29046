from hypothesis import given
from hypothesis import strategies as st

from director.studio.model.lanes import Bar, Lane

BARS = st.lists(st.builds(lambda start, length: Bar(start, start + length, ""), st.integers(0, 99), st.integers(0, 30)))


@given(BARS, st.integers(0, 99), st.floats(0.1, 20))
def test_all_that_is_in_view_is_drawn_or_looks_like_something_that_is(bars, first, grain):
    lane = Lane(bars)

    def looks(indexes):
        return {(bars[index].start // grain, bars[index].end // grain, lane.rows[index]) for index in indexes}

    in_view = [index for index, bar in enumerate(bars) if bar.end >= first and bar.start <= first + 20]
    assert looks(lane.in_view(first, first + 20, grain)) == looks(in_view)
    assert [bar for bar, _ in lane.at(first)] == [bar for bar in bars if bar.start <= first < bar.end]


def test_thousands_are_drawn_as_hundreds():
    assert len(Lane([Bar(tick, tick + 1, "") for tick in range(10_000)]).in_view(0, 10_000, 100)) <= 200
