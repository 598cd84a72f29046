"""The walkers: gait and head at all times, and the target's part in the run."""

import numpy as np

from actors.geometry import lengths, offsets_from_segments, short_way
from actors.walker.build import FOOT, FORELEGS, HINDLEGS, HIP, KNEE
from beats import RATE, Criteria, Expectation
from scenes.hoth.criteria.measurements import RunMeasurements, bolts_by, height, stretches
from scenes.hoth.setting import WALKERS, Setting, WalkerState
from scenes.hoth.tuning import CABLE_TIGHT, KILL_SHOT, LONGEST_BIND, SETTLING, SNAG_AT

criteria = Criteria()

CYCLE, PLANTED = 2.85, (2.04, 2.04, 2.21, 2.21)  # s


@criteria.whole_take()
def planted_feet_stay_put_and_knees_bend_forward(game: Expectation) -> None:
    take, build = game.take, Setting.of(game.take).walker
    for walker in WALKERS:
        is_upright = (take[f"{walker}.state"] == WalkerState.WALKING) & (take[f"{walker}.fall"] == 0)
        ticks = np.flatnonzero(is_upright[1:] & is_upright[:-1] & (np.diff(take[f"{walker}.cuts"]) == 0)) + 1
        if not len(ticks):
            continue
        joints, planted = take[f"{walker}.joints"], take[f"{walker}.planted"]
        hips, knees, feet = (joints[ticks, :, joint] for joint in (HIP, KNEE, FOOT))
        slide = lengths(feet - joints[ticks - 1, :, FOOT]) * (planted[ticks] & planted[ticks - 1])
        game.measured("a planted foot's slide in a tick", slide, "m", at=ticks).at_most(0.001)
        game.measured("its height off the snow", height(take, feet) * planted[ticks], "m", at=ticks).within(-0.01, 0.01)
        bend = knees[..., 1] - (hips[..., 1] + feet[..., 1]) / 2
        game.measured("a knee's bend forward", bend, "m", at=ticks).at_least(0.5)
        corridor = feet[:, :2, 1].min(axis=1) - feet[:, 2:, 1].max(axis=1) - 2 * build.pad_radius
        game.measured("the corridor between the feet", corridor, "m", at=ticks).at_least(3.9)


@criteria.whole_take()
def heads_keep_their_limits(game: Expectation) -> None:
    for walker in WALKERS:
        head, is_whole = game.take[f"{walker}.head_hpr"], np.diff(game.take[f"{walker}.cuts"]) == 0
        game.measured("a head's yaw", head[:, 0], "°").within(-90, 90)
        game.measured("its pitch", head[:, 1], "°").within(-40, 20)
        game.measured("its rate", lengths(np.diff(head, axis=0)) * is_whole * RATE, "°/s", at=1).at_most(150.01)


@criteria.each_run()
def the_target_keeps_walking(run: Expectation) -> None:
    seen = RunMeasurements(run)
    walking = seen.during("answer", "circuits")
    speed = np.diff(seen.of_target("march")[walking, 1]) * RATE
    run.measured("its speed", speed, "m/s", at=walking.start).within(1.99, 2.01)
    for leg, seconds in enumerate(PLANTED):
        starts, stops = np.array(list(stretches(seen.of_target("planted")[walking, leg]))[1:-1]).T
        at = walking.start + starts
        run.measured("a stance against the gait's", (stops - starts) / RATE - seconds, "s", at=at).within(-0.02, 0.02)
        run.measured("a cycle", np.diff(starts) / RATE, "s", at=at[1:]).within(CYCLE - 0.02, CYCLE + 0.02)


@criteria.each_run()
def the_head_follows_the_runner(run: Expectation) -> None:
    seen = RunMeasurements(run)
    circuits = seen.during("circuits")
    (x, y, _), (yaw, pitch, _) = seen.path[circuits].T, seen.of_target("head_hpr")[circuits].T
    error = np.abs(short_way(np.degrees(np.arctan2(-x, y)) - yaw))[y > 0]
    run.measured("the head's median error", np.median(error), "°", at=circuits.start).at_most(25)
    run.measured("its pitch while the runner is ahead", pitch[y > 0].max(), "°", at=circuits.start).at_most(-10)
    emerges = np.flatnonzero((y[1:] > 0) & (y[:-1] <= 0))
    waiting = yaw[emerges] * -np.sign(x[emerges])
    run.measured("its yaw toward where the runner emerges", waiting, "°", at=circuits.start + emerges).at_least(30)
    sweeps = [np.ptp(seen.of_target("head_hpr")[lap, 0]) for lap in seen.laps]
    run.measured("its sweep in a lap", sweeps, "°", at=[lap.start for lap in seen.laps]).at_least(90)


@criteria.each_run()
def chasing_fire_crosses_the_path_and_never_hits(run: Expectation) -> None:
    seen = RunMeasurements(run)
    run.that(bolts_by(run.take, seen.target, seen.laps[1]), "fire to chase the runner in lap 2", at=seen.laps[1].start)
    position = seen.of_runner("position")
    for bolt in bolts_by(run.take, seen.target, seen.during("circuits")):
        ticks = np.arange(int(bolt["life"] * RATE) + 2)
        flown = bolt["position"] + np.minimum(ticks / RATE, bolt["life"])[:, None] * bolt["velocity"]
        wake = offsets_from_segments(position[bolt.tick - RATE : bolt.tick + 1], flown[0], flown[-1])
        run.measured("a bolt from the runner's path", lengths(wake).min(), "m", at=bolt.tick).at_most(2)
        miss = lengths(offsets_from_segments(position[bolt.tick + ticks[1:]], flown[:-1], flown[1:])).min()
        run.measured("a bolt from the runner", miss - seen.setting.speeder.radius, "m", at=bolt.tick).at_least(0.5)


@criteria.each_run()
def the_bind_ends_as_a_bound_leg_starts_its_swing(run: Expectation) -> None:
    seen = RunMeasurements(run)
    bind = seen.during("bind")
    tight, planted = bind.start + round(CABLE_TIGHT * RATE), seen.of_target("planted")[:, FORELEGS]
    pace = np.diff(seen.of_target("march")[bind.start : bind.stop + 1, 1]).min() * RATE / seen.setting.walker.speed
    run.measured("the bind at full pace", (bind.stop - bind.start) / RATE * pace, "s", at=bind.stop).at_most(
        LONGEST_BIND
    )
    run.that(seen.cue("cable_tight").tick == tight, f"the cable to draw tight {CABLE_TIGHT} s in", at=tight)
    lifts = tight + np.flatnonzero((planted[tight - 1 : -1] & ~planted[tight:]).any(axis=1))
    run.that(len(lifts), "a bound leg to start its swing", "none did", at=bind.stop)
    run.measured("the bind's end from the swing", bind.stop - lifts[0], "ticks", at=bind.stop).within(0, 0)
    run.measured("the head off level", lengths(seen.of_target("head_hpr")[bind.stop]), "°", at=bind.stop).at_most(10)


@criteria.each_run()
def the_head_warns_and_the_swing_stops_dead(run: Expectation) -> None:
    seen = RunMeasurements(run)
    stride, snag = seen.during("failed_stride"), seen.cue("snag").tick
    head = seen.of_target("head_hpr")[stride]
    run.that(seen.cue("telegraph").tick == stride.start, "the warning to come at once", at=stride.start)
    run.measured("the head's drop in 0.25 s", head[0, 1] - head[RATE // 4, 1], "°", at=stride.start).at_least(25)
    run.measured("its yaw off the fall line", head[RATE // 4 :, 0], "°", at=stride.start).within(-1, 1)
    run.cue("snag").follows("telegraph", by=(SNAG_AT - 0.05, SNAG_AT + 0.05))
    feet = seen.of_target("joints")[:, FORELEGS, FOOT]
    run.measured("the swing before the snag", lengths(feet[snag] - feet[stride.start]).max(), "m", at=snag).at_least(
        0.3
    )
    run.measured("the swing after it", lengths(feet[snag : stride.stop] - feet[snag]), "m", at=snag).at_most(0.05)


@criteria.each_run()
def the_walker_falls_on_its_chin_and_burns_only_when_shot(run: Expectation) -> None:
    seen = RunMeasurements(run)
    fall, strike, fireball = seen.during("collapse"), seen.cue("chin_strike").tick, seen.cue("fireball").tick
    chin = height(run.take, seen.of_target("chin")[fall.start : strike + 1])
    run.measured("the hull's pitch at the strike", seen.of_target("hpr")[strike, 1], "°", at=strike).within(-52, -45)
    run.measured("the chin's height then", chin[-1], "m", at=strike).within(-1, 0)
    run.measured("its height until then", chin[:-2].min(), "m", at=strike).at_least(0)
    legs = seen.of_target("joints")[[fall.start, strike]][:, FORELEGS]
    spans = lengths(legs[..., HIP, :] - legs[..., FOOT, :])
    run.measured("the buckling of the forelegs", (spans[0] - spans[1]).min(), "m", at=strike).at_least(3)
    run.measured("the head's whip", np.ptp(seen.of_target("head_hpr")[fall, 1]), "°", at=fall.start).at_least(30)
    run.cue("fireball").follows("chin_strike", by=(1, KILL_SHOT))
    burns = int(np.argmax(seen.of_target("state")[fall.start :] == WalkerState.WRECK)) + fall.start
    run.that(burns == fireball, "it to be intact until the fireball", "it was not", at=burns)


@criteria.each_run()
def the_hind_legs_give_and_the_hull_slumps_onto_the_snow(run: Expectation) -> None:
    seen = RunMeasurements(run)
    start, strike = seen.during("collapse").start, seen.cue("chin_strike").tick
    run.cue("slump").once().follows("chin_strike", by=(0.35 * SETTLING, 0.75 * SETTLING)).precedes("strafe")
    slump, fireball = seen.cue("slump").tick, seen.cue("fireball").tick
    joints, hull = seen.of_target("joints"), height(run.take, seen.of_target("hull")[slump : fireball + 1])
    run.measured("the hull's centre above the snow", hull, "m", at=slump).within(2.5, 7)
    run.measured("its pitch at rest", seen.of_target("hpr")[fireball, 1], "°", at=fireball).within(-12, 0)
    run.measured("its roll at rest", abs(seen.of_target("hpr")[fireball, 2]), "°", at=fireball).at_least(45)
    dragged = lengths(joints[strike, HINDLEGS, FOOT] - joints[start, HINDLEGS, FOOT])
    run.measured("a hind foot's travel by the strike", dragged.min(), "m", at=strike).at_least(2)
    falling = joints[start : fireball + 1]
    run.measured("a joint's speed", lengths(np.diff(falling, axis=0)) * RATE, "m/s", at=start).at_most(60)
    run.measured("a joint's height", height(run.take, falling), "m", at=start).at_least(-0.7)
