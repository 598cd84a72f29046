"""The fonts for a media library's lines, found and checked before play."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from beats import Sequence
from beats.story.dialogue.choices import texts_of
from beats.story.dialogue.lines import Say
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
    """Do the same for the lines, answers, messages and title cards that are written in `sequences`."""
    written: list[tuple[Any, str]] = []
    for sequence in sequences:
        written += [(text, f"the line {key!r}") for key, text in texts_of(sequence)]
        for each in sequence.walk():
            written += [
                (beat.label_of(beat.speaker).upper(), "a speaker") for beat in each.beats if isinstance(beat, Say)
            ]
            written += [
                (plan.data.get(key), f"the cue {plan.name!r}") for plan in each.cue_plans for key in SHOWN_FIELDS
            ]
    texts = [(text, where) for text, where in written if isinstance(text, str)]
    if fonts is not default_fonts():  # which all stories share
        fonts.language = fonts.language or east_asian_language("".join(text for text, _ in texts))
    _prepare(fonts, texts)


def _prepare(fonts: Fonts, texts: Iterable[tuple[str, str]]) -> None:
    seen: set[str] = set()
    for text, where in texts:
        if new := set(text) - seen:
            seen |= new
            fonts.warn_of_missing(text, where)
            lay_out("".join(sorted(new)[-WARM_UP_LENGTH:]), fonts, WARM_UP_WIDTH)
