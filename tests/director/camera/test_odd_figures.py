"""Speakers that are not shaped like a standing person."""

import pytest
from panda3d.core import CardMaker, NodePath

import director
from beats import Beat, Sequence, say, set_rig
from director.camera import CloseUp
from director.camera.rig.subjects import Subjects


@pytest.fixture
def stage(silent_game):
    root = silent_game.render.attach_new_node("stage")
    yield root
    root.remove_node()


@pytest.fixture
def block(silent_game):
    def add(parent, corner, size):
        box = silent_game.loader.load_model("models/box")
        box.reparent_to(parent)
        box.set_pos_hpr_scale(corner, 0, size)
        return parent

    return add


def eye_height(node, subjects=None):
    return (subjects or Subjects()).of("it", node).eyes[2]


def shots_of(base, actors, *beats):
    story = Sequence("story", *beats)
    with director.attach(base, story, actors=actors) as cinema:
        cinema.sequencer.start(story)
        for _ in range(20):
            cinema.advance(0.1)
        return cinema.take


@pytest.mark.parametrize("corner", [(0, 0, -2), (0.8, 0, 0)], ids=["a pole through it", "a spear beside it"])
def test_the_eyes_are_on_the_body_and_not_up_a_pole(block, corner):
    body = block(NodePath("rider"), (-0.5, -0.5, 0), 1)
    bare = eye_height(body)
    assert eye_height(block(body, corner, (0.05, 0.05, 5))) == pytest.approx(bare)


def test_a_head_is_not_taken_for_a_pole_when_the_arms_are_spread(block):
    person = block(NodePath("person"), (-0.2, -0.15, 0), (0.4, 0.3, 1.4))
    block(block(person, (-0.9, -0.05, 1.3), (1.8, 0.1, 0.1)), (-0.09, -0.09, 1.4), (0.18, 0.18, 0.4))
    assert eye_height(person) > 1.5


def test_the_author_can_say_where_the_eyes_are_even_after_the_node_was_measured(block):
    statue, subjects = block(NodePath("statue"), (-0.5, -0.5, 0), (1, 1, 4)), Subjects()
    statue.set_scale(2)
    assert eye_height(statue, subjects) == pytest.approx(7)
    set_rig(statue, eyes=1)
    assert eye_height(statue, subjects) == pytest.approx(2)


def test_sprites_talk_in_the_players_view_and_a_close_up_shows_their_front(silent_game, stage):
    sprites = {name: stage.attach_new_node(CardMaker(name).generate()) for name in ("ship", "base")}
    sprites["ship"].set_pos(0, 50, 0)
    sprites["base"].set_pos(3, 50, 0)
    assert not shots_of(silent_game, sprites, say("ship", "Rocks ahead.", to="base")).cues_named("camera_shot")

    take = shots_of(silent_game, sprites, Beat("close", 3, subject="ship", shot=CloseUp(), blend=0))
    assert 45 < take["camera.position"][-1][1] < 50


@pytest.mark.parametrize(("size", "kind"), [(2, "OverShoulder"), (8, "CloseUp")])
def test_a_giant_is_not_filmed_over_a_tiny_shoulder(silent_game, stage, block, size, kind):
    pair = {name: block(stage.attach_new_node(name), (-0.2, -0.2, 0), (0.4, 0.4, 1)) for name in ("giant", "imp")}
    pair["giant"].set_scale(size)
    pair["imp"].set_x(4)
    take = shots_of(silent_game, pair, say("giant", "Who?", to="imp"), say("imp", "Me.", to="giant"))
    assert [cue["kind"] for cue in take.cues_named("camera_shot")][:2] == [kind, "OverShoulder"]
