"""What is drawn agrees with what is simulated."""

import dataclasses
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from actors.terrain import Terrain
from actors.walker.build import WalkerBuild
from actors.walker.skeleton import bone_distances
from beats import record
from director.stage.mesh import BONE
from scenes.hoth.look.kilnback.detail import Detail
from scenes.hoth.look.kilnback.model import kilnback
from scenes.hoth.look.land import plain
from scenes.hoth.look.rig import SHINS
from scenes.hoth.setting import SWELLS, Field


@pytest.mark.parametrize("detail", Detail)
@pytest.mark.parametrize("build", [WalkerBuild(), dataclasses.replace(WalkerBuild(), bone=11, leg_radius=0.6)])
def test_a_shin_is_no_thicker_than_its_capsule_where_the_cable_lies(build, detail):
    mesh = kilnback(build, detail)
    corners = mesh.points[mesh.triangles[mesh.vertices[mesh.triangles[:, 0], BONE] == SHINS.start]]
    x, y, z = (np.random.default_rng(0).dirichlet([0.3] * 3, 60) @ corners).reshape(-1, 3).T
    share = 1 + z / build.bone
    assert 0.8 < np.hypot(x, y)[(share > 0.35) & (share < 0.9)].max() / build.leg_radius <= 1.02


@given(st.integers(0, 10**6), st.floats(-700, 700), st.floats(-700, 700), st.sampled_from([1, 2]))
def test_the_drawn_ground_keeps_to_the_terrain(seed, east, north, coarseness):
    terrain, mesh = Terrain.rolling(Random(seed), SWELLS), plain(Field().sight, coarseness)
    corners = mesh.points[mesh.triangles]
    ranges = np.linalg.norm(corners, axis=-1).max(axis=1)
    corners, ranges = corners[ranges < Field().sight * 0.7], ranges[ranges < Field().sight * 0.7]
    x, y = corners[..., 0] + east, corners[..., 1] + north
    allowed = np.maximum(0.25, ranges * 0.002)  # in the distance, 1.3 pixels of a picture 720 high
    for mix in ([0.5, 0.5, 0], [0.5, 0, 0.5], [0, 0.5, 0.5]):
        assert (np.abs(terrain.heights(x, y) @ mix - terrain.heights(x @ mix, y @ mix)) < allowed).all()


@pytest.mark.parametrize("seed", [0, 1])
def test_the_cable_keeps_out_of_the_legs_between_its_points_too(seed):
    take = record("hoth", seed)
    run = take.runs[0]
    ticks = slice(run.beat("circuits").start, run.end)
    points = take.rows("cable.points", ticks.start, ticks.stop)[::9].astype(float)
    joints = take[f"{run.cast['target']}.joints"][ticks][::9].astype(float)
    for share in np.linspace(0, 1, 9):
        between = points[:, :-1] + np.diff(points, axis=1) * share
        assert bone_distances(joints, between).min() >= WalkerBuild().leg_radius
