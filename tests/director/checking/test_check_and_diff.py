import json

import pytest

CRITERIA = """
from dataclasses import replace
from beats import Criteria

criteria = Criteria()

@criteria.each_run()
def the_truck_arrives(run):
    run.beat("approach").lasts(1, {longest})

@criteria.rare_path
def timed_out(take):
    return sum(span.timed_out for run in take.runs for span in run.beats)

scene = replace(scene, criteria=criteria)
"""


@pytest.fixture
def write_scene(tmp_path, ambush_file):
    def write(name="mine.py", longest=6, change=("", "")):
        (tmp_path / name).write_text(ambush_file.read_text().replace(*change) + CRITERIA.format(longest=longest))
        return name

    return write


def test_a_sweep_reports_the_limit_the_worst_value_and_its_seed(director, write_scene):
    result = director("check", write_scene(), "--seeds", "0-3", "--pilot", "all", "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["takes"], report["rare_paths"]) == (0, 8, {"timed out": 4})
    worst = report["criteria"][-1]["worst"][0]
    shown = json.loads(director("show", "mine.py", "--seed", worst["seed"], "--json").stdout)["runs"][0]["beats"][0]
    assert (worst["low"], worst["high"], worst["value"]) == (1, 6, (shown["end"] - shown["start"]) / 60)


def test_a_failure_exits_1_and_keeps_the_take(director, write_scene, tmp_path):
    result = director("check", write_scene(longest=2), "--seeds", "0-1", env={"TMPDIR": str(tmp_path)})
    assert result.returncode == 1 and "FAIL the truck arrives, in 2 of 2" in result.stdout
    (kept,) = tmp_path.glob("director-check-*/*.take")
    assert f"director studio {kept} --at" in result.stdout and f"--scene {tmp_path}/mine.py" in result.stdout
    assert director("check", kept, "--scene", "mine.py").returncode == 1


def test_a_scene_that_raises_fails_with_its_line(director, write_scene, tmp_path):
    broken = write_scene(change=("    if controls.fire:", "    if 1 / (99 - sequencer.tick):"))
    result = director("check", broken, "--seeds", "0-1", env={"TMPDIR": str(tmp_path)})
    assert result.returncode == 1 and "mine.py, line" in result.stdout and "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--seeds", "9-1"], "not a list of seeds"),
        (["--seeds", "0-999999"], "100,000"),
        (["--pilot", "kean"], "'keen'"),
    ],
)
def test_bad_options_exit_2(director, write_scene, options, cause):
    result = director("check", write_scene(), *options)
    assert result.returncode == 2 and cause in result.stderr


def test_a_scene_with_no_criteria_does_not_pass(director, ambush_file):
    result = director("check", ambush_file)
    assert result.returncode == 2 and "states no criteria" in result.stderr


def test_diff_says_where_takes_part_and_what_moved(director, write_scene):
    director("record", write_scene(), "--seed", 4, "-o", "a.take")
    assert director("diff", "a.take", "mine.py").returncode == 0
    result = director("diff", "a.take", write_scene("later.py", change=('{0.5: "horn"}', '{0.75: "horn"}')))
    horn = next(cue for cue in json.loads(director("show", "a.take", "--json").stdout)["cues"] if cue["name"] == "horn")
    assert result.returncode == 1 and f"part at tick {horn['tick']} " in result.stdout
    assert "cue  horn" in result.stdout and "beat" not in result.stdout


def test_a_plain_assert_is_a_failure_with_its_seed(director, write_scene, tmp_path):
    scene = tmp_path / write_scene()
    scene.write_text(scene.read_text().replace('run.beat("approach").lasts(1, 6)', "assert run.take.seed != 1"))
    result = director("check", scene, "--seeds", "0-1", env={"TMPDIR": str(tmp_path)})
    assert result.returncode == 1 and "FAIL the truck arrives, in 1 of 2" in result.stdout
    assert "mine.py, line" in result.stdout and "seed 1" in result.stdout
