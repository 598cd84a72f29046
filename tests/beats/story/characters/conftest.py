import numpy as np
import pytest
from direct.actor.Actor import Actor
from panda3d.core import CardMaker, NodePath

from beats import Sequence, Sequencer
from beats.story.characters.skeleton import Skeleton
from director.stage import load_model


class Game:
    """A host game with two of the fixture's bipeds, which face -Y, and a sword."""

    def __init__(self, path, *beats):
        self.render = NodePath("render")
        self.hero, self.guide = Actor(load_model(path)), Actor(load_model(path))
        self.sword = NodePath(CardMaker("sword").generate())
        self.actors = {"hero": self.hero, "guide": self.guide, "sword": self.sword}
        for actor in self.actors.values():
            actor.reparent_to(self.render)
        self.guide.set_pos(5, 0, 0)
        self.story = Sequence("story", *beats)
        self.sequencer = Sequencer(self.story, actors=self.actors)

    def start(self):
        self.run = self.sequencer.start(self.story)
        return self

    def play(self, seconds, smooth=False):
        for _ in range(round(seconds * 60)):
            self.sequencer.advance(1 / 60, smooth=smooth)
        return self

    def joint(self, name, actor="hero"):
        """Its matrix in the world."""
        skeleton = Skeleton(self.actors[actor])
        skeleton.update()
        return np.array(skeleton.joint_matrix(name) * self.actors[actor].get_net_transform().get_mat())

    def place(self, name, actor="hero"):
        return self.joint(name, actor)[3, :3]

    def trace(self, name, seconds):
        return np.array([self.play(1 / 60).place(name) for _ in range(round(seconds * 60))])

    def picture(self):
        """All that a frame would show."""
        joints = [self.joint(name, actor) for actor in ("hero", "guide") for name in ("LeftFoot", "Head", "RightHand")]
        hidden = [np.full((4, 4), each.is_hidden()) for each in self.actors.values()]
        return np.array([*joints, np.array(self.sword.get_net_transform().get_mat()), *hidden])


@pytest.fixture
def game(gltf):
    path = gltf.biped()
    return lambda *beats: Game(path, *beats)
