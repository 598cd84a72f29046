"""A game's own code runs in the middle of the sequencer's, and may raise, start, recast or restore there."""

import pytest

from beats import Beat, ClaimError, Sequence, Sequencer, cue, nested, start_recording


@pytest.mark.parametrize("option", ["time_scale", "subject"])
def test_a_beats_function_that_raises_aborts_its_run_alone(option):
    world, sequencer = {"time_scale": 1, "subject": "hero"}, Sequencer()
    bad = sequencer.start(Sequence("bad", Beat("go", 1, **{option: lambda run: world[option]}), claims=["controls"]))
    good = sequencer.start(Sequence("good", Beat("go", 1)))
    sequencer.advance(0.5)
    world.clear()
    with pytest.raises(KeyError):
        sequencer.advance(0.5)
    sequencer.advance(0)
    assert (bad.outcome, good.outcome, sequencer.tick, list(sequencer.claims)) == ("aborted", "completed", 60, [])


@pytest.mark.parametrize("culprit", ["do", "listener"])
def test_every_listener_hears_a_cue_at_once_whatever_raises(culprit):
    heard, sequencer = [], Sequencer()
    sequencer.on("x", lambda fired: 1 / (culprit != "listener"))
    sequencer.on_any(lambda fired: heard.append(fired.name))
    with pytest.raises(ZeroDivisionError):
        sequencer.start(Sequence("story", Beat("go", 1, cues={0: cue("x", do=lambda run: 1 / (culprit != "do"))})))
    assert heard == ["x"]


def test_claim_hooks_are_heard_in_order_when_one_starts_the_next_owner():
    first, second = (Sequence(name, Beat("go", 1), claims=["controls"]) for name in ("first", "second"))
    heard, sequencer = [], Sequencer()
    for name in "ab":
        sequencer.claims.watch(
            "controls", taken=lambda n=name: heard.append(f"+{n}"), given_back=lambda n=name: heard.append(f"-{n}")
        )
    sequencer.claims.watch("controls", taken=list, given_back=lambda: sequencer.start(second))
    sequencer.start(first)
    sequencer.advance(1.5)
    assert heard == ["+a", "+b", "-a", "-b", "+a", "+b"]


def test_a_recast_moves_a_nested_runs_claims_in_the_same_step_or_not_at_all():
    inner = Sequence("inner", Beat("go", 9), claims=["wing.steering"])
    outer = Sequence("outer", Beat("nest", nested(inner)), cast={"lead": "a", "wing": "b"}, claims=["lead.steering"])
    sequencer = Sequencer()
    take, run = start_recording(sequencer), sequencer.start(outer)
    sequencer.start(Sequence("other", Beat("go", 9), claims=["c.steering"]))
    run.recast(lead="b", wing="a")
    with pytest.raises(ClaimError):
        run.recast(wing="c")
    assert run.cast == sequencer.running(inner).cast == {"lead": "b", "wing": "a"}
    held = {span.name: span.run for span in take.claims if span.end is None}
    assert held == {"b.steering": 0, "a.steering": 1, "c.steering": 2}


def test_a_run_in_hand_follows_a_restore_or_ends_with_it():
    sequencer = Sequencer()
    older = sequencer.start(Sequence("older", Beat("go", 1)))
    sequencer.add(later := Sequence("newer", Beat("go", 1)))
    snapshot = sequencer.snapshot()
    newer = sequencer.start(later)
    sequencer.restore(snapshot)
    newer.abort()
    sequencer.advance(1)
    assert (older.outcome, newer.outcome) == ("completed", "aborted")


@pytest.mark.parametrize("ending", ["completed", "aborted"])
def test_a_run_can_be_followed_or_restarted_from_its_own_last_cue(ending):
    first = Sequence("first", Beat("go", 1, cues={1: "over"}), claims=["controls"], on_abort="over", retry_after=0.1)
    follower = first if ending == "aborted" else Sequence("second", Beat("go", 1), claims=["controls"])
    sequencer, started = Sequencer(), []
    sequencer.on("over", lambda cue: started or started.append(sequencer.start(follower)))
    take, run = start_recording(sequencer), sequencer.start(first)
    sequencer.advance(0.5)
    if ending == "aborted":
        run.abort()
    sequencer.advance(5)
    assert [(each.sequence, each.outcome) for each in take.runs] == [("first", ending), (follower.name, "completed")]
    assert take.runs[1].start - take.runs[0].end <= 1 and started[0].outcome == "completed"
