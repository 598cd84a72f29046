"""The buffers of a frame, in the order drawn: shadows, the world, the soft layer, bloom, and the lens.

The soft layer has half the world's width and height. It holds what has no sharp edges but covers the picture many
times over, such as smoke, and what is out of focus.
"""

from typing import Final

from panda3d.core import (
    AntialiasAttrib,
    AsyncFuture,
    Camera,
    CardMaker,
    ColorBlendAttrib,
    FrameBufferProperties,
    GraphicsOutput,
    GraphicsPipe,
    NodePath,
    OmniBoundingVolume,
    PerspectiveLens,
    PTA_float,
    SamplerState,
    Texture,
    WindowProperties,
)

from director.stage.errors import StageError
from director.stage.render.quality import Quality
from director.stage.render.shaders import load_shader
from director.stage.render.viewpoint import Viewpoint

NEAR, FAR = 0.4, 16000.0  # m
BLOOM_SHRINK = 5  # pixels to a bloom texel
FIRST_SORT = -100
# Only close shots have a soft background. In a wide one it would make everything look like a miniature.
WIDE_OPEN = 1.8  # m; the horizon is fully blurred while the picture's half height at the focus is less than this
LEAST_APERTURE = 0.4  # below which no blur would show
_ADD: Final = ColorBlendAttrib.M_add
_REST: Final = ColorBlendAttrib.O_one_minus_incoming_alpha
PREMULTIPLIED = ColorBlendAttrib.make(_ADD, ColorBlendAttrib.O_one, _REST)
# As that, but it leaves its own alpha in the picture. The clear margin of a line tells defocus.glsl to keep off.
# The colour is unused. Without it Panda3D 1.10, which ignores alpha when it compares blends, takes the two for one.
KEPT_SHARP = ColorBlendAttrib.make(
    _ADD, ColorBlendAttrib.O_one, _REST, ColorBlendAttrib.M_min, _REST, _REST, (1, 1, 1, 1)
)


def unculled(node: NodePath) -> NodePath:
    """Turn off culling for a node that a shader positions, since Panda3D cannot know its bounds."""
    node.node().set_bounds(OmniBoundingVolume())
    node.node().set_final(True)
    return node


class Passes:
    """Draws `casters` into the shadow map, and `world` and `soft` into a picture that `lens_card` shows."""

    def __init__(self, window: GraphicsOutput, world: NodePath, soft: NodePath, casters: NodePath) -> None:
        self._window, self._world, self._soft = window, world, soft
        self._lens = PerspectiveLens()
        self._lens.set_near_far(NEAR, FAR)
        self._camera = world.attach_new_node(Camera("eye", self._lens))
        self._soft_camera = soft.attach_new_node(Camera("eye", self._lens))
        self._defocus, self._aperture = _quad(soft), PTA_float.empty_array(1)
        self._defocus.set_shader(load_shader("defocus.glsl"))
        self._defocus.set_bin("background", 0)
        soft.set_shader_inputs(aperture=self._aperture, clip=(NEAR, FAR))
        self._sun = casters.attach_new_node(Camera("sun"))
        self._buffers: list[GraphicsOutput] = []
        self.lens_card, self.lens_camera = _card()
        self.size = (0, 0)
        self._quality: Quality | None = None
        self._drawn: AsyncFuture | None = None

    def fit(self, viewport: tuple[int, int], quality: Quality) -> None:
        """Recreate the buffers if the size or the quality has changed."""
        size = max(round(viewport[0] * quality.scale), 1), max(round(viewport[1] * quality.scale), 1)
        if (size, quality) == (self.size, self._quality):
            return
        self.size, self._quality = size, quality
        self.close()
        shadows, picture, depth = _target(), _target(), _target(SamplerState.FT_nearest)
        shadows.minfilter = shadows.magfilter = SamplerState.FT_shadow
        self._buffer((quality.shadow_size,) * 2, self._sun, depth=shadows)
        self._buffer(size, self._camera, picture, depth, quality.samples)
        self._world.set_antialias(AntialiasAttrib.M_multisample if quality.samples else AntialiasAttrib.M_none)
        self._world.set_shader_input("shadow_map", shadows)
        soft = _target()
        self._buffer(((size[0] + 1) // 2, (size[1] + 1) // 2), self._soft_camera, soft).set_clear_color_active(True)
        self._soft.set_shader_inputs(picture=picture, depth=depth)
        bloom = picture
        if quality.detail:
            for step in range(3):
                (card, camera), source, bloom = _card(), bloom, _target()
                card.set_shader(load_shader("bloom.glsl", STEP=step))
                card.set_shader_inputs(source=source, soft=soft)
                self._buffer((size[0] // BLOOM_SHRINK + 1, size[1] // BLOOM_SHRINK + 1), camera, bloom)
        self.lens_card.set_shader(load_shader("lens.glsl", DETAIL=quality.detail, ENLARGED=int(size != viewport)))
        self.lens_card.set_shader_inputs(picture=picture, soft=soft, bloom=bloom)

    @property
    def post_effects(self) -> int:
        """The lens, and each buffer after the shadows', the world's and the soft layer's."""
        return len(self._buffers) - 2

    def aim(self, view: Viewpoint, aspect: float) -> None:
        for camera in (self._camera, self._soft_camera):
            camera.set_pos_hpr(*view.eye, *view.hpr)
        has_focus = view.focus > 0 and self._quality is not None and self._quality.detail > 1
        self._aperture[0] = aperture = min(WIDE_OPEN / (view.focus * view.spread), 1.0) if has_focus else 0.0
        self._defocus.show() if aperture > LEAST_APERTURE else self._defocus.hide()
        self._lens.set_film_size(2 * view.spread * aspect, 2 * view.spread)
        self._lens.set_focal_length(1.0)

    def set_active(self, is_active: bool) -> None:
        """The buffers stop only once they hold the latest picture, since a frame may be set up and never drawn."""
        if is_active:
            self._drawn = self._buffers[-1].trigger_copy()  # it has nothing to copy, but says when it has been drawn
        elif self._drawn is not None and not self._drawn.done():
            return
        for buffer in self._buffers:
            buffer.set_active(is_active)

    def close(self) -> None:
        for buffer in self._buffers:
            self._window.engine.remove_window(buffer)
        self._buffers.clear()

    def _buffer(
        self,
        size: tuple[int, int],
        camera: NodePath,
        colour: Texture | None = None,
        depth: Texture | None = None,
        samples: int = 0,
    ) -> GraphicsOutput:
        window, wanted = self._window, FrameBufferProperties()
        if colour is not None:
            wanted.set_rgba_bits(8, 8, 8, 8)
        wanted.set_depth_bits(0 if depth is None else 32)
        wanted.set_float_depth(depth is not None)  # a software renderer clears and compares floats fastest
        wanted.set_multisamples(samples)
        sort, shape = FIRST_SORT + len(self._buffers), WindowProperties(size=size)
        flags = GraphicsPipe.BF_refuse_window
        buffer = window.engine.make_output(window.pipe, "pass", sort, wanted, shape, flags, window.get_gsg(), window)
        if buffer is None:
            raise StageError(f"The graphics driver refused a {size[0]}x{size[1]} buffer. Try a smaller size.")
        for texture, plane in ((colour, GraphicsOutput.RTP_color), (depth, GraphicsOutput.RTP_depth)):
            if texture is not None:
                buffer.add_render_texture(texture, GraphicsOutput.RTM_bind_or_copy, plane)  # type: ignore[arg-type]
        buffer.set_clear_color((0, 0, 0, 0))
        buffer.set_clear_color_active(False)  # the sky and the ground cover the world's picture
        buffer.set_clear_depth_active(depth is not None)
        buffer.make_display_region().camera = camera
        self._buffers.append(buffer)
        return buffer


def _target(sampling: int = SamplerState.FT_linear) -> Texture:
    texture = Texture()
    texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
    texture.minfilter = texture.magfilter = sampling  # type: ignore[assignment]
    return texture


def _card() -> tuple[NodePath, NodePath]:
    """Return a quad that its shader stretches over the whole target, and a camera that draws it."""
    root = NodePath("pass")
    _quad(root)
    return root, root.attach_new_node(Camera("flat"))


def _quad(parent: NodePath) -> NodePath:
    maker = CardMaker("card")
    maker.set_frame_fullscreen_quad()
    quad = unculled(parent.attach_new_node(maker.generate()))
    quad.set_depth_test(False)
    quad.set_depth_write(False)
    return quad
