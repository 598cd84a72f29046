"""Flat shapes and text, drawn afresh in each frame and sharp at any size."""

from __future__ import annotations

import math

import numpy as np
from panda3d.core import NodePath, TransparencyAttrib

from director.stage.colour import Colour, rgba
from director.stage.objects.batch import set_copies
from director.stage.render.passes import unculled
from director.stage.render.shaders import load_shader
from director.stage.render.textures import Table
from director.stage.render.viewpoint import Vector, Viewpoint
from director.stage.shapes import quads
from director.stage.text.fonts import default_fonts
from director.stage.text.lettering import MIDLINE, Align, Lettering, typeset

HEIGHT, NARROWEST = 720.0, 800.0  # points
WHITE, INK, ACCENT, ALARM = "#f4f8ff", "#0b1524b4", "#ffc857", "#ff4d4d"
BOX, ARC, ARROW = range(3)


class Canvas:
    """A 2D surface measured in points from the top left. It is 720 points high, or 800 wide in a narrow viewport."""

    def __init__(self, parent: NodePath, order: int) -> None:
        self.root = parent.attach_new_node("canvas")
        self.root.set_transparency(TransparencyAttrib.M_alpha)
        self.root.set_bin("fixed", order + 1)
        self.view = Viewpoint((0, 0, 0), (0, 0, 0))
        self.width, self.height, self._pixels = NARROWEST, HEIGHT, 1.0
        self.fonts = default_fonts()
        self._table = Table()
        self._rows: list[tuple[float, ...]] = []
        self._shapes = unculled(self.root.attach_new_node(quads(1).node()))
        self._shapes.set_shader(load_shader("hud.glsl"))
        self._shapes.set_shader_input("shapes", self._table.texture)
        self._shapes.set_bin("fixed", order)
        self._texts = self.root.attach_new_node("texts")
        self._written: list[tuple[NodePath, int, int, tuple[float, float, float, float]]] = []
        self._shown: list[tuple[NodePath, int, int, tuple[float, float, float, float]]] = []

    def resize(self, size: tuple[int, int]) -> None:
        self._pixels = min(size[1] / HEIGHT, size[0] / NARROWEST)
        self.width, self.height = size[0] / self._pixels, size[1] / self._pixels
        self._shapes.set_shader_input("pixels", self._pixels)

    def project(self, point: Vector) -> tuple[float, float] | None:
        """Return a world point's position on the canvas, even beyond its edge, or None if it is behind the camera."""
        right, ahead, up = self.view.local(point)
        if not 0 < ahead < math.inf:
            return None
        scale = self.height / (2 * self.view.spread * ahead)
        return self.width / 2 + right * scale, self.height / 2 - up * scale

    def box(
        self, x: float, y: float, width: float, height: float, colour: Colour, opacity: float = 1.0, corner: float = 3.0
    ) -> None:
        """Draw a box whose top left corner is at (x, y)."""
        a, b = width / 2, height / 2
        self._rows.append((x + a, y + b, a, b, BOX, 0, min(corner, a, b), 0, *rgba(colour, opacity)))

    def ring(
        self,
        x: float,
        y: float,
        radius: float,
        colour: Colour,
        opacity: float = 1.0,
        *,
        thickness: float = 2.0,
        bearing: float = 0.0,
        span: float = 360.0,
    ) -> None:
        """Draw a ring with a dark edge, or an arc of `span` degrees about `bearing` (clockwise from the top)."""
        reach, turn, half = radius + thickness / 2, math.radians(bearing), math.radians(span) / 2
        self._rows.append((x, y, reach, reach, ARC, turn, thickness / 2, half, *rgba(colour, opacity)))

    def arrow(self, x: float, y: float, size: float, bearing: float, colour: Colour, opacity: float = 1.0) -> None:
        self._rows.append((x, y, size, size, ARROW, math.radians(bearing), 0, 0, *rgba(colour, opacity)))

    def bar(self, x: float, y: float, width: float, height: float, share: float, colour: Colour) -> None:
        self.box(x, y, width, height, "#ffffff30", corner=1.5)
        if share > 0:
            self.box(x, y, width * min(share, 1.0), height, colour, corner=1.5)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        colour: Colour = WHITE,
        opacity: float = 1.0,
        *,
        align: Align = "left",
        wrap: float = 0.0,
        spacing: float = 0.0,
    ) -> None:
        """`y` is the middle of the first line. Lines break at `wrap` points, and are `spacing` apart if it is given."""
        node = self._typeset(text, size, align, wrap, spacing).card
        across, down = round(x * self._pixels), round((y + size * MIDLINE) * self._pixels)
        self._written.append((node, across, down, rgba(colour, opacity)))

    def measure(self, text: str, size: float, wrap: float = 0.0) -> tuple[float, float]:
        lettering = self._typeset(text, size, "left", wrap)
        return lettering.width / self._pixels, lettering.height / self._pixels

    def line_spacing(self, text: str, size: float) -> float:
        """The points between baselines that the fonts of `text` need."""
        return self._typeset(text, size, "left", 0).spacing / self._pixels

    def label(self, text: str, x: float, y: float, size: float, colour: Colour = WHITE, opacity: float = 1.0) -> None:
        """Draw centred text on a dark plate, so that it is legible against any background."""
        wrap = self.width * 0.8
        width, height = self.measure(text, size, wrap)
        self.box(x - width / 2 - size * 0.7, y - size * 0.85, width + size * 1.4, height + size * 0.55, INK, opacity)
        self.text(text, x, y, size, colour, opacity, align="centre", wrap=wrap)

    def flush(self) -> None:
        if self._rows:
            self._table.write(np.array(self._rows, np.float32))
        set_copies(self._shapes, len(self._rows))
        if self._written != self._shown:
            self._texts.node().remove_all_children()
            for node, across, down, colour in self._written:
                placed = node.copy_to(self._texts)
                placed.set_pos(across, 0, -down)
                placed.set_color_scale(colour)
        self._rows, self._written, self._shown = [], [], self._written

    def _typeset(self, text: str, size: float, align: Align, wrap: float, spacing: float = 0.0) -> Lettering:
        scale = self._pixels
        return typeset(str(text), self.fonts, size * scale, align, wrap * scale, spacing * scale)
