"""The flyers' model, a Petrel: a slim hull on gull wings, with two ducted fans, a V tail and a winch."""

import math
from functools import cache

import numpy as np

from beats.arrays import Array
from director.stage import Mesh
from director.stage.shapes import lathe, loft, sphere, tube
from scenes.hoth.look.palette import COPPER, CREAM, CRIMSON, GLASS, IRON, STEEL, TURQUOISE

DRAWN_LENGTH = 5.3  # m
FAN = (1.02, -0.62, 0.3)  # the right one's outlet
WING_TIP = (2.75, 0.35, -0.12)
BRAKE_HINGE = (1.92, -0.2, 0.13)  # the right one's
# Sections of the right wing from the root out: x, leading y, trailing y, z, thickness.
WING = ((0.2, 0.95, -0.85, -0.05, 0.26), (1.0, 0.7, -0.6, 0.28, 0.2), (1.45, 0.75, -0.42, 0.24, 0.16))
OUTER_WING = (WING[-1], (2.05, 0.88, -0.1, 0.07, 0.12))
TIP = (OUTER_WING[-1], (2.4, 0.92, 0.1, -0.03, 0.09))
POINT = (TIP[-1], (WING_TIP[0], 0.8, WING_TIP[1], WING_TIP[2], 0.03))


@cache
def petrel(*, is_fine: bool) -> Mesh:
    """Bone 0 is the airframe, and bones 1 and 2 are the left and the right air brake."""
    sides = 18 if is_fine else 6
    body = [(0, -2.3), (0.17, -2.25), (0.27, -1.4), (0.48, -0.3), (0.56, 0.6), (0.48, 1.35), (0.33, 1.85)]
    beak = [(0.33, 1.85), (0.17, 2.3), (0, DRAWN_LENGTH / 2)]
    hull = _spun(body, sides).painted(CRIMSON, gloss=0.65).shaded(lambda x, y, z: np.clip(0.9 + z, 0.45, 1))
    parts = [
        hull + _spun(beak, sides).painted(CREAM, gloss=0.6),
        sphere(0.37, sides).scaled(0.95, 2.3, 1).moved(0, 0.62, 0.4).painted(GLASS, gloss=1, wear=0),
    ]
    paints = ((WING, CRIMSON), (OUTER_WING, CRIMSON), (TIP, CREAM), (POINT, IRON))
    half = [_foil(sections).painted(colour, gloss=0.6) for sections, colour in paints]
    fin = _foil(((0, -1.25, -2.15, 0, 0.1), (0.85, -1.9, -2.45, 0, 0.06))).painted(CRIMSON, gloss=0.6)
    fin += _foil(((0.85, -1.9, -2.45, 0, 0.06), (1.15, -2.2, -2.55, 0, 0.03))).painted(CREAM, gloss=0.6)
    half += [fin.turned(roll=-50).moved(0.08, 0, 0.05), _fan(sides, is_fine).moved(*FAN)]
    if is_fine:
        ski = [(0.42, -0.8, -0.72), (0.42, 0.9, -0.72), (0.42, 1.35, -0.52)]
        half += [tube(ski, 0.05, 4).painted(STEEL), tube([(0.3, 0.3, -0.3), (0.42, 0, -0.72)], 0.04, 4).painted(IRON)]
        half.append(tube([(0.3, 1.2, -0.2), (0.3, 2.25, -0.2)], 0.05, 5).painted(IRON, gloss=0.7))
        hoop = [(0.37 * math.cos(a), 0.45, 0.4 + 0.38 * math.sin(a)) for a in np.linspace(0, math.pi, 7)]
        spine = tube([(0, -0.1, 0.5), (0, -0.8, 0.38), (0, -1.7, 0.2)], (0.16, 0.11, 0.04), 6)
        parts += [tube(hoop, 0.03, 4).painted(CREAM), spine.painted(CREAM, gloss=0.6), _winch()]
    brake = _foil(((-0.42, 0.03, -0.36, 0.11, 0.05), (0.42, 0.25, -0.08, -0.12, 0.04))).painted(CREAM, gloss=0.5)
    return Mesh.joined([*parts, Mesh.joined(half).mirrored(), brake.scaled(-1, 1, 1).on_bone(1), brake.on_bone(2)])


def _spun(profile: list[tuple[float, float]], sides: int) -> Mesh:
    """(radius, y) pairs spun about Y."""
    return lathe(profile, sides, crease=65).turned(pitch=-90)


def _foil(sections: tuple[tuple[float, float, float, float, float], ...]) -> Mesh:
    def ring(x: float, leading: float, trailing: float, z: float, thickness: float) -> Array:
        crest = leading + (trailing - leading) * 0.3
        return np.array(
            [(x, leading, z), (x, crest, z + thickness * 0.6), (x, trailing, z), (x, crest, z - thickness * 0.4)]
        )

    return loft([ring(*section) for section in sections], crease=50)


def _fan(sides: int, is_fine: bool) -> Mesh:
    duct = _spun([(0.43, 0), (0.52, 0.5), (0.51, 1.5), (0.43, 1.78)], sides).painted(CREAM, gloss=0.6, wear=0.5)
    duct += _spun([(0.53, 1.05), (0.525, 1.4)], sides).painted(CRIMSON, gloss=0.6, wear=0.5)
    throat = _spun([(0.43, 1.78), (0.38, 1.55), (0.14, 1.55), (0, 1.85)], sides) + _spun(
        [(0.36, 0.14), (0.36, 0), (0.43, 0)], sides
    )
    glow = _spun([(0, 0.14), (0.36, 0.14)], sides).painted(TURQUOISE, glow=1.0, wear=0)
    parts = [duct, throat.painted(IRON), glow.shaded(lambda x, y, z: 1.1 - np.hypot(x, z) * 2.2)]
    if is_fine:
        vane = tube([(0, 0.04, 0), (0, 0.04, 0.38)], 0.025, 3).painted(IRON)
        parts += [vane.turned(roll=angle) for angle in range(0, 360, 72)]
        parts.append(_spun([(0, -0.2), (0.11, 0), (0.13, 0.14)], 8).painted(STEEL, gloss=0.8))
    return Mesh.joined(parts)


def _winch() -> Mesh:
    """A drum of cable across the tail, and the harpoon that it feeds."""
    cheek = lathe([(0, 0.17), (0.24, 0.17), (0.24, 0.23), (0.19, 0.23), (0.18, 0.2)], 14).painted(STEEL, gloss=0.8)
    cheek += lathe([(0.18, 0.2), (0, 0.2)], 14).painted(IRON) + sphere(0.06, 8).moved(z=0.22).painted(COPPER, gloss=0.8)
    cheek += Mesh.joined(
        tube([(-0.19, 0, 0.21), (0.19, 0, 0.21)], 0.02, 3).turned(a).painted(STEEL) for a in (0, 60, 120)
    )
    drum = (lathe([(0.17, 0), (0.17, 0.17)], 10).painted(IRON) + cheek).turned(roll=90).mirrored()
    harpoon = _spun([(0, -0.42), (0.09, -0.2), (0.035, -0.2), (0.035, 0.1)], 6).painted(STEEL, gloss=0.9)
    return (drum + harpoon).moved(0, 0.3 - DRAWN_LENGTH / 2, -0.06)
