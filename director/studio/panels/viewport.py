"""The picture: which camera shows it, the overlays on it, and what the mouse does there."""

from collections.abc import Callable, Sequence

import numpy as np
from imgui_bundle import imgui

from beats import Moment
from director.stage import Viewpoint, camera_names
from director.stage.colour import rgba
from director.stage.render.viewpoint import view_of
from director.studio.model.orbit import Orbit, likeliest_anchor
from director.studio.overlays import Overlay, Stroke
from director.studio.productions.production import Production
from director.studio.ui import theme
from director.studio.ui.widgets import ANY_BUTTON, Box, em, fill, font, text_width, write

ORBIT = "orbit"
APPROACH_PER_NOTCH = 1.35  # a factor, for one unit of the wheel


class Viewport:
    def __init__(self, production: Production, overlays: Sequence[Overlay]) -> None:
        self.production = production
        self.camera = "player"
        self.orbit = Orbit()
        self.shows_hud = True
        self.switched_on: set[str] = set()
        self.box = Box(0, 0, 1, 1)
        self.has_moved = False  # in the last frame
        self._has_dragged = False  # since a button went down
        self.show(overlays)

    def show(self, overlays: Sequence[Overlay]) -> None:
        self.cameras, self.overlays = [*camera_names(self.production.take), ORBIT], overlays
        self.camera = self.camera if self.camera in self.cameras else "player"
        self._drawn: object = None  # what was last shown
        self._is_stale = False  # whether the same must be shown again
        self._labelled: list[Stroke] = []

    @property
    def scene_camera(self) -> str:
        """The camera that is heard from and exported, which the free one never is."""
        return "player" if self.camera == ORBIT else self.camera

    def choose(self, camera: str, moment: Moment) -> None:
        if camera == ORBIT and self.camera != ORBIT:
            self.follow(likeliest_anchor(moment), moment)
        self.camera = camera

    def follow(self, actor: str | None, moment: Moment) -> None:
        self.orbit = Orbit.about(actor, moment, self._view(moment), self.production.is_y_up)

    def toggle_overlays(self) -> None:
        self.switched_on = set() if self.switched_on else {overlay.name for overlay in self.overlays}

    def pace(self, seconds: float) -> None:
        self._is_stale = self.production.pace(seconds, has_moved=self.has_moved)

    def draw(self, box: Box, moment: Moment, picked: Callable[[str], object]) -> None:
        """Call inside a panel that covers `box`. `picked` is told the actor that a click falls on."""
        self.box = box
        if self.production.is_live:
            self.camera = "player"
        else:
            self._obey_mouse(moment, picked)
        shown = moment.exact_tick, box, self.camera, repr(self.orbit), self.shows_hud, {*self.switched_on}
        self.has_moved, self._drawn = shown != self._drawn, shown
        if self.has_moved or self._is_stale:
            self._stage(moment)
        else:
            self.production.hold()
        with font(theme.SMALL):
            self._paint_labels()

    def _paint_labels(self) -> None:
        """From the top down, each moved below any that it would cover."""
        plates: list[Box] = []
        spots = ((self.production.project(np.reshape(each.points, (-1, 3))[0]), each) for each in self._labelled)
        for (x, y), stroke in sorted(((spot, stroke) for spot, stroke in spots if spot), key=lambda label: label[0][1]):
            left, top = self.box.left + x, self.box.top + y - em(0.6)
            right = left + text_width(stroke.label) + em(0.6)
            top = max([top, *(plate.bottom + 1 for plate in plates if plate.left < right and left < plate.right)])
            plates.append(Box(left, top, right, top + em(1.25)))
            fill(plates[-1], imgui.color_convert_float4_to_u32(rgba(stroke.colour)), 3)
            write(left + em(0.3), plates[-1].middle, stroke.label, theme.WELL)

    def _stage(self, moment: Moment) -> None:
        strokes: list[Stroke] = []
        for overlay in self.overlays:
            if overlay.name in self.switched_on:
                self.switched_on.remove(overlay.name)  # one that fails stays off
                strokes += overlay.draw(moment)
                self.switched_on.add(overlay.name)
        lines = [(stroke.points, stroke.colour) for stroke in strokes]
        camera = self.orbit.view(moment) if self.camera == ORBIT else self.camera
        self.production.show(moment, self.box, camera, lines, has_hud=self.shows_hud and self.camera != ORBIT)
        self._labelled = [stroke for stroke in strokes if stroke.label]

    def _view(self, moment: Moment) -> Viewpoint:
        return self.orbit.view(moment) if self.camera == ORBIT else view_of(moment, self.camera)

    def _obey_mouse(self, moment: Moment, picked: Callable[[str], object]) -> None:
        io = imgui.get_io()
        imgui.set_cursor_screen_pos(self.box[:2])
        imgui.set_next_item_allow_overlap()
        imgui.invisible_button("picture", (max(self.box.width, 1), max(self.box.height, 1)), ANY_BUTTON)
        wheel = io.mouse_wheel if imgui.is_item_hovered() else 0.0
        dragged = [button for button in range(3) if imgui.is_item_active() and imgui.is_mouse_dragging(button)]
        self._has_dragged = bool(dragged) or (self._has_dragged and not imgui.is_item_activated())
        if imgui.is_item_deactivated() and imgui.is_mouse_released(imgui.MouseButton_.left) and not self._has_dragged:
            self.production.pick(io.mouse_pos.x - self.box.left, io.mouse_pos.y - self.box.top, picked)
        if wheel or dragged:
            self.choose(ORBIT, moment)
            self.orbit.approach(APPROACH_PER_NOTCH**wheel)
        if dragged == [imgui.MouseButton_.left] and not io.key_shift:
            self.orbit.turn(io.mouse_delta.x, io.mouse_delta.y)
        elif dragged:
            self.orbit.slide(io.mouse_delta.x / self.box.height, io.mouse_delta.y / self.box.height)
