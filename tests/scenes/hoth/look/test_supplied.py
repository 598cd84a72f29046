"""A manifest's own walker and flyers."""

from functools import cache

import numpy as np
import pytest

from actors.walker.build import LEG_NAMES
from beats import DirectorError, find_scene, record, tick_of
from director.stage import Stage, Viewpoint
from director.stage.shapes import box
from media import Keys, load_library

COLOURS = {"hull": (0, 0, 1), "head": (0, 1, 1), "thigh": (1, 0, 1), "shin": (0, 1, 0), "foot": (1, 0, 0)}


@cache
def take():
    return record("hoth", 4)


def block(gltf, part, centre, size, lean=0.0):
    """A glowing box, in glTF's axes. It leans forward by `lean` for each metre that it hangs down."""
    mesh = box(size).moved(*centre)
    points = mesh.points - mesh.points[:, 1:2] * (0, 0, lean)
    paint = {"emissiveFactor": COLOURS[part], "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}}
    shape = {"attributes": {"POSITION": gltf.array(points)}, "indices": gltf.array(mesh.triangles.ravel(), "u2")}
    return gltf.add("meshes", primitives=[shape | {"material": gltf.add("materials", **paint)}])


def write_walker(gltf, *, rename=None, bend=0.0, has_origins=True, is_animated=False, **root):
    """It faces +Z, as glTF's models do, and each part hangs from the one above it."""
    rename, children = rename or {}, []
    for leg, x, z in zip(LEG_NAMES, (2.6, -2.6, 2.6, -2.6), (6, 6, -6, -6), strict=True):
        below = []
        for part, mesh, origin in (
            ("foot", block(gltf, "foot", (0, 0.4, 0), (3, 0.8, 3)), (0, -8, -8 * bend)),
            ("shin", block(gltf, "shin", (0, -4, 0), (1.3, 8, 1.3), -bend), (0, -8, 8 * bend)),
            ("thigh", block(gltf, "thigh", (0, -4, 0), (1.8, 8, 1.8), bend), (x, -4, z)),
        ):
            name, fields = f"{part}_{leg}", {"children": below} if below else {}
            below = [
                gltf.node(rename.get(name, name), mesh=mesh, translation=origin if has_origins else (0, 0, 0), **fields)
            ]
        children += below
    head = gltf.node("head", mesh=block(gltf, "head", (0, 0, 2), (3, 3, 6)), translation=(0, -2, 9))
    gltf.node("body", mesh=block(gltf, "hull", (0, 0, 0), (7, 8, 14)), children=[*children, head], **root)
    if is_animated:
        gltf.animation("Nod", (head, "translation", [0, 1], [(0, -2, 9), (0, -1, 9)], "LINEAR"))
    return gltf.save("walker.gltf")


def library_of(folder, text):
    (folder / "media.toml").write_text(text)
    scene = find_scene("hoth")
    return load_library(scene.load("sounds"), folder / "media.toml", keys=Keys.of(scene))


@pytest.fixture
def staged(offscreen, tmp_path):
    stages = []

    def build(text):
        stages.append(Stage(offscreen, find_scene("hoth"), take(), "low", library_of(tmp_path, text)))
        stages[-1].shows_hud = False
        return stages[-1]

    yield build
    for stage in stages:
        stage.close()


def part_at(stage, pixels, point):
    x, y = stage.project(point)
    colour = pixels[round(y), round(x)] / 255
    return next((part for part, each in COLOURS.items() if np.abs(colour - each).max() < 0.35), None)


@pytest.mark.parametrize(
    "made",
    [
        {},
        {"bend": 0.4, "scale": (0.01,) * 3, "rotation": (0, 0.707107, 0, 0.707107), "translation": (3, 5, 1)},
        {"is_animated": True},
    ],
    ids=["upright", "crouching, tiny and sideways", "with an animation"],
)
def test_a_walkers_parts_ride_the_joints_as_it_walks_and_falls(gltf, staged, made):
    write_walker(gltf, **made)
    stage, name = staged('walker = { model = "walker.gltf" }'), take().runs[0].cast["target"]
    for time in ("order:0.2", "order:0.5", "collapse:0.6"):
        moment = take().at(tick_of(take(), time))
        stage.show(moment, Viewpoint(moment[f"{name}.position"] + (42, 0, 11), (90, 0, 0), 45))
        pixels, (_, fore, _, hind) = stage.grab(), moment[f"{name}.joints"]
        for hip, knee, foot in (fore, hind):
            assert part_at(stage, pixels, hip * 0.3 + knee * 0.7) == "thigh"
            assert part_at(stage, pixels, knee * 0.5 + foot * 0.5) == "shin"
        assert part_at(stage, pixels, moment[f"{name}.hull"]) == "hull"
    assert part_at(stage, pixels, (moment[f"{name}.head"] + moment[f"{name}.chin"]) / 2) == "head"


@pytest.mark.parametrize(("heading", "nose"), [(0, "head"), (180, "foot")])
def test_a_flyer_of_any_size_is_fitted_nose_first_and_only_to_its_seat(gltf, staged, heading, nose):
    for part, z in (("head", 900), ("foot", 700)):
        gltf.node(part, mesh=block(gltf, part, (50, 50, z), (60, 60, 200)))
    gltf.save("ship.gltf")
    stage, moment = staged(f'rogue3 = {{ model = "ship.gltf", heading = {heading} }}'), take().at(1)
    for name, expected in (("rogue3", [None, nose, ({"head", "foot"} - {nose}).pop(), None]), ("rogue2", [None] * 4)):
        position, turn = moment[f"{name}.position"], np.radians(moment[f"{name}.hpr"][0])
        stage.show(moment, Viewpoint(np.add(position, (0, 0, 9)), (0, -90, 0)))
        pixels, forward = stage.grab(), np.array([-np.sin(turn), np.cos(turn), 0])
        assert [part_at(stage, pixels, position + forward * each) for each in (3.4, 2.3, -2.3, -3.4)] == expected


@pytest.mark.parametrize(
    ("made", "message"),
    [
        ({"rename": {"shin_hind_left": "Shin_Hind_Left.001"}}, r"shin_hind_left \(it has 'Shin_Hind_Left.001'\)"),
        ({"rename": {"foot_fore_left": "a", "foot_hind_right": "b"}}, "named foot_fore_left, foot_hind_right"),
        ({"has_origins": False}, "origins in one place"),
    ],
)
def test_a_walker_that_cannot_be_rigged_is_refused_with_the_cause(gltf, staged, made, message):
    write_walker(gltf, **made)
    with pytest.raises(DirectorError, match=message):
        staged('walker = { model = "walker.gltf" }')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('walkr = { model = "walker.gltf" }', "Did you mean 'walker'"),
        ('walker = "walker.gltf"', "this takes a model"),
        ('walker = { modle = "walker.gltf" }', "Did you mean 'model'"),
        ('walker = { model = "gone.glb" }', "there is no file"),
        ('walker = { model = "https://example.com/x.glb" }', "path of a file"),
        ('player = { model = "walker.gltf", heading = "left" }', "number of degrees"),
        ('player = { model = "walker.gltf", heading = nan }', "number of degrees"),
        ('player = { model = "walker.gltf", caption = "Hi" }', "field of a model"),
    ],
)
def test_a_mistake_in_the_manifest_is_named(gltf, tmp_path, text, message):
    write_walker(gltf)
    with pytest.raises(DirectorError, match=message):
        library_of(tmp_path, text)


def test_the_media_command_names_a_missing_part_without_drawing(gltf, tmp_path, director):
    write_walker(gltf, rename={"thigh_fore_right": "Cube"})
    (tmp_path / "media.toml").write_text('walker = { model = "walker.gltf" }')
    result = director("media", "media.toml")
    assert result.returncode == 2 and "no part named thigh_fore_right" in result.stderr
