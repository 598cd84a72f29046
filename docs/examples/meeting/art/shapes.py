"""Faceted shapes. A shape is a list of (triangle, colour) pairs, so shapes are joined with `+`."""

import math
from itertools import pairwise

from panda3d.core import (
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexData,
    GeomVertexFormat,
    GeomVertexWriter,
    LPoint3f,
    NodePath,
    TransformState,
)


def rgb(code):
    return tuple(int(code[start : start + 2], 16) / 255 for start in (1, 3, 5))


def lathe(profile, colour, sides=8):
    """Spin a list of (radius, height) points, from the bottom up, round the Z axis."""
    angles = [math.tau * (side + 0.5) / sides for side in range(sides + 1)]
    rings = [[LPoint3f(radius * math.cos(a), radius * math.sin(a), z) for a in angles] for radius, z in profile]
    triangles = []
    for low, high in pairwise(rings):
        for side in range(sides):
            a, b, c, d = low[side], low[side + 1], high[side + 1], high[side]
            triangles += [each for each in ((a, b, c), (a, c, d)) if normal_of(each).length() > 0.5]
    return [(triangle, rgb(colour)) for triangle in triangles]


def ball(centre, size, colour, sides=10):
    steps = [math.pi * step / (sides // 2 + 1) for step in range(sides // 2 + 2)]
    return placed(lathe([(round(math.sin(a), 6), -math.cos(a)) for a in steps], colour, sides), centre, scale=size)


def post(bottom, top, colour, sides=8):
    """A tapered column between two (radius, height) ends."""
    return lathe([(0, bottom[1]), bottom, top, (0, top[1])], colour, sides)


def block(centre, size, colour, hpr=(0, 0, 0)):
    """A box with a bevel at the top and the bottom."""
    profile = [(0, -0.5), (0.64, -0.5), (0.707, -0.4), (0.707, 0.4), (0.64, 0.5), (0, 0.5)]
    return placed(lathe(profile, colour, 4), centre, hpr, size)


def placed(shape, position=(0, 0, 0), hpr=(0, 0, 0), scale=1):
    scale = scale if isinstance(scale, tuple) else (scale,) * 3
    matrix = TransformState.make_pos_hpr_scale(position, hpr, scale).get_mat().__copy__()
    return [([matrix.xform_point(point) for point in triangle], colour) for triangle, colour in shape]


def mottled(shape, random, amount=0.06):
    """Make each facet a little lighter or darker."""
    shades = (1 + random.uniform(-amount, amount) for _ in shape)
    return [(points, [part * shade for part in colour]) for (points, colour), shade in zip(shape, shades, strict=True)]


def normal_of(triangle):
    a, b, c = triangle
    return ((b - a) * 100).cross((c - a) * 100).normalized()


def node_of(shape, name):
    data = GeomVertexData(name, GeomVertexFormat.get_v3n3c4(), Geom.UH_static)
    vertex, normal, paint = (GeomVertexWriter(data, column) for column in ("vertex", "normal", "color"))
    for triangle, colour in shape:
        facing = normal_of(triangle)
        for point in triangle:
            vertex.add_data3(point)
            normal.add_data3(facing)
            paint.add_data4(*(min(part, 1) for part in colour), 1)
    triangles, geom, node = GeomTriangles(Geom.UH_static), Geom(data), GeomNode(name)
    triangles.add_next_vertices(3 * len(shape))
    geom.add_primitive(triangles)
    node.add_geom(geom)
    return NodePath(node)
