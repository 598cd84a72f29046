"""Finds the film that lies beside a timeline, so that the timeline's clips can refer to it."""

from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from beats import Take
from director.export.frames import Frames
from director.terminal import warn


class Film(NamedTuple):
    path: Path
    fps: Fraction
    numbers: range  # of the take's frames that it holds


def film_beside(timeline: Path, take: Take, frames: Frames, *, is_rate_given: bool) -> Film | None:
    """The MP4 of the same name, if it holds the timeline's frames or the whole take's."""
    path = timeline.with_suffix(".mp4")
    if not path.is_file():
        return None
    import av

    try:
        with av.open(path.absolute(), format="mp4") as file:
            fps, count = file.streams.video[0].average_rate, file.streams.video[0].frames
    except (av.FFmpegError, IndexError):
        fps = None
    if fps and (fps == frames.fps or not is_rate_given):
        for numbers in (replace(frames, fps=fps).numbers, Frames(0, take.ticks, fps).numbers):
            if len(numbers) == count:
                return Film(path, fps, numbers)
    warn(f"{path} does not have this timeline's frames, so its clips refer to no film. Give both the same options.")
    return None
