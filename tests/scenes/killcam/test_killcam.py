import numpy as np
import pytest

from beats import RATE, Controls, Simulation, expect, first_difference, replay
from scenes.killcam.criteria import SETTLES, criteria

BEATS = "slow", "first_shot", "second_shot", "ride", "burst", "recover"


@pytest.fixture(scope="module")
def moments():
    """A snapshot at each beat's first tick and its last, and four times a second between."""
    simulation, found = Simulation("killcam", seed=4), []
    whole = Simulation("killcam", seed=4).run_to_first_completion().runs[0]
    assert whole.outcome == "completed"
    ticks = {tick for span in whole.beats for tick in (*range(span.start, span.end, RATE // 4), span.end - 1)}
    while simulation.tick < whole.end:
        if simulation.tick in ticks:
            found.append(simulation.snapshot())
        simulation.step()
    return found


@pytest.mark.seeds(range(3))
@pytest.mark.parametrize("pilot", ["sharp", "rooted", "skips", "gives_up"])
def test_the_criteria_hold(record, seed, pilot):
    criteria.require(record("killcam", seed, pilot=pilot))


def test_time_slows_and_three_queued_shots_resolve_in_turn(record):
    take = record("killcam", seed=4)
    expect(take).beats(*BEATS)
    marked, killed = ([cue["actor"] for cue in take.cues_named(name)[:3]] for name in ("mark", "kill"))
    assert marked == killed and len(set(killed)) == 3
    for cue in take.cues_named("kill"):
        assert cue["position"] == pytest.approx(take[f"{cue['actor']}.position"][cue.tick])
    ride = take.runs[0].beat("ride")
    assert take["time.game"][ride.end] - take["time.game"][ride.start] < 0.1 * (ride.end - ride.start) / RATE
    assert np.linalg.norm(take["camera.position"][ride.end] - take["shoulder.position"][ride.end]) > 10


@pytest.mark.parametrize("how", ["skip", "give_up", "plasma"])
def test_time_and_camera_are_restored_from_any_point(moments, how):
    left_in = set()
    for snapshot in moments:
        simulation = Simulation.resume("killcam", snapshot)
        world, take = simulation.world, simulation.take
        left_in.add(simulation.sequencer.standing("killcam").state)
        if how == "plasma":
            world.plasma.set(*world.player.point(up=1.3))
        simulation.step(Controls() if how == "plasma" else Controls(**{how: True}))
        end, run = simulation.tick, take.runs[0]
        assert (run.outcome, run.end) == ("completed" if how == "skip" else "aborted", end)
        assert len(take.cues_named("kill")) == 3 or how != "skip"
        assert not (simulation.sequencer.claims or world.marks or world.is_bullet_out)
        for _ in range(SETTLES):
            simulation.step(Controls(stick=(1, 0), shake=False))

        assert np.diff(take["time.game"][end:]) * RATE == pytest.approx(1)
        assert take["player.position"][-1, 0] > take["player.position"][end, 0] + 1
        assert (take["camera.position"][-1] == take["shoulder.position"][-1]).all()
        assert take["camera.hpr"][-1] == pytest.approx(take["shoulder.hpr"][-1], abs=0.1)
        assert take["camera.fov"][-1] == take["shoulder.fov"][-1]
        assert np.linalg.norm(np.diff(take["camera.position"], axis=0), axis=1).max() < 1  # a blend, and never a cut
    assert left_in == set(BEATS)


def test_it_can_be_played_again_and_replayed(record):
    take = record("killcam", seed=4, seconds=45)
    assert len(expect(take).runs(outcome="completed")) >= 2
    assert first_difference(take, replay("killcam", take).take) is None
