"""The Kilnback's head, about its pivot: a cab with one lens, two steel tusks, a plough and the chin cannons."""

import math

import numpy as np

from director.stage import Mesh
from director.stage.shapes import lathe, slab, tube
from scenes.hoth.look import fittings
from scenes.hoth.look.fittings import forward, mounted, rod
from scenes.hoth.look.kilnback.detail import DRAWN_FOR, Detail
from scenes.hoth.look.palette import IRON, LAMPLIGHT, RUST, SHELL, SHELL_DARK, STEEL, VIOLET

SKULL_RADIUS = 1.65  # m, as written; its widest plates stand a little proud of this
LENS = (0.0, 3.6, 0.25)


def head(detail: Detail) -> Mesh:
    sides = (6, 8, 8)[detail]
    skull = [(0, -0.5), (1.95, 0.7), (1.8, 2.4), (1.2, 3.45), (0, 3.5)]
    frill = forward(lathe([(1.4, -0.1), (2.5, -0.5), (2.5, -0.3), (1.6, 0.9)], sides, crease=20)).moved(y=0.4, z=0.35)
    curve = np.linspace(0, 1, (3, 5, 7)[detail])
    path = np.stack([1.35 + 2.9 * curve - 3.3 * curve**2, 1.6 + 5.5 * curve, -0.8 - 4.3 * curve + 3.6 * curve**2], -1)
    tusk = tube(path, 0.55 * (1 - curve**2) + 0.06, 4, crease=30).painted(STEEL, gloss=0.45)
    parts = [
        _neck(detail),
        forward(lathe(skull, sides, crease=15)).painted(SHELL, gloss=0.25).shaded(lambda x, y, z: 0.75 + z * 0.2),
        frill.painted(SHELL_DARK, gloss=0.25),
        tusk.shaded(lambda x, y, z: np.clip(y * 0.2 - 0.2, 0.2, 1.1)).mirrored(),
        _eye(detail).moved(*LENS),
    ]
    if detail > Detail.FAR:
        outline = [(0, 2.3), (-1.15, 0.3), (-1.0, -2.0), (1.0, -2.0), (1.15, 0.3)]
        parts += [
            slab(outline, 0.5).painted(IRON, gloss=0.4).turned(pitch=-8).moved(0, 3.0, -1.35),
            _cannon().mirrored(),
        ]
    if detail == Detail.CLOSE:
        socket = tube([path[0] - (0.2, 0.5, -0.5), path[1]], (0.8, 0.72), 6, crease=30).painted(RUST)
        ports = [
            mounted(fittings.window(0.34, 0.2), (1.66 - 0.08 * y, y, 0.95), (1, 0.1, 0.7)) for y in (1.3, 1.8, 2.3)
        ]
        bolts = fittings.studs((1.8 - 0.08 * (y - 0.7), y, z) for y in (1.0, 1.4, 1.8, 2.2) for z in (-0.45, 0.45))
        aerial = rod((0.7, 1.2, 1.7), (0.8, 0.6, 4.0), 0.03).painted(IRON)
        side = Mesh.joined([socket, *ports, bolts, fittings.lamp(LAMPLIGHT).moved(0.85, 3.45, -0.55)])
        parts += [side.mirrored(), aerial, fittings.icicles((-1, 1.2, -1.5), (1, 2.2, -1.6), 8, 3)]
    return Mesh.joined(parts)


def _eye(detail: Detail) -> Mesh:
    eye = lathe([(0.5, -0.05), (0, 0.1)], detail.sides).painted(VIOLET, gloss=1, glow=0.9, wear=0)
    eye = eye.shaded(lambda x, y, z: 1.3 - 2.2 * np.hypot(x, y))
    if detail > Detail.FAR:
        eye += lathe([(0.95, -0.3), (0.85, 0.35), (0.68, 0.35), (0.5, -0.05)], detail.sides).painted(IRON, gloss=0.5)
    return forward(eye)


def _cannon() -> Mesh:
    """The right one. Its muzzle is where the simulation's bolts begin."""
    reach = DRAWN_FOR.chin_reach + DRAWN_FOR.head_radius
    barrel = [
        (0.3, 2.4),
        (0.3, 4.6),
        (0.14, 4.7),
        (0.12, reach - 0.5),
        (0.2, reach - 0.45),
        (0.2, reach),
        (0, reach - 0.1),
    ]
    return forward(lathe(barrel, 5)).painted(IRON, gloss=0.5).moved(0.42, 0, -1.55)


def _neck(detail: Detail) -> Mesh:
    """A ball of stepped collars, which fills the gap however the head turns."""
    steps, lips = np.linspace(-2.0, 0.4, (2, 4, 6)[detail]).tolist(), (-0.14, 0.1) if detail else (0.1,)
    collars = [(math.sqrt(1.8**2 - (y + 0.3) ** 2) + lip, y + lip * 0.1) for y in steps for lip in lips]
    return forward(lathe([(0, -2.1), *collars], min(detail.sides, 10))).painted(IRON, gloss=0.4)
