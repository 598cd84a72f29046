"""The pilot's own HUD: reticle, hull, boost, and where a hit came from."""

import math

from actors.geometry import along, direction
from beats import Moment
from director.stage import Canvas
from director.stage.hud.canvas import ACCENT, ALARM, INK, WHITE
from scenes.hoth.look.guidance import draw_guidance
from scenes.hoth.look.palette import TURQUOISE
from scenes.hoth.setting import CraftState

AIM_RANGE = 160.0  # m ahead at which the reticle lies on the line of fire
HIT_SHOWN, HIT_FLASH = 1.4, 0.25  # s
CONFIRMED_FOR = 0.3  # s
LOW_HULL = 0.35


def draw_instruments(hud: Canvas, moment: Moment) -> None:
    draw_guidance(hud, moment)
    if moment["player.state"] == CraftState.FLYING and not moment.get("input.watch"):
        heading, pitch, _ = moment["player.hpr"].tolist()
        spot = hud.project(along(moment["player.position"].tolist(), direction(heading, pitch), AIM_RANGE))
        if spot:
            for side in (90, 270):
                hud.ring(*spot, 13, WHITE, thickness=2.6, bearing=side, span=80)
            hud.ring(*spot, 1, WHITE, thickness=2.2)
            _confirm_hits(hud, moment, spot)

    hull, left, top = float(moment["player.hull"]), hud.width - 204, 22.0
    hud.box(left, top, 182, 48, INK, corner=5)
    bars = (("HULL", hull, ALARM if hull < LOW_HULL else WHITE), ("BOOST", float(moment["player.boost"]), TURQUOISE))
    for row, (name, share, colour) in enumerate(bars):
        hud.text(name, left + 11, top + 15 + 18 * row, 12)
        hud.bar(left + 66, top + 12 + 18 * row, 104, 6, share, colour)

    for cue, age in moment.recent("player_hit", HIT_SHOWN, viewer_time=True):
        right, ahead, _ = hud.view.local(cue["source"])
        bearing, opacity = math.atan2(right, ahead), min(2 * (1 - age / HIT_SHOWN), 1.0)
        x, y, radius = hud.width / 2, hud.height / 2, hud.height * 0.24
        hud.ring(x, y, radius, ALARM, opacity, thickness=5, bearing=math.degrees(bearing), span=34)
        tip = x + (radius + 14) * math.sin(bearing), y - (radius + 14) * math.cos(bearing)
        hud.arrow(*tip, 12, math.degrees(bearing), ALARM, opacity)
        if age < HIT_FLASH:
            hud.box(-2, -2, hud.width + 4, hud.height + 4, ALARM, 0.12 * (1 - age / HIT_FLASH))


def _confirm_hits(hud: Canvas, moment: Moment, spot: tuple[float, float]) -> None:
    """Four marks open round the reticle when one of the player's bolts meets a walker."""
    impacts = moment.recent("impact", CONFIRMED_FOR)
    ages = [age for cue, age in impacts if cue.data.get("by") == "player" and cue["surface"] == "armour"]
    if ages:
        gone = ages[-1] / CONFIRMED_FOR
        for corner in range(45, 360, 90):
            hud.ring(*spot, 21 + 7 * gone, ACCENT, 1 - gone**2, thickness=5, bearing=corner, span=26)
