import os
import subprocess
import sys
import wave

import numpy as np
import pytest

from beats import Beat, Scene, Sequence, fade_in, record, title_card
from director.stage import Stage

HOST = """
import time
import numpy as np
from direct.gui.OnscreenText import OnscreenText
from direct.showbase.ShowBase import ShowBase
from panda3d.core import load_prc_file_data
from beats import Beat, Sequence, Sequencer, fade_in, title_card, transmission
from director.stage.broadcast import Broadcast
from media import Line, Mixer, Sounds, load_library

load_prc_file_data("", "win-size 640 360\\naudio-library-name null")
base = ShowBase()
base.set_background_color(0.5, 0.5, 0.5)
library, sequencer = load_library(Sounds({"hi": Line("Is there a way over the hedge?", "Ralph")})), Sequencer()
broadcast = Broadcast(base, sequencer, library)
OnscreenText("SCORE 100", pos=(-1.2, 0.4), scale=0.2, fg=(0, 1, 0, 1))
story = Sequence(
    "story",
    Beat("open", 20, cues={0: [fade_in(30), title_card("Chapter 1", "The hedge")]}),
    Beat("talk", 20, cues={0: transmission("hi")}),
    letterbox=True, skippable=True, music="theme.wav",
)

def grab(seconds):
    sequencer.advance(seconds)
    base.taskMgr.step()
    base.graphicsEngine.render_frame()
    return np.frombuffer(base.win.get_screenshot().get_ram_image_as("RGB"), np.uint8).reshape(360, 640, 3)[::-1]

frames = {"before": grab(0.1)}
sequencer.start(story)
frames |= {"title": grab(0.6), "talk": grab(20)}
while library.music.samples("theme.wav") is None:
    time.sleep(0.01)
base.win.get_input_device(0).button_down("enter")
grab(0)
frames["holding"] = grab(0.5)
grab(0.3)
frames["after"] = grab(1)
take = broadcast.take
np.savez("frames.npz", sound=Mixer(take, library).window(take.ticks - 90, take.ticks), **frames)
"""


def is_green(pixels):
    return (pixels[..., 1] > pixels[..., 0].astype(int) + 60).any()


def test_a_host_game_shows_it_all_over_its_own_hud_and_plays_the_music(display, tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "main.py").write_text(HOST)
    with wave.open(str(tmp_path / "game" / "theme.wav"), "wb") as file:
        file.setparams((1, 2, 48_000, 0, "NONE", ""))
        file.writeframes((9000 * np.sin(np.arange(48_000) * np.pi / 60)).astype("<i2").tobytes())
    env = os.environ | {"DISPLAY": display, "DIRECTOR_CACHE": str(tmp_path)}
    subprocess.run([sys.executable, "game/main.py"], cwd=tmp_path, env=env, check=True, timeout=60)
    with np.load(tmp_path / "frames.npz") as saved:
        frames = dict(saved)
    assert is_green(frames["before"]) and not is_green(frames["title"])
    assert np.median(frames["title"]) < 5 and frames["title"][140:220].max() > 230
    assert not frames["talk"][:40].any() and frames["talk"][320:].max() > 230  # the caption lies on the bar
    assert frames["holding"][:40].max() > 230
    assert (frames["after"] == frames["before"]).all()
    assert np.abs(frames["sound"][:8000]).max() > 0.02 and not frames["sound"][-8000:].any()


@pytest.mark.parametrize("shows_hud", [True, False])
def test_on_our_stage_it_is_part_of_the_picture(offscreen, shows_hud):
    opening = Beat("open", 4, cues={0: [fade_in(2, colour="#ff0000"), title_card("Dawn")]})
    story = Sequence("story", opening, letterbox=True, start_if=lambda run: True)
    scene = Scene("s", int, lambda *_: None, [story])
    take = record(scene, seconds=5)
    stage = Stage(offscreen, scene, take, "low")
    stage.shows_hud = shows_hud
    try:
        covered, titled, barred, clear, again = (
            stage.show(take.at(tick)) or stage.grab() for tick in (0, 130, 200, 290, 130)
        )
    finally:
        stage.close()
    assert (covered == (255, 0, 0)).all()
    assert not barred[:40].any() and not barred[-40:].any() and clear[:40].min() > 30
    assert (titled[160:200].min(axis=2) > 235).sum() > 300 > (barred[160:200].min(axis=2) > 235).sum()
    assert (again == titled).all()
