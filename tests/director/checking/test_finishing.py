"""A sweep fails if the story does not finish, whatever the criteria say about the runs that did."""

import pytest

from beats import Beat, Criteria, Scene, Sequence, forever, record, until
from beats.simulation import simulation
from director.checking import finishing
from director.checking.report import Report
from director.checking.sweep import Trial, examine


@pytest.fixture(autouse=True)
def little_patience(monkeypatch):
    for module in (simulation, finishing):
        monkeypatch.setattr(module, "PATIENCE", 5)


def always(run):
    return True


def on_seed_0(run):
    return run.world == 0


TITLE = [Sequence("title", Beat("card", 0.5), start_if=always)]


def sweep(*, starts=always, opens=always, seconds=None, excused=(), outcome="completed", beside=(), **rules):
    criteria = Criteria(may_not_finish=excused)
    criteria.whole_take()(always)
    criteria.each_run(outcome)(lambda run: True)
    story = Sequence("story", Beat("wait", until(opens, at_most=forever)), Beat("blast", 1), start_if=starts, **rules)
    scene = Scene("scene", lambda seed: seed, lambda *_: None, sequences=[*beside, story], criteria=criteria)
    takes = [record(scene, seed, seconds=seconds) for seed in range(3)]
    return Report(criteria, [examine(Trial("scene", take.seed, "idle", seconds), take, scene) for take in takes])


@pytest.mark.parametrize(
    ("story", "seeds", "cause"),
    [
        ({"opens": on_seed_0}, [1, 2], "'wait'"),
        ({"opens": on_seed_0, "seconds": 3}, [1, 2], "'wait'"),
        ({"opens": lambda run: False}, [0, 1, 2], "'wait'"),
        ({"opens": on_seed_0, "beside": TITLE}, [1, 2], "'wait'"),
        ({"opens": lambda run: False, "beside": TITLE}, [0, 1, 2], "'wait'"),
        ({"abort_if": on_seed_0, "beside": TITLE}, [0], "aborted"),
        ({"abort_if": always}, [0, 1, 2], "aborted"),
        ({"starts": on_seed_0}, [1, 2], "none started"),
        ({"abort_if": on_seed_0}, [0], "aborted"),
        ({"abort_if": on_seed_0, "retry_after": 1, "outcome": "aborted"}, [0], "aborted"),
        (
            {"opens": lambda run: run.world or not run.standing.attempts, "repeat_after": 0, "seconds": 65},
            [0],
            "still waiting in beat 'wait'",
        ),
    ],
)
def test_a_story_that_does_not_finish_fails_with_its_seeds(story, seeds, cause):
    report = sweep(**story)
    (finding,) = (each for each in report.findings if each.failures)
    assert not report.has_passed and [trial.seed for trial, _ in finding.failures] == seeds
    assert cause in finding.failures[0][1].message


@pytest.mark.parametrize(
    "story",
    [
        {},
        {"repeat_after": 0},
        {"seconds": 0.5},
        {"starts": on_seed_0, "beside": TITLE},
        {"opens": on_seed_0, "excused": ["story"]},
        {"opens": on_seed_0, "excused": ["idle"]},
        {"abort_if": on_seed_0, "outcome": "aborted"},
    ],
)
def test_a_story_that_ends_as_its_author_allows_passes(story):
    assert sweep(**story).has_passed
