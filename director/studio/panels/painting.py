"""Paints each lane of the timeline into its box."""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from beats import RATE, Cue
from beats.arrays import Array
from beats.records import BeatSpan, RunRecord, cues_between
from director.export.thumbnails import is_event
from director.studio.model.lanes import Bar, Lane, Lanes, bounds_of
from director.studio.model.zoom import STEPS, Zoom, clock
from director.studio.ui import theme
from director.studio.ui.widgets import Box, em, fill, shortened, text_width, upright, write
from media import Transmission

KIND_ICONS = {"elastic": icons.ICON_FA_LEFT_RIGHT, "gated": icons.ICON_FA_HOURGLASS_HALF, "clip": icons.ICON_FA_FILM}
ROUNDING = 3.0  # pixels
WAVE_PITCH = 2  # pixels between a waveform's strokes
WAVE_DETAIL = 1024  # peaks kept of each line


def paint_ruler(box: Box, zoom: Zoom, floor: float) -> None:
    """Paint the ruler, with times above ticks. Its grid lines run down to `floor`."""
    step = zoom.ruler_step(em(6))
    for tick in range(max(math.floor(zoom.first / step), 0) * step, min(int(zoom.last), zoom.ticks) + 1, step):
        x = zoom.x_of(tick)
        upright(x, box.top + em(0.4), box.bottom, theme.FAINT)
        upright(x, box.bottom, floor, theme.faded(theme.RULE, 0.6))
        write(x + em(0.4), box.top + em(0.85), clock(tick, 2 if step < RATE else 0), theme.TEXT)
        write(x + em(0.4), box.top + em(1.85), f"{tick}t", theme.FAINT)
        for part in range(1, STEPS[step]):
            upright(zoom.x_of(tick + step * part / STEPS[step]), box.bottom - em(0.3), box.bottom, theme.FAINT)


def beat_rows(box: Box) -> tuple[Box, Box, Box]:
    """Split a run's row into those of its title, its beats and their bounds."""
    top, bottom = box.top + min(em(1.5), box.height / 3), box.bottom - min(em(0.8), box.height / 6)
    return box._replace(bottom=top), box._replace(top=top, bottom=bottom), box._replace(top=bottom)


def paint_run(box: Box, zoom: Zoom, index: int, run: RunRecord, lit: Iterable[BeatSpan | None]) -> None:
    """Paint a run's title, its beats, and under each beat the range in which it was allowed to end."""
    titles, blocks, _ = beat_rows(box)
    title = between(titles, zoom, run.start, run.end)
    if title.width < em():
        tint = theme.BAD if run.outcome == "aborted" else theme.KINDS[run.beats[0].kind]
        fill(between(blocks, zoom, run.start, run.end), tint)
        return
    cast = "".join(f"  ·  {role} {actor}" for role, actor in run.cast.items())
    ending = {"aborted": f"  ·  aborted ({run.reason})" if run.reason else "  ·  aborted", "running": "  ·  unfinished"}
    words = f"Run {index}  {run.sequence}{ending.get(run.outcome, '')}{cast}"
    label(title, zoom, words, theme.BAD if run.outcome == "aborted" else theme.DIM)
    for number, beat in enumerate(run.beats):
        block, tint = between(blocks, zoom, beat.start, beat.end), theme.KINDS[beat.kind]
        fill(block, theme.faded(tint, 0.45 if run.outcome == "aborted" or beat.skipped else 1.0), ROUNDING)
        if any(beat is other for other in lit):
            imgui.get_window_draw_list().add_rect(block[:2], block[2:], theme.faded(theme.TEXT, 0.85), ROUNDING)
        label(block._replace(bottom=block.middle + em(0.2)), zoom, beat.name, theme.TEXT)
        length = bounds_of(beat) or f"{(beat.end - beat.start) / RATE:.3g} s"
        icon = KIND_ICONS.get(beat.kind, "")
        fitting = (words for words in (f"{icon} {length}".strip(), icon) if text_width(words) < block.width - em(0.6))
        label(block._replace(top=block.middle - em(0.1)), zoom, next(fitting, ""), theme.faded(theme.TEXT, 0.62))
        if bounds_of(beat) and beat.outcome != "aborted":
            _paint_bounds(blocks.bottom + em(0.25 + 0.3 * (number % 2)), zoom, beat)
    if run.outcome == "aborted":
        upright(zoom.x_of(run.end), blocks.top, blocks.bottom, theme.BAD, 3)


def paint_story_cues(box: Box, zoom: Zoom, lanes: Lanes, lit: Cue | None) -> None:
    """Paint a diamond for each cue, above two lines of names. A name is left out if there is no room for it."""
    draw, radius, line = imgui.get_window_draw_list(), em(0.38), box.top + em(0.7)
    free_from = [-math.inf] * (1 + (box.height > em(2.8)))
    cues = cues_between(lanes.story_cues, zoom.first, zoom.last)
    if len(cues) > zoom.width:  # too many to tell apart
        _paint_density(box._replace(bottom=2 * line - box.top), zoom, lanes.story_ticks, theme.CUE)
        return
    for cue in sorted(cues, key=is_event):  # events on top
        tint = theme.TEXT if cue is lit else theme.CUE if is_event(cue) else theme.FAINT
        draw.add_ngon_filled((round(zoom.x_of(cue.tick)), line), radius + (cue is lit), tint, 4)
    for cue in filter(is_event, cues):
        x = zoom.x_of(cue.tick)
        row = next((row for row, free in enumerate(free_from) if free <= x), None)
        if row is not None:
            middle = line + em(1.0 + 1.05 * row)
            upright(x, middle - em(0.5) if row else line + radius, middle + em(0.4), theme.faded(theme.CUE, 0.35))
            write(x + em(0.25), middle, cue.name, theme.TEXT if cue is lit else theme.DIM)
            free_from[row] = x + text_width(cue.name) + em(0.6)


def paint_world_cues(box: Box, zoom: Zoom, lanes: Lanes, lit: Cue | None) -> None:
    _paint_density(box, zoom, lanes.world_ticks, theme.FAINT)
    if lit is not None and lit.run is None:
        upright(zoom.x_of(lit.tick), box.top + 1, box.bottom - 1, theme.TEXT, 2)


def paint_bars(box: Box, zoom: Zoom, bars: Lane[Bar], tint: int) -> None:
    height = (box.height - 4) / bars.row_count
    for index in bars.in_view(*zoom.view):
        bar, top = bars.items[index], box.top + 2 + bars.rows[index] * height
        block = between(box._replace(top=top, bottom=top + height - 1), zoom, bar.start, bar.end)
        fill(block, tint, ROUNDING)
        if min(block.width, height) > em():
            label(block, zoom, bar.label, theme.faded(theme.TEXT, 0.9))


def paint_spoken(box: Box, zoom: Zoom, spoken: Lane[Transmission]) -> None:
    for index in spoken.in_view(*zoom.view):
        line = spoken.items[index]
        block = between(box._replace(top=box.top + 2, bottom=box.bottom - 2), zoom, line.start, line.end)
        fill(block, theme.RADIO, ROUNDING)
        if block.width < em():
            continue
        wave = block._replace(top=block.top + em(1.25), bottom=block.bottom - 1)
        left = max(wave.left, zoom.left)
        shares = (np.arange(left, min(wave.right, zoom.left + zoom.width), WAVE_PITCH) - wave.left) / wave.width
        if len(shares) > 1:
            peaks = np.maximum.reduceat(_peaks_of(line), (shares * WAVE_DETAIL).astype(int))[:-1]
            _paint_strokes(left, wave.middle, np.maximum(peaks * wave.height, 1), theme.GOOD)
        label(block._replace(bottom=block.top + em(1.4)), zoom, line.caption or line.key, theme.faded(theme.TEXT, 0.9))


@lru_cache(maxsize=512)
def _peaks_of(line: Transmission) -> Array:
    peaks = line.waveform(WAVE_DETAIL)
    return peaks / max(peaks.max(), 1e-3)


def _paint_bounds(y: float, zoom: Zoom, beat: BeatSpan) -> None:
    latest = zoom.ticks if beat.at_most is None else beat.start + beat.at_most * RATE
    left, right, tint = zoom.x_of(beat.start + beat.at_least * RATE), zoom.x_of(latest), theme.KINDS[beat.kind]
    fill(Box(left, y, right, y + 1), tint)
    for x in (left,) if beat.at_most is None else (left, right):
        upright(x, y - 2, y + 3, tint, 2)


def _paint_density(box: Box, zoom: Zoom, ticks: Array, tint: int) -> None:
    """Paint each column of pixels to show how many of `ticks` fall in it."""
    edges = zoom.first + np.arange(0, zoom.width + WAVE_PITCH, WAVE_PITCH) / zoom.width * zoom.span
    counts = np.diff(ticks.searchsorted(edges))
    heights = (0.35 + 0.4 * counts / max(counts.max(initial=0), 2)) * box.height
    _paint_strokes(zoom.left, box.middle, np.where(counts > 0, heights, 0), tint)


def _paint_strokes(left: float, middle: float, heights: Array, tint: int) -> None:
    add = imgui.get_window_draw_list().add_rect_filled
    for index, height in enumerate(heights.tolist()):
        if height:
            x = int(left) + index * WAVE_PITCH
            add((x, middle - height / 2), (x + 1, middle + height / 2), tint)


def between(box: Box, zoom: Zoom, start: float, end: float) -> Box:
    left = round(zoom.x_of(start))
    return box._replace(left=left, right=max(round(zoom.x_of(end)) - 1, left + 1))


def label(box: Box, zoom: Zoom, words: str, tint: int) -> None:
    """Paint a label that stays in view while any part of its box does."""
    left = max(box.left, zoom.left) + em(0.35)
    write(left, box.middle, shortened(words, box.right - left - 1), tint)
