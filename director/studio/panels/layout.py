"""Where each panel goes in the window."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from beats import Moment
from director.studio.model.lanes import latest_cue
from director.studio.panels import bars, inspector, keys
from director.studio.panels.menu import draw_question, draw_refusal
from director.studio.ui import theme
from director.studio.ui.widgets import Box, em, fill, font, hint, panel, shortened, text, write

if TYPE_CHECKING:
    from director.studio.studio import Studio

MOST_NOTICES = 4
SIDE = 18.0  # em, the width of each side panel
BEAT_ROOM, CUE_ROOM, CRITERIA_ROOM = 9.2, 6.2, 12.0  # em kept for each, so that none moves while the take plays


def draw_window(studio: Studio) -> None:
    size = imgui.get_io().display_size
    theme.scale_to(size.x, size.y)
    window, bar = Box(0, 0, size.x, size.y), em(2.5)
    timeline = window._replace(top=size.y - studio.timeline.height)
    transport = window._replace(top=timeline.top - bar, bottom=timeline.top)
    side = min(em(SIDE), size.x // 4)
    picture = Box(side, bar, size.x - side, max(transport.top, bar + 1))
    with studio.showing_errors():
        studio.timeline.draw(timeline)
    with panel("transport", transport):
        bars.draw_transport(studio, transport)
    with panel("toolbar", window._replace(bottom=bar)), studio.showing_errors():
        bars.draw_toolbar(studio, window._replace(bottom=bar), picture)
    moment = studio.moment
    with panel("inspector", picture._replace(left=0, right=side)):
        _draw_inspector(studio, moment)
    with panel("properties", picture._replace(left=picture.right, right=size.x)), studio.showing_errors():
        studio.properties.draw(studio)
    with panel("picture", picture, is_clear=True):
        with studio.showing_errors():
            studio.viewport.draw(picture, moment, studio.focus_on, is_playing=bool(studio.transport.direction))
        _draw_notices(studio.production.notices, picture)
        if studio.production.problem:
            _draw_problem(studio, picture, studio.production.problem)
        draw_refusal(studio.editor, picture)
        draw_question(studio.editor, picture)
    studio.exporter.draw(
        studio.production, moment, studio.transport, studio.viewport.scene_camera, studio.viewport.shows_hud
    )
    if studio.shows_help:
        studio.shows_help = keys.draw_help(window)


def _draw_inspector(studio: Studio, moment: Moment) -> None:
    share = min(imgui.get_window_height() / em(BEAT_ROOM + CUE_ROOM + CRITERIA_ROOM), 1.0)
    inspector.draw_beat(moment)
    imgui.set_cursor_pos_y(max(imgui.get_cursor_pos_y(), em(BEAT_ROOM * share)))
    pointed = studio.timeline.pointed_cue
    inspector.draw_cue(pointed or latest_cue(studio.timeline.lanes.story_cues, moment.tick), pointed is not None)
    imgui.set_cursor_pos_y(max(imgui.get_cursor_pos_y(), em((BEAT_ROOM + CUE_ROOM) * share)))
    inspector.draw_criteria(studio.production.verdicts, studio.transport)


def _draw_notices(notices: Sequence[str], picture: Box) -> None:
    """Along the bottom of the picture, where they take no clicks."""
    with font(theme.SMALL):
        for row, notice in enumerate(notices[:MOST_NOTICES], 1):
            strip = picture._replace(top=picture.bottom - row * em(1.6), bottom=picture.bottom - (row - 1) * em(1.6))
            fill(strip, theme.faded(theme.WELL, 0.85))
            write(strip.left + em(0.6), strip.middle, shortened(notice, strip.width - em(1.2)), theme.CUE)
            hint(notice if imgui.is_mouse_hovering_rect(strip[:2], strip[2:]) else "")


def _draw_problem(studio: Studio, picture: Box, problem: str) -> None:
    imgui.set_cursor_screen_pos((picture.left + em(), picture.top + em()))
    imgui.push_style_color(imgui.Col_.child_bg, theme.ALARM)
    flags = imgui.ChildFlags_.auto_resize_y | imgui.ChildFlags_.always_use_window_padding
    imgui.begin_child("problem", (picture.width - em(2), 0), flags)
    text(icons.ICON_FA_TRIANGLE_EXCLAMATION, theme.BAD)
    imgui.same_line()
    text(problem, wraps=True)
    text("The last good take stays up. Click to dismiss.", theme.DIM)
    if imgui.is_window_hovered() and imgui.is_mouse_clicked(imgui.MouseButton_.left):
        studio.production.problem = None
    imgui.end_child()
    imgui.pop_style_color()
