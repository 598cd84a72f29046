import pytest

from beats import find_scene
from director.editing.errors import EditError
from director.editing.launching import editor_command
from director.editing.reading.document import Place
from director.editing.reading.outline import Outline
from director.editing.reading.program import Program, entry_file
from director.editing.writing import beats, cues, keys
from director.editing.writing.draft import Draft

HEADER = "from beats import Beat, Sequence, Track, animate\n"


@pytest.fixture
def changed(tmp_path):
    def change(source, how, *arguments, **options):
        (file := tmp_path / "story.py").write_text(source)
        draft = Draft(Outline(Program(file)))
        how(draft, *arguments, **options)
        draft.require_accepted()
        return draft.changes[file.resolve()][1].decode()

    return change


def test_easings_stay_with_their_moves_as_keys_come_and_go(changed):
    story = HEADER + 'Sequence("s", Beat("b", 1, act=animate("a", x=Track({}))))'
    three = story.format('{0: 0, 0.5: 1, 1: 2}, ease=["in", "hold"]')
    four = story.format('{0: 0, 0.5: 1, 0.75: 9, 1: 2}, ease=["in", "hold", "hold"]')
    assert changed(three, keys.set_key, "s.b.animate.x", 0.75, 9) == four
    assert changed(three, keys.remove_key, "s.b.animate.x.0") == story.format('{0.5: 1, 1: 2}, ease=["hold"]')
    assert changed(three, keys.set_ease, "s.b.animate.x.1", "out") == three.replace("hold", "out")


def test_a_rails_points_get_times_and_keep_their_comments(changed):
    story = HEADER + 'import director.camera as cam\nSequence("s", Beat("b", 1, shot=cam.Rail({})))'
    listed, timed = "[(0, 0, 0),  # far\n (1, 1, 1)]", "{0: (0, 0, 0),  # far\n 1: (1, 1, 1)}"
    assert changed(story.format(listed), keys.give_times, "s.b.shot.points", [0, 1]) == story.format(timed)


@pytest.mark.parametrize(
    ("header", "new_header", "name"),
    [
        ('"""Words."""\nimport beats\n', '"""Words."""\nimport beats\nfrom director.camera import Fixed\n', "Fixed"),
        ("import beats\nfrom director import camera\n", None, "camera.Fixed"),
        ("import beats, director.camera\n", None, "director.camera.Fixed"),
        (
            "import beats\nFixed = 1\n",
            "import beats\nfrom director.camera import Fixed as Fixed_\nFixed = 1\n",
            "Fixed_",
        ),
    ],
)
def test_a_new_shot_is_spelt_as_the_file_can_read_it(changed, header, new_header, name):
    story = 'beats.Sequence("s", beats.Beat("b", 1{}))\n'
    after = changed(header + story.format(""), beats.set_shot, "s.b", "Fixed", (0, 0, 1))
    assert after.replace(",\n" + " " * 31, ", ") == (new_header or header) + story.format(f", shot={name}((0, 0, 1))")
    exec(after, {})


def test_a_shot_that_is_replaced_takes_its_import_along(changed):
    story = HEADER + 'from director.camera import {}\nSequence("s", Beat("b", 1, shot={}))\n'
    after = changed(story.format("Orbit", "Orbit(9)"), beats.set_shot, "s.b", "Fixed", (0, 0, 1))
    assert after == story.format("Fixed", "Fixed((0, 0, 1))")


def test_a_cue_is_not_moved_to_where_its_names_would_mean_something_else(changed):
    source = (
        HEADER + 'def first(name):\n    return Beat("a", 1, cues={0: name})\nSequence("s", first("x"), Beat("b", 1))'
    )
    with pytest.raises(EditError, match="written apart"):
        changed(source, cues.move_cue, "s.a.cues.x", 0.5, beat="s.b")


def test_names_that_go_round_in_circles_or_are_assigned_twice_are_locked(tmp_path):
    (tmp_path / "other.py").write_text("from story import *\nA = B\n")
    (file := tmp_path / "story.py").write_text(
        HEADER + "from other import *\nB = A\nC = 1\nC += 1\nL = [*L, *L]\ndef f(): return f()\n"
        'Sequence("s", Beat("a", A), Beat("c", C), Beat("f", f()), Beat("n", NOWHERE), Beat("l", L))'
    )
    values = Outline(Program(file)).values
    assert all(values[f"s.{name}.length"].locked for name in "acfnl")
    assert "assigned more than once" in values["s.c.length"].locked


def test_the_editors_command_gets_the_file_as_one_word(monkeypatch, tmp_path):
    place = Place(tmp_path / "a b; $(c).py", 7)
    monkeypatch.delenv("DIRECTOR_EDITOR", raising=False)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("VISUAL", "vim")
    monkeypatch.setenv("EDITOR", "code --reuse-window")
    assert editor_command(place) == ["code", "--reuse-window", "--goto", f"{place.file}:7"]
    monkeypatch.delenv("EDITOR")
    with pytest.raises(EditError, match=r"line 7.*DIRECTOR_EDITOR"):
        editor_command(place)


@pytest.mark.parametrize("scene", ["hoth", "killcam", "marbles"])
def test_every_beat_of_our_scenes_is_found_in_the_source(scene):
    outline = Outline(Program(entry_file(scene)))
    for sequence in find_scene(scene).sequences:
        for beat in sequence.beats:
            part = outline.beat(sequence.name, beat.name)
            assert part.expr.place.line == beat.source.line
            assert part.get("length") == getattr(beat.length, "seconds", None)
