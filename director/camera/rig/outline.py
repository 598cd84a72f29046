"""Finds where a model's body is, leaving out thin things that stick out above or below it, such as a pole."""

from __future__ import annotations

from typing import Any

import numpy as np
from panda3d.core import Geom, GeomNode, GeomVertexData, GeomVertexFormat, NodePath

from beats.arrays import Array

THIN = 0.2  # of the model's thickness, below which a part is no part of its body
LONG = 0.15  # of the model's height, which a thin part must exceed to be left out
MOST_VERTICES = 100_000  # a larger model is taken whole, since reading it would hold up a frame


def body_heights(node: NodePath[Any], low: float, high: float) -> tuple[float, float]:
    """The bottom and top of the body, in the node's own space. `low` and `high` are those of the whole model."""
    points = _vertices(node)
    if not len(points):
        return low, high
    points = points[np.argsort(points[:, 2])]
    bottom, top, long = _where_it_thickens(points), _where_it_thickens(points[::-1]), LONG * (high - low)
    bottom, top = bottom if bottom - low > long else low, top if high - top > long else high
    return (bottom, top) if top - bottom > long else (low, high)


def _where_it_thickens(points: Array) -> float:
    """The height of the first point at which those so far are no longer thin."""
    thickness = (np.maximum.accumulate(points[:, :2]) - np.minimum.accumulate(points[:, :2])).min(axis=1)
    return float(points[np.argmax(thickness >= THIN * thickness[-1]), 2])


def _vertices(node: NodePath[Any]) -> Array:
    paths: list[Any] = [node, *node.find_all_matches("**/+GeomNode")]
    parts = [
        (path, geom.get_vertex_data())
        for path in paths
        if isinstance(path.node(), GeomNode)
        for geom in path.node().get_geoms()
    ]
    found = [np.zeros((0, 3))]
    for path, data in parts if sum(data.get_num_rows() for _, data in parts) <= MOST_VERTICES else ():
        if data.get_num_rows():
            matrix = np.array(path.get_mat(node))
            found.append(_positions(data) @ matrix[:3, :3] + matrix[3, :3])
    return np.concatenate(found)


def _positions(data: GeomVertexData) -> Array:
    plain = data.convert_to(GeomVertexFormat.get_v3())
    is_double = plain.format.get_column("vertex").get_numeric_type() == Geom.NT_float64
    return np.frombuffer(plain.get_array(0).get_handle().get_data(), "f8" if is_double else "f4").reshape(-1, 3)
