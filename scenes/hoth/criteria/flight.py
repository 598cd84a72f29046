"""The runner's flight: its limits, the answer, the thread, the harpoon and the kill."""

import numpy as np

from actors.aircraft.paths import running_mean
from actors.geometry import lengths
from actors.walker.build import FORELEGS, HIND_LEFT, HIND_RIGHT, KNEE
from beats import RATE, Criteria, Expectation, Take, expect
from scenes.hoth import tuning
from scenes.hoth.criteria.measurements import RunMeasurements, bolts_by, degrees_between, height, room_from_walkers
from scenes.hoth.run import limits

criteria = Criteria()

REJOINS_IN = 45.0  # s


@criteria.each_run()
def the_runner_keeps_its_limits(run: Expectation) -> None:
    seen = RunMeasurements(run)
    flying, sphere = seen.during("answer", "kill_shot"), seen.setting.speeder.radius
    at, load, position = flying.start, seen.loads(flying), seen.of_runner("position")
    sustained = running_mean(load.lateral, limits.SUSTAINED_FOR * RATE)
    run.measured("lateral load over 2 s", sustained, "m/s²", at=at + RATE).at_most(limits.SUSTAINED_LOAD)
    run.measured("lateral load at an instant", load.lateral, "m/s²", at=at).at_most(limits.PEAK_LOAD)
    run.measured("total load", load.total, "m/s²", at=at).at_most(limits.TOTAL_LOAD)
    run.measured("speed", load.speed, "m/s", at=at).at_most(90.1)
    room = room_from_walkers(run.take, position, flying) - sphere
    run.measured("room from any walker", room, "m", at=at).at_least(limits.LEG_ROOM)
    run.measured("room from the snow", height(run.take, position[flying]) - sphere, "m", at=at).at_least(0)


@criteria.each_run()
def the_runner_dashes_and_drops_to_the_deck(run: Expectation) -> None:
    seen = RunMeasurements(run)
    answer = seen.during("answer")
    run.measured("the answer's top speed", seen.loads(answer).speed.max(), "m/s", at=answer.start).at_least(45)
    run.measured("the height at its end", seen.path[answer.stop, 2], "m", at=answer.stop).at_most(6)


@criteria.in_most_runs(0.95)
def most_runs_thread_the_legs(run: Expectation) -> bool:
    return RunMeasurements(run).crossing() is not None


@criteria.each_run()
def the_thread_goes_between_the_legs_while_the_far_hind_foot_is_down(run: Expectation) -> None:
    seen = RunMeasurements(run)
    crossing, bite = seen.crossing(), seen.cue("harpoon_bite").tick
    if crossing is None:
        return
    _, y, z = seen.of_runner("position")[crossing]
    legs = seen.of_target("joints")[crossing, :, KNEE:, 1].mean(axis=1)
    run.that(legs[2:].max() < y < legs[:2].min(), "the runner to cross between fore and hind legs", at=crossing)
    run.measured("room under the belly", seen.of_target("joints")[crossing, :, 0, 2].min() - z, "m").at_least(2)
    far_hind = HIND_RIGHT if seen.path[bite, 0] > 0 else HIND_LEFT
    run.that(seen.bitten_leg()[0] == far_hind, "the harpoon to bite the far hind leg", at=bite)
    planted = seen.of_target("planted")[seen.during("thread").start : bite + 1, far_hind]
    run.that(planted.all(), "the far hind foot to be planted from the gate to the bite", "it swung", at=crossing)


@criteria.each_run()
def the_harpoon_fires_backward_from_the_tail(run: Expectation) -> None:
    seen = RunMeasurements(run)
    fire, (leg, miss) = seen.cue("harpoon_fire"), seen.bitten_leg()
    start, bite = seen.take["cable.tail"][fire.tick], np.array(seen.cue("harpoon_bite")["position"])
    starts = lengths(np.array([start, fire["position"]]) - seen.tail_mount(fire.tick)).max()
    run.measured("the harpoon's start from the tail", starts, "m", at=fire.tick).at_most(0.1)
    off_the_nose = degrees_between(bite - start, seen.nose(fire.tick))
    run.measured("the harpoon's angle from the nose", off_the_nose, "°", at=fire.tick).at_least(110)
    run.measured("the bite from the leg's middle", miss, "m", at=fire.tick).at_most(seen.setting.walker.leg_radius)
    run.that(leg not in FORELEGS, "the harpoon to bite a hind leg", at=fire.tick)


@criteria.each_run()
def the_runner_circles_through_the_bind_then_breaks_out_and_up(run: Expectation) -> None:
    seen = RunMeasurements(run)
    bind, falling = seen.during("bind"), seen.during("failed_stride", "collapse")
    off_the_circle = seen.radius[bind] - tuning.LAP_RADII[-1]
    run.measured("the radius in the bind from the last lap's", off_the_circle, "m", at=bind.start).within(-2.5, 2.5)
    run.measured("the range at the chin strike", seen.radius[falling.stop], "m", at=falling.stop).at_least(30)
    climb = seen.path[falling.start : seen.cue("strafe").tick, 2].max() - seen.path[falling.start, 2]
    run.measured("the climb from the release to the shot", climb, "m", at=falling.stop).at_least(3)


@criteria.each_run()
def the_runner_shoots_the_neck_and_the_fireball_follows(run: Expectation) -> None:
    seen = RunMeasurements(run)
    strafe, fireball = seen.cue("strafe").tick, seen.cue("fireball")
    head, hull = seen.of_target("head")[strafe], seen.of_target("hull")[strafe]
    neck = head + (hull - head) * 0.1
    shots = bolts_by(run.take, seen.runner, slice(strafe, fireball.tick))
    run.that(shots, "the runner to fire before the fireball", "it had not", at=fireball.tick)
    burst = slice(shots[0].tick, shots[-1].tick + 1)
    run.measured("the burst", (shots[-1].tick - shots[0].tick) / RATE, "s", at=strafe).at_least(tuning.BURST - 2 / RATE)
    aim = degrees_between(neck - seen.of_runner("position")[burst], seen.nose(burst))
    run.measured("the nose from the neck", aim, "°", at=strafe).at_most(15)
    first = run.cue("impact", number=shots[0]["number"]).once().first
    run.measured("the first hit from the neck", lengths(first["position"] - neck), "m", at=first.tick).at_least(3)
    hit = run.cue("impact", number=shots[-1]["number"], surface="armour").once().precedes("fireball", by=0).first
    run.measured("the last hit from the neck", lengths(hit["position"] - neck), "m", at=hit.tick).at_most(5)
    run.measured("the fireball from the neck", lengths(fireball["position"] - neck), "m", at=hit.tick).at_most(2)


@criteria.each_run()
def the_runner_rejoins_the_flight(run: Expectation) -> None:
    seen = RunMeasurements(run)
    after = slice(seen.record.end, seen.record.end + round(REJOINS_IN * RATE))
    if after.stop < run.take.ticks and seen.of_runner("hull")[after].min() > 0:
        run.that(bolts_by(run.take, seen.runner, after), "the runner to attack again", at=after.stop)


@criteria.rare_path
def flank_pass(take: Take) -> int:
    runs = (expect(take).run(index) for index, run in enumerate(take.runs) if run.beat("circuits"))
    return sum(RunMeasurements(run).crossing() is None for run in runs)
