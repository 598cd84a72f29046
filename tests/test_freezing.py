"""The extraction example, frozen by its own `setup.py`. It needs the network: run it with `-m install`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = [pytest.mark.install, pytest.mark.skipif(sys.platform != "linux", reason="needs Xvfb")]

# Runs the game as its own main module would. What it reports shows that the story, the radio and the fonts all work.
BRIEF_GAME = """
import importlib.util, sys
from direct.showbase.ShowBase import ShowBase
import beats, director, media
from director.stage.broadcast import Broadcast

def run_briefly(base):
    heard = []
    base.accept("transmission", heard.append)
    while base.clock.frame_time < 3 or not heard:
        base.task_mgr.step()
        if base.clock.frame_time > 60:
            sys.exit("No line was spoken.")
    for package in (beats, director, media):
        for name in set(getattr(package, "__all__", ())) - {"write_mp4"}:
            getattr(package, name)
    print("frozen:", sys.frozen, "unwanted:", list(filter(importlib.util.find_spec, ("av", "imgui_bundle"))))

ShowBase.run = run_briefly
"""


def test_the_example_freezes_and_runs_without_av_or_imgui(display, tmp_path):
    game = shutil.copytree(Path(__file__).parents[1] / "docs/examples/extraction", tmp_path / "extraction")
    (game / "main.py").write_text(BRIEF_GAME + (game / "main.py").read_text())
    built = subprocess.run([sys.executable, "setup.py", "build_apps"], cwd=game, capture_output=True, text=True)
    assert built.returncode == 0, built.stdout + built.stderr
    shipped = shutil.move(next(game.glob("build/manylinux*")), tmp_path / "shipped")
    shutil.rmtree(game)

    env = {"DISPLAY": display, "ALSOFT_DRIVERS": "null", "HOME": str(tmp_path), "PATH": os.defpath}
    played = subprocess.run([shipped / "extraction"], cwd=tmp_path, env=env, capture_output=True, text=True)
    shutil.rmtree(shipped)
    assert "frozen: True unwanted: []" in played.stdout, played.stdout + played.stderr
