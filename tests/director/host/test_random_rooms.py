"""In rooms full of random blocks, no frame has the lens in a wall or the subject out of sight.

The blocks are judged by their own arithmetic, and not by the ray cast that the camera uses.
"""

from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from panda3d.bullet import BulletBoxShape, BulletRigidBodyNode, BulletWorld
from panda3d.core import CollisionBox, CollisionNode, LPoint3f, LVector3f, TransformState

import director
from beats import Beat, Sequence
from director.camera import Clearest, CloseUp, Fixed, Follow, Orbit, OverShoulder, PointOfView, Rail, Subject, TwoShot

SIZE = 0.8  # m, the people's radius


class Block:
    def __init__(self, centre, half, hpr=(0, 0, 0)):
        self.half, self.transform = LVector3f(*half), TransformState.make_pos_hpr(centre, hpr)
        self._to_local = self.transform.get_inverse().get_mat().__copy__()

    def distance(self, point):
        local = self._to_local.xform_point(LPoint3f(*point))
        return LVector3f(*(max(abs(part) - half, 0) for part, half in zip(local, self.half, strict=True))).length()

    def hides(self, start, end):
        first, last = 0.0, 1.0
        ends = (self._to_local.xform_point(LPoint3f(*point)) for point in (start, end))
        for here, there, half in zip(*ends, self.half - 0.03, strict=True):
            near, far = sorted((side - here) / (there - here or 1e-9) for side in (-half, half))
            first, last = max(first, near), min(last, far)
        return first < last


def room(random):
    """A floor, a ceiling, four walls and some blocks. The people keep to a ring that the blocks leave clear."""
    x, y, high = random.uniform(2.6, 9), random.uniform(2.6, 9), random.uniform(2.2, 6)
    blocks = [Block((0, 0, z), (x + 1, y + 1, 0.5)) for z in (-0.5, high + 0.5)]
    blocks += [Block((side * (x + 0.1), 0, high / 2), (0.1, y + 1, high)) for side in (1, -1)]
    blocks += [Block((0, side * (y + 0.1), high / 2), (x + 1, 0.1, high)) for side in (1, -1)]
    ring = [on_ring(degrees) for degrees in range(0, 360, 10)]
    for _ in range(25):
        centre = random.uniform(-x, x), random.uniform(-y, y), random.uniform(0, high)
        hpr = random.uniform(0, 360), random.choice([0, random.uniform(0, 90)]), 0
        block = Block(centre, [random.uniform(0.05, 1.5) for _ in range(3)], hpr)
        if all(block.distance(each.position) > 0.5 and block.distance(each.eyes) > 0.5 for each in ring):
            blocks.append(block)
    return blocks


def on_ring(degrees):
    return Subject(Subject((0, 0, SIZE), degrees).point(ahead=2), degrees + 90, SIZE)


def build(kind, blocks, base):
    level, world = base.render.attach_new_node("level"), BulletWorld()
    for block in blocks:
        if kind == "geometry":
            part = base.loader.load_model("models/box")
            part.set_transform(
                block.transform.compose(TransformState.make_pos_hpr_scale(-block.half, (0, 0, 0), block.half * 2))
            )
            part.reparent_to(level)
            continue
        node = CollisionNode("block") if kind == "collision nodes" else BulletRigidBodyNode("block")
        level.attach_new_node(node).set_transform(block.transform)
        if kind == "bullet":
            node.add_shape(BulletBoxShape(block.half))
            world.attach(node)
        else:
            node.add_solid(CollisionBox(-block.half, block.half))
    return level, world if kind == "bullet" else level


def any_shot(random):
    def point():
        return random.uniform(-12, 12), random.uniform(-12, 12), random.uniform(-2, 8)

    orbit = Orbit(random.uniform(2, 12), random.uniform(-3, 5), random.uniform(0, 360), random.uniform(-200, 200))
    moves = Fixed(point()), Rail([point(), point(), point()]), Follow(point(), dead_zone=0.2), orbit
    people = OverShoulder(), CloseUp(), TwoShot(), PointOfView()
    return random.choice([*moves, *people, Clearest(*random.sample([*moves, *people], 3))])


@pytest.mark.parametrize("kind", ["collision nodes", "geometry", "bullet"])
@settings(derandomize=True, deadline=None, max_examples=12)
@example(seed=242)  # the lens grazes a block so closely that Bullet's rays from it miss
@given(seed=st.integers(0, 2**32))
def test_the_lens_is_never_in_a_wall(silent_game, kind, seed):
    base, random = silent_game, Random(seed)
    blocks, actors = room(random), {"hero": on_ring(0), "guide": on_ring(70)}
    casts = ["hero"], ["guide"], ["hero", "guide"], ["guide", "hero"]
    beats = [
        Beat(f"beat{index}", 0.7, subject=random.choice(casts), shot=any_shot(random), blend=random.choice([0, 0.4, 1]))
        for index in range(6)
    ]
    level, walls = build(kind, blocks, base)
    base.camera.set_pos_hpr(on_ring(200).eyes, (random.uniform(0, 360), -10, 0))
    with director.attach(
        base, Sequence("story", *beats, start_if=lambda run: True), actors=actors, walls=walls
    ) as cinema:
        seconds, speed = 0.0, random.uniform(-60, 60)
        while (seconds := seconds + (dt := random.uniform(0.005, 0.1))) < 5.2:
            actors.update(hero=on_ring(speed * seconds), guide=on_ring(70 + speed * seconds))
            cinema.advance(dt)
            eye, framed = base.cam.get_pos(base.render), cinema.rig.tether
            clearance = min(block.distance(eye) for block in blocks)
            assert clearance > 0.005, (seconds, cinema.sequencer.runs)
            if framed is not None and not framed.members:
                assert not any(block.hides(framed.position, eye) for block in blocks), (seconds, cinema.sequencer.runs)
    level.remove_node()
