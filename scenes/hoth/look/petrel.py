"""The flyers' model, a Petrel: a slim hull on gull wings, with two ducted fans, a V tail and a harpoon gun."""

import math
from functools import cache

import numpy as np

from beats.arrays import Array
from director.stage import Mesh
from director.stage.shapes import lathe, loft, sphere, tube
from scenes.hoth.look.fittings import block, rod
from scenes.hoth.look.palette import AIRFRAME, CHROME, CREAM, EXHAUST, FLIGHT_SUIT, GLASS, IRON, STEEL

DRAWN_LENGTH = 5.3  # m
FAN = (0.7, -0.95, 0.17)  # the right one's outlet
FAN_RADIUS = 0.23  # m
HULL_DEPTH = 0.8  # of its width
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
    sides = 8 if is_fine else 5
    body = [(0, -2.3), (0.16, -2.25), (0.27, -1.4), (0.44, -0.4), (0.5, 0.6), (0.43, 1.35), (0.32, 1.8)]
    hull = _spun([*(body if is_fine else body[::2]), (0, DRAWN_LENGTH / 2)], sides).scaled(1, 1, HULL_DEPTH)
    fin = ((0, -1.25, -2.15, 0, 0.07), (0.62, -1.79, -2.36, 0, 0.04), (0.9, -2.05, -2.45, 0, 0.02))
    fins = [_foil(part).turned(roll=-48).moved(0.08, 0, 0.05) for part in (fin[:2], fin[1:])]
    wing = _armoured(_foil(WING[:4]) + fins[0]).shaded(lambda x, y, z: np.clip(0.45 + abs(x - FAN[0]) * 1.1, 0, 1))
    half = [wing, _fan(sides, is_fine).moved(*FAN)]
    livery = (_foil(WING[3:]) + fins[1] + _wing_band(0.42, 0.98, 0.01)).mirrored()
    parts = [
        _armoured(hull).shaded(lambda x, y, z: np.clip(0.85 + z * 1.1, 0.35, 1.1) * np.clip(1.1 + y * 0.25, 0.45, 1))
    ]
    if is_fine:
        half += [_skid(), _blaster(), _plumbing()]
        parts += [_cockpit(), _harpoon_gun()]
    else:
        parts.append(sphere(0.33, 5).scaled(1, 2.8, 1).moved(0, 0.3, 0.2).painted(GLASS, gloss=1, wear=0))
    brake = _foil(((-0.26, 0.03, -0.3, 0.08, 0.04), (0.26, 0.19, -0.08, -0.08, 0.03))).painted(IRON, gloss=0.3)
    parts += [Mesh.joined(half).mirrored(), livery.painted(WHITE, gloss=0.1).on_bone(LIVERY)]
    parts += [brake.scaled(-1, 1, 1).on_bone(BRAKES.start), brake.on_bone(BRAKES.start + 1)]
    return Mesh.joined([*parts, *(_bar(index).on_bone(BARS.start + index) for index in range(4))])


def _armoured(mesh: Mesh) -> Mesh:
    return mesh.painted(AIRFRAME, gloss=0.15)


def _spun(profile: list[tuple[float, float]], sides: int) -> Mesh:
    """Spin (radius, y) pairs about Y."""
    return lathe(profile, sides, crease=65 if sides < 8 else 20).turned(pitch=-90)


def _foil(sections: tuple[tuple[float, float, float, float, float], ...]) -> Mesh:
    return loft([_section(*section) for section in sections], crease=50)


def _section(x: float, leading: float, trailing: float, z: float, thickness: float) -> Array:
    crest = leading + (trailing - leading) * 0.3
    return np.array(
        [(x, leading, z), (x, crest, z + thickness * 0.6), (x, trailing, z), (x, crest, z - thickness * 0.4)]
    )


def _wing_band(start: float, end: float, proud: float) -> Mesh:
    """Paint round the right outer wing, between two fractions of its span and `proud` metres thicker than it."""
    inner, outer = np.array(WING[2:4])
    edges = (inner + (outer - inner) * fraction + np.array([0, 0.5, -0.5, 0, 1]) * proud for fraction in (start, end))
    return loft([_section(*edge) for edge in edges], capped=False)


def _bar(index: int) -> Mesh:
    start = 0.47 + 0.13 * index
    return _wing_band(start, start + 0.05, 0.025).painted(CREAM, gloss=0.1).mirrored()


def _fan(sides: int, is_fine: bool) -> Mesh:
    """A long duct that is sooty astern, with a dim glow deep behind its louvres."""
    bore = FAN_RADIUS * 0.72
    duct = _armoured(_spun([(bore + 0.02, 0), (FAN_RADIUS, 0.5), (FAN_RADIUS, 1.7), (bore + 0.02, 2.05)], sides))
    intake = _spun([(bore + 0.02, 2.05), (0.07, 1.8), (0, 2.1)], sides).painted(IRON)
    glow = _spun([(0, 0.12), (bore * 0.75, 0.12)], sides).painted(EXHAUST, glow=0.6, wear=0)
    parts = [duct.shaded(lambda x, y, z: np.clip(0.1 + y * 1.1, 0, 0.95 + z)), intake]
    parts.append(glow.shaded(lambda x, y, z: 1.1 - np.hypot(x, z) * 7))
    parts.append(_spun([(bore * 0.75, 0.12), (bore + 0.02, 0)], sides).painted(IRON, gloss=0.3))
    if is_fine:
        parts += [block(1.8 * bore, 0.1, 0.014).painted(IRON).moved(0, 0.04, z) for z in (-0.06, 0, 0.06)]
        parts += [
            _spun([(FAN_RADIUS + 0.01, y), (FAN_RADIUS + 0.01, y + 0.06)], sides).painted(IRON) for y in (0.5, 1.4)
        ]
    return Mesh.joined(parts).scaled(1.15, 1, 0.85)


def _plumbing() -> Mesh:
    """The right side's fuel line, cooling slats, tail stay, probe and aerial."""
    lines = tube([(0.36, 0.5, 0.24), (0.46, -0.2, 0.2), (0.52, -0.5, 0.26)], 0.022, 3)
    lines += rod((0.7, -0.6, 0.1), (0.2, -1.7, 0), 0.014) + rod((1.6, 0.8, -0.02), (1.6, 1.5, -0.02), 0.012)
    lines += rod((0.2, -1.1, 0.15), (0.26, -1.45, 0.8), 0.007)
    slats = Mesh.joined(block(0.2, 0.035, 0.03).moved(0.7, y, 0.36) for y in (-0.2, -0.08, 0.04, 0.16))
    return (lines + slats).painted(IRON, gloss=0.3)


def _skid() -> Mesh:
    ski = tube([(0.42, -0.8, -0.66), (0.42, 0.9, -0.66), (0.42, 1.3, -0.52)], 0.025, 3).moved(z=0.16).painted(IRON)
    return ski + Mesh.joined(rod((0.28, y + 0.2, -0.3), (0.42, y, -0.5), 0.02) for y in (-0.5, 0.6)).painted(IRON)


def _blaster() -> Mesh:
    return (
        rod((0.36, 1.0, -0.2), (0.36, 1.75, -0.2), 0.06, 5) + rod((0.36, 1.7, -0.2), (0.36, 2.4, -0.2), 0.025, 4)
    ).painted(IRON, gloss=0.6)


def _cockpit() -> Mesh:
    """Two sit low and back to back under a cage: the pilot behind a windscreen, and the gunner facing astern."""
    tub = sphere(0.34, 8).scaled(1, 3.1, 0.4).moved(0, 0.22, 0.31).painted(IRON, wear=0)
    arch = np.array([(math.cos(a), 0, math.sin(a)) for a in np.linspace(math.pi, 0, 6)])
    frames = np.array(
        [arch * (0.3, 0, up) + (0, y, 0.3) for y, up in ((-0.6, 0.2), (-0.1, 0.36), (0.4, 0.38), (0.9, 0.34))]
    )
    screen = loft([frames[-1], arch * (0.2, 0, 0.06) + (0, 1.55, 0.26)], closed=False)
    screen += loft([arch * (0.16, 0, 0.04) + (0, -0.95, 0.24), frames[0]], closed=False)
    roof = _armoured(loft(frames[1:3], closed=False))
    cage = Mesh.joined(tube(bar, 0.016, 3) for bar in (frames[0], frames[-1], *frames.transpose(1, 0, 2)[1:5]))
    crew = _crewman().moved(0, 0.62, 0.17) + _crewman().turned(180).moved(0, -0.24, 0.12)
    return tub + screen.painted(GLASS, gloss=1, wear=0) + roof + cage.painted(IRON) + crew


def _crewman() -> Mesh:
    chest = lathe([(0.2, 0), (0.23, 0.2), (0.07, 0.3)], 6, crease=80).scaled(1, 0.65, 1)
    arms = tube([(0.21, 0, 0.2), (0.25, 0.2, 0.1), (0.1, 0.42, 0.14)], 0.05, 4).mirrored()
    helmet = sphere(0.105, 6).painted(STEEL, gloss=0.4) + sphere(0.075, 6).scaled(1.02, 0.8, 0.6).moved(y=0.07).painted(
        GLASS, gloss=1, wear=0
    )
    return (chest + arms).painted(FLIGHT_SUIT, wear=0) + helmet.moved(0, 0.02, 0.39)


def _harpoon_gun() -> Mesh:
    """A barrel that points astern from the tail, fed by a drum of cable on the spine."""
    tail = -DRAWN_LENGTH / 2
    barrel = _spun(
        [(0.05, tail + 0.12), (0.085, tail + 0.12), (0.085, tail + 0.24), (0.06, tail + 0.26), (0.09, -2.0)], 6
    )
    barb = _spun([(0, tail - 0.14), (0.075, tail + 0.04), (0.02, tail + 0.02), (0.02, tail + 0.2)], 4)
    drum = lathe([(0, -0.16), (0.19, -0.16), (0.14, -0.12), (0.14, 0.12), (0.19, 0.16), (0, 0.16)], 8).turned(roll=90)
    feed = rod((0, -1.3, 0.36), (0, -2.2, 0.16), 0.015).painted(CHROME)
    return (
        barrel.painted(IRON, gloss=0.6)
        + barb.painted(CHROME, gloss=0.9, wear=0)
        + drum.scaled(0.7).painted(IRON).moved(0, -1.25, 0.26)
        + feed
    )
