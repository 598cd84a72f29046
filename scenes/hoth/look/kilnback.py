"""The walker's model, a Kilnback: a boiler under overlapping shell plates, with stacks, tusks and one lens."""

import math
from functools import cache

import numpy as np

from actors.walker.build import LEGS, WalkerBuild
from beats.arrays import Array
from director.stage import Mesh
from director.stage.mesh import UV
from director.stage.shapes import box, lathe, loft, slab, sphere, tube
from scenes.hoth.look.palette import COPPER, IRON, IVORY, SHELL, SHELL_DARK, STEEL

HULL, HEAD, THIGHS, SHINS, FEET, BONES = 0, 1, slice(2, 6), slice(6, 10), slice(10, 14), 14
DRAWN_FOR = WalkerBuild()  # parts are written in this build's metres, and stretched to fit any other
# Each shell plate from the tail forward: its back edge, then the half width and the crest of its front edge.
PLATES = ((-8.3, 2.7, 0.6), (-6.7, 3.5, 2.1), (-4.4, 3.9, 3.2), (-1.9, 4.1, 3.9), (0.7, 4.0, 4.1), (3.3, 3.5, 3.2))
PROW = (5.8, 8.0)  # y of the foremost plate's two edges
STACKS = ((0.0, 1.4, 7.3), (0.0, -1.2, 6.3), (0.0, -3.7, 5.0))  # their mouths
SKULL_RADIUS = 1.65  # m, as written; its widest plates stand a little proud of this
LENS = (0.0, 3.75, 0.25)
BLOWN_OFF = (3, 4, 6)  # the plates that a wreck has lost


@cache
def kilnback(build: WalkerBuild, *, is_fine: bool, is_wreck: bool = False) -> Mesh:
    sides = 12 if is_fine else 6
    girth, length = build.leg_radius / DRAWN_FOR.leg_radius, build.bone / DRAWN_FOR.bone
    leg = (
        (THIGHS, _thigh(sides, is_fine).scaled(girth, girth, length)),
        (SHINS, _shin(sides, is_fine).scaled(girth, girth, length)),
        (FEET, _foot(sides, is_fine).scaled(build.pad_radius / DRAWN_FOR.pad_radius)),
    )
    return Mesh.joined(
        [
            _hull(sides, is_fine, is_wreck).scaled(*hull_stretch(build)).on_bone(HULL),
            _head(sides, is_fine).scaled(*head_stretch(build)).on_bone(HEAD),
            *(part.on_bone(bones.start + each) for bones, part in leg for each in LEGS),
        ]
    )


def hull_stretch(build: WalkerBuild) -> tuple[float, float, float]:
    depth = (build.height - build.belly) / (DRAWN_FOR.height - DRAWN_FOR.belly)
    return build.hull_width / DRAWN_FOR.hull_width, build.hull_length / DRAWN_FOR.hull_length, depth


def head_stretch(build: WalkerBuild) -> tuple[float, float, float]:
    girth = build.head_radius / SKULL_RADIUS
    return girth, build.chin_reach / DRAWN_FOR.chin_reach, girth


def _forward(mesh: Mesh) -> Mesh:
    """Turns what was spun about Z to point along +Y."""
    return mesh.turned(pitch=-90)


def _arch(y: float, half_width: float, crest: float, points: int, rake: float = 0.9) -> Array:
    """A section of the shell, from its left skirt over the keel to its right."""
    angles = np.linspace(math.pi + 0.42, -0.42, points)
    rise = np.sin(angles)
    x = half_width * np.cos(angles) * (1 - 0.16 * np.maximum(rise, 0) ** 2)
    z = -1.3 + np.where(rise > 0, (crest + 1.3) * rise, 3.4 * rise)
    return np.stack([x, y - rake * (rise - 0.4), z], axis=-1)


def _plate(back: Array, front: Array, colour: str, is_fine: bool) -> Mesh:
    """It flares over the plate behind, and ends in a copper rim."""
    centre = np.array([0, back[:, 1].mean(), -1.3])
    lip = centre + (back - centre) * (1.1, 1, 1.1) - (0, 0.35, 0)
    rim, middle = lip + (front - lip) * 0.11, (lip + front) / 2
    middle = middle + (middle - centre) * (0.035, 0, 0.035)
    under = centre + (lip - centre) * (0.8, 1, 0.8) + (0, 0.3, 0)
    face = loft([rim, middle, front], closed=False, crease=24 if is_fine else 60).painted(colour, gloss=0.5)
    face = face.shaded(lambda x, y, z: np.clip(0.85 + z * 0.09, 0.5, 1.15))
    face = face.shaded(lambda x, y, z: np.where(_is_among(face.points, front), 0.4, 1.0))
    edge = loft([lip, rim], closed=False).painted(COPPER, gloss=0.7, wear=0.5)
    return face + edge + loft([under, lip], closed=False).painted(IRON, wear=0)


def _is_among(points: Array, ring: Array) -> Array:
    return np.abs(points[:, None] - ring).sum(axis=-1).min(axis=-1) < 0.01


def _hull(sides: int, is_fine: bool, is_wreck: bool) -> Mesh:
    points = 13 if is_fine else 7
    edges = [y for y, _, _ in PLATES] + list(PROW)
    sizes = [(1.3, -0.9), *(plate[1:] for plate in PLATES), (2.2, 1.0)]
    arches = [_arch(y, *size, points) for y, size in zip(edges, sizes, strict=True)]
    parts = []
    for index in range(len(arches) - 1):
        if is_wreck and index in BLOWN_OFF:
            parts += [tube(arch * (0.9, 1, 0.9), 0.2, 4).painted(IRON) for arch in arches[index : index + 2]]
        else:
            parts.append(_plate(arches[index], arches[index + 1], SHELL if index % 2 else SHELL_DARK, is_fine))

    boiler = [(0, -8.4), (1.5, -8.0), (2.3, -6.5), (2.7, -3), (2.7, 3), (2.4, 6.5), (1.7, 8.3), (0, 8.6)]
    parts.append(_forward(lathe(boiler, sides)).moved(z=-1.7).painted(IRON, gloss=0.4))
    for index, (x, y, z) in enumerate(STACKS):
        flue = [(0.85, -4.6), (0.62, -2.4), (0.52, -0.8), (0.8, -0.25), (0.8, 0), (0.55, 0), (0, -0.7)]
        stack = lathe(flue, sides).painted(COPPER, gloss=0.6).shaded(lambda x, y, z: np.clip(0.1 - z * 0.6, 0.1, 1))
        if not (is_wreck and index < 2):
            parts.append(stack.turned(pitch=14).moved(x, y, z))
    for y in (-DRAWN_FOR.hip_reach, DRAWN_FOR.hip_reach):
        guard = lathe([(1.95, -0.9), (1.9, -0.2), (1.35, 0.75), (0, 1.2)], sides).painted(SHELL, gloss=0.5)
        guard += lathe([(0, -0.9), (2.05, -1.2), (2.05, -0.85), (1.9, -0.8)], sides).painted(COPPER, gloss=0.7)
        parts.append(guard.scaled(0.9, 1.1, 1).turned(roll=24).moved(DRAWN_FOR.hip_spread + 0.35, y, -2.75).mirrored())
    grate = box((0.3, 0.42, 0.8)).painted("#6a2aa8", glow=0.7, wear=0)
    grate = grate.shaded(lambda x, y, z: 0.75 - z * 1.7).turned(roll=38)
    parts += [grate.moved(2.08, y, -3.35).mirrored() for y in np.linspace(-2.6, 2.6, 6 if is_fine else 3)]
    if is_fine:
        hoop = _forward(lathe([(2.6, -0.18), (2.85, -0.14), (2.85, 0.14), (2.6, 0.18)], sides)).painted(COPPER)
        parts += [hoop.moved(0, y, -1.7) for y in (-3.3, 0, 3.3)]
        pipe = [(1.1, -5.5, -3.6), (1.2, -4.2, -4.4), (1.2, 4.2, -4.4), (1.1, 5.5, -3.6)]
        parts.append(tube(pipe, 0.2, 5).painted(COPPER, gloss=0.6).mirrored())
        spike = lathe([(0.34, -0.2), (0.26, 0.35), (0, 1.15)], 5).painted(IVORY, gloss=0.5, wear=0.3)
        for index, arch in enumerate(arches[1:-1], 1):
            if not (is_wreck and index in BLOWN_OFF):
                x, y, z = arch[-4] * (1.08, 1, 1.08)
                parts.append(spike.turned(pitch=25, roll=62).moved(x, y + 0.6, z).mirrored())
    return Mesh.joined(parts)


def _head(sides: int, is_fine: bool) -> Mesh:
    skull = [(0, -0.5), (1.7, 0.2), (1.95, 1.2), (1.75, 2.5), (1.25, 3.45), (0, 3.5)]
    frill = [(1.4, -0.1), (2.75, -0.55), (2.75, -0.35)]
    parts = [
        _neck(sides, is_fine),
        _forward(lathe(skull, sides, crease=28)).painted(SHELL, gloss=0.55).shaded(lambda x, y, z: 0.8 + z * 0.14),
        _forward(lathe(frill, sides).painted(COPPER, gloss=0.7)).scaled(0.9, 1, 0.9).moved(y=0.5, z=0.35),
        _forward(lathe([(2.75, -0.35), (1.7, 0.75)], sides))
        .painted(SHELL_DARK)
        .scaled(0.9, 1, 0.9)
        .moved(0, 0.5, 0.35),
    ]
    bezel = lathe([(1.2, -0.7), (1.12, 0.1), (0.86, 0.16), (0.8, -0.15)], sides).painted(COPPER, gloss=0.8, wear=0.3)
    lens = lathe([(0.82, -0.15), (0.42, 0.06)], sides).painted("#5a1a9a", gloss=1, glow=0.7, wear=0)
    lens += lathe([(0.42, 0.06), (0, 0.14)], sides).painted("#e3a6ff", glow=1.1, wear=0)
    parts.append(_forward(bezel + lens).moved(*LENS))
    curve = np.linspace(0, 1, 8 if is_fine else 4)
    across = 1.35 + 2.9 * curve - 3.5 * curve**2
    path = np.stack([across, 1.6 + 5.7 * curve, -0.8 - 4.3 * curve + 3.6 * curve**2], axis=-1)
    tusk = tube(path, 0.56 * (1 - curve**2) + 0.06, sides // 2 + 2).painted(IVORY, gloss=0.55, wear=0.4)
    parts.append(tusk.shaded(lambda x, y, z: np.clip(0.1 + y * 0.2, 0.4, 1)).mirrored())
    plough = slab([(0, 2.3), (-1.15, 0.3), (-1.0, -2.0), (1.0, -2.0), (1.15, 0.3)], 0.7, 0.3).painted(IRON, gloss=0.5)
    parts.append(plough.turned(pitch=-8).moved(0, 3.0, -1.45))
    if is_fine:
        horn = tube([(0, 1.6, 1.6), (0, 2.3, 2.5), (0, 3.3, 3.05)], (0.5, 0.3, 0.03), 6).painted(IVORY, wear=0.3)
        socket = tube([path[0] - (0.2, 0.5, -0.5), path[1]], (0.8, 0.68), 8).painted(COPPER, gloss=0.7)
        parts += [horn, socket.mirrored()]
    return Mesh.joined(parts)


def _neck(sides: int, is_fine: bool) -> Mesh:
    """A ball of stepped collars, which fills the gap however the head turns."""
    steps = np.linspace(-2.0, 0.4, 6 if is_fine else 2).tolist()
    collars = [(math.sqrt(1.8**2 - (y + 0.3) ** 2) + lip, y + lip * 0.1) for y in steps for lip in (-0.14, 0.1)]
    return _forward(lathe([(0, -2.1), *collars], sides)).painted(SHELL_DARK, gloss=0.5)


def _thigh(sides: int, is_fine: bool) -> Mesh:
    """Hangs from the hip along −Z, as the shin does from the knee."""
    bone = DRAWN_FOR.bone
    haunch = lathe([(0, -6.3), (0.9, -6.2), (1.25, -4.4), (1.6, -1.8), (1.35, 0), (0, 0.8)], sides // 2 + 2, crease=25)
    haunch = (
        haunch.scaled(0.86, 1.22, 1).painted(SHELL, gloss=0.5).shaded(lambda x, y, z: np.clip(0.35 - z * 0.2, 0.3, 1))
    )
    parts = [haunch, lathe([(0.62, -bone), (0.62, -6)], sides).painted(IRON, gloss=0.6)]
    if is_fine:
        band = lathe([(0.6, -6.5), (0.95, -6.4), (1.02, -5.8), (0.9, -5.7)], sides).scaled(0.86, 1.22, 1)
        rod = tube([(0, -1.5, -1.5), (0, -0.85, -bone + 0.3)], 0.17, 5).painted("#59616c", gloss=0.9, wear=0)
        ridge = tube([(0, 1.75, -1.4), (0, 1.5, -4.3), (0, 1.1, -5.9)], 0.2, 4).painted(COPPER, gloss=0.7)
        louvre = box((0.3, 1.1, 0.2)).painted(IRON, wear=0).turned(roll=-25)
        parts += [louvre.moved(1.2 - 0.055 * step, 0, -2.3 - 0.45 * step).mirrored() for step in range(4)]
        parts += [band.painted(COPPER, gloss=0.7), rod, ridge]
    return Mesh.joined(parts)


def _shin(sides: int, is_fine: bool) -> Mesh:
    """Pale where the cable lies, so that the strands stand out."""
    bone = DRAWN_FOR.bone
    greave = lathe([(0.7, -5.7), (0.88, -5.4), (0.91, -2.5), (0.9, -0.6)], sides).painted(STEEL, gloss=0.6)
    # Its plating runs lengthwise, since a seam across it would pass for a strand.
    greave.vertices[:, UV] = greave.vertices[:, UV][:, ::-1] * (0.17, 2.7) + (1.35, 0)
    fetlock = lathe([(0, -bone + 0.9), (1.2, -bone + 1.2), (1.05, -6.4), (0.72, -5.6)], sides, crease=25)
    parts = [
        greave.shaded(lambda x, y, z: np.interp(z, (-5.4, -2.5, -0.6), (0.35, 0.8, 0.3))),
        fetlock.painted(SHELL, gloss=0.5),
    ]
    parts.append(sphere(0.98, sides + 4 * is_fine).painted(IRON, gloss=0.6))
    if is_fine:
        cap = lathe([(0, -0.1), (0.85, 0), (0.62, 0.42), (0.2, 0.7), (0, 1.3)], sides).painted(COPPER, gloss=0.7)
        cuff = lathe([(0.8, -5.95), (1.02, -5.85), (1.02, -5.55), (0.8, -5.45)], sides).painted(COPPER, gloss=0.7)
        parts += [cap.turned(pitch=-62).moved(0, 0.55, 0.3), cuff]
    return Mesh.joined(parts)


def _foot(sides: int, is_fine: bool) -> Mesh:
    """Three talons and a spur."""
    path, radii = [(0, 0.2, 1.05), (0, 1.1, 0.8), (0, 1.75, 0.3), (0, 2.1, -0.2)], (0.55, 0.56, 0.4, 0.08)
    step = 1 if is_fine else 3
    talon = tube(path[::step], radii[::step], sides // 2).painted(IRON, gloss=0.5)
    heel = lathe([(0, -0.2), (1.15, -0.2), (1.2, 0.35), (1.0, 0.8), (0.9, 1.6)], sides).painted(IRON, gloss=0.4)
    foot = Mesh.joined([heel, *(talon.turned(heading) for heading in (-52, 0, 52, 180))])
    return foot.shaded(lambda x, y, z: np.interp(z, (-0.1, 0.25), (22, 1)))  # caked with snow
