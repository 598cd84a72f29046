"""The fireball, the parts that it throws, and what burns and lies about after it."""

import math
from functools import cache, lru_cache

import numpy as np

from actors.geometry import Point, along, between
from actors.terrain import Terrain
from beats import Moment
from beats.arrays import Array
from director.stage import Material, Mesh, Scenery
from director.stage.shapes import slab, tube
from scenes.hoth.look import puffs
from scenes.hoth.look.debris import Throw, scattered
from scenes.hoth.look.marks import SCORCH, Marks
from scenes.hoth.look.palette import RUST, SHELL
from scenes.hoth.look.rig import last_cue
from scenes.hoth.look.surfaces import plating
from scenes.hoth.setting import MOST_WRECKS, Setting

SHARDS, SMOKING_SHARDS = 22, 7
TRAIL_SECONDS, TRAIL = 0.9, np.linspace(0, 1, 8)  # each point's fraction of those seconds
SETTLED = 7.0  # s by which everything has landed and its trail has gone
CHARRING = 0.35  # s
HEAD_START = 0.06  # s; it sorts a shard's smoke before or behind the hot core
FIRELIGHT, FLASH, FLASH_LASTS = "#ffab6b", "#fff4e4", 0.14  # the last is seconds
HEAD_CLEARANCE, PLATE_CLEARANCE = 1.3, 0.7  # m above the snow, of a thrown part's pivot
HEAD_REST, PLATE_REST = (0, -6, 425), (0, 440, 12)  # how each lies: on its cheek or on its edge, after a whole turn
FIRES = ((0.0, 0.9), (0.55, 1.2), (1.35, 0.6))  # the fraction of the way from neck to hull, and the size


class Wrecks:
    def __init__(self, scenery: Scenery, setting: Setting, marks: Marks) -> None:
        self._scenery, self._setting, self._marks = scenery, setting, marks
        self._shards = scenery.batch(_torn_plate(), Material(plating(), 4.0, casts_shadow=False))

    def show(self, moment: Moment, name: str, distance: float) -> None:
        """Draw all but the walker's own parts."""
        if not (kill := last_cue(moment, "fireball", name)):
            return
        cue, age = kill[0], kill[1] + SETTLED * kill[0].skipped
        neck, hull = np.array(cue["position"]), moment[f"{name}.hull"]
        x, y, z = (neck + (hull - neck) * 0.35).tolist()
        ground, heart = self._setting.terrain.height(x, y), (x, y, z + 2)
        if age < SETTLED:
            self._explode(heart, ground, age, cue.tick)
        clear = min(4 * (1 - distance / self._setting.field.sight), 1.0)
        if clear <= 0:
            return
        burst = self._scenery.particles.burst
        burst(puffs.COLUMN, (x, y, z + 5), age - 0.9, cue.tick, opacity=clear)
        for index, (fraction, size) in enumerate(FIRES):
            place = neck + (hull - neck) * fraction + (0, 0, 1.0 + fraction)
            burst(puffs.FLAMES, place.tolist(), age - 0.5, cue.tick + index, scale=size, opacity=clear * clear)
        flicker = 1 + 0.2 * math.sin(age * 17) * math.sin(age * 7.3)
        if age < FLASH_LASTS:
            self._scenery.flash((x, y, z + 9), FLASH, 16 * (1 - age / FLASH_LASTS / 2), 24)
        else:
            self._scenery.flash(
                (x, y, z + 6), FIRELIGHT, 4.5 * math.exp(-age * 1.7) + 0.55 * flicker, 7 + 13 / (1 + age)
            )
        self._marks.add(SCORCH, (x, y), 27, 30, min(age * 5, 0.92))
        self._marks.add(SCORCH, (hull[0], hull[1] - 3), 15, 19, min(age * 5, 0.95))  # it grounds the hull and legs
        self._throw_shards(cue.tick, heart, age)

    def throw_parts(self, moment: Moment, name: str, places: Array, turns: Array, thrown: tuple[int, ...]) -> float:
        """Move the `thrown` bones, the head first, to where the blast has put them. Returns the seconds since it."""
        if not (kill := last_cue(moment, "fireball", name)):
            return math.inf
        cue, age, bones = kill[0], kill[1] + SETTLED * kill[0].skipped, list(thrown)
        throw = _parts(cue.tick, places[bones])
        path, turned, landing = throw.flight(self._setting.terrain, np.array([age]))
        rest = np.where(np.arange(len(bones))[:, None], PLATE_REST, HEAD_REST) * (0, 1, 1)
        flown = np.minimum(age / landing, 1.0)[:, None]
        places[bones] = path[:, 0]
        turns[bones] += turned[:, 0] + (rest - turns[bones] * (0, 1, 1)) * flown
        burst = self._scenery.particles.burst
        for index, ((x, y, z), since) in enumerate(zip(path[:, 0].tolist(), (age - landing).tolist(), strict=True)):
            burst(puffs.THUD, (x, y, z - 0.5), since, cue.tick + index, floor=z - HEAD_CLEARANCE)
        burst(puffs.FLAMES, path[0, 0].tolist(), age, cue.tick + 9, scale=0.6)
        return age

    def _explode(self, heart: Point, ground: float, age: float, seed: int) -> None:
        burst, (x, y, z) = self._scenery.particles.burst, heart
        for index, thrown in enumerate(_shards(seed, heart).velocity[:SMOKING_SHARDS].tolist()):
            burst(puffs.SHARD_SMOKE, along(heart, thrown, HEAD_START), age, seed + index, velocity=thrown)
        burst(puffs.SHOCK, (x, y, ground + 1), age, seed, floor=ground)
        burst(puffs.PALL, along(heart, between(heart, self._scenery.view.eye), -0.02), age, seed + 1, floor=z)
        burst(puffs.BILLOWS, heart, age, seed, floor=ground)
        burst(puffs.CROWN, heart, age - 0.18, seed + 2, velocity=(0, 0, 18), floor=ground)
        burst(puffs.EMBERS, heart, age, seed, floor=ground)
        burst(puffs.BLAST_FLASH, along(heart, between(heart, self._scenery.view.eye), 0.15), age)

    def _throw_shards(self, seed: int, heart: Point, age: float) -> None:
        path, turns = _flights(self._setting.terrain, seed, heart, min(age, SETTLED))
        self._shards.place(path[:, 0], turns, scale=0.3 + (np.arange(SHARDS) * 0.37 % 1) ** 2 * 0.7, char=0.7)
        if age < SETTLED:
            fading = (1 - TRAIL) * max(min(2 * age - 0.5, 0.55, 1 - age / 3.5), 0)
            self._scenery.ribbons.line(path[::2], "#38343a", 0.4 + 1.7 * TRAIL, opacity=fading, style="mist")


def _parts(seed: int, starts: Array) -> Throw:
    """The head goes on down the line of march, and the plates go to either side in turn."""
    random, count = np.random.default_rng(seed), len(starts)
    aside = random.uniform(5, 11, count) * (-1) ** np.arange(count)
    velocity = np.stack([aside, np.linspace(5, -5, count), random.uniform(15, 25, count)], axis=-1)
    velocity[0] = random.uniform(-4, 4), 8.0, 14.0
    clearance = np.where(np.arange(count), PLATE_CLEARANCE, HEAD_CLEARANCE)
    return Throw(starts, velocity, random.uniform(-90, 90, (count, 3)) * (1, 0, 0), clearance)


@lru_cache(maxsize=2 * MOST_WRECKS)
def _shards(seed: int, heart: Point) -> Throw:
    return scattered(seed, np.array(heart), SHARDS, (12, 40), (14, 40))


@lru_cache(maxsize=2 * MOST_WRECKS)  # settled shards lie still
def _flights(terrain: Terrain, seed: int, heart: Point, age: float) -> tuple[Array, Array]:
    """Each shard's trail, from where it is now, and its attitude. It lands nearly flat."""
    throw = _shards(seed, heart)
    path, turned, landing = throw.flight(terrain, age - TRAIL_SECONDS * TRAIL)
    return path, turned[:, 0] - throw.spin * (landing[:, None] + 0.05) * (0, 1, 1)


@cache
def _torn_plate() -> Mesh:
    """Two torn panels, bent about a rib."""
    panel = slab([(0, -1.2), (1.1, -1.2), (1.3, -0.2), (0.7, 0.9), (0, 1.3)], 0.08).painted(SHELL)
    rib = tube([(0, -2, 0.4), (0, -1.2, 0), (0, 1.7, 0.1)], 0.12, 3).painted(RUST)
    return panel.turned(roll=15) + panel.scaled(0.6).turned(180, roll=35) + rib
