"""What surrounds the timeline's contents: the lanes' stripes and names, the playhead, the marks and the overview."""

from imgui_bundle import imgui

from director.studio.model.lanes import Lanes
from director.studio.model.transport import Transport
from director.studio.model.zoom import GRAIN, Zoom
from director.studio.ui import theme
from director.studio.ui.widgets import Box, clipped, em, fill, upright, write


def draw_overview(box: Box, zoom: Zoom, lanes: Lanes, transport: Transport) -> None:
    """Draw the whole take as one strip, with the visible range as a thumb that can be dragged."""
    scale = zoom.width / zoom.ticks
    imgui.set_cursor_screen_pos(box[:2])
    imgui.invisible_button("overview", (zoom.width, box.height))
    if imgui.is_item_active() and imgui.is_mouse_pos_valid():
        zoom.pan((imgui.get_mouse_pos().x - box.left) / scale - zoom.span / 2 - zoom.first)
    left, right = box.left + max(zoom.first, 0) * scale, box.left + min(zoom.last, zoom.ticks) * scale
    thumb = Box(left, box.top + 2, max(right, left + 4), box.bottom - 2)
    fill(thumb, theme.HOVERED if imgui.is_item_hovered() else theme.RAISED, box.height)
    for index in lanes.runs.in_view(0, zoom.ticks, GRAIN / scale):
        run = lanes.runs.items[index]
        mark = Box(box.left + run.start * scale, box.middle - 1, box.left + run.end * scale, box.middle + 1)
        fill(mark, theme.BAD if run.outcome == "aborted" else theme.FAINT)
    upright(box.left + transport.tick * scale, thumb.top, thumb.bottom, theme.PLAYHEAD, 2)


def paint_lanes(box: Box, boxes: dict[str, Box]) -> None:
    with clipped(box):
        for index, (name, lane) in enumerate(boxes.items()):
            fill(lane, theme.PANEL if index == 0 else theme.WELL if index % 2 else theme.STRIPE)
            fill(Box(box.left, lane.top, box.right, lane.top + 1), theme.faded(theme.RULE, 0.6))
            write(box.left + em(0.9), lane.middle, name, theme.DIM)


def paint_marks(tracks: Box, ruler: Box, zoom: Zoom, transport: Transport) -> None:
    if transport.marked:
        left, right = (zoom.x_of(tick) for tick in transport.marked)
        tint = theme.ACCENT if transport.is_looping else theme.DIM
        fill(tracks._replace(left=left, right=right), theme.faded(tint, 0.08))
        fill(Box(left, ruler.bottom - 3, right, ruler.bottom), tint)
        for x in (left, right):
            upright(x, ruler.bottom - em(0.8), tracks.bottom, theme.faded(tint, 0.6))
    x, half = round(zoom.x_of(transport.tick)), em(0.5)
    upright(x, tracks.top, tracks.bottom, theme.PLAYHEAD, 2)
    corners = (x - half, tracks.top), (x + half, tracks.top), (x, tracks.top + half * 1.4)
    imgui.get_window_draw_list().add_triangle_filled(*corners, theme.PLAYHEAD)
