"""How the runner gets from the gate to its first lap: a straight line, then a hook. In the walker frame.

Shapes are drawn for a harpoon in the right hind leg and anticlockwise laps; the other side is their mirror.
"""

import math
from dataclasses import dataclass

import numpy as np

from actors.geometry import Array

SPEED = 28.0  # m/s
HEIGHT = 4.5  # m
HOOK_RADIUS = 11.4  # m
WIDEST = 25.0  # m from the walker's centre, where the hook ends; lap 1 eases from there to its own radius
HARPOON_AT = 0.8  # s after the gate, as the leg falls behind
HARPOON_FLIGHT = 0.15  # s
SPACING = 0.6  # m between the points of a line to be flown


@dataclass(frozen=True)
class Entry:
    name: str
    gate: complex  # x + yi
    way: complex  # a unit vector

    def outline(self) -> Array:
        """Return the line and the hook as complex points, ending tangent to the circle of radius `WIDEST`."""
        gate = self.gate / self.way  # in axes where the line runs along +x
        beside = gate.imag + HOOK_RADIUS
        centre = complex(math.sqrt((WIDEST - HOOK_RADIUS) ** 2 - beside**2), beside)
        line = np.arange(gate.real, centre.real, SPACING) + 1j * gate.imag
        turn = np.angle(centre) + np.pi / 2
        hook = centre - 1j * HOOK_RADIUS * np.exp(1j * np.linspace(0, turn, round(turn * HOOK_RADIUS / SPACING)))
        return np.concatenate([line, hook]) * self.way


THREAD = Entry("thread", gate=-9.5 + 1.2j, way=1)  # a little ahead of centre, since the shins lean forward
FLANK = Entry("flank", gate=9.0 - 13.0j, way=1j)


def in_space(points: Array, heights: Array | float, side: int) -> Array:
    """Convert complex points to n×3, mirrored if the harpoon is on the left."""
    return np.stack(np.broadcast_arrays(side * points.real, points.imag, heights), axis=-1)
