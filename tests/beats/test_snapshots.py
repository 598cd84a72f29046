"""A snapshot, taken anywhere and restored anywhere, has the future that straight play has."""

import copy
import gc
import json
import pickle
import weakref
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from panda3d.core import LPoint3f, NodePath

import beats
from beats import (
    Beat,
    SaveError,
    Sequence,
    Sequencer,
    Snapshot,
    Track,
    after,
    animate,
    branch,
    cue,
    elastic,
    expect,
    load_snapshot,
    nested,
    save_snapshot,
    start_recording,
    until,
    when,
)

TICKS = 50
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "snapshot1.json"

plans = st.lists(
    st.tuples(
        st.sampled_from(["fixed", "elastic", "gated", "nested", "branch", "slow"]),
        st.sampled_from([0, 0.02, 0.05, 0.11]),
        st.sampled_from(["", "", "", "skip", "abort", "start", "emit", "recast"]),
    ),
    min_size=1,
    max_size=4,
)


class Game:
    """Every piece of its code that the sequencer calls writes to the diary, and is a place to save or load."""

    def __init__(self, plans):
        self.diary, self.ship, self.interrupt = [], SimpleNamespace(x=0.0), None
        self.aside = Sequence("aside", self.beat("chat", "fixed", 0.04, ""), claims=["radio"])
        story = Sequence(
            "story",
            *(self.beat(f"beat{number}", *plan) for number, plan in enumerate(plans)),
            cast={"hero": "ann"},
            claims=["hero.legs"],
            start_if=lambda run: run.sequencer.tick > 1,
            on_abort=[cue("sorry", do=self.noting("sorry")), "gone"],
            retry_after=0.05,
            repeat_after=lambda run: 0.1,
        )
        self.sequencer = Sequencer(story, self.aside, seed=3)
        for number in range(2):
            self.sequencer.on_any(lambda fired, number=number: self.note(number, fired.name, fired.run, fired.skipped))
        self.sequencer.after_tick.append(lambda: self.note("tick", sorted(self.sequencer.claims), self.ship.x))

    def note(self, *what):
        self.diary.append((self.sequencer.tick, *what))
        if self.interrupt and self.interrupt[0] == len(self.diary):
            action, self.interrupt = self.interrupt[1], None
            action()

    def noting(self, what):
        return lambda run: self.note(what, run.beat, run.u, run.random("dice").random(), dict(run.memo))

    def beat(self, name, kind, seconds, twist):
        def do_twist(run):
            run.memo["twists"] = run.memo.get("twists", 0) + 1
            if twist == "start" and not run.sequencer.running(self.aside):
                run.sequencer.start(self.aside)
            elif twist in ("skip", "abort") and run.standing.attempts == 0:
                getattr(run, twist)()
            elif twist == "emit":
                run.emit("extra")
            elif twist == "recast":
                run.recast(hero="bob")

        def inner(side):
            return Sequence(f"{name}_{side}", self.beat("inside", "fixed", seconds, twist))

        length = {
            "elastic": lambda: elastic(lambda run: seconds, at_most=1),
            "gated": lambda: until(lambda run: run.elapsed >= seconds, at_most=0.08),
            "nested": lambda: nested(inner("only")),
            "branch": lambda: branch(lambda run: run.standing.attempts % 2, inner("odd"), inner("even")),
        }.get(kind, lambda: seconds)()
        return Beat(
            name,
            length,
            enter=self.noting("enter"),
            act=[animate(self.ship, x=lambda run: Track({0: self.ship.x, 1: self.ship.x + 1})), self.noting("act")],
            subject="hero",
            time_scale=0.7 if kind == "slow" else None,
            cues={
                0: cue("opening", do=self.noting("opening")),
                after(seconds / 2): cue("twist", do=do_twist),
                when(lambda run: run.elapsed > 0.02): "later",
                1: ["reward", cue("closing", do=self.noting("closing"))],
            },
        )

    def play(self):
        self.sequencer.advance(0)
        while self.sequencer.tick < TICKS:
            self.sequencer.advance(1 / 60)
        return self.diary

    def save(self):
        return self.sequencer.snapshot(), copy.deepcopy((self.diary, self.ship.x))

    def load(self, snapshot, world):
        self.sequencer.restore(snapshot)
        self.diary, self.ship.x = copy.deepcopy(world)


@settings(max_examples=60)
@example(plans=[("branch", 0.11, "abort")], save_at=0.294, load_at=1, inside=True, filed=True)  # two acts on one target
@given(plans, st.floats(0, 1), st.floats(0, 1), st.booleans(), st.booleans())
def test_a_restored_snapshot_has_the_future_of_straight_play(tmp_path_factory, plans, save_at, load_at, inside, filed):
    straight, saved = Game(plans).play(), []
    first = Game(plans)
    if inside:
        first.interrupt = 1 + int(save_at * (len(straight) - 1)), lambda: saved.append(first.save())
    else:
        first.sequencer.advance(int(save_at * TICKS) / 60)
        saved.append(first.save())
    assert first.play() == straight
    snapshot, world = saved[0]
    if filed:
        save_snapshot(snapshot, path := tmp_path_factory.getbasetemp() / "game.json")
        snapshot = load_snapshot(path)

    second = Game(plans)
    take = start_recording(second.sequencer, lambda: {"ship.x": second.ship.x})
    second.interrupt = 1 + int(load_at * (len(straight) - 1)), lambda: second.load(snapshot, world)
    second.play()
    assert second.play() == straight
    beats.save_take(take, tmp_path_factory.getbasetemp() / "game.take")

    first.load(snapshot, world)
    assert first.play() == straight


def lift(ship, seconds=4, ease="linear", beats_before=(), cues=None, name="up"):
    rise = animate(ship, z=lambda run: Track({0: ship.get_z(), 1: ship.get_z() + 100}, ease=ease))
    return Sequence("lift", *beats_before, Beat(name, seconds, act=rise, cues=cues), claims=["controls"])


def saved_half_way(**options):
    sequencer = Sequencer()
    sequencer.start(lift(NodePath("ship"), **options))
    sequencer.advance(2)
    return Snapshot.from_data(json.loads(json.dumps(sequencer.snapshot().to_data())))


@pytest.mark.parametrize(("ease", "half_way"), [("in_out", 50), (np.square, 25)])
def test_a_move_goes_on_from_where_it_began_in_another_game(ease, half_way):
    ship = NodePath("ship")
    ship.set_z(7)
    sequencer = Sequencer(lift(ship, ease=ease))
    sequencer.restore(pickle.loads(pickle.dumps(saved_half_way(ease=ease))))
    sequencer.advance(0)
    assert ship.get_z() == half_way
    sequencer.advance(2)
    assert ship.get_z() == 100


def test_the_first_format_still_opens():
    sequencer = Sequencer(lift(ship := NodePath("ship"), cues={0.25: "early", 0.75: "late"}))
    sequencer.restore(load_snapshot(FORMAT_1))
    take = start_recording(sequencer)
    sequencer.advance(2)
    assert (ship.get_z(), [fired.name for fired in take.cues]) == (100, ["late"])


def test_an_edited_story_resumes_by_beat_name_at_the_same_u():
    snapshot = saved_half_way(cues={0.25: "heard", 0.75: "ahead"})
    edited = lift(NodePath("ship"), 8, beats_before=[Beat("new", 1)], cues={0.1: "added", 0.6: "ahead", 0.9: "heard"})
    sequencer = Sequencer(edited)
    sequencer.restore(snapshot)
    take, (run,) = start_recording(sequencer), sequencer.runs
    assert (run.beat, run.u) == ("up", 0.5)
    sequencer.advance(9)
    assert [(fired.name, fired.tick) for fired in take.cues] == [("added", 1), ("ahead", 48)]
    assert take.runs[0].end == 240


@pytest.mark.parametrize(
    ("story", "says"),
    [
        (lift(None, name="upp"), "No beat of 'lift' is named 'up'. Did you mean 'upp'"),
        (Sequence("lift", Beat("up", until(bool, at_most=1))), "was fixed, and is now gated"),
        (Sequence("other", Beat("up", 1)), "No sequence is named 'lift'"),
    ],
)
def test_what_no_longer_fits_is_named_and_nothing_changes(story, says):
    sequencer = Sequencer(story)
    run = sequencer.start(Sequence("present", Beat("go", 1), claims=["door"]))
    with pytest.raises(SaveError, match=says):
        sequencer.restore(saved_half_way())
    assert (run.outcome, list(sequencer.claims)) == ("running", ["door"])


def test_notes_keep_their_types_and_their_actors():
    def game():
        return Sequencer(Sequence("story", Beat("go", 9)), actors={"hero": NodePath("hero")})

    first, second = game(), game()
    notes = {"pair": (1, 2.5), 3: {"a"}, "$at": LPoint3f(1, 2, 3), "far": float("inf")}
    first.start(first.sequences["story"]).memo.update(notes, who=first.actors["hero"], grid=np.eye(2))
    second.restore(Snapshot.from_data(json.loads(json.dumps(first.snapshot().to_data(), allow_nan=False))))
    memo = second.runs[0].memo
    assert memo.pop("who") is second.actors["hero"] and memo.pop("grid").tolist() == [[1, 0], [0, 1]]
    assert memo == notes and type(memo["$at"]) is LPoint3f

    first.runs[0].memo["odd"] = stranger = NodePath("stranger")
    first.restore(first.snapshot())
    assert first.runs[0].memo["odd"] is stranger
    with pytest.raises(SaveError, match=r"run.memo\['odd'\] is a NodePath"):
        first.snapshot().to_data()


@pytest.mark.parametrize(
    ("damage", "says"),
    [
        (lambda text: text[: len(text) // 2], "cut off or damaged"),
        (lambda text: "[]", "not a snapshot"),
        (lambda text: text.replace('snapshot": 1', 'snapshot": 2'), "Upgrade"),
        (lambda text: text.replace('"tick": 120', '"tick": "x"'), "clock.tick"),
        (lambda text: text.replace('"steps": []', '"steps": [["__init__", "core", 0, null]]'), "not a step"),
        (lambda text: text.replace("$track", "$import"), "unknown kind of value"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, damage, says):
    (tmp_path / "save.json").write_text(damage(FORMAT_1.read_text()))
    with pytest.raises(SaveError, match=says):
        Sequencer(lift(None)).restore(load_snapshot(tmp_path / "save.json"))


def test_restoring_tells_each_claim_hook_what_has_changed():
    heard, sequencer = [], Sequencer()
    sequencer.claims.watch("controls", taken=lambda: heard.append("off"), given_back=lambda: heard.append("on"))
    before = sequencer.snapshot()
    sequencer.start(lift(NodePath("ship")))
    during = sequencer.snapshot()
    for snapshot in (during, before, before, during):
        sequencer.restore(snapshot)
    assert heard == ["off", "on", "off"]


def test_a_take_goes_on_across_a_restore():
    sequencer = Sequencer()
    take, run = start_recording(sequencer), sequencer.start(lift(NodePath("ship"), cues={0.5: "half"}))
    sequencer.advance(1)
    checkpoint = sequencer.snapshot()
    sequencer.advance(2)
    sequencer.restore(checkpoint)
    sequencer.advance(4)
    assert [(each.outcome, each.start, each.end) for each in take.runs] == [
        ("aborted", 0, 180),
        ("completed", 180, 360),
    ]
    assert [(fired.tick, fired.run) for fired in take.cues] == [(120, 0), (240, 1)]
    assert (run.outcome, take.at(180).playing[0].u, take["time.game"][-1]) == ("completed", 0.25, pytest.approx(7))
    expect(take).claims_given_back()


def test_finished_one_offs_are_forgotten():
    sequencer, sizes = Sequencer(), []
    for count in (40, 400):
        for number in range(count):
            bark = Sequence(
                f"bark_{count}_{number:03}", Beat("say", 0.02, cues={0: beats.transmission("hey")}), claims=["air"]
            )
            sequencer.start(bark)
            sequencer.advance(0.05)
        sizes.append(len(json.dumps(sequencer.snapshot().to_data())))
    last, bark = weakref.ref(bark), None
    gc.collect()
    assert last() is None and sizes[1] < 1.1 * sizes[0]
    assert sequencer.standing("bark_400_399").completions == 1


def test_a_run_that_a_scenes_world_holds_goes_on_in_a_resumed_simulation():
    story = Sequence("story", Beat("go", 1))
    scene = beats.Scene("s", lambda seed: [], lambda runs, _, sequencer: runs or runs.append(sequencer.start(story)))
    simulation = beats.Simulation(scene)
    simulation.run_for(0.5)
    resumed = beats.Simulation.resume(scene, simulation.snapshot())
    resumed.run_for(2)
    assert (resumed.world[0].outcome, simulation.world[0].outcome) == ("completed", "running")
