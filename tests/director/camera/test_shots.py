import dataclasses
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from beats import RATE, Simulation, StoryError, Take, find_scene, record
from beats.takes.take import Log
from director.camera import Cut, Dolly, Edit, Fixed, Follow, Orbit, Rail, Subject, preview_camera, tracked

TRUCK = Subject((10.0, 20.0, 1.0), heading=90.0, radius=2.0)  # facing −X
metres = st.floats(-200, 200)
spheres = st.tuples(st.tuples(metres, metres, metres), st.just(0), st.floats(0, 100)).map(lambda ball: Subject(*ball))


def truck(state):
    return TRUCK


@pytest.mark.parametrize(
    ("shot", "seconds", "eye"),
    [
        (Fixed((1, 2, 3)), 9, (1, 2, 3)),
        (Follow((1, -10, 3)), 9, (20, 21, 4)),
        (Orbit(5, 2, rate=45), 0, (5, 20, 3)),
        (Orbit(5, 2, rate=45), 2, (10, 15, 3)),
        (Dolly((0, 0, 0), (8, 0, 4), 2), 1, (4, 0, 2)),
        (Dolly((0, 0, 0), (8, 0, 4), 2), 9, (8, 0, 4)),
        (Dolly((0, 0, 0), (8, 0, 4), 0), 0, (8, 0, 4)),
        (Fixed((4, 2, -3), floor=lambda x, y: x / 2), 0, (4, 2, 2)),
    ],
)
def test_each_shot_stands_where_it_says_with_its_subject_centred_and_sharp(on_screen, shot, seconds, eye):
    view = shot.view(TRUCK, seconds)
    assert view.position == pytest.approx(eye) and view.focus == pytest.approx(math.dist(eye, TRUCK.position))
    assert on_screen(view, TRUCK.position) == pytest.approx((0, 0), abs=1e-9)


@given(st.floats(-180, 180), st.floats(-20, 20), st.floats(10, 60), st.floats(-1.2, 1.2), st.floats(-0.8, 0.8))
def test_the_subject_sits_where_it_is_put_under_a_level_horizon(on_screen, angle, height, fov, right, up):
    view = Orbit(30, height, angle, fov=fov, at=(right, up)).view(TRUCK)
    assert on_screen(view, TRUCK.position) == pytest.approx((right, up), abs=1e-6) and view.hpr[2] == 0


@given(st.floats(6, 100), st.floats(0.4, 1))
def test_framing_holds_the_subjects_size_at_any_distance(on_screen, distance, fill):
    view = Follow((0, -distance, 0), fill=fill).view(TRUCK)
    around = (TRUCK.point(0, 2 * math.cos(angle), 2 * math.sin(angle)) for angle in np.linspace(0, math.pi, 200))
    assert max(on_screen(view, point)[1] for point in around) == pytest.approx(fill, rel=1e-3)


@pytest.mark.parametrize("offset", [(0, 0, 0), (0, 0, 9), (0, 1, 0), (0, 1e9, 0)])
def test_a_lens_inside_above_or_far_from_its_subject_still_gives_a_view(offset):
    view = Follow(offset, fill=0.5, at=(0.5, 0.5)).view(TRUCK)
    assert np.isfinite(np.hstack(view)).all() and 2 <= view.fov <= 100


@given(spheres, spheres)
def test_a_group_holds_both_subjects_and_no_more(first, second):
    both = first.including(second)
    reach = [math.dist(both.position, each.position) + each.radius for each in (first, second)]
    span = math.dist(first.position, second.position) + first.radius + second.radius
    assert max(reach) <= both.radius + 1e-6 and both.radius <= max(span / 2, first.radius, second.radius) + 1e-6


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Follow(fov=0), "fov"),
        (lambda: Follow(fill=-1), "fill"),
        (lambda: Edit([]), "needs a shot"),
        (lambda: Edit([Cut(0, Follow(), "truck")]), r"tracked\('truck'\)"),
    ],
)
def test_a_mistake_is_refused_by_name(make, cause):
    with pytest.raises(StoryError, match=cause):
        make()


def test_an_edit_cuts_on_time_and_each_shot_starts_its_own_clock():
    edit = Edit([Cut(3, Dolly((0, 0, 0), (8, 0, 0), 2), truck), Cut(1, Fixed((1, 1, 1)), truck)])
    assert [edit.view(None, seconds).position[0] for seconds in (0, 2.99, 3, 4, 99)] == [1, 1, 0, 4, 8]
    assert [edit.jumps(seconds) for seconds in (0, 2.99, 3)] == [0, 0, 1]


def test_blends_are_smooth_and_keep_the_subject_even_when_they_overlap(on_screen):
    shots = Orbit(20, 5, rate=30), Follow((15, 0, 3), fov=30), Fixed((40, 30, 9), roll=10)
    edit = Edit([Cut(0, shots[0], truck), Cut(1, shots[1], truck, blend=2), Cut(2, shots[2], truck, blend=2)])
    views = [edit.view(None, seconds) for seconds in np.arange(0, 5, 0.01)]
    assert np.abs(np.diff([(*view.position, view.fov, view.hpr[2]) for view in views], axis=0)).max() < 0.5
    assert np.abs([on_screen(view, TRUCK.position) for view in views]).max() < 1e-6
    assert views[-1] == shots[2].view(TRUCK) and edit.jumps(5) == 0


@pytest.fixture
def filmed(ambush_file):
    def cuts(take):
        yield Cut(0, Follow((2, -9, 3)), tracked("truck", 2, steady=0.5))
        for horn in take.cues_named("horn"):
            yield Cut(horn.tick / RATE, Orbit(12, 4, fill=0.4), tracked("truck", 2))

    return dataclasses.replace(find_scene(ambush_file), derived=[preview_camera("film", cuts)])


def test_a_preview_camera_is_channels_that_do_not_blend_across_a_cut(filmed):
    take = record(filmed, 1)
    horn = take.cues_named("horn")[0].tick
    assert take["film.position"][9] - take["truck.position"][9] == pytest.approx((2, -9, 3))
    assert take["film.cuts"][[0, horn - 1, horn, -1]].tolist() == [0, 0, 1, 1]
    assert (take.at(horn - 0.5)["film.position"] == take["film.position"][horn - 1]).all()


def test_a_preview_row_is_the_same_alone_in_a_whole_take_and_in_a_growing_one(filmed):
    whole, piecemeal, game = record(filmed, 1), record(filmed, 1), Simulation(filmed, 1)
    for tick in range(0, whole.ticks, 7):
        while game.tick < tick:
            game.step()
        for name in ("film.position", "film.hpr", "film.fov", "film.focus", "film.cuts"):
            assert (game.take.rows(name, tick, tick + 1) == whole[name][tick]).all()
            assert (piecemeal.rows(name, whole.ticks - 1 - tick, whole.ticks - tick) == whole[name][-1 - tick]).all()


def test_a_steady_subject_faces_the_way_it_travels_and_ignores_a_respawn():
    ticks = np.arange(100.0)
    position = np.stack([-ticks, 500 * (ticks >= 50), 0 * ticks], axis=-1)
    spinning = np.stack([37 * ticks + 5, ticks, ticks], axis=-1)
    channels = {"time.game": ticks, "ball.position": position, "ball.hpr": spinning, "ball.cuts": ticks >= 50}
    take, ball = Take(Log("rolling", 0), channels), tracked("ball", 0.5, up=1, steady=0.5)
    assert ball(take.at(20))[:3] == ((-20, 0, 1), 90, 0.5) and ball(take.at(55)).heading == 90
    assert ball(take.at(0)).heading == 5 and tracked("ball")(take.at(1)).heading == 42


def test_a_rail_with_an_aim_looks_at_each_of_its_keys_and_not_at_the_subject():
    aim = {0: (0, 9, 0), 0.3: (4, 9, 1), 1: (-5, 2, 0)}
    rail = Rail([(0, 0, 3), (2, 0, 3)], aim=aim)
    for u, point in aim.items():
        assert rail.view(Subject((50, 50, 50)), u=u).target == pytest.approx(point)
