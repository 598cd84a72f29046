"""Lines for composing a shot: thirds, the safe areas and the letterbox."""

from imgui_bundle import imgui

from director.stage.hud.dressing import BAR
from director.studio.ui import theme
from director.studio.ui.widgets import Box, fill

ASPECT = 16 / 9
SAFE_AREAS = (0.93, 0.90)  # of the frame, for action and for titles (SMPTE ST 2046-1)


def film_frame(box: Box) -> Box:
    """The largest frame of a film's shape in `box`."""
    width = min(box.width, box.height * ASPECT)
    left, top = round(box.left + (box.width - width) / 2), round(box.middle - width / ASPECT / 2)
    return Box(left, top, left + max(round(width), 1), top + max(round(width / ASPECT), 1))


def paint_guides(box: Box, frame: Box) -> None:
    draw, bar = imgui.get_window_draw_list(), round(BAR * frame.height)
    margins = (
        box._replace(right=frame.left),
        box._replace(left=frame.right),
        box._replace(bottom=frame.top),
        box._replace(top=frame.bottom),
    )
    for margin in margins:
        fill(margin, theme.WELL)
    for strip in (frame._replace(bottom=frame.top + bar), frame._replace(top=frame.bottom - bar)):
        fill(strip, theme.colour(0, 0.45))
    for third in (1 / 3, 2 / 3):
        x, y = round(frame.left + frame.width * third), round(frame.top + frame.height * third)
        draw.add_line((x, frame.top), (x, frame.bottom), theme.faded(theme.TEXT, 0.4))
        draw.add_line((frame.left, y), (frame.right, y), theme.faded(theme.TEXT, 0.4))
    for safe in SAFE_AREAS:
        across, down = round(frame.width * (1 - safe) / 2), round(frame.height * (1 - safe) / 2)
        draw.add_rect(
            (frame.left + across, frame.top + down),
            (frame.right - across, frame.bottom - down),
            theme.faded(theme.CUE, 0.45),
        )
