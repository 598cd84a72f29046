"""Many lit, shadowed copies of one mesh, in one draw call."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import NodePath, PTA_int, Texture

from beats.arrays import Array
from director.stage.mesh import Mesh
from director.stage.render.textures import Table, clouds

if TYPE_CHECKING:
    from director.stage.scenery import Scenery

AFTER_MARKS = 3140  # in the order that scenery.py draws, and before what is see-through


@dataclass(frozen=True)
class Material:
    """The surface detail that lies over the colour, gloss and glow painted on a mesh."""

    # Red darkens, green rusts and blue breaks up the frost, and 0.5 does nothing. Low alpha chips the paint.
    texture: Texture | None = None
    texture_size: float = 4.0  # m
    frost: float = 0.0  # 0 to 1: how much white has settled on top
    haze: float = 1.0  # under 1 for a landmark that shows from beyond sight
    casts_shadow: bool = True
    covers_marks: bool = False  # for what rises from the ground so gently that marks on the ground would show on it


class Batch:
    """Draws nothing in a frame unless `place` is called in it. Its meshes are levels of detail with the same bones."""

    def __init__(
        self, scenery: Scenery, meshes: Sequence[Mesh], material: Material, shadow_mesh: Mesh | None = None
    ) -> None:
        self._bones = max(mesh.bones for mesh in meshes)
        self._table = Table()
        self._placed: list[list[Array]] = [[] for _ in meshes]
        self._counts: list[int] = []
        self._nodes = [scenery.add(mesh, "solid.glsl", TEXTURED=material.texture is not None) for mesh in meshes]
        for node in self._nodes if material.covers_marks else ():
            node.set_bin("fixed", AFTER_MARKS)
        if material.casts_shadow:
            self._nodes.append(scenery.add_caster(shadow_mesh or meshes[0], "solid.glsl"))
        self._firsts = [PTA_int.empty_array(1) for _ in range(len(meshes) + 1)]  # each node's first copy in the table
        for node, first in zip(self._nodes, self._firsts, strict=False):
            first[0] = 0
            node.set_shader_inputs(
                poses=self._table.texture,
                first=first,
                material=(1 / material.texture_size, material.frost, material.haze, self._bones),
                weathering=material.texture or clouds(),
            )

    def place(
        self,
        position: ArrayLike,
        hpr: ArrayLike = 0.0,
        *,
        scale: ArrayLike = 1.0,
        tint: ArrayLike = 1.0,
        glow: ArrayLike = 1.0,
        char: ArrayLike = 0.0,
        level: int = 0,
    ) -> None:
        """Draw a copy at each of the n×3 positions (n×bones×3 if the mesh has bones). The rest broadcast.

        `tint` (red, green, blue) and `glow` multiply the mesh's own, and `char` from 0 to 1 burns it black.
        `level` says which of the batch's meshes to draw.
        """
        if not np.size(position):
            return
        rows = np.empty((*np.shape(position)[:-1], 12), np.float32)
        rows[..., 0:3], rows[..., 3], rows[..., 4:7] = position, glow, hpr
        rows[..., 7], rows[..., 8:11], rows[..., 11] = scale, tint, char
        self._placed[level].append(rows.reshape(-1, self._bones * 12))

    def flush(self) -> None:
        counts = [sum(map(len, level)) for level in self._placed]
        if any(counts):
            self._table.write(np.concatenate([rows for level in self._placed for rows in level]))
            for placed in self._placed:
                placed.clear()
        if counts != self._counts:
            self._counts = counts
            for level, (node, count) in enumerate(zip(self._nodes, [*counts, sum(counts)], strict=False)):
                self._firsts[level][0] = sum(counts[:level]) if level < len(counts) else 0
                set_copies(node, count)


def set_copies(node: NodePath, count: int) -> None:
    """Draw `count` instances of the node. Zero is a special case, because Panda3D takes it to mean one."""
    if count:
        node.set_instance_count(count)
        node.show()
    else:
        node.hide()
