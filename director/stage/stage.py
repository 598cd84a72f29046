"""Turns a moment of a take into a frame."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from direct.showbase.ShowBase import ShowBase
from numpy.typing import ArrayLike
from panda3d.core import NodePath

from beats import Moment, Scene, SceneError, Take
from beats.arrays import Array
from director.camera.view import View
from director.stage.colour import Colour
from director.stage.errors import StageError
from director.stage.hud.canvas import Canvas
from director.stage.hud.comms import Comms
from director.stage.hud.cues import draw_marker, draw_message
from director.stage.hud.panel import Panel
from director.stage.hud.screen import Screen
from director.stage.plain_look import PlainLook
from director.stage.render.frame_inputs import FrameInputs
from director.stage.render.passes import Passes
from director.stage.render.quality import Governor, Quality, quality_named
from director.stage.render.viewpoint import Vector, Viewpoint, view_of
from director.stage.scenery import MakeLook, Scenery
from media import Library

Rectangle = tuple[int, int, int, int]  # left, top, width and height, in pixels
SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "software")
PICTURE_SORT = 1


class Stage:
    """stage = Stage(open_offscreen((1280, 720)), scene, take)
    stage.show(take.at(750))
    pixels = stage.grab()
    """

    def __init__(
        self, base: ShowBase, scene: Scene, take: Take, quality: str = "high", library: Library | None = None
    ) -> None:
        self.base, self.scene, self.library = base, scene, library
        self.viewport: Rectangle | None = None  # None is the whole window, whatever its size
        self.shows_hud = True
        self._window = base.win
        renderer = self._window.get_gsg().driver_renderer.casefold()
        self._governor = Governor(any(name in renderer for name in SOFTWARE_RENDERERS))
        self.set_quality(quality)

        self._world, self._casters, self._frame = NodePath("world"), NodePath("casters"), FrameInputs()
        self._passes = Passes(self._window, self._world, self._casters)
        for root in (self._world, self._casters, self._passes.lens_card):
            root.set_shader_input("frame", self._frame.array)
        self._screen = Screen(self._window)
        self._hud, self._panels = Canvas(self._screen.root, 0), Canvas(self._screen.root, 200)
        self._comms: Comms | None = None
        self._region = self._window.make_display_region()
        self._region.sort, self._region.camera = PICTURE_SORT, self._passes.lens_camera
        self._fitted: object = None
        self._daylight: object = None
        self._built_for: object = None
        self._take = take
        try:
            self._build(take)
        except BaseException:
            self.close()
            raise

    @property
    def view(self) -> Viewpoint:
        """The view of the last `show`."""
        return self._scenery.view

    def set_quality(self, name: str) -> None:
        self._is_governed = name == "auto"
        self.quality: Quality = self._governor.quality if self._is_governed else quality_named(name)

    def note_frame(self, seconds: float) -> None:
        """Say how long the last frame took, so that quality `auto` can hold the frame rate."""
        if self._is_governed:
            self._governor.note(seconds)
            self.quality = self._governor.quality

    def show(
        self,
        moment: Moment,
        camera: str | Viewpoint | View = "player",
        look: tuple[float, float] = (0.0, 0.0),
        *,
        lines: Iterable[tuple[ArrayLike, Colour]] = (),
        panels: Iterable[Panel] = (),
    ) -> None:
        """Set up the next frame. `look` swings the camera left and up; `lines` are drawn through everything."""
        if isinstance(camera, str):
            view = view_of(moment, camera, look)
        else:
            view = Viewpoint(camera.position, camera.hpr, camera.fov, camera.focus)
        if moment.take is not self._take:
            self._adopt(moment.take)
        scenery, (width, height) = self._scenery, self._fit()
        scenery.view = self._hud.view = view
        scenery.camera, scenery.aspect = camera if isinstance(camera, str) else None, width / height
        self._passes.aim(view, scenery.aspect)
        self._passes.set_active(True)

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
            self._frame.set_daylight(scenery.daylight, self.quality.shadow_size)
        self._frame.set_view(view, moment.game_time, self._passes.size, scenery.flashes)
        scenery.flush()

        self._show_hud(moment, width, height)
        for panel in panels:
            panel.draw(self._panels)
        self._panels.flush()

    def hold(self) -> None:
        """Once a frame is drawn, keep it until the next `show`, and spend nothing on drawing the world again."""
        self._passes.set_active(False)

    def draw(self) -> None:
        """Draw the frame now. A running `ShowBase` does this itself."""
        self._window.engine.render_frame()
        broken = [shader.get_filename() for shader in self._scenery.shaders if shader.get_error_flag()]
        if broken:
            raise StageError(f"The shader {broken[0]} does not compile.")

    def grab(self) -> Array:
        """Draw the frame, and return the whole window as height × width × RGB bytes, top row first."""
        self.draw()
        shot = self._window.get_screenshot()
        pixels = np.asarray(shot.get_ram_image()).reshape(shot.y_size, shot.x_size, -1)
        return np.stack([pixels[::-1, :, channel] for channel in (2, 1, 0)], axis=-1)

    def project(self, point: Vector) -> tuple[float, float] | None:
        """Where a point of the world is, in pixels from the viewport's top left; None if it is behind the eye."""
        spot, scale = self._hud.project(point), self._rectangle()[3] / self._hud.height
        return spot and (spot[0] * scale, spot[1] * scale)

    def count_draw_calls(self) -> int:
        """In the frame last shown, with its shadows, its post effects and its HUD."""
        roots = (self._world, self._casters, self._screen.root)
        found = (
            each for root in roots for kind in ("GeomNode", "TextNode") for each in root.find_all_matches(f"**/+{kind}")
        )
        nodes = (each.node() for each in found if not each.is_hidden())
        return self._passes.post_effects + sum(getattr(node, "get_num_geoms", lambda: 1)() for node in nodes)

    def close(self) -> None:
        """Leave the window free for another stage."""
        self._passes.close()
        self._window.remove_display_region(self._region)
        self._window.remove_display_region(self._screen.region)

    def _show_hud(self, moment: Moment, width: int, height: int) -> None:
        draw_marker(self._hud, moment)
        draw_message(self._hud, moment)
        self._hud.flush()
        self._hud.root.show() if self.shows_hud else self._hud.root.hide()
        if self.library is not None:
            self._comms = self._comms or Comms(self._hud.root, self.library)
            self._comms.library = self.library
            self._comms.node.set_pos_hpr_scale((width / 2, 0, -height / 2), (0, 0, 0), (height / 2, 1, height / 2))
            self._comms.draw(moment, width / height, height)

    def _adopt(self, take: Take) -> None:
        """Another take keeps the models, unless it differs in what they were built from."""
        if (take.constants, take.seed, take.channel_names) == self._built_for:
            self._take = take
        else:
            self._scenery.close()
            self._build(take)

    def _build(self, take: Take) -> None:
        make: MakeLook = self.scene.load("look") or PlainLook
        if not callable(make):
            raise SceneError(f"A look is a class, not {make!r}.\n  Write: Scene(..., look=MyLook)")
        self._scenery = Scenery(self._world, self._casters, self._hud, self.quality)
        self._look = make(self._scenery, take)
        self._take, self._built_for = take, (take.constants, take.seed, take.channel_names)
        self._daylight = None

    def _rectangle(self) -> Rectangle:
        width, height = max(self._window.get_x_size(), 1), max(self._window.get_y_size(), 1)
        left, top, wide, high = map(int, self.viewport or (0, 0, width, height))
        left, top = min(max(left, 0), width - 1), min(max(top, 0), height - 1)
        return left, top, min(max(wide, 1), width - left), min(max(high, 1), height - top)

    def _fit(self) -> tuple[int, int]:
        left, top, wide, high = rectangle = self._rectangle()
        width, height = max(self._window.get_x_size(), 1), max(self._window.get_y_size(), 1)
        if self._fitted != (rectangle, width, height, self.quality):
            self._fitted, self._daylight = (rectangle, width, height, self.quality), None
            for region in (self._region, self._screen.region):
                region.set_dimensions(left / width, (left + wide) / width, 1 - (top + high) / height, 1 - top / height)
            for flat in (self._screen, self._hud, self._panels):
                flat.resize((wide, high))
            self._passes.fit((wide, high), self.quality)
            self._scenery.set_quality(self.quality)
        return wide, high
