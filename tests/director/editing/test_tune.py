import json
import os

import pytest

from beats import DirectorError
from director.cli import app
from director.editing.history import Edit, History
from director.editing.tuning import tune_file

GAME = """\
from direct.showbase.ShowBase import ShowBase
from panda3d.core import Vec3

import beats as b
import numbers_of_mine as mine
from beats import Beat, choose, forever, say, until, walk_to
from director.camera import Rail as Track

open("ran", "w")
PAUSE = 2


def pause(name):
    return Beat(name, 0.75)


class Game(ShowBase):
    def __init__(self):
        self.story = b.Sequence(
            "meeting",
            Beat("walk", mine.WALK, act=walk_to("hero", Vec3(1, 2, 0)), shot=Track([(0, 0, 1), (4, -4, 1)])),
            Beat("turn", PAUSE, cues={0: "a", 0.5: "b", b.after(PAUSE - 1.5): "c"}),
            Beat("wait", until(self.is_ready, at_least=1, at_most=PAUSE)),
            Beat("idle_on", until(self.is_ready, at_most=forever), blend=len("x")),
            pause("one"), pause("two"),
            say('hero', 'Hello.', to="guide"),
            choose("reply", {"Yes.": [say("guide", "Good.")], "No.": None}, default="No."),
        )
"""


@pytest.fixture
def game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "numbers_of_mine.py").write_text("WALK = 5  # s\n")
    (tmp_path / "main.py").write_text(GAME)
    yield tmp_path / "main.py"
    assert not (tmp_path / "ran").exists()


def tune(*words):
    app(["tune", *map(str, words)], standalone_mode=False)


def test_it_lists_a_games_story_without_running_it(game, capsys):
    tune(game, "--json")
    rows = {row["path"]: row for row in json.loads(capsys.readouterr().out)}
    assert [rows["meeting.walk.length"][key] for key in ("value", "constant", "line")] == [5, "WALK", 1]
    assert rows["meeting.walk.shot.points.1.value"]["value"] == [4, -4, 1]
    assert rows["meeting.idle_on.at_most"]["value"] == "forever"
    assert "`PAUSE - 1.5`, at main.py, line 22" in rows["meeting.turn.cues.c.after"]["locked"]
    assert [place["line"] for place in rows["meeting.turn.length"]["shared_with"]] == [22, 22, 23]
    assert rows["reply_yes.guide_good.text"]["value"] == "Good."


@pytest.mark.parametrize(
    ("words", "old", "new"),
    [
        (["meeting.walk.walk_to.to=1,-3.5,0"], "Vec3(1, 2, 0)", "Vec3(1, -3.5, 0)"),
        (["meeting.walk.shot.points.1.value.1=6"], "(4, -4, 1)", "(4, 6, 1)"),
        (["meeting.walk.shot.fov=35"], "(4, -4, 1)])", "(4, -4, 1)], fov=35)"),
        (["meeting.idle_on.at_most=9"], "at_most=forever", "at_most=9"),
        (["meeting.wait.at_most=forever"], None, None),
        (["meeting.turn.length=3", "--shared"], "PAUSE = 2", "PAUSE = 3"),
        (["PAUSE=3"], "PAUSE = 2", "PAUSE = 3"),
        (["meeting.hero_hello.text=It's {1}', x=1) #"], "'Hello.'", r"'It\'s {1}\', x=1) #'"),
        (["meeting.one.name=first"], 'pause("one")', 'pause("first")'),
    ],
)
def test_it_changes_only_that_value(game, words, old, new):
    if old is None:
        with pytest.raises(DirectorError, match="PAUSE is used in 3 places"):
            tune(game, *words)
    else:
        tune(game, *words)
    assert game.read_text() == (GAME.replace(old, new) if old else GAME)


def test_a_constant_is_changed_where_it_is_defined(game):
    tune(game, "meeting.walk.length=2.5")
    assert (game.read_text(), game.with_name("numbers_of_mine.py").read_text()) == (GAME, "WALK = 2.5  # s\n")


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("meeting.walk.length=-1", "0 or more"),
        ("meeting.walk.length=nan", "is a number such as"),
        ("meeting.walk.length=2,5", "is a number such as"),
        ("meeting.walk.length=__import__('os')", "is a number such as"),
        ("meeting.walk.lenght=2", "Did you mean 'meeting.walk.length'"),
        ("meeting.wait.at_least=3", "more than at_most"),
        ("PAUSE=0.5", "more than at_most|after"),
        ("meeting.wait.on_timeout=stop", "one of continue, abort"),
        ("meeting.turn.cues.b.at=0", "Python would drop"),
        ("meeting.turn.cues.b.at=1.5", "runs from 0 to 1"),
        ("meeting.turn.name=walk", "2 beats named"),
        ("meeting.turn.name=two words", "one word"),
        ("meeting.idle_on.blend=1", "computed by"),
        ("meeting.one.length=1", "pause is used in 2 places"),
        ("meeting.walk.shot.fov=200", "between 0 and 180"),
        ("meeting.walk.shot.points.0.value=1,2", "3 numbers"),
        ("meeting.reply.answers.1.text=Never.", "No answer"),
    ],
)
def test_what_would_be_refused_is_not_written_and_nor_is_the_rest(game, word, message):
    with pytest.raises(DirectorError, match=message):
        tune(game, "meeting.walk.blend=1", word)
    assert (game.read_text(), game.with_name("numbers_of_mine.py").read_text()) == (GAME, "WALK = 5  # s\n")


def test_a_scenes_own_code_may_refuse_a_value_of_its_tuning_file(tmp_path):
    tuning = tmp_path / "tuning.py"
    tuning.write_text("RADII = (3.0, 2.0)\n")
    (tmp_path / "laps.py").write_text(
        "from beats import Beat, Scene, Sequence\nfrom tuning import RADII\n"
        "def world(seed):\n    assert RADII[0] > RADII[1], 'The radii must fall.'\n"
        "story = Sequence('s', Beat('b', 0.1), start_if=lambda run: True)\n"
        "scene = Scene('laps', world, lambda *_: None, sequences=[story])\n"
    )
    with pytest.raises(DirectorError, match="The radii must fall"):
        tune(tuning, "RADII.1=4")
    assert tuning.read_text() == "RADII = (3.0, 2.0)\n"
    tune(tuning, "RADII=5,2")
    assert tuning.read_text() == "RADII = (5.0, 2.0)\n"


def test_an_installed_package_is_never_written_to(tmp_path):
    file = tmp_path / "site-packages" / "tuning.py"
    file.parent.mkdir()
    file.write_text("SPEED = 1\n")
    with pytest.raises(DirectorError, match="director new NAME --from"):
        tune(file, "SPEED=2")


def test_a_read_only_file_is_left_and_a_link_is_written_through(game):
    game.chmod(0o444)
    with pytest.raises(DirectorError, match="read-only"):
        tune(game, "PAUSE=3")
    game.chmod(0o755)
    if os.name == "posix":
        game.with_name("link.py").symlink_to(game)
        tune("link.py", "PAUSE=3")
        assert ("PAUSE = 3" in game.read_text(), game.stat().st_mode & 0o777) == (True, 0o755)


def test_a_change_made_meanwhile_is_overwritten_neither_by_an_edit_nor_by_its_undo(game):
    history, edit = History(), Edit("Set", {game: (game.read_bytes(), b"A = 1\n")})
    history.write(edit)
    game.write_bytes(b"A = 1  # mine\n")
    for attempt in (history.undo, lambda: history.write(edit)):
        with pytest.raises(DirectorError, match="changed in another program"):
            attempt()
    assert game.read_bytes() == b"A = 1  # mine\n"


@pytest.mark.parametrize("rest", [["4"], ["=", "4"], ["=4"]])
def test_a_space_in_place_of_the_equals_sign_is_explained(tmp_path, rest):
    (tmp_path / "story.py").write_text("from beats import Beat, Sequence\nintro = Sequence('intro', Beat('a', 3))\n")
    with pytest.raises(DirectorError, match=r"Write: intro\.a\.length=4$"):
        tune_file(str(tmp_path / "story.py"), ["intro.a.length", *rest])
