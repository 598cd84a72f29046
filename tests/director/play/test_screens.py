from pathlib import Path

import pytest

from beats import Controls, InstantReplay, Simulation, find_scene, first_difference, load_take, replay
from director.play.instant_replay import Playback, highlights

PRESENTED = Path(__file__).parents[2] / "fixtures" / "presented.py"
TAKE = "game_window.game.simulation.take"
# Notes the mode, the game's length and what the stage is given, in every frame.
SPY = f"""
shown, show = [], stage.show
def spy(moment, camera, *rest, **more):
    shown.append((game_window.mode.name, {TAKE}.ticks, moment.exact_tick, camera))
    show(moment, camera, *rest, **more)
stage.show = spy
"""


def in_mode(name):
    return f"game_window.mode.name == {name!r}"


@pytest.fixture
def play(window):
    return lambda *options: window("play", PRESENTED, "--size", "320x180", "--quality", "low", *options)


def test_a_game_goes_from_briefing_through_a_replay_to_the_debrief(play, tmp_path):
    game = play("--save", "game.take")
    game.key("e", "v")
    assert game.ask(f"[game_window.mode.name, {TAKE}.ticks]") == ["BRIEFING", 1]
    game.key("Return", "e")
    game.until(f"{TAKE}.runs and {TAKE}.runs[0].outcome == 'completed' and {TAKE}.ticks > {TAKE}.runs[-1].end + 10")
    game.ask(f"exec({SPY!r})")
    game.key("v")
    shown = game.until(f"any(each[0] == 'GETTING_READY' for each in shown) and {in_mode('FLYING')} and shown")
    start, end = game.ask(f"[{TAKE}.runs[-1].beat('go').start, {TAKE}.runs[-1].end]")
    replayed = [each for each in shown if each[0] == "REPLAYING"]
    assert {each[3] for each in replayed} == {"cinematic"} and replayed[0][2] == start and replayed[-1][2] <= end + 6
    before = shown[shown.index(replayed[0]) - 1]
    assert {tuple(each[1:]) for each in shown if each[0] == "GETTING_READY"} == {tuple(before[1:])}

    game.key("f")
    game.until(f"{in_mode('DEBRIEF')} and game_window._seconds_in_mode > 0.6")
    game.ask("shown.clear()")
    game.key("1")
    game.until("any(each[0] == 'REPLAYING' for each in shown) and game_window._seconds_in_mode > 0.6")
    assert game.ask(in_mode("DEBRIEF"))
    game.key("Return")
    game.until(in_mode("FLYING"))
    game.press_close_button()
    assert game.finish()[0] == 0
    take = load_take(tmp_path / "game.take")
    assert take["input.honk"].any() and first_difference(take, replay(PRESENTED, take).take) is None


def test_a_new_game_from_the_debrief_has_the_next_seed(play):
    game = play()
    game.key("Return", "f")
    game.until(f"{in_mode('DEBRIEF')} and game_window._seconds_in_mode > 0.6")
    game.key("r")
    game.until(f"{in_mode('FLYING')} and {TAKE}.seed == 1")


def test_a_game_that_ends_by_itself_waits_for_no_key(play):
    assert play("--seconds", "1.5").finish()[0] == 0


def test_playback_joins_the_completed_runs_and_stops_at_the_end_of_the_take():
    simulation = Simulation(find_scene(PRESENTED))
    for tick in range(1, 80):
        simulation.step(Controls(honk=tick in (1, 40, 75)))
    take = simulation.take
    chosen = highlights(take.runs, InstantReplay(first_beat="go", tail=0.5))
    assert len(take.runs) == 3 and [each.start for each in chosen] == [run.beat("go").start for run in take.runs[:2]]
    playback, ticks = Playback(take, chosen), []
    while playback.progress < 1:
        ticks.append(round(playback.moment.exact_tick))
        playback.advance(1 / 60)
    assert ticks == [*range(*chosen[0]), *range(chosen[1].start, 79)]
