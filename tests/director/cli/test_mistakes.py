"""A mistake in a scene or on the command line gets one message."""

import json

import pytest

BROKEN = """
import random
from beats import Beat, Criteria, Derived, Scene, Sequence, when
from media import Effect, Sounds

def fine(*_):
    return {{}}

def fail(*_):
    return random.choice([])  # the line to blame, though the error comes from a library

world = step = act = condition = channels = check = fine
look, derived, sound = None, [], lambda rng: [0.1]
{broken}
criteria = Criteria()
criteria.whole_take()(check)
only = Beat("only", 1, act=act, cues={{0.5: "bang", when(condition): "pop"}})
story = Sequence("story", only, start_if=lambda run: True)
scene = Scene("broken", world, step, sequences=[story], channels=channels, derived=derived, look=look,
              criteria=criteria, sounds=Sounds(effects=[Effect("bang", sound)]))
"""
BLAME = "broken.py, line 10: IndexError: Cannot choose from an empty sequence\n"
PICTURE = "render -o a.png --size 32x18 --quality low"


@pytest.mark.parametrize(
    ("broken", "command"),
    [
        ("fail()", "show"),
        ("world = fail", "record -o a.take"),
        ("world = fail", "check --seeds 0-1"),
        ("step = fail", "show"),
        ("step = fail", "diff broken.py"),
        ("act = fail", "studio"),
        ("condition = fail", "render -o a.srt"),
        ("channels = fail", "play"),
        ("derived = [Derived(('x',), fail)]", "record -o a.take"),
        ("look = fail", PICTURE),
        ("look = lambda *_: type('Look', (), {'show': fail})()", PICTURE.replace(".png", ".mp4")),
        ("sound = fail", "render -o a.wav"),
        ("check = fail", "check --seeds 0-1"),
    ],
)
def test_an_error_in_a_scene_names_its_file_and_line(director, tmp_path, opengl, broken, command):
    (tmp_path / "broken.py").write_text(BROKEN.format(broken=broken))
    result = director(*command.split(), "broken.py")
    takes = [f"  That was in the take of seed {seed}, idle.\n" for seed in (0, 1)] if "--seeds" in command else [""]
    assert result.returncode == 2 and result.stderr in [f"Error: {tmp_path}/{BLAME}{take}" for take in takes]
    assert [path.name for path in tmp_path.iterdir()] == ["broken.py"]


def test_the_traceback_can_be_had(director, tmp_path):
    (tmp_path / "broken.py").write_text(BROKEN.format(broken="step = fail"))
    result = director("show", "broken.py", env={"DIRECTOR_TRACEBACK": "1"})
    assert result.returncode == 2 and "Traceback" in result.stderr and "in fail" in result.stderr


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("show --seed -1", "A seed is a whole number from 0"),
        (f"show --seed {10**30}", "A seed is a whole number from 0"),
        ("show --seconds nan", "A take lasts more than 0"),
        ("show --seconds 1e12", "at most 21600 seconds"),
        ("show --pilot kean", "Did you mean 'keen'?"),
        ("record -o ambush.py", "A take's name ends in .take"),
        ("play --save nowhere/game.take", "Cannot write nowhere/game.take"),
        ("play --quality hihg", "Did you mean 'high'?"),
        ("play --sensitivity nan", "sensitivity is from"),
        ("play --seconds -1", "A game lasts"),
        ("play --size 99999x99999", "A size is WxH"),
        ("studio --beat blst", "Did you mean 'blast'?"),
        ("studio --at 1000", "the take runs from 0 to"),
        ("studio --run 7", "There is no run 7"),
        ("render -o a.mp4 --fps 1e9", "A frame rate is from"),
    ],
)
def test_an_absurd_option_is_refused(refusal, ambush_file, command, cause):
    assert cause in refusal(*command.split(), ambush_file)


def test_a_tiny_scene_goes_through_record_show_and_render(director, ambush_file, tmp_path, opengl):
    assert director("record", ambush_file, "--seed", 5, "-o", "a.take").returncode == 0
    listing = director("show", "a.take", env={"PYTHONIOENCODING": "ascii"}).stdout
    assert listing.index("approach") < listing.index("horn") < listing.index("wait") < listing.index("boom")
    assert json.loads(director("show", "a.take", "--json").stdout)["seed"] == 5
    assert "Add --scene FILE" in director(*PICTURE.split(), "a.take").stderr
    assert director(*PICTURE.split(), "a.take", "--scene", ambush_file).returncode == 0
    of_the_take = (tmp_path / "a.png").read_bytes()
    assert director(*PICTURE.split(), ambush_file, "--seed", 5).returncode == 0
    assert (tmp_path / "a.png").read_bytes() == of_the_take
