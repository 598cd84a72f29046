"""Writes frames as PNG files or as a GIF."""

import re
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from pathlib import Path

from PIL import Image

from beats import DirectorError
from beats.arrays import Array
from beats.files import atomic_write
from director.stage.window import Size

NUMBER_FIELD = re.compile(r"(?:#+|%0?(\d?)d)(?![^\W_]|#)")  # not in take#2 or 100%done
USUAL_DIGITS = 5
PNG_EFFORT = 3  # of 9; more takes twice as long for a tenth less
FASTEST_GIF = 50  # frames a second; browsers slow a faster one down
LARGEST_GIF = 600_000_000  # pixels in all, since Pillow holds every frame until the last


def write_png(path: Path, picture: Image.Image) -> None:
    with atomic_write(path) as scratch:
        picture.save(scratch, "PNG", compress_level=PNG_EFFORT)


def numbered(path: Path) -> Callable[[int], Path]:
    """Return a function that gives the path of each numbered frame.

    Frame 12 of `a_####.png` or `a_%04d.png` is `a_0012.png`, and frame 12 of `a.png` is `a_00012.png`.
    """
    field = NUMBER_FIELD.search(path.stem)
    if field is None:
        before, digits, after = f"{path.stem}_", USUAL_DIGITS, ""
    else:
        before, after = path.stem[: field.start()], path.stem[field.end() :]
        digits = len(field[0]) if field[1] is None else int(field[1] or 1)
    return lambda number: path.with_name(f"{before}{number:0{digits}}{after}{path.suffix}")


def require_gif_fits(count: int, size: Size, fps: Fraction) -> None:
    if fps > FASTEST_GIF:
        raise DirectorError(f"A GIF plays at most {FASTEST_GIF} frames a second. Lower --fps, or write an MP4.")
    if count * size[0] * size[1] > LARGEST_GIF:
        raise DirectorError(
            f"A GIF of {size[0]}x{size[1]} holds at most {LARGEST_GIF // (size[0] * size[1])} frames, not {count}. "
            "Choose a beat, a range or a smaller --size, or write an MP4."
        )


def write_gif(path: Path, frames: Iterable[Array], fps: Fraction) -> None:
    with atomic_write(path) as scratch:
        pictures = _with_palettes(frames, fps)
        next(pictures).save(scratch, "GIF", save_all=True, append_images=pictures, loop=0, optimize=False)


def _with_palettes(frames: Iterable[Array], fps: Fraction) -> Iterator[Image.Image]:
    for index, pixels in enumerate(frames):
        picture = Image.fromarray(pixels)
        picture = picture.quantize(palette=picture.reduce(2).quantize())
        # A GIF counts hundredths of a second. Rounding each frame's end, not its length, keeps the whole in time.
        picture.info["duration"] = 10 * (round((index + 1) * 100 / fps) - round(index * 100 / fps))
        yield picture
