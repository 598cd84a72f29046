"""The stage's parts that need no OpenGL."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from beats import Cue, Take
from beats.takes.take import Log
from director.stage import CueTable, StageError, Viewpoint, camera_names
from director.stage.colour import rgba
from director.stage.mesh import NORMAL
from director.stage.render.viewpoint import view_of
from director.stage.shapes import box, lathe, slab, sphere, tube

angles, sizes = st.floats(-180, 180), st.floats(0.3, 3)
SOLIDS = [
    (box((1, 2, 3)), 6),
    (sphere(1, 64), 4 * math.pi / 3),
    (lathe([(0, 0), (1, 0), (0, 3)], 64), math.pi),
    (tube([(0, 0, 0), (3, 0, 4)], 1, 64), 5 * math.pi),
    (slab([(0, 0), (2, 0), (0, 2)], 0.5), 1),
]


def take_of(cues=(), ticks=2, **channels):
    rows = {name.replace("_", "."): np.array([value] * ticks, np.float32) for name, value in channels.items()}
    return Take(Log("test", 0, cues=list(cues)), {"time.game": np.arange(ticks) / 60, **rows})


@given(st.sampled_from(SOLIDS), angles, angles, sizes, sizes, st.sampled_from([-1, 1]))
def test_a_solid_stays_closed_and_faces_outward_however_it_is_placed(solid, heading, pitch, x, y, flip):
    mesh = solid[0].scaled(x * flip, y, 1).turned(heading, pitch).moved(1, 2, 3)
    a, b, c = mesh.points[mesh.triangles].astype(float).transpose(1, 0, 2)
    faces = np.cross(b - a, c - a)
    assert (a * faces).sum() / 6 == pytest.approx(solid[1] * x * y, rel=0.01)
    assert ((mesh.vertices[mesh.triangles, NORMAL] * faces[:, None]).sum(axis=-1) > 0).all()


@given(angles, st.floats(-60, 60), st.floats(-40, 40), st.floats(-25, 25))
def test_mouse_look_swings_the_view_about_the_pivot(heading, pitch, left, up):
    pivot, hpr = np.array([5.0, 6, 7]), (heading, pitch, 0)
    eye = pivot - 11 * np.array(Viewpoint(pivot, hpr).axes[1])
    view = view_of(take_of(camera_position=eye, camera_hpr=hpr, camera_pivot=pivot).at(0), look=(left, up))
    assert view.local(pivot) == pytest.approx((0, 11, 0), abs=1e-3)
    assert view.hpr == pytest.approx((heading + left, pitch + up, 0), abs=1e-3)


@given(st.lists(st.tuples(*[st.floats(-500, 500)] * 3), min_size=1, max_size=6))
def test_with_no_camera_every_actor_is_in_the_picture(points):
    view = view_of(take_of(crowd_position=points).at(0))
    assert all(view.sees(point, 0, 16 / 9) for point in points)


def test_only_what_has_a_lens_is_offered_as_a_camera():
    zero = (0, 0, 0)
    take = take_of(crane_position=zero, crane_hpr=zero, crane_fov=30, truck_position=zero, truck_hpr=zero)
    assert camera_names(take) == ["player", "crane"]


@given(st.lists(st.integers(0, 599), max_size=300), st.lists(st.floats(0, 599), min_size=1, max_size=4))
def test_a_cue_table_agrees_with_the_moment_as_the_take_grows(ticks, looks):
    cues = [Cue(tick, "step", data={"n": n}, skipped=n % 7 == 3) for n, tick in enumerate(sorted(ticks))]
    take, table = take_of(ticks=600), CueTable("step", 1, lambda cue: [cue["n"]])
    for index, tick in enumerate(looks, 1):
        take.log.cues[:] = cues[: len(cues) * index // len(looks)]
        rows, ages = table.recent(take.at(tick), 2.5)
        assert list(zip(rows[:, 0], ages, strict=True)) == [
            (c["n"], age) for c, age in take.at(tick).recent("step", 2.5)
        ]


@pytest.mark.parametrize("colour", ["red", "#12345", (1, 2)])
def test_a_wrong_colour_shows_the_right_forms(colour):
    with pytest.raises(StageError, match="#rrggbb"):
        rgba(colour)
