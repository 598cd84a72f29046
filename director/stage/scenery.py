"""The drawing interface that a scene's look uses."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Literal, Protocol, get_args

from panda3d.core import CullFaceAttrib, NodePath

from beats import Moment, Take
from director.stage.colour import Colour, linear
from director.stage.hud.canvas import Canvas
from director.stage.mesh import Mesh
from director.stage.models.supplied import load_supplied
from director.stage.objects.batch import Batch, Material
from director.stage.objects.ground import Ground, disc, sky_domes
from director.stage.objects.model import Model
from director.stage.objects.particles import Particles
from director.stage.objects.ribbons import Ribbons
from director.stage.render.daylight import Daylight
from director.stage.render.frame_inputs import Flash
from director.stage.render.passes import KEPT_SHARP, PREMULTIPLIED, unculled
from director.stage.render.quality import Quality
from director.stage.render.shaders import load_shader
from director.stage.render.textures import clouds
from director.stage.render.viewpoint import Vector, Viewpoint
from media import SuppliedModel

Layer = Literal["solid", "ground", "sky", "marks", "lines", "air", "overlay", "soft"]
LAYERS: tuple[Layer, ...] = get_args(Layer)  # in the order drawn
FIRST_BLENDED = LAYERS.index("marks")


class Look(Protocol):
    """A scene's `look` is called with a `Scenery` and a take, builds its models once, and returns one of these."""

    def show(self, moment: Moment) -> None:
        """Place and draw everything, from `moment` alone."""


MakeLook = Callable[["Scenery", Take], Look]


class Scenery:
    """Models are made once. Everything else lasts one frame, so that nothing is left over from another moment."""

    def __init__(self, world: NodePath, soft: NodePath, casters: NodePath, hud: Canvas, quality: Quality) -> None:
        self.daylight = Daylight()
        self.hud = hud
        self.quality = quality
        self.camera: str | None = None  # whose view this frame is; None for a free view
        self.view = Viewpoint((0, 0, 0), (0, 0, 0))
        self.aspect = 1.0
        self.flashes: list[Flash] = []
        self.supplied: Mapping[str, SuppliedModel] = {}  # the manifest's models, by name
        self._loaded: dict[str, NodePath] = {}
        self.performers: dict[str, Model] = {}  # the model that plays each character in this frame
        self._world = world.attach_new_node("scenery")
        self._soft = soft.attach_new_node("scenery")
        self._casters = casters.attach_new_node("scenery")
        self._shaded: list[tuple[NodePath, str | Path, dict[str, int]]] = []
        self.particles = Particles(self)
        self.ribbons = Ribbons(self, "lines")
        self.overlay = Ribbons(self, "overlay")
        self._parts: list[Batch | Model | Particles | Ribbons] = [self.particles, self.ribbons, self.overlay]
        self._models: list[Model] = []
        self._sky = [self.add(dome, "sky.glsl", layer="sky") for dome in sky_domes()]
        for dome in self._sky:
            dome.set_depth_write(False)
        self._world.set_shader_input("clouds", clouds())

    def batch(
        self, mesh: Mesh | Sequence[Mesh], material: Material | None = None, *, shadow_mesh: Mesh | None = None
    ) -> Batch:
        """Copies of a mesh, or of one of several levels of detail. The first, or `shadow_mesh`, casts the shadows."""
        batch = Batch(self, [mesh] if isinstance(mesh, Mesh) else mesh, material or Material(), shadow_mesh)
        self._parts.append(batch)
        return batch

    def model(self, path: str | Path, **animations: str | Path) -> Model:
        """Load an egg, bam or glTF file, along with any animations that are in separate files."""
        return self._keep(Model(self, path, animations))

    def supplied_model(self, name: str) -> Model:
        """One copy of the manifest's model for `name`, which must be in `supplied`. The copies share one load."""
        return self._keep(Model(self, self.supplied[name].path, {}, self._loaded[name]))

    def supply(self, models: Mapping[str, SuppliedModel], parts: Mapping[str, Collection[str]]) -> None:
        """Load and check the manifest's models, before the look is built."""
        self._loaded = {name: load_supplied(name, model, parts.get(name, ())) for name, model in models.items()}
        self.supplied = models

    def lay(self, ground: Ground) -> None:
        floor = self.add(disc(4, 120, self.daylight.sight, 32), "ground.glsl", layer="ground")
        floor.set_shader_inputs(albedo=linear(ground.colour), plane=(ground.height, ground.grid))

    def show_sky_below_horizon(self, is_shown: bool) -> None:
        """A look can save the time of drawing it, while its own ground covers that part of the picture."""
        self._sky[-1].show() if is_shown else self._sky[-1].hide()

    def flash(self, position: Vector, colour: Colour, strength: float, reach: float) -> None:
        """Add a light at `position` for this frame, with half its `strength` at `reach` metres. At most two show."""
        self.flashes.append((*position, reach, *linear(colour, strength), 0))

    def sees(self, point: Vector, radius: float) -> bool:
        """Return whether a sphere may be visible in this frame. Use this to skip work."""
        return self.view.sees(point, radius, self.aspect)

    def add(self, what: Mesh | NodePath, shader: str | Path, *, layer: Layer = "solid", **defines: int) -> NodePath:
        """Draw `what` in every frame with a shader of your own. From `marks` on, layers blend premultiplied."""
        node = self._attach(self._soft if layer == "soft" else self._world, what, shader, defines)
        node.set_bin("fixed", LAYERS.index(layer) * 1000 + len(self._shaded))
        if LAYERS.index(layer) >= FIRST_BLENDED:
            node.set_attrib(KEPT_SHARP if layer in ("lines", "overlay") else PREMULTIPLIED)
            node.set_depth_write(False)
            node.set_depth_test(layer not in ("overlay", "soft"))
            node.set_two_sided(True)
        return node

    def add_caster(self, what: Mesh | NodePath, shader: str | Path) -> NodePath:
        """Draw `what` into the shadow map, with CASTING defined in its shader."""
        node = self._attach(self._casters, what, shader, {"CASTING": 1})
        node.set_attrib(CullFaceAttrib.make(CullFaceAttrib.M_cull_none), 1)
        return node

    def set_quality(self, quality: Quality) -> None:
        is_new, self.quality = quality.detail != self.quality.detail, quality
        if is_new:
            for each in self._shaded:
                self._shade(*each)

    def flush(self) -> None:
        for model in self._models:
            model.arrange()
        for part in self._parts:
            part.flush()
        self.flashes.clear()
        self.performers.clear()

    def close(self) -> None:
        for root in (self._world, self._soft, self._casters):
            root.remove_node()

    def _keep(self, model: Model) -> Model:
        self._parts.append(model)
        self._models.append(model)
        return model

    def _attach(self, root: NodePath, what: Mesh | NodePath, shader: str | Path, defines: dict[str, int]) -> NodePath:
        node = root.attach_new_node(what.node() if isinstance(what, Mesh) else what.name)
        if isinstance(what, NodePath):
            what.instance_to(node)
        self._shaded.append((node, shader, {name: int(value) for name, value in defines.items()}))
        self._shade(*self._shaded[-1])
        return unculled(node)

    def _shade(self, node: NodePath, shader: str | Path, defines: dict[str, int]) -> None:
        node.set_shader(load_shader(shader, DETAIL=self.quality.detail, **defines))
