import logging
import shutil

import numpy as np
import pytest
from bidi import get_display
from hypothesis import given, settings
from hypothesis import strategies as st

from beats import Beat, Sequence, choose, message, nested, say, title_card
from director.stage import StageError
from director.stage.text.fonts import HUD_FONT, Fonts
from director.stage.text.layout import lay_out
from director.stage.text.lettering import REACH, typeset
from director.stage.text.library_fonts import fonts_for, prepare_story
from director.stage.text.unicode import graphemes, literal, visual_order
from media import Line, MediaError, Sounds, load_library

SAMPLES = {
    "Japanese": "脚を狙え！ケーブルを使うんだ。それしか、止める方法はない。",
    "Korean": "작살과 견인 케이블을 사용하라! 다리를 노려라.",
    "Arabic": "صوّبوا نحو الأرجل (AT-AT) على بعد 1,200 متر.",
    "Hebrew": "כוונו לָרַגְלַיִם של Rogue 3 (Wedge)",
    "Thai": "ใช้ฉมวกและสายลากจูงเล็งไปที่ขา",
    "Vietnamese": "Nhắm vào chân, đó là cách duy nhất.",
    "accents": "q\u0323\u0307 x\u0304 за\u0301мок",
}
NO_FONT_HAS = "\U0010fffd"


@pytest.fixture(scope="module")
def fonts(lacking):
    found = Fonts()
    if found.missing_from("".join(SAMPLES.values())):
        lacking("This machine has no Noto fonts.")
    return found


def glyphs(text, fonts):
    return [glyph for line in lay_out(text, fonts) for glyph in line.glyphs]


def ink(text, fonts):
    drawn = typeset(text, fonts, 40).coverage()
    return np.frombuffer(drawn.ink, np.uint8).reshape(drawn.height, drawn.width)


@pytest.mark.parametrize("text", SAMPLES.values(), ids=SAMPLES)
def test_every_letter_has_a_glyph(fonts, text):
    assert all(glyph.id for glyph in glyphs(text, fonts))
    assert ink(text, fonts).max() == 255


def test_arabic_is_joined_and_runs_from_the_right(fonts):
    (alone,), joined = glyphs("ه", fonts), glyphs("ههه", fonts)
    assert [glyph.character for glyph in joined] == [2, 1, 0]
    assert len({alone.id, *(glyph.id for glyph in joined)}) == 4


def test_vowel_points_stay_with_their_letters(fonts):
    assert [glyph.character for glyph in glyphs("לָרַב", fonts)] == [4, 2, 2, 0, 0]


def test_numbers_and_brackets_keep_their_own_direction(fonts):
    text = "של Rogue (12)"
    assert "".join(text[glyph.character] for glyph in glyphs(text, fonts)) == "Rogue (12) לש"
    assert glyphs("(ש)", fonts)[0].id == glyphs("ש (a)", fonts)[0].id  # each opens to the right


@settings(derandomize=True, max_examples=200)
@given(st.text("abאבاب12٣ ,.-%\u2067\u2069", max_size=20).map("א".__add__))
def test_tags_do_not_change_the_visual_order(text):
    assert "".join(text[index] for index, _ in visual_order(text)) == get_display(text)


def test_an_accent_sits_on_its_letter_however_it_is_typed(fonts):
    assert np.array_equal(ink("Nha\u0306\u0301m", fonts), ink("Nhắm", fonts))
    (rows, columns), (accented_rows, accented_columns) = (ink(text, fonts).nonzero() for text in ("и", "и\u0301"))
    assert accented_rows.max() > rows.max() + 5 and accented_columns.max() <= columns.max() + 5
    assert "CJK" not in glyphs("敵 и\u0301", fonts)[-1].face.family
    assert len({glyph.face for glyph in glyphs("Nhắm vào", fonts)}) == 1


@pytest.mark.parametrize(
    ("text", "ems", "expected"),
    [
        ("脚を狙え！敵が来た。", 6.5, ["脚を狙え！", "敵が来た。"]),
        ("다리를 노려라", 5.5, ["다리를", "노려라"]),
        ("ภาษาไทยง่าย", 3, ["ภาษา", "ไทย", "ง่าย"]),
        ("אחת שתיים", 3.5, ["אחת", "שתיים"]),
        ("Go, 10\u00a0km\nnow", 4, ["Go,", "10\u00a0km", "now"]),
    ],
)
def test_lines_break_where_the_language_allows(fonts, text, ems, expected):
    assert [line.text for line in lay_out(text, fonts, ems)] == expected


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(st.sampled_from("".join(SAMPLES.values())) | st.characters(), max_size=60), st.floats(0.1, 20))
def test_wrapping_loses_nothing_and_fits(fonts, text, ems):
    lines = lay_out(text, fonts, ems)
    assert "".join("".join(line.text for line in lines).split()) == "".join(literal(text).split())
    assert all(line.width <= ems + 0.6 or len(graphemes(line.text)) == 1 for line in lines)  # a last letter may widen


def test_a_huge_text_fits_a_texture(fonts):
    for wrap in (0, 1):
        drawn = typeset("W" * 5000, fonts, 200, "centre", wrap).coverage()
        assert max(drawn.width, drawn.height) <= 2 * REACH + 1


def test_han_alone_takes_the_forms_of_the_other_lines(fonts):
    for other, family in (("敵が来た", "JP"), ("다리", "KR"), ("瞄准", "SC")):
        library = load_library(Sounds({"a": Line("直進"), "b": Line(other)}))
        assert glyphs("直進", fonts_for(library))[0].face.family.endswith(family)


def test_a_letter_that_no_font_has_is_named_once_before_it_is_drawn(caplog):
    with caplog.at_level(logging.WARNING):
        found = fonts_for(load_library(Sounds({"plain": Line("Go\u200d\ufe0f!\n"), "odd": Line(f"Go {NO_FONT_HAS}")})))
        (warning,) = caplog.messages
        typeset(NO_FONT_HAS, found, 20)
    assert "U+10FFFD" in warning and "'odd'" in warning and len(caplog.messages) == 1


def test_a_story_s_messages_and_titles_are_checked_too(caplog):
    inner = Sequence("inner", Beat("title", 1, cues={0: title_card("Dawn", NO_FONT_HAS)}))
    prepare_story(Fonts(), [Sequence("story", Beat("open", nested(inner), cues={0: message("\U0010fffc")}))])
    assert "U+10FFFC" in caplog.messages[0] and "U+10FFFD" in caplog.messages[1]


def test_a_story_s_lines_and_answers_are_checked_and_give_the_language(fonts, caplog):
    found = Fonts()
    prepare_story(
        found, [Sequence("story", say("hero", "敵が来た"), choose("reply", {"直進": None, NO_FONT_HAS: None}))]
    )
    assert "U+10FFFD" in caplog.text and glyphs("直進", found)[0].face.family.endswith("JP")


def test_a_manifest_names_a_font(fonts, tmp_path):
    def load(text):
        (tmp_path / "m.toml").write_text(text, "utf-8")
        return fonts_for(load_library(Sounds({"hail": Line("Hi")}), tmp_path / "m.toml"))

    shutil.copy(HUD_FONT, tmp_path / "mine.TTF")
    (tmp_path / "torn.otf").write_bytes(b"<html>")
    named = load('font = "mine.TTF"')
    assert len(named._preferred) == 2 and glyphs("Hi", named)[0].face is named._preferred[0]
    with pytest.raises(MediaError, match=r"no file .*gone\.ttf"):
        load('font = "gone.ttf"')
    with pytest.raises(MediaError, match=r"path of a \.ttf"):
        load('font = "Noto Sans"')
    with pytest.raises(StageError, match=r"torn\.otf cannot be read"):
        load('font = "torn.otf"')
