"""Draws the `message` and `marker` cues, which every scene's HUD shows."""

import math

from beats import Cue, Moment
from director.stage.colour import Colour
from director.stage.hud.canvas import ACCENT, WHITE, Canvas
from director.stage.render.viewpoint import Vector

LONGEST_MESSAGE = 60.0  # s
MESSAGE_SIZE, MESSAGE_HEIGHT = 25.0, 0.075  # points; share of the canvas from its top
FADE_IN, FADE_OUT = 0.1, 0.35  # s
MARKED_SIZE = 2.0  # m, unless the cue gives a `size`
MARKER_GROWTH = 0.015  # m of radius for each metre of distance
EDGE = 44.0  # points between an arrow and the canvas's edge
WORDS_SIZE, WORDS_GAP = 13.0, 34.0  # points: the size of an arrow's words, and their distance from it


def _number(cue: Cue, key: str, default: float) -> float:
    """Read a number from a cue, or return `default`. A game may use these cue names for data of its own."""
    value = cue.data.get(key)
    return value if isinstance(value, int | float) else default


def message_at(moment: Moment) -> tuple[str, float] | None:
    """Return the text and the opacity of the message that is showing."""
    for cue, age in moment.recent("message", LONGEST_MESSAGE, viewer_time=True)[-1:]:
        text, left = cue.data.get("text"), _number(cue, "seconds", LONGEST_MESSAGE) - age
        if text is not None and left > 0:
            return str(text), min(0.4 + age / FADE_IN, left / FADE_OUT, 1.0)
    return None


def draw_message(canvas: Canvas, moment: Moment) -> None:
    if shown := message_at(moment):
        canvas.label(shown[0], canvas.width / 2, canvas.height * MESSAGE_HEIGHT, MESSAGE_SIZE, WHITE, shown[1])


def draw_marker(canvas: Canvas, moment: Moment) -> None:
    """Draw a ring around the marked actor, or an arrow at the edge while it is off screen."""
    cue = moment.last("marker")
    if cue is None or (channel := f"{cue.data.get('actor')}.position") not in moment:
        return
    view, position = canvas.view, moment[channel]
    if (spot := spot_on_screen(canvas, position)) is None:
        draw_edge_arrow(canvas, position, ACCENT)
        return
    right, ahead, up = view.local(position)
    metres = max(_number(cue, "size", MARKED_SIZE), MARKER_GROWTH * math.hypot(right, ahead, up))
    radius = metres * canvas.height / (2 * view.spread * ahead)
    # Close up the actor needs no pointing out, and a huge ring would cross the whole picture.
    canvas.ring(*spot, radius, ACCENT, min(max(2 - radius / (canvas.height / 7), 0.0), 1.0), thickness=2.5)


def spot_on_screen(canvas: Canvas, position: Vector) -> tuple[float, float] | None:
    """Return where a point of the world is on the canvas, or None if it is off screen."""
    spot = canvas.project(position)
    return spot if spot and 0 <= spot[0] <= canvas.width and 0 <= spot[1] <= canvas.height else None


def draw_edge_arrow(canvas: Canvas, position: Vector, colour: Colour, words: str = "") -> None:
    """Draw an arrow at the canvas's edge that points to a place off screen, with `words` on its inner side."""
    right, ahead, up = canvas.view.local(position)
    if ahead < 0:
        right += math.copysign(ahead, right)  # astern reads as "turn", not as "climb"
    reach = 1 / max(abs(right) / (canvas.width / 2 - EDGE), abs(up) / (canvas.height / 2 - EDGE), 1e-9)
    x, y = canvas.width / 2 + right * reach, canvas.height / 2 - up * reach
    canvas.arrow(x, y, 17, math.degrees(math.atan2(right, up)), colour)
    if words:
        inside = EDGE + WORDS_GAP
        across = inside + canvas.measure(words, WORDS_SIZE)[0] / 2
        x, y = min(max(x, across), canvas.width - across), min(max(y, inside), canvas.height - inside)
        canvas.label(words, x, y, WORDS_SIZE)
