"""Restates a loaded model's materials as the textures and inputs that model.glsl reads."""

from functools import cache
from typing import Any

from panda3d.core import (
    AlphaTestAttrib,
    ColorBlendAttrib,
    DepthWriteAttrib,
    GeomNode,
    Material,
    MaterialAttrib,
    NodePath,
    RenderState,
    ShaderAttrib,
    TexMatrixAttrib,
    Texture,
    TextureAttrib,
    TextureStage,
    TransparencyAttrib,
)

NORMAL_SCALE = "normal_scale"  # a shader input, since Panda3D's materials have no place for it
COLOUR, NORMAL, EMISSION, METAL = range(4)  # the order of the shader's textures
SLOTS = {
    TextureStage.M_normal: NORMAL,
    TextureStage.M_normal_height: NORMAL,
    TextureStage.M_normal_gloss: NORMAL,
    TextureStage.M_emission: EMISSION,
    TextureStage.M_selector: METAL,
    TextureStage.M_height: None,
    TextureStage.M_gloss: None,
    TextureStage.M_glow: None,
}
# The shader takes every texture to hold screen colours, so the driver must not decode them first.
AS_STORED = {Texture.F_srgb: Texture.F_rgb, Texture.F_srgb_alpha: Texture.F_rgba}
SOLID = 0.98  # the opacity from which a texel of a blended material hides what is behind it
SHADING = 0.5  # the opacity from which it casts a shadow
PLAIN_ROUGHNESS = 0.8  # of a material that does not say


def prepare_materials(model: NodePath) -> list[NodePath]:
    """Restate every material in `model`. Return new nodes for what is see-through, to be drawn after all solids."""
    see_through: list[NodePath[Any]] = []
    for path in model.find_all_matches("**/+GeomNode"):
        node: Any = path.node()
        for index in range(node.get_num_geoms()):
            state = path.get_net_state().compose(node.get_geom_state(index))
            cutoff, is_blended = _cutoff(state)
            state = _restated(state)
            node.set_geom_state(index, _with_opacities(state, cutoff, 2.0, SHADING if is_blended else cutoff))
            if is_blended:
                glass = GeomNode("see-through")
                glass.add_geom(node.modify_geom(index), _blended(_with_opacities(state, 1 / 255, SOLID, 2.0)))
                see_through.append(path.attach_new_node(glass))
    return see_through


def _cutoff(state: RenderState) -> tuple[float, bool]:
    """Return the opacity from which the material is solid, and whether it is blended below that."""
    test, transparency = state.get_attrib(AlphaTestAttrib), state.get_attrib(TransparencyAttrib)
    if isinstance(test, AlphaTestAttrib) and test.mode in (test.M_greater, test.M_greater_equal):
        return test.reference_alpha, False
    if not isinstance(transparency, TransparencyAttrib) or transparency.mode == TransparencyAttrib.M_none:
        return 0.0, False
    return (SHADING, False) if transparency.mode == TransparencyAttrib.M_binary else (SOLID, True)


def _restated(state: RenderState) -> RenderState:
    given, moved = _attrib(state, TextureAttrib), _attrib(state, TexMatrixAttrib)
    found: dict[int | None, TextureStage] = {}
    for stage in given.on_stages:
        found.setdefault(SLOTS.get(stage.mode, COLOUR), stage)
    textures, matrices = TextureAttrib.make_all_off(), TexMatrixAttrib.make()
    for slot in (COLOUR, NORMAL, EMISSION, METAL):
        stage, texture = TextureStage(f"slot {slot}"), _white()
        stage.sort = slot
        if slot in found:
            texture, stage.texcoord_name = given.get_on_texture(found[slot]), found[slot].texcoord_name
            texture.format = AS_STORED.get(texture.format, texture.format)
            matrices = matrices.add_stage(stage, moved.get_transform(found[slot]))
        textures = textures.add_on_stage(stage, texture)

    holder, inputs = state.get_attrib(MaterialAttrib), _attrib(state, ShaderAttrib)
    material = (holder.material if isinstance(holder, MaterialAttrib) else None) or Material()
    scale = inputs.get_shader_input(NORMAL_SCALE).get_vector()[0] if inputs.has_shader_input(NORMAL_SCALE) else 1.0
    roughness = material.roughness if material.has_roughness() else PLAIN_ROUGHNESS
    has_colour = material.has_base_color() or material.has_diffuse()
    inputs = ShaderAttrib.make().set_shader_inputs(
        base_colour=material.base_color if has_colour else (1, 1, 1, 1),
        emission=material.get_emission().xyz,
        finish=(material.metallic or 0.0, roughness, scale * (NORMAL in found), float(METAL in found)),
    )
    for attrib in (textures, matrices, inputs, TransparencyAttrib.make(TransparencyAttrib.M_none)):
        state = state.set_attrib(attrib)
    return state.set_attrib(AlphaTestAttrib.make(AlphaTestAttrib.M_none, 0))


def _with_opacities(state: RenderState, least: float, below: float, shading: float) -> RenderState:
    """Draw the texels with an opacity from `least` up to `below`, and cast shadows from those of `shading` or more."""
    return state.set_attrib(_attrib(state, ShaderAttrib).set_shader_input("opacities", (least, below, shading)))


def _attrib(state: RenderState, kind: Any) -> Any:
    return state.get_attrib(kind) or kind.make()


def _blended(state: RenderState) -> RenderState:
    blend = ColorBlendAttrib
    state = state.set_attrib(blend.make(blend.M_add, blend.O_one, blend.O_one_minus_incoming_alpha))
    return state.set_attrib(DepthWriteAttrib.make(DepthWriteAttrib.M_off))


@cache
def _white() -> Texture:
    texture = Texture("white")
    texture.setup_2d_texture(1, 1, Texture.T_unsigned_byte, Texture.F_rgba)
    texture.set_ram_image(b"\xff" * 4)
    return texture
