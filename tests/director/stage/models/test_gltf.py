"""A quad 2 m square stands at the origin, and faces a camera that looks along +Y."""

import numpy as np
import pytest
from direct.actor.Actor import Actor

from beats import Scene, UnknownNameError, record
from director.stage import Daylight, Ground, Stage, StageError, Viewpoint, load_model

RED, GREEN, CLEAR, GREY = (255, 0, 0), (0, 255, 0), (0, 255, 0, 0), (150, 150, 150)
FRONT = Viewpoint((0, -4, 0), (0, 0, 0))
LEFT, RIGHT = (-0.5, 0, 0), (0.5, 0, 0)


@pytest.fixture
def draw(offscreen, gltf):
    """Returns the colour at each of some points of the world, in each frame."""

    def colours(*frames, points=(LEFT, RIGHT), view=FRONT, sun=None, ground=False):
        class Look:
            def __init__(self, scenery, take):
                scenery.daylight = sun or scenery.daylight
                ground and scenery.lay(Ground(height=-1, grid=0))
                self.model = scenery.model(gltf.save())

            def show(self, moment):
                frames[moment.tick](self.model)

        scene = Scene("quad", lambda seed: None, lambda *_: None, look=Look)
        take, seen = record(scene, seconds=0.2), []
        stage = Stage(offscreen, scene, take, "low")
        try:
            for tick in range(len(frames)):
                stage.show(take.at(tick), view)
                pixels = stage.grab().astype(int)
                seen.append([pixels[round(y), round(x)] for x, y in map(stage.project, points)])
        finally:
            stage.close()
        return np.array(seen)

    return colours


def absent(model):
    pass


def placed(model):
    model.place((0, 0, 0))


def painted(texture=None, colour=(1, 1, 1, 1), surface=(), **fields):
    plain = {"baseColorFactor": colour, "metallicFactor": 0} | ({"baseColorTexture": texture} if texture else {})
    return {"pbrMetallicRoughness": plain | dict(surface), **fields}


def is_red(colour):
    return colour[0] > colour[1] + 60


@pytest.mark.parametrize(("mode", "is_clear"), [("MASK", True), ("BLEND", True), ("OPAQUE", False)])
def test_a_clear_texel_shows_what_is_behind_and_casts_no_shadow(gltf, draw, mode, is_clear):
    gltf.node("quad", mesh=gltf.quad(painted(gltf.texture((*RED, 255), CLEAR), alphaMode=mode)))
    (_, sky), (left, right) = draw(absent, placed)
    assert is_red(left) and (right == sky).all() == is_clear

    def lying(model):
        model.place((0, 0, 1), (0, -90, 0))

    beneath, noon = [(-0.5, 0, -1), (0.5, 0, -1)], Daylight(sun_elevation=89)
    bare, shaded = draw(absent, lying, points=beneath, sun=noon, ground=True).sum(axis=2)
    assert list(bare - shaded > 60) == [True, not is_clear]


@pytest.mark.parametrize("is_near_first", [True, False])
def test_panes_blend_from_far_to_near(gltf, draw, is_near_first):
    panes = [("near", 1, (1, 0, 0, 0.7)), ("far", 0, (0, 1, 0, 0.7))]
    for name, z, colour in panes if is_near_first else panes[::-1]:
        gltf.node(name, mesh=gltf.quad(painted(colour=colour, alphaMode="BLEND")), translation=(0, 0, z))
    ((both, _),) = draw(placed)
    assert is_red(both) and both[1] > 25


def test_a_texture_transform_moves_its_own_texture(gltf, draw):
    shifted = gltf.texture(RED, GREEN, extensions={"KHR_texture_transform": {"offset": [0.5, 0]}})
    glow = {"emissiveTexture": gltf.texture((0, 0, 255), (0, 0, 0)), "emissiveFactor": [1, 1, 1]}
    gltf.node("quad", mesh=gltf.quad(painted(shifted, **glow)))
    ((left, right),) = draw(placed)
    assert left[0] < 60 < left[1] and left[2] > 220
    assert is_red(right) and right[2] < 60


@pytest.mark.parametrize(
    ("toward", "away", "sun"),
    [((218, 128, 218), (37, 128, 218), (1, 0, 0.1)), ((128, 218, 218), (128, 37, 218), (0, 0.1, 1))],
    ids=["right", "up"],
)
def test_a_normal_map_tilts_toward_the_sun(gltf, draw, toward, away, sun):
    gltf.node("quad", mesh=gltf.quad(painted(gltf.texture(GREY), normalTexture=gltf.texture(toward, away))))
    x, y, z = sun
    daylight = Daylight(
        sun_heading=np.degrees(np.arctan2(-x, -y)), sun_elevation=np.degrees(np.arctan2(z, np.hypot(x, y)))
    )
    ((lit, unlit),) = draw(placed, sun=daylight)
    assert lit.sum() > unlit.sum() + 60


def test_polished_metal_mirrors_the_sky_above_and_the_ground_below(gltf, draw):
    metal = {"metallicFactor": 1, "metallicRoughnessTexture": gltf.texture((0, 0, 255), (0, 255, 0))}
    gltf.node("quad", mesh=gltf.quad(painted(surface=metal)))
    (seen,) = draw(placed, points=[(x, 0, z) for x in (-0.5, 0.5) for z in (0.8, -0.8)])
    assert np.abs(seen[0] - seen[1]).max() > 25 > 5 > np.abs(seen[2] - seen[3]).max()


def test_named_parts_are_placed_in_the_world_for_one_frame(gltf, draw):
    foot = gltf.node("foot", mesh=gltf.quad(painted(gltf.texture(RED))), translation=(0, 40, 0), scale=(2, 2, 2))
    gltf.node("leg", children=[foot], scale=(0.1, 0.1, 0.1))

    def parted(model):
        model.place((50, 0, 0), (30, 0, 0))
        model.place_part("foot", RIGHT)
        model.place_part("leg", (9, 9, 9))
        assert model.parts == ["foot", "leg"] and model.origin_of("foot") == pytest.approx((0, 0, 4))

    seen = draw(parted, lambda model: model.place((-0.5, 0, -4)))
    assert [[is_red(each) for each in frame] for frame in seen] == [[False, True], [True, False]]
    with pytest.raises(UnknownNameError, match="Did you mean 'foot'"):
        draw(lambda model: model.place_part("fot", LEFT))


def skinned(gltf, interpolation="LINEAR"):
    """A bone under a root of scale 0.25 slides the quad from LEFT to RIGHT, with two keys."""
    bound = {"JOINTS_0": gltf.array([(0,) * 4] * 4, "u1")}
    bound["WEIGHTS_0"] = gltf.array([(255, 0, 0, 0)] * 4, "u1", normalized=True)
    bone = gltf.node("bone")
    gltf.node("root", children=[bone], scale=(0.25,) * 3)
    gltf.node("skin", mesh=gltf.quad(painted(gltf.texture(RED)), **bound), skin=gltf.add("skins", joints=[bone]))
    gltf.animation("slide", (bone, "translation", [0, 1], [(-2, 0, 0), (2, 0, 0)], interpolation))


def posed(name, seconds):
    return lambda model: (placed(model), model.pose(name, seconds, loop=False))


@pytest.mark.parametrize(("interpolation", "midway"), [("LINEAR", 1), ("STEP", 0)])
def test_an_animated_model_keeps_its_root_scale_and_moves_between_two_keys(gltf, draw, interpolation, midway):
    skinned(gltf, interpolation)
    seen = draw(*(posed("slide", t) for t in (0, 0.5, 1)), placed, points=[LEFT, (0, 0, 0), RIGHT, (0, 0, 0.4)])
    assert [[n for n, each in enumerate(frame) if is_red(each)] for frame in seen] == [[0], [midway], [2], [1]]


def test_an_actor_in_a_host_game_plays_the_same_clip(gltf):
    skinned(gltf)
    actor = Actor(load_model(gltf.save()))
    bone = actor.expose_joint(None, "modelRoot", "bone")
    actor.pose("slide", 0.75 * actor.get_frame_rate("slide"))
    actor.update(force=True)
    assert bone.get_pos(actor).almost_equal((0.25, 0, 0), 1e-4) and bone.get_sx(actor) == pytest.approx(0.25)


def test_an_object_and_a_sparse_morph_target_are_animated(gltf, draw):
    sparse = {"count": 2, "indices": {"bufferView": gltf.view(bytes([1, 2])), "componentType": 5121}}
    sparse["values"] = {"bufferView": gltf.view(np.array([(4, 0, 0)] * 2, "f4").tobytes())}
    target = gltf.add("accessors", componentType=5126, count=4, type="VEC3", sparse=sparse)
    mesh = gltf.quad(painted(gltf.texture(RED)), [{"POSITION": target}])
    quad = gltf.node("quad", mesh=mesh, translation=LEFT, scale=(0.25,) * 3)
    gltf.animation("widen", (quad, "weights", [0, 1], [0, 1], "LINEAR"))
    gltf.animation("slide", (quad, "translation", [0, 1], [LEFT, RIGHT], "LINEAR"))
    seen = draw(posed("widen", 1), posed("slide", 1), placed)
    assert [[is_red(each) for each in frame] for frame in seen] == [[True, True], [False, True], [True, False]]


def test_what_cannot_be_drawn_is_refused_by_name(gltf):
    gltf.node("quad", mesh=gltf.quad())
    gltf.json["extensionsRequired"] = ["KHR_draco_mesh_compression"]
    with pytest.raises(StageError, match="needs KHR_draco_mesh_compression"):
        load_model(gltf.save())
    gltf.json["extensionsRequired"] = []
    gltf.json["meshes"][0]["primitives"][0]["indices"] = gltf.array([0, 1, 7], "u2")
    with pytest.raises(StageError, match="names a vertex"):
        load_model(gltf.save())
