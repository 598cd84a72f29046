"""The fonts for a media library's lines, found and checked before play."""

from functools import lru_cache

from director.stage.text.fonts import Fonts, default_fonts
from director.stage.text.layout import lay_out
from director.stage.text.unicode import east_asian_language
from media import Library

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
    fonts, seen = Fonts(library.font, east_asian_language("".join(texts.values()))), set[str]()
    for key, text in texts.items():
        if new := set(text) - seen:
            seen |= new
            fonts.warn_of_missing(text, f"the line {key!r}")
            lay_out("".join(sorted(new)[-WARM_UP_LENGTH:]), fonts, WARM_UP_WIDTH)
    return fonts
