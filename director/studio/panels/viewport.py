"""The viewport: its camera, its overlays and its mouse controls."""

from collections.abc import Callable, Sequence

import numpy as np
from imgui_bundle import imgui

from beats import Moment
from director.camera import View
from director.stage import Viewpoint, camera_names
from director.stage.colour import rgba
from director.stage.render.viewpoint import view_of
from director.studio.editor.editor import Editor
from director.studio.editor.marks import Shifted, edited_view, moved_actors
from director.studio.editor.placing import beats_at
from director.studio.model.orbit import Orbit, likeliest_anchor
from director.studio.overlays import Overlay, Stroke
from director.studio.panels.guides import film_frame, paint_guides
from director.studio.panels.handles import Handles
from director.studio.productions.production import Production
from director.studio.ui import theme
from director.studio.ui.widgets import ANY_BUTTON, Box, em, fill, font, text_width, write

ORBIT = "orbit"
APPROACH_PER_NOTCH, ZOOM_PER_NOTCH = 1.35, 1.1  # factors, for one unit of the wheel
FLYING_SPEED = 0.8  # distances to the pivot, a second
FLYING_KEYS = ((imgui.Key.a, imgui.Key.d), (imgui.Key.s, imgui.Key.w), (imgui.Key.page_down, imgui.Key.page_up))


class Viewport:
    def __init__(self, production: Production, overlays: Sequence[Overlay], editor: Editor) -> None:
        self.production, self.editor = production, editor
        self.handles = Handles(editor, production)
        self.shows_guides = False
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
        """The camera that is used for sound and export. It is never the free camera."""
        return "player" if self.camera == ORBIT else self.camera

    def choose(self, camera: str, moment: Moment) -> None:
        if camera == ORBIT and self.camera != ORBIT:
            self.follow(likeliest_anchor(moment), moment)
        self.camera = camera

    def follow(self, actor: str | None, moment: Moment) -> None:
        self.orbit = Orbit.about(actor, moment, self._view(moment), self.production.is_y_up)

    def toggle_overlays(self) -> None:
        self.switched_on = set() if self.switched_on else {overlay.name for overlay in self.overlays}

    def toggle_guides(self) -> None:
        self.shows_guides = not self.shows_guides

    def pace(self, seconds: float) -> None:
        self._is_stale = self.production.pace(seconds, has_moved=self.has_moved)

    def draw(self, box: Box, moment: Moment, picked: Callable[[str], object], *, is_playing: bool) -> None:
        """Call inside a panel that covers `box`. `picked` is told the actor that a click falls on."""
        whole, box = box, film_frame(box) if self.shows_guides else box
        self.box = box
        if self.production.is_live:
            self.camera = "player"
        else:
            self._obey_mouse(moment, picked)
            self._obey_flying_keys(moment)
        shown = (
            moment.exact_tick,
            box,
            self.camera,
            repr(self.orbit),
            self.shows_hud,
            {*self.switched_on},
            self.editor.shown,
        )
        self.has_moved, self._drawn = shown != self._drawn, shown
        if self.has_moved or self._is_stale:
            self._stage(moment)
        else:
            self.production.hold()
        with font(theme.SMALL):
            self._paint_labels()
        if self.shows_guides:
            paint_guides(whole, self.production.frame_in(box))
        if self.camera == "player" and (is_playing or self.production.is_live):
            self.handles.spots.clear()
        else:
            self.handles.paint(box, moment, None if self.camera == "player" else self._storys_view(moment))

    def framed_view(self, moment: Moment) -> View:
        """What the picture shows, focused on the orbit's pivot or on what it would be."""
        orbit = self.orbit if self.camera == ORBIT else self._orbit_from_here(moment)
        view = orbit.view(moment)
        return View(view.eye, (orbit.heading, orbit.pitch, 0.0), view.fov, orbit.distance)

    def _paint_labels(self) -> None:
        """Paint the labels from the top down, moving each below any that it would cover."""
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
        edited = self._edited_view(moment) if self.camera == "player" else None
        camera = self.orbit.view(moment) if self.camera == ORBIT else edited or self.camera
        shown, filmed = self.editor.shown, self.editor.filmed
        if shown is not filmed and shown is not None and filmed is not None:
            beats = beats_at(shown, moment.take, moment.exact_tick)
            moment = Shifted(
                moment, {actor: by for beat in beats for actor, by in moved_actors(beat, filmed, moment).items()}
            )
        self.production.show(moment, self.box, camera, lines, has_hud=self.shows_hud and self.camera != ORBIT)
        self._labelled = [stroke for stroke in strokes if stroke.label]

    def _view(self, moment: Moment) -> Viewpoint:
        if self.camera == ORBIT:
            return self.orbit.view(moment)
        return self._storys_view(moment) if self.camera == "player" else view_of(moment, self.camera)

    def _storys_view(self, moment: Moment) -> Viewpoint:
        return self._edited_view(moment) or view_of(moment)

    def _edited_view(self, moment: Moment) -> Viewpoint | None:
        shown, filmed = self.editor.shown, self.editor.filmed
        if shown is filmed or shown is None or filmed is None or self.production.is_y_up:
            return None
        view = edited_view(shown, filmed, moment)
        return Viewpoint(view.position, view.hpr, view.fov) if view else None

    def _orbit_from_here(self, moment: Moment) -> Orbit:
        return Orbit.from_view(likeliest_anchor(moment), moment, self._view(moment), self.production.is_y_up)

    def _free(self, moment: Moment) -> Orbit:
        """Leave the story's camera for the free one, with no jump in the picture."""
        if self.camera != ORBIT:
            self.orbit, self.camera = self._orbit_from_here(moment), ORBIT
        return self.orbit

    def _obey_flying_keys(self, moment: Moment) -> None:
        io = imgui.get_io()
        ways = [imgui.is_key_down(forward) - imgui.is_key_down(back) for back, forward in FLYING_KEYS]
        if any(ways) and not (
            io.want_text_input or io.key_ctrl or imgui.is_popup_open("", imgui.PopupFlags_.any_popup)
        ):
            self._free(moment).fly(*(way * FLYING_SPEED * min(io.delta_time, 0.1) for way in ways))

    def _obey_mouse(self, moment: Moment, picked: Callable[[str], object]) -> None:
        io = imgui.get_io()
        imgui.set_cursor_screen_pos(self.box[:2])
        imgui.set_next_item_allow_overlap()
        imgui.invisible_button("picture", (max(self.box.width, 1), max(self.box.height, 1)), ANY_BUTTON)
        if self.handles.obey_mouse():
            return
        wheel = io.mouse_wheel if imgui.is_item_hovered() else 0.0
        dragged = [button for button in range(3) if imgui.is_item_active() and imgui.is_mouse_dragging(button)]
        self._has_dragged = bool(dragged) or (self._has_dragged and not imgui.is_item_activated())
        if imgui.is_item_deactivated() and imgui.is_mouse_released(imgui.MouseButton_.left) and not self._has_dragged:
            self.production.pick(io.mouse_pos.x - self.box.left, io.mouse_pos.y - self.box.top, picked)
        if not (wheel or dragged):
            return
        orbit, is_left = self._free(moment), dragged == [imgui.MouseButton_.left]
        orbit.zoom(ZOOM_PER_NOTCH**wheel) if io.key_ctrl else orbit.approach(APPROACH_PER_NOTCH**wheel)
        if is_left and not io.key_shift:
            (orbit.look if io.key_ctrl else orbit.turn)(io.mouse_delta.x, io.mouse_delta.y)
        elif dragged:
            orbit.slide(io.mouse_delta.x / self.box.height, io.mouse_delta.y / self.box.height)
