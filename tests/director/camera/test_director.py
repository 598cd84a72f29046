import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from beats import DirectorError
from director.camera import CameraDirector, SpringArm, Takeover, View, damped, look_at, turn_between

AHEAD = View((0.0, 0.0, 10.0), (0.0, 0.0, 0.0))
SHOT = look_at((40.0, 30.0, 5.0), (0.0, 0.0, 0.0), fov=30)
every_rate = pytest.mark.parametrize("fps", [10, 30, 60, 144, 240])


def at_bearing(degrees, distance=100.0):
    return -distance * math.sin(math.radians(degrees)), distance * math.cos(math.radians(degrees)), 10.0


def play(director, fps, seconds, subject=None, position=None, **options):
    return [director.update(1 / fps, AHEAD, subject, position, **options) for _ in range(round(seconds * fps))]


def headings(views):
    return np.array([view.hpr[0] for view in views])


@every_rate
def test_damping_leaves_a_hundredth_after_its_seconds(fps):
    gap = 1.0
    for _ in range(2 * fps):
        gap -= damped(gap, 2.0, 1 / fps)
    assert gap == pytest.approx(0.01)


@every_rate
@pytest.mark.parametrize(("bearing", "settled"), [(10, 10), (-80, -25), (200, -25), (170, 25)])
def test_the_bias_turns_the_short_way_and_no_farther_than_it_may(fps, bearing, settled):
    views = play(CameraDirector(), fps, 2, "runner", at_bearing(bearing))
    assert views[-1].hpr == pytest.approx((settled, 0, 0), abs=0.05) and views[-1].position == AHEAD.position


@given(st.lists(st.tuples(st.floats(1 / 240, 0.5), st.none() | st.floats(-360, 360), st.booleans()), max_size=80))
def test_the_bias_keeps_its_limits_whatever_happens(frames):
    director, before = CameraDirector(), 0.0
    for dt, bearing, hands_on in frames:
        position = None if bearing is None else at_bearing(bearing)
        bias = director.update(dt, AHEAD, "runner", position, hands_on=hands_on).hpr[0]
        assert abs(bias) <= 25 + 1e-9 and abs(bias - before) <= 60 * dt + 1e-9
        before = bias


@every_rate
def test_a_subject_dead_astern_does_not_make_it_flicker(fps):
    director = CameraDirector()
    bias = headings(director.update(1 / fps, AHEAD, "runner", at_bearing(180 - 3 * (-1) ** n)) for n in range(2 * fps))
    assert (np.diff(bias) >= 0).all() and bias[-1] == pytest.approx(25, abs=0.05)


@every_rate
def test_the_players_hands_override_it_and_it_returns_after_half_a_second(fps):
    director, position = CameraDirector(), at_bearing(90)
    play(director, fps, 2, "runner", position)
    assert play(director, fps, 0.6, "runner", position, hands_on=True)[-1].hpr[0] < 2.5
    assert (np.diff(headings(play(director, fps, 0.5, "runner", position))) <= 1e-9).all()
    assert play(director, fps, 1.2, "runner", position)[-1].hpr[0] > 23


@every_rate
@pytest.mark.parametrize("subject", [None, "runner"], ids=["no subject", "vanished"])
def test_bias_and_focus_ease_back_when_the_subject_goes(fps, subject):
    director = CameraDirector()
    play(director, fps, 2, "runner", at_bearing(90, 20))
    views = play(director, fps, 1.5, subject, None)
    assert views[0].hpr[0] >= 24.9 - 60 / fps and views[0].focus < 60
    assert abs(views[-1].hpr[0]) < 0.1 and views[-1].focus == pytest.approx(director.focus.resting, rel=0.01)


@every_rate
def test_focus_pulls_in_its_time_and_then_holds_a_fast_subject(fps):
    director = CameraDirector()
    assert play(director, fps, 0.6, "walker", at_bearing(0, 300))[-1].focus == pytest.approx(300, rel=0.011)
    for distance in np.linspace(300, 30, fps):
        assert director.update(1 / fps, AHEAD, "walker", at_bearing(0, distance)).focus == pytest.approx(distance, 0.01)


def test_a_jolt_is_the_same_at_any_frame_rate_and_weaker_from_afar():
    def shaken(fps, distance, seconds=0.3):
        director = CameraDirector()
        director.shake.jolt(2, distance, reach=100)
        return np.array(play(director, fps, seconds)[-1].hpr)

    near = shaken(30, 0)
    assert np.abs(near).max() > 0.3 and shaken(240, 0) == pytest.approx(near)
    assert shaken(30, 50) == pytest.approx(near / 4)
    assert not shaken(30, 100).any() and not shaken(30, 0, seconds=3).any()


def test_bias_and_shake_can_be_turned_off():
    director = CameraDirector(is_biasing=False, is_shaking=False)
    director.shake.jolt(2)
    assert all(view.hpr == AHEAD.hpr for view in play(director, 60, 1, "runner", at_bearing(90)))


@every_rate
def test_a_takeover_blends_to_the_shot_and_back(fps):
    director = CameraDirector()
    there, back = play(director, fps, 0.6, shot=SHOT), play(director, fps, 0.8)
    assert np.hstack(there[-1]) == pytest.approx(np.hstack(SHOT)) and back[-1][:3] == AHEAD[:3]
    steps = np.linalg.norm(np.diff([view.position for view in (AHEAD, *there, *back)], axis=0), axis=1)
    assert steps.max() <= 2.5 * math.dist(AHEAD.position, SHOT.position) / 0.5 / fps  # its path is an arc


def test_a_takeover_that_is_dropped_half_way_goes_back_from_where_it_is():
    director = CameraDirector()
    (*_, before, half), back = play(director, 60, 0.25, shot=SHOT), play(director, 60, 0.4)
    assert math.dist(half.position, back[0].position) < 1.1 * math.dist(before.position, half.position)
    assert back[-1].position == AHEAD.position


def test_a_takeover_with_no_blend_is_a_cut():
    director = CameraDirector(takeover=Takeover(0, 0))
    assert director.update(0.01, AHEAD, shot=SHOT).position == SHOT.position
    assert director.update(0.01, AHEAD).position == AHEAD.position


def test_a_takeover_does_not_flip_as_the_shot_passes_through_opposite():
    director = CameraDirector()
    shots = (View((0, 0, 0), (turn_between(0, heading), 0, 0)) for heading in np.linspace(170, 190, 30))
    steps = np.diff(headings(director.update(1 / 60, AHEAD, shot=shot) for shot in shots))
    assert (turn_between(0, steps) > 0).all()


@every_rate
def test_the_arm_keeps_its_length_and_swings_in_behind_the_short_way(fps):
    arm, pivot = SpringArm(), (5.0, 6.0, 7.0)
    arm.update(0, pivot, (170, 0, 0))
    views = [arm.update(1 / fps, pivot, (-170, 20, 40)) for _ in range(round(arm.damping * fps))]
    assert all(math.dist(view.position, pivot) == pytest.approx(11) and abs(view.hpr[0]) > 169 for view in views)
    assert views[-1].hpr[0] == pytest.approx(-170, abs=0.3) and views[-1].position[1] > pivot[1] + 10


@every_rate
def test_free_look_holds_and_then_comes_back(fps):
    arm, still = SpringArm(), (0.0, 0.0, 0.0)
    arm.update(0, still, still, look=(90, 500))
    assert arm.look_up == arm.look_limit
    views = [arm.update(1 / fps, still, still) for _ in range(6 * fps)]
    assert views[2 * fps].hpr[0] == 90 and abs(views[-1].hpr[0]) < 0.5


@pytest.mark.parametrize("lost", [math.nan, math.inf])
def test_a_subject_that_is_nowhere_has_vanished(lost):
    director, twin = CameraDirector(), CameraDirector()
    assert play(director, 60, 1, "ship", (lost, 0, 0)) == play(twin, 60, 1)


def test_a_new_shot_during_the_blend_back_does_not_jump():
    director, other = CameraDirector(), look_at((-40.0, 30.0, 5.0), (0.0, 0.0, 0.0))
    views = play(director, 60, 1, shot=SHOT) + play(director, 60, 0.2) + play(director, 60, 1, shot=other)
    assert np.abs(np.diff([view.position[0] for view in views])).max() < 6
    assert views[-1].position == pytest.approx(other.position)


def test_pitch_and_roll_mean_the_same_in_any_turn_and_a_cut_jumps_to_them():
    settled = SpringArm()
    for _ in range(600):
        view = settled.update(1 / 60, (0, 0, 0), (0, -10, -5))
    assert SpringArm().update(1 / 60, (0, 0, 0), (0, 350, 355)).hpr == pytest.approx(view.hpr)
    halfway = Takeover().update(0.25, AHEAD, AHEAD._replace(hpr=(0, 350, 355)))
    assert halfway.hpr == pytest.approx((0, -5, -2.5), abs=0.15)


@pytest.mark.parametrize("dt", [math.nan, -1, math.inf])
def test_a_bad_dt_is_refused_and_leaves_no_trace(dt):
    director, twin, arm = CameraDirector(), CameraDirector(), SpringArm()
    with pytest.raises(DirectorError, match="dt"):
        director.update(dt, AHEAD, "runner", at_bearing(40), shot=SHOT)
    with pytest.raises(DirectorError, match="dt"):
        arm.update(dt, (0, 0, 0), (0, 0, 0))
    assert director == twin and arm == SpringArm()


def test_the_arm_and_the_bias_trail_a_steady_turn_by_the_same_at_any_frame_rate():
    def after_a_second(fps):
        arm, director = SpringArm(), CameraDirector()
        for frame in range(fps + 1):
            dt, seconds = bool(frame) / fps, frame / fps
            swung = arm.update(dt, (0, 0, 0), (90 * seconds, 20 * seconds, 0))
            leaned = director.update(dt, AHEAD, "runner", at_bearing(20 * seconds))
        return *swung.hpr, leaned.hpr[0]

    assert after_a_second(10) == pytest.approx(after_a_second(240), abs=1e-6)


def test_the_arm_follows_a_loop_and_a_roll_without_a_jerk_however_the_angles_are_written():
    arm, twin, views = SpringArm(), SpringArm(), []
    for attitude in [*((0, pitch, 0) for pitch in range(1, 360, 2)), *((0, 0, roll) for roll in range(0, 360, 4))]:
        views.append(arm.update(1 / 60, (0, 0, 0), attitude))
        heading, pitch, roll = attitude
        assert twin.update(1 / 60, (0, 0, 0), (heading + 180, 180 - pitch, roll + 180)).hpr[1] == views[-1].hpr[1]
    steps = turn_between(0, np.diff([view.hpr for view in views], axis=0))
    assert np.abs(np.diff(steps, axis=0)).max() < 2
