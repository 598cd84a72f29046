import math
from random import Random

import numpy as np
import pytest
from panda3d.bullet import BulletBoxShape, BulletGhostNode, BulletRigidBodyNode, BulletWorld
from panda3d.core import (
    CardMaker,
    CollisionBox,
    CollisionCapsule,
    CollisionInvSphere,
    CollisionNode,
    CollisionPlane,
    CollisionPolygon,
    CollisionSphere,
    LPlane,
    NodePath,
)

from beats import StoryError
from director.camera import Fixed, SpringArm, Subject, Walls, ray_cast
from director.camera.walls.rays import refresh

HERO = Subject((0.0, 0.0, 1.0))


def solid_at(parent, solid):
    path = parent.attach_new_node(CollisionNode("solid"))
    path.node().add_solid(solid)
    return path


def card(parent, y):
    maker = CardMaker("card")
    maker.set_frame(-2, 2, -2, 2)
    path = parent.attach_new_node(maker.generate())
    path.set_y(y)
    return path


def reach(cast):
    hit = cast((0, 0, 0.1), (0, 20, 0.1))
    return hit and round(20 * hit, 1)


def wall_at(y):
    return lambda start, end: (y - start[1]) / (end[1] - start[1]) if (start[1] - y) * (end[1] - y) < 0 else None


@pytest.mark.parametrize(
    "solid",
    [
        CollisionBox((0, 5, 0), 1, 1, 1),
        CollisionSphere(0, 5, 0, 1),
        CollisionCapsule((-1, 5, 0), (1, 5, 0), 1),
        CollisionPlane(LPlane((0, -1, 0), (0, 4, 0))),
        CollisionPolygon((-1, 4, -1), (1, 4, -1), (1, 4, 1), (-1, 4, 1)),
        CollisionInvSphere(0, 0, 0, 4),
    ],
    ids=type,
)
def test_every_collision_solid_is_a_wall_where_its_node_puts_it(solid):
    level = NodePath("level")
    solid_at(level, solid).set_pos_hpr_scale((0, 1, 0), (0, 0, 30), (2, 2, 2))
    assert reach(ray_cast(level)) == 9


def test_walls_move_hide_come_and_go():
    level = NodePath("level")
    door, cast = card(level, 5), ray_cast(level)
    for change, expected in (
        (lambda: door.set_y(7), 7),
        (lambda: door.set_pos_hpr((-1, 8, 0), (-45, 0, 0)), 7),
        (lambda: level.set_scale(2), 14),
        (door.hide, None),
        (door.show, 14),
        (lambda: card(level, 3), 6),
        (lambda: level.get_child(1).remove_node(), 14),
        (level.remove_node, None),
    ):
        change()
        refresh(cast)
        assert reach(cast) == expected


def test_actors_triggers_and_colliders_are_not_walls():
    level = NodePath("level")
    hero = card(level, 1)
    trigger = CollisionSphere(0, 4, 0, 1)
    trigger.tangible = False
    solid_at(level, trigger)
    solid_at(level, CollisionSphere(0, 7, 0, 1)).node().into_collide_mask = 0
    card(level, 12)
    assert reach(ray_cast(level, lambda: [hero])) == 12


def test_a_bullet_world_leaves_out_ghosts_and_the_actors_bodies():
    root, world = NodePath("root"), BulletWorld()
    for node, y in ((BulletRigidBodyNode("hero"), 2), (BulletGhostNode("zone"), 5), (BulletRigidBodyNode("wall"), 9)):
        node.add_shape(BulletBoxShape((1, 1, 1)))
        root.attach_new_node(node).set_y(y)
        world.attach(node)
    model = root.find("hero").attach_new_node("model")
    assert reach(ray_cast(world, lambda: [model])) == 8
    assert reach(ray_cast([world, wall_at(3)], lambda: [model])) == 3


def test_something_that_is_no_wall_is_refused():
    with pytest.raises(StoryError, match="NodePath"):
        ray_cast("level")


@pytest.mark.parametrize("fps", [15, 60, 240])
def test_the_lens_pulls_in_at_once_and_eases_out(fps):
    walls, view = Walls(), Fixed((0, -10, 1)).view(HERO)
    assert walls.update(1 / fps, view, HERO, wall_at(-20)) is view
    assert walls.update(1 / fps, view, HERO, wall_at(-4)).position[1] == pytest.approx(-3.7, abs=0.01)
    out = [walls.update(1 / fps, view, HERO, wall_at(-20)).position[1] for _ in range(round(1.2 * fps))]
    assert (np.diff(out) < 0).all() and out[0] > -5.5 and out[-1] == pytest.approx(-9.94, abs=0.01)


def test_backed_against_a_wall_the_lens_rises_and_still_looks_at_the_subject(on_screen):
    view = Walls().update(0, Fixed((0, -10, 1)).view(HERO), HERO, wall_at(-0.6))
    assert view.position[1] > -0.4 and math.dist(view.position, HERO.position) > HERO.radius
    assert on_screen(view, HERO.position) == pytest.approx((0, 0), abs=1e-6)


def test_the_spring_arm_stays_above_ground_and_out_of_a_corridors_walls():
    level, random, arm = NodePath("level"), Random(4), SpringArm()
    for normal, point in (((0, 0, 1), (0, 0, 0)), ((1, 0, 0), (-2, 0, 0)), ((-1, 0, 0), (2, 0, 0))):
        solid_at(level, CollisionPlane(LPlane(normal, point)))
    cast = ray_cast(level)
    for _ in range(300):
        look = random.uniform(-30, 40), random.uniform(-30, 40)
        x, _, z = arm.update(random.uniform(0, 0.1), (1, 0, 1), (0, 0, 0), look, walls=cast).position
        assert abs(x) < 1.8 and z > 0.2


def test_a_lens_whose_subject_is_buried_is_dug_out():
    def boulder(centre, radius):
        depth = 3 + radius - math.hypot(*centre)
        return tuple(part * depth / math.hypot(*centre) for part in centre) if depth > 0 else None

    view = Walls().update(0, Fixed((0, -2, 0.5)).view(HERO), HERO, wall_at(-9), depenetrate=boulder)
    assert 3.3 <= math.hypot(*view.position) < 3.5
