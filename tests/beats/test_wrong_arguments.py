"""The slips of a first cutscene. Each is refused at once, with its cause."""

import numpy as np
import pytest
from direct.interval.IntervalGlobal import Wait
from panda3d.core import NodePath

from beats import (
    Beat,
    DirectorError,
    Sequence,
    Sequencer,
    Track,
    UnknownNameError,
    animate,
    choose,
    cue,
    fade_out,
    hide,
    say,
    walk_to,
)


def playing(*beats):
    sequencer = Sequencer(actors={"hero": NodePath("hero")})
    sequencer.start(Sequence("story", *beats))
    return sequencer


def asking():
    return playing(choose("reply", {"Yes.": None, "No.": None}))


@pytest.mark.parametrize(
    ("slip", "says"),
    [
        (lambda: Sequence("story", walk_to("hero", (1, 1))), "is an act"),
        (lambda: Beat("go", 1, cues={0.5: hide("hero")}), "is an act"),
        (lambda: Beat("go", 1, cues={0: fade_out}), "fade_out must be called"),
        (lambda: Beat("go", 1, cues={0: asking}), "do=asking"),
        (lambda: Beat("go", 2, cues={1.5: fade_out()}), r"after.1.5. in place of 1.5"),
        (lambda: choose("reply", {"No.": fade_out()}), "^'screen_fade' is a cue"),
        (
            lambda: playing(Beat("go", 1, act=animate("hero", position=Track({0: 1})))).advance(0.1),
            r"Did you mean 'pos'.*test_wrong_arguments.py, line",
        ),
        (lambda: Beat("go", 1, act=say("hero", "Hi.")), "is a beat"),
        (lambda: Beat("go", 1, cues={0: say("hero", "Hi.")}), "is a beat"),
        (lambda: Beat("go", 1, act=fade_out()), "is a cue"),
        (lambda: choose("reply", {"Yes.": [say("hero", "Hi."), fade_out()]}), "is a cue"),
        (lambda: Beat("go", 1, enter=walk_to("hero", (1, 1))), "is an act"),
        (lambda: cue("go", do=walk_to("hero", (1, 1))), "is an act"),
        (lambda: Beat("go", 1, act=NodePath("door").posInterval(1, (1, 1, 1))), "direct.interval"),
        (lambda: Sequence(Wait(1), Wait(2)), "imported last"),
        (lambda: playing(Beat("go", 1, act=animate("hero", position=Track({0: 0})))), "Did you mean 'pos'"),
        (lambda: say("hero", "Hi.", cues="boom"), "cues="),
        (lambda: say("hero", "Hi.", key=4), "key="),
        (lambda: playing(say("hreo", "Hi.", subject="hero")), "Did you mean 'hero'"),
        (lambda: playing(Beat("go", 1, act=walk_to("hero", NodePath("level").find("mark")))), "empty NodePath"),
        (lambda: asking().answer(None), "answers 0 to 1"),
        (lambda: asking().answer(1.0), "answers 0 to 1"),
        (lambda: asking().advance(None), "frame's seconds"),
        (lambda: asking().set_time_scale("1"), "time scale"),
        (lambda: asking().on("choice_made", None), "Pass the function"),
        (lambda: asking().on_restore(None), "Pass the function"),
    ],
)
def test_a_slip_is_named(slip, says):
    with pytest.raises(DirectorError, match=says):
        slip()


def test_numpy_numbers_are_numbers():
    sequencer = playing(Beat("go", 2, act=walk_to("hero", np.array([1, 2]), speed=np.float32(2))))
    sequencer.advance(np.float32(2))
    assert sequencer.actors["hero"].get_pos() == (1, 2, 0)


@pytest.mark.parametrize(
    ("name", "meant"),
    [("balloon.pos", "balloon.position"), ("balloon.hrp", "balloon.hpr"), ("title_card", "screen_title")],
)
def test_an_abbreviation_or_a_shared_word_finds_the_name(name, meant):
    known = ["balloon.hpr", "balloon.position", "screen_title", "subject"]
    assert f"Did you mean {meant!r}" in str(UnknownNameError.among(known, "name", name))


def test_keys_that_look_like_seconds_are_pointed_out_at_the_authors_line():
    with pytest.warns(UserWarning, match="in_seconds=True") as caught:
        animate("hero", x=Track({0: 0, 2: 9}))
    assert caught[0].filename == __file__
