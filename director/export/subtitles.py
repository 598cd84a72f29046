"""Captions as a SubRip (SRT) file."""

from collections.abc import Iterable
from pathlib import Path

from beats import RATE
from beats.files import atomic_write
from media import Transmission

# SRT has no escapes, and players read tags in these, so they become their look-alikes.
_AS_TEXT = str.maketrans("<>{}\\", "‹›｛｝⧵")


def write_subtitles(path: Path, transmissions: Iterable[Transmission], start: float, stop: float) -> None:
    """Those on air from tick `start` up to `stop`, timed from `start`, as a film of the same ticks needs them."""
    heard = [each for each in transmissions if each.caption.strip() and each.start < stop and each.end > start]
    entries = []
    for number, each in enumerate(heard, 1):
        shown, hidden = max(each.start, start) - start, min(each.end, stop) - start
        entries.append(f"{number}\n{_stamp(shown)} --> {_stamp(hidden)}\n{_words(each)}\n\n")
    with atomic_write(path) as scratch:
        scratch.write_text("".join(entries), encoding="utf-8")


def _stamp(ticks: float) -> str:
    seconds, milliseconds = divmod(round(ticks / RATE * 1000), 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02},{milliseconds:03}"


def _words(transmission: Transmission) -> str:
    words = f"{transmission.speaker}: {transmission.caption}" if transmission.speaker else transmission.caption
    return " ".join(words.translate(_AS_TEXT).split())  # on one line, since a blank one would end the entry
