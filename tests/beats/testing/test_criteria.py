import math

import numpy as np
import pytest

from beats import (
    Beat,
    Criteria,
    DirectorError,
    ExpectationError,
    Scene,
    Sequence,
    forever,
    judge,
    record,
    until,
)


def take_of(*beats, seconds=5):
    story = Sequence("story", *beats, start_if=lambda run: True, repeat_after=0)
    return record(Scene("scene", lambda seed: None, lambda *_: None, sequences=[story]), 7, seconds=seconds)


@pytest.fixture(scope="module")
def take():
    return take_of(Beat("blast", 0.2, cues={1: "boom"}))


def verdict_of(check, take, adder=Criteria.each_run):
    adder(criteria := Criteria())(check)
    return judge(criteria, take)[0]


def asserts(holds):
    def check(run):
        assert holds, "the gate is shut"

    return check


@pytest.mark.parametrize("adder", [Criteria.each_run, Criteria.whole_take])
@pytest.mark.parametrize(
    ("status", "check"),
    [
        ("failed", lambda run: False),
        ("failed", lambda run: run.cue("boom").first.tick < 10),
        ("failed", lambda run: run.take["time.game"].max() < 1),
        ("failed", lambda run: run.take["time.game"] < 1),
        ("failed", lambda run: np.zeros(0) < 1),
        ("failed", lambda run: [True, False]),
        ("failed", lambda run: (cue.tick < 10 for cue in run.take.cues)),
        ("failed", asserts(False)),
        ("passed", asserts(True)),
        ("passed", lambda run: True),
        ("passed", lambda run: run.take["time.game"] >= 0),
        ("passed", lambda run: run.cue("boom").fires()),
        ("not applicable", lambda run: None),
        ("not applicable", lambda run: run.cue("boom")),
    ],
)
def test_a_criterion_is_held_to_what_it_asserts_or_returns(take, adder, status, check):
    assert verdict_of(check, take, adder).status == status


def test_a_plain_assert_fails_with_its_line_its_seed_and_its_run(take):
    def late_runs_are_wrong(run):
        assert run.record.start < 20, "too late"

    verdict = verdict_of(late_runs_are_wrong, take)
    assert verdict.tick == next(run.start for run in take.runs if run.start >= 20)
    assert all(part in verdict.message for part in ("test_criteria.py, line", "too late", "seed 7"))


async def never_awaited(run):
    raise AssertionError


@pytest.mark.parametrize(
    ("cause", "mistake"),
    [
        ("Did you mean 'completed'", lambda criteria: criteria.each_run("complete")),
        ("needs its brackets", lambda criteria: criteria.each_run(print)),
        ("one or more names", lambda criteria: criteria.each_run(pilots=[])),
        ("at most 1, not 0", lambda criteria: criteria.in_most_runs(0)),
        ("at most 1, not 95", lambda criteria: criteria.in_most_runs(95)),
        ("would never be run", lambda criteria: criteria.each_run()(never_awaited)),
        ("Did you mean 'story'", lambda criteria: criteria.each_run(sequence="storey")(lambda run: True)),
        ("returned None", lambda criteria: criteria.in_most_runs(0.5)(lambda run: None)),
        ("returned 'far'", lambda criteria: criteria.in_the_median_run(0, 1)(lambda run: "far")),
    ],
)
def test_a_criterion_that_could_never_fail_is_refused(take, cause, mistake):
    with pytest.raises(DirectorError, match=cause):
        mistake(criteria := Criteria())
        judge(criteria, take)


def test_a_large_count_is_one_true_run(take):
    verdict = verdict_of(lambda run: 99 * (run.record.start < 5), take, lambda criteria: criteria.in_most_runs(0.9))
    assert verdict.status == "failed" and sum(verdict.samples) == 1


def test_a_median_with_a_nan_fails(take):
    def check(run):
        return math.nan if run.record.start < 5 else 1

    assert verdict_of(check, take, lambda criteria: criteria.in_the_median_run(0, 2)).status == "failed"


@pytest.mark.parametrize(("misses", "status"), [(2, "not applicable"), (3, "failed")])
def test_a_sweep_too_short_for_a_share_fails_once_more_runs_could_not_save_it(misses, status):
    criteria = Criteria()
    criteria.in_most_runs(0.9)(lambda run: True)
    assert next(iter(criteria)).judge_samples([0.0] * misses + [1.0] * 5, is_final=True).status == status


def test_a_story_that_hangs_does_not_pass_on_its_other_criteria():
    take, criteria = take_of(Beat("wait", until(lambda run: False, at_most=forever)), seconds=70), Criteria()
    criteria.whole_take()(lambda take: True)
    criteria.each_run()(asserts(True))
    with pytest.raises(ExpectationError, match="still waiting in beat 'wait'"):
        criteria.require(take)
    (criteria | Criteria(may_not_finish=["idle"])).require(take)
