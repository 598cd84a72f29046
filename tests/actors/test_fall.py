"""A tripped walker crashes onto its chin and slumps onto its side, in a way of its own for each seed."""

from random import Random

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from actors.geometry import lengths
from actors.terrain import Terrain
from actors.walker import collapse
from actors.walker.build import FOOT, WalkerBuild
from actors.walker.skeleton import skeleton
from actors.walker.walker import REACH, Walker

BUILD, STEPS = WalkerBuild(), 240
seeds, places = st.integers(0, 999), st.floats(-700, 700)


def terrain_of(seed):
    return Terrain.rolling(Random(seed), ((2.2, 620), (0.9, 310), (0.3, 170)))


def whole_fall(terrain, y):
    march = np.tile([30.0, y], (STEPS, 1))
    return skeleton(BUILD, terrain, march, np.linspace(0, collapse.AT_REST, STEPS), np.zeros((STEPS, 3)))


@given(seeds, places)
def test_no_joint_jumps_sinks_or_goes_out_of_reach(seed, y):
    terrain = terrain_of(seed)
    joints = whole_fall(terrain, y).joints
    assert lengths(np.diff(joints, axis=0)).max() < 1.0
    assert (joints[..., 2] - terrain.heights(joints[..., 0], joints[..., 1])).min() > -0.7
    assert np.abs(joints[..., :2] - (30, y)).max() < REACH - BUILD.pad_radius


@given(seeds, places)
def test_it_ends_on_its_side_with_every_foot_moved(seed, y):
    pose = whole_fall(terrain_of(seed), y)
    assert pose.hull[-1, 2] - pose.position[-1, 2] < 6.5 and abs(pose.hpr[-1, 2]) > 45
    assert lengths(pose.joints[-1, :, FOOT] - pose.joints[0, :, FOOT]).min() > 1


def test_each_seed_has_its_own_fall_and_both_flanks_occur():
    rests = np.array([whole_fall(terrain_of(seed), 0).hpr[-1] for seed in range(20)])
    assert len(np.unique(rests.round(), axis=0)) == 20 and rests[:, 2].min() < -45 and rests[:, 2].max() > 45


@given(seeds, places, st.integers(1, 120))
def test_collision_shapes_follow_the_fall(seed, y, fortieths):
    walker = Walker(BUILD, terrain_of(seed), 30, y)
    walker.fall_to(fortieths / 40)
    walker.head.step(10)
    pose = walker.pose()
    for point in (pose.hull[0], (pose.head[0] + pose.chin[0]) / 2, *pose.joints[0].reshape(-1, 3)):
        assert walker.depenetrate(tuple(point), 0.0) is not None
    if walker.fall > collapse.HULL_DOWN:
        assert walker.depenetrate((30, y, walker.origin[2] + BUILD.hull_height), 4.0) is None
