"""The fixture's clip `Rise|Up` lifts the root and the right hand by 0.5 m a second each, for 2 s."""

import numpy as np
import pytest
from direct.actor.Actor import Actor
from panda3d.core import NodePath

from beats import (
    Beat,
    Sequence,
    Sequencer,
    StoryError,
    Track,
    UnknownNameError,
    animate,
    attach_to,
    detach,
    face,
    hide,
    load_snapshot,
    look,
    nested,
    play,
    save_snapshot,
    show,
    walk_to,
)
from director.stage import load_model

RISE, HAND = "Rise|Up", 1.0  # m up, at rest


def test_a_loop_keeps_its_phase_through_beats_and_a_change_of_rate(game):
    beats = (
        Beat("a", 0.5, act=play("hero", RISE, fade=0)),
        Beat("b", 0.5),
        Beat("c", 1, act=play("hero", RISE, rate=0.5)),
    )
    heights = game(*beats).start().trace("Root", 1.9)[:, 2]
    assert np.allclose(np.diff(heights) * 60, [0.5] * 59 + [0.25] * 54, atol=1e-3)


def test_clips_are_cross_faded_and_weighted(game):
    held = play("hero", RISE, loop=False, fade=0)
    acting = game(Beat("a", 3, act=held), Beat("b", 2, act=play("hero", None, fade=1))).start().play(3)
    heights = acting.trace("Root", 1.5)[:, 2]
    assert heights[[0, 29, 59]] == pytest.approx([1, 0.5, 0], abs=0.01) and (np.diff(heights) <= 1e-6).all()
    mixed = game(Beat("a", 2, act=play("hero", {RISE: 1, "Idle": 3}))).start().play(1)
    assert mixed.place("Root")[2] == pytest.approx(0.125, abs=1e-3)


def test_a_part_moves_only_its_own_joints(game):
    acts = [play("hero", "Walk", fade=0), play("hero", RISE, part="RightArm")]
    acting = game(Beat("a", 1.2, act=acts), Beat("b", 1, act=play("hero", None, part="RightArm"))).start().play(0.75)
    assert [acting.place(each)[2] for each in ("Root", "RightHand", "LeftFoot")] == pytest.approx(
        [0, 1.375, 0.2], abs=0.01
    )
    assert acting.play(1).place("RightHand")[2] == pytest.approx(HAND)


def test_the_head_follows_its_target_within_its_reach(game):
    def gaze():
        return -acting.joint("Head")[1, :3]  # the model faces -Y

    acting = game(Beat("a", 3, act=look("hero", "guide")), Beat("b", 2, act=look("hero", None)))
    acting.guide.set_pos(3, -4, 0)
    acting.start().play(1)
    assert np.allclose(gaze(), (0.6, -0.8, 0), atol=1e-3)
    assert acting.place("Head")[2] == pytest.approx(1.65, abs=0.005)  # the idle goes on beneath it
    acting.guide.set_pos(0, -3, 1)
    assert np.allclose(acting.play(0.1) and gaze(), np.array((0, -3, 1)) / 10**0.5, atol=1e-3)
    acting.guide.set_pos(0, 3, 0)
    assert acting.play(0.1) and gaze()[0] > 0.3  # with nobody in sight, it glances as its idle does
    acting.guide.set_pos(3, 0, 0)
    assert acting.play(0.1) and gaze()[0] == pytest.approx(np.sin(np.radians(70)))
    assert np.allclose(acting.play(2.7) and gaze(), (0, -1, 0), atol=1e-3)


def test_a_prop_rides_a_joint_at_its_own_size_and_is_set_down(game):
    acts = [attach_to("sword", "hero", "RightHand", pos=(0, 0, 0.1)), play("hero", RISE)]
    acting = game(Beat("a", 1, act=acts), Beat("b", 1, act=detach("sword", at=(7, 8))))
    acting.hero.set_scale(0.5)
    acting.start().play(0.9)
    assert np.allclose(
        acting.place("RightHand") + np.array((0, 0, 0.1)), acting.sword.get_pos(acting.render), atol=1e-5
    )
    assert acting.sword.get_sx(acting.render) == pytest.approx(1)
    acting.play(0.5)
    assert acting.sword.get_parent() == acting.render and acting.sword.get_pos() == (7, 8, 0)


def test_the_game_gets_its_own_animation_back(game):
    acting = game(Beat("a", 1, act=[play("hero", RISE), play("guide", RISE)]))
    acting.hero.loop("Walk")
    control = acting.hero.get_anim_control("Walk")
    bundle = control.get_part()
    assert acting.start().play(0.5) and bundle.get_control_effect(control) == 0
    acting.play(1)
    assert (bundle.get_control_effect(control), bundle.anim_blend_flag, control.is_playing()) == (1, False, True)
    assert acting.place("Root")[2] == 0
    assert acting.place("Root", "guide")[2] > 0.55  # it has none, so its clip goes on
    acting.guide.pose(RISE, 120)
    assert acting.play(0.1).place("Root", "guide")[2] == pytest.approx(0.5)


def test_a_model_with_no_idle_stands_with_its_feet_together(gltf, game):
    gltf.json = {"asset": {"version": "2.0"}}
    acting = game(Beat("a", 1, act=walk_to("hero", (0, -1))), Beat("b", 1))
    acting.actors["hero"] = acting.hero = Actor(load_model(gltf.biped(idle=None)))
    acting.start().play(1.5)
    assert np.allclose([acting.place("LeftFoot"), acting.place("RightFoot")], [(0.1, -1, 0), (-0.1, -1, 0)], atol=1e-3)


def meeting(**options):
    return [
        Beat("hidden", 0.2, act=hide("guide"), **options),
        Beat("walk", 1, act=[walk_to("hero", [(1, -1), (3, 0)]), show("guide"), look("guide", "hero")], **options),
        Beat("turn", 0.5, act=[face("guide", "hero"), attach_to("sword", "hero", "RightHand")], **options),
        Beat("rise", 2.5, act=[play("hero", RISE, loop=False), hide("guide")], **options),
        Beat("wait", 0.5),
    ]


@pytest.mark.parametrize("tick", [0, 5, 40, 80, 110, 260])
def test_a_save_file_resumes_the_same_frames_in_a_new_game_and_in_the_old(game, tmp_path, tick):
    first = game(*meeting()).start().play(tick / 60)
    save_snapshot(first.sequencer.snapshot(), tmp_path / "save.json")
    expected = [first.play(0.1).picture() for _ in range(46 - tick // 6)]
    for resumed in (game(*meeting()), first):
        resumed.sequencer.restore(load_snapshot(tmp_path / "save.json"))
        assert np.allclose([resumed.play(0.1).picture() for _ in expected], expected, atol=1e-4)


def test_drawing_between_ticks_changes_nothing(game):
    plain, smooth = game(*meeting()).start(), game(*meeting()).start()
    for _ in range(20):
        plain.play(0.2)
        for _ in range(7):
            smooth.sequencer.advance(0.2 / 7, smooth=True)
        assert np.allclose(smooth.picture(), plain.picture(), atol=1e-4)


@pytest.mark.parametrize("seconds", [0, 0.5, 1.4, 2])
def test_a_skip_ends_where_the_story_would(game, seconds):
    played, skipped = game(*meeting()).start().play(5.5), game(*meeting()).start().play(seconds)
    skipped.run.skip()
    assert np.allclose(skipped.picture()[:3], played.picture()[:3], atol=1e-3)  # the guide's idle is at another phase
    assert np.allclose(skipped.picture()[6:], played.picture()[6:], atol=1e-3)
    assert skipped.guide.get_h() % 360 == pytest.approx(played.guide.get_h() % 360)


@pytest.mark.parametrize("seconds", [0.1, 0.8, 1.5, 3, 4.5])
def test_an_abort_puts_back_what_earlier_beats_moved_too(game, seconds):
    def layout(acting):
        return [
            (each.get_parent().name, each.get_transform().get_mat(), each.is_hidden())
            for each in acting.actors.values()
        ]

    lift = Beat("lift", 0.05, act=animate("sword", z=Track({0: 0, 1: 3})), put_back=True)
    acting = game(Beat("inner", nested(Sequence("inner", lift))), *meeting(put_back=True))
    before = layout(acting)
    assert layout(acting.start().play(seconds)) != before
    acting.run.abort()
    assert layout(acting) == before == layout(acting.play(1))
    assert acting.place("Root")[2] == 0


def test_an_abort_in_mid_stride_leaves_the_walker_standing_there(game):
    acting = game(Beat("walk", 4, act=walk_to("hero", (0, -5)))).start().play(1.7)
    acting.run.abort()
    there = acting.place("Root")
    foot = acting.trace("LeftFoot", 0.5)
    assert (
        np.allclose(foot[-1], there + np.array((0.1, 0, 0)), atol=1e-3) and np.abs(np.diff(foot, axis=0)).max() < 0.06
    )


@pytest.mark.parametrize(
    ("act", "error", "words"),
    [
        (play("hero", "walk"), UnknownNameError, "Did you mean 'Walk'"),
        (play("hero", "Walk", part="RightAm"), UnknownNameError, "Did you mean 'RightArm'"),
        (attach_to("sword", "hero", "Righthand"), UnknownNameError, "Did you mean 'RightHand'"),
        (attach_to("hero", "hero", "Head"), StoryError, "which it carries or is"),
        (look("hero", "gide"), UnknownNameError, "Did you mean 'guide'"),
        (hide(object()), StoryError, "not among the actors"),
    ],
)
def test_a_mistake_is_named(game, act, error, words):
    with pytest.raises(error, match=words):
        game(Beat("a", 1, act=act)).start()


def test_an_actor_that_is_removed_is_passed_over(game):
    acting = game(*meeting()).start().play(0.5, smooth=True)
    acting.hero.cleanup()
    acting.hero.remove_node()
    assert acting.play(5, smooth=True).run.outcome == "completed"


def test_a_game_that_stops_its_animation_as_the_run_ends_is_left_idling_and_not_in_the_bind_pose(game):
    acting = game(Beat("a", 1, act=play("hero", RISE)))
    acting.hero.loop("Walk")
    acting.start().play(1.05)
    acting.hero.stop()
    acting.play(1)
    assert acting.hero.get_anim_control("Walk").get_part().get_control_effect(acting.hero.get_anim_control("Walk")) == 0
    assert any(binding.weight == 1 for binding in acting.sequencer.characters.body("hero").puppet.skeleton._playing)


def test_a_fade_and_a_colour_are_put_back():
    node = NodePath("ghost")
    fade = animate("ghost", alpha_scale=Track({0: 1, 1: 0}), color=Track({0: (1, 0, 0, 1), 1: (0, 0, 0, 1)}))
    sequencer = Sequencer(actors={"ghost": node})
    run = sequencer.start(Sequence("story", Beat("fade", 1, act=fade, put_back=True)))
    sequencer.advance(0.5)
    run.abort()
    assert (node.get_sa(), node.has_color()) == (1, False)


@pytest.mark.parametrize("leaves", [True, False])
def test_characters_that_are_finished_with_are_forgotten(leaves):
    sequencer, sizes = Sequencer(actors={}), []
    for number in range(60):
        name = f"extra{number:02}"
        sequencer.actors[name] = NodePath(name)
        sequencer.start(Sequence("cross", Beat("go", 0.1, act=[walk_to(name, (1, 1)), *[hide(name)] * leaves])))
        sequencer.advance(1)
        if leaves:
            del sequencer.actors[name]
        sizes.append(len(repr(sequencer.memo)))
    assert max(sizes) < 2 * max(sizes[:3])


def test_a_games_own_note_named_characters_is_left_alone():
    sequencer = Sequencer(actors={"hero": NodePath("hero")})
    sequencer.memo["characters"] = ["Ann"]
    sequencer.start(Sequence("story", Beat("go", 0.1, act=walk_to("hero", (1, 1)))))
    sequencer.advance(1)
    assert sequencer.memo["characters"] == ["Ann"]


def test_a_short_run_does_not_end_a_longer_runs_charge_of_a_character():
    story = Sequence("story", Beat("go", 1, act=walk_to("hero", (0, 4))), Beat("talk", 9))
    saved, loaded = (Sequencer(story, actors={"hero": NodePath("hero")}) for _ in range(2))
    saved.start(story)
    saved.start(Sequence("glance", Beat("look", 0.5, act=look("hero", (5, 5)))))
    saved.advance(2)
    loaded.restore(saved.snapshot())
    loaded.advance(0)
    assert loaded.actors["hero"].get_pos() == (0, 4, 0)
