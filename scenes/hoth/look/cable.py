"""The tow cable, and the strands that earlier ones have left on wrecks."""

import numpy as np

from actors.walker.cable import ARC_POINTS, MOST_CONTACTS, STRANDS, TURN_POINTS
from beats import Moment
from beats.arrays import Array
from director.stage import Scenery
from scenes.hoth.look.palette import CABLE
from scenes.hoth.setting import WALKERS

WIDTH, LEAST_PIXELS = 0.15, 1.6  # m
DRAWN_CONTACTS = 4 * STRANDS


def draw_cable(scenery: Scenery, moment: Moment) -> None:
    if number := int(moment["cable.walker"]):
        _draw(scenery, moment["cable.points"], int(moment[f"{WALKERS[number - 1]}.wraps"]))


def draw_strands(scenery: Scenery, moment: Moment, name: str, number: int) -> None:
    if moment[f"{name}.wraps"] and moment["cable.walker"] != number:
        _draw(scenery, moment[f"{name}.cable"], int(moment[f"{name}.wraps"]))


def countable(points: Array, wraps: int) -> list[Array]:
    """The lines to draw. Turns past the fourth lie on the fourth, so that no leg shows a fifth strand."""
    last = abs(wraps) - 1
    if last < DRAWN_CONTACTS:
        return [points]
    last_lap = points[(DRAWN_CONTACTS - 4) * TURN_POINTS : DRAWN_CONTACTS * TURN_POINTS]
    wound = np.concatenate([points[: (DRAWN_CONTACTS - 1) * TURN_POINTS + ARC_POINTS], last_lap[:1]])
    arc, span = points[last * TURN_POINTS :][:ARC_POINTS], points[MOST_CONTACTS * TURN_POINTS :]
    if not len(span):
        return [wound]
    shift = last_lap[last % 4 * TURN_POINTS] - arc[0]
    return [wound, np.concatenate([arc + shift, span + shift * np.linspace(1, 0, len(span))[:, None]])]


def _draw(scenery: Scenery, points: Array, wraps: int) -> None:
    for line in countable(points, wraps):
        scenery.ribbons.line(line, CABLE, WIDTH, least_pixels=LEAST_PIXELS, style="rope")
