import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from beats import UnknownNameError, expect, first_difference, load_take, save_take
from director.host import GameError, GameExited, open_game
from director.host.takes import spoken_in


def is_gone(pid):
    for _ in range(100):
        try:
            os.kill(pid, 0)
            if sys.platform == "linux" and ") Z" in Path(f"/proc/{pid}/stat").read_text():  # nobody has reaped it
                return True
        except OSError:
            return True
        time.sleep(0.05)
    return False


def test_keys_the_mouse_and_the_clocks_reach_a_game_in_the_oldest_style(small_game):
    game = small_game("walker.py")
    game.press("arrow_right")
    game.play(2)
    game.release("arrow_right")
    assert game.take["hero.position"][[0, 60, 120], 0] == pytest.approx([0, 2, 4], abs=1e-4)
    assert game.evaluate("[time.time() - began, globalClock.getRealTime()]") == pytest.approx([2, 2], abs=1e-3)

    game.point(5, 5)
    for key in ("a", "w", "mouse1"):
        game.tap(key)
    game.press("shift")
    game.tap("a")
    game.release("shift")
    assert game.evaluate("heard") == ["a", "a-up", "raw-w", "mouse1", "shift-a", "a-up"]

    game.tap("l")
    game.move(7, 0)
    game.play(0.1)
    assert game.evaluate("looked") == [7] and game.status.holds_pointer
    with pytest.raises(UnknownNameError, match="Did you mean 'arrow_up'"):
        game.press("arow_up")


def test_a_frame_is_rgb_with_its_top_row_first(small_game):
    game = small_game("walker.py", size=(96, 64))
    pixels = game.frame()
    rows, _ = (pixels == (255, 0, 0)).all(axis=2).nonzero()
    assert pixels.shape == (64, 96, 3) and pixels.dtype == np.uint8 and rows.max() < 32
    with pytest.raises(GameError, match=r"no frame at 1\.5 s"):
        game.frame(1.5)


def test_a_saved_take_plays_the_same_game_again(small_game, tmp_path):
    game = small_game("walker.py", seed=4)
    game.play(0.2)
    game.press("arrow_right")
    game.play(0.5)
    save_take(game.take, tmp_path / "walk.take")
    again = small_game("walker.py", replay=tmp_path / "walk.take")
    again.play(0.7)
    assert first_difference(load_take(tmp_path / "walk.take"), again.take) is None
    assert again.evaluate("luck") == game.evaluate("luck") != small_game("walker.py").evaluate("luck")
    assert b"walker.py" not in (tmp_path / "walk.take").read_bytes()


def test_any_node_can_be_picked_or_named_and_has_its_past(small_game, write_game):
    game = small_game(
        write_game(
            "base.loader.load_model('models/smiley').reparent_to(base.render.attach_new_node('cart'))",
            "base.render.find('cart').posInterval(1, (2, 10, 0), (0, 10, 0)).start()",
        )
    )
    game.play(1)
    assert game.pick(0, 0.02, 0.02) is None and game.pick(0, 0.51, 0.52) == "smiley"
    game.play(0.5)
    assert game.follow("cart") == "cart"
    for name in ("smiley", "cart"):
        assert game.take[f"{name}.position"][[0, 30, 90], 0] == pytest.approx([0, 1, 2], abs=0.04)
    with pytest.raises(GameError, match="Did you mean 'cart'"):
        game.follow("kart")


def test_the_take_holds_the_story_and_the_sound_in_the_games_own_frames(small_game):
    game = small_game("gate.py")
    game.play(1)
    game.tap("space")
    game.play(1)
    game.tap("p")
    game.play(1 - 2 / 60)
    game.tap("p")
    game.play(1.5)
    take = game.take
    expect(take).beats("warn", "lift", "rest")
    assert [(beat.start, beat.end) for beat in take.runs[0].beats] == [(60, 90), (90, 210), (210, 240)]
    assert take.at(130).playing[0].u == take.at(170).playing[0].u == pytest.approx(0.53, abs=0.02)
    assert take["gate.position"][-1, 2] == 2 and take.cues_named("clang")[0].tick == 210
    (line,) = spoken_in(take)
    assert (line.start, line.speaker, line.caption) == (60, "Guard", "Stand clear!")
    assert np.flatnonzero(np.abs(take["sound.mix"]).max(axis=(1, 2)))[0] == 213  # the file opens with 55 ms of silence


def test_a_sequence_can_be_started_without_playing_to_it(small_game):
    game = small_game("gate.py", start="opening")
    game.play(2.1)
    assert (game.take.runs[0].start, game.take.runs[0].end) == (0, 120)
    with pytest.raises(GameError, match="Did you mean 'opening'"):
        small_game("gate.py", start="openin").play(6)


LATER = "base.task_mgr.do_method_later(0.5, lambda task: {}, 'later')"


@pytest.mark.parametrize(
    ("code", "error", "words"),
    [
        ("1 / 0", GameError, r"main\.py, line 5: ZeroDivisionError"),
        ("sys.exit()", GameExited, r"main\.py, line 5: The game exited\.$"),
        ("sys.exit(3)", GameError, "line 5: The game exited with status 3"),
        ("base.open_window()", GameError, "line 5: The game opens a second window"),
        ("time.sleep(99)", GameError, r"line 5: The game has not finished a frame after 2 s"),
        ("os._exit(7)", GameError, "process ended after .* with status 7"),
    ],
)
def test_a_game_that_ends_says_why_and_keeps_what_was_recorded(small_game, write_game, code, error, words):
    start_child = "child = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])"
    game = small_game(write_game(start_child, LATER.format(code)), patience=2)
    pids = game.evaluate("[os.getpid(), child.pid]")
    game.play(0.2)
    live = game.frame()
    with pytest.raises(error, match=words):
        game.play(1)
    assert game.take.ticks >= 13 and np.array_equal(game.frame(0.2), live)
    game.close()
    assert all(map(is_gone, pids))


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("print('hello')", "ended without playing a frame"),
        ("def broken(:", r"main\.py, line 1: SyntaxError"),
        ("import missing_module", "line 1: ModuleNotFoundError"),
        ("x = 1\nwhile True: pass", r"line 2: The game has not called run\(\) after"),
    ],
)
def test_a_script_that_never_plays_is_refused(tmp_path, source, words):
    (tmp_path / "main.py").write_text(source)
    with pytest.raises(GameError, match=words):
        open_game(tmp_path / "main.py", patience=0.5)


def test_a_game_finds_its_own_files_and_gets_the_size_that_it_asks_for(opengl, write_game, tmp_path):
    (tmp_path / "level.py").write_text("name = open('name.txt').read()")
    (tmp_path / "name.txt").write_text("yard")
    resize = "from panda3d.core import WindowProperties; base.win.request_properties(WindowProperties.size(80, 48))"
    with open_game(write_game("import level", resize)) as game:
        assert game.evaluate("level.name") == "yard" and game.frame().shape == (48, 80, 3)
        assert {file.name for file in game.files} == {"main.py", "level.py"}


def test_the_fixture_finds_the_game_beside_the_test(opengl, write_game, tmp_path):
    write_game()
    (tmp_path / "test_it.py").write_text("def test_it(open_game):\n    open_game('main.py', size=(32, 32)).play(1)\n")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", tmp_path]
    assert subprocess.run(command, cwd=tmp_path.parent, capture_output=True).returncode == 0


def test_a_game_may_be_a_package_whose_paths_start_above_it(small_game, write_game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "yard").mkdir()
    for name, text in {"yard/__init__.py": "", "yard/rules.py": "lives = 3", "level.txt": "one"}.items():
        (tmp_path / name).write_text(text)
    script = write_game("from . import rules", "level = open('level.txt').read()").rename(tmp_path / "yard/__main__.py")
    assert small_game(script).evaluate("[rules.lives, level]") == [3, "one"]


def test_a_hung_game_ends_when_the_process_that_opened_it_is_killed(opengl, write_game):
    script = write_game("base.accept('h', time.sleep, [600])")
    opener = f"from director.host import open_game; game = open_game({str(script)!r}, size=(32, 32))\n"
    opener += "print(game.evaluate('os.getpid()'), flush=True); game.tap('h')"
    with subprocess.Popen([sys.executable, "-c", opener], stdout=subprocess.PIPE) as process:
        pid = int(process.stdout.readline())
        process.kill()
    assert is_gone(pid)
