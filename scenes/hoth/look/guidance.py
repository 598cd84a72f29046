"""The HUD that tells the player where to look and what their fire has done."""

import math

from beats import Moment
from director.stage import Canvas
from director.stage.hud.canvas import ACCENT, ALARM, WHITE
from director.stage.hud.cues import draw_edge_arrow, spot_on_screen
from scenes.hoth.look.palette import TURQUOISE
from scenes.hoth.run.roles import call_sign
from scenes.hoth.setting import CraftState, WalkerState

POINTED_BEATS = ("circuits", "bind", "failed_stride", "collapse", "kill_shot")
LONGEST = 30.0  # s for which any of these cues can matter
STATUS_SIZE, STATUS_TOP = 14.0, 92.0  # points; the status line stands under the hull and boost bars
CAUSE_COLOUR = "#ffb3a8"
CAUSES = {"bolt": "SHOT DOWN BY A WALKER", "ram": "YOU HIT A WINGMAN", "crush": "CRUSHED BY THE FALLING WALKER"}


def draw_guidance(hud: Canvas, moment: Moment) -> None:
    _draw_pointer(hud, moment)
    _draw_threat(hud, moment)
    _draw_fire_drawn(hud, moment)
    _draw_countdown(hud, moment)


def _draw_pointer(hud: Canvas, moment: Moment) -> None:
    """From the laps to the fireball, an arrow points to the target whenever it is off screen."""
    for run, beat, _ in moment.playing:
        target = run.cast["target"]
        if beat.name in POINTED_BEATS and moment[f"{target}.state"] != WalkerState.WRECK:
            position = moment[f"{target}.hull"]
            if spot_on_screen(hud, position) is None:
                draw_edge_arrow(hud, position, ACCENT, "THE CABLE")


def _draw_threat(hud: Canvas, moment: Moment) -> None:
    """The walker that has a wingman in its sights is ringed, and the ring runs down with the time left to hit it."""
    for cue, age in moment.recent("threat", LONGEST)[-1:]:
        wingman, left = cue["actor"], 1 - age / cue["seconds"]
        if left > 0 and moment[f"{wingman}.state"] == CraftState.FLYING and not moment.recent("saved", age):
            position, words = moment[f"{cue['walker']}.hull"], f"HIT IT TO SAVE {call_sign(wingman)}"
            if (spot := spot_on_screen(hud, position)) is None:
                draw_edge_arrow(hud, position, ALARM, words)
            else:
                hud.ring(*spot, 30, ALARM, thickness=3.5, bearing=180 * left, span=360 * left)
                hud.label(words, spot[0], spot[1] - 52, 13, WHITE)
    for cue, _ in moment.recent("saved", 2.5, viewer_time=True)[-1:]:
        _status(hud, f"{call_sign(cue['actor'])} SAVED", TURQUOISE, row=1)


def _draw_fire_drawn(hud: Canvas, moment: Moment) -> None:
    for cue, age in moment.recent("fire_drawn", LONGEST)[-1:]:
        if age < cue["seconds"]:
            _status(hud, "DRAWING FIRE", ACCENT, row=0)
            hud.bar(hud.width - 168, STATUS_TOP + 14, 110, 3, 1 - age / cue["seconds"], ACCENT)


def _draw_countdown(hud: Canvas, moment: Moment) -> None:
    if moment["player.state"] == CraftState.FLYING:
        return
    for cue, age in moment.recent("downed", LONGEST):
        if cue["actor"] == "player" and age < cue.data.get("seconds", 0):  # older takes do not say how long
            middle, top = hud.width / 2, hud.height * 0.44
            hud.label(CAUSES.get(cue["cause"], "YOU CRASHED"), middle, top, 24, CAUSE_COLOUR)
            hud.label(f"Back in the air in {math.ceil(cue['seconds'] - age)}", middle, top + 44, 18)


def _status(hud: Canvas, text: str, colour: str, row: int) -> None:
    hud.label(text, hud.width - 113, STATUS_TOP + 38 * row, STATUS_SIZE, colour)
