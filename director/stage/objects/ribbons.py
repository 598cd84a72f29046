"""Lines in the world that face the camera and never get too thin to see: ropes, tracers, trails and debug lines."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, get_args

import numpy as np
from numpy.typing import ArrayLike

from beats import UnknownNameError
from beats.arrays import Array
from director.stage.colour import Colour, rgba
from director.stage.render.textures import Table
from director.stage.shapes import quads

if TYPE_CHECKING:
    from director.stage.scenery import Layer, Scenery

GROUP = 32  # segments to an instance; ribbons.glsl has the same number
Style = Literal["flat", "rope", "beam", "mist"]
STYLES = get_args(Style)


class Ribbons:
    def __init__(self, scenery: Scenery, layer: Layer) -> None:
        self._table = Table()
        self._rows: list[Array] = []
        self._node = scenery.add(quads(GROUP), "ribbons.glsl", layer=layer)
        self._node.set_shader_input("segments", self._table.texture)

    def line(
        self,
        points: ArrayLike,
        colour: Colour,
        width: ArrayLike = 0.0,
        *,
        least_pixels: float = 1.5,
        opacity: ArrayLike = 1.0,
        style: Style = "flat",
    ) -> None:
        """Draw one line through K×3 points, or n separate lines through n×K×3.

        `width` (m) and `opacity` may differ from point to point. A `rope` is lit, a `beam` is hot and `mist` is soft.
        """
        if style not in STYLES:
            raise UnknownNameError.among(STYLES, "style", style)
        path = np.asarray(points)
        if path.ndim < 2 or path.shape[-2] < 2:
            return
        red, green, blue, alpha = rgba(colour)
        ends = np.empty((*path.shape[:-1], 8), np.float32)
        ends[..., :3], ends[..., 3] = path, width
        ends[..., 4:] = red, green, blue, alpha
        ends[..., 7] *= np.asarray(opacity)
        rows = np.concatenate([ends[..., :-1, :], ends[..., 1:, :]], axis=-1).reshape(-1, 16)
        rows[:, 12:14] = least_pixels, STYLES.index(style)  # the far end's colour is the near end's
        self._rows.append(rows)

    def flush(self) -> None:
        # Padded, and so never empty: the shader compiles in the first frame, not in the middle of a game.
        rows = np.concatenate([*self._rows, np.zeros((GROUP, 16), np.float32)])
        self._table.write(rows)
        self._node.set_instance_count(len(rows) // GROUP)
        self._rows.clear()
