"""One row of the inspector for each value: a box to type in, a name to drag, a list, a tick box or a colour."""

import math
from dataclasses import dataclass
from typing import Any

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from beats.story.screen import COLOUR
from director.camera.view import DEFAULT_FOV
from director.editing.reading.constants import comment_on
from director.editing.reading.document import Place
from director.editing.reading.names import Definition
from director.editing.reading.values import Value, sharing
from director.editing.writing.literals import read_typed, typed_form
from director.studio.editor.editor import Change, Editor
from director.studio.panels.menu import open_source
from director.studio.ui import theme
from director.studio.ui.widgets import em, font, hint, shortened, text, write

PIXELS_A_STEP = 4  # of a drag on a number's name
UNSET = {"fov": DEFAULT_FOV, "fill": 0.5, "speed": 1.0, "time_scale": 1.0}  # where a drag of a None begins, if not 0
MOST_BOXES = 4  # for the numbers of one list


@dataclass
class Fields:
    editor: Editor
    _dragged: Any = None  # the value that a drag has reached

    def draw(self, value: Value, name: str, name_width: float = 6.2) -> None:
        imgui.push_id(value.path)
        self._draw_name(value, name, em(name_width))
        imgui.same_line(em(name_width) + imgui.get_style().window_padding.x)
        imgui.push_style_color(imgui.Col_.text, theme.TEXT if value.is_written else theme.DIM)
        if value.locked:
            self._draw_locked(value)
        elif value.kind == "flag":
            if imgui.checkbox(f"###{value.path}", bool(value.value))[0]:
                self._set(value, not value.value)
        elif value.choices and not value.parts:
            self._draw_choices(value)
        else:
            self._draw_colour(value)
            self._draw_boxes(value)
        imgui.pop_style_color()
        imgui.pop_id()

    def _draw_name(self, value: Value, name: str, width: float) -> None:
        """Dragging a number's name changes it, and a right click opens its line."""
        corner, height = imgui.get_cursor_screen_pos(), imgui.get_frame_height()
        imgui.invisible_button(f"###{value.path}.name", (max(width - em(0.3), 1), height))
        mark = f"  {icons.ICON_FA_LINK}" if value.constant != name and self._sharing(value) else ""
        write(corner.x, corner.y + height / 2, shortened(name, width - em(0.3 + 1.3 * bool(mark))) + mark, theme.DIM)
        is_number = value.kind == "number" and not value.locked and value.value != math.inf
        if imgui.is_item_hovered():
            hint("" if imgui.is_item_active() else self._about(value, name))
            if is_number:
                imgui.set_mouse_cursor(imgui.MouseCursor_.resize_ew)
            if imgui.is_mouse_clicked(imgui.MouseButton_.right):
                open_source(self.editor, value.place)
        if is_number and imgui.is_item_active() and imgui.is_mouse_dragging(imgui.MouseButton_.left):
            self._preview(value, self._scrubbed(value))
        self._finish_drag(value, imgui.is_item_deactivated())

    def _scrubbed(self, value: Value) -> float:
        assert self.editor.outline
        start = self.editor.outline.value(value.path).value
        start = UNSET.get(value.name, 0) if start is None else start
        digits = 1 - math.floor(math.log10(max(abs(start), 0.1)))
        is_a_count = isinstance(start, int) and value.constant is not None and value.call is None
        digits = min(digits, 0) if is_a_count else digits
        steps = int(imgui.get_mouse_drag_delta(imgui.MouseButton_.left).x / PIXELS_A_STEP)
        return round(start + steps * 10**-digits, max(digits, 0) + 3)

    def _sharing(self, value: Value) -> tuple[Definition, list[Place]] | None:
        outline = self.editor.outline  # not the preview, or every file would be searched again in each frame of a drag
        return sharing(outline.names, outline.values.get(value.path, value).site) if outline else None

    def _about(self, value: Value, name: str) -> str:
        shared = self._sharing(value)
        where = f"{value.constant}, at {value.place}" if value.constant else str(value.place)
        lines = [
            name,
            comment_on(value.expr) if value.expr and value.constant else "",
            where if value.is_written else "This is the default.",
        ]
        lines.append(f"{shared[0].name} is used in {len(shared[1])} places." if shared else "")
        return "\n".join(filter(None, [*lines, "A right click opens the source."]))

    def _draw_locked(self, value: Value) -> None:
        shown = " ".join(value.site.code.split()) if value.kind == "code" else typed_form(value.value)
        corner, width, height = (
            imgui.get_cursor_screen_pos(),
            imgui.get_content_region_avail().x,
            imgui.get_frame_height(),
        )
        if imgui.invisible_button(f"###{value.path}", (max(width, 1), height)):
            open_source(self.editor, value.place)
        hint(f"{value.locked}\nA click opens the source.")
        write(corner.x, corner.y + height / 2, shortened(f"{icons.ICON_FA_LOCK}  {shown}", width), theme.FAINT)

    def _draw_choices(self, value: Value) -> None:
        imgui.set_next_item_width(-1)
        if imgui.begin_combo(f"###{value.path}", str(value.value)):
            for option in value.choices:
                if imgui.selectable(option, option == value.value)[0]:
                    self._set(value, option)
            imgui.end_combo()

    def _draw_colour(self, value: Value) -> None:
        if (channels := _channels_of(value)) is None:
            return
        if imgui.color_button("###swatch", imgui.ImVec4(channels[0], channels[1], channels[2], 1.0)):
            imgui.open_popup("colour")
        imgui.same_line(spacing=2)
        if imgui.begin_popup("colour"):
            flags = imgui.ColorEditFlags_.no_side_preview | imgui.ColorEditFlags_.no_inputs
            has_changed, picked = imgui.color_picker3("###picker", channels[:3], flags)
            if has_changed:
                code = "#" + "".join(f"{round(each * 255):02x}" for each in picked)
                self._preview(
                    value, code if value.kind == "text" else (*(round(each, 3) for each in picked), *channels[3:])
                )
            self._finish_drag(value, not imgui.is_mouse_down(imgui.MouseButton_.left))
            imgui.end_popup()

    def _draw_boxes(self, value: Value) -> None:
        is_vector = 0 < len(value.parts) <= MOST_BOXES and all(part.kind == "number" for part in value.parts)
        parts = value.parts if is_vector else [value]
        width = (imgui.get_content_region_avail().x - 2 * (len(parts) - 1)) / len(parts)
        imgui.push_style_var(imgui.StyleVar_.frame_padding, imgui.ImVec2(em(0.3), imgui.get_style().frame_padding.y))
        for part in parts:
            imgui.set_next_item_width(max(width, 1))
            imgui.begin_disabled(bool(part.locked))
            shown = "" if part.value is None else typed_form(part.value)
            typed = imgui.input_text(f"###{part.path}", shown, imgui.InputTextFlags_.auto_select_all)[1]
            imgui.end_disabled()
            hint(part.locked)
            if imgui.is_item_deactivated_after_edit() and typed != shown:
                with self.editor.refusing():
                    self._set(part, read_typed(part, typed))
            if part is not parts[-1]:
                imgui.same_line(spacing=2)
        imgui.pop_style_var()

    def _preview(self, value: Value, new: Any) -> None:
        if self._dragged != (value.path, new):
            self._dragged = value.path, new
            self.editor.preview(_setting(value, new))

    def _finish_drag(self, value: Value, has_ended: bool) -> None:
        if has_ended and self._dragged is not None and self._dragged[0] == value.path:
            (_, new), self._dragged = self._dragged, None
            self._set(value, new)

    def _set(self, value: Value, new: Any) -> None:
        name = next(word for word in reversed(value.path.split(".")) if not word.isdecimal())
        self.editor.edit(f"Set {name}", _setting(value, new))


def note(words: str) -> None:
    with font(theme.SMALL):
        text(words, theme.FAINT, wraps=True)


def _setting(value: Value, new: Any) -> Change:
    return lambda draft: draft.set(value.path, new)


def _channels_of(value: Value) -> list[float] | None:
    """A colour is text such as "#ff8800", or three or four fractions with colour or tint in their name."""
    if isinstance(value.value, str) and COLOUR.fullmatch(value.value):
        return [int(value.value[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    is_named = any(word in value.path.casefold() for word in ("colour", "color", "tint", "rgb"))
    is_fractions = all(part.kind == "number" and 0 <= (part.value or 0) <= 1 for part in value.parts)
    return list(map(float, value.value)) if is_named and is_fractions and len(value.parts) in (3, 4) else None
