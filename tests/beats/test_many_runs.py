"""One sequence plays for many casts, and its names resolve through one table of actors."""

import subprocess
import sys

import pytest
from panda3d.core import NodePath

from beats import (
    Beat,
    Scene,
    Sequence,
    Sequencer,
    StoryError,
    Track,
    UnknownNameError,
    animate,
    branch,
    cue,
    nested,
    record,
    start_recording,
    until,
)
from beats.runtime import lifecycle

GUARDS = ("ann", "bob", "cy")


def test_three_guards_salute_with_one_sequence_and_each_retries_alone():
    rise = animate("guard", z=lambda run: Track({0: run.actor("guard").get_z(), 1: run.actor("guard").get_z() + 6}))
    salute = Sequence("salute", Beat("rise", 1, act=rise), claims=["guard.body"], retry_after=1)
    sequencer = Sequencer(actors={name: NodePath(name) for name in GUARDS})
    take, runs = start_recording(sequencer), []
    for name in GUARDS:
        runs.append(sequencer.start(salute, cast={"guard": name}))
        sequencer.advance(1 / 6)
    assert [node.get_z() for node in sequencer.actors.values()] == [3, 2, 1]
    with pytest.raises(StoryError, match="already running with this cast"):
        sequencer.start(salute, cast={"guard": "bob"})
    runs[1].abort()
    assert sequencer.standing(salute).state == "rise"
    sequencer.advance(5)
    assert [(run.cast["guard"], run.outcome, run.start) for run in take.runs] == [
        ("ann", "completed", 0),
        ("bob", "aborted", 10),
        ("cy", "completed", 20),
        ("bob", "completed", 90),
    ]
    assert [node.get_z() for node in sequencer.actors.values()] == [6, 8, 6]


def test_two_stories_nest_one_sequence_and_say_what_is_playing_inside():
    bow = Sequence("bow", Beat("bend", 1), Beat("straighten", 1))
    first = Sequence("first", Beat("greet", nested(bow)))
    second = Sequence("second", Beat("walk", 1), Beat("greet", branch(lambda run: False, first, bow)))
    sequencer = Sequencer(first, second)
    runs = sequencer.start(first), sequencer.start(second)
    sequencer.advance(1.5)
    assert [run.path for run in runs] == [("greet", "straighten"), ("greet", "bend")]
    assert runs[1].inner.parent is runs[1]
    sequencer.advance(2)
    assert ([run.outcome for run in runs], sequencer.standing(bow).completions) == (["completed"] * 2, 2)


def test_a_recast_or_a_new_object_under_the_same_name_is_followed_at_once():
    actors = {name: NodePath(name) for name in GUARDS}
    sequencer = Sequencer(actors=actors)
    run = sequencer.start(Sequence("s", Beat("go", 3, act=animate("hero", x=Track({0: 0, 1: 3})))), {"hero": "ann"})
    sequencer.advance(1)
    run.recast(hero="bob")
    sequencer.advance(1)
    old_bob, actors["bob"] = actors["bob"], NodePath("respawned")
    sequencer.advance(1)
    assert [node.get_x() for node in (actors["ann"], old_bob, actors["bob"])] == [1, 2, 3]


def story(**options):
    return Sequence("s", Beat("go", 1, cues={0: "boom"}, **options), cast={"runner": "rogue3"}, start_if=bool)


@pytest.mark.parametrize(
    ("mistake", "suggestion"),
    [
        (lambda: Sequencer(story(subject="runer")), "runner"),
        (lambda: Sequencer().start(story(claims=["runer.steering"])), "runner"),
        (lambda: Sequencer(story(subject="the_gate"), actors={"rogue3": None, "gate": None}), "gate"),
        (lambda: Sequencer(story(act=animate("rouge3", x=Track({0: 0}))), actors={"rogue3": None}), "rogue3"),
        (lambda: Sequencer(story(), actors={"rogue_3": None}), "rogue_3"),
        (lambda: Sequencer(story()).on("bom", print), "boom"),
        (lambda: Sequencer(story(), cues=["player_hit"]).on("hit_player", print), "player_hit"),
        (lambda: (late := Sequencer(), late.on("bom", print), late.start(story())), "boom"),
        (
            lambda: record(
                Scene("s", int, lambda *_: None, [story(subject="trukc")], channels=lambda _: {"truck.position": 0})
            ),
            "truck",
        ),
    ],
)
def test_a_misspelt_name_suggests_the_right_one(mistake, suggestion):
    with pytest.raises(UnknownNameError, match=f"Did you mean '{suggestion}'"):
        mistake()


def test_names_that_merely_look_alike_are_left_alone():
    sequencer, heard = Sequencer(story(subject="rogue2", claims=["runners.morale"])), []
    for name in ("hit", "room", "boom2", "booms"):
        sequencer.on(name, heard.append)
        sequencer.emit(name)
    assert len(heard) == 4


def test_a_story_says_what_was_written_and_where():
    line = sys._getframe().f_lineno
    keys = {0: 1, 1: 2}
    beat = Beat("go", until(bool, at_most=2), act=animate("ship", z=Track(keys, ease="in")), cues={1: cue("done", n=1)})
    ((place, plan),), (act,) = beat.cues.placed, beat.acts
    assert (beat.length.at_most, place, plan.data, act.target) == (2, 1, {"n": 1}, "ship")
    assert (act.tracks["z"].keys, act.tracks["z"].ease) == (keys, "in")
    sources = [each.source for each in (beat, beat.length, act, act.tracks["z"], plan)]
    assert {(source.file, source.line) for source in sources} == {(__file__, line + 2)}
    assert len({source.span for source in sources}) == 5


TYPED = """
from dataclasses import dataclass
from beats import Beat, Run, Scene, Sequence, Sequencer, Track, animate, cue, elastic, until, when

@dataclass
class World:
    truck: float = 0.0

def drive(run: Run[World]) -> None:
    run.world.trukc += 1

story = Sequence[World](
    "ambush",
    Beat("a", until(lambda run: run.world.trukc > 1, at_most=2), act=drive),
    Beat("b", elastic(lambda run: run.world.trukc, at_most=2)),
    Beat("c", 1, cues={when(lambda run: run.world.trukc): "x"}),
    Beat("d", 1, act=animate(lambda run: run.world.trukc, x=Track({0: 1}))),
    Beat("e", 1, act=lambda run: run.world.truck, cues={0: cue("y", do=drive), 0.5: "z"}),
    abort_if=lambda run: run.world.trukc,
)
Sequencer(story, world=World()).world.trukc
Scene[World]("s", lambda seed: World(), lambda world, controls, sequencer: world.trukc, sequences=[story])
"""


def test_mypy_checks_the_worlds_type(tmp_path, pytestconfig):
    pytest.importorskip("mypy")
    (tmp_path / "typed.py").write_text(TYPED)
    command = [sys.executable, "-m", "mypy", "--follow-imports=silent", tmp_path / "typed.py"]
    report = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True).stdout
    errors = [line for line in report.splitlines() if ": error:" in line]
    wrong = [number for number, line in enumerate(TYPED.split("\n"), 1) if "trukc" in line]
    assert [int(line.split(": error:")[0].rpartition(":")[2]) for line in errors] == wrong, report


def beats_played():
    left, right = Sequence("left", Beat("west", 0.1)), Sequence("right", Beat("east", 0.1))
    sequence = Sequence(
        "story",
        Beat("one", 0.1),
        Beat("two", 0.1),
        Beat("fork", branch(lambda run: False, left, right)),
        start_if=lambda run: run.sequencer.tick > 5,
        abort_if=lambda run: not run.standing.attempts,
        retry_after=0.5,
    )
    take = record(Scene("s", int, lambda *_: None, [sequence]), seconds=2)
    return [(span.name, span.start) for run in take.runs for span in run.beats]


@pytest.mark.parametrize(
    ("trigger", "source", "change"),
    [
        ("start", "idle", {"conditions": ["claims_are_free"]}),
        ("complete", "one", {"dest": "fork"}),
        ("choose", "fork", {"conditions": []}),
        ("abort", "one", {"dest": "done"}),
        ("rest", "aborted", {"conditions": ["repeats"]}),
        ("wake", "cooling_down", {"conditions": []}),
    ],
)
def test_a_wrong_transition_changes_the_take(monkeypatch, trigger, source, change):
    right, true_table = beats_played(), lifecycle.transitions_of
    assert right == [("one", 6), ("one", 37), ("two", 43), ("fork", 49), ("east", 49)]

    def wrong_table(shape):
        return [
            each | change if (each["trigger"], each["source"]) == (trigger, source) else each
            for each in true_table(shape)
        ]

    monkeypatch.setattr(lifecycle, "transitions_of", wrong_table)
    monkeypatch.setattr(lifecycle, "_machine", lifecycle._machine.__wrapped__)
    assert beats_played() != right
