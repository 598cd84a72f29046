"""What the flight defends: a beacon tower among huts and wind turbines."""

import math
from functools import cache

import numpy as np

from beats import Moment
from director.stage import Material, Mesh, Puffs, Scenery
from director.stage.shapes import lathe, slab, tube
from scenes.hoth.look.palette import CREAM, CRIMSON, IRON, STEEL, TURQUOISE
from scenes.hoth.look.surfaces import plating
from scenes.hoth.setting import Setting

TOWER, MAST = 96.0, 46.0  # m
TURBINES = ((-150, 10), (-95, -25), (90, -20), (140, 15), (200, -5))  # m from the tower
HUTS = ((-42, -18, 15), (38, -24, 12), (-14, -44, 9), (62, 8, 17), (-66, 12, 11))  # and their radius
LAMP = Puffs("flare", 1, 2.0, (20, 20), (TURQUOISE, TURQUOISE), speed=0, least_pixels=9)


class Station:
    def __init__(self, scenery: Scenery, setting: Setting) -> None:
        self._scenery = scenery
        terrain, (x, y) = setting.terrain, setting.field.generator
        self._foot = np.array([x, y, terrain.height(x, y) - 2])
        self._hubs = self._foot + np.array([(dx, dy - 2, MAST) for dx, dy in TURBINES])
        landmark = Material(plating(), 22.0, frost=0.45, haze=0.42, casts_shadow=False)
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
    heights = np.linspace(0, TOWER - 16, 6)
    radii = 5 + 9 * (1 - heights / heights[-1]) ** 2
    parts = [
        lathe([(radii[band], heights[band]), (radii[band + 1], heights[band + 1])], 10).painted(
            (CRIMSON, CREAM)[band % 2]
        )
        for band in range(len(heights) - 1)
    ]
    top = lathe([(5, -17), (9, -14), (9, -12), (0, -12)], 10).painted(IRON)
    top += lathe([(4.5, -12), (4.5, -5)], 10).painted(TURQUOISE, glow=1.0)
    top += lathe([(0, -5), (7, -5), (1, 0), (0, 9)], 10).painted(CRIMSON)
    hut = lathe([(1, 0), (1, 0.3)], 10).painted(CRIMSON)
    hut += lathe([(1, 0.3), (0.85, 0.55), (0.45, 0.72), (0, 0.76)], 10).painted(STEEL)
    parts += [top.moved(z=TOWER), *(hut.scaled(radius).moved(x, y) for x, y, radius in HUTS)]
    parts += [tube([(x, y, 0), (x, y, MAST + 1)], (1.8, 0.9), 5).painted(STEEL) for x, y in TURBINES]
    return Mesh.joined(parts)


def _rotor() -> Mesh:
    blade = slab([(0, 0), (1.5, 4), (0.2, 20), (-0.7, 4)], 0.5).turned(pitch=90).painted(CREAM, wear=0)
    return Mesh.joined(blade.turned(roll=angle) for angle in (0, 120, 240))
