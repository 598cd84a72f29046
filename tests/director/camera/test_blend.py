import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from director.camera import Blend, CameraDirector, Cut, Edit, Follow, Orbit, Subject, Takeover, View, look_at
from director.camera.view import rotation_of

HERO = Subject((3.0, -2.0, 1.0))
WEIGHTS = np.linspace(0, 1, 61)
places = st.floats(-0.7, 0.7)
shots = st.builds(
    Orbit, st.floats(3, 60), st.floats(-3, 3), st.floats(-180, 180), fov=st.floats(15, 70), at=st.tuples(places, places)
)
attitudes = st.tuples(st.floats(-360, 360), st.floats(-180, 180), st.floats(-180, 180))


def degrees_apart(first, second):
    return math.degrees(2 * math.acos(min(abs(rotation_of(first.hpr).dot(rotation_of(second.hpr))), 1)))


def blended(start, end, pivot=HERO.position):
    blend = Blend()
    return [blend.between(start, end, weight, pivot) for weight in WEIGHTS]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(shots, shots)
def test_a_blend_keeps_the_subject_in_frame_and_the_horizon_level(on_screen, first, second):
    views = blended(first.view(HERO), second.view(HERO))
    assert np.abs([on_screen(view, HERO.position) for view in views]).max() <= 0.8
    distances = [math.dist(view.position, HERO.position) for view in views]
    assert min(distances) >= min(distances[0], distances[-1]) - 1e-6
    assert max(abs(view.hpr[2]) for view in views) < 1e-6


@settings(derandomize=True, deadline=None, max_examples=100)
@given(attitudes, attitudes)
def test_a_blend_is_smooth_between_any_two_attitudes(first, second):
    start, end = (View(tuple(rotation_of(hpr).get_forward() * -8), hpr) for hpr in (first, second))
    views = blended(start, end, (0, 0, 0))
    assert max(degrees_apart(*pair) for pair in pairwise(views)) < 6.1


@pytest.mark.parametrize("height", [0, 2])
def test_front_to_back_goes_round_the_subject_in_an_edit_and_in_a_takeover(on_screen, height):
    behind, before = Follow((0, -6, height)), Follow((0, 6, height))
    edit = Edit([Cut(0, behind, lambda world: HERO), Cut(0, before, lambda world: HERO, blend=2)])
    director = CameraDirector(takeover=Takeover(2, 2))
    edited = [edit.view(None, frame / 60) for frame in range(1, 130)]
    taken = [director.update(1 / 60, behind.view(HERO), shot=before.view(HERO)) for _ in range(129)]
    assert np.array([view.position for view in taken]) == pytest.approx(np.array([view.position for view in edited]))
    assert max(degrees_apart(*pair) for pair in pairwise(taken)) < 3
    assert min(math.dist(view.position, HERO.position) for view in taken) > 5.99
    assert np.abs([on_screen(view, HERO.position) for view in taken]).max() < 1e-6


def test_a_blend_keeps_its_way_round_as_the_shots_pass_through_opposite():
    cuts = Cut(0, Orbit(9, rate=0), lambda world: HERO), Cut(0, Orbit(9, start=170), lambda world: HERO, blend=2)
    edit = Edit(cuts)
    assert max(degrees_apart(*pair) for pair in pairwise(edit.view(None, frame / 60) for frame in range(130))) < 4


@pytest.mark.parametrize("bearing", [60, 179, -120])
def test_a_pan_from_one_place_leaves_the_lens_there(bearing):
    eye, pivot = (0, 0, 2), Subject((0, 0, 2), bearing).point(ahead=20)
    views = blended(View(eye, (0, 0, 0)), look_at(eye, pivot), pivot)
    assert max(math.dist(view.position, eye) for view in views) < 1e-6
