"""An author's own model: a post with a green texture, whose one joint leans it over in a second."""

import base64
import dataclasses
import json

import numpy as np
import pytest
from PIL import Image

from beats import UnknownNameError, find_scene, record
from director.stage import Ground, Stage, StageError, Viewpoint
from director.stage.mesh import NORMAL
from director.stage.shapes import box

POST = box((1, 1, 6)).moved(z=3)
GREEN = (40, 170, 60)
VIEW = Viewpoint((0, -16, 9), (0, -25, 0))


def write_egg(folder):
    vertices = "".join(
        f"<Vertex> {index} {{ {x} {y} {z} <Normal> {{ {a} {b} {c} }} <UV> {{ 0.5 0.5 }} }}\n"
        for index, (x, y, z, a, b, c) in enumerate(POST.vertices[:, :6].tolist())
    )
    faces = "".join(
        f"<Polygon> {{ <TRef> {{ skin }} <VertexRef> {{ {a} {b} {c} <Ref> {{ pool }} }} }}\n"
        for a, b, c in POST.triangles
    )
    everyone = " ".join(map(str, range(len(POST.vertices))))
    (folder / "post.egg").write_text(
        f'<CoordinateSystem> {{ Z-up }} <Texture> skin {{ "skin.png" }} <Group> post {{ <Dart> {{ 1 }}\n'
        f"<VertexPool> pool {{ {vertices} }} <Group> skin {{ {faces} }}\n"
        f"<Joint> root {{ <VertexRef> {{ {everyone} <Ref> {{ pool }} }} }} }}"
    )
    (folder / "lean.egg").write_text(
        '<CoordinateSystem> { Z-up } <Table> { <Bundle> post { <Table> "<skeleton>" { <Table> root {\n'
        "<Xfm$Anim_S$> xform { <Scalar> fps { 2 } <S$Anim> r { <V> { 0 35 70 } } } } } } }"
    )
    return folder / "post.egg", {"lean": folder / "lean.egg"}


def write_gltf(folder):
    count, seconds = len(POST.vertices), np.linspace(0, 1, 31)[:, None]
    half = np.radians(35) * seconds
    y_up = np.array([[1, 0, 0], [0, 0, -1], [0, 1, 0]])
    arrays = [
        (POST.points @ y_up, "VEC3", "f4"),
        (POST.vertices[:, NORMAL] @ y_up, "VEC3", "f4"),
        (np.full((count, 2), 0.5), "VEC2", "f4"),
        (np.zeros((count, 4)), "VEC4", "u2"),
        (np.tile([1, 0, 0, 0], (count, 1)), "VEC4", "f4"),
        (POST.triangles.reshape(-1, 1), "SCALAR", "u2"),
        (seconds, "SCALAR", "f4"),
        (np.hstack([0 * half, 0 * half, -np.sin(half), np.cos(half)]), "VEC4", "f4"),
        (np.eye(4).reshape(1, 16), "MAT4", "f4"),
    ]
    data = [values.astype(dtype).tobytes() for values, _, dtype in arrays]
    attributes = {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2, "JOINTS_0": 3, "WEIGHTS_0": 4}
    channel = {"sampler": 0, "target": {"node": 2, "path": "rotation"}}
    model = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "post", "children": [1, 2]}, {"name": "skin", "mesh": 0, "skin": 0}, {"name": "root"}],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": 5, "material": 0}]}],
        "skins": [{"joints": [2], "inverseBindMatrices": 8}],
        "animations": [{"name": "lean", "channels": [channel], "samplers": [{"input": 6, "output": 7}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "images": [{"uri": "skin.png"}],
        "buffers": [
            {"byteLength": len(each), "uri": "data:application/octet-stream;base64," + base64.b64encode(each).decode()}
            for each in data
        ],
        "bufferViews": [{"buffer": index, "byteLength": len(each)} for index, each in enumerate(data)],
        "accessors": [
            {"bufferView": index, "componentType": {"f4": 5126, "u2": 5123}[dtype], "count": len(values), "type": kind}
            | {"min": values.min(axis=0).tolist(), "max": values.max(axis=0).tolist()}
            for index, (values, kind, dtype) in enumerate(arrays)
        ],
    }
    (folder / "post.gltf").write_text(json.dumps(model))
    return folder / "post.gltf", {}


@pytest.fixture
def film(offscreen, ambush_file, tmp_path):
    """Draws those ticks of a model's animation."""
    Image.new("RGB", (4, 4), GREEN).save(tmp_path / "skin.png")

    def draw(path, animations, ticks, animation="lean"):
        class Look:
            def __init__(self, scenery, take):
                scenery.lay(Ground(grid=0))
                self.post = scenery.model(path, **animations)

            def show(self, moment):
                if moment.tick:
                    self.post.place((0, 0, 0))
                    self.post.pose(animation, moment.game_time, loop=False)

        scene = dataclasses.replace(find_scene(ambush_file), look=Look)
        take = record(scene, seconds=2)
        stage = Stage(offscreen, scene, take, "low")
        try:
            return [stage.show(take.at(tick), VIEW) or stage.grab().astype(int) for tick in ticks]
        finally:
            stage.close()

    return draw


def is_green(pixels):
    return pixels[..., 1] > pixels[..., 0] + 40


@pytest.mark.parametrize("write", [write_egg, write_gltf])
def test_a_skinned_model_is_textured_lit_shadowed_and_scrubbed(film, tmp_path, write):
    absent, upright, partway, leaning, back = film(*write(tmp_path), [0, 1, 20, 90, 1])
    shadows = [(each[..., 0] < absent[..., 0] - 30) & ~is_green(each) for each in (upright, leaning)]
    across = [is_green(each).nonzero()[1].mean() for each in (upright, partway, leaning)]
    assert not is_green(absent).any()
    assert across[0] + 10 < across[1] < across[2] - 10
    assert np.ptp(upright[is_green(upright)][:, 1]) > 30  # its top is in the sun and its front is not
    assert shadows[0].sum() > 500 and (shadows[0] != shadows[1]).sum() > 500
    assert (back == upright).all()


def test_egg_and_gltf_give_the_same_picture(film, tmp_path):
    (egg,), (gltf,) = (film(*write(tmp_path), [1]) for write in (write_egg, write_gltf))
    assert np.abs(egg[is_green(egg)].mean(axis=0) - gltf[is_green(gltf)].mean(axis=0)).max() < 3


def test_a_wrong_file_or_animation_is_named(film, tmp_path):
    with pytest.raises(UnknownNameError, match="Did you mean 'lean'"):
        film(*write_egg(tmp_path), [1], animation="leen")
    with pytest.raises(StageError, match=r"no model at .*gone\.egg"):
        film(tmp_path / "gone.egg", {}, [1])
    for name in ("torn.egg", "torn.gltf"):
        (tmp_path / name).write_text("<Group> { {")
        with pytest.raises(StageError, match=f"{name} cannot be read"):
            film(tmp_path / name, {}, [1])
