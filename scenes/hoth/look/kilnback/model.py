"""The whole Kilnback: its bones, and how they are posed from the rig's parts."""

from functools import cache

import numpy as np

from actors.geometry import cross, hpr_of, normalized
from actors.walker.build import LEGS, WalkerBuild
from beats.arrays import Array
from director.stage import Material, Mesh, Scenery
from scenes.hoth.look.kilnback import head, hull, legs
from scenes.hoth.look.kilnback.detail import DRAWN_FOR, Detail
from scenes.hoth.look.rig import FEET, HEAD, HULL, PARTS, SHINS, THIGHS
from scenes.hoth.look.surfaces import plating

# These bones follow the rig's own parts.
PLATES = slice(len(PARTS), len(PARTS) + hull.PLATES)
CYLINDERS, RODS = (slice(PLATES.stop + first, PLATES.stop + first + len(LEGS)) for first in (0, len(LEGS)))
BONES = RODS.stop
BLOWN_OFF = [PLATES.start + index for index in (6, 5, 4, 3)]  # the plates that a wreck has lost


class Kilnback:
    """Draws any number of walkers. Each is posed by `bones`, which the caller may break up, and then placed."""

    thrown = (HEAD, *BLOWN_OFF)

    def __init__(self, scenery: Scenery, build: WalkerBuild) -> None:
        self._batch = scenery.batch([kilnback(build, each) for each in Detail], Material(plating(), 7.0, frost=0.55))
        self._ribs = scenery.batch(_ribs(build), Material(plating(), 7.0, casts_shadow=False))
        self._plate_centres = _plate_centres(build)
        self._ram_ends = np.array(legs.RAM_ENDS) * _leg_stretch(build)
        self.stacks = np.array(list(hull.STACKS.values())) * _hull_stretch(build)
        self.lens = np.array(head.LENS) * _head_stretch(build)

    def bones(self, places: Array, axes: Array) -> tuple[Array, Array]:
        """Each bone's position and its heading, pitch and roll, from the rig's parts."""
        tops, ends = (
            places[part] + end @ axes[part] for part, end in zip((THIGHS, SHINS), self._ram_ends, strict=True)
        )
        ways = normalized(np.concatenate([ends - tops, tops - ends]))
        rights = np.tile(axes[THIGHS, 0], (2, 1))
        rams = np.stack([rights, ways, cross(rights, ways)], axis=1)
        plates = places[HULL] + self._plate_centres @ axes[HULL]
        all_axes = np.concatenate([axes, axes[[HULL] * hull.PLATES], rams])
        return np.concatenate([places, plates, tops, ends]), hpr_of(all_axes)

    def place(self, slot: int, places: Array, turns: Array, detail: Detail, char: float) -> None:
        burnt = np.full(BONES, 0.45 * char)
        burnt[[HULL, HEAD]], burnt[PLATES], burnt[THIGHS] = 0.9 * char, 0.8 * char, 0.68 * char
        self._batch.place(places, turns, glow=float(not char), char=burnt, level=detail)
        if char:
            self._ribs.place(places[HULL], turns[HULL], char=0.7)


@cache
def kilnback(build: WalkerBuild, detail: Detail) -> Mesh:
    stretch, leg = _hull_stretch(build), _leg_stretch(build)
    by_leg = [
        (THIGHS, legs.thigh(detail).scaled(*leg)),
        (SHINS, legs.shin(detail).scaled(*leg)),
        (FEET, legs.foot(detail).scaled(build.pad_radius / DRAWN_FOR.pad_radius)),
    ]
    if detail:
        by_leg += zip(
            (CYLINDERS, RODS), (part.scaled(leg[0], leg[2], leg[0]) for part in legs.ram(detail)), strict=True
        )
    parts = [
        hull.body(detail).scaled(*stretch).on_bone(HULL),
        head.head(detail).scaled(*_head_stretch(build)).on_bone(HEAD),
    ]
    parts += [part.on_bone(bones.start + each) for bones, part in by_leg for each in LEGS]
    for index, centre in enumerate(_plate_centres(build)):
        parts.append(hull.plate(index, detail).scaled(*stretch).moved(*-centre).on_bone(PLATES.start + index))
    return Mesh.joined(parts)


@cache
def _ribs(build: WalkerBuild) -> Mesh:
    return hull.ribs().scaled(*_hull_stretch(build))


def _plate_centres(build: WalkerBuild) -> Array:
    return np.array([hull.plate_centre(index) for index in range(hull.PLATES)]) * _hull_stretch(build)


def _hull_stretch(build: WalkerBuild) -> tuple[float, float, float]:
    depth = (build.height - build.belly) / (DRAWN_FOR.height - DRAWN_FOR.belly)
    return build.hull_width / DRAWN_FOR.hull_width, build.hull_length / DRAWN_FOR.hull_length, depth


def _head_stretch(build: WalkerBuild) -> tuple[float, float, float]:
    girth = build.head_radius / head.SKULL_RADIUS
    return girth, build.chin_reach / DRAWN_FOR.chin_reach, girth


def _leg_stretch(build: WalkerBuild) -> tuple[float, float, float]:
    girth = build.leg_radius / DRAWN_FOR.leg_radius
    return girth, girth, build.bone / DRAWN_FOR.bone
