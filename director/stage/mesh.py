"""Meshes as arrays. Each method returns a new mesh, so that parts are built by chaining and joined with `+`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np
from panda3d.core import Geom, GeomNode, GeomTriangles, GeomVertexArrayFormat, GeomVertexData, GeomVertexFormat

from beats.arrays import Array
from director.camera.view import rotation_of
from director.stage.colour import Colour, linear
from director.stage.render.viewpoint import Vector

POINT, NORMAL, ALBEDO, UV = slice(0, 3), slice(3, 6), slice(6, 9), slice(13, 15)
GLOW, GLOSS, WEAR, BONE = 9, 10, 11, 12
WIDTH = 15
COLUMNS = (("vertex", 3), ("facing", 3), ("paint", 4), ("finish", 3), ("uv", 2))


@dataclass(frozen=True, eq=False)
class Mesh:
    """`box((2, 4, 1)).painted("#c33").moved(0, 0, 0.5) + sphere(0.6).moved(0, 1, 1.2)`"""

    vertices: Array  # n×WIDTH
    triangles: Array  # m×3, anticlockwise from outside

    @classmethod
    def of(cls, points: Array, triangles: Array, normals: Vector = (0, 0, 1), uv: Vector = (0, 0)) -> Mesh:
        vertices = np.zeros((len(points), WIDTH), np.float32)
        vertices[:, POINT], vertices[:, NORMAL], vertices[:, UV] = points, normals, uv
        return cls(vertices, np.asarray(triangles, np.uint32).reshape(-1, 3)).painted("#cccccc")

    @classmethod
    def joined(cls, meshes: Iterable[Mesh]) -> Mesh:
        parts = list(meshes)
        starts = np.cumsum([0, *(len(part.vertices) for part in parts[:-1])]).tolist()
        triangles = [part.triangles + start for part, start in zip(parts, starts, strict=True)]
        return cls(np.concatenate([part.vertices for part in parts]), np.concatenate(triangles))

    def __add__(self, other: Mesh) -> Mesh:
        return Mesh.joined([self, other])

    @property
    def points(self) -> Array:
        return self.vertices[:, POINT]

    @property
    def bones(self) -> int:
        return int(self.vertices[:, BONE].max()) + 1

    def moved(self, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> Mesh:
        return self._with(POINT, self.points + np.array([x, y, z]))

    def turned(self, heading: float = 0.0, pitch: float = 0.0, roll: float = 0.0) -> Mesh:
        turn = rotation_of((heading, pitch, roll))
        return self._transformed(np.array([tuple(turn.get_right()), tuple(turn.get_forward()), tuple(turn.get_up())]))

    def scaled(self, x: float, y: float | None = None, z: float | None = None) -> Mesh:
        """Return the mesh scaled by one factor, or by one factor for each axis."""
        return self._transformed(np.diag([x, x if y is None else y, x if z is None else z]))

    def mirrored(self) -> Mesh:
        """Return the mesh joined with its reflection across x = 0."""
        return self + self.scaled(-1, 1, 1)

    def painted(self, colour: Colour, *, gloss: float = 0.2, glow: float = 0.0, wear: float = 1.0) -> Mesh:
        """Colour the mesh. `glow` is emitted light, `gloss` is 0 to 1, and `wear` is how much of the texture shows."""
        return self._with(slice(ALBEDO.start, BONE), (*linear(colour), glow, gloss, wear))

    def shaded(self, brightness: Callable[[Array, Array, Array], Array]) -> Mesh:
        """Return the mesh darkened by a function of x, y and z. Use this for crevices, soot and gradients."""
        return self._with(ALBEDO, self.vertices[:, ALBEDO] * brightness(*self.points.T)[:, None])

    def on_bone(self, bone: int) -> Mesh:
        """Assign the mesh to a bone, which makes it a rigid part that `Batch.place` poses on its own."""
        return self._with(BONE, bone)

    def node(self) -> GeomNode:
        layout = GeomVertexArrayFormat()
        for name, count in COLUMNS:
            layout.add_column(name, count, Geom.NT_float32, Geom.C_point if name == "vertex" else Geom.C_other)
        data = GeomVertexData("mesh", GeomVertexFormat.register_format(layout), Geom.UH_static)
        data.modify_array_handle(0).copy_data_from(np.ascontiguousarray(self.vertices, np.float32).tobytes())
        triangles = GeomTriangles(Geom.UH_static)
        triangles.set_index_type(Geom.NT_uint32)
        triangles.modify_vertices().modify_handle().copy_data_from(self.triangles.astype(np.uint32).tobytes())
        geom, node = Geom(data), GeomNode("mesh")
        geom.add_primitive(triangles)
        node.add_geom(geom)
        return node

    def _with(self, columns: slice | int, values: Vector | float) -> Mesh:
        vertices = self.vertices.copy()
        vertices[:, columns] = values
        return replace(self, vertices=vertices)

    def _transformed(self, matrix: Array) -> Mesh:
        vertices = self.vertices.copy()
        vertices[:, POINT] = self.points @ matrix
        vertices[:, NORMAL] = unit(self.vertices[:, NORMAL] @ np.linalg.inv(matrix).T)
        return Mesh(vertices, self.triangles[:, ::-1] if np.linalg.det(matrix) < 0 else self.triangles)


def unit(vectors: Array) -> Array:
    return vectors / np.maximum(np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True)), 1e-12)
