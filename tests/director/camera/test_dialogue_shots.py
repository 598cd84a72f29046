import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from director.camera import CloseUp, OverShoulder, PointOfView, Subject, TwoShot, group


@st.composite
def pairs(draw):
    """Two people of any size, at talking distance in any direction, on a slope."""
    size = draw(st.sampled_from([0.05, 0.9, 90]))
    first = Subject((5.0, -7.0, 1.0), draw(st.sampled_from([0, 90, 180]) | st.floats(-180, 180)), size)
    place = first.point(0, size * draw(st.floats(1.2, 8)), size * draw(st.floats(-0.3, 0.3)))
    return first, Subject(place, first.heading + 180, size * draw(st.floats(0.7, 1.3)))


def side_of(first, second, point):
    (ax, ay, _), (bx, by, _) = first.position, second.position
    return math.copysign(1, (bx - ax) * (point[1] - ay) - (by - ay) * (point[0] - ax))


@settings(derandomize=True, deadline=None)
@given(pairs())
def test_every_shot_and_its_reverse_stay_on_one_side_of_the_line(pair):
    shots = OverShoulder(), CloseUp(), TwoShot()
    eyes = [shot.view(group(*order)).position for shot in shots for order in (pair, pair[::-1])]
    assert len({side_of(*pair, eye) for eye in eyes}) == 1


@settings(derandomize=True, deadline=None)
@given(pairs(), st.sampled_from([1, -1]))
def test_both_heads_are_in_the_middle_square_of_the_screen_and_apart(on_screen, pair, side):
    subject = group(*pair)._replace(side=side)
    for shot in (OverShoulder(), TwoShot()):
        speaker, listener = (on_screen(shot.view(subject), each.eyes) for each in pair)
        assert np.abs([speaker, listener]).max() < 0.95
        assert (listener[0] - speaker[0]) * side > 0.4
    assert np.abs(on_screen(CloseUp().view(subject), pair[0].eyes)).max() < 0.4


def test_a_point_of_view_looks_from_the_first_pair_of_eyes_at_the_second(on_screen):
    hero, guide = Subject((0, 0, 1), heading=90), Subject((0, 4, 1))
    view = PointOfView().view(group(hero, guide))
    assert math.dist(view.position, hero.eyes) < 0.6 and on_screen(view, guide.eyes)[0] == pytest.approx(0)
    assert PointOfView().view(hero).hpr == pytest.approx((90, 0, 0))


def test_a_close_up_of_someone_alone_sees_their_face():
    assert CloseUp().view(Subject((0, 0, 1), heading=90)).position[0] < -1
