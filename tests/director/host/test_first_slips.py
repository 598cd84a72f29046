"""What somebody types on their first day with a game that has a cutscene."""

import pytest

from beats import DirectorError, SceneError, expect, find_scene
from director.host import GameError
from director.host.keys import key_events


@pytest.fixture
def talking(opengl, write_game):
    return write_game(
        "import director",
        "from beats import Beat, Sequence, choose, cue, fade_out",
        "leave = Beat('leave', 0.5, cues={0: fade_out(0.2, '#ff0000')})",
        "talk = Sequence('talk', Beat('wait', 0.5), choose('reply', {'Stay.': None, 'Go on.': leave}))",
        "cinema = director.attach(base, talk)",
    )


@pytest.mark.parametrize(
    "source",
    [
        "from direct.showbase.ShowBase import ShowBase\nopen(__file__ + '.ran', 'w')",
        "open(__file__ + '.ran', 'w')\nfrom game import Game\nscene = None\nGame().run()",
    ],
)
def test_a_game_that_is_given_as_a_scene_is_not_run(tmp_path, source):
    (tmp_path / "main.py").write_text(source)
    with pytest.raises(SceneError, match=r"--game .*main\.py"):
        find_scene(tmp_path / "main.py")
    assert not (tmp_path / "main.py.ran").exists()


def test_a_scene_may_import_showbase(tmp_path):
    lines = "from direct.showbase.ShowBase import ShowBase", "import beats", "scene = beats.Scene('a', str, max)"
    (tmp_path / "a.py").write_text("\n".join(lines))
    assert find_scene(tmp_path / "a.py").name == "a"


def test_a_test_answers_by_text_and_looks_at_a_beat(small_game, talking):
    game = small_game(talking, start="talk")
    with pytest.raises(GameError, match="No choice is open"):
        game.answer("Go on.")
    game.play(1)
    with pytest.raises(GameError, match=r"Did you mean 'Go on\.'"):
        game.answer("Go on")
    game.answer("Go on.")
    game.play(1)
    expect(game.take).cue("choice_made", option="Go on.").once()
    assert game.frame("leave:0.9")[0, 0].tolist() == [255, 0, 0] != game.frame("wait")[0, 0].tolist()

    again = small_game(talking, replay=game.take)
    again.play(2)
    expect(again.take).cue("choice_made", option="Go on.").once()


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (["--start", "Talk"], "No sequence is named 'Talk'. Did you mean 'talk'?"),
        (["--start", "talk", "--answer", "Go on"], "No answer is named 'Go on'. Did you mean 'Go on.'?"),
    ],
)
def test_a_misspelt_option_is_one_line_that_blames_no_line_of_the_game(director, talking, tmp_path, options, says):
    result = director("record", "--game", talking, *options, "-o", tmp_path / "a.take")
    assert (result.returncode, result.stderr.strip()) == (2, f"Error: {says}")
    assert not (tmp_path / "a.take").exists()


def test_show_lists_the_beats_of_a_game(director, talking):
    assert "leave" in director("show", "--game", talking, "--start", "talk", "--answer", "Go on.").stdout


def test_check_says_so_if_no_story_started(director, talking):
    assert "--start SEQUENCE" in director("check", "--game", talking, "--seeds", "0", "--seconds", "0.1").stderr


@pytest.mark.parametrize(("key", "meant"), [("up", "arrow_up"), ("Esc", "escape"), (1, "1")])
def test_a_key_by_another_name_is_pointed_to(key, meant):
    with pytest.raises(DirectorError, match=f"Did you mean '{meant}'"):
        key_events(0, key, is_down=True)


def test_a_sequence_that_is_started_for_a_film_is_on_its_very_first_frame(opengl, small_game, write_game):
    dawn = write_game(
        "import director",
        "from beats import Beat, Sequence, fade_in",
        "dawn = Sequence('dawn', Beat('wake', 1, cues={0: fade_in(1, '#ff0000')}))",
        "cinema = director.attach(base, dawn)",
    )
    game = small_game(dawn, start="dawn")
    game.play(0.1)
    assert game.frame(0)[0, 0].tolist() == [255, 0, 0]


def test_a_misspelt_start_is_refused_however_short_the_play(director, talking):
    result = director("show", "--game", talking, "--start", "Talk", "--seconds", "1")
    assert (result.returncode, result.stderr.strip()) == (2, "Error: No sequence is named 'Talk'. Did you mean 'talk'?")
