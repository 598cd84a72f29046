"""Pausing, drawing between ticks, a host's uneven frames, and the clock that a take holds."""

from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from panda3d.core import NodePath
from scipy.spatial.transform import Rotation as SciPyRotation
from scipy.spatial.transform import Slerp

import beats
from beats import (
    Beat,
    Rotation,
    Scene,
    Sequence,
    Sequencer,
    Spline,
    Track,
    animate,
    cue,
    elastic,
    nested,
    record,
    smooth,
    start_recording,
    stop_recording,
    tick_of,
    until,
)
from beats.runtime.recording import recording

frames = st.lists(st.floats(1 / 300, 0.1), min_size=1, max_size=6)
attitudes = st.tuples(*[st.floats(-180, 180)] * 3)


def seen_by_the_story(frames, how, count):
    """What a condition sees on each tick, of nodes that are moved by tracks, by a function and by a cue."""
    ships, door, seen = [NodePath(f"ship{n}") for n in range(count)], SimpleNamespace(angle=0.0), []
    acts = [
        animate(ship, pos=Track({0: (0, 0, 0), 1: (60, n, 0)}), hpr=Rotation({0: (0, 0, 0), 1: (80, 20, 0)}))
        for n, ship in enumerate(ships)
    ]
    clamp = lambda run: ships[0].set_x(min(ships[0].get_x(), 40))  # noqa: E731
    jolt = cue("jolt", do=lambda run: (ships[-1].set_y(99), setattr(door, "angle", -1.0)))
    story = Sequence(
        "fly",
        Beat("plain", 0.2, act=acts),
        Beat("meddled", 0.2, act=[*acts, clamp, animate(door, angle=Track({0: 0, 1: 90}))], cues={0.5: jolt}),
        abort_if=lambda run: seen.append((*ships[0].get_pos(), *ships[-1].get_pos(), ships[0].get_h(), door.angle)),
    )
    sequencer = Sequencer()
    run = sequencer.start(story)
    while run.is_running:
        for dt in frames:
            sequencer.advance(dt, smooth=how == "in one call")
            if how == "after":
                smooth(sequencer)
    return np.array([*seen, (*ships[0].get_pos(), *ships[-1].get_pos(), ships[0].get_h(), door.angle)])


@given(frames, st.sampled_from(["after", "in one call"]), st.sampled_from([2, 20]))
def test_drawing_between_ticks_changes_nothing_that_a_story_sees(frames, how, count):
    assert seen_by_the_story(frames, how, count) == pytest.approx(seen_by_the_story([1 / 60], "never", count), abs=1e-4)


keys = st.dictionaries(st.integers(0, 20).map(lambda n: n / 20), attitudes, min_size=1, max_size=5)


@given(st.lists(keys, min_size=1, max_size=3), st.sampled_from([Track, Spline, Rotation]), st.booleans(), frames)
def test_nodes_played_alone_or_as_a_batch_follow_their_own_tracks(crowd, kind, loop, frames):
    eases = ["in", "in_out", "linear"] if kind is Spline else ["hold", np.sqrt, "overshoot"]
    for copies in (1, 15):
        tracks = [kind(each, ease=ease, loop=loop) for each, ease in zip(crowd, eases, strict=False)] * copies
        nodes, sequencer = [NodePath("node") for _ in tracks], Sequencer()
        run = sequencer.start(
            Sequence("s", Beat("b", 0.701, act=[animate(n, pos=t) for n, t in zip(nodes, tracks, strict=True)]))
        )
        for dt in frames:
            sequencer.advance(dt + 1e-7 * np.pi, smooth=True)
            expected = np.array([track.at(run.smooth_u) for track in tracks])
            gap = np.array([tuple(node.get_pos()) for node in nodes]) - expected
            assert np.abs((gap + 180) % 360 - 180).max() < 1e-2 or (
                kind is Rotation and np.abs(expected[:, 1]).max() > 89
            )


@given(attitudes, attitudes, st.floats(0, 0.999))
def test_a_rotation_track_and_a_recorded_one_agree_with_scipy(start, end, t):
    def turn(hpr):
        return SciPyRotation.from_euler("ZXY", hpr, degrees=True)

    if (turn(start).inv() * turn(end)).magnitude() > 3.1:
        return  # either way round is as short
    sequencer = Sequencer()
    take = start_recording(sequencer, lambda: {"plane.hpr": (start, end)[sequencer.tick]})
    sequencer.advance(1 / 60)
    expected = Slerp([0, 1], turn([start, end]))(t)
    assert (expected.inv() * turn(Rotation({0: start, 1: end}).at(t))).magnitude() < 1e-7
    assert np.degrees((expected.inv() * turn(take.at(t)["plane.hpr"])).magnitude()) < 0.2


@given(st.lists(st.floats(-9, 9), min_size=3, max_size=7, unique=True))
def test_a_spline_agrees_with_scipy(values):
    from scipy.interpolate import CubicHermiteSpline

    times, between = np.arange(len(values)) * 0.5, np.linspace(0, (len(values) - 1) / 2, 50)
    oracle = CubicHermiteSpline(times, values, np.gradient(values, times))
    assert Spline(dict(zip(times, values, strict=True))).at(between) == pytest.approx(oracle(between), abs=1e-9)


def test_a_spline_rests_between_two_equal_keys():
    path = Spline({0: (0, -40, 30), 0.3: (0, 0, 0), 0.7: (0, 0, 0), 1: (0, 40, 30)})
    assert not path.at(np.linspace(0.3, 0.7, 20)).any() and path.at(np.linspace(0, 1, 200))[:, 2].min() == 0


@pytest.mark.parametrize("fps", [20, 47, 144])
def test_a_hosts_motion_is_recorded_at_each_ticks_own_time(fps):
    sequencer, game = Sequencer(), SimpleNamespace(x=0.0, score=0, door=0.0)
    take = start_recording(sequencer, lambda: {"car.x": game.x, "score": game.score, "door": game.door})
    sequencer.start(Sequence("s", Beat("slam", 1, act=animate(game, door=Track({0: 0, 0.51: 90}, ease="hold")))))
    for frame in range(fps):
        game.x, game.score = game.x + 60 / fps, frame
        sequencer.advance(1 / fps, smooth=True)
    assert take["car.x"][4:] == pytest.approx(np.arange(4, take.ticks), abs=1e-3)
    assert take["score"].dtype.kind == "i" and set(take["door"]) == {0, 90}


@pytest.mark.parametrize(("hold", "go"), [("pause", "resume"), ("set_time_scale", "set_time_scale")])
def test_a_pause_holds_even_a_beat_in_the_viewers_time(hold, go):
    sequencer = Sequencer()
    run = sequencer.start(Sequence("s", Beat("say", 1, viewer_time=True)))
    sequencer.advance(0.5)
    getattr(sequencer, hold)(*[0] * (hold != "pause"))
    sequencer.advance(9)
    sequencer.step()
    assert (run.u, sequencer.is_paused, sequencer.time_scale, sequencer.game_time) == (0.5, True, 0, 0.5)
    getattr(sequencer, go)(*[1] * (go != "resume"))
    sequencer.advance(0.25)
    assert run.u == 0.75


@given(
    st.lists(st.sampled_from(["fixed", "elastic", "gate", "slow", "nested"]), min_size=1, max_size=4),
    st.integers(1, 80),
    st.sampled_from(["skip", "abort", "is_running"]),
)
def test_a_take_holds_each_runs_real_u(kinds, stop_at, stop):
    lengths = {
        "elastic": elastic(lambda run: 0.13, at_most=1),
        "gate": until(lambda run: run.elapsed > 0.1, at_most=0.5),
        "nested": nested(Sequence("inner", Beat("short", 0.05), Beat("long", 0.2))),
    }
    slowing = lambda run: 1 - 0.7 * run.u  # noqa: E731
    story = Sequence(
        "s",
        *(
            Beat(f"b{n}", lengths.get(kind, 0.2), time_scale=slowing if kind == "slow" else None)
            for n, kind in enumerate(kinds)
        ),
    )
    sequencer, truth = Sequencer(), {}
    take, run = start_recording(sequencer), sequencer.start(story)
    while run.is_running:
        if sequencer.tick == stop_at and stop != "is_running":
            getattr(run, stop)()
        else:
            truth[sequencer.tick] = run.beat, run.u
        sequencer.step()
    for tick, (beat, u) in truth.items():
        playing = take.at(tick).playing[0]
        assert (playing.beat.name, playing.u) == (beat, pytest.approx(u, abs=1e-7))
        assert tick_of(take, f"{beat}:{u:.12f}") == pytest.approx(tick, abs=1e-4)


def test_recording_starts_and_stops_in_mid_beat(tmp_path):
    sequencer = Sequencer()
    sequencer.start(Sequence("s", Beat("a", 1), Beat("b", 2, cues={0.25: "x"}), claims=["door"]))
    sequencer.advance(1.25)
    take = start_recording(sequencer, lambda: {"tick": sequencer.tick})
    sequencer.advance(1)
    stop_recording(sequencer, take)
    sequencer.advance(5)
    beats.save_take(take, tmp_path / "a.take")
    take = beats.load_take(tmp_path / "a.take")
    assert (take["tick"][0], take.ticks, take.cues[0].tick, take.claims[0].name) == (75, 61, 15, "door")
    assert (take.at(0).playing[0].u, take.runs[0].outcome, take.runs[0].beats[0].joined) == (0.125, "running", True)


def test_a_rolling_recording_keeps_only_the_recent_past(monkeypatch):
    monkeypatch.setattr(recording, "ROLL_EVERY", 3), monkeypatch.setattr(recording, "OVERLAP", 1)
    sequencer = Sequencer()
    rolling = beats.RollingRecording(sequencer, lambda: {"tick": sequencer.tick})
    for _ in range(40):
        sequencer.advance(0.5)
        assert min(sequencer.tick, 60) <= rolling.take.ticks <= 180
        assert rolling.take["tick"].tolist() == list(range(rolling.ticks_dropped, sequencer.tick + 1))


def test_a_channel_may_begin_and_end_in_mid_take_and_declare_its_blend(tmp_path):
    sequencer = Sequencer()
    samples = [
        {"a": 350.0},
        {"a": 10.0, "ghost": 1.0},
        {"a": 10.0, "ghost": 3.0},
        {"a": 10.0},
        {"a": 0.0, "ghost": 5.0},
    ]
    take = start_recording(sequencer, lambda: samples[sequencer.tick], blends={"a": "angle"})
    sequencer.advance(4 / 60)
    beats.save_take(take, tmp_path / "a.take")
    for each in (take, beats.load_take(tmp_path / "a.take")):
        assert [each.at(tick).get("ghost") for tick in (0.5, 1.5, 2.5, 3, 4)] == [None, 2, 3, None, 5]
        assert each.at(0.25)["a"] == 355 and np.isnan(each["ghost"][[0, 3]]).all()


@pytest.mark.parametrize("main_starts_at", [0, 20])
def test_the_default_take_outlasts_a_title_card_but_not_a_story_that_never_starts(main_starts_at):
    sequences = [
        Sequence("title", Beat("card", 1), start_if=bool),
        Sequence("ambience", Beat("gust", 0.5), start_if=bool, repeat_after=0),
        Sequence("main", Beat("blast", 8), start_if=lambda run: run.sequencer.game_time >= main_starts_at),
        Sequence("game_over", Beat("card", 1), start_if=lambda run: False),
    ]
    assert record(Scene("s", int, lambda *_: None, sequences)).seconds == main_starts_at + 8 + 4


def test_a_rolling_recording_may_be_stopped_twice():
    rolling = beats.RollingRecording(sequencer := Sequencer())
    rolling.stop()
    rolling.stop()
    assert not sequencer.after_tick
