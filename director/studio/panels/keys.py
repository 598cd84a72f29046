"""The studio's keyboard shortcuts. One table both handles them and supplies the help text."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from imgui_bundle import imgui

from beats import RATE
from director.studio.editor import commands
from director.studio.ui import theme
from director.studio.ui.widgets import Box, em, font, heading, text

if TYPE_CHECKING:
    from director.studio.studio import Studio

Key = imgui.Key
ZOOM_STEP = 1.5  # a factor


class Binding(NamedTuple):
    """A shortcut. `act` receives which of `keys` was pressed: -1 for the first of a pair, 1 for the second or only."""

    label: str
    meaning: str
    keys: tuple[Key, ...] = ()
    act: Callable[[Studio, int], object] = lambda studio, way: None
    shift: bool | None = None  # None if it makes no difference
    repeats: bool = False
    ctrl: bool = False


ARROWS, UP_DOWN = (Key.left_arrow, Key.right_arrow), (Key.up_arrow, Key.down_arrow)
BINDINGS = {
    "Transport": (
        Binding("Space", "Play or pause", (Key.space,), lambda studio, _: studio.transport.toggle()),
        Binding("J  L", "Back, forward; again for faster", (Key.j, Key.l), lambda s, way: s.transport.shuttle(way)),
        Binding("K", "Pause", (Key.k,), lambda studio, _: studio.transport.pause()),
        Binding(
            "[  ]", "Slower, faster", (Key.left_bracket, Key.right_bracket), lambda s, w: s.transport.change_speed(w)
        ),
        Binding("Left  Right", "Step a tick", ARROWS, lambda s, way: s.transport.step(way), False, True),
        Binding("+ Shift", "Step a second", ARROWS, lambda s, way: s.transport.step(way * RATE), True, True),
        Binding("Up  Down", "Previous, next beat", UP_DOWN, lambda s, way: s.jump_by_beat(way), repeats=True),
        Binding("<  >", "Previous, next cue", (Key.comma, Key.period), lambda s, way: s.jump_by_cue(way), repeats=True),
        Binding(
            "Home  End", "Start, end", (Key.home, Key.end), lambda s, way: s.transport.step(way * s.transport.ticks)
        ),
        Binding("M", "Mute", (Key.m,), lambda studio, _: studio.preferences.change("mute")),
    ),
    "Range": (
        Binding("I", "Mark in", (Key.i,), lambda studio, _: studio.transport.mark_in()),
        Binding("O", "Mark out", (Key.o,), lambda studio, _: studio.transport.mark_out()),
        Binding("X", "Clear the marks", (Key.x,), lambda studio, _: studio.transport.clear_marks()),
        Binding("R", "Loop the range, or stop looping", (Key.r,), lambda studio, _: studio.transport.toggle_loop()),
        Binding("B", "Loop this beat", (Key.b,), lambda studio, _: studio.loop_beat()),
    ),
    "Timeline": (
        Binding("Click, drag", "Scrub; pick a beat or a cue"),
        Binding("Double click", "Loop a beat"),
        Binding("Shift drag", "Mark a range"),
        Binding("Right drag", "Pan, as Shift and the wheel do"),
        Binding("Wheel  -  +", "Zoom", (Key.minus, Key.equal), lambda s, way: s.timeline.magnify(ZOOM_STEP**way)),
        Binding("Z", "Fit the range, then the take", (Key.z,), lambda studio, _: studio.timeline.fit()),
    ),
    "Picture": (
        Binding("C", "Next camera", (Key.c,), lambda studio, _: studio.next_camera()),
        Binding("Drag, wheel", "Orbit; right drag slides"),
        Binding("+ Ctrl", "Look round; zoom the lens"),
        Binding("W A S D", "Fly; Page Up and Down climb"),
        Binding("G", "Thirds, safe areas and letterbox", (Key.g,), lambda studio, _: studio.viewport.toggle_guides()),
        Binding("Click", "Pick one of a game's nodes"),
        Binding("V", "All overlays on or off", (Key.v,), lambda studio, _: studio.viewport.toggle_overlays()),
    ),
    "Edit": (
        Binding("Drag", "An edge, cue, key or handle; Alt: no snap"),
        Binding("Double click", "Add a cue or a key"),
        Binding("Right click", "Add, move, or open the source"),
        Binding(
            "Delete", "Delete the selection", (Key.delete,), lambda s, _: commands.delete(s.editor, s.editor.selection)
        ),
        Binding("N", "New shot from this view", (Key.n,), lambda studio, _: studio.film_from_view(as_a_key=False)),
        Binding("P", "Put a camera key at this view", (Key.p,), lambda studio, _: studio.film_from_view(as_a_key=True)),
        Binding(
            "Ctrl Z",
            "Undo; with Shift, redo",
            (Key.z,),
            lambda s, _: s.editor.redo() if imgui.get_io().key_shift else s.editor.undo(),
            ctrl=True,
        ),
        Binding("Ctrl Y", "Redo", (Key.y,), lambda studio, _: studio.editor.redo(), ctrl=True),
    ),
    "Take": (
        Binding("F", "Take the controls: fly, or play on", (Key.f,), lambda studio, _: studio.go_live()),
        Binding("E", "Export", (Key.e,), lambda studio, _: studio.exporter.open()),
        Binding("H", "This help", (Key.h, Key.f1), lambda studio, _: studio.toggle_help()),
    ),
}
FIRST_COLUMN = ("Transport", "Range", "Take")


def obey_keys(studio: Studio) -> None:
    io = imgui.get_io()
    if io.want_text_input or io.key_alt or imgui.is_popup_open("", imgui.PopupFlags_.any_popup):
        return
    for bindings in BINDINGS.values():
        for binding in bindings:
            for key, way in zip(reversed(binding.keys), (1, -1), strict=False):
                is_held = binding.shift in (None, io.key_shift) and binding.ctrl == io.key_ctrl
                if is_held and imgui.is_key_pressed(key, binding.repeats):
                    binding.act(studio, way)


def draw_help(window: Box) -> bool:
    """Draw the help, and return whether it should stay open."""
    imgui.set_next_window_pos((window.width / 2, window.middle), pivot=(0.5, 0.5))
    imgui.push_style_color(imgui.Col_.window_bg, theme.POPUP)
    imgui.push_style_var(imgui.StyleVar_.window_padding, imgui.ImVec2(em(1.6), em(1.2)))
    imgui.push_style_var(imgui.StyleVar_.window_border_size, 1.0)
    imgui.begin("help", flags=imgui.WindowFlags_.no_decoration | imgui.WindowFlags_.always_auto_resize)
    with font(theme.LARGE):
        text("Keys and mouse")
    for is_first in (True, False):
        imgui.begin_group()
        for title, bindings in BINDINGS.items():
            if (title in FIRST_COLUMN) == is_first:
                heading(title)
                for binding in bindings:
                    text(binding.label, theme.ACCENT)
                    imgui.same_line(em(7))
                    text(binding.meaning)
        imgui.end_group()
        imgui.same_line(spacing=em(3))
    imgui.end()
    imgui.pop_style_var(2)
    imgui.pop_style_color()
    return not (imgui.is_key_pressed(Key.escape) or imgui.is_mouse_clicked(imgui.MouseButton_.left))
