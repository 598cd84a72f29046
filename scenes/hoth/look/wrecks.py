"""The fireball, and what burns and lies about after it."""

import math
from functools import lru_cache

import numpy as np

from actors.geometry import Point, along
from actors.terrain import Terrain
from beats import Moment
from beats.arrays import Array
from beats.takes.channels import GAME_TIME
from director.stage import Material, Mesh, Scenery
from director.stage.shapes import slab, tube
from scenes.hoth.look import puffs
from scenes.hoth.look.marks import SCORCH, Marks
from scenes.hoth.look.palette import COPPER, SHELL
from scenes.hoth.look.surfaces import plating
from scenes.hoth.setting import MOST_WRECKS, Setting

SHARDS, GRAVITY = 14, 16.0  # m/s²
TRAIL_SECONDS, TRAIL = 1.1, np.linspace(0, 1, 9)  # each point's share of those seconds
SETTLED = 6.5  # s by which every shard has landed and its trail has gone
HEAD_START = 0.06  # s; it sorts a shard's smoke before or behind the hot core
FIRELIGHT = "#ff9c55"


class Wrecks:
    def __init__(self, scenery: Scenery, setting: Setting, marks: Marks) -> None:
        self._scenery, self._setting, self._marks = scenery, setting, marks
        self._shards = scenery.batch(_torn_plate(), Material(plating(), 4.0))

    def show(self, moment: Moment, name: str, distance: float) -> float:
        """Draw all but the wreck's own model, and return the seconds for which it has burned."""
        cues = reversed(moment.take.cues_named("fireball"))
        cue = next((each for each in cues if each.tick <= moment.tick and each["actor"] == name), None)
        if cue is None:
            return math.inf
        age = moment.game_time - moment.take.stored[GAME_TIME].item(cue.tick) + SETTLED * cue.skipped
        x, y, z = cue["position"]
        ground, burst, seed = self._setting.terrain.height(x, y), self._scenery.particles.burst, cue.tick
        heart = (x, y - 3, z + 3)
        burst(puffs.BLAST_FLASH, heart, age)
        smoking = SHARDS if self._scenery.quality.detail else SHARDS // 2
        for index, thrown in enumerate(_shards(seed)[0][:smoking].tolist()):
            burst(puffs.SHARD_SMOKE, along(heart, thrown, HEAD_START), age, seed + index, velocity=thrown)
        burst(puffs.BILLOWS, heart, age, seed, floor=ground)
        burst(puffs.GROUND_FIRE, (x, y, ground + 2), age, seed + 1, floor=ground)
        burst(puffs.EMBERS, heart, age, seed, floor=ground)
        burst(puffs.SHOCK, (x, y, ground + 1), age, seed, floor=ground)
        clear = min(4 * (1 - distance / self._setting.field.sight), 1.0)
        if clear <= 0:
            return age
        burst(puffs.COLUMN, (x, y - 3, z + 9), age - 0.8, seed, opacity=clear)
        burst(puffs.FLAMES, (x, y - 2.5, z + 4), age - 0.7, seed, opacity=clear * clear)
        flicker = 1 + 0.2 * math.sin(age * 17) * math.sin(age * 7.3)
        self._scenery.flash(
            heart, "#fff0dc" if age < 0.1 else FIRELIGHT, 12 * math.exp(-age * 1.7) + 0.7 * flicker, 9 + 11 / (1 + age)
        )
        self._marks.add(SCORCH, (x, y - 3), 19, 23, min(age * 1.5, 0.95))
        self._throw_shards(seed, heart, ground, age)
        return age

    def _throw_shards(self, seed: int, start: Point, ground: float, age: float) -> None:
        path, turns = _flights(self._setting.terrain, seed, start, ground, min(age, SETTLED))
        self._shards.place(path[:, 0], turns, scale=_shards(seed)[2], char=0.6)
        if age < SETTLED:
            fading = (1 - TRAIL) * max(min(age - 0.5, 0.45, 1 - age / 4), 0)  # once the path has a curve to show
            self._scenery.ribbons.line(path, "#38343a", 0.7 + 2.6 * TRAIL, opacity=fading, style="mist")


@lru_cache(maxsize=2 * MOST_WRECKS)  # settled shards lie still
def _flights(terrain: Terrain, seed: int, start: Point, ground: float, age: float) -> tuple[Array, Array]:
    """Each shard's trail, from where it is now, and its attitude."""
    velocity, spin, _ = _shards(seed)
    up = velocity[:, 2:]
    landing = (up + np.sqrt(up * up + 2 * GRAVITY * max(start[2] - ground, 0))) / GRAVITY
    times = np.clip(age - TRAIL_SECONDS * TRAIL, 0, landing)
    path = velocity[:, None] * times[..., None] + start
    path[..., 2] -= GRAVITY / 2 * times * times
    places = path[:, 0]
    places[:, 2] = np.maximum(places[:, 2], terrain.heights(places[:, 0], places[:, 1]) + 0.2)
    return path, spin * (0.04 + landing - times[:, :1])


def _torn_plate() -> Mesh:
    """Two ragged leaves, bent about a rib."""
    edge = [(0, -1.3), (0.8, -1.0), (0.6, -0.4), (1.6, -0.1), (0.8, 0.3), (1.0, 1.0), (0, 1.4)]
    leaf, rib = (
        slab(edge, 0.12).painted(SHELL),
        tube([(0, -2, 0.4), (0, -1.2, 0), (0, 1.4, 0), (0.5, 2.1, 0.5)], 0.14, 4),
    )
    return leaf.turned(roll=25) + leaf.scaled(0.7).turned(180, roll=35) + rib.painted(COPPER)


@lru_cache(maxsize=8)
def _shards(seed: int) -> tuple[Array, Array, Array]:
    """Velocity in m/s, spin in degrees a second, and scale."""
    random = np.random.default_rng(seed)
    angle, speed = np.arange(SHARDS) * 2.4 + random.random(), random.uniform(14, 46, SHARDS)
    velocity = np.stack([np.cos(angle) * speed, np.sin(angle) * speed, random.uniform(14, 42, SHARDS)], axis=-1)
    return velocity, random.uniform(-400, 400, (SHARDS, 3)), random.uniform(0.35, 1.1, SHARDS)
