"""What a falling walker does to the snow: a furrow, two craters with raised rims, and the chunks thrown from them."""

import math
from functools import cache, lru_cache

import numpy as np

from actors.geometry import Point, bearing
from actors.terrain import Terrain
from actors.walker.build import FOOT, HINDLEGS
from actors.walker.gait import gait_of
from beats import Moment
from beats.arrays import Array
from director.stage import Material, Mesh, Scenery
from director.stage.render.textures import noise
from director.stage.shapes import loft
from scenes.hoth.look.debris import scattered
from scenes.hoth.look.marks import FURROW, Marks
from scenes.hoth.look.palette import SNOW
from scenes.hoth.look.rig import last_cue
from scenes.hoth.look.surfaces import churned
from scenes.hoth.setting import MOST_WRECKS, Setting

CHUNKS = 36  # from each blow
CHUNKS_SEEN = 320.0  # m
LANDED = 3.5  # s by which every chunk has
FURROW_OPENS = 0.3  # s
RIM_RISES = 1.0  # s; any sooner, and it would stand sunlit in the shade of the thrown snow
CHIN_CRATER, HULL_CRATER = 5.2, 7.6  # m of half width at the rim
RIM_LENGTH, RIM_SIDES = 1.45, 48  # the first is against its width
# A section of the rim from outside in: the distance from the centre and the height, in half widths, and the brightness.
RIM = ((1.45, -0.06, 1.0), (1.22, 0.06, 1.05), (1.04, 0.18, 1.0), (0.92, 0.15, 0.7), (0.76, -0.06, 0.4))


class CrashSites:
    def __init__(self, scenery: Scenery, setting: Setting, marks: Marks) -> None:
        self._scenery, self._terrain, self._marks = scenery, setting.terrain, marks
        self._hips = gait_of(setting.walker).hips.tolist()
        self._rims = scenery.batch(_rim(), Material(churned(), 2.2, casts_shadow=False, covers_marks=True))
        self._chunks = scenery.batch(_chunk(), Material(casts_shadow=False))

    def show(self, moment: Moment, name: str, char: float) -> None:
        """For a walker whose chin has struck. `char` is how burnt it is."""
        if not (strike := last_cue(moment, "chin_strike", name)):
            return
        cue, age = strike
        chin, heading = moment[f"{name}.chin"].tolist(), float(moment[f"{name}.hpr"][0])
        self._drag(cue["position"], chin, 3.4 * (1 - char))
        self._crater((chin[0], chin[1] - 3.0), heading, CHIN_CRATER, age, char)
        self._throw_chunks(cue.tick, cue["position"], age)
        (x, y), feet = moment[f"{name}.march"].tolist(), moment[f"{name}.joints"][:, FOOT].tolist()
        for leg in HINDLEGS:
            self._drag((x + self._hips[leg][0], y + self._hips[leg][1], 0.0), feet[leg], 1.5)
        if slump := last_cue(moment, "slump", name):
            cue, age = slump
            self._crater(cue["position"][:2], heading, HULL_CRATER, age, char)
            self._throw_chunks(cue.tick, cue["position"], age)

    def _drag(self, start: Point, end: Point, half_width: float) -> None:
        dx, dy = end[0] - start[0], end[1] - start[1]
        centre = start[0] + dx / 2, start[1] + dy / 2
        self._marks.add(FURROW, centre, half_width, math.hypot(dx, dy) * 0.65 + half_width, 0.85, bearing(dx, dy))

    def _crater(self, centre: tuple[float, float], heading: float, size: float, age: float, char: float) -> None:
        (x, y), risen = centre, min(age / RIM_RISES, 1.0) ** 2
        if char >= 1:  # the fire has melted it
            return
        depth = 0.9 * min(age / FURROW_OPENS, 1.0) * (1 - char)
        self._marks.add(FURROW, centre, size * 1.15, size * 1.15 * RIM_LENGTH, depth, heading)
        sunk = max(1 - risen, char) * size / 4
        self._rims.place((x, y, self._terrain.height(x, y) - sunk), (heading, 0, 0), scale=size, char=char)

    def _throw_chunks(self, seed: int, position: Point, age: float) -> None:
        if math.dist(position, self._scenery.view.eye) < CHUNKS_SEEN:
            places, turns, sizes = _chunks(self._terrain, seed, position[0], position[1], min(age, LANDED))
            self._chunks.place(places, turns, scale=sizes)


@lru_cache(maxsize=4 * MOST_WRECKS)  # landed chunks lie still
def _chunks(terrain: Terrain, seed: int, x: float, y: float, age: float) -> tuple[Array, Array, Array]:
    throw = scattered(seed, np.array([x, y, terrain.height(x, y) + 0.5]), CHUNKS, (5, 17), (7, 21))
    path, turns, _ = throw.flight(terrain, np.array([age]))
    return path[:, 0], turns[:, 0], 0.2 + np.random.default_rng(seed + 1).random(CHUNKS) ** 4 * 0.8


@cache
def _rim() -> Mesh:
    """A ring of heaved, broken snow with a half width of 1."""
    angles = np.arange(RIM_SIDES) * math.tau / RIM_SIDES
    circle = np.stack([np.cos(angles), np.sin(angles) * RIM_LENGTH, 0 * angles], axis=-1)
    outs, heights, brightness = np.array(RIM).T
    lumps = noise(RIM_SIDES, 6, 9, 2)[:: RIM_SIDES // len(RIM)][: len(RIM)]
    rings = circle * (outs[:, None] + 0.035 * lumps[::-1] + 0.04 * np.sin(5 * angles))[..., None]
    heaped = (0.8 + 0.25 * np.sin(angles)) * (1 + 0.22 * lumps + 0.2 * lumps[2])
    rings[..., 2] = heights[:, None] * np.where(heights[:, None] > 0, heaped, 1)
    rim = loft(rings, capped=False, crease=80).painted(SNOW, gloss=0.1, wear=0.6)
    return rim.shaded(lambda x, y, z: np.interp(np.hypot(x, y / RIM_LENGTH), outs[::-1], brightness[::-1]))


@cache
def _chunk() -> Mesh:
    """A broken slab of crust."""
    outline = np.array([(1, -0.2, 0), (0.4, 0.8, 0), (-0.7, 0.6, 0), (-0.9, -0.4, 0), (0.1, -0.9, 0)])
    return loft(
        [outline * (1.3, 0.9, 1) + outline[:, :1] * (0, 0, 0.2) - (0, 0, 0.2), outline * 0.55 + (0.2, 0, 0.4)],
        crease=50,
    ).painted(SNOW, gloss=0.1)
