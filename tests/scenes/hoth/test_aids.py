"""The approach, Watch and the inset, driven through the controls that a person has."""

import numpy as np
import pytest

import beats
from actors.geometry import lengths, rotations, short_way
from beats import RATE, Clip, Controls, Simulation, expect
from scenes.hoth import scene
from scenes.hoth.criteria import seeing
from scenes.hoth.criteria.measurements import RunMeasurements, degrees_between, height
from scenes.hoth.story import cable_run


def hold(simulation, controls, seconds):
    start = simulation.tick + 1
    for _ in range(round(seconds * RATE)):
        simulation.step(controls)
    return slice(start, simulation.tick + 1)


def hold_until(simulation, controls, beat):
    while (run := simulation.sequencer.running(cable_run)) is None or run.beat != beat:
        simulation.step(controls)
    return run


@pytest.mark.parametrize(
    ("controls", "order", "boost"),
    [(Controls(), 2, 0), (Controls(), 12, 0), (Controls(brake=True), None, 0), (Controls(), None, 3)],
    ids=["a 2 s order", "a 12 s order", "braking", "a burst of boost"],
)
def test_carrying_straight_on_shows_the_thread(controls, order, boost):
    simulation = Simulation(scene, 21, clips={"order": Clip(order)} if order else None)
    hold(simulation, Controls(boost=True), boost)
    hold_until(simulation, controls, "circuits")
    seen = RunMeasurements(expect(simulation.take).run(0))
    thread = seen.during("thread")
    to_runner = (seen.of_runner("position") - simulation.take["camera.position"])[thread]
    assert degrees_between(rotations(simulation.take["camera.hpr"][thread])[:, 1], to_runner).max() < 36
    assert lengths(to_runner).max() < 278  # beyond this a walker is under 100 pixels high


@pytest.fixture(scope="module")
def watched():
    """The player flies past, holds Watch from lap 2 to after the kill, and lets go."""
    simulation = Simulation(scene, 22)
    hold_until(simulation, Controls(), "circuits")
    hold(simulation, Controls(), 5)
    held = hold(simulation, Controls(watch=True), 18)
    return simulation.take, held, hold(simulation, Controls(), 4)


def test_watch_turns_the_view_to_the_action_and_narrows_on_it(watched):
    take, held, _ = watched
    target = take.runs[0].cast["target"]
    off = degrees_between(rotations(take["camera.hpr"])[:, 1], take[f"{target}.hull"] - take["camera.position"])
    settled = slice(held.start + RATE, take.cues_named("fireball")[0].tick)
    assert off[held.start] > 90 and off[settled].max() < 10
    assert take["camera.fov"][settled].max() < 45
    assert seeing.fractions_seen(expect(take).run(0), seeing.THE_REST[2:], with_the_inset=False) == [1.0] * 5


def test_watch_with_hands_off_circles_the_walker(watched):
    take, held, _ = watched
    circling = slice(held.stop - 8 * RATE, held.stop)
    place = (take["player.position"] - take[f"{take.runs[0].cast['target']}.position"])[circling]
    assert lengths(place[:, :2]) == pytest.approx(np.full(len(place), 76), abs=15)
    assert np.ptp(np.unwrap(np.arctan2(place[:, 1], place[:, 0]))) > 2
    assert height(take, take["player.position"][held]).min() > 5


def test_letting_go_eases_back_with_no_jump(watched):
    take, held, released = watched
    steps = np.abs(short_way(np.diff(take["camera.hpr"][held.start - 1 :, 0])))
    assert steps.max() < 7
    last = released.stop - 1
    assert take["camera.fov"][last] == take["camera.fov"][0]
    assert abs(short_way(take["camera.hpr"][last, 0] - take["player.hpr"][last, 0])) < 1


def test_the_stick_still_flies_the_craft_while_watching():
    paths = []
    for watch in (False, True):
        simulation = Simulation(scene, 22)
        hold(simulation, Controls((0.4, 0.1), watch=watch), 3)
        paths.append(simulation.take["player.position"])
    assert np.array_equal(*paths)


def test_the_inset_shows_only_while_the_player_cannot_see(watched):
    take, held, _ = watched
    shown, thread = take["inset.shown"], take.runs[0].beat("thread")
    assert shown[take.runs[0].beat("answer").start + 6]  # still too far away
    assert not shown[thread.end - RATE // 2 : thread.end].any()
    assert shown[held.start - RATE : held.start].all()  # flown past
    assert not shown[held.start + 2 * RATE :].any()


@pytest.mark.parametrize("pilot", ["novice", "learner"])
def test_a_first_game_is_flown_on_keys_alone(pilot):
    take = beats.record(scene, 23, pilot=pilot)
    assert set(np.unique(take["input.stick"])) <= {-1, 0, 1} and take["input.stick"].any()
    assert not any(take[f"input.{name}"].any() for name in ("look", "brake", "boost"))
    pressed = np.flatnonzero(take["input.watch"])
    assert list(pressed[:1] - take.cues_named("prompt")[0].tick) == pytest.approx([79] * (pilot == "learner"), abs=2)
