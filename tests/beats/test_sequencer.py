import math
from types import SimpleNamespace

import pytest

import beats
from beats import Beat, Clip, Sequence, branch, clip, cue, elastic, forever, nested, until, when


class Sequencer(beats.Sequencer):
    def __init__(self, *sequences, **options):
        super().__init__(*sequences, **options)
        self.take = beats.start_recording(self)


def spans(run):
    return run.sequencer.take.runs[run.id].beats


def lengths(run):
    return [span.end - span.start for span in spans(run)]


def names(sequencer):
    return [each.name for each in sequencer.take.cues]


def played(*story, seconds=10, **options):
    sequencer = Sequencer(**options)
    run = sequencer.start(Sequence("story", *story))
    sequencer.advance(seconds)
    return run


def test_each_kind_of_length():
    run = played(
        Beat("fixed", 0.5),
        Beat("short", elastic(lambda run: 0.1, at_least=1, at_most=2)),
        Beat("long", elastic(lambda run: 9, at_most=2)),
        Beat("opens", until(lambda run: run.elapsed >= 0.25, at_most=2)),
        Beat("held", until(lambda run: True, at_least=0.5, at_most=2)),
        Beat("shut", until(lambda run: False, at_most=1)),
        Beat("spoken", clip("line")),
        clips={"line": Clip(1.5)},
    )
    assert lengths(run) == [30, 60, 120, 15, 30, 60, 90]
    assert [span.name for span in spans(run) if span.timed_out] == ["shut"]


def test_a_gate_may_abort_on_time_out_or_wait_forever():
    assert played(Beat("wait", until(lambda run: False, at_most=1, on_timeout="abort"))).outcome == "aborted"
    waiting = played(Beat("wait", until(lambda run: False, at_most=forever)), seconds=600)
    assert (waiting.outcome, waiting.u) == ("running", 0)


@pytest.mark.parametrize(("on_skip", "outcome"), [("continue", "completed"), ("abort", "aborted"), ("wait", "running")])
def test_a_gate_states_what_a_skip_does(on_skip, outcome):
    run = played(Beat("in", 5), Beat("wait", until(lambda run: False, at_most=9, on_skip=on_skip)), seconds=1)
    run.skip()
    assert (run.beat, run.outcome) == ("wait", outcome)


def test_a_conditional_cue_fires_by_the_end_unless_it_is_optional():
    never = lambda run: False  # noqa: E731
    cues = {when(lambda run: run.u >= 0.5): "half", when(never): "late", when(never, optional=True): "missed"}
    log = played(Beat("only", 1, cues=cues)).sequencer.take
    assert [(each.name, each.tick) for each in log.cues] == [("half", 30), ("late", 60)]


def test_slow_motion_stretches_game_beats_and_not_the_viewers():
    run = played(Beat("slow", 1, time_scale=0.25), Beat("frozen", 1, time_scale=0, viewer_time=True), Beat("on", 1))
    assert lengths(run) == [240, 60, 60]
    assert run.sequencer.game_time == pytest.approx(10 - 3 - 1)
    assert run.sequencer.time_scale == 1


def test_gameplays_own_slow_motion_multiplies_a_beats():
    run = played(Beat("slow", 1, time_scale=0.5), Beat("on", 1), seconds=0)
    run.sequencer.set_time_scale(0.5)
    run.sequencer.advance(10)
    assert lengths(run) == [240, 120]


def test_an_abort_cools_down_and_tries_again_with_the_same_cast():
    story = Sequence("story", Beat("go", 1), abort_if=lambda run: run.standing.attempts == 0, retry_after=2)
    sequencer = Sequencer(story)
    sequencer.start(story, cast={"hero": "ann"})
    states = []
    for _ in range(4):
        sequencer.advance(0.9)
        states.append(sequencer.standing(story).state)
    assert states == ["cooling_down", "cooling_down", "go", "done"]
    assert [(run.outcome, run.start, run.cast) for run in sequencer.take.runs] == [
        ("aborted", 0, {"hero": "ann"}),
        ("completed", 121, {"hero": "ann"}),
    ]


def test_rounding_never_adds_up_over_repeats():
    sequencer = Sequencer()
    sequencer.start(Sequence("loop", Beat("go", 0.125), repeat_after=0))
    sequencer.advance(60)
    assert sequencer.standing("loop").completions == 480


def test_a_recast_moves_claims_and_subject_in_one_step():
    story = Sequence("story", Beat("go", 5, subject="hero"), cast={"hero": "ann"}, claims=["hero.legs"])
    sequencer = Sequencer(story)
    run = sequencer.start(story)
    sequencer.advance(1)
    run.recast(hero="bob")
    sequencer.step()
    assert (list(sequencer.claims), sequencer.subject) == (["bob.legs"], "bob")
    assert [(span.name, span.start, span.end) for span in sequencer.take.claims] == [
        ("ann.legs", 0, 60),
        ("bob.legs", 60, None),
    ]
    assert names(sequencer) == ["subject", "recast", "subject"]


def test_a_claim_has_one_owner_and_a_waiting_sequence_takes_it_next():
    first = Sequence("first", Beat("go", 1), claims=["door"])
    second = Sequence("second", Beat("go", 1), claims=["door"], start_if=lambda run: True)
    sequencer = Sequencer(first, second)
    sequencer.start(first)
    with pytest.raises(beats.ClaimError, match="'second' claims 'door', which 'first' holds"):
        sequencer.start(second)
    sequencer.advance(3)
    assert [(run.sequence, run.start) for run in sequencer.take.runs] == [("first", 0), ("second", 60)]


def test_one_runs_exception_costs_another_no_tick():
    bad, good = (
        Sequence("bad", Beat("go", 1, cues={0.5: cue("x", do=lambda run: 1 / 0)})),
        Sequence("good", Beat("go", 1)),
    )
    sequencer = Sequencer()
    runs = sequencer.start(bad), sequencer.start(good)
    with pytest.raises(ZeroDivisionError):
        sequencer.advance(2)
    sequencer.advance(0)
    assert [(run.outcome, *lengths(run)) for run in runs] == [("aborted", 30), ("completed", 60)]


@pytest.mark.parametrize(("alarm", "heard"), [(True, ["shots", "end"]), (False, ["steps", "end"])])
def test_a_branch_plays_one_side(alarm, heard):
    fight, sneak = (
        Sequence("fight", Beat("go", 1, cues={0: "shots"})),
        Sequence("sneak", Beat("go", 1, cues={0: "steps"})),
    )
    choice = Beat("choose", branch(lambda run: run.world.alarm, fight, sneak), cues={1: "end"})
    run = played(choice, world=SimpleNamespace(alarm=alarm))
    assert (names(run.sequencer), lengths(run)) == (heard, [60])


def test_an_inner_abort_ends_the_outer_run():
    run = played(Beat("outer", nested(Sequence("inner", Beat("go", 1), abort_if=lambda run: True))), Beat("never", 1))
    assert (run.outcome, run.beat) == ("aborted", "outer")


def test_a_new_stream_disturbs_no_other():
    alone, mixed = Sequencer(seed=3), Sequencer(seed=3)
    mixed.random("new").random()
    assert alone.random("old").random() == mixed.random("old").random() != Sequencer(seed=4).random("old").random()


def test_the_diagram_has_every_beat_and_its_abort():
    diagram = beats.mermaid(Sequence("story", Beat("one", 1), Beat("two", 1)))
    for arrow in ("idle --> one", "one --> two", "two --> done", "one --> aborted", "cooling_down --> idle"):
        assert arrow in diagram


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: Sequence("s", Beat("a", 1), Beat("a", 1)), "2 beats named 'a'"),
        (lambda: Sequence("s", [Beat("a", 1)]), "each as its own argument"),
        (lambda: Beat("a", 1, cues={1.5: "x"}), "runs from 0 to 1"),
        (lambda: Beat("a", until(bool, at_most=1), cues={0.5: "x"}), "not known in advance"),
        (lambda: until(bool), "how long it may wait"),
        (lambda: until(True, at_most=1), "do not call it"),
        (lambda: elastic(bool), "upper bound"),
        (lambda: Beat("a", 1, act=lambda: None), "act= cannot be called"),
        (lambda: beats.Scene("s", lambda seed: None, lambda world, controls: None), "step cannot be called"),
        (lambda: Beat("a", math.nan), "0 or more and finite"),
        (lambda: Beat("a b", 1), "one word"),
        (lambda: Beat("a", 1, claims="door"), "takes a list"),
        (lambda: Beat("a", 1, time_scale=0), "stops the clock"),
        (lambda: played(Beat("a", clip("missing"))), "no such clip"),
    ],
)
def test_a_mistake_is_refused_with_the_right_form(mistake, cause):
    with pytest.raises(beats.StoryError, match=f"(?s){cause}.*Write: "):
        mistake()


@pytest.mark.parametrize("dt", [-1, math.nan, math.inf])
def test_an_absurd_frame_is_refused(dt):
    with pytest.raises(beats.StoryError, match="frame's seconds"):
        Sequencer().advance(dt)
