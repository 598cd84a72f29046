"""Criteria that the laps vary, and do not repeat like a loop."""

from itertools import combinations

import numpy as np

from actors.aircraft.paths import rate_swing
from actors.geometry import Array, short_way
from beats import RATE, Criteria, Expectation
from scenes.hoth.criteria.measurements import RunMeasurements, Ticks
from scenes.hoth.run.limits import NEAR_MISS
from scenes.hoth.tuning import LAP_HEIGHTS, LAP_RADII

criteria = Criteria()


@criteria.each_run()
def the_four_laps_close_in_and_come_down(run: Expectation) -> None:
    seen = RunMeasurements(run)
    at = [lap.start for lap in seen.laps]
    turned = [abs(np.ptp(seen.angle(slice(lap.start, lap.stop + 1)))) for lap in seen.laps]
    run.measured("the turn in a lap", turned, "°", at=at).within(350, 370)
    for name, values, table, slack in (
        ("radius", seen.radius, LAP_RADII, 2.5),
        ("height", seen.path[:, 2], LAP_HEIGHTS, 1.5),
    ):
        medians = np.array([np.median(values[lap]) for lap in seen.laps])
        run.measured(f"a lap's median {name} from the table", medians - table, "m", at=at).within(-slack, slack)
        run.measured(f"its fall in {name} from the last", -np.diff(medians), "m", at=at[1:]).at_least(0.01)


@criteria.each_run()
def the_laps_are_imperfect(run: Expectation) -> None:
    seen = RunMeasurements(run)
    circuits, steady = seen.during("circuits"), [(_middle(seen.laps[n]), n) for n in (0, 2, 3)]
    swing = 100 * rate_swing(seen.path[circuits], 2 * RATE)
    run.measured("the swing of the angular rate", swing, "%", at=circuits.start).within(10, 15)
    stray = max(np.abs(seen.radius[ticks] - LAP_RADII[n]).max() for ticks, n in steady)
    run.measured("the radial noise", stray, "m", at=circuits.start).within(1, 2)
    stray = max(np.abs(seen.path[ticks, 2] - LAP_HEIGHTS[n]).max() for ticks, n in steady if n != 2)
    run.measured("the height noise", stray, "m", at=circuits.start).within(0.5, 0.9)


@criteria.whole_take()
def no_two_runs_match(game: Expectation) -> None:
    flown = [RunMeasurements(game.run(index)) for index, run in enumerate(game.take.runs) if run.outcome == "completed"]
    for one, other in combinations(flown, 2):
        apart = np.abs(_by_angle(one) - _by_angle(other)).max()
        game.measured("the most that two runs' laps differ", apart, "m", at=other.record.start).at_least(0.1)


@criteria.each_run()
def lap_two_has_one_near_miss_with_a_planted_leg(run: Expectation) -> None:
    seen = RunMeasurements(run)
    lap, cue = seen.laps[1], seen.cue("near_miss")
    room = np.where(seen.of_target("planted")[lap], seen.clearance(lap), np.inf).min(axis=1)
    nearest = lap.start + int(room.argmin())
    run.measured("the near miss", room.min(), "m", at=nearest).within(*NEAR_MISS)
    run.measured("the cue's lead on it", (nearest - cue.tick) / RATE, "s", at=cue.tick).within(0, 0.5)


@criteria.each_run()
def lap_three_sags_and_catches(run: Expectation) -> None:
    seen = RunMeasurements(run)
    lap = seen.laps[2]
    heights = seen.path[lap, 2]
    lowest = int(heights.argmin())
    run.measured("the wobble's sag", LAP_HEIGHTS[2] - heights[lowest], "m", at=lap.start + lowest).within(1.5, 2.5)
    catch = heights[lowest:].max() - heights[lowest]
    run.measured("its catch", catch, "m", at=lap.start + lowest).at_least(1)


@criteria.each_run()
def the_bank_comes_from_the_path(run: Expectation) -> None:
    seen = RunMeasurements(run)
    circuits, bank = seen.during("circuits"), seen.of_runner("hpr")[:, 2]
    steps = np.diff(seen.of_runner("position")[circuits.start - 2 : circuits.stop].astype(np.float64), axis=0)
    turn = short_way(np.diff(np.degrees(np.arctan2(steps[:, 0], steps[:, 1]))))
    to_the_right = np.radians(turn) * np.hypot(*steps[1:, :2].T) * RATE**2  # m/s²
    run.measured("the lean into the turn", bank[circuits] * np.sign(to_the_right), "°", at=circuits.start).at_least(5)
    follows = np.corrcoef(bank[circuits], to_the_right)[0, 1]
    run.measured("its correlation with lateral load", follows, at=circuits.start).at_least(0.7)
    ranges = [np.ptp(bank[lap]) for lap in seen.laps]
    run.measured("its range in a lap", ranges, "°", at=[lap.start for lap in seen.laps]).at_least(6)


def _middle(lap: Ticks) -> Ticks:
    """Return the middle of a lap, away from the transitions between laps."""
    margin = (lap.stop - lap.start) // 4
    return slice(lap.start + margin, lap.stop - margin)


def _by_angle(seen: RunMeasurements) -> Array:
    """Return the radius and height at every ten degrees."""
    circuits = seen.during("circuits")
    angle = seen.angle(circuits)
    marks, turned = np.arange(0, 4 * 360, 10), np.abs(angle - angle[0])
    return np.array([np.interp(marks, turned, values) for values in (seen.radius[circuits], seen.path[circuits, 2])])
