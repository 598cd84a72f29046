"""The Kilnback's leg. A thigh hangs from the hip along −Z, as a shin does from the knee. A foot stands on its sole."""

import math

import numpy as np

from beats.arrays import Array
from director.stage import Mesh
from director.stage.mesh import ALBEDO
from director.stage.shapes import lathe, loft, slab, tube
from scenes.hoth.look import fittings
from scenes.hoth.look.fittings import block, rod, upright
from scenes.hoth.look.kilnback.detail import DRAWN_FOR, Detail
from scenes.hoth.look.palette import CHROME, GREAVE, HAZARD, IRON, LAMPLIGHT, RUST, SHELL, SHELL_DARK

BONE = DRAWN_FOR.bone
RAM_ENDS = ((0.0, -1.75, -2.6), (0.0, -1.3, -0.1))  # where the knee's ram is pinned, on the thigh and on the shin
SNOW_ALBEDO = np.array([0.78, 0.82, 0.88])


def _girder(sections: list[tuple[float, float, float]]) -> Mesh:
    """An eight-sided beam, from the z, half width and half depth of each section from the bottom up."""
    corners = np.array([(1, -0.6), (1, 0.6), (0.55, 1), (-0.55, 1), (-1, 0.6), (-1, -0.6), (-0.55, -1), (0.55, -1)])
    rings = [np.column_stack([corners * (width, depth), np.full(8, z)]) for z, width, depth in sections]
    return upright(loft(rings, crease=10))


def _caked(mesh: Mesh, snowy: float, bare: float) -> Mesh:
    """Packed with snow up to a ragged line between two heights."""
    x, y, z = mesh.points.T
    snow: Array = np.interp(z + 0.25 * np.sin(7 * x + 3 * y), (snowy, bare), (1.0, 0.0))[:, None]
    vertices = mesh.vertices.copy()
    vertices[:, ALBEDO] += (SNOW_ALBEDO - vertices[:, ALBEDO]) * snow**2
    return Mesh(vertices, mesh.triangles)


def thigh(detail: Detail) -> Mesh:
    if detail == Detail.FAR:
        haunch = lathe([(0.75, -BONE), (1.35, -2), (1.0, 0.4)], 5).scaled(0.86, 1.22, 1)
        return haunch.painted(SHELL).shaded(lambda x, y, z: np.interp(z, (-BONE, -2, 0), (0.5, 0.9, 0.3)))
    haunch = _girder([(-6.5, 0.74, 0.95), (-4.6, 0.95, 1.3), (-1.9, 1.1, 1.6), (0.5, 0.9, 1.1)]).painted(
        SHELL, gloss=0.25
    )
    fork = block(0.3, 1.15, 2.4).painted(IRON, gloss=0.4).moved(0.55, 0, 1.0 - BONE)
    outline = [(1.7, -0.95), (5.6, -0.6), (6.0, 0), (5.6, 0.6), (1.7, 0.95)]
    armour = slab(outline, 0.22).turned(roll=94).moved(1.3).painted(SHELL_DARK, gloss=0.25)
    side = fork
    parts = [haunch.shaded(lambda x, y, z: np.interp(z, (-6.5, -4.6, -1.9, 0), (0.6, 1.0, 0.8, 0.2)))]
    if detail == Detail.CLOSE:
        rows = [(z, y * (1.0 + z * 0.088)) for z in np.linspace(-5.3, -2.0, 7) for y in (-0.93, 0.93)]
        side += armour + fittings.studs(((1.41 + z * 0.07, y, z) for z, y in rows), 0.085)
        side += fittings.ladder(np.array([(1.1, 0, -7.2), (1.5, 0, -1.7)]))
        side += tube(
            [(0.4, 1.45, -1.2), (0.45, 1.65, -2.6), (0.4, 1.15, -6.2), (0.3, 1.35, -7.3), (0.3, 0.6, -8)], 0.07, 3
        ).painted(IRON)
        parts += [block(0.9, 0.6, 0.6).painted(IRON).moved(*RAM_ENDS[0]), fittings.lamp(LAMPLIGHT).moved(0, 1.0, -6.3)]
        parts.append(_girder([(-6.45, 0.79, 1.0), (-6.05, 0.83, 1.07)]).painted(HAZARD))
    return Mesh.joined([*parts, side.mirrored()])


def shin(detail: Detail) -> Mesh:
    """It is pale where the cable lies, so that the strands stand out, and no thicker there than its capsule."""
    sides = 14 if detail == Detail.CLOSE else detail.sides
    greave = lathe([(0.9, -5.6), (0.9, -2.5), (0.9, -0.6)], sides, crease=40).painted(GREAVE, gloss=0.35, wear=0.8)
    greave = upright(greave)  # a seam right across it would pass for a strand
    parts = [greave.shaded(lambda x, y, z: np.interp(z, (-5.6, -2.5, -0.6), (0.55, 1.0, 0.4)))]
    if detail == Detail.FAR:
        knee = lathe([(0.88, -0.6), (0.95, 0.1), (0, 0.9)], 5).painted(IRON)
        return Mesh.joined([*parts, knee, lathe([(1.05, 1 - BONE), (0.84, -5.6)], 5).painted(SHELL)])
    pin = [(0, -0.92), (0.5, -0.92), (0.55, -0.76), (0.88, -0.76), (0.88, 0.76), (0.55, 0.76), (0.5, 0.92), (0, 0.92)]
    knee = lathe(pin if detail == Detail.CLOSE else [(0, -0.9), *pin[3:5], (0, 0.9)], detail.sides).turned(roll=90)
    guard = (
        slab([(-0.62, -0.7), (0.62, -0.7), (0.7, 0.6), (0, 1.5), (-0.7, 0.6)], 0.3)
        .turned(pitch=100)
        .moved(0, 0.95, 0.1)
    )
    fetlock = _girder([(1.3 - BONE, 0.7, 0.8), (-6.6, 0.95, 1.05), (-5.9, 0.95, 1.05), (-5.5, 0.7, 0.7)])
    parts += [knee.painted(IRON, gloss=0.45), _caked(fetlock.painted(SHELL), -8.6, -6.2)]
    if detail == Detail.CLOSE:
        parts += [guard.painted(SHELL_DARK), block(0.4, 1.1, 0.5).painted(IRON).moved(0, -1.0, -0.1)]
        circle = ((0.77, 0.7 * math.cos(a), 0.7 * math.sin(a)) for a in np.arange(10) * math.tau / 10)
        bolts = fittings.studs([*circle, *((0.96, y, -6.25) for y in (-0.45, -0.15, 0.15, 0.45))], 0.08)
        ram = rod((1.0, 0, -6.5), (1.05, 0, -7.0), 0.17, 6).painted(RUST)
        ram += rod((1.05, 0, -7.0), (1.1, 0, -7.7), 0.09, 5).painted(CHROME, gloss=0.9, wear=0)
        parts.append((bolts + ram).mirrored())
    return Mesh.joined(parts)


def foot(detail: Detail) -> Mesh:
    """A broad pad with three talons and a spur."""
    if detail == Detail.FAR:
        return _caked(lathe([(1.75, -0.3), (0.9, 1.3)], 5).painted(IRON), -1.5, 1.2)
    pad = [(1.45, -0.4), (1.35, 0.55), (0.7, 0.8), (0.6, 1.7)]
    talon = slab([(-0.3, 0.6), (0.95, 0.6), (0.85, 1.4), (0.3, 1.95), (-0.3, 2.15)], 0.62).turned(roll=-90)
    if detail == Detail.MIDDLE:
        talon = fittings.forward(lathe([(0.65, 0.6), (0, 2.2)], 4)).turned(pitch=-10).moved(z=0.4)
    talon = talon.painted(IRON, gloss=0.4)
    if detail == Detail.CLOSE:
        talon += rod((0, 0.6, 1.55), (0, 1.45, 0.85), 0.1, 4).painted(CHROME, gloss=0.9, wear=0)
        talon += fittings.studs([(0.31, 1.0, 0.62), (0.31, 1.5, 0.45)]).mirrored()
    heel = lathe(pad, detail.sides, crease=20).painted(SHELL_DARK)
    return _caked(Mesh.joined([heel, *(talon.turned(heading) for heading in (-52, 0, 52, 180))]), -0.6, 0.7)


def ram(detail: Detail) -> tuple[Mesh, Mesh]:
    """The cylinder and the rod that work the knee. Each runs along +Y from its own pin toward the other's."""
    cylinder = lathe([(0.2, 0), (0.3, 0.3), (0.3, 3.0), (0.14, 3.05)], detail.sides // 2 + 1, crease=80)
    piston = rod((0, 0, 0), (0, 3.4, 0), 0.15, detail.sides // 2).painted(CHROME, gloss=0.9, wear=0)
    return fittings.forward(cylinder).painted(RUST, gloss=0.35), piston
