from hypothesis import given
from hypothesis import strategies as st

from director.studio.model.transport import SPEEDS, Transport
from director.studio.model.zoom import Zoom, clock

MOVES = st.one_of(
    st.tuples(st.just("advance"), st.floats(0, 5)),
    st.tuples(st.just("seek"), st.floats(-500, 2000)),
    st.tuples(st.sampled_from(["play", "shuttle", "step", "change_speed"]), st.sampled_from([-1, 1])),
    st.tuples(st.sampled_from(["mark", "loop"]), st.integers(-50, 700), st.integers(-50, 700)),
    st.tuples(st.sampled_from(["toggle", "mark_in", "mark_out", "clear_marks"])),
)


@given(st.integers(1, 600), st.lists(MOVES, max_size=30))
def test_the_playhead_and_marks_stay_on_the_take(ticks, moves):
    transport = Transport(ticks)
    for name, *arguments in moves:
        getattr(transport, name)(*arguments)
        start, stop = transport.bounds
        assert 0 <= transport.tick <= ticks
        assert 0 <= start < stop <= ticks
        assert transport.speed in SPEEDS


@given(st.sampled_from(SPEEDS), st.sampled_from([-1, 1]), st.lists(st.floats(0, 0.5), max_size=40))
def test_a_loop_is_never_left(speed, direction, frames):
    transport = Transport(600, speed=speed)
    transport.loop(100, 130)
    transport.play(direction)
    for seconds in frames:
        transport.advance(seconds)
        assert 100 <= transport.tick < 130
        assert transport.direction == direction


def test_play_stops_at_the_end_and_starts_over():
    transport = Transport(60, tick=50, direction=1)
    transport.advance(0.5)
    assert (transport.tick, transport.direction) == (59, 0)
    transport.toggle()
    transport.advance(0.25)
    assert transport.tick == 15


def test_the_shuttle_speeds_up_and_reverses_at_normal_speed():
    transport = Transport(6000, tick=3000)
    speeds = []
    for direction in (1, 1, 1, 1, -1):
        transport.shuttle(direction)
        speeds.append(transport.speed * transport.direction)
    assert speeds == [1, 2, 4, 4, -1]


def test_jumps_go_to_the_next_stop_either_way():
    transport = Transport(600, tick=100)
    visited = []
    for way in (1, 1, 1, -1, -1):
        transport.jump([0, 100, 250, 400], way)
        visited.append(transport.tick)
    assert visited == [250, 400, 400, 250, 100]


@given(st.floats(0.2, 5), st.floats(0.3, 0.7))
def test_zooming_keeps_the_tick_under_the_pointer(factor, share):
    zoom = Zoom(100_000, first=50_000, span=1000, left=70, width=1200)
    x = 70 + share * 1200
    tick = zoom.tick_at(x)
    zoom.magnify(factor, tick)
    assert abs(zoom.x_of(tick) - x) < 1e-6
    assert abs(zoom.span * factor - 1000) < 1e-6


def test_the_clock_carries_into_minutes():
    assert [clock(750), clock(3599.9), clock(7200, 0)] == ["0:12.50", "1:00.00", "2:00"]
