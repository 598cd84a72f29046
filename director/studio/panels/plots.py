"""Curves of channels, and of a scene's own plots, for a few seconds either side of the playhead."""

from collections.abc import Sequence

import numpy as np
from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from beats import RATE, Moment, Take
from beats.arrays import Array
from director.studio.overlays import Plot, lone_actors
from director.studio.ui import theme
from director.studio.ui.widgets import Box, button, clipped, em, fill, font, heading, text_width, upright, write

REACH = 3 * RATE  # ticks shown on each side of the playhead
MOST_COLUMNS = len(theme.CURVES)
FIRST_SHOWN = 3  # plots
GUTTER = 3.0  # em, for the scale
LOWEST, HIGHEST = 7.0, 12.0  # em, of a plot


def channel_plot(take: Take, name: str) -> Plot:
    is_vector = take.rows(name, 0, 1).shape[1:] in ((2,), (3,))
    columns = ("hpr" if name.endswith("hpr") else "xyz") if is_vector else ""
    return Plot(name, lambda moment, start, stop: moment.take.rows(name, start, stop), columns=tuple(columns))


class Plots:
    def __init__(self, take: Take, offered: Sequence[Plot]) -> None:
        self.shown: list[str] = []
        self._search = ""
        self.show(take, offered)
        positions = [f"{name}.position" for name in lone_actors(take)]
        self.shown = [*self._offered][:FIRST_SHOWN] or positions[:FIRST_SHOWN]

    def show(self, take: Take, offered: Sequence[Plot]) -> None:
        self._offered = {plot.name: plot for plot in offered}
        self._names = [*self._offered, *sorted(take.channel_names)]
        self._kept: dict[str, tuple[object, Plot, Array]] = {}
        self.shown = [name for name in self.shown if name in self._names]

    def plot_first(self, name: str) -> None:
        self.shown = [name, *(each for each in self.shown if each != name)]

    def draw(self, moment: Moment) -> None:
        heading("Channels")
        self._chooser()
        imgui.begin_child("plots")
        room = imgui.get_content_region_avail().y / max(len(self.shown), 1) - imgui.get_style().item_spacing.y
        try:
            with font(theme.SMALL):
                for name in list(self.shown):
                    self._draw_plot(name, moment, min(max(room, em(LOWEST)), em(HIGHEST)))
        finally:
            imgui.end_child()

    def _chooser(self) -> None:
        imgui.set_next_item_width(-1)
        if not imgui.begin_combo("##add", "Plot a channel…", imgui.ComboFlags_.height_large):
            return
        if imgui.is_window_appearing():
            imgui.set_keyboard_focus_here()
            self._search = ""
        imgui.set_next_item_width(-1)
        _, self._search = imgui.input_text_with_hint("##search", "Search", self._search)
        matches = [name for name in self._names if self._search.lower() in name.lower() and name not in self.shown]
        for name in matches:
            if imgui.selectable(name, False)[0] or (name is matches[0] and imgui.is_key_pressed(imgui.Key.enter)):
                self.shown.insert(0, name)
                imgui.close_current_popup()
        imgui.end_combo()

    def _draw_plot(self, name: str, moment: Moment, height: float) -> None:
        corner, width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
        box = Box(corner.x, corner.y, corner.x + width, corner.y + height)
        # Three stretches are worked out at once, so that playing on costs nothing until the middle one is left.
        start = max((moment.tick // REACH - 1) * REACH, 0)
        plot, rows = self._rows(name, moment, start, min((moment.tick // REACH + 2) * REACH + 1, moment.take.ticks))
        fill(box, theme.WELL, 3)
        write(box.left + em(0.6), box.top + em(1), f"{name}, {plot.unit}" if plot.unit else name)
        header = em(2 if rows.dtype == bool or rows.shape[1] == 1 else 3)
        gutter = max(map(text_width, plot.columns), default=0) + em() if rows.dtype == bool else em(GUTTER)
        chart = Box(box.left + gutter, box.top + header, box.right - em(0.6), box.bottom - em(0.5))
        first = max(moment.tick - REACH, 0)
        seen = rows[first - start : moment.tick + REACH + 1 - start]
        xs = chart.left + (np.arange(first, first + len(seen)) - moment.exact_tick + REACH) / (2 * REACH) * chart.width
        with clipped(box):
            if rows.dtype == bool:
                _paint_flags(chart, xs, seen, plot.columns)
            else:
                _paint_curves(chart, xs, np.nan_to_num(seen.astype(float), posinf=0, neginf=0))
                _paint_readings(box, rows[moment.tick - start], plot.columns)
            upright((chart.left + chart.right) / 2, chart.top, chart.bottom, theme.PLAYHEAD)
        if imgui.is_mouse_hovering_rect(box[:2], box[2:]):
            imgui.set_cursor_screen_pos((box.right - em(2), box.bottom - em(2)))
            if button(f"{icons.ICON_FA_XMARK}##{name}", "Remove this plot"):
                self.shown.remove(name)
        imgui.set_cursor_screen_pos(corner)
        imgui.dummy((width, height))

    def _rows(self, name: str, moment: Moment, start: int, stop: int) -> tuple[Plot, Array]:
        key = start, stop, [id(playing.beat) for playing in moment.playing]
        if name not in self._kept or self._kept[name][0] != key:
            plot = self._offered.get(name) or channel_plot(moment.take, name)
            try:
                rows = np.asarray(plot.rows(moment, start, stop)).reshape(stop - start, -1)
            except Exception:
                self.shown.remove(name)  # so that it fails once, not in every frame
                raise
            self._kept[name] = key, plot, rows[:, :MOST_COLUMNS]
        return self._kept[name][1:]


def _paint_curves(chart: Box, xs: Array, rows: Array) -> None:
    if not rows.size:
        return
    low, high = float(rows.min()), float(rows.max())
    if high - low < 1e-4:
        low, high = low - 1, high + 1
    ys = chart.bottom - (rows - low) / (high - low) * chart.height
    if low < 0 < high:
        zero = round(chart.bottom + low / (high - low) * chart.height)
        fill(chart._replace(top=zero, bottom=zero + 1), theme.RULE)
    for value, y in ((high, chart.top + em(0.3)), (low, chart.bottom - em(0.3))):
        _write_in_gutter(chart, y, f"{value:.{3 if abs(value) < 1000 else 4}g}", theme.FAINT)
    for column, tint in zip(ys.T, theme.CURVES, strict=False):
        imgui.get_window_draw_list().add_polyline(list(zip(xs.tolist(), column.tolist(), strict=True)), tint, 0, 1.5)


def _paint_readings(box: Box, row: Array, columns: Sequence[str]) -> None:
    right = box.right - em(0.6)
    is_alone = len(row) == 1
    for index in reversed(range(len(row))):
        reading = f"{columns[index] if index < len(columns) else ''} {row[index]:.{2 if abs(row[index]) < 10 else 1}f}"
        right -= text_width(reading)
        write(right, box.top + em(1 if is_alone else 2.1), reading, theme.CURVES[index])
        right -= em(0.6)


def _paint_flags(chart: Box, xs: Array, rows: Array, columns: Sequence[str]) -> None:
    height = chart.height / max(rows.shape[1], 1)
    for index, column in enumerate(rows.T):
        top = chart.top + index * height
        edges = np.flatnonzero(np.diff(column, prepend=False, append=False)).clip(max=len(xs) - 1)
        for left, right in xs[edges].reshape(-1, 2).tolist():
            fill(Box(left, top + 1, right, top + height - 1), theme.KINDS["fixed"], 2)
        if index < len(columns):
            _write_in_gutter(chart, top + height / 2, columns[index], theme.DIM)


def _write_in_gutter(chart: Box, middle: float, words: str, tint: int) -> None:
    write(chart.left - em(0.4) - text_width(words), middle, words, tint)
