"""Turns a moment of a take into a frame."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from direct.showbase.ShowBase import ShowBase
from numpy.typing import ArrayLike

from beats import Moment, Scene, Take
from beats.arrays import Array
from director.camera.view import View as View
from director.stage.colour import Colour
from director.stage.hud.canvas import Canvas
from director.stage.hud.card import Card
from director.stage.hud.comms import Comms
from director.stage.hud.cues import draw_marker, draw_message
from director.stage.hud.dressing import Dressing
from director.stage.hud.panel import Panel
from director.stage.hud.prompt import Prompt, draw_prompt
from director.stage.hud.screen import Rectangle, Screen, place_region
from director.stage.inset import InsetView
from director.stage.picture import Picture
from director.stage.render.governor import Governor
from director.stage.render.quality import Quality, quality_named
from director.stage.render.shaders import require_compiled
from director.stage.render.viewpoint import Vector, Viewpoint, view_of
from director.stage.text.library_fonts import fonts_for, prepare_story
from media import Library

SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "software")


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
        self.shows_inset = self.shows_marker = True
        self.on_gamepad = False  # whether prompts name a gamepad's buttons or keys
        self._window = base.win
        renderer = self._window.get_gsg().driver_renderer.casefold()
        self._governor = Governor(any(name in renderer for name in SOFTWARE_RENDERERS))
        self.set_quality(quality)

        self._screen = Screen(self._window)
        self._hud, self._panels = Canvas(self._screen.root, 0), Canvas(self._screen.root, 200)
        prepare_story(fonts_for(library), scene.sequences)  # warns now of letters that no font has
        self._comms: Comms | None = None
        self._centred = self._screen.root.attach_new_node("centred")  # laid out as aspect2d is
        self._dressing = Dressing(self._centred)
        self._picture = Picture(self._window, scene, self._hud, self.quality)
        self._inset = scene.inset and InsetView(self._window, scene, scene.inset)
        self._fitted: object = None
        try:
            self._picture.supply(library)
            self._picture.adopt(take)
        except BaseException:
            self.close()
            raise

    @property
    def view(self) -> Viewpoint:
        """The view that the last call to `show` used."""
        return self._picture.scenery.view

    def set_quality(self, name: str) -> None:
        self._is_governed = name == "auto"
        self.quality: Quality = self._governor.quality if self._is_governed else quality_named(name)

    def note_frame(self, seconds: float) -> None:
        """Report how long the last frame took, so that quality `auto` can hold the frame rate."""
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
        panels: Iterable[Panel | Card | Prompt] = (),
    ) -> None:
        """Set up the next frame. `look` swings the camera left and up; `lines` are drawn through everything."""
        require_compiled(self._window.get_gsg())  # in a window, the last frame was drawn without us
        if isinstance(camera, str):
            view = view_of(moment, camera, look)
        else:
            view = Viewpoint(camera.position, camera.hpr, camera.fov, camera.focus)
        viewport, name = self._fit(), camera if isinstance(camera, str) else None
        self._hud.fonts = self._panels.fonts = fonts_for(self.library)
        self._picture.supply(self.library)
        self._picture.show(moment, view, name, lines)
        if self._inset:
            is_wanted = self.shows_hud and self.shows_inset and name == "player"
            openness = self._inset.openness(moment, self.library) if is_wanted else 0.0
            self._inset.show(moment, openness, viewport, self.quality, self._hud, self.library)
        if name == "player":
            draw_prompt(self._hud, moment, self.scene.bound_actions, self.on_gamepad)
        self._show_hud(moment, *viewport[2:])
        for panel in panels:
            panel.draw(self._panels)
        self._panels.flush()

    def hold(self) -> None:
        """Keep the next frame on screen until `show` is called again, without redrawing the world."""
        require_compiled(self._window.get_gsg())
        for picture in self._pictures():
            picture.hold()

    def prepare(self, moment: Moment) -> None:
        """Build and draw the inset now, unseen, so that its first opening does not stall a live game."""
        if self._inset:
            self._inset.prepare(moment, self._fit(), self.quality, self.library)

    def draw(self) -> None:
        """Draw the frame now. A running `ShowBase` does this itself."""
        self._window.engine.render_frame()
        require_compiled(self._window.get_gsg())

    def grab(self) -> Array:
        """Draw the frame, and return the whole window as height × width × RGB bytes, top row first."""
        self.draw()
        shot = self._window.get_screenshot()
        pixels = np.asarray(shot.get_ram_image()).reshape(shot.y_size, shot.x_size, -1)
        return np.stack([pixels[::-1, :, channel] for channel in (2, 1, 0)], axis=-1)

    def project(self, point: Vector) -> tuple[float, float] | None:
        """Return a world point in pixels from the viewport's top left, or None if it is behind the camera."""
        spot, scale = self._hud.project(point), self._rectangle()[3] / self._hud.height
        return spot and (spot[0] * scale, spot[1] * scale)

    def count_draw_calls(self) -> int:
        """In the frame last shown, with its shadows, its post effects and its HUD, but not the inset."""
        roots = (self._picture.world, self._picture.soft, self._picture.casters, self._screen.root)
        found = (
            each for root in roots for kind in ("GeomNode", "TextNode") for each in root.find_all_matches(f"**/+{kind}")
        )
        nodes = (each.node() for each in found if not each.is_hidden())
        return self._picture.passes.post_effects + sum(getattr(node, "get_num_geoms", lambda: 1)() for node in nodes)

    def close(self) -> None:
        """Leave the window free for another stage."""
        for picture in self._pictures():
            picture.close()
        self._window.remove_display_region(self._screen.region)

    def _show_hud(self, moment: Moment, width: int, height: int) -> None:
        if self.shows_marker:
            draw_marker(self._hud, moment)
        draw_message(self._hud, moment)
        self._hud.flush()
        self._hud.root.show() if self.shows_hud else self._hud.root.hide()
        self._centred.set_pos_hpr_scale((width / 2, 0, -height / 2), (0, 0, 0), (height / 2, 1, height / 2))
        if skip := self.scene.bound_actions.get("skip"):
            self._dressing.skip_button = skip.button_names(on_gamepad=self.on_gamepad)[0]
        self._dressing.draw(moment, width / height, height, self._hud.fonts)
        if self.library is not None:
            self._comms = self._comms or Comms(self._centred, self.library)
            self._comms.node.show() if self.shows_hud else self._comms.node.hide()
            self._comms.library = self.library
            self._comms.draw(moment, width / height, height)

    def option_at(self, x: float, y: float) -> int | None:
        """Return the index of the menu's answer under a point, which runs from -1 to 1 across the viewport."""
        return self._comms.menu.option_at(x, y) if self._comms else None

    def _pictures(self) -> list[Picture]:
        return [self._picture, *([self._inset.picture] if self._inset and self._inset.picture else [])]

    def _rectangle(self) -> Rectangle:
        width, height = max(self._window.get_x_size(), 1), max(self._window.get_y_size(), 1)
        left, top, wide, high = map(int, self.viewport or (0, 0, width, height))
        left, top = min(max(left, 0), width - 1), min(max(top, 0), height - 1)
        return left, top, min(max(wide, 1), width - left), min(max(high, 1), height - top)

    def _fit(self) -> Rectangle:
        rectangle = self._rectangle()
        if self._fitted != (fitted := (rectangle, *self._window.get_size())):
            self._fitted = fitted
            for region in (self._picture.region, self._screen.region):
                place_region(region, self._window, rectangle)
            for flat in (self._screen, self._hud, self._panels):
                flat.resize(rectangle[2:])
        self._picture.fit(rectangle[2:], self.quality)
        return rectangle
