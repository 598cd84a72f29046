"""Every assertion is tried on every run of a random game, and must agree with the reference."""

from itertools import product

from hypothesis import example, given, settings
from hypothesis import strategies as st

from beats import Criteria, ExpectationError, expect, first_difference

from .games import BEATS, CUES, TICKS, Game, plans, scripts
from .reference import Reference, first_tick_apart

RANGES = [(0, TICKS), (0, 3), (2, 9)]  # ticks
PLAIN = dict.fromkeys(["inmost", "inner", "main", "side"], (("a", ("fixed", 5), {0: "y", 1: "z"}),))
# Chance seldom draws these two.
STUCK = (
    PLAIN | {"main": [("a", ("gate", None, "continue", "continue"), {})]},
    [(1, "in", "open"), (2, "in", "start main")],
)
NESTED_TWICE = PLAIN | {"main": [("b", ("nested", "inner"), {}), ("c", ("nested", "inner"), {1: "y"})]}, []


def holds(assertion, *arguments, **options):
    try:
        assertion(*arguments, **options)
    except ExpectationError:
        return False
    return True


def scopes(game):
    """The whole take, and then each of its first runs."""
    yield expect(game.take), Reference(game)
    for run, seen in zip(expect(game.take).runs()[:6], game.runs, strict=False):
        yield run, Reference(game, seen)


@given(plans, scripts)
@example(*STUCK)
def test_assertions_about_beats(plan, script):
    for it, reference in scopes(game := Game(plan, script)):
        for name in BEATS:
            assert holds(it.beat, name) == bool(reference.visits(name))
            if reference.visits(name):
                assert holds(it.beat(name).opens_in_time) == reference.opens_in_time(name)
                for least, most in RANGES:
                    assert holds(it.beat(name).lasts, least / 60, most / 60) == reference.lasts(name, least, most)
        for names in ([visit.name for visit in run.visits] for run in game.runs[:6]):
            assert holds(it.beats, *names) == reference.beats(names)


@given(plans, scripts)
@example(*NESTED_TWICE)
def test_assertions_about_cues(plan, script):
    for (it, reference), name in product(scopes(Game(plan, script)), CUES):
        cue = it.cue(name)
        assert len(cue.cues) == len(reference.cues(name))
        assert holds(cue.once) == reference.times(name, 1)
        for beat in BEATS:
            assert holds(cue.during, beat) == reference.during(name, beat)
            assert holds(cue.never, during=beat) == reference.never_during(name, beat)
        for other, (least, most) in product(CUES, RANGES[:2]):
            assert holds(cue.precedes, other, by=(least / 60, most / 60)) == reference.beside(
                name, other, 1, least, most
            )
            assert holds(cue.follows, other, by=(least / 60, most / 60)) == reference.beside(
                name, other, -1, least, most
            )


@given(plans, scripts)
def test_the_ticks_of_a_channel_during_beats(plan, script):
    for (it, reference), first, last in product(scopes(Game(plan, script)), BEATS, [None, *BEATS]):
        height, ticks = it.channel("height"), reference.ticks_during(first, last)
        assert holds(height.during, first, last) == (ticks is not None)
        if ticks is not None:
            assert height.during(first, last).ticks.tolist() == ticks


@given(plans, scripts, st.sampled_from(["completed", "aborted", "running"]), st.sampled_from([None, "inner", "main"]))
def test_a_criterion_sees_each_run_that_it_is_about(plan, script, outcome, sequence):
    game, criteria, judged = Game(plan, script), Criteria(), []
    criteria.each_run(outcome, sequence=sequence)(lambda run: judged.append(game.runs[run.scope.run]))
    next(iter(criteria)).judge(game.take)
    chosen = [run for run in game.runs if (run.sequence == sequence if sequence else run.parent is None)]
    assert judged == [
        run for run in chosen if run.outcome == outcome and not (run.is_cut_off or run.visits[0].is_joined)
    ]


@settings(max_examples=120)
@given(plans, scripts, st.data())
def test_a_baseline_notices_every_change_and_nothing_else(plan, script, data):
    change = data.draw(st.sampled_from(["script", "script", "plan", "channel"]))
    other_script = script + data.draw(scripts)[:1] if change == "script" else script
    other_plan = plan | {"inmost": data.draw(plans)["inmost"]} if change == "plan" else plan
    a, b = Game(plan, script).take, Game(other_plan, other_script).take
    if change == "channel":
        b["height"][data.draw(st.integers(0, TICKS))] += data.draw(st.sampled_from([0.25, 1]))
    difference, tick = first_difference(a, b, tolerance=0.5), first_tick_apart(a, b, 0.5)
    assert (difference and difference.tick) == tick
    assert holds(expect(b).matches, a, tolerance=0.5) == (tick is None)
