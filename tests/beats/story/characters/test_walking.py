import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from beats import Beat, Character, Sequence, Sequencer, StoryError, arrived, face, near, set_rig, until, walk_to
from beats.story.characters.rig import facing_of, rig_of


def slide(game, seconds):
    """The metres that a foot moves in each tick that it spends on the ground."""
    foot = game.trace("LeftFoot", seconds)
    is_planted = np.maximum(foot[1:, 2], foot[:-1, 2]) < 1e-3
    return np.linalg.norm(np.diff(foot, axis=0), axis=1)[is_planted]


@pytest.mark.parametrize(("scale", "metres"), [(1, 6), (1, 3), (0.5, 3)])
def test_a_planted_foot_stays_put_at_any_speed_and_size(game, scale, metres):
    walking = game(Beat("walk", 4, act=walk_to("hero", (0, -metres))))
    walking.hero.set_scale(scale)
    moves = slide(walking.start().play(0.5), 3)
    assert len(moves) > 50 and np.median(moves) < 1e-4 and moves.max() < 2e-3


def test_a_walker_faces_the_way_arrives_on_time_and_stands(game):
    walking = game(Beat("walk", 4, act=walk_to("hero", [(-2, 0), (-2, 3)])), Beat("wait", 1)).start()
    track = walking.trace("Root", 1)
    assert walking.hero.find("**/Nose").get_x(walking.render) < track[-1, 0] - 0.2
    track = np.vstack([track, walking.trace("Root", 3)])
    assert np.linalg.norm(track - (-2, 0, 0), axis=1).min() < 0.03
    assert np.allclose(track[-1], (-2, 3, 0), atol=1e-6)
    steps = np.linalg.norm(np.diff(track, axis=0), axis=1) * 60
    assert steps[0] < 0.2 > steps[-1] and np.abs(np.diff(steps)).max() < 0.1
    walking.play(0.5)
    assert np.allclose(
        walking.joint("LeftFoot") @ np.linalg.inv(walking.joint("Root")),
        walking.joint("LeftFoot", "guide") @ np.linalg.inv(walking.joint("Root", "guide")),
        atol=1e-4,
    )


def test_the_cycle_and_the_pace_carry_over_from_beat_to_beat(game):
    legs = (
        Beat("first", 2.3, act=walk_to("hero", (0, -3), stop=False)),
        Beat("second", 2.3, act=walk_to("hero", (0, -6))),
    )
    walking = game(*legs).start().play(1.5)
    assert slide(walking, 1.6).max() < 2e-3


def test_a_change_of_gait_is_cross_faded(game):
    first, second = walk_to("hero", (0, -2), stop=False), walk_to("hero", (0, -4), clip="Idle")
    walking = game(Beat("first", 1.55, act=first), Beat("second", 2, act=second)).start().play(1.4)
    ahead = [(walking.play(1 / 60).place("LeftFoot") - walking.place("Root"))[1] for _ in range(40)]
    assert np.abs(ahead).max() > 0.15 and ahead[-1] == pytest.approx(0, abs=1e-5)
    assert np.abs(np.diff(ahead)).max() < 0.05


def test_a_walker_keeps_to_the_ground_and_passes_under_a_bridge(game):
    def cast(start, end):
        floors = [height for height in (3.0, 0.3 * start[0]) if end[2] <= height <= start[2]]
        return (start[2] - max(floors)) / (start[2] - end[2]) if floors else None

    walking = game(Beat("climb", 3, act=[walk_to("hero", (4, 0)), walk_to("guide", (5, 2), ground=lambda x, y: -y)]))
    walking.sequencer.characters.ground = cast
    track = walking.start().trace("Root", 3)
    assert np.allclose(track[:, 2], 0.3 * track[:, 0], atol=1e-4) and track[-1, 0] == pytest.approx(4)
    assert walking.guide.get_z() == pytest.approx(-2)


def test_a_mark_is_in_the_world_whatever_the_parent(game):
    walking = game(Beat("walk", 1, act=walk_to("hero", "guide", within=1)))
    deck = walking.render.attach_new_node("deck")
    deck.set_pos_hpr_scale((0, 0, 0), (70, 0, 0), (2, 2, 2))
    walking.hero.reparent_to(deck)
    assert np.allclose(walking.start().play(1).place("Root"), (4, 0, 0), atol=1e-4)
    assert walking.hero.get_h(walking.render) % 360 == pytest.approx(90, abs=1e-3)


def test_a_gate_can_wait_for_the_walk(game):
    walking = game(Beat("walk", until(arrived("hero"), at_most=9), act=walk_to("hero", (0, -4), speed=2))).start()
    assert walking.play(2.3).run.is_running and not walking.play(0.2).run.is_running
    assert walking.hero.get_y() == -4


def test_drawing_between_ticks_does_not_open_the_gate_early(game):
    ticks = []
    for smooth in (False, True):
        walking = game(Beat("walk", until(arrived("hero"), at_most=9), act=walk_to("hero", (0, -1.003)))).start()
        while walking.run.is_running:
            walking.sequencer.advance(1 / 600, smooth=smooth)
        ticks.append(walking.sequencer.tick)
    assert ticks[0] == ticks[1] < 90


def test_two_characters_turn_to_each_other_the_short_way(game):
    turning = game(Beat("turn", 1, act=[face("hero", "guide"), face("guide", "hero")])).start()
    headings = [turning.play(1 / 60).hero.get_h() for _ in range(60)]
    assert headings == sorted(headings) and np.diff(headings).max() < 4
    assert (headings[-1] % 360, turning.guide.get_h() % 360) == pytest.approx((90, 270))


def test_the_rig_is_found_or_given(game):
    hero = game(Beat("wait", 1)).hero
    assert (rig_of(hero).walk, rig_of(hero).idle, rig_of(hero).head, facing_of(hero)) == ("Walk", "Idle", "Head", 180)
    set_rig(hero, faces="+x", idle="Rise|Up")
    assert (rig_of(hero).idle, facing_of(hero)) == ("Rise|Up", 270)
    with pytest.raises(Exception, match="Did you mean 'Walk'"):
        set_rig(hero, walk="walk")


COORDINATE = st.floats(-30, 30)


@given(st.lists(st.tuples(COORDINATE, COORDINATE), min_size=1, max_size=5), st.floats(0, 3), st.booleans())
def test_any_walk_ends_on_its_last_mark_played_or_skipped(marks, seconds, is_skipped):
    hero = Character()
    sequencer = Sequencer(actors={"hero": hero})
    run = sequencer.start(Sequence("story", Beat("walk", seconds, act=walk_to("hero", marks))))
    run.skip() if is_skipped else sequencer.advance(seconds + 0.1)
    sequencer.advance(1 / 60)
    assert math.dist(hero.position, (*marks[-1], 0)) < 1e-3 and math.isfinite(hero.heading)
    assert sum(layer.weight for layer in hero.layers) == pytest.approx(1)


def test_a_story_starts_when_one_actor_is_near_another():
    hero, story = Character((3, 0, 0)), Sequence("meet", Beat("wait", 9), start_if=near("hero", "guide", 2.5))
    sequencer = Sequencer(story, actors={"hero": hero, "guide": Character()})
    sequencer.advance(0.1)
    assert not sequencer.runs
    hero.position = (2, 0, 1)
    sequencer.advance(0.1)
    assert sequencer.runs


@pytest.mark.parametrize("mark", [5, (1,), (1, 2, 3, 4), (1, math.nan), [], [(1, 2), None]])
def test_a_bad_mark_is_refused_as_it_is_written(mark):
    with pytest.raises(StoryError, match="A place is two or three numbers"):
        walk_to("hero", mark)


def test_an_act_can_be_inspected():
    act = walk_to("hero", [(1, 2), "guide"], speed=2)
    assert (act.marks, act.speed, act.actor_names) == ([(1, 2), "guide"], 2, ("hero", "guide"))
    assert act.source.file == __file__
