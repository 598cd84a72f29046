"""The run on the real simulation: it repeats exactly, and takes each rare path when it is forced to."""

import json
from pathlib import Path

import numpy as np
import pytest

import beats
from actors.aircraft.flight import Flight
from actors.geometry import along
from beats import RATE, Clip, Controls, Simulation, expect
from scenes.hoth import scene
from scenes.hoth.battle import damage, line
from scenes.hoth.criteria import CRITERIA
from scenes.hoth.run import answer, casting, roles
from scenes.hoth.setting import CraftState, WalkerState
from scenes.hoth.story import cable_run


def reach(beat, seed=3, pilot="cover", seconds_in=0.0, simulation=None):
    """A simulation, and its run, that far into `beat`."""
    simulation = simulation or Simulation(scene, seed, pilot=pilot)
    for _ in range(400 * RATE):
        run = simulation.sequencer.running(cable_run)
        if run and run.beat == beat and run.elapsed >= seconds_in:
            return simulation, run
        simulation.step()
    raise AssertionError(f"{beat} was never reached")


def put_player(simulation, position):
    player = simulation.world.player
    player.flight = Flight(player.flight.airframe, position, player.flight.heading, player.flight.speed)
    player.cuts, player.turn_rate = player.cuts + 1, 0.0


def ram(simulation, run):
    """Put the player where it will meet the runner on the next tick."""
    runner, player = roles.runner(run).flight, simulation.world.player.flight
    meeting = along(along(runner.position, runner.velocity, 1 / RATE), (0, 0, 1), 1.0)
    put_player(simulation, along(meeting, player.velocity, -1 / RATE))
    simulation.step(Controls())


def require_all_but_the_pilots(take, *excused):
    failed = [each for each in beats.judge(CRITERIA, take) if each.status == "failed" and each.name not in excused]
    assert not [each.message for each in failed if "cover" not in each.name]


@pytest.mark.parametrize("pilot", scene.pilots)
@pytest.mark.seeds(1000)
def test_every_criterion_holds(record, seed, pilot):
    CRITERIA.require(record("hoth", seed, pilot=pilot))


def test_a_take_is_the_same_in_any_process(director, tmp_path):
    for name in "12":
        assert director("record", "--seed", 5, "-o", f"{name}.take", env={"PYTHONHASHSEED": name}).returncode == 0
    one, other = (np.load(tmp_path / f"{name}.take") for name in "12")
    assert one.files == other.files and {"walker2.joints", "walker2.chin", "cable.tail", "input.stick"} < {*one.files}
    assert all(np.array_equal(one[name], other[name]) for name in one.files)
    assert len(json.loads(one["take.json"])["runs"][0]["beats"]) == 8


@pytest.mark.parametrize("pilot", ["rammer", "wild"])
def test_resuming_from_a_snapshot_in_any_beat_gives_the_same_future(pilot):
    straight, snapshots = Simulation(scene, 3, pilot=pilot), []
    while not (standing := straight.sequencer.standing(cable_run)).completions:
        before = standing.state
        straight.step()
        if standing.state != before or straight.tick % 701 == 0:
            snapshots.append(straight.snapshot())
    straight.run_for(straight.take.seconds + 10)
    assert len(snapshots) > 10
    for snapshot in snapshots:
        resumed = Simulation.resume(scene, snapshot)
        resumed.run_for(resumed.take.seconds + 8)
        assert beats.first_difference(resumed.take, straight.take, until=resumed.tick) is None


@pytest.mark.parametrize("pilot", ["cover", "wild"])
def test_replaying_saved_controls_gives_the_same_take(pilot, tmp_path):
    take = beats.record(scene, 4, pilot=pilot, seconds=45)
    beats.save_take(take, tmp_path / "a.take")
    expect(beats.replay(scene, beats.load_take(tmp_path / "a.take")).take).matches(take)


def test_a_derived_channel_reads_the_same_whole_and_by_the_tick():
    whole, by_tick = (beats.record(scene, 4, seconds=75) for _ in range(2))  # with and without a cable, and a wreck
    assert whole["cable.points"].any() and not whole["cable.points"][0].any()
    for tick in range(0, whole.ticks, 149):
        for name in whole.derived:
            np.testing.assert_allclose(by_tick.at(tick)[name], whole[name][tick], atol=1e-3, err_msg=f"{name} {tick}")


def test_no_walker_appears_on_the_tick_that_the_player_is_put_back_in_the_air():
    simulation, _ = reach("collapse")
    world = simulation.world
    simulation.run_for(simulation.tick // RATE + 1)  # the next tick is one on which the field is tidied
    world.present.remove(gone := world.standing[-1])
    gone.state = WalkerState.ABSENT
    put_player(simulation, (0.0, 700.0, 30.0))
    world.player.state, world.player.back_at = CraftState.ABSENT, 0.0
    present = len(world.present)
    simulation.step()
    assert (world.player.state, len(world.present)) == (CraftState.FLYING, present)


def test_bias_and_shake_never_change_where_anything_flies():
    directed, plain = Simulation(scene, 2, pilot="idle"), Simulation(scene, 2)
    for _ in range(directed.run_to_first_completion().ticks - 1):
        plain.step(Controls(bias=False, shake=False))
    flown = [name for name in plain.take.stored if not name.startswith(("camera", "input", "inset"))]
    expect(plain.take).matches(directed.take, channels=flown).channel("camera.bias").within(0, 0)
    assert np.abs(directed.take["camera.bias"]).max() > 20


@pytest.mark.parametrize("seconds", [0.3, 30])
def test_the_run_fits_a_clients_clip_of_any_length(record, seconds):
    take = record("hoth", 6, clips={"order": Clip(seconds)})
    expect(take).beat("order").lasts(seconds)
    CRITERIA.require(take)


@pytest.mark.parametrize(("beat", "seconds_in"), [("answer", 1), ("thread", 1.5), ("circuits", 9), ("bind", 0.3)])
def test_a_ram_before_the_release_aborts_and_the_run_forms_again(beat, seconds_in):
    simulation, run = reach(beat, seconds_in=seconds_in)
    ram(simulation, run)
    take = simulation.run_to_first_completion()
    expect(take).cue("abort").once().during(beat)
    assert [each.outcome for each in take.runs] == ["aborted", "completed"]
    require_all_but_the_pilots(take)


def test_a_ram_after_the_release_hurts_the_player_and_the_run_finishes():
    simulation, run = reach("collapse", seconds_in=1)
    ram(simulation, run)
    take = simulation.run_to_first_completion()
    expect(take).cue("player_hit", cause="ram").during("collapse")
    expect(take).cue("abort").never()
    require_all_but_the_pilots(take)


def test_the_run_goes_on_when_the_player_is_downed():
    simulation, _ = reach("circuits")
    damage.hurt(simulation.world, simulation.sequencer, simulation.world.player, 1.0, "bolt", (0, 0, 0))
    take = simulation.run_to_first_completion()
    expect(take).cue("downed", actor="player").precedes("fireball")
    require_all_but_the_pilots(take)


def test_a_player_who_leaves_during_the_order_gets_a_nearer_target():
    simulation, run = reach("order", seconds_in=4.4)
    first, runner = roles.target(run), roles.runner(run)
    other = next(slot for slot in simulation.world.standing if abs(slot.lane - first.lane) == 1)
    runner.flight = Flight(runner.flight.airframe, along(other.centre, (0.3, 1, 0), 200), 180.0, 45.0)
    put_player(simulation, along(other.centre, (0.1 * np.sign(other.walker.x - first.walker.x), 1, 0.1), 260))
    take = simulation.run_to_first_completion()
    assert expect(take).cue("recast").once().first["cast"]["target"] != first.name
    require_all_but_the_pilots(take)


def test_with_no_plant_window_the_runner_passes_along_the_flank(monkeypatch):
    monkeypatch.setattr(answer, "PLANT_MARGIN", 0.7)
    for seed in (0, 1, 2):
        take = beats.record(scene, seed)
        assert CRITERIA.rare_paths["flank pass"](take) == 1
        CRITERIA.require(take)


def test_another_wingman_runs_when_rogue_3_cannot(monkeypatch):
    simulation, _ = reach("kill_shot")
    can_run = casting._can_run
    monkeypatch.setattr(casting, "_can_run", lambda run, who, slot: who.name != "rogue3" and can_run(run, who, slot))
    take = reach("order", simulation=simulation)[0].run_for(simulation.take.seconds + 40)
    assert take.runs[1].cast["runner"] in ("rogue2", "rogue4") and take.runs[1].outcome == "completed"
    require_all_but_the_pilots(take, "later runs keep their distance")


@pytest.mark.seeds(range(4))
@pytest.mark.parametrize("beside", [42, -42])
def test_the_kill_shot_finds_a_line_that_no_other_walker_blocks(seed, beside):
    simulation, run = reach("bind", seed)
    target = roles.target(run).walker
    blocker = next(slot.walker for slot in simulation.world.standing if slot.walker is not target)
    blocker.x, blocker.y = target.x + beside, target.y - 5
    take = simulation.run_to_first_completion()
    for name in ("the runner shoots the neck and the fireball follows", "the runner keeps its limits"):
        assert CRITERIA.checks[name].judge(take).message == ""


def test_neither_cannon_is_blocked_by_a_sprawling_leg_at_the_end_of_the_burst():
    take = beats.record(scene, 5005, pilot="learner")
    assert CRITERIA.checks["the runner shoots the neck and the fireball follows"].judge(take).message == ""


def test_three_wrecks_hold_up_the_next_run_until_one_is_cleared(monkeypatch):
    simulation = Simulation(scene, 1, pilot="cover")
    with monkeypatch.context() as patch:
        patch.setattr(line, "UNNOTICED", 2000.0)  # the player forgets no wreck
        take = simulation.run_for(420)
    assert CRITERIA.rare_paths["wreck cap"](take) == 1 and len(take.runs) == 3
    simulation.run_for(480)
    assert len(take.runs) == 4
    require_all_but_the_pilots(take)


@pytest.mark.seeds(0, 1, 2)
def test_slowing_the_gait_moves_the_end_of_the_bind(seed):
    ends = []
    for pace in (1.0, 0.4):
        simulation, run = reach("circuits", seed, seconds_in=10)
        roles.target(run).walker.wanted_pace = pace
        take = simulation.run_to_first_completion()
        expect(take).beat("bind").opens_in_time()
        assert CRITERIA.checks["the bind ends as a bound leg starts its swing"].judge(take).status == "passed"
        ends.append(take.runs[0].beat("bind").end)
    assert ends[1] != ends[0]


def test_the_docs_hold_the_state_diagram():
    assert beats.mermaid(cable_run) in (Path(__file__).parents[3] / "docs" / "hoth.md").read_text(encoding="utf-8")
