"""Cues that dress the screen: fades, title cards and the letterbox. Each is undone when its run ends."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from beats.errors import authoring_error
from beats.story.arguments import require_within
from beats.story.cues import FADE, LETTERBOX, TITLE, CuePlan, cue

if TYPE_CHECKING:
    from beats.runtime.run import Run

LONGEST_CHANGE = 30.0  # s that a fade or a title card may last
SLIDE = 0.5  # s in which the letterbox comes or goes
SKIP_HOLD = 0.75  # s for which the player holds the button to skip
COLOUR = re.compile(r"#[0-9a-fA-F]{6}")


def fade_out(seconds: float = 1.0, colour: str = "#000000") -> CuePlan[Any]:
    """Make the cue that fades the picture to `colour`. It stays covered until `fade_in`, or until the run ends."""
    return _fade("fade_out", seconds, colour, to=1.0)


def fade_in(seconds: float = 1.0, colour: str = "#000000") -> CuePlan[Any]:
    """Make the cue that covers the picture with `colour` at once, and then fades it back in."""
    return _fade("fade_in", seconds, colour, to=0.0, start=1.0)


def title_card(
    text: str | Callable[[Run[Any]], str], subtitle: str | Callable[[Run[Any]], str] = "", seconds: float = 3.0
) -> CuePlan[Any]:
    """Make the cue that shows a title in the middle of the picture, over any fade. A skip or an abort removes it."""
    if not all(isinstance(each, str) or callable(each) for each in (text, subtitle)):
        raise authoring_error("A title card takes two lines of text.", 'title_card("Chapter 1", "Dawn", seconds=3)')
    require_within(seconds, "A title card's seconds", 0, LONGEST_CHANGE, 'title_card("Chapter 1", seconds=3)')
    return cue(TITLE, text=text, subtitle=subtitle, seconds=seconds, tail=seconds)


def letterbox(shown: bool = True, seconds: float = SLIDE) -> CuePlan[Any]:
    """Make the cue that slides the black bars in or out. `Sequence(letterbox=True)` has them for a whole run."""
    require_within(seconds, "The letterbox's seconds", 0, LONGEST_CHANGE, "letterbox(seconds=0.5)")
    return cue(LETTERBOX, to=float(bool(shown)), seconds=seconds)


def _fade(name: str, seconds: float, colour: str, **levels: float) -> CuePlan[Any]:
    require_within(seconds, "A fade's seconds", 0, LONGEST_CHANGE, f"{name}(1.5)")
    if not isinstance(colour, str) or not COLOUR.fullmatch(colour):
        raise authoring_error(f"{colour!r} is not a colour.", f'{name}(1.5, colour="#ffffff")')
    return cue(FADE, do=None, seconds=seconds, colour=colour, **levels)
