"""The contact sheet: labelled frames in a grid."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PIL import Image

from beats import RATE, DirectorError, Take
from beats.arrays import Array
from director.export.thumbnails import telling_ticks
from director.stage.text.fonts import Fonts
from director.stage.text.lettering import typeset
from director.stage.window import Size

EVEN_TILES = 8
LEAST_COLUMNS = 4
LARGEST_SHEET = 80_000_000  # pixels; image viewers refuse much more
PAPER, INK, FAINT_INK = "#121418", "#e6e9ef", "#939bab"


class Tile(NamedTuple):
    tick: float
    label: str


def beat_tiles(take: Take, run: int) -> list[Tile]:
    labels = [f"{number}  {beat.name}" for number, beat in enumerate(take.runs[run].beats, 1)]
    return list(map(Tile, telling_ticks(take, run), labels))


def even_tiles(take: Take, start: float, stop: float) -> list[Tile]:
    """Return evenly spaced tiles from the first tick to the last, for judging motion."""
    last = max(stop - 1, start)
    ticks = dict.fromkeys(round(start + (last - start) * index / (EVEN_TILES - 1)) for index in range(EVEN_TILES))
    return [Tile(tick, "  ".join(f"{beat.name}:{u:.2f}" for _, beat, u in take.at(tick).playing)) for tick in ticks]


def require_sheet_fits(count: int, size: Size) -> None:
    if count * size[0] * size[1] > LARGEST_SHEET:
        raise DirectorError(
            f"{count} frames of {size[0]}x{size[1]} are over a sheet's limit of {LARGEST_SHEET // 10**6} megapixels. "
            "--size is the size of each frame."
        )


def contact_sheet(tiles: Sequence[Tile], frames: Iterable[Array], size: Size, fonts: Fonts) -> Image.Image:
    width, height = size
    columns = min(len(tiles), max(LEAST_COLUMNS, math.ceil(math.sqrt(len(tiles)))))
    rows = math.ceil(len(tiles) / columns)
    letter = max(width // 28, 9)
    gap, strip = letter // 2, 2 * letter
    sheet = Image.new("RGB", (columns * (width + gap) + gap, rows * (height + strip) + gap), PAPER)
    for index, (tile, pixels) in enumerate(zip(tiles, frames, strict=True)):
        row, column = divmod(index, columns)
        left, top = gap + column * (width + gap), gap + row * (height + strip)
        sheet.paste(Image.fromarray(pixels), (left, top))
        baseline = top + height + round(1.25 * letter)
        for text, colour in ((tile.label, INK), (f"{tile.tick / RATE:.2f} s", FAINT_INK)):
            lettering = typeset(text, fonts, letter)
            drawn = lettering.coverage()
            mask = Image.frombytes("L", (drawn.width, drawn.height), drawn.ink, "raw", "L", 0, -1)
            sheet.paste(colour, (left + drawn.left, baseline - drawn.bottom - drawn.height), mask)
            left += round(lettering.width) + letter
    return sheet
