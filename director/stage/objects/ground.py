"""Ground that reaches the horizon: rings of triangles that follow the camera and are finest beneath it."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from director.stage.colour import Colour
from director.stage.mesh import Mesh
from director.stage.shapes import lathe, sheet

SKY_RINGS = (-1.2, 0, 4, 10, 20, 35, 55, 90)  # degrees above the horizon


@dataclass(frozen=True)
class Ground:
    """A plain floor, faintly mottled and ruled."""

    colour: Colour = "#a9ab98"
    height: float = 0.0  # m
    grid: float = 10.0  # m between lines; 0 for none


def sky_domes() -> list[Mesh]:
    """The sky from a little below the horizon up, and the rest of it. Both face inward."""
    domes = (SKY_RINGS[::-1], (SKY_RINGS[0], -25, -55, -90))
    return [lathe([(math.cos(angle), math.sin(angle)) for angle in np.radians(rings)], 32) for rings in domes]


def disc(first: float, widest: float, reach: float, sides: int = 64) -> Mesh:
    """Rings from `first` metres out to `reach`, then one skirt to the horizon.

    They are at most `widest` apart, until that is so small a part of their distance that they would be slivers.
    """
    radii = [0.0, first]
    while radii[-1] < reach:
        radii.append(radii[-1] + max(min(radii[-1] * 0.35, widest), radii[-1] * 0.13))
    angles = np.linspace(0, -math.tau, sides + 1)
    circle = np.stack([np.cos(angles), np.sin(angles), np.zeros(sides + 1)], axis=-1).round(9)
    return sheet(np.array([*radii, reach * 2, max(reach * 4, 12000)])[:, None, None] * circle)
