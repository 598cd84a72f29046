import shlex
import signal

import pytest

from beats import load_take
from scenes.hoth.story import cable_run

GAME = "game_window.game"
TAKE = f"{GAME}.simulation.take"
IS_MOUSE_FREE = "(p := base.win.get_properties()).mouse_mode == p.M_absolute and not p.cursor_hidden"

# Gets to a beat at once, and stays there however slow the machine is.
FLY_TO = f"""
while not ({TAKE}.runs and {TAKE}.runs[0].beat({{!r}})): {GAME}.simulation.step()
{GAME}.advance = lambda seconds: None
"""
STALL = f"""
ticks, advance = [{TAKE}.ticks], {GAME}.advance
{GAME}.advance = lambda seconds: (advance(seconds), ticks.append({TAKE}.ticks))
__import__("time").sleep(1)
"""
PLUG_IN = """
from types import SimpleNamespace as Stub
from panda3d.core import InputDevice
axes = [Stub(axis=InputDevice.Axis[name], value=1.0) for name in ("left_x", "right_trigger")]
pad = Stub(connected=True, poll=lambda: None, buttons=[], axes=axes)
game_window.gamepad._devices = Stub(get_devices=lambda kind: [pad])
"""


@pytest.fixture
def play(window, ambush_file):
    return lambda *options, scene=ambush_file: window("play", scene, "--size", "320x180", "--quality", "low", *options)


def test_real_keys_and_mouse_fly_the_craft_and_the_game_is_saved(play, tmp_path):
    game = play("--save", "game.take")
    game.do("keydown", "shift", "keydown", "d")
    game.until(f"{TAKE}['player.position'][-1, 0] > -9")
    game.do("keyup", "d", "keyup", "shift")
    game.until(f"not {TAKE}['input.stick'][-1].any()")
    game.point(160, 90)
    before = game.ask(f"{TAKE}['input.look'][:, 0].sum() + game_window.inputs.unspent_look[0]")
    for _ in range(6):  # farther than the window is wide
        game.do("mousemove_relative", 100, 0)
    game.key("space", "Return", "b", "n", "Escape")
    game.xdotool("key", "q")

    assert game.finish()[0] == 0
    take = load_take(tmp_path / "game.take")
    assert take.log.pilot is None
    assert take["input.look"][:, 0].sum() - before == pytest.approx(-72)
    assert (take["input.boost"] & (take["input.stick"][:, 0] == 1)).any()
    assert take["input.fire"].any() and take["input.skip"].any()
    assert not take["input.bias"][-1] and not take["input.shake"][-1]


def test_autopilot_pause_restart_focus_and_resizing(play):
    game = play()
    game.key("Tab")
    game.until(f"{TAKE}['input.fire'][-1] and {TAKE}.ticks > 90")
    game.key("Tab")
    game.until(f"not {TAKE}['input.fire'][-1]")

    assert not game.ask(IS_MOUSE_FREE)
    game.key("Escape")
    paused_at = game.ask(f"{TAKE}.ticks")
    game.key("minus", "m", "i")
    assert game.ask(f"[{TAKE}.ticks, {IS_MOUSE_FREE}]") == [paused_at, True]
    assert game.ask("(p := game_window.preferences) and [p.volume, p.is_muted, p.invert_y]") == [0.9, True, True]
    game.key("r")
    assert game.ask(f"not game_window.is_paused and not {TAKE}['input.fire'].any()")

    game.xdotool("windowsize", game.id, 500, 200)
    game.until("stage.grab().shape == (200, 500, 3)")
    game.do("keydown", "a")
    game.xdotool("windowunmap", game.id)
    game.until(f"game_window.is_paused and {IS_MOUSE_FREE}")
    game.xdotool("keyup", "a", "windowmap", "--sync", game.id)
    game.focus()
    game.key("Escape")
    game.until(f"not game_window.is_paused and not {TAKE}['input.stick'][-1].any()")


def test_the_legend_shows_at_the_start_and_the_sensitivity_keys_work(play):
    game = play("--invert-y", "--sensitivity", "2")
    game.key("h", "h")
    game.ask("setattr(game_window.game, 'advance', lambda seconds: None)")
    game.settle()
    with_legend = game.ask("stage.grab()[:, 240:].mean()")
    game.key("h")
    assert game.ask("stage.grab()[:, 240:].mean()") > with_legend + 5
    game.key("bracketright")
    game.do("keydown", "w")
    assert game.ask("[game_window.preferences.sensitivity, game_window.inputs.controls().stick]") == [2.5, [0, -1]]


def test_after_a_stall_the_game_does_not_race_to_catch_up(play):
    game = play()
    game.ask(f"exec({STALL!r})")
    before, after = game.until("len(ticks) > 1 and ticks[:2]")
    assert 0 < after - before <= 13


def test_a_gamepad_flies_and_unplugging_it_pauses(play):
    game = play()
    game.ask(f"exec({PLUG_IN!r})")
    game.until(f"{TAKE}['input.stick'][-1, 0] == 1 and {TAKE}['input.fire'][-1]")
    game.ask("setattr(pad, 'connected', False)")
    game.until(f"game_window.is_paused and {IS_MOUSE_FREE}")
    game.key("Escape")
    game.until(f"not {TAKE}['input.stick'][-1].any() and not {TAKE}['input.fire'][-1]")


def test_the_window_can_be_minimised_in_each_beat_of_hoth_and_then_closed(play, tmp_path):
    game = play("--pilot", "cover", "--save", "game.take", scene="hoth")
    for beat in game.ask(f"{TAKE}.beat_names"):
        game.ask(f"exec({FLY_TO.format(beat)!r})")
        game.xdotool("windowunmap", game.id)
        game.until(f"game_window.is_paused and {IS_MOUSE_FREE}")
        game.xdotool("windowmap", "--sync", game.id)
        game.focus()
        assert game.ask(f"{TAKE}.runs[0].beats[-1].name") == beat
        game.xdotool("key", "Escape")
        game.until("not game_window.is_paused")
    game.press_close_button()
    status, _, errors = game.finish()
    assert status == 0 and "Traceback" not in errors
    assert len(load_take(tmp_path / "game.take").runs[0].beats) == 8


@pytest.mark.parametrize("beat", [beat.name for beat in cable_run.beats[:-1]])
def test_closing_the_window_in_any_earlier_beat_keeps_the_game(play, tmp_path, beat):
    game = play("--pilot", "cover", "--save", "game.take", scene="hoth")
    game.ask(f"exec({FLY_TO.format(beat)!r})")
    game.press_close_button()
    assert game.finish()[0] == 0
    assert load_take(tmp_path / "game.take").runs[0].beats[-1].name == beat


def test_ctrl_c_keeps_the_game_and_says_how_to_open_it(play):
    game = play()
    game.until(f"{TAKE}.ticks > 10")
    game.process.send_signal(signal.SIGINT)
    status, output, errors = game.finish()
    assert status == 130 and "Traceback" not in errors
    command = shlex.split(output.partition("To scrub it: ")[2])
    assert command[:2] == ["director", "studio"] and command[3] == "--scene"
    assert load_take(command[2]).ticks > 10


def test_a_game_that_ends_in_an_error_is_saved(play, ambush_file, tmp_path):
    broken = tmp_path / "broken.py"
    broken.write_text(ambush_file.read_text().replace("    if controls.fire:", "    if controls.fire and 1 / 0:"))
    game = play("--save", "game.take", scene=broken)
    game.until(f"{TAKE}.runs != []")
    game.xdotool("key", "space")
    status, _, errors = game.finish()
    assert status == 2 and "broken.py, line 40: ZeroDivisionError" in errors and "Traceback" not in errors
    assert load_take(tmp_path / "game.take").runs[0].beats[0].name == "approach"


def test_a_game_is_saved_without_a_derived_channel_that_fails(play, ambush_file, tmp_path):
    broken, derived = tmp_path / "broken.py", '    derived=[Derived(("x",), lambda *_: 1 / 0)],\n    pilots='
    broken.write_text("from beats import Derived\n" + ambush_file.read_text().replace("    pilots=", derived))
    game = play("--save", "game.take", scene=broken)
    game.press_close_button()
    assert "ZeroDivisionError" in game.finish()[2]
    assert "truck.position" in load_take(tmp_path / "game.take")


def test_with_no_display_it_prints_a_render_command_that_works(director, ambush_file, tmp_path, opengl):
    refusal = director("play", ambush_file, "--seed", 3)
    assert refusal.returncode == 2 and "no display" in refusal.stderr
    command = shlex.split(refusal.stderr.splitlines()[-1])
    assert command[:2] == ["director", "render"] and "3" in command
    assert director(*command[1:], "--size", "64x36").returncode == 0
    assert (tmp_path / "sheet.png").exists()


def test_with_no_opengl_the_packages_are_named(director, display, ambush_file):
    old_driver = {"MESA_GL_VERSION_OVERRIDE": "2.1", "MESA_GLSL_VERSION_OVERRIDE": "120", "DISPLAY": display}
    for command in (["play"], ["render", "-o", "a.png"]):
        refusal = director(*command, ambush_file, env=old_driver)
        assert refusal.returncode == 2 and "apt-get install libgl1 libegl1" in refusal.stderr
