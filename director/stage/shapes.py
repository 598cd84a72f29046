"""Shapes to build models from. Each is a `Mesh` about the origin, with texture coordinates in metres."""

import math
from collections.abc import Sequence

import numpy as np

from beats.arrays import Array
from director.stage.mesh import Mesh, unit
from director.stage.render.viewpoint import Vector

CREASE = 40.0  # degrees; faces that meet more sharply keep a hard edge


def loft(rings: Sequence[Array] | Array, *, closed: bool = True, capped: bool = True, crease: float = CREASE) -> Mesh:
    """Make a surface over rings with equal numbers of points. Each runs anticlockwise as seen from the next ring."""
    grid = np.asarray(rings, float)
    if closed and capped:
        first, last = (np.broadcast_to(ring.mean(axis=0), (1, *ring.shape)) for ring in (grid[0], grid[-1]))
        grid = np.concatenate([first, grid, last])
    if closed:
        grid = np.concatenate([grid, grid[:, :1]], axis=1)
    faces = unit(np.cross(grid[1:, 1:] - grid[:-1, :-1], grid[1:, :-1] - grid[:-1, 1:]))
    around = np.pad(faces, ((0, 0), (1, 1), (0, 0)), "wrap" if closed else "constant")
    around = np.pad(around, ((1, 1), (0, 0), (0, 0)))
    u = np.cumsum([0, *np.linalg.norm(np.diff(grid, axis=1), axis=-1).max(axis=0)])
    v = np.cumsum([0, *np.linalg.norm(np.diff(grid, axis=0), axis=-1).mean(axis=1)])
    placed = np.concatenate([grid, np.stack(np.meshgrid(u, v), axis=-1)], axis=-1)

    rows, columns = faces.shape[:2]
    corners = []
    for row, column in ((0, 0), (0, 1), (1, 1), (1, 0)):
        touching = np.array([around[row + i :][:rows, column + j :][:, :columns] for i in (0, 1) for j in (0, 1)])
        is_smooth = (touching * faces).sum(axis=-1, keepdims=True) > math.cos(math.radians(crease))
        normals = unit((touching * is_smooth).sum(axis=0))
        corners.append(np.concatenate([placed[row:][:rows, column:][:, :columns], normals], axis=-1))
    return _welded(np.stack(corners, axis=2).reshape(-1, 8))


def lathe(profile: Sequence[tuple[float, float]], sides: int = 16, *, crease: float = CREASE) -> Mesh:
    """Spin (radius, z) pairs, listed from the bottom up, about Z. Begin or end at radius 0 to close that end."""
    angles = (np.arange(sides) + 0.5) * math.tau / sides
    circle = np.stack([np.cos(angles), np.sin(angles), np.zeros(sides)], axis=-1)
    return loft([circle * radius + (0, 0, z) for radius, z in profile], capped=False, crease=crease)


def sphere(radius: float, sides: int = 16) -> Mesh:
    angles = np.linspace(0, math.pi, sides // 2 + 1)
    return lathe([(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles], sides, crease=90)


def box(size: Vector, bevel: float = 0.0) -> Mesh:
    x, y, z = (side / 2 for side in size)

    def ring(inset: float, height: float) -> Array:
        a, b = x - inset, y - inset
        half = [(a, bevel - b), (a, b - bevel), (a - bevel, b), (bevel - a, b)]
        return np.array([(*corner, height) for corner in half] + [(-p, -q, height) for p, q in half])

    return loft([ring(bevel, -z), ring(0, bevel - z), ring(0, z - bevel), ring(bevel, z)], crease=1)


def tube(path: Sequence[Vector] | Array, radius: float | Vector, sides: int = 8, *, crease: float = 65.0) -> Mesh:
    """Make a pipe through the points of `path`, with one radius or with one for each point."""
    points = np.asarray(path, float)
    ways = unit(np.gradient(points, axis=0))
    across = np.eye(3)[np.abs(ways).max(axis=0).argmin()]
    angles = (np.arange(sides)[:, None] + 0.5) * math.tau / sides
    rings = []
    for point, way, size in zip(points, ways, np.broadcast_to(radius, len(points)), strict=True):
        across = unit(across - way * (across @ way))
        rings.append(point + size * (np.cos(angles) * across + np.sin(angles) * np.cross(way, across)))
    return loft(rings, crease=crease)


def slab(outline: Sequence[tuple[float, float]], thickness: float, bevel: float = 0.0) -> Mesh:
    """Make a plate in the XY plane from an anticlockwise outline, all of which must be visible from its centre."""
    edge = np.pad(np.array(outline, float), ((0, 0), (0, 1)))
    face = edge - unit(edge - edge.mean(axis=0)) * bevel
    top, shoulder = np.array([0, 0, thickness / 2]), np.array([0, 0, max(thickness / 2 - bevel, 0)])
    return loft([face - top, edge - shoulder, edge + shoulder, face + top], crease=1)


def sheet(points: Array) -> Mesh:
    """Join rows × columns × 3 points into quads. No normals are computed, so the shader must find its own."""
    rows, columns = points.shape[:2]
    corner = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
    return Mesh.of(points.reshape(-1, 3), corner + np.array([0, 1, columns + 1, 0, columns + 1, columns]))


def quads(count: int) -> Mesh:
    """Make `count` squares from −1 to 1 in x and y, numbered by z, for shaders that position each one."""
    points = np.array([(x, y, index) for index in range(count) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))])
    return Mesh.of(points, np.arange(count)[:, None] * 4 + np.array([0, 1, 2, 0, 2, 3]))


def _welded(corners: Array) -> Mesh:
    """Make a mesh from quad corners (point, uv, normal), with no duplicate vertices or degenerate triangles."""
    triangles = (np.arange(0, len(corners), 4)[:, None] + np.array([0, 1, 2, 0, 2, 3])).reshape(-1, 3)
    a, b, c = corners[triangles, :3].transpose(1, 0, 2)
    used = corners[triangles[np.abs(np.cross(b - a, c - a)).sum(axis=-1) > 1e-9].ravel()].round(4) + 0.0
    _, first, indices = np.unique(used.view("V64").ravel(), return_index=True, return_inverse=True)
    order = np.argsort(first)  # as first used, which suits a vertex cache
    kept = used[first[order]]
    return Mesh.of(kept[:, :3], np.argsort(order)[indices], kept[:, 5:], kept[:, 3:5])
