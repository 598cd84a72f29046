"""The criteria that every heat must meet."""

import numpy as np

from beats import RATE, Criteria, Expectation
from scenes.marbles.course import FINISH, RADIUS, Array
from scenes.marbles.story import SLOW

criteria = Criteria()


def ticks_of(run: Expectation, first: str, last: str) -> Array:
    spans = {span.name: span for span in run.record.beats}
    return np.arange(spans[first].start, spans[last].end)


@criteria.whole_take()
def no_heat_is_abandoned(take: Expectation) -> None:
    for run in take.runs():
        run.that(run.record.outcome != "aborted", "the heat to go on", run.record.reason, at=run.record.end)


@criteria.each_run()
def nothing_moves_before_the_start(run: Expectation) -> None:
    run.cue("count").times(3).precedes("go")
    run.channel("race.speed").during("countdown").within(0, 0)


@criteria.each_run()
def the_first_over_the_line_wins_in_slow_motion(run: Expectation) -> None:
    winner, take = run.cue("winner").once().first, run.take
    before, after = take["marbles.along"][winner.tick - 1 : winner.tick + 1]
    run.that(
        before.max() < FINISH + 1e-4 <= after[winner["marble"]] + 2e-4, "the winner to cross first", at=winner.tick
    )
    scale = np.diff(take["time.game"][winner.tick - RATE // 2 : winner.tick + RATE]) * RATE
    run.measured("the time scale at the line", scale, at=winner.tick - RATE // 2).at_most(SLOW + 1e-6)


@criteria.each_run()
def no_marble_stalls(run: Expectation) -> None:
    ticks = ticks_of(run, "race", "run_in")[2 * RATE :: RATE]
    along, times = run.take["marbles.along"][ticks], run.take["time.game"][ticks]
    speeds = np.where(along[1:] < FINISH, np.diff(along, axis=0) / np.diff(times)[:, None], np.inf).min(axis=1)
    run.measured(
        "the slowest marble's speed", speeds[np.isfinite(speeds)], "m/s", at=ticks[1:][np.isfinite(speeds)]
    ).at_least(4)


@criteria.each_run()
def the_subject_is_handed_over_without_whipping_about(run: Expectation) -> None:
    ticks, take = ticks_of(run, "race", "finish"), run.take
    changes = ticks[1:][np.diff(take["race.followed"][ticks]) != 0]
    run.measured("the time on a subject", np.diff(changes) / RATE, "s", at=changes[1:]).at_least(0.5)
    along = take["marbles.along"][ticks[RATE:]]
    behind = along.max(axis=1) - along[np.arange(len(along)), take["race.followed"][ticks[RATE:]]]
    run.measured("the subject's distance behind the leader", behind, "m", at=ticks[RATE:]).at_most(3)
    if take.log.pilot:  # a person may turn the view as fast as they like
        turns = (np.diff(take["camera.hpr"][ticks], axis=0) + 180) % 360 - 180
        run.measured("the camera's turn", np.abs(turns) * RATE, "°/s", at=ticks[1:]).at_most(50)


@criteria.each_run(pilots=["idle"])
def the_leader_is_in_frame_and_no_marble_hides_it(run: Expectation) -> None:
    ticks, take = ticks_of(run, "race", "finish")[RATE::6], run.take
    offsets = take["marbles.position"][ticks] - take["camera.position"][ticks, None]
    to_leader = offsets[np.arange(len(ticks)), take["marbles.along"][ticks].argmax(axis=1)]
    distance = np.linalg.norm(to_leader, axis=1, keepdims=True)
    depths = np.einsum("tmi,ti->tm", offsets, to_leader / distance)
    misses = np.sqrt(np.maximum((offsets**2).sum(axis=2) - depths**2, 0))
    nearest = np.where(depths < distance - 1e-3, misses, 9.0).min(axis=1)
    run.measured("the nearest marble to the line of sight", nearest, "m", at=ticks).at_least(RADIUS / 2)

    heading, pitch, _ = np.radians(take["camera.hpr"][ticks]).T
    ahead = np.column_stack([-np.sin(heading) * np.cos(pitch), np.cos(heading) * np.cos(pitch), np.sin(pitch)])
    off = np.degrees(np.arccos(np.clip((ahead * to_leader / distance).sum(axis=1), -1, 1)))
    run.measured("the leader's angle from mid-frame", off, "°", at=ticks).at_most(30)
