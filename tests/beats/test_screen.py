from itertools import pairwise

import pytest

from beats import (
    Beat,
    Controls,
    DirectorError,
    Scene,
    Sequence,
    Sequencer,
    Simulation,
    fade_in,
    fade_out,
    first_difference,
    forever,
    load_snapshot,
    replay,
    save_snapshot,
    start_recording,
    title_card,
    until,
)
from beats.takes.screen import ScreenState, ScreenTrack

CLEAR = ScreenState()


def meeting(**options):
    return Sequence(
        "meeting",
        Beat("open", 4, cues={0: [fade_in(2), title_card("Dawn", "Day one")]}),
        Beat("close", 2, cues={0: fade_out(1, colour="#ffffff")}),
        letterbox=True,
        skippable=True,
        **options,
    )


def playing(story):
    sequencer = Sequencer(story)
    take = start_recording(sequencer)
    return sequencer, sequencer.start(story), take


def test_the_screen_follows_the_story_and_clears_after_it():
    sequencer, _, take = playing(meeting())
    sequencer.advance(7)
    at = ScreenTrack(take).at
    assert at(0) == CLEAR._replace(fade=1, skip_opacity=1)
    assert at(60) == ScreenState(1, 0.5, "#000000", "Dawn", "Day one", 1, 1)
    assert at(200) == ScreenState(letterbox=1)
    assert at(330) == ScreenState(1, 1, "#ffffff")
    assert at(375) == ScreenState(0.5, 0.5, "#ffffff")
    assert at(390) == ScreenState(fade_colour="#ffffff")


@pytest.mark.parametrize("how", ["skip", "abort"])
@pytest.mark.parametrize("tick", [0, 10, 100, 270, 350])
def test_it_eases_clear_after_a_skip_or_an_abort(how, tick):
    sequencer, run, take = playing(meeting())
    sequencer.advance(tick / 60)
    getattr(run, how)()
    sequencer.advance(1)
    states = [ScreenTrack(take).at(each) for each in range(max(tick - 1, 0), tick + 31)]
    assert states[-1]._replace(fade_colour=CLEAR.fade_colour) == CLEAR
    for part in ("letterbox", "fade", "title_opacity"):
        levels = [getattr(state, part) for state in states]
        assert max(abs(a - b) for a, b in pairwise(levels)) < 0.1


@pytest.mark.parametrize("tick", [10, 70, 170, 270, 350])
def test_a_restore_shows_what_straight_play_does(tmp_path, tick):
    sequencer, run, straight = playing(meeting())
    sequencer.advance(tick / 60)
    save_snapshot(sequencer.snapshot(), tmp_path / "save")
    sequencer.advance(7)
    other, _, take = playing(run.sequence)
    other.advance(5)
    other.restore(load_snapshot(tmp_path / "save"))
    other.advance(7)
    for later in range(0, 400, 7):
        assert ScreenTrack(take).at(300 + later) == pytest.approx(ScreenTrack(straight).at(tick + later))


def test_a_pause_holds_the_screen():
    sequencer, _, take = playing(meeting())
    for tick in range(200):
        sequencer.pause() if 60 <= tick < 160 else sequencer.resume()
        sequencer.step()
    assert [ScreenTrack(take).at(tick).fade for tick in (60, 100, 160)] == pytest.approx([0.5] * 3)
    assert ScreenTrack(take).at(100).letterbox == 1 and ScreenTrack(take).at(190).fade < 0.2


def test_a_title_on_the_last_tick_is_shown_whole():
    sequencer, _, take = playing(Sequence("s", Beat("a", 1, cues={1: title_card("The end")})))
    sequencer.advance(5)
    assert [ScreenTrack(take).at(tick).title for tick in (50, 200, 250)] == ["", "The end", ""]


def test_a_tap_does_not_skip_and_a_hold_does():
    scene = Scene("s", int, lambda *_: None, [meeting(start_if=lambda run: True)], actions={"stick": "Walk"})
    assert scene.bound_actions["skip"].keys == ("enter",)
    simulation = Simulation(scene)
    for tick in range(1, 150):
        simulation.step(Controls(skip=10 <= tick < 40 or tick >= 60))
    take = simulation.take
    assert (take.runs[0].end, take.runs[0].beats[-1].skipped) == (105, True)
    assert [ScreenTrack(take).at(tick).skip_progress for tick in (25, 50, 90, 110)] == [1 / 3, 0, 2 / 3, 0]
    assert first_difference(take, replay(scene, take).take) is None


def test_a_skip_that_a_gate_stops_keeps_the_letterbox():
    gate = Beat("ask", until(lambda run: False, at_most=forever, on_skip="wait"))
    sequencer, run, take = playing(Sequence("s", Beat("a", 9), gate, letterbox=True, skippable=True))
    for _ in range(70):
        sequencer.hold_skip(True)
        sequencer.advance(1 / 60)
    sequencer.restore(sequencer.snapshot())
    assert run.beat == "ask" and ScreenTrack(take).at(70).letterbox == 1


@pytest.mark.parametrize("make", [lambda: fade_out(-1), lambda: fade_in(1, colour="red"), lambda: title_card(3)])
def test_a_wrong_argument_shows_the_right_form(make):
    with pytest.raises(DirectorError, match="Write:"):
        make()
