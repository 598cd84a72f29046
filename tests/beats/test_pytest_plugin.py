"""The plugin, as a user's own test suite meets it."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest


@pytest.fixture
def run_tests(tmp_path, ambush_file):
    shutil.copy(ambush_file, tmp_path)

    def run(body, *options):
        (tmp_path / "test_mine.py").write_text(f"import sys, pytest\nimport beats\n{body}")
        command = [sys.executable, "-m", "pytest", "-q", "-p", "no:hypothesispytest", *options]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout

    return run


def test_loading_it_imports_nothing_heavy(run_tests):
    assert "1 passed" in run_tests("def test(): assert not {'numpy', 'panda3d', 'transitions'} & set(sys.modules)")


def test_a_failure_draws_a_timeline_and_gives_a_command_that_finds_the_take(run_tests, director):
    output = run_tests("def test(record): beats.expect(record('ambush.py')).cue('horn').precedes('boom', by=(0, 1))")
    assert "expected: boom" in output and "actual: boom" in output and "|approach" in output
    _, command, take, at, tick, *scene = shlex.split(re.search(r"Open it there with: (.*)", output)[1])
    assert (command, at) == ("studio", "--at") and scene[0] == "--scene"
    assert director("render", take, at, tick, *scene, "--size", "64x36", "-o", "there.png").returncode == 0


def test_seeds_are_swept_and_can_be_widened(run_tests):
    body = "@pytest.mark.seeds(range(2))\ndef test(seed): assert seed < 7"
    assert "2 passed" in run_tests(body)
    assert "2 failed, 2 passed" in run_tests(body, "--take-seeds", "5-8")


def test_a_project_keeps_its_own_options_and_marker_of_the_same_names(run_tests, tmp_path):
    (tmp_path / "conftest.py").write_text("""
def pytest_addoption(parser):
    parser.addoption("--update-baselines", action="store_true")
    parser.addoption("--take-seeds")
def pytest_configure(config):
    config.addinivalue_line("markers", "seeds: fills the database")
""")
    body = """
@pytest.mark.seeds("users")
def test(pytestconfig):
    assert pytestconfig.getoption("update_baselines") and pytestconfig.getoption("take_seeds") == "all"
    assert not pytestconfig.getoption("director_update_baselines")
"""
    assert "1 passed" in run_tests(body, "--update-baselines", "--take-seeds=all")


def test_a_baseline_must_be_stored_first_and_then_catches_a_retuning(run_tests, tmp_path):
    body = "def test(record, baseline): baseline(record('ambush.py'))"
    assert "--director-update-baselines" in run_tests(body)
    assert "1 passed" in run_tests(body, "--update-baselines")
    scene = tmp_path / "ambush.py"
    scene.write_text(scene.read_text().replace('"blast", 1.5', '"blast", 1.6'))
    assert "Expected the two takes to agree" in run_tests(body)


def test_baselines_in_one_test_are_kept_apart_and_hold_channels_that_a_take_does_not_save(run_tests):
    body = """
def test(record, baseline):
    baseline(record('ambush.py', 1))
    take = record('ambush.py', 2)
    take.derive_with([beats.Derived(('x',), lambda take, a, b: {{'x': [{}] * (b - a)}}, saved=False)])
    baseline(take, channels=['x'])
"""
    assert "1 passed" in run_tests(body.format(1), "--update-baselines")
    assert "1 passed" in run_tests(body.format(1))
    assert "channel x is 1 in one and 2 in the other" in run_tests(body.format(2))
