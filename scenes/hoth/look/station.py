"""What the flight defends: a beacon tower among huts and wind turbines."""

import math
from functools import cache

import numpy as np

from beats import Moment
from director.stage import Material, Mesh, Puffs, Scenery
from director.stage.shapes import lathe, slab, tube
from scenes.hoth.look.palette import CONCRETE, CREAM, EXHAUST, IRON, STEEL
from scenes.hoth.look.surfaces import plating
from scenes.hoth.setting import Setting

TOWER, MAST = 96.0, 46.0  # m
TURBINES = ((-150, 10), (-95, -25), (90, -20), (140, 15), (200, -5))  # m from the tower
HUTS = ((-42, -18, 15), (38, -24, 12), (-14, -44, 9), (62, 8, 17), (-66, 12, 11))  # and their radius
LAMP = Puffs("flare", 1, 2.0, (12, 12), (EXHAUST, EXHAUST), speed=0, least_pixels=6)


class Station:
    def __init__(self, scenery: Scenery, setting: Setting) -> None:
        self._scenery = scenery
        terrain, (x, y) = setting.terrain, setting.field.generator
        self._foot = np.array([x, y, terrain.height(x, y) - 2])
        self._hubs = self._foot + np.array([(dx, dy - 2, MAST) for dx, dy in TURBINES])
        landmark = Material(plating(), 22.0, frost=0.45, haze=0.6, casts_shadow=False)
        self._buildings, self._rotors = scenery.batch(_buildings(), landmark), scenery.batch(_rotor(), landmark)

    def show(self, moment: Moment) -> None:
        scenery = self._scenery
        if scenery.sees(self._foot, 240):
            self._buildings.place(self._foot)
            spin = [(0, 0, moment.game_time * 50 % 360 + 41 * index) for index in range(len(TURBINES))]
            self._rotors.place(self._hubs, spin)
            scenery.particles.burst(
                LAMP, self._foot + np.array([0, 0, TOWER - 7]), 0.6 + 0.5 * math.sin(moment.game_time * 2)
            )


@cache
def _buildings() -> Mesh:
    shaft = lathe([(13, 0), (9, 12), (5.5, 16), (3.6, TOWER - 16)], 6, crease=15).painted(CONCRETE)
    parts = [shaft.shaded(lambda x, y, z: 0.55 + 0.45 * z / TOWER)]
    parts += [lathe([(0, z), (7.5, z), (7.5, z + 1), (0, z + 1)], 6).painted(IRON) for z in (44, 66)]
    parts += [tube([(x, y, 0), (0, 0, 66)], 0.25, 3).painted(IRON) for x, y in ((-44, -12), (44, -12), (0, 46))]
    top = lathe([(3.6, -17), (6, -14), (6, -9), (0, -9)], 6).painted(IRON)
    top += lathe([(2.4, -9), (2.4, -6)], 6).painted(EXHAUST, glow=0.8)
    top += lathe([(0, -6), (4, -6), (0.5, -4), (0, 16)], 6).painted(IRON)
    hut = lathe([(1, 0), (0.9, 0.34), (0.5, 0.42), (0, 0.44)], 6, crease=15).scaled(1.4, 0.8, 1).painted(CONCRETE)
    parts += [top.moved(z=TOWER), *(hut.scaled(radius).moved(x, y) for x, y, radius in HUTS)]
    parts += [tube([(x, y, 0), (x, y, MAST + 1)], (1.8, 0.9), 5).painted(STEEL) for x, y in TURBINES]
    return Mesh.joined(parts)


def _rotor() -> Mesh:
    blade = slab([(0, 0), (1.5, 4), (0.2, 20), (-0.7, 4)], 0.5).turned(pitch=90).painted(CREAM, wear=0)
    return Mesh.joined(blade.turned(roll=angle) for angle in (0, 120, 240))
