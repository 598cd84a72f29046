"""Draws marks, paths and rails over the picture, with handles that drag them."""

from __future__ import annotations

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from imgui_bundle import imgui

from beats import Moment
from beats.arrays import Array
from director.stage import Viewpoint
from director.studio.editor.editor import Change, Editor
from director.studio.editor.marks import Figure, Mark, figures_of
from director.studio.editor.placing import Placed, beats_at, nearest_playing
from director.studio.panels.guides import ASPECT
from director.studio.panels.story_lanes import title_of
from director.studio.productions.production import Production
from director.studio.ui import theme
from director.studio.ui.widgets import Box, clipped, em, fill, font, hint, text_width, write

REACH = 0.7  # em, within which the pointer is on a handle
ARM = 3.6  # em, the length of an axis of the selected handle
GRAZING = 0.12  # the sine of the angle below which the ground is too edge-on to drag along
FARTHEST = 1e5  # pixels from the picture beyond which a line is not drawn
AXES = (theme.BAD, theme.GOOD, theme.ACCENT)
CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
Spot = tuple[float, float]


@dataclass
class Hold:
    mark: Mark
    axis: int | None  # None is along the ground
    grabbed: Array  # the point of the world under the pointer as the button went down
    normal: Array  # of the plane in which it moves
    numbers: list[float] | None = None  # the value so far


class Handles:
    def __init__(self, editor: Editor, production: Production) -> None:
        self.editor, self._production = editor, production
        self.is_shown = True
        self.spots: dict[str, Spot] = {}  # where each handle was last drawn, by the path of its value
        self.hold: Hold | None = None
        self._box = Box(0, 0, 1, 1)
        self._figures: list[Figure] = []
        self._made_for: object = None
        self._arms: list[tuple[Mark, int, Spot, Spot]] = []

    @property
    def _up(self) -> int:
        return 1 if self._production.is_y_up else 2

    def obey_mouse(self) -> bool:
        """Call after the picture's button. Says whether a handle has the mouse."""
        io, left = imgui.get_io(), imgui.MouseButton_.left
        pointer = io.mouse_pos.x, io.mouse_pos.y
        if self.hold is None:
            pointed = self._pointed(pointer) if imgui.is_item_hovered() else None
            if pointed is not None and not imgui.is_item_active():
                hint(
                    pointed[0].value.locked
                    or f"{_title(pointed[0])}\nDrag along the ground, or with Shift up and down."
                )
            if pointed is not None and imgui.is_item_clicked(left):
                self._grab(*pointed, pointer)
        elif imgui.is_key_pressed(imgui.Key.escape):
            self.hold.numbers, self.editor.previewed, self.hold.normal = None, None, np.zeros(3)
        elif not imgui.is_mouse_down(left):
            hold, self.hold, self.editor.previewed = self.hold, None, None
            if hold.numbers is not None:
                self.editor.edit(f"Move {_title(hold.mark)}", _moving(hold.mark, hold.numbers))
            return True
        elif imgui.is_mouse_dragging(left) and imgui.is_mouse_pos_valid():
            self._follow(self.hold, pointer)
        return self.hold is not None

    def paint(self, box: Box, moment: Moment, lens: Viewpoint | None) -> None:
        """`lens` is the story's camera, or None if the picture is seen through it. Then its handles are left out."""
        self._box, self.spots, self._arms = box, {}, []
        if self.is_shown:
            with clipped(self._production.frame_in(box)), font(theme.SMALL):
                if lens is not None and not self._production.is_y_up:
                    self._paint_camera(lens)
                figures = [each for each in self._figures_at(moment) if lens is not None or each.owner.kind != "shot"]
                for figure in figures:
                    self._paint_paths(figure)
                for figure in figures:
                    self._paint_marks(figure)

    def _paint_camera(self, lens: Viewpoint) -> None:
        eye, (right, ahead, up) = np.array(lens.eye), map(np.array, lens.axes)
        if (apex := self._spot(eye)) is None:
            return
        depth = em(ARM) * self._metres_a_pixel(eye, apex)
        corners = [eye + (ahead + (right * x * ASPECT + up * y) * lens.spread) * depth for x, y in CORNERS]
        for corner, following in pairwise([*map(self._spot, [*corners, corners[0]])]):
            for end in (apex, following) if corner and following and math.dist(apex, corner) < em(4 * ARM) else ():
                imgui.get_window_draw_list().add_line(corner, end, theme.TEXT, 1.5)  # type: ignore[arg-type]

    def _figures_at(self, moment: Moment) -> list[Figure]:
        outline, filmed, selected = self.editor.shown, self.editor.filmed, self.editor.selection
        if self._made_for != (made_for := (outline, selected, moment.take, moment.tick)):
            self._made_for, self._figures = made_for, []
            if outline is not None and filmed is not None:
                chosen = selected and selected.within("beat")
                beats: list[Placed | None] = [*beats_at(outline, moment.take, moment.tick)]
                if chosen and not any(beat and beat.part is chosen for beat in beats):
                    beats.append(nearest_playing(outline, moment.take, chosen, moment.tick))
                self._figures = [each for beat in beats if beat for each in figures_of(beat, filmed, moment)]
        return self._figures

    def _paint_paths(self, figure: Figure) -> None:
        for path in figure.paths:
            stretches = [(start, end) for start, end in pairwise(map(self._spot, path)) if start and end]
            for colour, width in ((theme.faded(theme.WELL, 0.55), 4.0), (_tint(figure), 2.0)):
                for start, end in stretches:
                    imgui.get_window_draw_list().add_line(start, end, colour, width)

    def _paint_marks(self, figure: Figure) -> None:
        """A place to look at is a ring. Only the selected handle is named, so that no label hides another."""
        draw = imgui.get_window_draw_list()
        for mark in figure.marks:
            if (spot := self._spot(mark.point)) is None:
                continue
            self.spots[mark.value.path] = spot
            is_selected = mark.part is self.editor.selection
            if is_selected and not mark.value.locked:
                self._paint_axes(mark, spot)
            draw.add_circle_filled(spot, em(0.52), theme.WELL)
            colour = theme.FAINT if mark.value.locked else theme.TEXT if is_selected else _tint(figure)
            if mark.value.name == "target" or (mark.part.parent and mark.part.parent.name == "aim"):
                draw.add_circle(spot, em(0.32), colour, thickness=2)
            else:
                draw.add_circle_filled(spot, em(0.38), colour)
            if is_selected:
                left, top = spot[0] + em(0.8), spot[1] + em(0.6)
                plate = Box(left, top, left + em(0.6) + text_width(_title(mark)), top + em(1.3))
                fill(plate, theme.faded(theme.WELL, 0.75), 3)
                write(plate.left + em(0.3), plate.middle, _title(mark), _tint(figure))

    def _paint_axes(self, mark: Mark, spot: Spot) -> None:
        draw, length = imgui.get_window_draw_list(), em(ARM) * self._metres_a_pixel(mark.point, spot)
        for axis in range(len(mark.value.value)):
            tip = self._spot(mark.point + np.eye(3)[axis] * length)
            if tip is not None and (seen := math.dist(tip, spot)) > em(0.5):  # or it points at the eye
                x, y = np.add(spot, np.subtract(tip, spot) * max(em(ARM * 0.6) / seen, 1.0)).tolist()
                tip = x, y
                draw.add_line(spot, tip, AXES[axis], 2.5)
                draw.add_ngon_filled(tip, em(0.36), AXES[axis], 4)
                self._arms.append((mark, axis, spot, tip))

    def _pointed(self, pointer: Spot) -> tuple[Mark, int | None] | None:
        marks = [mark for figure in self._figures for mark in figure.marks if mark.value.path in self.spots]
        near: list[tuple[float, Mark, int | None]] = [
            (math.dist(self.spots[mark.value.path], pointer), mark, None) for mark in marks
        ]
        for mark, axis, start, tip in self._arms if self.spots else ():
            along = (np.add(start, np.subtract(tip, start) * fraction) for fraction in (0.4, 0.6, 0.8, 1.0))
            near.append((min(math.dist(each, pointer) for each in along), mark, axis))
        gap, mark, held = min(near, key=lambda each: each[0], default=(math.inf, None, None))  # type: ignore[assignment]
        return (mark, held) if gap <= em(REACH) else None

    def _grab(self, mark: Mark, axis: int | None, pointer: Spot) -> None:
        self.editor.selected = mark.part.path
        if axis is None and imgui.get_io().key_shift and len(mark.value.value) == 3:
            axis = self._up
        sight = np.array(self._production.ray(pointer[0] - self._box.left, pointer[1] - self._box.top)[1], float)
        fixed = np.eye(3)[self._up if axis is None else axis]
        is_along_the_ground = axis is None and abs(sight @ fixed) > GRAZING
        normal = fixed if is_along_the_ground else sight - fixed * (sight @ fixed)
        grabbed = self._on_plane(pointer, mark.point, normal)
        self.hold = Hold(mark, axis, mark.point if grabbed is None else grabbed, normal * (not mark.value.locked))

    def _follow(self, hold: Hold, pointer: Spot) -> None:
        if (reached := self._on_plane(pointer, hold.grabbed, hold.normal)) is None:
            return
        free = 1 - np.eye(3)[self._up] if hold.axis is None else np.eye(3)[hold.axis]
        point, old = hold.mark.point + (reached - hold.grabbed) * free, hold.mark.value.value
        digits = max(math.ceil(-math.log10(3 * self._metres_a_pixel(reached, pointer))), 0)
        exact = zip(hold.mark.numbers_for(point), old, hold.mark.value.parts, strict=True)
        numbers = [was if part.locked or abs(now - was) < 1e-6 else round(now, digits) for now, was, part in exact]
        if numbers != hold.numbers:
            hold.numbers = numbers
            self.editor.preview(_moving(hold.mark, numbers))

    def _on_plane(self, pointer: Spot, point: Array, normal: Array) -> Array | None:
        origin, sight = map(np.array, self._production.ray(pointer[0] - self._box.left, pointer[1] - self._box.top))
        facing = float(sight @ normal)
        distance = float((point - origin) @ normal) / facing if abs(facing) > GRAZING / 4 else -1.0
        return origin + sight * distance if distance > 0 else None

    def _metres_a_pixel(self, point: Array, spot: Spot) -> float:
        x, y = spot[0] - self._box.left, spot[1] - self._box.top
        (origin, sight), (other_origin, other) = (map(np.array, self._production.ray(x + step, y)) for step in (0, 1))
        distance = np.linalg.norm(point - origin)
        return max(float(np.linalg.norm(other_origin - origin + (other - sight) * distance)), 1e-6)

    def _spot(self, point: Array) -> Spot | None:
        spot = self._production.project(point)
        is_near = spot is not None and abs(spot[0]) + abs(spot[1]) < FARTHEST
        return (self._box.left + spot[0], self._box.top + spot[1]) if spot and is_near else None


def _tint(figure: Figure) -> int:
    return theme.RAIL if figure.owner.kind == "shot" else theme.KEY


def _moving(mark: Mark, numbers: list[float]) -> Change:
    return lambda draft: draft.set(mark.value.path, numbers)


def _title(mark: Mark) -> str:
    part = mark.part
    if part.kind == "key" and part.parent is not None:
        return f"{title_of(part.parent)} {int(part.name) + 1}"
    return f"{part.call.name}: {mark.value.name}" if part.kind == "shot" and part.call else title_of(part)
