import math
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from panda3d.core import NodePath

from actors.aircraft.flight import Flight
from actors.aircraft.paths import Goal, Limits, Pillar, join, loads
from actors.geometry import along, direction, lengths, offsets_from_segments, rotations
from actors.projectiles import trace
from actors.terrain import Terrain
from actors.walker import collapse
from actors.walker.build import FOOT, WalkerBuild
from actors.walker.head import Head
from actors.walker.skeleton import bone_distances, bones, skeleton
from actors.walker.walker import Walker
from scenes.hoth.setting import SPEEDER

BUILD, DT = WalkerBuild(), 1 / 60
angles, sticks = st.floats(-180, 180), st.floats(-1, 1)
terrains = st.integers(0, 99).map(lambda seed: Terrain.rolling(Random(seed), ((2.2, 620), (0.9, 310))))


@given(angles, angles, angles)
def test_rotations_agree_with_panda3d(heading, pitch, roll):
    node = NodePath("node")
    node.set_hpr(heading, pitch, roll)
    assert rotations(np.array([heading, pitch, roll])) == pytest.approx(np.array(node.get_mat())[:3, :3], abs=1e-4)


@given(terrains, st.floats(-700, 700), st.floats(0, collapse.AT_REST))
def test_bones_keep_their_length_walking_and_falling(terrain, y, fall):
    joints = skeleton(BUILD, terrain, np.array([[30.0, y]]), np.array([fall]), np.zeros((1, 3))).joints
    assert lengths(np.diff(joints, axis=2)) == pytest.approx(BUILD.bone, abs=1e-3)


@given(st.floats(-700, 700), st.floats(0, collapse.AT_REST))
def test_bone_distances_keep_their_centimetres_far_from_the_origin(y, fall):
    joints = skeleton(BUILD, Terrain(), np.array([[200.0, y]]), np.array([fall]), np.zeros((1, 3))).joints
    points = np.random.default_rng(0).uniform(-12, 12, (1, 200, 3)) + np.array([200, y, 8])
    exact = lengths(offsets_from_segments(points[:, None], *(ends[:, :, None] for ends in bones(joints))))
    assert bone_distances(joints.astype(np.float32), points.astype(np.float32)) == pytest.approx(exact, abs=2e-3)


@given(terrains, st.floats(-700, 700), st.floats(0.1, 2))
def test_planted_feet_do_not_slide_at_any_pace(terrain, y, pace):
    march = np.stack([np.zeros(400), y + pace * BUILD.speed * DT * np.arange(400)], axis=-1)
    pose = skeleton(BUILD, terrain, march, np.zeros(400), np.zeros((400, 3)))
    stays = pose.planted[1:] & pose.planted[:-1]
    assert lengths(np.diff(pose.joints[:, :, FOOT], axis=0))[stays].max() < 1e-9
    assert pose.planted.sum(axis=1).min() >= 2


@given(st.lists(st.tuples(angles, angles), min_size=1, max_size=8), st.floats(1 / 240, 1))
def test_a_head_keeps_its_limits_and_its_rate(targets, dt):
    head = Head(BUILD)
    for yaw, pitch in targets:
        before = head.yaw, head.pitch
        head.look(yaw, pitch)
        head.step(dt)
        assert math.dist(before, (head.yaw, head.pitch)) <= 150 * dt + 1e-9
        assert abs(head.yaw) <= 90 + 1e-9 and -40 - 1e-9 <= head.pitch <= 20 + 1e-9


@given(st.floats(0.1, 1), st.sampled_from([1, -1]), st.floats(24, 90))
def test_a_flown_path_gives_the_same_bank_as_the_stick_that_made_it(turn, way, speed):
    steered, railed = (Flight(SPEEDER, (0, 0, 0), 0, speed) for _ in range(2))
    for _ in range(120):
        steered.steer(way * turn, 0, speed, DT)
        railed.move_to(steered.position, DT)
    assert railed.bank == pytest.approx(steered.bank) and railed.bank * way > 0


@given(terrains, angles, st.floats(-60, -5))
def test_a_bolt_stops_on_the_snow(terrain, heading, pitch):
    origin, velocity = (0, 0, 30), along((0, 0, 0), direction(heading, pitch), 300)
    life, surface = trace(origin, velocity, 2, terrain, [])
    x, y, z = along(origin, velocity, life)
    assert surface == "ground" and z == pytest.approx(terrain.height(x, y), abs=0.1)


@given(angles)
def test_a_bolt_aimed_at_the_hull_strikes_armour(heading):
    walker, way = Walker(BUILD, Terrain(), 0, 0), direction(heading, 0)
    origin, velocity = along((0, 0, BUILD.hull_height), way, -100), along((0, 0, 0), way, 300)
    life, surface = trace(origin, velocity, 2, Terrain(), [walker])
    assert surface == "obstacle" and 80 < life * 300 < 100


@given(st.floats(-60, 60), st.integers(0, 99))
def test_a_joining_path_arrives_on_time_round_an_obstacle(heading, seed):
    velocity, goal = along((0, 0, 0), direction(heading, 0), 50), Goal(300, (0, 240, 10), (0, 30, 0))
    limits = Limits(slowest=20, fastest=90, lateral=70, total=100, lowest=3)
    path = join((0, 0, 20), velocity, [goal], DT, limits, [Pillar(0, 120, 20)], Terrain(), seed).points
    assert len(path) == 300 and path[-1] == pytest.approx(goal.position)
    assert loads(path, DT).lateral.max() < 73 and lengths(path[:, :2] - (0, 120)).min() > 19
