import shutil
from pathlib import Path

import pytest
from scipy.io import wavfile

from beats import load_take

GAME, TICK, PROBLEM = "studio.production.game", "studio.transport.tick", "studio.production.problem"
PLAYING = "[(each.beat.name, each.u) for each in studio.moment.playing]"
DRAWN = "studio.production.is_drawn"
GREEN = """(lambda shot: sum(g > 200 > r for r, g in zip(shot[2::4], shot[1::4])))(
bytes(studio.base.win.get_screenshot().get_ram_image_as("BGRA")))""".replace("\n", "")


@pytest.fixture
def gate(opengl, games, tmp_path):
    file = Path(shutil.copy(games / "gate.py", tmp_path))
    file.write_text(file.read_text().replace("base = ShowBase()", SMALL_BASE))
    return file


SMALL_BASE = "import panda3d.core as p3d; p3d.load_prc_file_data('', 'win-size 160 120'); base = ShowBase()"


def open_studio(window, game, *options):
    return window("studio", "--game", game, "--size", "800x600", *options)


def test_the_user_plays_pauses_scrubs_picks_and_plays_on(window, gate):
    studio = open_studio(window, gate)
    studio.key("space")
    studio.until("[run.outcome for run in studio.take.runs] == ['completed']")
    studio.key("Escape")
    studio.until(f"not studio.production.is_live and {DRAWN}")
    ticks, start = studio.ask("[studio.take.ticks, studio.take.runs[0].start]")
    assert studio.ask("[line.caption for line in studio.timeline.lanes.spoken.items]") == ["Stand clear!"]

    studio.click(*studio.ask(f"[studio.timeline.zoom.x_of({start + 10}), studio.timeline.boxes['Time'].middle]"))
    studio.until(DRAWN)
    studio.settle()
    assert studio.ask(PLAYING)[0][0] == "warn" and studio.ask(GREEN) > 500
    x, y = studio.ask("studio.production.project((1, 0, 1))")
    left, top = studio.ask("studio.viewport.box[:2]")
    studio.ask("studio.plots.shown.clear()")
    studio.click(left + x, top + y)
    assert studio.until("studio.plots.shown") == ["gate.position"]
    studio.drag((left + 100, top + 100), (left + 120, top + 100), (left + 200, top + 100))
    studio.until(f"{DRAWN} and studio.viewport.camera == 'orbit'")
    assert studio.ask("studio.production.project((1, 0, 1))") != pytest.approx([x, y], abs=2)
    assert studio.ask("studio.take.ticks") == ticks

    studio.key("f")
    studio.until(f"{TICK} > {ticks + 10} and studio.viewport.camera == 'player'")
    pid = studio.ask(f"{GAME}._process.pid")
    studio.press_close_button()
    status, output, _ = studio.finish()
    assert status == 0 and not Path(f"/proc/{pid}").exists() and f"--game {gate}" in output
    assert load_take(gate.parent / "state" / "rogue-director" / "last.take").runs[0].start == start


def test_a_saved_edit_returns_to_the_same_beat_and_u_and_a_broken_one_keeps_the_take(window, gate):
    studio = open_studio(window, gate, "--beat", "lift")
    assert studio.ask("studio.transport.marked") == [30, 90]
    studio.ask("studio.transport.pause() or studio.transport.seek(60)")
    gate.write_text(gate.read_text().replace('"lift", 1.0', '"lift", 3.0'))
    studio.until("studio.transport.marked == (30, 210)")
    assert studio.ask(PLAYING) == [["lift", 0.5]] and studio.ask("studio.take.runs[0].outcome") == "completed"
    assert "part at tick 31" in studio.ask("studio.production.notices")[0]

    gate.write_text(gate.read_text().replace("gate.set_scale(2)", "gate.set_size(2)"))
    assert "gate.py, line 16: AttributeError" in studio.until(PROBLEM)
    assert studio.ask(PLAYING) == [["lift", 0.5]]

    studio.key("e")
    studio.ask("setattr(studio.exporter, 'size', '64x48') or setattr(studio.exporter, 'kind', 'WAV')")
    studio.key("Return")
    assert "gate_0.wav" in studio.until("studio.exporter.outcome")


def test_a_game_that_raises_can_still_be_scrubbed_and_played_on_from_earlier(window, opengl, write_game):
    studio = open_studio(window, write_game("base.accept('x', lambda: 1 / 0)"))
    studio.until(f"{TICK} > 20")
    studio.key("x")
    assert "main.py, line 4: ZeroDivisionError" in studio.until(PROBLEM)
    ticks = studio.ask("studio.take.ticks")
    studio.key("Home")
    studio.until(DRAWN)
    studio.key("f")
    studio.until(f"studio.production.is_live and {TICK} > {ticks} and not {PROBLEM}")


def test_the_mouse_points_clicks_and_looks_and_a_key_let_go_in_a_pause_is_up(window, opengl, games):
    studio = open_studio(window, games / "walker.py")
    left, top, right, bottom = studio.until(f"{TICK} > 5 and studio.production.picture.frame")
    middle = (left + right) // 2, (top + bottom) // 2
    studio.click(*middle)
    studio.key("l")
    studio.until(f"{GAME}.status.holds_pointer")
    studio.settle()
    studio.do("mousemove_relative", 30, 0)
    studio.do("keydown", "Right")
    studio.until("studio.take['hero.position'][-1, 0] > 0")
    studio.key("Escape")
    studio.do("keyup", "Right")
    studio.until(f"not studio.production.is_live and {DRAWN}")
    assert studio.ask(f"{GAME}.evaluate('[heard, looked]')") == [["mouse1"], [30]]

    ticks, x = studio.ask("[studio.take.ticks, studio.take['hero.position'][-1, 0]]")
    studio.key("f")
    studio.until(f"{TICK} > {ticks + 10}")
    assert studio.ask("studio.take['hero.position'][-1, 0]") == x


def test_the_games_sound_reaches_the_device_as_it_is_played(window, opengl, write_game, tmp_path):
    (tmp_path / "openal.conf").write_text(f"[wave]\nfile={tmp_path / 'heard.wav'}\n")
    small = "from panda3d.core import WindowProperties; base.win.request_properties(WindowProperties.size(64, 48))"
    game = write_game(small, "hum = base.loader.load_sfx('audio/sfx/GUI_click.wav'); hum.set_loop(True); hum.play()")
    device = {"ALSOFT_DRIVERS": "wave", "ALSOFT_CONF": str(tmp_path / "openal.conf")}
    studio = window("studio", "--game", game, "--size", "640x480", env=device)
    studio.until(f"{TICK} > 150")
    studio.press_close_button()
    studio.finish()
    assert abs(wavfile.read(tmp_path / "heard.wav")[1]).max() > 0.1
