"""A scene's `Character`s, played on the stage by the fixture's biped."""

import dataclasses

import numpy as np
import pytest
from direct.actor.Actor import Actor
from panda3d.core import NodePath

from beats import (
    Beat,
    Character,
    Scene,
    Sequence,
    Sequencer,
    Simulation,
    UnknownNameError,
    attach_to,
    face,
    hide,
    load_take,
    look,
    play,
    record,
    save_take,
    walk_to,
)
from beats.story.characters.skeleton import Skeleton
from director.stage import Stage, Viewpoint, load_model

VIEW = Viewpoint((0, -7, 1.5), (0, 0, 0))
STORY = Sequence(
    "story",
    Beat("walk", 2, act=[walk_to("hero", [(-1, 1), (1, 0)]), attach_to("lamp", "hero", "RightHand", pos=(0, 0, 0.1))]),
    Beat("turn", 1, act=[face("hero", (1, -5)), look("hero", (4, -3)), play("hero", "Rise|Up", part="RightArm")]),
    Beat("leave", 1, act=hide("hero")),
    start_if=lambda run: True,
)


@pytest.fixture
def scene(gltf):
    path, models = gltf.biped(), {}

    class Look:
        def __init__(self, scenery, take):
            models.update(lamp=scenery.model(path), hero=scenery.model(path))

        def show(self, moment):
            models["lamp"].perform(moment, "lamp", scale=0.2)
            models["hero"].perform(moment, "hero")

    def world(seed):
        return {"hero": Character((-2, 0, 0), heading=180), "lamp": Character()}

    return Scene("walk", world, lambda *_: None, [STORY], actors=lambda world: world, look=Look), models, path


def matrix(node, skeleton, joint):
    skeleton.update()
    return np.array(skeleton.joint_matrix(joint) * node.get_mat())


def test_the_stage_poses_a_character_as_a_host_game_does(offscreen, scene):
    scene, models, path = scene
    take, render = record(scene, seconds=3), NodePath("render")
    hero, lamp = Actor(load_model(path)), render.attach_new_node("lamp")
    hero.reparent_to(render)
    hero.set_x(-2)
    host, stage = Sequencer(STORY, actors={"hero": hero, "lamp": lamp}), Stage(offscreen, scene, take, "low")
    for tick in range(20, 180, 20):
        host.advance(1 / 3)
        stage.show(take.at(tick), VIEW)
        for joint in ("LeftFoot", "Head", "RightHand"):
            staged = matrix(models["hero"].node, models["hero"].skeleton, joint)
            assert np.allclose(staged, matrix(hero, Skeleton(hero), joint), atol=1e-3), (tick, joint)
        assert models["lamp"].node.get_pos().almost_equal(lamp.get_pos(render), 1e-3)
    stage.close()


def test_any_frame_is_the_same_however_it_is_reached_and_from_a_file(offscreen, scene, tmp_path):
    scene, _, _ = scene
    take, ticks = record(scene, seconds=4), [0, 30.5, 119.5, 150, 170, 200]
    save_take(take, tmp_path / "walk.take")
    frames = []
    for each, order in ((take, ticks), (load_take(tmp_path / "walk.take"), ticks[::-1])):
        stage = Stage(offscreen, scene, each, "low")
        frames.append({tick: stage.show(each.at(tick), VIEW) or stage.grab() for tick in order})
        stage.close()
    assert all(np.array_equal(frames[0][tick], frames[1][tick]) for tick in ticks)
    noses = [(frames[0][tick][..., 0].astype(int) - frames[0][tick][..., 1] > 80).sum() for tick in (170, 200)]
    assert noses[0] > 20 and noses[1] == 0  # the lamp is hidden with its holder


def test_a_simulation_resumes_in_mid_stride(scene):
    whole = Simulation(scene[0])
    whole.run_for(1)
    resumed = Simulation.resume(scene[0], whole.snapshot())
    one, other = whole.run_for(4), resumed.run_for(4)
    assert one.channel_names == other.channel_names and "hero.clip.Rise_Up.RightArm" in one
    assert all(np.array_equal(one[name], other[name], equal_nan=True) for name in one.channel_names)


def test_a_clip_that_the_model_lacks_is_named(offscreen, scene):
    story = Sequence("story", Beat("wave", 1, act=play("hero", "Wak")), start_if=lambda run: True)
    misspelt = dataclasses.replace(scene[0], sequences=[story])
    take = record(misspelt, seconds=1)
    stage = Stage(offscreen, misspelt, take, "low")
    with pytest.raises(UnknownNameError, match="Did you mean 'Walk'"):
        stage.show(take.at(30), VIEW)
    stage.close()
