"""The Kilnback's body: a boiler, and the shell plates over it. Each plate is a part, so that a blast can throw it."""

import math

import numpy as np

from actors.geometry import cross
from beats.arrays import Array
from director.stage import Mesh
from director.stage.shapes import lathe, loft, quads, tube
from scenes.hoth.look import fittings
from scenes.hoth.look.fittings import block, forward, mounted, rod, upright
from scenes.hoth.look.kilnback.detail import DRAWN_FOR, Detail
from scenes.hoth.look.palette import BEACON, EMBER, HAZARD, IRON, RUST, SHELL, SHELL_DARK, STEEL, STENCIL, VIOLET

# The edges of the plates from the tail forward: y, half the width, and the height of the crest.
EDGES = (
    (-8.3, 1.3, -0.9),
    (-6.7, 2.7, 0.6),
    (-4.4, 3.5, 2.1),
    (-1.9, 3.9, 3.2),
    (0.7, 4.1, 3.9),
    (3.3, 4.0, 4.1),
    (5.8, 3.5, 3.2),
    (8.0, 2.2, 1.0),
)
PLATES = len(EDGES) - 1
STACKS = {4: (0.0, 1.4, 7.3), 3: (0.0, -1.2, 6.3), 2: (0.0, -3.7, 5.0)}  # each one's mouth, by its plate
AXIS = -1.3  # z about which the arches are drawn
DECK = -2.85  # z of the catwalks
SKIRT = 0.42  # radians by which an arch goes on below its widest point
FLARE = np.array([1.1, 1.0, 1.1])  # of a plate's lip, over the plate behind


def plate_centre(index: int) -> Array:
    return np.array([0, (EDGES[index][0] + EDGES[index + 1][0]) / 2, (EDGES[index + 1][2] + AXIS) / 2])


def _arch(edge: int, angles: Array) -> Array:
    """A section of the shell. The angle is 0 on the right flank and π on the left."""
    (y, half_width, crest), rise = EDGES[edge], np.sin(angles)
    x = half_width * np.cos(angles) * (1 - 0.16 * np.maximum(rise, 0) ** 2)
    z = AXIS + np.where(rise > 0, (crest - AXIS) * rise, 3.4 * rise)
    return np.stack([x, y - 0.9 * (rise - 0.4), z], axis=-1)


def _surface(index: int, angles: Array, fraction: float, proud: float = 0.0) -> Array:
    """Points on a plate, `fraction` of the way from its lip to its front edge."""
    centre = np.array([0, 0, AXIS])
    lip = (_arch(index, angles) - centre) * FLARE - (0, 0.35, 0)
    points = lip + (_arch(index + 1, angles) - centre - lip) * fraction
    swell = 1 + 0.035 * (1 - abs(2 * fraction - 1)) + proud / 4
    return centre + points * (swell, 1, swell)


def _on_plate(fitting: Mesh, index: int, angle: float, fraction: float) -> Mesh:
    """A fitting that faces +X, on both flanks."""
    (point, above), (ahead,) = (
        _surface(index, np.array(a), f) for a, f in (((angle, angle + 0.1), fraction), ((angle,), fraction + 0.1))
    )
    return mounted(fitting, point, cross(ahead - point, above - point)).mirrored()


def plate(index: int, detail: Detail) -> Mesh:
    angles = np.linspace(math.pi + SKIRT, -SKIRT, (7, 9, 13)[detail])

    def strip(*fractions: float, proud: float = 0.0) -> Mesh:
        return loft([_surface(index, angles, each, proud) for each in fractions], closed=False, crease=14)

    def weathered(mesh: Mesh) -> Mesh:
        """Grimy toward the skirt, and dark where the next plate overhangs it."""
        back, front = EDGES[index][0], EDGES[index + 1][0]
        mesh = mesh.shaded(lambda x, y, z: np.clip(0.85 + z * 0.12, 0.45, 1.2))
        return mesh.shaded(lambda x, y, z: np.interp(y + 0.2 * z, (back + 0.9, front + 0.1), (1.1, 0.4)))

    colour = SHELL if index % 2 else SHELL_DARK
    parts = [weathered((strip(0, 1) if detail == Detail.FAR else strip(0.07, 0.5, 1)).painted(colour, gloss=0.25))]
    if detail > Detail.FAR:
        lining = loft([_surface(index, angles[::2], each, -0.5) for each in (1, 0)], closed=False)
        edge = loft([_surface(index, angles, *each) for each in ((0, -0.5), (0, 0.05), (0.07, 0))], closed=False)
        parts += [lining.painted(IRON), edge.painted(RUST, gloss=0.3)]
        parts += _markings(index)
    if detail == Detail.CLOSE:
        parts += _plate_fittings(index)
    if index in STACKS:
        parts.append(_stack(detail).turned(pitch=14).moved(*STACKS[index]))
    return Mesh.joined(parts)


def _markings(index: int) -> list[Mesh]:
    """A row of lit ports for the crew, and a pale slash on each shoulder."""
    parts = []
    if index in (2, 3, 4):
        parts += [_on_plate(fittings.window(0.3, 0.2), index, 0.42, fraction) for fraction in (0.24, 0.46)]
    if index == 5:
        angles = np.linspace(1.05, 0.05, 6)
        for back, front in ((0.2, 0.42), (0.5, 0.58)):
            slash = loft([_surface(index, angles, each, 0.05) for each in (back, front)], closed=False)
            parts.append(slash.painted(STENCIL, gloss=0.2).mirrored())
    return parts


def _plate_fittings(index: int) -> list[Mesh]:
    stud = fittings.studs([(0, 0, 0)], 0.11)
    parts = [_on_plate(stud, index, angle, 0.13) for angle in np.linspace(-0.3, 1.3, 8)]
    vent = Mesh.joined(block(0.3, 0.9, 0.07).turned(roll=30).moved(z=0.17 * slat) for slat in range(4)).painted(IRON)
    spike = lathe([(0.22, -0.1), (0, 0.9)], 4).turned(roll=90).turned(-25).painted(RUST)
    if 0 < index < PLATES - 1:
        parts.append(_on_plate(spike, index, 0.85, 0.3))
    if index == 3:
        parts.append(_on_plate(fittings.door(HAZARD).moved(x=-0.08), index, -0.14, 0.42))
    if index == 4:
        parts.append(fittings.ladder(_surface(index, np.linspace(-SKIRT, 1.3, 7), 0.68, 0.3)).mirrored())
    if index in (1, 2, 6):
        parts.append(_on_plate(vent, index, 0.05, 0.45))
    if index == 5:
        mast = rod((0, 0, 0), (0, -0.3, 3.6), 0.04) + rod((-0.5, -0.2, 2.6), (0.5, -0.2, 2.6), 0.03)
        mast = mast.painted(IRON) + fittings.lamp(BEACON).moved(0, -0.3, 3.6)
        parts += [mast.moved(1.1, 3.9, 3.9), rod((-1.2, 4.0, 3.8), (-1.3, 3.5, 6.4), 0.03).painted(IRON)]
    return parts


def _stack(detail: Detail) -> Mesh:
    """Its mouth is at the origin."""
    flue = [(0.85, -4.2), (0.5, -0.8), (0.72, 0), (0, -0.4)]
    if detail > Detail.FAR:
        flue = [
            (0.9, -4.2),
            (0.62, -2.4),
            (0.72, -2.35),
            (0.72, -2.1),
            (0.56, -2.05),
            (0.52, -0.7),
            (0.74, 0),
            (0, -0.7),
        ]
    stack = upright(lathe(flue, min(detail.sides, 10))).painted(RUST, gloss=0.25)
    return stack.shaded(lambda x, y, z: np.clip(0.08 - z * 0.45, 0.08, 1.2))


def body(detail: Detail) -> Mesh:
    """All that stays when the plates are gone."""
    sides = detail.sides
    parts = [_boiler(max(sides, 6), is_top=False)]
    for y in (-DRAWN_FOR.hip_reach, DRAWN_FOR.hip_reach):
        parts.append(_hip_guard(detail).moved(DRAWN_FOR.hip_spread + 0.75, y, -3.3).mirrored())
    slit = quads(1).scaled(0.26, (0.8, 0.1, 0.06)[detail], 1).painted(VIOLET, glow=0.6, wear=0)
    slit = slit.shaded(lambda x, y, z: 0.25 + x * 0.8).turned(roll=135)
    parts += [slit.moved(1.96, y, -3.66).mirrored() for y in np.linspace(-2.4, 2.4, (2, 8, 13)[detail])]
    if detail > Detail.FAR:
        deck = block(1.7, 7.4, 0.14).painted(IRON).moved(3.9, 0, DECK)
        pipe = tube([(1.0, -5.5, -3.6), (1.1, -4.2, -4.55), (1.1, 4.2, -4.55), (1.0, 5.5, -3.6)], 0.2, 4).painted(RUST)
        hoop = forward(lathe([(2.5, -0.2), (2.85, 0), (2.5, 0.2)], sides)).painted(RUST)
        parts += [(deck + pipe).mirrored(), *(hoop.moved(0, y, -1.7) for y in (-3.1, 3.1))]
    if detail == Detail.CLOSE:
        parts.append(_underside().mirrored())
    return Mesh.joined(parts)


def _boiler(sides: int, *, is_top: bool) -> Mesh:
    """The plates hide its top, which is drawn only on a wreck."""
    boiler = forward(lathe([(0, -8.4), (2.3, -6.5), (2.7, 0), (2.4, 6.5), (0, 8.6)], sides)).painted(IRON, gloss=0.3)
    _, y, z = boiler.points[boiler.triangles].mean(axis=1).T
    return Mesh(boiler.vertices, boiler.triangles[((z > 0.3) & (np.abs(y) < 6.5)) == is_top]).moved(z=-1.7)


def _hip_guard(detail: Detail) -> Mesh:
    """A drum that faces +X."""
    profile = [(1.75, -1.4), (1.75, 0.35), (0, 0.9)]
    if detail == Detail.CLOSE:
        profile = [(1.75, -1.4), (1.8, 0.3), (1.55, 0.6), (0.85, 0.66), (0.75, 0.5), (0.5, 0.5), (0.45, 0.9), (0, 0.9)]
    drum = lathe(profile, max(detail.sides, 6), crease=20).painted(SHELL, gloss=0.25)
    drum = drum.shaded(lambda x, y, z: np.where(np.hypot(x, y) < 0.8, 0.35, 0.85 - x * 0.15)).turned(roll=90)
    if detail == Detail.CLOSE:
        drum += fittings.studs((0.63, 1.25 * math.cos(a), 1.25 * math.sin(a)) for a in np.arange(12) * math.tau / 12)
    return drum


def _underside() -> Mesh:
    """The right catwalk's rail and struts, and what hangs under the belly."""
    rail = fittings.railing(7.3).painted(HAZARD, wear=0.5).moved(4.7, 0, DECK)
    struts = Mesh.joined(rod((4.6, y, DECK), (2.3, y, -3.3), 0.07) for y in (-3.4, -1.1, 1.1, 3.4)).painted(IRON)
    sag = np.linspace(-1, 1, 6)
    hoses = [
        np.stack([x + 0 * sag, y + reach * sag, -4.0 - drop * (1 - sag**2)], axis=-1) for x, y, reach, drop in HOSES
    ]
    parts = [rail, struts, *(tube(hose, 0.08, 3).painted(IRON) for hose in hoses)]
    parts += [fittings.icicles((4.7, -3.7, DECK), (4.7, 3.7, DECK), 22, 1)]
    parts += [
        fittings.icicles((1.1, -4, -4.7), (1.1, 4, -4.7), 14, 2),
        block(0.5, 1.6, 0.3).painted(STEEL).moved(0.25, 0, -4.4),
    ]
    return Mesh.joined(parts)


HOSES = ((1.7, 3.6, 1.6, 1.3), (1.5, -3.4, 1.9, 1.5), (0.5, 6.6, 1.8, 0.9))  # x, y, half the length, and the sag


def ribs() -> Mesh:
    """The frames under the plates and the burst firebox, which only a wreck shows."""
    angles, random = np.linspace(math.pi + SKIRT, -SKIRT, 8), np.random.default_rng(4)
    frames: list[Mesh] = []
    for index in range(2, PLATES):
        for fraction in (0.2, 0.7):
            bent = _surface(index, angles, fraction, -0.6) + random.normal(0, 0.16, (len(angles), 3))
            frames.append(tube(bent[: len(angles) - 3 * (len(frames) % 3 == 1)], 0.17, 3).painted(RUST))
    coals = forward(lathe([(0, -1.5), (1.3, 0), (1.5, 3), (0, 6.0)], 6)).painted(EMBER, glow=0.3).moved(z=0.1)
    return Mesh.joined(
        [
            *frames,
            _boiler(Detail.MIDDLE.sides, is_top=True),
            coals.shaded(lambda x, y, z: 0.02 + 0.5 * np.sin(3 * y + 2 * x + z) ** 6),
        ]
    )
