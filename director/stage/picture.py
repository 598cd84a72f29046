"""One view of the 3D world: a scene's look, and the buffers that it is drawn through."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from numpy.typing import ArrayLike
from panda3d.core import GraphicsOutput, NodePath

from beats import Moment, Scene, SceneError, Take
from director.stage.colour import Colour
from director.stage.hud.canvas import Canvas
from director.stage.plain_look import PlainLook
from director.stage.render.frame_inputs import FrameInputs
from director.stage.render.passes import Passes
from director.stage.render.quality import Quality
from director.stage.render.viewpoint import Viewpoint
from director.stage.scenery import MakeLook, Scenery
from media import Library, SuppliedModel

PICTURE_SORT = 1  # among the window's display regions; a later picture lies over an earlier one


class Picture:
    """The stage has one picture for the main view, and a second for the inset. The look draws its HUD on `hud`."""

    def __init__(self, window: GraphicsOutput, scene: Scene, hud: Canvas, quality: Quality) -> None:
        self._window, self._scene, self._hud, self._quality = window, scene, hud, quality
        self.world, self.casters, self._frame = NodePath("world"), NodePath("casters"), FrameInputs()
        self.soft = NodePath("soft")
        self.passes = Passes(window, self.world, self.soft, self.casters)
        for root in (self.world, self.soft, self.casters, self.passes.lens_card):
            root.set_shader_input("frame", self._frame.array)
        self.region = window.make_display_region()
        self.region.sort, self.region.camera = PICTURE_SORT, self.passes.lens_camera
        self.scenery = Scenery(self.world, self.soft, self.casters, hud, quality)
        self._size = (1, 1)
        self._supplied: dict[str, SuppliedModel] = {}
        self._take: Take | None = None
        self._daylight: object = None
        self._built_for: object = None

    def supply(self, library: Library | None) -> None:
        """Use the models of the library's manifest from the next `adopt` or `show` on."""
        if (models := library.models if library else {}) != self._supplied:
            self._supplied, self._take, self._built_for = models, None, None

    def adopt(self, take: Take) -> None:
        """Build the look. Another take keeps the models, unless it differs in what they were built from."""
        if take is self._take:
            return
        if (built_for := (take.constants, take.seed, take.channel_names)) != self._built_for:
            make: MakeLook = self._scene.load("look") or PlainLook
            if not callable(make):
                raise SceneError(f"A look is a class, not {make!r}.\n  Write: Scene(..., look=MyLook)")
            self.scenery.close()
            self._take = self._built_for = None
            self.scenery = Scenery(self.world, self.soft, self.casters, self._hud, self._quality)
            self.scenery.supply(self._supplied, self._scene.models)
            self._look = make(self.scenery, take)
            self._built_for, self._daylight = built_for, None
        self._take = take

    def fit(self, size: tuple[int, int], quality: Quality) -> None:
        """Make the buffers for a picture of `size` pixels, if it or the quality has changed."""
        if (size, quality) != (self._size, self._quality) or not self.passes.size[0]:
            self._size, self._quality, self._daylight = size, quality, None
            self.passes.fit(size, quality)
            self.scenery.set_quality(quality)

    def show(
        self, moment: Moment, view: Viewpoint, camera: str | None, lines: Iterable[tuple[ArrayLike, Colour]] = ()
    ) -> None:
        """Set up the next frame. `camera` names the view, or is None for a free one."""
        self.adopt(moment.take)
        scenery = self.scenery
        scenery.camera, scenery.aspect = camera, self._size[0] / self._size[1]
        scenery.view = self._hud.view = view = replace(view, aspect=scenery.aspect)
        self.passes.aim(view, scenery.aspect)
        self.passes.set_active(True)
        try:
            self._look.show(moment)
        except Exception:
            scenery.flush()  # or what it placed would be in the next frame too
            self._hud.flush()
            raise
        for points, colour in lines:
            scenery.overlay.line(points, colour)
        if scenery.daylight is not self._daylight:
            self._daylight = scenery.daylight
            self._frame.set_daylight(scenery.daylight, self._quality.shadow_size)
        self._frame.set_view(view, moment.game_time, self.passes.size, scenery.flashes)
        scenery.flush()

    def hold(self) -> None:
        """Keep the next frame on screen until `show` is called again, without redrawing the world."""
        self.passes.set_active(False)

    def close(self) -> None:
        self.passes.close()
        self._window.remove_display_region(self.region)
