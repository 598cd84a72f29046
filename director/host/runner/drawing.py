"""Draws the game's frames with the game's own renderer, and spends nothing on those that nobody looks at."""

import itertools
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from panda3d.core import (
    ClockObject,
    GraphicsEngine,
    GraphicsOutput,
    LMatrix4f,
    NodePath,
    PerspectiveLens,
)

from director.camera.view import View
from director.host.history.culling import cull, switch_off
from director.host.history.recorder import Recorder
from director.host.history.screens import is_shadow_map, keeps_its_picture, outputs
from director.host.patching import before_calls
from director.host.protocol import GameError, Picture
from director.host.runner.axes import matrix_of, view_of
from director.host.runner.window import Window

SHADOW_SORT = -10_000  # before every filter, or the shadows would be those of the frame drawn before
SCREENSHOTS = ("get_screenshot", "save_screenshot", "save_screenshot_default")
NEXT_FRAME = 3  # ticks within which one drawn frame follows on from another


class Painter:
    def __init__(self, window: Window, recorder: Recorder) -> None:
        self._window, self._recorder = window, recorder
        self._engine = GraphicsEngine.get_global_ptr()
        self._drawn = -1.0 - NEXT_FRAME  # the tick last drawn
        self._draws = itertools.count(2**30)
        before_calls(GraphicsOutput, SCREENSHOTS, self._draw_for_game)

    def open_new_buffers(self) -> None:
        """The engine does not list a buffer until it is open."""
        self._engine.open_windows()

    def cull_widgets(self, base: Any) -> None:
        """Widgets lay themselves out, and learn where the mouse can press them, only when they are culled."""
        if self._recorder.widgets and (main := self._window.buffer) is not None:
            cull(main, [region for region in main.active_display_regions if not _looks_at(region, base.render)])

    def finish_frame(self) -> None:
        """Draw only what later frames, or the game's code, depend on."""
        resources, everything = self._recorder.resources, outputs()
        needed = [output for output in everything if output != self._window.buffer and _is_read_later(output)]
        if needed:
            with ExitStack() as undo:
                switch_off(undo, [output for output in everything if output not in needed])
                self._engine.render_frame()
        if resources.shader_written:
            self._render(self._recorder.last)
            resources.fetch_shader_writes(self._window.buffer)

    def draw(self, base: Any, tick: float, view: View | None, has_hud: bool) -> Picture:
        main = self._window.buffer
        if main is None or self._window.size is None:
            raise GameError("The game opens no window, so it has no picture.")
        with ExitStack() as undo:
            if not has_hud:
                _hide_hud(undo, base)
            camera = undo.enter_context(looking_through(base, view))
            count = len(outputs())
            self._render(tick)
            # A buffer may be read before it is drawn, and Panda3D makes shadow maps only when it needs them.
            if len(outputs()) != count or (count > 1 and not 0 <= tick - self._drawn <= NEXT_FRAME):
                self._render(tick)
            self._drawn = tick
            raw = bytes(main.get_screenshot().get_ram_image())
            return Picture(self._window.size, raw, view_of(camera, base.render), _projection(camera, base.render))

    def _draw_for_game(self, *_: object, **__: object) -> None:
        if self._recorder.resources.is_listening:
            self._render(self._recorder.last)

    def _render(self, tick: float) -> None:
        for image in self._recorder.resources.shader_written.values():
            image.write(image.at(tick))
        for output in outputs():
            if is_shadow_map(output):
                output.sort = SHADOW_SORT
        clock = ClockObject.get_global_clock()
        with ExitStack() as undo:
            switch_off(undo, [each for each in outputs() if each != self._window.buffer and keeps_its_picture(each)])
            undo.callback(clock.set_frame_count, clock.frame_count)
            clock.set_frame_count(next(self._draws))  # shaders are told the time only when the count changes
            self._engine.render_frame()
        self.open_new_buffers()


def main_camera(base: Any) -> NodePath | None:
    """`base.cam`, unless the game draws its world through another camera in its place."""
    regions = (region for output in outputs() if not is_shadow_map(output) for region in output.active_display_regions)
    cameras = [region.camera for region in regions if _looks_at(region, base.render)]
    return base.cam if not cameras or base.cam in cameras else cameras[-1]


@contextmanager
def looking_through(base: Any, view: View | None) -> Iterator[Any]:
    """Gives the main camera, which has been put at `view` for the time being if there is one."""
    camera: Any = main_camera(base)
    if view is None or not camera:
        yield camera
        return
    transform, own = camera.get_transform(), camera.node().get_lens()
    lens = PerspectiveLens()
    lens.set_aspect_ratio(own.get_aspect_ratio())
    lens.set_min_fov(view.fov)
    lens.set_near_far(max(min(own.near, 1.0), 0.01), max(own.far, 10_000.0))
    camera.set_mat(base.render, matrix_of(view))
    camera.node().set_lens(lens)
    try:
        yield camera
    finally:
        camera.set_transform(transform)
        camera.node().set_lens(own)


def _projection(camera: Any, world: NodePath) -> tuple[float, ...] | None:
    if not camera:
        return None
    matrix = LMatrix4f(world.get_mat(camera) * camera.node().get_lens().get_projection_mat())
    return tuple(matrix.get_cell(row, column) for row in range(4) for column in range(4))


def _hide_hud(undo: ExitStack, base: Any) -> None:
    """`render2d` itself stays, since post effects often put their last card there."""
    for name in ("aspect2d", "pixel2d", "aspect2dp", "pixel2dp"):
        if (root := getattr(base, name, None)) and not root.is_hidden():
            root.hide()
            undo.callback(root.show)
    ordered = sorted(base.win.active_display_regions, key=lambda region: region.sort)
    flat = [each for each in ordered[1:] if each.camera and each.camera.node().get_lens().is_orthographic()]
    switch_off(undo, [region for region in flat if region.camera != base.cam2d and region.sort > 0])


def _looks_at(region: Any, world: NodePath) -> bool:
    camera = region.camera
    return bool(camera) and (camera.node().scene or camera).get_top() == world


def _is_read_later(output: Any) -> bool:
    copied = (GraphicsOutput.RTM_copy_ram, GraphicsOutput.RTM_triggered_copy_ram)
    is_copied = any(output.get_rtm_mode(index) in copied for index in range(output.count_textures()))
    return output.is_active() and (is_copied or keeps_its_picture(output))
