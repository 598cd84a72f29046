"""Chooses a face for each letter: the font that the manifest names, then the HUD's own, then one from the machine."""

import logging
from collections import defaultdict
from functools import cache
from pathlib import Path

from director.stage.errors import StageError
from director.stage.text.face import Face, read_faces
from director.stage.text.system_fonts import system_faces
from director.stage.text.unicode import (
    EAST_ASIAN,
    LANGUAGE_OF_SCRIPT,
    east_asian_language,
    graphemes,
    literal,
    script_of,
    visible,
)

HUD_FONT = Path(__file__).with_name("Play-Bold.ttf")  # under the SIL Open Font License, in OFL.txt
MOST_NAMED = 12  # characters in a warning
log = logging.getLogger(__name__)


class Fonts:
    """`language` is `ja`, `ko` or `zh`. It decides the forms of Han characters in a text that does not show its own."""

    def __init__(self, named: Path | None = None, language: str = "") -> None:
        self.language = language
        self._preferred = read_faces(HUD_FONT)
        if named is not None:
            faces = read_faces(named)
            if not faces:
                raise StageError(f"{named} cannot be read as a TrueType or OpenType font with outlines.")
            self._preferred.insert(0, faces[0])
        self.main = self._preferred[0]
        self._fallbacks: dict[tuple[str, str], list[Face]] = {}
        self._reported: set[str] = set()

    def language_of(self, text: str) -> str:
        own = east_asian_language(text)
        return self.language if own == "zh" and self.language else own

    def choose(self, paragraph: str) -> list[tuple[Face, str]]:
        """A face and a script for each character. The letters of one script share a face, if any has them all."""
        if paragraph.isascii() and self.main.has(paragraph):
            return [(self.main, "Latn")] * len(paragraph)
        language, units = self.language_of(paragraph), graphemes(paragraph)
        scripts = [_script_group(unit[0]) for unit in units]
        letters: defaultdict[str, set[str]] = defaultdict(set)
        for unit, script in zip(units, scripts, strict=True):
            if script:
                letters[script].update(visible(unit))
        shared = {script: self._find("".join(needed), language) for script, needed in letters.items()}

        chosen, current = [], next(filter(None, scripts), "Latn")
        for unit, script in zip(units, scripts, strict=True):
            current = script or current  # punctuation goes with the letters before it
            face, needed = shared.get(current), visible(unit)
            if face is None or not face.has(needed or " "):
                face = self._find(needed, language) or self._find(needed[:1], language) or self.main
            chosen += [(face, current)] * len(unit)
        return chosen

    def missing_from(self, text: str) -> str:
        """The characters of `text` that no font has, each one once."""
        language = self.language_of(text)
        return "".join(each for each in dict.fromkeys(visible(literal(text))) if not self._find(each, language))

    def warn_of_missing(self, text: str, where: str) -> None:
        """Log a warning if `text` has characters that cannot be drawn. Each character is reported once."""
        missing = [each for each in self.missing_from(text) if each not in self._reported]
        if missing:
            self._reported.update(missing)
            named = ", ".join(f"{each} (U+{ord(each):04X})" for each in missing[:MOST_NAMED])
            more = f" and {len(missing) - MOST_NAMED} more" if len(missing) > MOST_NAMED else ""
            log.warning(
                f"No font on this machine has {named}{more}, so {where} will have gaps.\n"
                '  Install a font that has them, such as Noto Sans, or name one in the manifest: font = "MyFont.otf"'
            )

    def _find(self, characters: str, language: str) -> Face | None:
        for face in self._preferred:
            if face.has(characters):
                return face
        rarest = max(characters)
        if _script_group(rarest) not in (EAST_ASIAN, None):
            language = ""  # an East Asian font has Latin and Cyrillic letters too, but places their accents badly
        if (rarest, language) not in self._fallbacks:
            self._fallbacks[rarest, language] = [face for face in system_faces(language) if face.has(rarest)]
        return next((face for face in self._fallbacks[rarest, language] if face.has(characters)), None)


@cache
def default_fonts() -> Fonts:
    return Fonts()


def _script_group(character: str) -> str | None:
    """Kana, Hangul and Han are mixed within a sentence, so they count as one script when a face is chosen."""
    script = script_of(character)
    return EAST_ASIAN if script in LANGUAGE_OF_SCRIPT else script
