"""The clock, cue and claim rules, on random sequences."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from beats import RATE, Beat, Sequence, Sequencer, after, cue, elastic, nested, start_recording, until


@dataclass
class Plan:
    kind: str
    seconds: float
    places: list[float]
    claim: str


seconds = st.one_of(st.just(0.0), st.floats(0, 0.05), st.floats(0, 2))
places = st.lists(st.one_of(st.sampled_from([0.0, 1.0]), st.floats(0, 1)), max_size=4, unique=True).map(sorted)
kinds = st.sampled_from(["fixed", "elastic", "gated", "timed_out", "nested"])
plans = st.lists(st.builds(Plan, kinds, seconds, places, st.sampled_from(["a", "b"])), min_size=1, max_size=6)
frames = st.lists(st.one_of(st.sampled_from([1 / 240, 1 / 60, 5.0]), st.floats(1 / 240, 5)), min_size=1, max_size=5)


class Story:
    """Builds a sequence from plans. Its cues are numbered in the order in which they must fire."""

    def __init__(self, plans, on_cue=lambda run, number: None):
        self.clocks, self.count, self.on_cue, self.hooks = defaultdict(list), 0, on_cue, []
        beats = [self.beat(index, plan) for index, plan in enumerate(plans)]
        self.sequence = Sequence("story", *beats, claims=["whole"], on_abort="sorry")
        self.sequencer = Sequencer(self.sequence)
        self.take = start_recording(self.sequencer)
        for name in ("whole", "a", "b"):
            self.sequencer.claims.watch(
                name,
                taken=lambda name=name: self.hooks.append((name, 1)),
                given_back=lambda name=name: self.hooks.append((name, -1)),
            )

    def beat(self, index, plan):
        length = {
            "fixed": plan.seconds,
            "elastic": elastic(lambda run: plan.seconds, at_most=2),
            "gated": until(lambda run: run.elapsed >= plan.seconds, at_most=3),
            "timed_out": until(lambda run: False, at_most=plan.seconds),
            "nested": nested(Sequence(f"inner{index}", Beat("inside", plan.seconds))),
        }[plan.kind]
        cues = {}
        for u in plan.places:
            place = u if plan.kind in ("fixed", "elastic") or u in (0, 1) else after(u * plan.seconds)
            cues[place] = cue("mark", number=self.count, do=lambda run, number=self.count: self.on_cue(run, number))
            self.count += 1
        act = lambda run: self.clocks[index].append(run.u)  # noqa: E731
        return Beat(f"beat{index}", length, act=act, cues=cues, claims=[plan.claim])

    def play(self, frames):
        self.run = self.sequencer.start(self.sequence)
        self.finish(frames)
        return self

    def finish(self, frames):
        while self.sequencer.running(self.sequence):
            for dt in frames:
                self.sequencer.advance(dt)
        self.sequencer.advance(1)

    @property
    def marks(self):
        return [each["number"] for each in self.take.cues if each.name == "mark"]

    def assert_all_given_back(self):
        assert not list(self.sequencer.claims)
        for name in ("whole", "a", "b"):
            changes = [change for each, change in self.hooks if each == name]
            assert changes == [1, -1] * (len(changes) // 2)

    def assert_aborted_after(self, number):
        assert self.marks == list(range(number + 1))
        assert [each.name for each in self.take.cues].count("sorry") == 1
        assert self.take.cues[-1].name == "sorry"
        assert self.sequencer.standing("story").state == "aborted"
        assert all(run.outcome != "running" for run in self.take.runs)
        self.assert_all_given_back()


@given(plans, frames)
def test_each_clock_runs_forward_to_exactly_one(plans, frames):
    story = Story(plans).play(frames)
    assert len(story.clocks) == len(plans)
    for clock in story.clocks.values():
        assert clock == sorted(clock) and clock[0] >= 0
        assert clock[-1] == 1 and 1 not in clock[:-1]
    assert all(one.end == other.start for one, other in pairwise(story.take.runs[0].beats))


@given(plans, frames)
def test_cues_fire_once_in_order_on_the_same_ticks_at_any_frame_rate(plans, frames):
    story, steady = Story(plans).play(frames), Story(plans).play([1 / RATE])
    assert story.marks == list(range(story.count))
    assert story.take.cues == steady.take.cues
    story.assert_all_given_back()


@given(st.lists(seconds, min_size=1, max_size=40))
def test_rounding_never_adds_up(lengths):
    story = Story([Plan("fixed", length, [], "a") for length in lengths]).play([5])
    for count, span in enumerate(story.take.runs[0].beats, 1):
        assert abs(span.end - sum(lengths[:count]) * RATE) <= 0.5 + 1e-6


@given(plans, frames)
def test_an_abort_from_inside_any_cue_leaves_once(plans, frames):
    for last in range(Story(plans).count):

        def abort_twice(run, number, last=last):
            if number == last:
                run.abort(), run.abort()

        Story(plans, abort_twice).play(frames).assert_aborted_after(last)


@given(plans, frames)
def test_an_exception_in_any_cue_aborts_and_is_raised(plans, frames):
    for last in range(Story(plans).count):
        story = Story(plans, lambda run, number, last=last: 1 / (number - last))
        with pytest.raises(ZeroDivisionError):
            story.play(frames)
        story.sequencer.advance(10)
        story.assert_aborted_after(last)


@given(plans)
def test_an_abort_from_outside_works_in_every_beat(plans):
    for span in Story(plans).play([5]).take.runs[0].beats:
        if span.end > span.start:
            story = Story(plans)
            run = story.sequencer.start(story.sequence)
            story.sequencer.advance((span.start + span.end) // 2 / RATE)
            fired = len(story.marks)
            run.abort()
            story.sequencer.advance(10)
            assert (run.beat, run.outcome) == (span.name, "aborted")
            story.assert_aborted_after(fired - 1)


@given(plans, st.floats(0, 3))
def test_a_skip_ends_every_beat_at_once_and_marks_the_cues_left(plans, when):
    story = Story(plans)
    run = story.sequencer.start(story.sequence)
    story.sequencer.advance(when)
    fired = len(story.marks)
    run.skip()
    assert run.outcome == "completed"
    assert all(clock[-1] == 1 for clock in story.clocks.values()) and len(story.clocks) == len(plans)
    assert story.marks == list(range(story.count))
    assert [each.skipped for each in story.take.cues] == [number >= fired for number in story.marks]
    story.assert_all_given_back()
