"""Many lit, shadowed copies of one mesh, in one draw call."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import NodePath, Texture

from beats.arrays import Array
from director.stage.mesh import Mesh
from director.stage.render.textures import Table, clouds

if TYPE_CHECKING:
    from director.stage.scenery import Scenery


@dataclass(frozen=True)
class Material:
    """Colour, gloss and glow are painted on the mesh. This is what lies over them."""

    texture: Texture | None = None  # red darkens, green stains and blue breaks up the frost; 0.5 does nothing
    texture_size: float = 4.0  # m
    frost: float = 0.0  # 0 to 1: how much white has settled on top
    haze: float = 1.0  # under 1 for a landmark that shows from beyond sight
    casts_shadow: bool = True


class Batch:
    """Draws nothing in a frame unless `place` is called in it."""

    def __init__(self, scenery: Scenery, mesh: Mesh, material: Material, shadow_mesh: Mesh | None = None) -> None:
        self._bones = mesh.bones
        self._table = Table()
        self._placed: list[Array] = []
        self._count = -1
        self._nodes = [scenery.add(mesh, "solid.glsl", TEXTURED=material.texture is not None)]
        if material.casts_shadow:
            self._nodes.append(scenery.add_caster(shadow_mesh or mesh, "solid.glsl"))
        for node in self._nodes:
            node.set_shader_inputs(
                poses=self._table.texture,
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
    ) -> None:
        """Draw a copy at each of the n×3 positions (n×bones×3 if the mesh has bones). The rest broadcast.

        `tint` (red, green, blue) and `glow` multiply the mesh's own, and `char` from 0 to 1 burns it black.
        """
        if not np.size(position):
            return
        rows = np.empty((*np.shape(position)[:-1], 12), np.float32)
        rows[..., 0:3], rows[..., 3], rows[..., 4:7] = position, glow, hpr
        rows[..., 7], rows[..., 8:11], rows[..., 11] = scale, tint, char
        self._placed.append(rows.reshape(-1, self._bones * 12))

    def flush(self) -> None:
        count = sum(map(len, self._placed))
        if count:
            self._table.write(np.concatenate(self._placed))
        self._placed.clear()
        if count != self._count:
            self._count = count
            for node in self._nodes:
                set_copies(node, count)


def set_copies(node: NodePath, count: int) -> None:
    """Panda3D takes an instance count of 0 to mean one copy."""
    if count:
        node.set_instance_count(count)
        node.show()
    else:
        node.hide()
