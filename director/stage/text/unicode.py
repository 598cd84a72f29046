"""What Unicode says about a text: its graphemes, scripts, line breaks and visual order."""

import re
import unicodedata
from functools import cache
from itertools import accumulate

import uharfbuzz as hb
from bidi import get_display
from icu4py.breakers import CharacterBreaker, LineBreaker

MOST_CHARACTERS = 2000
EAST_ASIAN = "Hani"
LANGUAGE_OF_SCRIPT = {"Hira": "ja", "Kana": "ja", "Hang": "ko"}
CONTROLS = dict.fromkeys([*range(10), *range(11, 32), *range(127, 160)], " ") | {0x2028: "\n", 0x2029: "\n"}
SURROGATES = re.compile("[\ud800-\udfff]")
INVISIBLE = re.compile("[\u034f\u180b-\u180f\ufe00-\ufe0f\U000e0000-\U000e0fff]")  # besides the format characters

# The bidirectional algorithm ignores Unicode's tag characters, so two of them can number each character of a text.
BASE = 48
HIGH_TAGS, LOW_TAGS = ("".join(map(chr, range(first, first + BASE))) for first in (0xE0020, 0xE0020 + BASE))
TAG_PAIR = re.compile(f"[{HIGH_TAGS}{LOW_TAGS}]{{2}}")
STRONG_MARKS = {False: "\u200e", True: "\u200f"}


def literal(text: str) -> str:
    """`text` with accents composed and control characters made into spaces, and cut to `MOST_CHARACTERS`."""
    cleaned = SURROGATES.sub("\ufffd", text[:MOST_CHARACTERS].replace("\r\n", "\n")).translate(CONTROLS)
    return unicodedata.normalize("NFC", cleaned)[:MOST_CHARACTERS]


def visible(text: str) -> str:
    """The characters of `text` that a font must have."""
    return "".join(
        each for each in INVISIBLE.sub("", text) if not each.isspace() and unicodedata.category(each) != "Cf"
    )


def graphemes(text: str) -> list[str]:
    """`text` in the units that a reader takes for one character, such as a letter with its accents."""
    return list(text if text.isascii() else CharacterBreaker(text, "root"))


def line_breaks(text: str, language: str) -> list[int]:
    """The indices at which a line may end. Japanese and Korean are broken between phrases, and Thai between words."""
    return list(accumulate(map(len, LineBreaker(text, f"{language or 'root'}@lb=strict;lw=phrase"))))


@cache
def script_of(character: str) -> str | None:
    """The ISO 15924 code of its script, or None for a digit, a mark or punctuation, which many scripts share."""
    buffer = hb.Buffer()
    buffer.add_codepoints([ord(character)])
    buffer.guess_segment_properties()
    return buffer.script


def east_asian_language(text: str) -> str:
    """`ja`, `ko` or `zh`, judging by the scripts in `text`, or an empty string if it has none of theirs."""
    scripts = set(map(script_of, set(text)))
    found = (language for script, language in LANGUAGE_OF_SCRIPT.items() if script in scripts)
    return next(found, "zh" if EAST_ASIAN in scripts else "")


def is_right_to_left(text: str) -> bool:
    """Whether the first letter of `text` is of a script that is written from right to left."""
    return next((kind != "L" for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")), False)


def visual_order(paragraph: str) -> list[tuple[int, bool]]:
    """Each character's index, and whether it runs right to left, from the left of the paragraph to its right."""
    if paragraph.isascii():
        return [(index, False) for index in range(len(paragraph))]
    # python-bidi returns only the reordered text. The tags show where each character went, and whether it was reversed.
    is_reversed = is_right_to_left(paragraph)
    tagged = "".join(
        _stand_in(character) + HIGH_TAGS[index // BASE] + LOW_TAGS[index % BASE]
        for index, character in enumerate(paragraph)
    )
    shown = get_display(tagged + STRONG_MARKS[is_reversed], base_dir="R" if is_reversed else "L")
    pairs = TAG_PAIR.findall(str(shown))
    return [(HIGH_TAGS.index(min(pair)) * BASE + LOW_TAGS.index(max(pair)), pair[0] > pair[1]) for pair in pairs]


def _stand_in(character: str) -> str:
    """python-bidi moves a mark away from its tags. A joiner takes the direction of its letter too, and stays put."""
    is_mark = unicodedata.category(character) in ("Mn", "Me", "Mc", "Cn") or INVISIBLE.match(character)
    return "\u200d" if is_mark else character
