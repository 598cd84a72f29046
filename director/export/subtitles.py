"""Writes captions as a SubRip (SRT) file."""

import re
from collections.abc import Iterable
from pathlib import Path

from beats import RATE
from beats.files import atomic_write
from media import Transmission

# SRT has no escapes, and players read tags in these, so they become their look-alikes.
_LOOK_ALIKES = str.maketrans("<>{}\\", "‹›｛｝⧵")
# Control codes, halves of surrogate pairs and byte order marks. Joiners and direction marks are part of some scripts.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


def write_subtitles(path: Path, transmissions: Iterable[Transmission], start: float, stop: float) -> None:
    """Write the captions on air from tick `start` up to `stop`, timed from `start` to match a video of that range."""
    heard = [
        each
        for each in transmissions
        if _as_text(each.caption) and max(each.caption_start, start) < min(each.end, stop)
    ]
    entries = []
    for number, each in enumerate(heard, 1):
        shown, hidden = max(each.caption_start, start) - start, min(each.end, stop) - start
        entries.append(f"{number}\n{_stamp(shown)} --> {_stamp(hidden)}\n{_words(each)}\n\n")
    with atomic_write(path) as scratch:
        scratch.write_text("".join(entries), encoding="utf-8")


def _stamp(ticks: float) -> str:
    seconds, milliseconds = divmod(round(ticks / RATE * 1000), 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02},{milliseconds:03}"


def _words(transmission: Transmission) -> str:
    return ": ".join(filter(None, map(_as_text, (transmission.speaker, transmission.caption))))


def _as_text(words: str) -> str:
    """Returns one line, since a blank one would end the entry, with no control codes, at which players stop reading."""
    printable = (each for each in words if each.isspace() or not _UNPRINTABLE.match(each))
    return " ".join("".join(printable).translate(_LOOK_ALIKES).split())
