"""The tow cable, and the strands that earlier ones have left on wrecks."""

from beats import Moment
from director.stage import Scenery
from scenes.hoth.look.palette import CABLE

WIDTH, LEAST_PIXELS = 0.11, 1.6  # m


def draw_cable(scenery: Scenery, moment: Moment) -> None:
    if moment["cable.walker"]:
        _draw(scenery, moment, "cable.points")


def draw_strands(scenery: Scenery, moment: Moment, name: str, number: int) -> None:
    if moment[f"{name}.wraps"] and moment["cable.walker"] != number:
        _draw(scenery, moment, f"{name}.cable")


def _draw(scenery: Scenery, moment: Moment, channel: str) -> None:
    scenery.ribbons.line(moment[channel], CABLE, WIDTH, least_pixels=LEAST_PIXELS, style="rope")
