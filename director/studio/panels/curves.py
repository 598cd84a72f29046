"""Draws a track's curve, and lets a key's easing be chosen by its shape."""

import numpy as np
from imgui_bundle import imgui

from beats import Track
from beats.arrays import Array
from beats.story.tracks.easing import EASINGS
from director.camera import Rail
from director.editing.reading.parts import Part
from director.editing.writing.keys import ease_from, eases_each_move, easing_of, set_ease
from director.studio.editor.editor import Editor
from director.studio.editor.marks import WORLD
from director.studio.editor.placing import key_times
from director.studio.panels.fields import note
from director.studio.ui import theme
from director.studio.ui.widgets import Box, button, em, fill, upright

STEPS = 64
HEIGHT = 5.0  # em


def draw_curve(track: Part, selected: Part, now: float | None) -> None:
    """Each component has its own scale, so that its shape shows. `now` is the playhead, in the track's time."""
    times = key_times(track)
    if not times or (rows := _samples(track, np.linspace(0, end := max(*times, 1.0), STEPS + 1))) is None:
        return
    corner, width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
    box = Box(corner.x, corner.y, corner.x + width, corner.y + em(HEIGHT))
    imgui.dummy((width, box.height))
    fill(box, theme.WELL, 3)
    inner = Box(box.left + em(0.5), box.top + em(0.5), box.right - em(0.5), box.bottom - em(0.5))
    for key, time in zip(track.children, times, strict=True):
        upright(
            inner.left + time / end * inner.width,
            box.top,
            box.bottom,
            theme.SELECTED if key is selected else theme.RULE,
        )
    for column, tint in zip(rows.T, theme.CURVES, strict=False):
        _paint_line(
            inner, (column - column.min()) / np.ptp(column) if np.ptp(column) > 1e-9 else column * 0 + 0.5, tint
        )
    if now is not None and 0 <= now <= end:
        upright(inner.left + now / end * inner.width, box.top, box.bottom, theme.PLAYHEAD)


def draw_easings(editor: Editor, track: Part, key: Part) -> None:
    ease = easing_of(track)
    if ease is None or ease.locked:
        return
    chosen, width = ease_from(track, key), imgui.get_content_region_avail().x
    note(f"{'The move from this key' if eases_each_move(track) else 'The ends of the whole curve'}: {chosen}")
    for name in ease.choices:
        if button(f"###ease {name}", name, is_on=name == chosen, width=(width / len(EASINGS) - 2) / em()):
            editor.edit(f"Ease {track.name}", lambda draft, name=name: set_ease(draft, key.path, name))  # type: ignore[misc]
        low, high = imgui.get_item_rect_min(), imgui.get_item_rect_max()
        shape = np.append(EASINGS[name](np.linspace(0, 1, 17)[:-1]), 1.0)
        _paint_line(Box(low.x + em(0.5), low.y + em(0.3), high.x - em(0.5), high.y - em(0.25)), shape, theme.TEXT)
        imgui.same_line(spacing=2)
    imgui.new_line()


def _samples(track: Part, times: Array) -> Array | None:
    if isinstance(track.built, Track):
        return np.reshape(track.built.at(times), (len(times), -1))
    if isinstance(rail := track.parent and track.parent.built, Rail):
        return np.array([rail.pose(WORLD, u).target if track.name == "aim" else rail.eye(WORLD, u) for u in times])
    return None


def _paint_line(box: Box, heights: Array, tint: int) -> None:
    xs, ys = np.linspace(box.left, box.right, len(heights)), box.bottom - heights * box.height
    imgui.get_window_draw_list().add_polyline(
        [imgui.ImVec2(x, y) for x, y in zip(xs, ys, strict=True)], tint, thickness=1.5, flags=0
    )
