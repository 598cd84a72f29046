"""The commands on Windows. `.ci/wine` runs this file alone, against the installed wheel, so it has its own fixtures."""

import ctypes
import os
import re
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import Image

from beats import load_take
from beats.shell import command_line

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows, or Wine: run .ci/wine")

DIRECTOR = (sys.executable, "-m", "director")
SMALL = ("--size", "160x90", "--quality", "low")


@pytest.fixture(autouse=True)
def desktop():
    """Wine starts its desktop for the first program with a window, and the desktop would keep that one's pipes open."""
    ctypes.windll.user32.GetDesktopWindow()


@pytest.fixture
def run(tmp_path):
    def director(*arguments, status=0):
        result = subprocess.run([*DIRECTOR, *map(str, arguments)], cwd=tmp_path, capture_output=True, text=True)
        assert result.returncode == status and "Traceback" not in result.stderr, result.stdout + result.stderr
        return result.stdout + result.stderr

    return director


def test_hoth_is_recorded_checked_and_rendered(run, tmp_path):
    run("record", "hoth", "-o", "hoth.take")
    assert any(each.outcome == "completed" for each in load_take(tmp_path / "hoth.take").runs)
    run("check", "hoth", "--seeds", "0-1")
    run("render", "hoth.take", "--at", "collapse:0.5", *SMALL, "-o", "still.png")
    assert np.array(Image.open(tmp_path / "still.png")).std() > 20
    run("render", "hoth.take", "--from", 3, "--to", 4, "--fps", 5, *SMALL, "-o", "film.mp4")


def test_hoth_is_played_and_the_command_that_is_printed_runs_in_cmd(run, tmp_path):
    name = "R&D's game (1).take"
    output = run("play", "--pilot", "cover", "--seconds", 3, *SMALL, "--save", name)
    assert load_take(tmp_path / name).seconds >= 3
    printed = re.search(r"To scrub it: director studio (.*)", output)[1]
    shown = subprocess.run(f"{command_line(DIRECTOR)} show {printed}", shell=True, capture_output=True, text=True)
    assert shown.returncode == 0 and "hoth" in shown.stdout, shown.stderr


def test_a_killed_game_is_recovered(tmp_path):
    from director.play.history import games_folder

    command = [*DIRECTOR, "play", "killcam", "--pilot", "sharp", *SMALL, "--save", "game.take"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as game:
        while game.poll() is None and sum(each.stat().st_size for each in games_folder().glob("*.journal")) < 20_000:
            time.sleep(0.2)
        game.kill()
        output = game.communicate()[0]
    assert "Recovered" in output and load_take(tmp_path / "game.take").ticks > 1, output


def test_an_output_that_is_open_in_another_program_costs_nothing(run, tmp_path):
    with (tmp_path / "mix.wav").open("wb"):
        assert "mix-2.wav" in run("render", "killcam", "--seconds", 1, "-o", "mix.wav", status=2)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mix-2.wav", "mix.wav"]
    assert (tmp_path / "mix-2.wav").stat().st_size > 100_000


def test_the_studios_worker_can_import_scipy(tmp_path, monkeypatch):
    from director.studio.reload.worker import WorkerProcess

    (tmp_path / "job.py").write_text("def job(report):\n    import scipy.signal\n    report('imported')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    worker, deadline = WorkerProcess(), time.monotonic() + 120
    worker.start(__import__("job").job)
    while not (messages := list(worker.messages())) and time.monotonic() < deadline:
        time.sleep(0.1)
    worker.cancel().join()
    assert messages == ["imported"]


def test_check_runs_on_a_machine_with_more_than_61_cores(monkeypatch):
    from director.checking import sweep

    sizes, pool = [], sweep.ProcessPoolExecutor
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    monkeypatch.setattr(sweep, "ProcessPoolExecutor", lambda size, *rest: sizes.append(pool(size)) or pool(2, *rest))
    trials = sweep.plan_trials("marbles", list(range(70)), [None], 0.05, {})
    assert len(list(sweep.sweep(trials))) == 70 and sizes


SYNCHRONIZE = 0x100000  # the right to wait for a process
GAME = """
import os, subprocess, sys, time
from direct.actor.Actor import Actor
from direct.showbase.ShowBase import ShowBase
base = ShowBase()
panda = Actor("models/panda", {"walk": "models/panda-walk"})
panda.reparent_to(base.render)
panda.set_pos(0, 30, -5)
panda.loop("walk")
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
base.accept("space", base.loader.load_sfx("audio/sfx/GUI_click.wav").play)
base.accept("h", time.sleep, [600])
base.run()
"""


def test_a_game_is_played_rewound_and_filmed_and_a_hang_is_ended(run, tmp_path):
    from director.host import GameError, open_game

    (tmp_path / "main.py").write_text(GAME)
    with open_game(tmp_path / "main.py", size=(160, 90), patience=10) as game:
        game.tap("space")
        game.play(0.3)
        live, child = game.frame(), ctypes.windll.kernel32.OpenProcess(SYNCHRONIZE, False, game.evaluate("child.pid"))
        game.play(0.5)
        assert (game.frame() != live).mean() > 0.01 > (game.frame(20 / 60) != live).mean() * 10
        assert game.take["sound.mix"].any()
        with pytest.raises(GameError, match="has not finished a frame"):
            game.tap("h")
    assert child and ctypes.windll.kernel32.WaitForSingleObject(child, 10_000) == 0
    run("render", "--game", "main.py", "--seconds", 0.5, "--size", "160x90", "-o", "film.mp4")
