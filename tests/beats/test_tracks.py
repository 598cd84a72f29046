import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from direct.actor.Actor import Actor
from direct.interval.IntervalGlobal import LerpPosInterval
from hypothesis import given
from hypothesis import strategies as st
from panda3d.core import LQuaterniond, NodePath, PointLight

from beats import (
    TICK,
    Beat,
    DirectorError,
    Rotation,
    Sequence,
    Sequencer,
    Spline,
    Track,
    animate,
    forever,
    nested,
    pose,
    smooth,
    until,
)
from beats.story.tracks.easing import EASINGS

angles = st.one_of(st.floats(-400, 400), st.sampled_from([-90.0, 0.0, 90.0, 180.0]))
triples = st.tuples(angles, angles, angles)
keys = st.dictionaries(st.integers(-500, 500).map(lambda n: n / 50), triples, min_size=1, max_size=6)
kinds = st.sampled_from([Track, Spline, Rotation])


def quaternion(hpr):
    turn = LQuaterniond()
    turn.set_hpr(tuple(hpr))
    return np.array(turn)


def degrees_between(one, other):
    a, b = quaternion(one), quaternion(other)
    return np.degrees(4 * np.arcsin(min(np.linalg.norm(a - b), np.linalg.norm(a + b)) / 2))


def playing(*beats, world=None):
    sequencer = Sequencer(world=world)
    return sequencer, sequencer.start(Sequence("story", *beats))


@given(keys, st.sampled_from([Track, Spline]))
def test_a_track_is_exactly_on_its_keys_and_holds_beyond_them(keys, kind):
    track = kind(keys, ease="in_out")
    for time, value in [*keys.items(), (-np.inf, keys[min(keys)]), (99, keys[max(keys)])]:
        assert tuple(track.at(time)) == value


@given(st.lists(keys, min_size=1, max_size=5), kinds, st.booleans(), st.lists(st.floats(-12, 12), min_size=1))
def test_a_crowd_moves_as_its_members_would_alone(crowd, kind, loop, times):
    times = np.array(times).round(4) + 1e-5  # off the jump where a loop begins again
    together = kind(crowd, ease="out", loop=loop).at(times[:, None])
    alone = np.array([[kind(each, ease="out", loop=loop).at(time) for each in crowd] for time in times])
    if kind is Rotation:
        assert max(map(degrees_between, together.reshape(-1, 3), alone.reshape(-1, 3))) < 1e-5
    else:
        assert together == pytest.approx(alone, abs=1e-5)


@pytest.mark.parametrize(
    "ease, theirs", [("linear", "noBlend"), ("in", "easeIn"), ("out", "easeOut"), ("in_out", "easeInOut")]
)
def test_easings_are_those_of_pandas_lerps(ease, theirs):
    node, track = NodePath("node"), Track({0: (1, 2, 3), 2: (9, -4, 0)}, ease=ease)
    lerp = LerpPosInterval(node, 2, (9, -4, 0), (1, 2, 3), blendType=theirs)
    for time in np.linspace(0, 2, 9):
        lerp.setT(time)
        assert track.at(time) == pytest.approx(tuple(node.get_pos()), abs=1e-5)


def test_each_move_can_have_its_own_easing():
    track = Track({0: 0, 1: 10, 2: 20, 3: 30}, ease=["hold", np.sqrt, "overshoot"])
    assert track.at([0.999, 1, 1.25]).tolist() == [0, 10, 15]
    assert track.at(np.linspace(2, 3, 200)).max() == pytest.approx(31, abs=0.01)
    assert all(ease(np.array(0.0)) == 0 for ease in EASINGS.values())


@given(keys)
def test_a_spline_has_no_jump_in_velocity_and_rests_at_eased_ends(keys):
    spline, step = Spline(keys, ease="in_out"), 1e-8
    for time in keys:
        before, on, after = spline.at([time - step, time, time + step])
        assert (on - before) / step == pytest.approx((after - on) / step, abs=1)


def test_a_closed_looping_spline_is_smooth_across_its_join():
    lap = Spline({0: (1, 0), 1: (0, 1), 2: (-1, 0), 3: (0, -1), 4: (1, 0)}, loop=True)
    before, on, after = lap.at([8 - 1e-5, 8, 8 + 1e-5]) * 1e5
    assert on - before == pytest.approx([0, 1], abs=1e-3) and after - on == pytest.approx([0, 1], abs=1e-3)


@given(triples, triples, st.floats(0, 1))
def test_a_rotation_turns_evenly_the_short_way_by_pandas_angles(start, end, share):
    between, whole = Rotation({0: start, 1: end}).at(share), degrees_between(start, end)
    assert degrees_between(start, between) == pytest.approx(whole * share, abs=1e-5)
    assert degrees_between(between, end) == pytest.approx(whole * (1 - share), abs=1e-5)


def test_animate_moves_node_paths_and_attributes_on_the_beats_clock():
    ship, crowd, world = NodePath("ship"), [NodePath("one"), NodePath("two")], SimpleNamespace(door=0.0)
    acts = [
        animate(ship, pos=Track({0: (0, 0, 8), 1: (4, 0, 0)}), h=Track({0: 0, 1: 90})),
        animate(crowd, z=Track([{0: 0, 1: 2}, {0: 0, 0.5: 6}])),
        animate(lambda run: run.world, door=Track({0: 0, 4: 4}), in_seconds=True),
    ]
    sequencer, run = playing(Beat("land", 2, act=acts), world=world)
    sequencer.advance(0.5)
    assert (*ship.get_pos(), ship.get_h(), crowd[0].get_z(), crowd[1].get_z(), world.door) == (
        1,
        0,
        6,
        22.5,
        0.5,
        3,
        0.5,
    )
    run.skip()
    assert (*ship.get_pos(), ship.get_h(), crowd[0].get_z(), crowd[1].get_z(), world.door) == (4, 0, 0, 90, 2, 6, 2)


def test_animate_reaches_a_setter_that_takes_only_a_whole_vector():
    lamp = PointLight("lamp")
    sequencer, _ = playing(Beat("dim", 1, act=animate(lamp, color=Track({0: (1, 1, 1, 1), 1: (0, 0, 1, 1)}))))
    sequencer.advance(0.5)
    assert lamp.color == (0.5, 0.5, 1, 1)


def test_a_track_can_start_from_wherever_its_target_is_as_the_beat_begins():
    ship = NodePath("ship")
    climb = animate(ship, z=lambda run: Track({0: ship.get_z(), 1: ship.get_z() + 10}))
    sequencer, _ = playing(Beat("climb", 1, act=climb), Beat("climb_again", 1, act=climb))
    sequencer.advance(1.5)
    assert ship.get_z() == 15


def test_skipping_an_endless_gate_ends_its_looping_track():
    ship = NodePath("ship")
    bob = animate(ship, z=Track({0: 0, 1: 1, 2: 0}, loop=True), in_seconds=True)
    sequencer, run = playing(Beat("hover", until(lambda run: False, at_most=forever), act=bob))
    sequencer.advance(4.5)
    assert ship.get_z() == 0.5
    run.skip()
    assert (ship.get_z(), run.outcome) == (0, "completed")


def test_a_target_that_is_removed_in_mid_beat_is_passed_over():
    ship, crowd = NodePath("ship"), [NodePath("one"), NodePath("two")]
    acts = [animate(ship, z=Track({0: 0, 1: 1})), animate(crowd, z=Track({0: (0, 0), 1: (1, 2)}))]
    sequencer, run = playing(Beat("climb", 1, act=acts))
    sequencer.advance(0.5)
    ship.remove_node(), crowd[0].remove_node()
    sequencer.advance(0.5)
    assert (run.outcome, crowd[1].get_z()) == ("completed", 2)


@given(st.lists(st.floats(0.001, 0.05), min_size=1, max_size=30), st.booleans())
def test_smooth_shows_the_exact_time_of_uneven_frames(frames, in_seconds):
    ship = NodePath("ship")
    track = Track({0: 0, 4 if in_seconds else 1: 4})
    sequencer, _ = playing(Beat("fly", 4, act=animate(ship, y=track, in_seconds=in_seconds)))
    for dt in frames:
        sequencer.advance(dt)
        smooth(sequencer)
    assert ship.get_y() == pytest.approx(sum(frames), abs=TICK / 100)


def test_smooth_carries_a_nested_beats_track_on_and_keeps_the_order_of_acts():
    ship = NodePath("ship")
    inner = Sequence("inner", Beat("go", 1, act=animate(ship, x=Track({0: 0, 1: 1}))))
    sequencer, _ = playing(Beat("nest", nested(inner), act=animate(ship, x=Track({0: 100, 1: 160}))))
    sequencer.advance(30.5 * TICK)
    smooth(sequencer)
    assert ship.get_x() == pytest.approx(130.5)


def test_pose_bends_every_part_of_an_actor():
    parts = ("legs", "torso")
    panda = Actor(dict.fromkeys(parts, "models/panda-model"), {part: {"walk": "models/panda-walk4"} for part in parts})
    playing(Beat("once", 2, act=pose(panda, "walk")))[0].advance(2)
    controls = [panda.get_anim_control("walk", part) for part in parts]
    assert [each.get_frame() for each in controls] == [each.get_num_frames() - 1 for each in controls]
    panda.cleanup()


def test_pose_bends_a_real_actor():
    panda = Actor("models/panda-model", {"walk": "models/panda-walk4"})
    control, leg = panda.get_anim_control("walk"), panda.expose_joint(None, "modelRoot", "Bone_lf_leg_upper")
    last = control.get_num_frames() - 1
    sequencer, run = playing(
        Beat("once", 2, act=pose(panda, "walk")),
        Beat("back", 2, act=pose(panda, "walk", through=Track({0: 1, 1: 0}))),
        Beat("round", 9, act=pose(panda, "walk", loop=True)),
    )
    seen = []
    for seconds in (0.5, 1, 1, 6.5):
        sequencer.advance(seconds)
        panda.update(force=True)
        seen.append((control.get_full_fframe(), tuple(leg.get_hpr())))
    looped = 5 * control.get_frame_rate() % (last + 1)
    assert [frame for frame, _ in seen] == pytest.approx([last / 4, last * 3 / 4, last * 3 / 4, looped])
    assert seen[0][1] != seen[1][1] == seen[2][1]
    with pytest.raises(DirectorError, match="Did you mean 'walk'"):
        playing(Beat("typo", 1, act=pose(panda, "wlak")))
    panda.cleanup()
    panda.remove_node()
    sequencer.advance(9)
    assert run.outcome == "completed"


@pytest.mark.parametrize(
    "mistake, says",
    [
        (lambda: Track({}), "one or more times"),
        (lambda: Track([(0, 1), (1, 2)]), "one or more times"),
        (lambda: Track({0: (1, 2), 1: (1, 2, 3)}), "of one size"),
        (lambda: Track({0: 1, 1: np.nan}), "finite"),
        (lambda: Track({0: 1, 1: 2}, ease="inout"), "Did you mean 'in_out'"),
        (lambda: Track({0: 1, 1: 2}, ease=["in", "out"]), "2 easings for 2 keys"),
        (lambda: Track({0: 1, 1: 2}).at(np.nan), "cannot be read at nan"),
        (lambda: Spline({0: 1, 1: 2}, ease="hold"), "only its two ends"),
        (lambda: Rotation({0: 0, 1: 90}), "heading, pitch and roll"),
        (lambda: animate(NodePath("ship"), pos={0: 1}), "takes tracks"),
        (lambda: playing(Beat("b", 1, act=animate(NodePath("ship"), hrp=Track({0: 1})))), "Did you mean 'hpr'"),
        (lambda: playing(Beat("b", 1, act=animate(NodePath("ship"), h=Track({0: (1, 2)})))), "set_h does not take"),
        (lambda: playing(Beat("b", 1, act=animate([NodePath("ship")], z=Track({0: (1, 2)})))), "1 targets"),
    ],
)
def test_a_mistake_is_named(mistake, says):
    with pytest.raises(DirectorError, match=says):
        mistake()


def test_tracks_need_no_scene_graph():
    code = "import sys; from beats import Sequencer, Spline; print(*{'panda3d', 'scipy'} & {*sys.modules})"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"
