"""The plain, its stones, the mountains round it and the snow that blows across it."""

import math
from functools import cache

import numpy as np
from panda3d.core import NodePath, PTA_LVecBase3f, PTA_LVecBase4f, UnalignedLVecBase4f

from beats import RATE, Moment
from director.stage import Material, Mesh, Scenery
from director.stage.mesh import NORMAL, UV
from director.stage.objects.ground import disc
from director.stage.render.viewpoint import PLAYER_CAMERA
from director.stage.scenery import Layer
from director.stage.shapes import loft, quads, sheet
from scenes.hoth.look.palette import SHADERS, WIND
from scenes.hoth.look.surfaces import SIDE, crags, drifts, plating
from scenes.hoth.setting import Setting

WIDEST_RING = 28.0  # m; the drawn ground then keeps within 0.25 m of the terrain, or about a pixel in the distance
RANGE = (2300.0, 5600.0)  # m from the middle of the field to the first foothill and to the last ridge
RANGE_MESHES = ((12, 380), (8, 220))  # rings and sides, fine and coarse
PEAKS, CRAG_TILE = 1150.0, 5200.0  # m
PLAIN_COVERS = (1.0, 200.0)  # m of altitude, between which the plain hides all of the sky below the horizon
FLAKES = 220  # at low quality; each level above adds as many again
CRESTS, CREST_TILE = 80, 90  # raised drifts in a tile; its side in metres
CRESTS_SEEN = 12  # m above the snow
STONE_FIELDS, STONES_EACH, STONES_SEEN = 330, 6, 210.0  # the last is metres


def on_terrain(scenery: Scenery, setting: Setting, mesh: Mesh, shader: str, layer: Layer, **defines: int) -> NodePath:
    """Add a mesh whose shader includes terrain.glsl."""
    waves = setting.terrain.waves or ((0.0, 0.0, 0.0, 0.0),)
    node = scenery.add(mesh, SHADERS / shader, layer=layer, WAVES=len(waves), **defines)
    node.set_shader_input("waves", PTA_LVecBase4f([UnalignedLVecBase4f(*wave) for wave in waves]))
    return node


def plain(sight: float, coarseness: int) -> Mesh:
    return disc(3, WIDEST_RING, sight, 64 if coarseness == 1 else 48)


class Land:
    def __init__(self, scenery: Scenery, setting: Setting) -> None:
        self._scenery, self._terrain = scenery, setting.terrain
        self._crests = on_terrain(
            scenery, setting, _crests(), "snow.glsl", "ground", CRESTS=CREST_TILE, CRESTS_SEEN=CRESTS_SEEN
        )
        self._crests.set_shader_input("drifts", drifts())
        self._fine, self._coarse = (_ground(scenery, setting, coarseness) for coarseness in (1, 2))
        self._motion = PTA_LVecBase3f.empty_array(1)
        self._flakes = scenery.add(quads(FLAKES), SHADERS / "snowfall.glsl", layer="air")
        self._flakes.set_shader_inputs(wind=WIND, motion=self._motion)

        random, reach = np.random.default_rng(3), setting.field.radius + STONES_SEEN
        spots = random.uniform(-reach, reach, (STONE_FIELDS, 1, 2)) + random.normal(
            0, 4, (STONE_FIELDS, STONES_EACH, 2)
        )
        x, y = spots.reshape(-1, 2).T
        self._spots = x + 1j * y
        self._places = np.stack([x, y, setting.terrain.heights(x, y)], axis=-1)
        self._turns = random.uniform((0, -12, -12), (360, 12, 12), (len(x), 3))
        self._sizes = 0.3 + random.random(len(x)) ** 3
        self._stones = scenery.batch(_stone(), Material(plating(), 9.0, frost=0.45, casts_shadow=False))

    def show(self, moment: Moment) -> None:
        x, y, z = self._scenery.view.eye
        ranges = np.abs(self._spots - complex(x, y))
        ahead = (self._places - (x, y, z)) @ tuple(self._scenery.view.axes[1])
        near = np.flatnonzero((ranges < STONES_SEEN) & (ahead > 0))
        grown = np.minimum((STONES_SEEN - ranges[near]) / 60, 1)
        self._stones.place(self._places[near], self._turns[near], scale=self._sizes[near] * grown)
        altitude = z - self._terrain.height(x, y)
        self._scenery.show_sky_below_horizon(not PLAIN_COVERS[0] < altitude < PLAIN_COVERS[1])
        is_low = altitude < CRESTS_SEEN
        is_fine = self._scenery.quality.detail > 0
        for nodes, is_shown in (
            (self._fine, is_fine),
            (self._coarse, not is_fine),
            ([self._crests], is_fine and is_low),
        ):
            for node in nodes:
                node.show() if is_shown else node.hide()
        self._flakes.set_instance_count(1 + self._scenery.quality.detail)
        self._motion[0] = self._eye_velocity(moment)

    def _eye_velocity(self, moment: Moment) -> tuple[float, float, float]:
        camera = PLAYER_CAMERA if self._scenery.camera == "player" else self._scenery.camera
        if f"{camera}.position" not in moment or moment.tick == 0:
            return 0.0, 0.0, 0.0
        before, now = moment.take.rows(f"{camera}.position", moment.tick - 1, moment.tick + 1)
        x, y, z = (now - before) * RATE
        is_cut = math.hypot(x, y, z) > 300
        return (0.0, 0.0, 0.0) if is_cut else (x, y, z)


def _ground(scenery: Scenery, setting: Setting, coarseness: int) -> list[NodePath]:
    """Build the plain and the mountains. In software rendering, their triangles cost as much as their pixels."""
    snow = on_terrain(scenery, setting, plain(setting.field.sight, coarseness), "snow.glsl", "ground", CRESTS=0)
    snow.set_shader_input("drifts", drifts())
    peaks = scenery.add(_mountains(coarseness), SHADERS / "mountains.glsl", layer="ground")
    peaks.set_shader_inputs(crags=crags()[1], tile=CRAG_TILE)
    return [snow, peaks]


@cache
def _mountains(coarseness: int) -> Mesh:
    heights, (rings, sides) = crags()[0], RANGE_MESHES[coarseness - 1]
    out, angle = np.meshgrid(np.linspace(0, 1, rings), np.linspace(0, -math.tau, sides + 1), indexing="ij")
    radius = RANGE[0] + (RANGE[1] - RANGE[0]) * out**1.25
    x, y = radius * np.cos(angle), radius * np.sin(angle)
    massifs = 0.72 + 0.26 * np.sin(3 * angle + 1) + 0.12 * np.sin(7 * angle)
    scale = PEAKS * massifs * np.minimum(out * 4.5, 0.55 + out * 0.6)
    relief = heights[(y / CRAG_TILE * SIDE).astype(int) % SIDE, (x / CRAG_TILE * SIDE).astype(int) % SIDE]
    mesh = sheet(np.stack([x, y, relief * scale - 8], axis=-1))
    lean = -0.25 * np.clip(1.2 - out * 2, 0.2, 1)
    steepness = scale / (CRAG_TILE / SIDE) / 14
    mesh.vertices[:, NORMAL] = np.stack([lean * np.cos(angle), lean * np.sin(angle), steepness], -1).reshape(-1, 3)
    mesh.vertices[:, UV] = np.stack([angle / math.tau * 20, (radius * 0.5 + relief * scale) / 1900], -1).reshape(-1, 2)
    return mesh


@cache
def _crests() -> Mesh:
    """Build drifts that stand up from the plain. Without them it would look painted on from a low camera."""
    random, across = np.random.default_rng(9), np.linspace(-1, 1, 8)
    # From the windward toe, over the crest, to the foot of the lee: metres downwind, height, and tilt to the sun.
    downwind, height, tilt = np.array(
        [(-2.6, 0, 0), (-1.0, 0.6, 0.05), (0, 1, 0.05), (0.1, 0.92, -0.24), (1.2, 0, -0.05)]
    ).T
    drifts = []
    for _ in range(CRESTS):
        size, swell = 0.45 + random.random() ** 2, (1 - across**2) * random.uniform(0.6, 1.0, len(across))
        crest = 2.2 * across**2 + random.normal(0, 0.3, len(across)) + 4.2j * across
        wind = complex(*WIND[:2]) / math.hypot(*WIND) * np.exp(1j * random.normal(0, 0.45))
        spots = (crest + downwind[:, None] * np.sqrt(swell)) * wind * size
        drift = sheet(np.stack([spots.real, spots.imag, 0.62 * size * height[:, None] * swell], axis=-1)[::-1])
        drift.vertices[:, NORMAL] = (*random.uniform(0, CREST_TILE, 2), 0)
        drift.vertices[:, NORMAL][:, 2] = (tilt[::-1, None] * swell).ravel()
        drifts.append(drift)
    return Mesh.joined(drifts)


def _stone() -> Mesh:
    angles, random = np.arange(5) * math.tau / 5, np.random.default_rng(2)
    circle = np.stack([1.5 * np.cos(angles), np.sin(angles), 0 * angles], axis=-1)
    rings = [
        circle * size + (size - 1, 0, z) + random.normal(0, 0.12, (5, 3)) for size, z in ((1.1, -0.3), (0.6, 0.55))
    ]
    return loft(rings, crease=1).painted("#30343f", gloss=0.3)
