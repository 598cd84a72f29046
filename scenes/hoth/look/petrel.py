"""The flyers' model, a Petrel: a slim hull on gull wings, with two ducted fans, a V tail and a harpoon gun."""

import math
from functools import cache

import numpy as np

from beats.arrays import Array
from director.stage import Mesh
from director.stage.shapes import lathe, loft, sphere, tube
from scenes.hoth.look.fittings import block, rod
from scenes.hoth.look.palette import AIRFRAME, CHROME, CREAM, FLIGHT_SUIT, GLASS, IRON, RUST, STEEL, TURQUOISE

DRAWN_LENGTH = 5.3  # m
FAN = (0.72, -0.62, 0.2)  # the right one's outlet
FAN_RADIUS = 0.33  # m
BRAKE_HINGE = (1.3, -0.16, 0.08)  # the right one's
# Sections of the right wing from the root out: x, leading y, trailing y, z, thickness.
WING = (
    (0.2, 1.05, -0.85, -0.08, 0.24),
    (0.72, 0.8, -0.6, 0.17, 0.17),
    (1.02, 0.8, -0.42, 0.15, 0.13),
    (1.58, 0.88, 0.0, -0.02, 0.08),
    (1.78, 0.72, 0.25, -0.1, 0.03),
)
# Bones. The livery is white, to be tinted in the seat's colour, and a seat shows as many bars as its number.
AIRFRAME_BONE, LIVERY, BRAKES, BARS = 0, 1, slice(2, 4), slice(4, 8)
BONES = BARS.stop
WHITE = "#ffffff"


@cache
def petrel(*, is_fine: bool) -> Mesh:
    sides = 12 if is_fine else 5
    body = [(0, -2.3), (0.16, -2.25), (0.27, -1.4), (0.44, -0.4), (0.5, 0.6), (0.43, 1.35), (0.32, 1.8)]
    hull = _spun(body if is_fine else body[::2], sides).painted(AIRFRAME, gloss=0.35, wear=0.6)
    fin = ((0, -1.25, -2.15, 0, 0.09), (0.4, -1.58, -2.28, 0, 0.07), (0.9, -2.05, -2.45, 0, 0.03))
    fins = [_foil(part).turned(roll=-48).moved(0.08, 0, 0.05) for part in (fin[:2], fin[1:])]
    half = [(_foil(WING[:3]) + fins[0]).painted(AIRFRAME, gloss=0.35, wear=0.6), _fan(sides, is_fine).moved(*FAN)]
    livery = (
        _foil(WING[2:]) + fins[1] + _spun([(FAN_RADIUS + 0.012, 0.75), (FAN_RADIUS + 0.008, 1.3)], sides).moved(*FAN)
    ).mirrored()
    livery += _spun([(0.32, 1.8), (0.17, 2.3), (0, DRAWN_LENGTH / 2)], sides)
    parts = [hull.shaded(lambda x, y, z: np.clip(0.85 + z * 1.1, 0.35, 1.1) * np.clip(1.1 + y * 0.25, 0.55, 1))]
    if is_fine:
        half += [_skid(), _blaster()]
        parts += [_cockpit(), _harpoon_gun()]
    else:
        parts.append(sphere(0.33, 5).scaled(1, 2.8, 1).moved(0, 0.3, 0.4).painted(GLASS, gloss=1, wear=0))
    brake = _foil(((-0.26, 0.03, -0.3, 0.08, 0.04), (0.26, 0.19, -0.08, -0.08, 0.03))).painted(STEEL, gloss=0.3)
    parts += [Mesh.joined(half).mirrored(), livery.painted(WHITE, gloss=0.3, wear=0.75).on_bone(LIVERY)]
    parts += [brake.scaled(-1, 1, 1).on_bone(BRAKES.start), brake.on_bone(BRAKES.start + 1)]
    return Mesh.joined([*parts, *(_bar(index).on_bone(BARS.start + index) for index in range(4))])


def _spun(profile: list[tuple[float, float]], sides: int) -> Mesh:
    """(radius, y) pairs spun about Y."""
    return lathe(profile, sides, crease=65 if sides < 8 else 28).turned(pitch=-90)


def _foil(sections: tuple[tuple[float, float, float, float, float], ...]) -> Mesh:
    return loft([_section(*section) for section in sections], crease=50)


def _section(x: float, leading: float, trailing: float, z: float, thickness: float) -> Array:
    crest = leading + (trailing - leading) * 0.3
    return np.array(
        [(x, leading, z), (x, crest, z + thickness * 0.6), (x, trailing, z), (x, crest, z - thickness * 0.4)]
    )


def _bar(index: int) -> Mesh:
    """A stripe round each outer wing."""
    inner, outer = np.array(WING[2:4])
    edges = (inner + (outer - inner) * (0.1 + 0.22 * index + side) + (0, 0.01, -0.01, 0, 0.02) for side in (0, 0.11))
    return loft([_section(*edge) for edge in edges], capped=False).painted(CREAM, gloss=0.3, wear=0.6).mirrored()


def _fan(sides: int, is_fine: bool) -> Mesh:
    bore = FAN_RADIUS * 0.8
    duct = _spun([(bore + 0.02, 0), (FAN_RADIUS, 0.45), (FAN_RADIUS, 1.4), (bore + 0.02, 1.7)], sides)
    duct = duct.painted(AIRFRAME, gloss=0.35, wear=0.6).shaded(
        lambda x, y, z: np.clip(0.15 + y * 1.6, 0, 1.15 + z)
    )  # sooty astern
    intake = _spun([(bore + 0.02, 1.7), (0.1, 1.45), (0, 1.72)], sides).painted(IRON)
    glow = _spun([(0, 0.2), (bore * 0.75, 0.2)], sides).painted(TURQUOISE, glow=0.9, wear=0)
    parts = [duct, intake, glow.shaded(lambda x, y, z: 1.1 - np.hypot(x, z) * 4.2)]
    parts.append(_spun([(bore * 0.75, 0.2), (bore + 0.02, 0)], sides).painted(IRON, gloss=0.5))
    if is_fine:
        vane = block(0.012, 0.14, 2 * bore).painted(IRON).moved(y=0.08)
        parts += [vane.turned(roll=angle) for angle in (0, 45, 90, 135)]
        parts += [
            _spun([(0, -0.12), (0.08, 0.14)], 6).painted(IRON, gloss=0.6),
            block(0.14, 0.4, 0.07).painted(IRON).moved(0, 0.55, FAN_RADIUS),
        ]
    return Mesh.joined(parts)


def _skid() -> Mesh:
    ski = tube([(0.42, -0.8, -0.66), (0.42, 0.9, -0.66), (0.42, 1.3, -0.52)], 0.035, 3).painted(STEEL)
    return ski + Mesh.joined(rod((0.28, y + 0.2, -0.3), (0.42, y, -0.66), 0.03) for y in (-0.5, 0.6)).painted(IRON)


def _blaster() -> Mesh:
    return (
        rod((0.36, 1.0, -0.2), (0.36, 1.75, -0.2), 0.06, 5) + rod((0.36, 1.7, -0.2), (0.36, 2.4, -0.2), 0.025, 4)
    ).painted(IRON, gloss=0.6)


def _cockpit() -> Mesh:
    """An open tub for two, back to back: the pilot behind a windscreen, and the gunner facing astern."""
    tub = sphere(0.34, 10).scaled(1, 3.1, 0.4).moved(0, 0.22, 0.41).painted(IRON, wear=0)
    arch = np.array([(math.cos(a), 0, math.sin(a)) for a in np.linspace(math.pi, 0, 6)])
    frame = arch * (0.29, 0, 0.4) + (0, 1.0, 0.38)
    screen = loft([frame, arch * (0.2, 0, 0.06) + (0, 1.55, 0.34)], closed=False).painted(GLASS, gloss=1, wear=0)
    hoops = (tube(frame, 0.02, 3) + tube(arch * (0.3, 0, 0.5) + (0, 0.24, 0.42), 0.028, 3)).painted(STEEL)
    seats = block(0.34, 0.14, 0.36).painted(IRON).moved(0, 0.24, 0.58)
    return tub + screen + hoops + seats + _crewman().moved(0, 0.52, 0.4) + _crewman().turned(180).moved(0, -0.06, 0.38)


def _crewman() -> Mesh:
    chest = lathe([(0.2, 0), (0.23, 0.2), (0.07, 0.3)], 6, crease=80).scaled(1, 0.65, 1)
    arms = tube([(0.21, 0, 0.2), (0.25, 0.2, 0.1), (0.1, 0.42, 0.14)], 0.05, 4).mirrored()
    helmet = sphere(0.125, 8).painted(CREAM, gloss=0.6, wear=0) + sphere(0.09, 6).scaled(1.02, 0.8, 0.6).moved(
        y=0.07
    ).painted(GLASS, gloss=1, wear=0)
    return (chest + arms).painted(FLIGHT_SUIT, wear=0) + helmet.moved(0, 0.02, 0.39)


def _harpoon_gun() -> Mesh:
    """A barrel that points astern from the tail, fed by a drum of cable on the spine."""
    tail = -DRAWN_LENGTH / 2
    barrel = _spun(
        [(0.05, tail + 0.12), (0.085, tail + 0.12), (0.085, tail + 0.24), (0.06, tail + 0.26), (0.09, -2.0)], 6
    )
    barb = _spun([(0, tail - 0.14), (0.075, tail + 0.04), (0.02, tail + 0.02), (0.02, tail + 0.2)], 4)
    drum = lathe([(0, -0.16), (0.19, -0.16), (0.14, -0.12), (0.14, 0.12), (0.19, 0.16), (0, 0.16)], 8).turned(roll=90)
    feed = rod((0, -1.0, 0.5), (0, -2.2, 0.16), 0.015).painted(CHROME)
    return (
        barrel.painted(IRON, gloss=0.6)
        + barb.painted(CHROME, gloss=0.9, wear=0)
        + drum.painted(RUST).moved(0, -0.95, 0.36)
        + feed
    )
