from copy import deepcopy
from dataclasses import replace
from types import SimpleNamespace

import pytest

import beats
from beats import (
    Beat,
    Criteria,
    ExpectationError,
    Sequence,
    Sequencer,
    Track,
    UnknownNameError,
    animate,
    cue,
    expect,
    nested,
    until,
    when,
)


@pytest.fixture(scope="module")
def take():
    """An aborted run and then a whole one: 1 s of walk, a gate that times out at 0.5 s, and 1 s of jump."""
    story = Sequence(
        "story",
        Beat(
            "walk", 1, cues={0: "ready", 0.5: cue("step", foot="left"), when(lambda run: False, optional=True): "trip"}
        ),
        Beat("wait", until(lambda run: False, at_most=0.5)),
        Beat("jump", 1, cues={0: "leap", 1: "land"}),
        claims=["legs"],
        abort_if=lambda run: run.standing.attempts == 0 and run.u > 0.2,
        retry_after=1,
    )
    sequencer = Sequencer(story)
    height = lambda: {"hero.position": (0, 0, float(sequencer.standing(story).state == "jump"))}  # noqa: E731
    take = beats.start_recording(sequencer, height)
    sequencer.start(story)
    sequencer.advance(5)
    return take


HOLDS = [
    lambda it: it.beats("walk", "wait", "jump"),
    lambda it: it.run(0).beats("walk"),
    lambda it: it.beat("walk").lasts(1),
    lambda it: it.beat("wait").lasts(0.4, 0.6),
    lambda it: it.cue("ready").times(2).during("walk"),
    lambda it: it.run(-1).cue("ready").once().precedes("leap", by=1.5),
    lambda it: it.cue("land").once().during("jump").follows("step", by=(1, 3), foot="left"),
    lambda it: it.cue("trip").never(),
    lambda it: it.cue("leap").never(during="walk"),
    lambda it: it.channel("hero.position")[2].during("jump").at_least(1),
    lambda it: it.channel("hero.position")[2].during("walk", "wait").at_most(0),
    lambda it: it.channel("hero.position").reaches(1),
    lambda it: it.run(outcome="aborted").claims_given_back(),
]
FAILS = {
    "they were walk, wait, jump": lambda it: it.beats("walk", "jump"),
    "but they were walk \\(": lambda it: it.run(0).beats("walk", "wait", "jump"),
    "length of jump to be 2 s, but it was 1 s": lambda it: it.beat("jump").lasts(2),
    "it timed out": lambda it: it.beat("wait").opens_in_time(),
    "beat walk to complete": lambda it: it.run(0).beat("walk").lasts(0, 9),
    "count of ready to be 1, but it was 2": lambda it: it.cue("ready").once(),
    "count of leap to be 0": lambda it: it.cue("leap").never(),
    "it fired during jump": lambda it: it.cue("leap").during("wait"),
    "cue trip to fire": lambda it: it.cue("trip").during("walk"),
    "trip to fire, but it never did": lambda it: it.cue("leap").precedes("trip"),
    "foot='right' to fire": lambda it: it.cue("step", foot="right").fires(),
    "none came after it": lambda it: it.cue("ready").precedes("leap"),
    "leap to land to be 2 to 3 s, but it was 1 s": lambda it: it.cue("leap").precedes("land", by=(2, 3)),
    "'jump' to be reached": lambda it: it.run(0).cue("leap").never(during="jump"),
    "at most 0.5, but it was 1": lambda it: it.channel("hero.position")[2].at_most(0.5),
    "it was nan": lambda it: it.measured("x", [1, float("nan")]).at_least(0),
    "there were none": lambda it: it.measured("x", []).at_least(0),
    "a run that is running": lambda it: it.runs(outcome="running"),
    "there are 2": lambda it: it.run(2),
}
MISSPELT = {
    "jump": lambda it: it.beats("walk", "wait", "jmup"),
    "trip": lambda it: it.cue("trips").never(),
    "foot": lambda it: it.cue("step", fot="left").never(),
    "wait": lambda it: it.cue("leap").never(during="wiat"),
    "hero.position": lambda it: it.channel("hero.pos"),
    "aborted": lambda it: it.runs(outcome="abort"),
}


@pytest.mark.parametrize("check", HOLDS)
def test_what_is_so_passes_and_is_counted(take, check):
    check(expectation := expect(take))
    assert expectation.scope.measurements


@pytest.mark.parametrize("message", FAILS)
def test_what_is_not_so_fails_and_says_why(take, message):
    with pytest.raises(ExpectationError, match=message):
        FAILS[message](expect(take))


@pytest.mark.parametrize("right", MISSPELT)
def test_a_misspelt_name_suggests_the_right_one(take, right):
    with pytest.raises(UnknownNameError, match=f"Did you mean '{right}'"):
        MISSPELT[right](expect(take))


def test_data_and_limits_are_compared_as_a_take_holds_them():
    sequencer = Sequencer()
    take = beats.start_recording(sequencer, lambda: {"x": 0.1})
    sequencer.emit("hit", at=(1, 2))
    sequencer.advance(1)
    expect(take).that(True, "it to chain").cue("hit", at=(1, 2)).once()
    expect(take).channel("x").within(0.1, 0.1)
    with pytest.raises(ExpectationError):
        expect(take).channel("x").at_most(0.0999999)


@pytest.mark.parametrize("is_old", [False, True], ids=["today's take", "a take with no order among cues"])
def test_an_inner_runs_last_cue_belongs_to_the_beat_that_it_is_nested_in(is_old):
    inner = Sequence("inner", Beat("deep", nested(Sequence("inmost", Beat("step", 1, cues={1: "done"})))))
    story = Sequence("story", Beat("nest", nested(inner)), Beat("after", 1))
    sequencer = Sequencer(story)
    take = beats.start_recording(sequencer)
    sequencer.start(story)
    sequencer.advance(3)
    for span in (span for run in take.runs for span in run.beats if is_old):
        span.start_order = span.end_order = None
    expect(take).cue("done").never(during="after").during("step").during("deep").during("nest")


@pytest.mark.parametrize("seconds", [0.3, 0.05])
@pytest.mark.parametrize("ease", ["linear", "in", "out"])
def test_a_beats_final_pose_is_during_it_but_the_next_beats_cut_is_not(seconds, ease):
    door = SimpleNamespace(h=0.0, x=0.0)
    swing = Beat("swing", seconds, act=animate(door, h=Track({0: 0, 1: 90}, ease=ease), x=Track({0: 0, 1: 1})))
    story = Sequence("story", swing, Beat("cut", 1, enter=lambda run: setattr(door, "x", 50)))
    sequencer = Sequencer(story)
    take = beats.start_recording(sequencer, lambda: vars(door))
    sequencer.start(story)
    sequencer.advance(2)
    expect(take).channel("h").during("swing").reaches(90)
    expect(take).channel("x").during("swing").at_most(1)


def test_a_channel_has_no_values_while_it_is_absent_but_a_nan_in_it_fails():
    def channels():
        tick = sequencer.tick
        return {"blown_up": 1.0 if tick < 50 else float("nan")} | ({"visitor": 1.0} if 10 < tick % 30 < 20 else {})

    sequencer = Sequencer()
    take = beats.start_recording(sequencer, channels)
    for _ in range(60):
        sequencer.step()
    assert len(expect(take).channel("visitor").within(1, 1).ticks) == 18
    with pytest.raises(ExpectationError, match="it was nan"):
        expect(take).channel("blown_up").within(1, 1)


def test_runs_that_a_restore_cuts_in_two_are_held_only_to_what_the_take_shows():
    story = Sequence("story", Beat("ask", 0.5), Beat("wait", 1), Beat("go", 0.5), on_abort="sorry")
    sequencer = Sequencer(story)
    take = beats.start_recording(sequencer)
    sequencer.start(story)
    sequencer.advance(1)
    checkpoint = sequencer.snapshot()
    sequencer.advance(0.25)
    sequencer.restore(checkpoint)
    sequencer.advance(2)
    with pytest.raises(ExpectationError, match="holds only its end"):
        expect(take).beat("wait").lasts(0.5)
    with pytest.raises(ExpectationError, match="a completed run"):
        expect(take).beats("ask", "wait", "go")
    sequencer.start(story)
    sequencer.advance(3)
    expect(take).beats("ask", "wait", "go").beat("wait").lasts(1)
    criteria = Criteria()
    criteria.each_run()(lambda run: run.beats("ask", "wait", "go"))

    @criteria.each_run("aborted")
    def an_abort_says_sorry(run):
        run.cue("sorry").once()

    criteria.require(take)


def test_an_expectation_keeps_up_with_a_live_take():
    story = Sequence("story", Beat("wave", 0.1, cues={1: "bye"}), start_if=lambda run: True, repeat_after=0.5)
    sequencer = Sequencer(story)
    live = expect(beats.start_recording(sequencer))
    for count in (1, 2):
        sequencer.advance(0.5)
        live.cue("bye").times(count).during("wave")
        live.run(-1).cue("bye").once()


@pytest.mark.parametrize(
    "change",
    [
        lambda log: setattr(log.runs[0], "sequence", "other"),
        lambda log: setattr(log.runs[0], "reason", "other"),
        lambda log: setattr(log.runs[1].beats[1], "timed_out", False),
        lambda log: setattr(log.runs[1].beats[2], "skipped", True),
        lambda log: setattr(log.cues[0], "run", None),
        lambda log: setattr(log.claims[0], "run", 1),
    ],
)
def test_takes_that_tell_another_story_at_the_same_times_do_not_match(take, change):
    change(log := deepcopy(take.log))
    with pytest.raises(ExpectationError, match="the two takes to agree"):
        expect(take).matches(beats.Take(log, take.stored))


def test_takes_made_with_other_constants_do_not_match(take):
    other = beats.Take(replace(take.log, constants={"height": 2.0}), take.stored)
    with pytest.raises(ExpectationError, match="constant height"):
        expect(take).matches(other)


def test_criteria_that_check_nothing_do_not_pass(take):
    criteria = Criteria()
    criteria.each_run()(lambda run: None)
    with pytest.raises(ExpectationError, match="some criterion to apply"):
        criteria.require(take)
