"""The fonts for a media library's lines, found and checked before play."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from beats import Sequence
from director.stage.text.fonts import Fonts, default_fonts
from director.stage.text.layout import lay_out
from director.stage.text.unicode import east_asian_language
from media import Library

SHOWN_FIELDS = ("text", "subtitle")  # of a cue
WARM_UP_WIDTH = 2.0  # ems; narrow enough that any text needs its line breaks
WARM_UP_LENGTH = 12  # characters


@lru_cache(maxsize=4)
def fonts_for(library: Library | None) -> Fonts:
    """Warns of letters that no font has, and loads all that drawing the lines will need, so that no frame has to."""
    if library is None:
        return default_fonts()
    texts = {
        key: f"{line.caption} {line.speaker.upper()} {line.call_sign.upper()}" for key, line in library.lines.items()
    }
    fonts = Fonts(library.font, east_asian_language("".join(texts.values())))
    _prepare(fonts, ((text, f"the line {key!r}") for key, text in texts.items()))
    return fonts


def prepare_story(fonts: Fonts, sequences: Iterable[Sequence[Any]]) -> None:
    """Do the same for the messages and title cards that are written in `sequences`."""
    plans = (plan for sequence in sequences for each in sequence.walk() for plan in each.cue_plans)
    written = ((plan.data.get(field), f"the cue {plan.name!r}") for plan in plans for field in SHOWN_FIELDS)
    _prepare(fonts, ((text, where) for text, where in written if isinstance(text, str)))


def _prepare(fonts: Fonts, texts: Iterable[tuple[str, str]]) -> None:
    seen: set[str] = set()
    for text, where in texts:
        if new := set(text) - seen:
            seen |= new
            fonts.warn_of_missing(text, where)
            lay_out("".join(sorted(new)[-WARM_UP_LENGTH:]), fonts, WARM_UP_WIDTH)
