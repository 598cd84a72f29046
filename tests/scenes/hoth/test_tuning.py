"""A director changes `tuning.py`: the run and its criteria follow, or the change is refused with the reason."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import beats
from scenes.hoth import scene, tuning

FLY_AND_JUDGE = """
import importlib.util, sys
spec = importlib.util.spec_from_file_location("scenes.hoth.tuning", sys.argv[1])
tuning = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(tuning)
vars(tuning).update({changes!r})

import beats, numpy
from scenes.hoth.criteria import CRITERIA
from scenes.hoth.criteria.measurements import RunMeasurements

take = beats.record("hoth", 11, pilot="idle")
CRITERIA.require(take)
seen = RunMeasurements(beats.expect(take).run(0))
print(numpy.median(seen.radius[seen.laps[0]]), (seen.laps[3].stop - seen.laps[0].start) / beats.RATE)
"""


def fly_with(**changes):
    """In a process of its own, as after an edit. Returns the radius of lap 1 and the length of the circuits."""
    command = [sys.executable, "-c", FLY_AND_JUDGE.format(changes=changes), tuning.__file__]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return tuple(map(float, done.stdout.split()))


def test_every_value_is_a_plain_literal():
    _, *statements = ast.parse(Path(tuning.__file__).read_text(encoding="utf-8")).body
    written = {each.targets[0].id: ast.literal_eval(each.value) for each in statements}
    assert written == {name: value for name, value in vars(tuning).items() if name.isupper()}


def test_lap_one_at_26_metres_is_flown_and_passes_every_criterion():
    radius, _ = fly_with(LAP_RADII=(26, 20, 17, 15))
    assert radius == pytest.approx(26, abs=1)


def test_longer_beats_and_a_smaller_bias_are_flown_and_pass_every_criterion():
    changes = {"SHORTEST_CIRCUITS": 14.5, "LONGEST_CIRCUITS": 15.5, "COLLAPSE": 2.0, "LONGEST_RUN": 34, "MOST_BIAS": 10}
    assert 14.5 <= fly_with(**changes)[1] <= 15.5


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("LAP_RADII", (40, 34, 28, 22), r"clean circles.*16\.1 s at the limit of 75 m/s².*LONGEST_CIRCUITS is 14 s"),
        ("LAP_RADII", (32, 26, 20, 15), "With the near miss.*75 m/s²"),
        ("LAP_RADII", (24, 20, 17, 11), r"Lap 4 .* 0\.3 m clear of every leg"),
        ("LAP_RADII", (24, 25, 17, 15), "must fall"),
        ("LAP_RADII", (24, 20, 17), "4 numbers"),
        ("LAP_HEIGHTS", (9, 7, 3, 2), "Lap 3 .* off the snow"),
        ("LAP_HEIGHTS", (17, 7, 6, 5), "Lap 1 .* head"),
        ("LONGEST_THREAD", 1.9, "LONGEST_THREAD"),
        ("SHORTEST_GAP", 120, "more than LONGEST_GAP"),
        ("LONGEST_BIND", 1.0, "next foreleg"),
        ("KILL_SHOT", 2.0, "wheel round"),
        ("MOST_BIAS", float("nan"), "finite number"),
    ],
)
def test_a_set_that_cannot_be_flown_is_refused_with_the_limit(monkeypatch, name, value, reason):
    monkeypatch.setattr(tuning, name, value)
    with pytest.raises(beats.SceneError, match=f"tuning.py cannot be flown.*{reason}"):
        beats.Simulation(scene)
