"""Shapes a text with HarfBuzz, and breaks it into lines."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby
from typing import Any, NamedTuple

import uharfbuzz as hb

from director.stage.text.face import EM, Face
from director.stage.text.fonts import Fonts
from director.stage.text.unicode import EAST_ASIAN, graphemes, line_breaks, literal, visual_order

LINE_HEIGHT, TALLEST_LINE = 1.157, 1.5  # ems: the HUD's own font, and the most that another font may ask for


class Glyph(NamedTuple):
    face: Face
    id: int  # in the face; 0 stands for a missing character
    character: int  # the index in its paragraph of the first character that it draws
    x: float  # ems from the left of its line
    y: float  # ems above the baseline
    advance: float  # ems


@dataclass(frozen=True)
class Line:
    text: str
    glyphs: list[Glyph]  # from left to right

    @property
    def width(self) -> float:
        return sum(glyph.advance for glyph in self.glyphs)


def lay_out(text: str, fonts: Fonts, wrap: float = 0.0) -> list[Line]:
    """The lines of `text`, none wider than `wrap` ems unless that is 0."""
    return [line for paragraph in literal(text).split("\n") for line in Paragraph(paragraph, fonts).lines(wrap)]


def line_height(lines: list[Line]) -> float:
    """The ems between baselines. Scripts that stack their marks need more than Latin does."""
    faces = {glyph.face for line in lines for glyph in line.glyphs}
    return min(max([LINE_HEIGHT, *(face.line_height for face in faces)]), TALLEST_LINE)


class Paragraph:
    def __init__(self, text: str, fonts: Fonts) -> None:
        self._text, self._language = text, fonts.language_of(text)
        self._styles, self._order = fonts.choose(text), visual_order(text)

    def lines(self, wrap: float) -> Iterator[Line]:
        text = self._text
        whole = self._line(0, len(text))
        if not wrap or whole.width <= wrap:
            yield whole
            return
        advances = [0.0] * len(text)
        for glyph in whole.glyphs:
            advances[glyph.character] += glyph.advance
        edges = [0.0, *accumulate(advances)]
        between_words, between_letters = line_breaks(text, self._language), list(accumulate(map(len, graphemes(text))))
        start = 0
        while start < len(text):
            fits = bisect_right(edges, edges[start] + wrap) - 1
            fits = len(text) - len(text[fits:].lstrip(" "))  # spaces may hang over the edge
            first_letter = between_letters[bisect_right(between_letters, start)]
            stop = _last(between_words, start, fits) or _last(between_letters, start, fits) or first_letter
            yield self._line(start, start + len(text[start:stop].rstrip(" ")))
            start = stop

    def _line(self, start: int, stop: int) -> Line:
        order = [each for each in self._order if start <= each[0] < stop]

        def run_of(placed: tuple[int, tuple[int, bool]]) -> tuple[Any, ...]:
            column, (index, is_reversed) = placed
            return *self._styles[index], is_reversed, index + column if is_reversed else index - column

        glyphs, pen, codes = [], 0, list(map(ord, self._text[start:stop]))
        for (face, script, is_reversed, _), run in groupby(enumerate(order), run_of):
            indices = [index for _, (index, _) in run]
            buffer = hb.Buffer()
            buffer.add_codepoints(codes, min(indices) - start, len(indices))
            buffer.direction, buffer.language = "rtl" if is_reversed else "ltr", self._language or "und"
            buffer.script = "Hang" if (script, self._language) == (EAST_ASIAN, "ko") else script
            hb.shape(face.font, buffer)
            for info, place in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
                x, y = (pen + place.x_offset) / EM, place.y_offset / EM
                glyphs.append(Glyph(face, info.codepoint, start + info.cluster, x, y, place.x_advance / EM))
                pen += place.x_advance
        return Line(self._text[start:stop], glyphs)


def _last(breaks: list[int], after: int, at_most: int) -> int | None:
    count = bisect_right(breaks, at_most)
    return breaks[count - 1] if count and breaks[count - 1] > after else None
