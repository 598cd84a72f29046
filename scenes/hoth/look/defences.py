"""The defenders' line: a rampart with troops behind it, gun towers that track and fire, and outposts on the plain."""

import math
from dataclasses import replace
from functools import cache

import numpy as np

from actors.geometry import along, bearing, direction, elevation
from beats import Moment
from director.stage import Material, Mesh, Scenery
from director.stage.shapes import lathe, loft, slab
from scenes.hoth.battle.defenders import GUN_HEIGHT, GUNS, gun_places
from scenes.hoth.look import puffs
from scenes.hoth.look.fittings import block, forward, rod, upright
from scenes.hoth.look.palette import AIRFRAME, CREAM, CRIMSON, FLIGHT_SUIT, IRON, SNOW, STEEL
from scenes.hoth.look.surfaces import plating
from scenes.hoth.setting import Setting

WALL_REACH, WALL_SECTION, WALL_SEEN = 420.0, 40.0, 420.0  # m to each side; m; m
BARREL = 7.0  # m
AIM_HELD, RECOIL, RECOVERS = 12.0, 1.3, 0.7  # s that a gun stays on its last target; m; s
RESTING_AIM = (180.0, 2.0)  # heading and pitch
OUTPOST_XS = (-130.0, 0.0, 130.0)  # between the walkers' files
OUTPOST_GAP, OUTPOSTS_SEEN = 240.0, 230.0  # m


class Defences:
    def __init__(self, scenery: Scenery, setting: Setting) -> None:
        self._scenery, self._sight, field = scenery, setting.field.sight, setting.field
        material, random = Material(plating(), 6.0, frost=0.45), np.random.default_rng(8)
        x = np.arange(-WALL_REACH, WALL_REACH + 1, WALL_SECTION)
        self._sections = np.stack([x, field.trench + 0 * x, setting.terrain.heights(x, field.trench + 0 * x)], axis=-1)
        rise = setting.terrain.heights(x + WALL_SECTION / 2, self._sections[:, 1]) - setting.terrain.heights(
            x - WALL_SECTION / 2, self._sections[:, 1]
        )
        self._leans = np.stack([0 * x, 0 * x, -np.degrees(rise / WALL_SECTION)], axis=-1)
        self._wall, self._towers = scenery.batch(_wall(), material), scenery.batch(_tower(), material)
        self._guns = dict(zip(GUNS, gun_places(setting), strict=True))

        x, y = (each.ravel() for each in np.meshgrid(OUTPOST_XS, np.arange(field.back, field.trench - 50, OUTPOST_GAP)))
        x, y = x + random.uniform(-9, 9, len(x)), y + random.uniform(-45, 45, len(y))
        self._camps = np.stack([x, y, setting.terrain.heights(x, y)], axis=-1)
        self._camp_turns = random.uniform(0, (360, 0, 0), (len(x), 3))
        self._outposts = scenery.batch(_outpost(), replace(material, casts_shadow=False))

    def show(self, moment: Moment) -> None:
        scenery = self._scenery
        for batch, places, turns, reach in (
            (self._wall, self._sections, self._leans, WALL_SEEN),
            (self._outposts, self._camps, self._camp_turns, OUTPOSTS_SEEN),
        ):
            ranges = np.linalg.norm(places - scenery.view.eye, axis=1)
            seen = [
                each for each in np.flatnonzero(ranges < reach).tolist() if scenery.sees(places[each], WALL_SECTION)
            ]
            sunk = np.maximum(ranges[seen, None] / reach - 0.85, 0) * (0, 0, 25)  # so that none pops into view
            batch.place(places[seen] - sunk, turns[seen])
        self._show_guns(moment)

    def _show_guns(self, moment: Moment) -> None:
        scenery = self._scenery
        seen = {name: place for name, place in self._guns.items() if scenery.sees(place, 4 * BARREL)}
        shots = {
            cue["by"]: (cue, age) for cue, age in moment.recent("bolt", AIM_HELD if seen else 0) if cue["by"] in seen
        }
        for name, place in seen.items():
            (heading, pitch), kick = RESTING_AIM, 0.0
            if name in shots:
                cue, age = shots[name]
                heading, pitch = bearing(*cue["velocity"][:2]), elevation(*cue["velocity"])
                kick, muzzle = RECOIL * max(1 - age / RECOVERS, 0) ** 2, along(place, direction(heading, pitch), BARREL)
                for kind in (puffs.MUZZLE_SMOKE, puffs.MUZZLE_FLASH):
                    scenery.particles.burst(kind, muzzle, age, cue.tick)
            if math.dist(place, scenery.view.eye) < self._sight:
                places = place, place, along(place, direction(heading, pitch), -kick)
                self._towers.place(places, ((0, 0, 0), (heading, 0, 0), (heading, pitch, 0)))


@cache
def _tower() -> Mesh:
    """About the barrel's pivot. Its bones are the base, the turret and the barrels."""
    base = upright(lathe([(3.6, -GUN_HEIGHT - 1), (2.5, -1.9), (3.0, -1.7), (3.0, -1.4), (0, -1.4)], 8, crease=15))
    berm = lathe(
        [(8.5, -GUN_HEIGHT - 0.6), (5.8, 0.3 - GUN_HEIGHT), (4.6, 1.1 - GUN_HEIGHT), (3, 1.2 - GUN_HEIGHT)],
        12,
        crease=80,
    ).painted(SNOW, wear=0)
    turret = upright(lathe([(2.2, -1.4), (2.3, 0.2), (1.4, 1.3), (0, 1.45)], 6, crease=15)).scaled(1, 1.2, 1)
    band = lathe([(2.28, -0.75), (2.32, -0.25)], 6, crease=15).scaled(1, 1.2, 1).painted(CRIMSON)
    turret = turret.painted(AIRFRAME, gloss=0.3) + band + rod((1, -1.2, 1), (1, -1.5, 4.5), 0.05).painted(IRON)
    barrel = forward(
        lathe([(0.42, 1), (0.42, 3.4), (0.2, 3.5), (0.18, BARREL - 0.7), (0.33, BARREL - 0.6), (0, BARREL)], 5)
    )
    barrels = barrel.painted(IRON, gloss=0.5).moved(0.6).mirrored()
    return base.painted(STEEL) + berm + turret.on_bone(1) + barrels.on_bone(2)


@cache
def _wall() -> Mesh:
    """One section: a bank of packed snow with plates on its crest, and the troops behind it."""
    random, half = np.random.default_rng(1), WALL_SECTION / 2
    section = np.array([(0, -4.5, -0.6), (0, -1.2, 1.25), (0, 0.1, 1.35), (0, 0.6, -0.6)])
    rings = [
        section * (1, 1, 1 if abs(x) == half else random.uniform(0.85, 1.25)) + (x, 0, 0)
        for x in np.linspace(half, -half, 9)
    ]
    parts = [
        loft(rings, closed=False).painted(SNOW, wear=0),
        block(WALL_SECTION, 2.6, 0.5).painted(IRON, wear=0).moved(0, 1.9, -0.1),
    ]
    parts += [block(2.6, 0.15, 1.0).painted(AIRFRAME).turned(pitch=-12).moved(x, -0.6, 1.6) for x in (-15, -5, 5, 15)]
    parts += [_trooper().turned(180 + random.normal(0, 15)).moved(x, 1.1, 0.35) for x in (-17.5, -11, -8.5, 1.5, 9, 12)]
    return Mesh.joined([*parts, _flag(6.0).moved(0, 3.5)])


@cache
def _outpost() -> Mesh:
    """An abandoned camp, too low to fly into: a crawler, crates, drums and a line of route flags."""
    track = (
        slab([(-0.1, -1.9), (0.75, -2.3), (0.75, 2.3), (-0.1, 1.9)], 0.55).turned(roll=-90).painted(IRON).moved(0.95)
    )
    crawler = track.mirrored() + block(1.9, 4.0, 0.7).painted(STEEL).moved(z=0.95)
    crawler += block(1.8, 1.6, 0.8).painted(STEEL).moved(0, 0.9, 1.7) + block(1.84, 1.3, 0.38).painted(
        IRON, gloss=0.9, wear=0
    ).moved(0, 1.08, 1.78)
    crate, drum = (
        block(1.5, 0.9, 0.9).painted(AIRFRAME),
        lathe([(0.32, -0.2), (0.32, 0.9), (0, 0.9)], 5).painted(CRIMSON),
    )
    parts = [
        crawler.turned(20, 0, 5),
        crate.moved(4, 1, 0.3),
        crate.turned(35).moved(4.6, -0.8, 0.3),
        crate.turned(12).moved(4.2, 0.6, 1.2),
    ]
    parts += [drum.moved(-3, -2), drum.moved(-3.6, -1.5), *(_flag(2.4).moved(7 + 0.6 * y, y) for y in (-8, -3, 6, 11))]
    return Mesh.joined(parts)


def _flag(height: float) -> Mesh:
    cloth = slab([(0, 0), (0, 0.2), (-0.45, 0.08)], 0.01).turned(pitch=90).scaled(height).painted(CRIMSON, wear=0)
    return rod((0, 0, -0.5), (0, 0, height), 0.03 + height / 150).painted(IRON) + cloth.moved(z=height * 0.8)


@cache
def _trooper() -> Mesh:
    body = lathe([(0.2, 0), (0.3, 1.4), (0, 1.55)], 4).scaled(1.1, 0.7, 1).painted(FLIGHT_SUIT, wear=0)
    helmet = lathe([(0.1, 1.48), (0.17, 1.65), (0, 1.8)], 4).painted(CREAM, wear=0)
    return body + helmet + rod((0.15, 0, 1.3), (0.15, 0.9, 1.4), 0.04).painted(IRON)
