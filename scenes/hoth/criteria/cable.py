"""Criteria for the cable as it is drawn."""

import numpy as np

from actors.geometry import Array, lengths
from actors.walker.build import FOOT
from actors.walker.cable import ARC_POINTS, SPAN_POINTS, TURN_POINTS
from actors.walker.skeleton import bone_distances
from beats import RATE, Criteria, Expectation
from scenes.hoth.criteria.measurements import RunMeasurements, Ticks, height
from scenes.hoth.setting import WalkerState

criteria = Criteria()

FALLS_AWAY = 2 * RATE  # ticks after an abort
SNAPS_IN = 0.15  # s


@criteria.each_run()
def the_cable_never_enters_a_leg(run: Expectation) -> None:
    seen = RunMeasurements(run)
    _require_outside_the_legs(run, seen, slice(seen.cue("harpoon_fire").tick, seen.record.end))


@criteria.each_run("aborted")
def a_lost_cable_falls_away_clear_of_the_legs(run: Expectation) -> None:
    seen, fired = RunMeasurements(run), run.cue("harpoon_fire").cues
    gone = seen.record.end + FALLS_AWAY
    if fired and gone < run.take.ticks:
        is_out = run.take["cable.walker"][seen.record.end : gone + 1] > 0
        run.that(not is_out[-1] and not seen.of_target("wraps")[gone], "the cable to be gone", at=gone)
        last = seen.record.end + int(is_out.sum())
        points = _require_outside_the_legs(run, seen, slice(seen.record.end, last))
        lowest = points[-1, :, 2] - seen.setting.terrain.heights(*points[-1, :, :2].T)
        run.measured("its height as it goes", lowest.max(), "m", at=last).at_most(1.5)


@criteria.each_run()
def the_cable_leaves_the_tail_and_banks_a_strand_a_lap(run: Expectation) -> None:
    seen, take = RunMeasurements(run), run.take
    towing, tight = slice(seen.cue("harpoon_fire").tick, seen.cue("cable_release").tick), seen.cue("cable_tight").tick
    points = take.rows("cable.points", towing.start, towing.stop + 1)
    from_the_tail = lengths(points[:-1, -1] - seen.tail_mount(towing))
    run.measured("its end from the tail mount", from_the_tail, "m", at=towing.start).at_most(0.2)
    for n, lap in enumerate(seen.laps, 1):
        strands = take["cable.strands"][lap.stop - 1 : lap.stop + 1].tolist()
        run.that(strands == [n - 1, n], f"lap {n} to bank strand {n}", f"strands went {strands}", at=lap.stop)
    wound = points[seen.laps[-1].stop - towing.start] - seen.of_target("position")[seen.laps[-1].stop]
    turns = abs(np.ptp(np.unwrap(np.arctan2(wound[:, 1], wound[:, 0])))) / (2 * np.pi)
    run.measured("its turns round the legs", turns, at=seen.laps[-1].stop).within(4, 4.75)
    run.measured("its sag in lap 1", _sag(points[seen.laps[0].stop - RATE - towing.start]), "m").at_least(0.3)
    run.measured("its sag when tight", _sag(points[tight - towing.start]), "m", at=tight).at_most(0.2)


@criteria.each_run()
def the_strands_ride_down_and_bunch_then_snap_taut_and_shudder(run: Expectation) -> None:
    seen = RunMeasurements(run)
    laid, tight = seen.laps[0].stop, seen.cue("cable_tight").tick
    before, after = tight - 1, tight + round(SNAPS_IN * RATE)
    points = run.take.rows("cable.points", laid, after + RATE // 3)
    heights, feet = height(run.take, points), seen.of_target("joints")[[laid, after], :, FOOT]
    up_the_shin = lengths(points[[0, after - laid], TURN_POINTS, None] - feet).min(axis=1)  # lap 1, on a foreleg
    run.measured("lap 1's ride down", up_the_shin[0] - up_the_shin[1], "m", at=after).at_least(0.4)
    flank = heights[:, 4 * TURN_POINTS + ARC_POINTS - 1 : 5 * TURN_POINTS + 1]  # of lap 2, from hind leg to foreleg
    sag = (flank[:, 0] + flank[:, -1]) / 2 - flank[:, 1:-1].mean(axis=1)
    run.measured("a strand's sag while loose", sag[before - laid], "m", at=before).at_least(0.1)
    run.measured("its mean sag once taut", sag[after - laid :].mean(), "m", at=after).within(-0.07, 0.07)
    run.measured("its shudder", np.ptp(sag[after - laid :]), "m", at=after).at_least(0.1)


@criteria.each_run()
def the_cable_stays_on_the_wreck(run: Expectation) -> None:
    seen = RunMeasurements(run)
    after = slice(seen.cue("fireball").tick, None)
    lies = np.logical_and.accumulate(seen.of_target("state")[after] == WalkerState.WRECK)
    legs = np.abs(seen.of_target("wraps")[after][lies])
    run.measured("the legs that it is round", legs, at=after.start).at_least(16)


def _require_outside_the_legs(run: Expectation, seen: RunMeasurements, ticks: Ticks) -> Array:
    points, joints = run.take.rows("cable.points", ticks.start, ticks.stop), seen.of_target("joints")[ticks]
    room = bone_distances(joints, points).min(axis=(1, 2))
    run.measured("the cable from a leg", room - seen.setting.walker.leg_radius, "m", at=ticks.start).at_least(0)
    return points


def _sag(points: Array) -> float:
    """Return the sag of the free span, from the last leg to the tail."""
    heights = points[-SPAN_POINTS - 1 :, 2]
    return float((np.linspace(heights[0], heights[-1], len(heights)) - heights).max())
