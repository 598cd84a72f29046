"""The picture: which camera shows it, the overlays on it, and what the mouse does there."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from imgui_bundle import imgui

from beats import Moment, Take
from director.stage import Stage, Viewpoint, camera_names
from director.stage.colour import rgba
from director.stage.render.viewpoint import view_of
from director.studio.model.orbit import Orbit, likeliest_anchor
from director.studio.overlays import Overlay, Stroke
from director.studio.ui import theme
from director.studio.ui.widgets import ANY_BUTTON, Box, em, fill, font, text_width, write

ORBIT = "orbit"
REST = 0.25  # s
APPROACH_PER_NOTCH = 1.35  # a factor, for one unit of the wheel


class Viewport:
    def __init__(self, take: Take, overlays: Sequence[Overlay]) -> None:
        self.camera = "player"
        self.orbit = Orbit()
        self.shows_hud = True
        self.switched_on: set[str] = set()
        self.box = Box(0, 0, 1, 1)
        self.has_moved = False  # in the last frame
        self._rested = 0.0  # s since it moved
        self.show(take, overlays)

    def show(self, take: Take, overlays: Sequence[Overlay]) -> None:
        self.cameras, self.overlays = [*camera_names(take), ORBIT], overlays
        self.camera = self.camera if self.camera in self.cameras else "player"
        self._drawn: tuple[object, object] = None, None  # what was shown, and at what quality
        self._labels: list[tuple[tuple[float, float], Stroke]] = []

    @property
    def scene_camera(self) -> str:
        """The camera that is heard from and exported, which the free one never is."""
        return "player" if self.camera == ORBIT else self.camera

    def choose(self, camera: str, moment: Moment) -> None:
        if camera == ORBIT and self.camera != ORBIT:
            self.follow(likeliest_anchor(moment), moment)
        self.camera = camera

    def follow(self, actor: str | None, moment: Moment) -> None:
        self.orbit = Orbit.about(actor, moment, self._view(moment))

    def toggle_overlays(self) -> None:
        self.switched_on = set() if self.switched_on else {overlay.name for overlay in self.overlays}

    def pace(self, stage: Stage, seconds: float) -> None:
        """A moving picture gives up resolution to hold the frame rate. One at rest gets it all back."""
        self._rested = 0.0 if self.has_moved else self._rested + seconds
        if self.has_moved:
            stage.note_frame(seconds)
        elif self._rested > REST:
            stage.quality = replace(stage.quality, scale=1.0)

    def draw(self, box: Box, stage: Stage, moment: Moment) -> None:
        """Call inside a panel that covers `box`."""
        self.box = box
        self._obey_mouse(moment)
        shown = moment.exact_tick, box, self.camera, repr(self.orbit), self.shows_hud, {*self.switched_on}
        before, self._drawn = self._drawn, (shown, stage.quality)
        self.has_moved = shown != before[0]
        if self._drawn != before:
            self._stage(stage, moment)
        else:
            stage.hold()
        with font(theme.SMALL):
            self._paint_labels()

    def _paint_labels(self) -> None:
        """From the top down, each moved below any that it would cover."""
        plates: list[Box] = []
        for (x, y), stroke in sorted(self._labels, key=lambda label: label[0][1]):
            left, top = self.box.left + x, self.box.top + y - em(0.6)
            right = left + text_width(stroke.label) + em(0.6)
            top = max([top, *(plate.bottom + 1 for plate in plates if plate.left < right and left < plate.right)])
            plates.append(Box(left, top, right, top + em(1.25)))
            fill(plates[-1], imgui.color_convert_float4_to_u32(rgba(stroke.colour)), 3)
            write(left + em(0.3), plates[-1].middle, stroke.label, theme.WELL)

    def _stage(self, stage: Stage, moment: Moment) -> None:
        box = self.box
        stage.viewport = int(box.left), int(box.top), int(box.width), int(box.height)
        stage.shows_hud = self.shows_hud and self.camera != ORBIT
        strokes: list[Stroke] = []
        for overlay in self.overlays:
            if overlay.name in self.switched_on:
                self.switched_on.remove(overlay.name)  # one that fails stays off
                strokes += overlay.draw(moment)
                self.switched_on.add(overlay.name)
        lines = [(stroke.points, stroke.colour) for stroke in strokes]
        stage.show(moment, self.orbit.view(moment) if self.camera == ORBIT else self.camera, lines=lines)
        spots = ((stage.project(np.reshape(stroke.points, (-1, 3))[0]), stroke) for stroke in strokes if stroke.label)
        self._labels = [(spot, stroke) for spot, stroke in spots if spot]

    def _view(self, moment: Moment) -> Viewpoint:
        return self.orbit.view(moment) if self.camera == ORBIT else view_of(moment, self.camera)

    def _obey_mouse(self, moment: Moment) -> None:
        io = imgui.get_io()
        imgui.set_cursor_screen_pos(self.box[:2])
        imgui.set_next_item_allow_overlap()
        imgui.invisible_button("picture", (max(self.box.width, 1), max(self.box.height, 1)), ANY_BUTTON)
        wheel = io.mouse_wheel if imgui.is_item_hovered() else 0.0
        dragged = [button for button in range(3) if imgui.is_item_active() and imgui.is_mouse_dragging(button)]
        if wheel or dragged:
            self.choose(ORBIT, moment)
            self.orbit.approach(APPROACH_PER_NOTCH**wheel)
        if dragged == [imgui.MouseButton_.left] and not io.key_shift:
            self.orbit.turn(io.mouse_delta.x, io.mouse_delta.y)
        elif dragged:
            self.orbit.slide(io.mouse_delta.x / self.box.height, io.mouse_delta.y / self.box.height)
