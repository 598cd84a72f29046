"""The right panel. Its tabs edit the selection, edit the tuning constants, and plot channels."""

from __future__ import annotations

from typing import TYPE_CHECKING

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from director.editing.reading.outline import Outline
from director.editing.reading.parts import Part
from director.studio.editor.editor import Editor
from director.studio.editor.grips import time_in
from director.studio.editor.placing import Placed, beats_at, nearest_playing
from director.studio.panels import branches, curves
from director.studio.panels.fields import Fields, note
from director.studio.panels.menu import draw_actions, open_source
from director.studio.panels.story_lanes import title_of
from director.studio.ui import theme
from director.studio.ui.widgets import beside, button, em, font, heading, shortened, text, write

if TYPE_CHECKING:
    from director.studio.studio import Studio

EDIT, TUNING, PLOTS = TABS = "Edit", "Tuning", "Plots"
ALWAYS_SHOWN = ("blend", "fov", "at_least", "at_most", "subject")  # even where they are left to their defaults
ICON_WIDTH = 1.9  # em
ICONS = {
    "sequence": icons.ICON_FA_LIST,
    "beat": icons.ICON_FA_SQUARE,
    "cue": icons.ICON_FA_DIAMOND,
    "shot": icons.ICON_FA_VIDEO,
    "act": icons.ICON_FA_PERSON_WALKING,
    "track": icons.ICON_FA_BEZIER_CURVE,
    "key": icons.ICON_FA_KEY,
    "answer": icons.ICON_FA_COMMENT,
}


class Properties:
    def __init__(self, editor: Editor) -> None:
        self.editor, self.fields = editor, Fields(editor)
        self.tab = EDIT
        self._shows_defaults = False
        self._followed: str | None = None

    def draw(self, studio: Studio) -> None:
        editor = self.editor
        if editor.selected != self._followed:
            self._followed, self.tab = editor.selected, EDIT if editor.selected else self.tab
        self._draw_tabs()
        if self.tab == PLOTS:
            studio.plots.draw(studio.moment)
            return
        imgui.begin_child(self.tab)
        try:
            if editor.shown is None:
                note(editor.why_idle)
            elif self.tab == TUNING:
                self._draw_tuning(editor.shown)
            else:
                self._draw_selection(studio, editor.shown)
        finally:
            imgui.end_child()

    def _draw_tabs(self) -> None:
        history = self.editor.history
        for tab in TABS:
            if button(tab, is_on=tab == self.tab):
                self.tab = tab
            beside()
        imgui.same_line(max(imgui.get_window_width() - em(2 * ICON_WIDTH + 0.9), imgui.get_cursor_pos_x()))
        steps = (
            (icons.ICON_FA_ROTATE_LEFT, "Undo", "Ctrl+Z", self.editor.untried or history.done, self.editor.undo),
            (icons.ICON_FA_ROTATE_RIGHT, "Redo", "Ctrl+Y", history.undone, self.editor.redo),
        )
        for icon, verb, key, edits, step in steps:
            imgui.begin_disabled(not edits)
            if button(f"{icon}###{verb}", f"{verb}: {edits[-1].label} ({key})" if edits else verb, width=ICON_WIDTH):
                step()
            imgui.end_disabled()
            beside()
        imgui.new_line()

    def _draw_tuning(self, outline: Outline) -> None:
        if not outline.constants:
            note("Constants in capitals, in a story's file or in a tuning.py that it imports, are listed here.")
        for part in sorted(outline.constants, key=lambda part: "tuning" not in part.name):
            heading(part.name)
            for name, value in part.values.items():
                is_long = len(value.parts) > 2
                self.fields.draw(value, name, 6.8 if is_long else 11.0)

    def _draw_selection(self, studio: Studio, outline: Outline) -> None:
        """With nothing selected, it is the beat under the playhead."""
        tick, playing = round(studio.transport.tick), beats_at(outline, studio.take, studio.transport.tick)
        part = self.editor.selection or (playing[-1].part if playing else None)
        if part is None:
            note("This beat is not written out in the source, so it cannot be edited." if studio.moment.playing else "")
            self._draw_links("Sequences", outline.sequences)
            return
        owner, track = part.within("beat"), part.within("track")
        beat = nearest_playing(outline, studio.take, owner, tick) if owner else None
        self._draw_title(part, beat, tick)
        if part.kind != "track":
            self._draw_values(part)
        if track is not None:
            curves.draw_curve(track, part, time_in(beat, track, tick) if beat and tick >= beat.span.start else None)
            curves.draw_easings(self.editor, track, part if part.kind == "key" else track.children[0])
        if part.kind == "beat" and beat is not None:
            branches.draw_branches(studio, beat)
        self._draw_links("Holds", part.children)

    def _draw_title(self, part: Part, beat: Placed | None, tick: int) -> None:
        trail = [each for each in (part.within("sequence"), part.parent) if each not in (None, part)]
        with font(theme.SMALL):
            for each in dict.fromkeys(filter(None, trail)):
                if imgui.text_link(f"{shortened(_name_of(each), em(7))}###{each.path}"):
                    self.editor.selected = each.path
                beside(0.3)
                text("›", theme.FAINT)
                beside(0.3)
            text(part.kind, theme.FAINT)
        with font(theme.LARGE):
            text(shortened(_name_of(part), imgui.get_content_region_avail().x - em(3.2)))
        imgui.same_line(imgui.get_window_width() - em(2 * ICON_WIDTH + 0.2))
        if button(f"{icons.ICON_FA_CODE}###source", f"Open {part.expr.place}", width=ICON_WIDTH):
            open_source(self.editor, part.expr.place)
        beside()
        if button(f"{icons.ICON_FA_ELLIPSIS}###actions", "Add, move or delete", width=ICON_WIDTH):
            imgui.open_popup("actions")
        if imgui.begin_popup("actions"):
            draw_actions(self.editor, part, beat, tick)
            imgui.end_popup()

    def _draw_values(self, part: Part) -> None:
        hidden = 0
        for name, value in part.values.items():
            is_usual = (value.is_written and not value.is_function) or name in (*ALWAYS_SHOWN, "when")
            hidden += not is_usual
            if is_usual or self._shows_defaults:
                self.fields.draw(value, name, 4.2 if len(value.parts) > 2 else 6.2)
        with font(theme.SMALL):
            if hidden and imgui.text_link(f"{'Fewer' if self._shows_defaults else f'{hidden} more'}…###more"):
                self._shows_defaults = not self._shows_defaults

    def _draw_links(self, title: str, parts: list[Part]) -> None:
        if parts:
            heading(title)
        for part in parts:
            corner, width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
            if imgui.selectable(f"###{part.path}", False)[0]:
                self.editor.selected = part.path
            write(corner.x, corner.y + em(0.5), ICONS[part.kind], theme.FAINT)
            write(corner.x + em(1.4), corner.y + em(0.5), shortened(_name_of(part), width - em(1.4)), theme.DIM)


def _name_of(part: Part) -> str:
    if part.kind == "shot" and part.call is not None:
        return part.call.name
    if part.kind == "key":
        return f"{'Key' if 'time' in part.values else 'Point'} {int(part.name) + 1}"
    return title_of(part) if part.kind == "act" else part.get("text", part.name) if part.kind == "answer" else part.name
