import numpy as np
import pytest

from actors.geometry import direction, offsets_from_segments
from actors.walker.build import FOOT, KNEE
from beats import record, tick_of
from director.studio.overlays import Overlay
from scenes.hoth import overlays
from scenes.hoth.setting import Setting


@pytest.fixture(scope="module")
def take():
    return record("hoth", 2)


def test_each_lap_has_its_own_line_and_the_runner_is_on_the_one_it_flies(take):
    moment = take.at(tick_of(take, "near_miss"))
    laps = {stroke.label: stroke.points for stroke in overlays.runners_path(moment) if stroke.label}
    assert list(laps) == ["lap 1", "lap 2", "lap 3", "lap 4"]
    runner = moment[f"{take.runs[0].cast['runner']}.position"]
    assert np.linalg.norm(offsets_from_segments(runner, laps["lap 2"][:-1], laps["lap 2"][1:]), axis=1).min() < 0.1


def test_a_shins_wires_lie_on_its_capsule(take):
    moment = take.at(100)
    wires, leg = next(overlays.collision_shapes(moment)).points, moment["walker1.joints"][0]
    shin = wires[:: len(wires) // 4].reshape(-1, 3)
    distances = np.linalg.norm(offsets_from_segments(shin, leg[FOOT], leg[KNEE]), axis=1)
    assert distances == pytest.approx(Setting.of(take).walker.leg_radius, abs=1e-3)


def test_the_look_ray_points_where_the_head_does(take):
    moment, target = take.at(tick_of(take, "circuits:0.3")), take.runs[0].cast["target"]
    rays = [np.array(stroke.points) for stroke in overlays.look_rays(moment)]
    (ray,) = [ray for ray in rays if (ray[0] == moment[f"{target}.head"]).all()]
    heading, pitch, _ = moment[f"{target}.head_hpr"]
    assert (ray[1] - ray[0]) / overlays.LOOK_LENGTH == pytest.approx(direction(heading, pitch), abs=0.05)


def test_lateral_acceleration_is_that_of_the_laps(take):
    beat = take.runs[0].beat("circuits")
    assert 50 < overlays.runners_lateral_acceleration(take.at(beat.start), beat.start, beat.end).mean() < 75


@pytest.mark.parametrize(("pilot", "seconds"), [("cover", 0.02), ("cover", 24), ("rammer", 60)])
def test_all_of_them_work_with_no_run_an_unfinished_one_and_an_aborted_one(pilot, seconds):
    take = record("hoth", 2, pilot=pilot, seconds=seconds)
    for tick in np.linspace(0, take.ticks - 1, 12):
        for each in overlays.OVERLAYS:
            if isinstance(each, Overlay):
                assert all(np.isfinite(stroke.points).all() for stroke in each.draw(take.at(tick)))
            else:
                rows = each.rows(take.at(tick), 0, take.ticks)
                assert len(rows) == take.ticks and np.isfinite(rows).all()
