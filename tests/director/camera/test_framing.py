import math

import numpy as np
import pytest

from beats import StoryError, Take
from beats.takes.take import Log
from director.camera import Choice, Clearest, Cut, Dolly, Edit, Fixed, Follow, Orbit, Rail, Subject, tracked

HERE = Subject((0.0, 0.0, 1.0))
POINTS = [(0, -9, 4), (0.5, -9, 4), (6, -5, 3), (7, 20, 2)]


def runner(seconds):
    return Subject((2.0 * seconds, 0.0, 1.0), velocity=(2.0, 0.0, 0.0))


def test_a_rail_passes_its_points_at_an_even_speed():
    path = np.array([Rail(POINTS, ease="linear").view(HERE, u=u).position for u in np.linspace(0, 1, 301)])
    steps = np.linalg.norm(np.diff(path, axis=0), axis=1)
    assert steps.max() < 1.05 * steps.min() and path[[0, -1]] == pytest.approx(np.array(POINTS)[[0, -1]])
    assert all(np.linalg.norm(path - point, axis=1).min() < steps.max() for point in POINTS)


def test_a_rail_takes_keyframes_and_offsets_and_points_that_repeat():
    keyed = Rail({0: (0, -2, 0), 0.25: (3, 0, 0), 1: (0, 5, 0)}, relative=True)
    assert keyed.view(Subject((10, 0, 0), heading=90), u=0.25).position == pytest.approx((10, 3, 0))
    assert Rail([(1, 2, 3), (1, 2, 3)]).view(HERE, u=0.5).position == pytest.approx((1, 2, 3))


@pytest.mark.parametrize("shot", [Rail(POINTS), Dolly((0, -9, 2), (9, 0, 2)), Orbit(9, sweep=120)], ids=type)
def test_a_move_with_no_pace_of_its_own_is_stretched_to_the_next_cut(shot):
    def halfway(length):
        return Edit([Cut(0, shot, lambda _: HERE), Cut(length, Follow(), lambda _: HERE)]).view(None, length / 2)

    assert halfway(2) == halfway(8) == shot.view(HERE, u=0.5) != shot.view(HERE, u=0)


@pytest.mark.parametrize("fps", [20, 60, 240])
def test_the_camera_holds_still_inside_the_dead_zone_and_follows_at_its_edge(on_screen, fps):
    edit = Edit([Cut(0, Fixed((0, -20, 1), dead_zone=0.3), runner)])
    views = [edit.view(frame / fps, frame / fps) for frame in range(4 * fps + 1)]
    assert abs(views[fps].hpr[0]) < 0.1
    assert on_screen(views[-1], runner(4).position) == pytest.approx((0.3, 0), abs=0.01)


def test_a_damped_aim_trails_by_the_same_at_any_frame_rate(on_screen):
    def trail(fps):
        edit = Edit([Cut(0, Fixed((0, -20, 1), damping=1), runner)])
        return on_screen([edit.view(frame / fps, frame / fps) for frame in range(2 * fps + 1)][-1], runner(2).position)

    assert trail(10)[0] > 0.03 and trail(10) == pytest.approx(trail(240), abs=1e-6)


@pytest.mark.parametrize("seconds", [1, 1000])
def test_look_ahead_leaves_room_in_front_but_never_loses_the_subject(on_screen, seconds):
    assert -0.8 <= on_screen(Fixed((0, -20, 1), look_ahead=seconds).view(runner(0)), HERE.position)[0] < -0.2


def test_hand_held_noise_is_small_slow_and_repeats():
    shot = Fixed((0, -20, 1), handheld=1)
    angles = np.array([shot.view(HERE, frame / 60).hpr for frame in range(900)])
    assert 0.5 < np.abs(angles).max() <= 1 and np.abs(np.diff(angles, axis=0)).max() < 0.05
    assert shot.view(HERE, 7).hpr == tuple(angles[420])


def running_take():
    ticks = np.arange(200.0)
    position = np.stack([9 * np.sin(ticks / 30), 0 * ticks, 0 * ticks + 1], axis=-1)
    return Take(Log("run", 0), {"time.game": ticks / 60, "hero.position": position})


def test_a_dead_zone_on_a_take_gives_the_same_view_in_any_order():
    take, cuts = running_take(), [Cut(0, Fixed((0, -20, 1), dead_zone=0.3, damping=0.5), tracked("hero"))]
    edit = Edit(cuts)
    in_order = [edit.view(take.at(tick), tick / 60) for tick in range(200)]
    for tick in (150, 20, 90):
        assert edit.view(take.at(tick), tick / 60).hpr == pytest.approx(in_order[tick].hpr)


def test_the_clearest_cut_is_the_first_that_no_wall_ever_spoils():
    def south_wall(start, end):
        return math.fabs(5 / (end[1] - start[1])) if end[1] < -5 else None

    def lens(until):
        options = [(shot, tracked("hero")) for shot in (Orbit(9, start=90, rate=30), Follow((0, 9, 2)), Follow())]
        edit = Edit([Choice(0, lambda: options, lambda moment: south_wall), Cut(until, Follow(), tracked("hero"))])
        return edit.view(running_take().at(0), 0).position

    assert lens(until=3) == pytest.approx((0, 9, 3)) and lens(until=0.5) == pytest.approx((-9, 0, 1))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Rail([(0, 0, 1)]), "two or more"),
        (lambda: Rail([(0, 0), (1, 1)]), "3 numbers"),
        (lambda: Fixed("hero"), "3 numbers"),
        (lambda: Follow((0, math.nan, 0)), "offset"),
        (lambda: Orbit("9"), "radius"),
        (lambda: Follow(dead_zone=-1), "dead_zone"),
        (lambda: Clearest(Follow), "shots"),
    ],
)
def test_a_mistake_is_refused_where_it_is_written(make, cause):
    with pytest.raises(StoryError, match=cause):
        make()
