"""Small parts of a size that people know, which tell the eye how large a machine is. Lengths are in metres."""

import math
from collections.abc import Iterable
from functools import cache

import numpy as np

from actors.geometry import cross, hpr_of, normalized
from beats.arrays import Array
from director.stage import Mesh
from director.stage.mesh import UV
from director.stage.render.viewpoint import Vector
from director.stage.shapes import lathe, quads, tube
from scenes.hoth.look.palette import ICE, IRON, LAMPLIGHT, STEEL

RUNG_GAP, RAIL_HEIGHT = 0.42, 1.05


def forward(mesh: Mesh) -> Mesh:
    """Turn what was spun about Z to point along +Y."""
    return mesh.turned(pitch=-90)


def upright(mesh: Mesh) -> Mesh:
    """Turn the texture of what was spun about Z, so that its stains run down."""
    vertices = mesh.vertices.copy()
    vertices[:, UV] = vertices[:, UV][:, ::-1]
    return Mesh(vertices, mesh.triangles)


def mounted(mesh: Mesh, point: Vector, normal: Vector) -> Mesh:
    """Put a fitting that faces +X on a surface, as upright as it can be."""
    out = normalized(np.asarray(normal, float))
    along = normalized(cross(np.array([0.0, 0.05, 1.0]), out))
    return mesh.turned(*hpr_of(np.array([out, along, cross(out, along)]))).moved(*point)


@cache
def block(x: float, y: float, z: float) -> Mesh:
    """A box of 12 triangles."""
    side = math.sqrt(0.5)
    walls = lathe([(side, -0.5), (side, 0.5)], 4, crease=1)
    corners = np.array([(-0.5, -0.5, 0.5), (0.5, -0.5, 0.5), (0.5, 0.5, 0.5), (-0.5, 0.5, 0.5)])
    lid = Mesh.of(corners, np.array([0, 1, 2, 0, 2, 3]), uv=corners[:, :2])
    whole = (walls + lid + lid.scaled(1, 1, -1)).scaled(x, y, z)
    whole.vertices[:, UV] *= max(x, y, z)
    return whole


def rod(start: Vector, end: Vector, radius: float, sides: int = 3) -> Mesh:
    """A straight bar with open ends."""
    length = math.dist(start, end)
    return mounted(_unit_rod(sides).scaled(length, radius, radius), start, np.subtract(end, start))


@cache
def _unit_rod(sides: int) -> Mesh:
    return lathe([(1, 0), (1, 1)], sides, crease=130).turned(roll=90)


def ladder(path: Array) -> Mesh:
    """Up the points of `path`, with its rungs along Y."""
    climbed = np.cumsum([0, *np.linalg.norm(np.diff(path, axis=0), axis=1)])
    steps = np.stack([np.interp(np.arange(0.2, climbed[-1], RUNG_GAP), climbed, axis) for axis in path.T], axis=-1)
    rung, stile = rod((0, -0.26, 0), (0, 0.26, 0), 0.035), tube(path, 0.045, 3)
    parts = [stile.moved(y=-0.26), stile.moved(y=0.26), *(rung.moved(*step) for step in steps)]
    return Mesh.joined(parts).painted(STEEL, wear=0.3)


def railing(length: float) -> Mesh:
    """Centred on the origin, along Y."""
    half, post = length / 2, rod((0, 0, 0), (0, 0, RAIL_HEIGHT), 0.04)
    bar = rod((0, -half, 0), (0, half, 0), 0.04)
    posts = [post.moved(y=y) for y in np.linspace(-half, half, round(length) + 1)]
    return Mesh.joined([bar.moved(z=RAIL_HEIGHT), bar.moved(z=RAIL_HEIGHT / 2), *posts])


def door(colour: str) -> Mesh:
    """A bulkhead door that faces +X, with a window and a lamp."""
    frame, leaf = block(0.5, 1.05, 1.95).painted(IRON), block(0.58, 0.8, 1.7).painted(colour, wear=0.7)
    bar = block(0.7, 0.45, 0.07).painted(STEEL).moved(z=-0.1)
    return frame + leaf + bar + window(0.26, 0.2).moved(0.24, 0, 0.45) + lamp(LAMPLIGHT).moved(0.25, 0, 1.12)


def window(width: float, height: float) -> Mesh:
    """A lit port that faces +X."""
    pane = quads(1).scaled(height / 2, width / 2, 1).turned(roll=90)
    return pane.painted(LAMPLIGHT, glow=0.4, wear=0).moved(0.08) + pane.scaled(1, 1.4, 1.6).painted(IRON).moved(0.06)


def lamp(colour: str) -> Mesh:
    return block(0.2, 0.2, 0.14).painted(colour, glow=1.0, wear=0)


def studs(points: Iterable[Vector], radius: float = 0.1) -> Mesh:
    """Bolt heads that face +X."""
    stud = lathe([(radius, -0.03), (0, radius)], 4, crease=1).turned(roll=90).painted(STEEL, gloss=0.5, wear=0.3)
    return Mesh.joined(stud.moved(*point) for point in points)


def icicles(start: Vector, end: Vector, count: int, seed: int) -> Mesh:
    random = np.random.default_rng(seed)
    icicle = lathe([(0, -1), (0.09, 0)], 3).painted(ICE, gloss=0.8, wear=0)
    places = np.add(start, np.subtract(end, start) * random.random((count, 1)))
    return Mesh.joined(icicle.scaled(1, 1, 0.25 + random.random() ** 3 * 1.2).moved(*place) for place in places)
