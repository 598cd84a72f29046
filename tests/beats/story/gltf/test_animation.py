import json
import math

import numpy as np
import pytest
from panda3d.core import LQuaterniond, NodePath
from scipy.interpolate import CubicHermiteSpline
from scipy.spatial.transform import Rotation, Slerp

from beats import Beat, DirectorError, GltfAnimation, Sequence, Sequencer, StoryError, UnknownNameError, animate
from director.camera import GltfCamera, Subject

TIMES, PLACES = [0, 0.5, 2], [(0, 0, 0), (4, 1, 0), (4, 1, -6)]
SLOPES = np.array([(0, 3, 0), (2, 0, -1), (0, 0, 0)])
Z_UP = np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]])  # for rows


@pytest.mark.parametrize(
    ("kind", "values", "expected"),
    [
        ("LINEAR", PLACES, lambda t: [np.interp(t, TIMES, axis) for axis in np.transpose(PLACES)]),
        ("STEP", PLACES, lambda t: PLACES[np.searchsorted(TIMES, t + 1e-9) - 1]),
        (
            "CUBICSPLINE",
            np.stack([SLOPES, PLACES, SLOPES], 1).reshape(-1, 3),
            CubicHermiteSpline(TIMES, PLACES, SLOPES),
        ),
    ],
)
def test_a_node_path_follows_the_file_s_own_interpolation(gltf, kind, values, expected):
    gltf.animation("open", (gltf.node("Door"), "translation", TIMES, values, kind))
    opening, door, sequencer = GltfAnimation(gltf.save()), NodePath("door"), Sequencer()
    sequencer.start(Sequence("story", Beat("open", opening.seconds, act=animate(door, **opening.tracks("Door")))))
    for tick in range(1, 121):
        sequencer.advance(1 / 60)
        assert np.allclose(door.get_pos(), np.array(expected(tick / 60)) @ Z_UP, atol=1e-4), tick


def test_rotations_take_the_short_way_even_through_a_pole(gltf):
    poles = Rotation.from_euler("XY", [(90, 0), (90, 40), (-90, 70), (89.999, 10), (0, 180)], degrees=True)
    turns = Rotation.concatenate([Rotation.random(30, np.random.default_rng(1)), poles])
    times = np.arange(len(turns))
    gltf.animation("spin", (gltf.node("Top"), "rotation", times, turns.as_quat(), "LINEAR"))
    track = GltfAnimation(gltf.save()).tracks("Top")["hpr"]
    for seconds in np.arange(0, times[-1], 0.25):
        turn = LQuaterniond()
        turn.set_hpr(tuple(track.at(seconds / times[-1])))
        expected = Slerp(times, turns)(seconds).apply([(0, 0, -1), (0, 1, 0)]) @ Z_UP
        assert np.allclose([turn.get_forward(), turn.get_up()], expected, atol=1e-3), seconds


def test_each_object_s_animation_plays_with_the_others_and_can_be_cut(gltf):
    gltf.animation("DoorAction", (gltf.node("Door"), "scale", [0, 4], [(1, 1, 1), (1, 5, 9)], "LINEAR"))
    gltf.animation("LiftAction", (gltf.node("Lift"), "translation", TIMES, PLACES, "LINEAR"))
    middle = GltfAnimation(gltf.save(), start=1, stop=3)
    assert (middle.objects, middle.seconds) == (["Door", "Lift"], 2)
    assert np.allclose(middle.tracks("Door")["scale"].at([0, 1]), [(1, 3, 2), (1, 7, 4)])
    with pytest.raises(UnknownNameError, match="Did you mean 'Door'"):
        middle.tracks("Dor")
    gltf.animation("Shut", (0, "scale", [0, 1], [(1, 1, 1), (2, 2, 2)], "LINEAR"))
    with pytest.raises(DirectorError, match=r"move 'Door', so name one of .*'Shut'"):
        GltfAnimation(gltf.save())
    assert GltfAnimation(gltf.save(), "Shut").seconds == 1


def test_a_camera_moves_with_its_parent_and_zooms(gltf):
    lens = gltf.add("cameras", type="perspective", perspective={"yfov": 0.7, "znear": 0.1})
    camera = gltf.node("Camera", camera=lens, translation=(0, 2, 10))
    quarter = Rotation.from_euler("y", [[0], [90]], degrees=True).as_quat()
    gltf.animation("orbit", (gltf.node("Rig", children=[camera]), "rotation", [0, 2], quarter, "LINEAR"))
    shot, anyone = GltfCamera(gltf.save()), Subject((0, 0, 0))
    for u, place, heading in ((0, (0, -10, 2), 0), (0.5, (7.071, -7.071, 2), 45), (1, (10, 0, 2), 90)):
        view = shot.view(anyone, 99, u=u)
        assert np.allclose([*view.position, *view.hpr, view.fov], [*place, heading, 0, 0, math.degrees(0.7)], atol=1e-3)

    pointer = {"KHR_animation_pointer": {"pointer": "/cameras/0/perspective/yfov"}}
    zoom = gltf.json["animations"][gltf.animation("zoom", (0, "pointer", [0, 2], [0.7, 0.3], "LINEAR"))]
    zoom["channels"][0]["target"] = {"path": "pointer", "extensions": pointer}
    assert GltfCamera(gltf.save(), "Camera").view(anyone, 1).fov == pytest.approx(math.degrees(0.5))
    with pytest.raises(UnknownNameError, match="Did you mean 'Camera'"):
        GltfCamera(gltf.save(), "camera")


def test_a_file_with_no_camera_says_so(gltf):
    gltf.node("Cube")
    with pytest.raises(StoryError, match="no perspective camera"):
        GltfCamera(gltf.save())


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda file: file["accessors"][1].update(count=9), "cut off"),
        (lambda file: file["accessors"][1].update(count=10**9), "over the limit"),
        (lambda file: file["buffers"][0].update(uri="gone%20away.bin"), "no file .*gone away.bin"),
        (lambda file: file["animations"][0]["samplers"][0].update(interpolation="BEZIER"), "'BEZIER' is not"),
        (lambda file: file["animations"][0].pop("samplers"), "it has no 'samplers'"),
        (lambda file: file["asset"].update(version="1.0"), "only glTF 2"),
    ],
)
def test_a_faulty_file_is_named(gltf, spoil, reason):
    gltf.animation("open", (gltf.node("Door"), "translation", TIMES, PLACES, "LINEAR"))
    spoil(gltf.json)
    with pytest.raises(DirectorError, match=f"model.gltf cannot be read as glTF: .*{reason}"):
        GltfAnimation(gltf.save())


def test_a_file_saved_with_a_byte_order_mark_is_read(gltf):
    gltf.animation("open", (gltf.node("Tür"), "translation", TIMES, PLACES, "LINEAR"))
    path = gltf.save()
    path.write_text(json.dumps(json.loads(path.read_text()), ensure_ascii=False), "utf-8-sig")
    assert GltfAnimation(path).objects == ["Tür"]
