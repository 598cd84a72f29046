"""Exporting a 720p MP4 of Hoth, against drawing the same frames and throwing them away."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from director.export.request import Request
from director.export.writer import draw_frames, export
from director.source import Source

SEED = 41


def measure() -> Iterator[tuple[str, str, str]]:
    source = Source("hoth", SEED)
    source.library.prepare()
    for quality in ("high", "low"):
        yield (
            f"Exporting a 720p MP4 at {quality} quality, against drawing its frames",
            _compare(source, quality),
            "1.25×",
        )


def _compare(source: Source, quality: str) -> str:
    loaded = source.scene, source.take, source.library
    with tempfile.TemporaryDirectory() as folder:
        request = Request(Path(folder) / "film.mp4", start="fireball-1", stop="fireball+1", quality=quality)
        frames = request.frames_of(source.take)
        ticks = [frames.tick_of(number) for number in frames.numbers]
        list(draw_frames(request, *loaded, ticks[:1]))  # the first frame of a process compiles the shaders
        drawing = _timed(lambda: all(pixels.size for pixels in draw_frames(request, *loaded, ticks)))
        exporting = _timed(lambda: export(request, *loaded))
    return f"{exporting[0] / drawing[0]:.2f}× the time, {exporting[1] / drawing[1]:.2f}× the CPU"


def _timed(work) -> tuple[float, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - wall, time.process_time() - cpu
