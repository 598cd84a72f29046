"""A text as pixels, and as a textured card that needs no shader."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

import uharfbuzz as hb
from panda3d.core import CardMaker, NodePath, SamplerState, Texture

from beats import UnknownNameError
from director.stage.text.face import EM
from director.stage.text.fonts import Fonts
from director.stage.text.layout import LINE_HEIGHT, lay_out, line_height

Align = Literal["left", "centre", "right"]
ANCHORS = {"left": 0.0, "centre": 0.5, "right": 1.0}  # as fractions of a line's width
SMALLEST, LARGEST = 7, 512  # pixels to the em
REACH = 4095  # pixels from the origin, past which nothing is drawn: a texture has a largest size
MIDLINE = 0.33  # ems from the baseline up to the middle of a line
OVERHANG = 1.5  # ems that a glyph may reach beyond its line


@dataclass(frozen=True)
class Coverage:
    """How much ink each pixel has, bottom row first. `left` and `bottom` are pixels from the origin of the text."""

    ink: bytes
    left: int
    bottom: int
    width: int
    height: int


class Lettering:
    """A text measured in pixels. Its origin is on the first baseline, at the side or the centre that `align` names."""

    def __init__(self, text: str, fonts: Fonts, pixels: int, align: Align, wrap: float, spacing: float) -> None:
        if align not in ANCHORS:
            raise UnknownNameError.among(ANCHORS, "alignment", align)
        self._pixels, self._anchor = pixels, ANCHORS[align]
        self.lines = lay_out(text, fonts, wrap / pixels)
        if not all(glyph.id for line in self.lines for glyph in line.glyphs):
            fonts.warn_of_missing(text, "the screen")
        self.spacing = spacing or line_height(self.lines) * pixels
        self.width = max(line.width for line in self.lines) * pixels
        self.height = (len(self.lines) - 1) * self.spacing + LINE_HEIGHT * pixels

    def coverage(self) -> Coverage:
        raster, pixels = hb.RasterDraw(), self._pixels
        scale, margin = pixels / EM, OVERHANG * pixels
        left, right = -self._anchor * self.width - margin / 3, (1 - self._anchor) * self.width + margin / 3
        bottom = -(len(self.lines) - 1) * self.spacing - margin / 2
        left, bottom = round(max(left, -REACH)), round(max(bottom, -REACH))
        # Mesa compiles another shader for a side that is a power of two, which would stall a frame, so sides are odd.
        width, height = round(min(right, REACH) - left) | 1, round(margin - bottom) | 1
        raster.extents = hb.RasterExtents(left, bottom, width, height, width)
        for row, line in enumerate(self.lines):
            across, up = round(-self._anchor * line.width * pixels), -round(row * self.spacing)
            for glyph in line.glyphs:
                raster.transform = scale, 0, 0, scale, across + glyph.x * pixels, up + glyph.y * pixels
                raster.draw_glyph(glyph.face.font, glyph.id)
        return Coverage(raster.render().buffer, left, bottom, width, height)

    @cached_property
    def card(self) -> NodePath:
        """White, with x to the right and z up, and one unit to a pixel. Copy it to where it is wanted."""
        drawn, texture, maker = self.coverage(), Texture("text"), CardMaker("text")
        texture.setup_2d_texture(drawn.width, drawn.height, Texture.T_unsigned_byte, Texture.F_alpha)
        texture.set_ram_image(drawn.ink)
        texture.set_compression(Texture.CM_off)
        texture.minfilter = texture.magfilter = SamplerState.FT_linear
        texture.wrap_u = texture.wrap_v = SamplerState.WM_clamp
        maker.set_frame(drawn.left, drawn.left + drawn.width, drawn.bottom, drawn.bottom + drawn.height)
        card = NodePath(maker.generate())
        card.set_texture(texture)
        return card


def typeset(
    text: str, fonts: Fonts, pixels: float, align: Align = "left", wrap: float = 0.0, spacing: float = 0.0
) -> Lettering:
    """`text` at `pixels` to the em, in lines at most `wrap` pixels wide and `spacing` pixels apart, if given."""
    return _cached(text, fonts, min(max(round(pixels), SMALLEST), LARGEST), align, round(wrap), spacing)


_cached = lru_cache(maxsize=256)(Lettering)
