"""The tutorial's games, run as their author would. The extraction's own `actors` and `scenes` folders hide ours."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from beats import RATE
from director.host import open_game

# Plays the game's own task loop in a window, with key events, at a fixed 12 frames a second.
PLAY = """
import sys
import numpy as np
from panda3d.core import load_prc_file_data

load_prc_file_data("", "win-size 480 300\\nclock-mode non-real-time")
import actors, scenes
from beats import expect
from main import Game

game = Game()
game.clock.dt = 1 / 12
frames, player = {}, game.player.node

def play_until(condition, name=None):
    for _ in range(400):
        game.task_mgr.step()
        if condition():
            game.graphicsEngine.render_frame()
            pixels = np.frombuffer(game.win.get_screenshot().get_ram_image_as("RGB"), np.uint8)
            frames[str(name)] = pixels.reshape(300, 480, 3)[::-1]
            return
    raise TimeoutError(name)

def state():
    return game.cinema.sequencer.standing("extraction").state

play_until(lambda: game.cinema.take.seconds > 1.5, "radio")
play_until(lambda: state() == "wait", "waiting")
game.messenger.send("arrow_up")
play_until(lambda: player.get_y() > -8.5)
game.messenger.send("arrow_up-up")
play_until(lambda: state() != "wait")  # stands in the sentry's way
player.look_at(game.pad)
game.messenger.send("arrow_up")
play_until(lambda: player.get_distance(game.pad) < 1)
game.messenger.send("arrow_up-up")
play_until(lambda: state() == "done", "end")

expect(game.cinema.take).run(0).beats("arrive", "wait").cue("wave_off").once()
expect(game.cinema.take).run(1, sequence="extraction").beats("arrive", "wait", "lift_off")
assert not {"av", "imgui_bundle", "director.stage.stage"} & {*sys.modules}
assert all("extraction" in module.__file__ for module in (actors, scenes))
np.savez("frames.npz", **frames)
"""


@pytest.fixture
def in_the_game(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "docs/examples", tmp_path, dirs_exist_ok=True)

    def run(*arguments, game="extraction", **env):
        env = {key: value for key, value in os.environ.items() if key != "DISPLAY"} | {"ALSOFT_DRIVERS": "null"} | env
        command = [sys.executable, *arguments]
        result = subprocess.run(command, cwd=tmp_path / game, env=env, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    return run


@pytest.mark.parametrize(("game", "count"), [("extraction", 3), ("meeting", 2)])
def test_its_own_tests_pass_with_no_display(in_the_game, game, count):
    assert f"{count} passed" in in_the_game("-m", "pytest", "-q", game=game)


def test_it_plays_through_an_abort_to_the_end_card(in_the_game, display, tmp_path):
    in_the_game("-c", PLAY, DISPLAY=display)
    with np.load(tmp_path / "extraction/frames.npz") as frames:
        square = np.s_[15:85, 15:80]
        assert frames["radio"][square].mean() < 60 < 120 < frames["waiting"][square].mean()
        assert 0.9 < (frames["end"].max(axis=2) == 0).mean() < 0.995


def test_the_meeting_is_drawn_in_shot_and_reverse_shot():
    with open_game(Path(__file__).parents[1] / "docs/examples/meeting/main.py", size=(160, 90)) as game:
        game.press("arrow_up")
        game.play(11)
        first, second = (game.frame(cue.tick / RATE + 0.5) for cue in game.take.cues_named("camera_shot")[1:3])
    assert not first[:8].any() and first[20:70].mean() > 60  # the letterbox, and a lit picture
    assert np.abs(first.astype(int) - second)[20:70].mean() > 20
