"""A conversation in a real window, on our stage and in a host game, with real keys and a real mouse."""

import json
import os
import subprocess
import sys

from beats import Sequence, Sequencer, choose, load_take
from director.input.dialogue import DialogueInput

STORY = """
from beats import *
topics = {f"Topic {n}.": go_to("menu") for n in range(1, 10)}
talk = Sequence("talk", say("guide", "Well? " * 49), choose("menu", topics | {"Bye.": None}), start_if=bool)
"""
SCENE = STORY + 'scene = Scene("gate", int, lambda *_: None, [talk], channels=lambda _: {"guide.position": (0, 0, 1)})'
GAME = (
    STORY
    + """
import json, subprocess, director
from direct.showbase.ShowBase import ShowBase

base = ShowBase()
cinema = director.attach(base, talk, actors={"guide": base.render.attach_new_node("guide")})
window, sequencer = str(base.win.get_window_handle().get_int_handle()), cinema.sequencer

def is_ready():
    return sequencer.choice and sequencer.choice.elapsed > 0.4

def do(*arguments, until):
    subprocess.run(["xdotool", *arguments], check=True)
    for _ in range(5000):
        base.task_mgr.step()
        if until():
            return
    raise SystemExit(f"{arguments} did nothing")

do("windowfocus", window, "mousemove", "--window", window, "5", "5", until=lambda: sequencer.tick > 20)
do("key", "space", until=is_ready)
do("mousemove", "--window", window, "400", "495", until=lambda: sequencer.choice.pointed == 6)
do("click", "1", until=lambda: cinema.take.cues_named("choice_made") and is_ready())
do("key", "Up", "Return", until=lambda: not sequencer.runs)
print(json.dumps([[cue["option"] for cue in cinema.take.cues_named("choice_made")], cinema.take.runs[0].beats[0].end]))
"""
)


def test_keys_and_the_mouse_hold_a_conversation_on_our_stage(window, tmp_path):
    (tmp_path / "gate.py").write_text(SCENE)
    game = window("play", "gate.py", "--size", "480x270", "--quality", "low", "--save", "talk.take")
    choice = "game_window.game.simulation.sequencer.choice"
    game.key("space")
    game.until(f"{choice} and {choice}.elapsed > 0.4")
    game.point(5, 5)
    game.click(240, 222)
    game.key("3")
    game.until(f"{choice} and {choice}.elapsed > 0.4")
    game.key("Up", "Return", "Escape")
    game.xdotool("key", "q")
    assert game.finish()[0] == 0
    take = load_take(tmp_path / "talk.take")
    assert [cue["option"] for cue in take.cues_named("choice_made")] == ["Topic 7.", "Topic 3.", "Bye."]
    assert take.runs[0].beats[0].end < 19 * 60


def test_they_do_the_same_in_a_host_game(display, tmp_path):
    (tmp_path / "main.py").write_text(GAME)
    env = os.environ | {"DISPLAY": display, "ALSOFT_DRIVERS": "null"}
    game = subprocess.run([sys.executable, "main.py"], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert game.returncode == 0, game.stderr
    answers, line_ended = json.loads(game.stdout.splitlines()[-1])
    assert answers == ["Topic 7.", "Bye."] and line_ended < 19 * 60


def test_a_gamepad_moves_one_row_for_each_push_and_a_hurried_press_answers_nothing():
    sequencer = Sequencer(Sequence("talk", choose("menu", dict.fromkeys("abc")), start_if=bool))
    sequencer.advance(0.1)
    buttons = DialogueInput(sequencer)
    buttons.press("pad-face_a")
    assert buttons.take() == {}
    sequencer.advance(1)
    for up in (-0.9, -1, 0):
        buttons.tilt(up)
    buttons.press("pad-dpad_down"), buttons.press("pad-face_a")
    assert buttons.take() == {"point": 3, "answer": 3}
