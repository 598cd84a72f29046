"""Small pieces that the panels share. Sizes are in ems, so that they follow the window."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from imgui_bundle import imgui

from director.studio.ui import theme

FORM_LABEL = 6.5  # em
ANY_BUTTON = (
    imgui.ButtonFlags_.mouse_button_left
    | imgui.ButtonFlags_.mouse_button_right
    | imgui.ButtonFlags_.mouse_button_middle
)
_FIXED = (
    imgui.WindowFlags_.no_title_bar
    | imgui.WindowFlags_.no_resize
    | imgui.WindowFlags_.no_move
    | imgui.WindowFlags_.no_bring_to_front_on_focus
    | imgui.WindowFlags_.no_scrollbar
    | imgui.WindowFlags_.no_scroll_with_mouse
)


class Box(NamedTuple):
    """A rectangle, in pixels from the window's top left corner."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom


def em(size: float = 1.0) -> float:
    return round(size * imgui.get_font_size())


@contextmanager
def panel(name: str, box: Box, *, is_clear: bool = False) -> Iterator[None]:
    imgui.set_next_window_pos((box.left, box.top))
    imgui.set_next_window_size((box.width, box.height))
    imgui.begin(name, flags=_FIXED | (imgui.WindowFlags_.no_background if is_clear else 0))
    try:
        yield
    finally:
        imgui.end()


@contextmanager
def font(scale: float) -> Iterator[None]:
    imgui.push_font(None, round(imgui.get_font_size() * scale) / imgui.get_style().font_scale_main)
    try:
        yield
    finally:
        imgui.pop_font()


@contextmanager
def clipped(box: Box) -> Iterator[None]:
    imgui.get_window_draw_list().push_clip_rect(box[:2], box[2:], True)
    try:
        yield
    finally:
        imgui.get_window_draw_list().pop_clip_rect()


def text(words: str, colour: int = theme.TEXT, *, wraps: bool = False) -> None:
    """Show text literally, so that ImGui does not interpret `%` or `##` in it."""
    imgui.push_style_color(imgui.Col_.text, colour)
    imgui.push_text_wrap_pos(0.0 if wraps else -1.0)
    imgui.text_unformatted(words)
    imgui.pop_text_wrap_pos()
    imgui.pop_style_color()


def heading(words: str) -> None:
    imgui.spacing()
    with font(theme.SMALL):
        text(words.upper(), theme.FAINT)


def field(name: str, value: str) -> None:
    text(name, theme.DIM)
    imgui.same_line(max(em(FORM_LABEL), text_width(name) + em(1.5)))
    text(value, wraps=True)


def hint(words: str) -> None:
    """Add a tooltip to the last widget."""
    if words and imgui.is_item_hovered(imgui.HoveredFlags_.delay_normal | imgui.HoveredFlags_.allow_when_disabled):
        imgui.begin_tooltip()
        text(words)
        imgui.end_tooltip()


def button(label: str, tip: str = "", *, is_on: bool = False, width: float = 0.0) -> bool:
    imgui.push_style_color(imgui.Col_.button, theme.CHOSEN if is_on else theme.RAISED)
    imgui.push_style_color(imgui.Col_.button_hovered, theme.CHOSEN if is_on else theme.HOVERED)
    is_pressed = imgui.button(label, (em(width), 0))
    imgui.pop_style_color(2)
    hint(tip)
    return is_pressed


def text_width(words: str) -> float:
    return imgui.calc_text_size(words).x


def fill(box: Box, colour: int, rounding: float = 0.0) -> None:
    imgui.get_window_draw_list().add_rect_filled(box[:2], box[2:], colour, rounding)


def upright(x: float, top: float, bottom: float, colour: int, width: float = 1.0) -> None:
    left = round(x - width / 2)
    fill(Box(left, top, left + width, bottom), colour)


def write(x: float, middle: float, words: str, colour: int = theme.TEXT) -> None:
    imgui.get_window_draw_list().add_text((round(x), round(middle - imgui.get_font_size() / 2)), colour, words)


def shortened(words: str, room: float) -> str:
    """Return `words` cut with an ellipsis to fit in `room` pixels, or an empty string if too little would be left."""
    width = text_width(words)
    if width <= max(room, 0):
        return words
    for kept in range(int(len(words) * room / width), 1, -1):
        if text_width(f"{words[:kept]}…") <= room:
            return f"{words[:kept]}…"
    return ""


def choice(name: str, chosen: str, options: Sequence[str], width: float = 0.0) -> str:
    """Draw a drop-down list, either `width` ems wide or as a row of a form."""
    _label(name, width)
    if imgui.begin_combo(f"##{name}", chosen, imgui.ComboFlags_.height_large):
        for option in options:
            if imgui.selectable(option, option == chosen)[0]:
                chosen = option
        imgui.end_combo()
    return chosen


def entry(name: str, value: str, width: float = 0.0) -> str:
    """Draw a text box, either `width` ems wide or as a row of a form."""
    _label(name, width)
    return imgui.input_text(f"##{name}", value, imgui.InputTextFlags_.auto_select_all)[1]


def _label(name: str, width: float) -> None:
    imgui.align_text_to_frame_padding()
    text(name, theme.DIM)
    imgui.same_line(0.0 if width else em(FORM_LABEL))
    imgui.set_next_item_width(em(width) or -1)


def beside(gap: float = 0.15) -> None:
    imgui.same_line(spacing=em(gap))
