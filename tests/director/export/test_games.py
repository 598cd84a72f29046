import json
import shutil
import wave

import av
import numpy as np
import pytest
from PIL import Image

from beats import load_take, save_take

CRITERIA = """
from beats import Criteria

criteria = Criteria()

@criteria.each_run()
def the_gate_rises(run):
    run.channel("gate.position")[2].reaches({})
"""


@pytest.fixture
def gate(opengl, games, tmp_path):
    return shutil.copy(games / "gate.py", tmp_path / "gate.py")


@pytest.fixture
def played(small_game, gate, tmp_path):
    """A take in which the player opens the gate after half a second."""
    game = small_game(gate, size=(96, 64))
    game.play(0.5)
    game.tap("space")
    game.play(2.5)
    save_take(game.take, tmp_path / "played.take")
    return game


def succeeding(result):
    assert result.returncode == 0, result.stderr
    return result


def test_a_film_has_the_games_picture_and_sound_and_its_timeline_has_the_shots(director, gate, tmp_path):
    options = "--game", gate, "--start", "opening"
    succeeding(director("render", *options, "--size", "96x64", "--fps", "24", "-o", "gate.mp4"))
    with av.open(tmp_path / "gate.mp4") as film:
        frames = [frame.to_ndarray(format="rgb24").astype(int) for frame in film.decode(video=0)]
    with av.open(tmp_path / "gate.mp4") as film:
        sound = np.concatenate([block.to_ndarray()[0] for block in film.decode(audio=0)])
    heights = [(frame[..., 1] - frame[..., 0] > 150).nonzero()[0].mean() for frame in (frames[0], frames[-1])]
    assert len(frames) == 72 and heights[1] < heights[0] - 10
    assert (np.abs(sound) > 0.05).argmax() / 48000 == pytest.approx(1.56, abs=0.06)

    assert "with the film gate.mp4" in succeeding(director("render", *options, "-o", "gate.otio")).stdout
    otio = pytest.importorskip("opentimelineio")
    timeline = otio.adapters.read_from_file(str(tmp_path / "gate.otio"))
    shots = {track.name: track for track in timeline.tracks}["Shots"]
    assert [(clip.name, clip.source_range.start_time.value) for clip in shots] == [
        ("Player", 0),
        ("Fixed gate", 12),
        ("Player", 48),
    ]
    assert shots.duration().value == 72 and shots[1].media_reference.target_url == (tmp_path / "gate.mp4").as_uri()


def test_formats_with_no_picture_need_only_the_take(director, played, gate, tmp_path):
    gate.unlink()
    for name in ("a.wav", "a.srt"):
        succeeding(director("render", "played.take", "-o", name))
    assert "Guard: Stand clear!" in (tmp_path / "a.srt").read_text()
    with wave.open(str(tmp_path / "a.wav")) as sound:
        samples = np.frombuffer(sound.readframes(sound.getnframes()), np.int16)
    assert np.abs(samples - played.take["sound.mix"].ravel()).max() <= 1 < np.abs(samples).max()
    assert "Add --game FILE" in director("render", "played.take", "-o", "a.png").stderr


def test_a_saved_take_is_drawn_by_playing_it_again_and_an_edit_is_noticed(director, played, gate, tmp_path):
    command = "render", "played.take", "--game", gate, "--size", "96x64", "--at", "lift:0.5", "-o", "a.png"
    assert not succeeding(director(*command)).stderr
    assert np.array_equal(Image.open(tmp_path / "a.png"), played.frame(1.5))
    gate.write_text(gate.read_text().replace("{0: 0, 1: 2}", "{0: 0, 1: 3}"))
    assert "part at tick 61" in succeeding(director(*command)).stderr


def test_a_beat_that_never_comes_by_itself_is_started(director, gate, tmp_path):
    succeeding(director("render", "--game", gate, "--beat", "lift", "--sheet", "--size", "48x32", "-o", "a.png"))
    assert Image.open(tmp_path / "a.png").width > 4 * 48


def test_recording_a_game_that_raises_keeps_the_take_and_fails(director, opengl, write_game, tmp_path):
    game = write_game("base.task_mgr.do_method_later(1, lambda task: {}['key'], 'later')")
    result = director("record", "--game", game, "-o", "a.take")
    assert result.returncode == 2 and "main.py, line 4: KeyError" in result.stderr
    assert load_take(tmp_path / "a.take").seconds == pytest.approx(1, abs=0.05)

    (tmp_path / "a.wav").write_text("an earlier mix")
    result = director("render", "--game", game, "-o", "a.wav", env={"TMPDIR": str(tmp_path)})
    (kept,) = tmp_path.glob("director-*/failed.take")
    assert (
        result.returncode == 2 and str(kept) in result.stderr and (tmp_path / "a.wav").read_text() == "an earlier mix"
    )


@pytest.mark.parametrize(("height", "status"), [(2, "passed"), (5, "failed")])
def test_check_judges_the_criteria_beside_the_game(director, gate, tmp_path, height, status):
    (tmp_path / "criteria.py").write_text(CRITERIA.format(height))
    result = director(
        "check", "--game", gate, "--start", "opening", "--seed", 3, "--json", env={"TMPDIR": str(tmp_path)}
    )
    found = {each["name"]: each for each in json.loads(result.stdout)["criteria"]}
    rises = found.pop("the gate rises")
    assert rises["status"] == status and result.returncode == (status == "failed")
    assert [each["status"] for each in found.values()] == ["passed"] * 3
    assert status == "passed" or rises["command"].endswith(f"--game {gate}")


def test_check_fails_a_game_that_does_not_repeat(director, opengl, write_game):
    game = write_game("dice = base.render.attach_new_node('dice'); dice.set_x(os.getpid())")
    result = director("check", "--game", game, "--seed", 0, "--seconds", 0.2, env={"TMPDIR": str(game.parent)})
    assert result.returncode == 1 and "channel dice.position[0]" in result.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--start", "opening"], "--start needs --game"),
        (["--game", "main.py", "--pilot", "idle"], "--pilot is for a scene"),
        (["--game", "main.py"], "There is no file main.py"),
        (["killcam", "--game", "main.py"], "--game takes the place of a scene"),
    ],
)
def test_options_that_do_not_go_together_are_refused(refusal, arguments, words):
    assert words in refusal("render", "-o", "a.png", *arguments)
