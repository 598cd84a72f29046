"""Criteria for when runs happen, and who is cast."""

from itertools import zip_longest

import numpy as np

from actors.geometry import lengths
from beats import RATE, Criteria, Expectation, Take
from scenes.hoth.criteria.measurements import RunMeasurements, count_of, ranges, stretches
from scenes.hoth.setting import WALKERS, WINGMEN, WalkerState
from scenes.hoth.sound.clips import CLIPS
from scenes.hoth.tuning import LONGEST_ANSWER, LONGEST_GAP, SHORTEST_GAP, USUAL_GAP

criteria = Criteria()

CONTACT, WATCHING = 300.0, 250.0  # m from a walker
ORDER_WAITS = 5.0  # s, for a runner
WRECK_CAP = 3
AS_NEAR = 20.0  # m; two walkers whose ranges differ by less are equally near
REGROUPING = 15.0  # s from the clearing of a wreck to the run that it was holding up


@criteria.whole_take()
def the_order_goes_out_as_the_player_closes_on_the_line(game: Expectation) -> None:
    take = game.take
    order = take.runs[0].start if take.runs else take.ticks - 1
    contact = np.flatnonzero(ranges(take).min(axis=0) <= CONTACT)
    game.measured("the cable before the order", take["cable.walker"][: order + 1]).at_most(0)
    if len(contact):
        wait = game.measured("first contact to the order", (order - contact[0]) / RATE, "s", at=order)
        wait.at_most(ORDER_WAITS + 0.2)
    if take.runs:
        to_go = ranges(take, ticks=order).min() - CONTACT
        has_closed = ranges(take, ticks=max(order - RATE, 0)).min() - CONTACT > to_go
        game.that(has_closed or (contact <= order).any(), "no order until the player closes on the line", at=order)
        in_reach = take["player.speed"][: order + 1].max() * (take.log.clips["order"].seconds + LONGEST_ANSWER)
        game.measured(
            "the way to go at the order, over what the player can fly by the thread", to_go / in_reach
        ).at_most(1)
        game.that(take.runs[0].cast["runner"] == "rogue3", "Rogue 3 to fly first", take.runs[0].cast, at=order)
        game.cue("transmission", key="opening", video=True).once().precedes("transmission", key="order")
        fired_by = {cue["number"]: cue["by"] for cue in take.cues_named("bolt")}
        sparks = [cue for cue in game.cue("impact", surface="armour").cues if fired_by[cue["number"]] in WINGMEN]
        game.that(sparks and sparks[0].tick <= order, "the wingmen's blasters to fail before the order", at=order)


@criteria.whole_take(pilots=["cover", "novice", "learner", "idle", "distant", "underfoot", "strafer"])
def the_first_kill_comes_early(game: Expectation) -> None:
    take = game.take
    if take.log.clips["order"] == CLIPS["order"] and (take.seconds > 75 or take.cues_named("fireball")):
        kill = game.cue("fireball").first.tick
        game.measured("the time of the first kill", kill / RATE, "s", at=kill).at_most(75)


@criteria.whole_take()
def only_the_first_order_has_video(game: Expectation) -> None:
    for index, order in enumerate(game.cue("transmission", key="order").cues):
        game.that(order["video"] == (index == 0), "video on the first order alone", at=order.tick)


@criteria.whole_take()
def later_runs_keep_their_distance(game: Expectation) -> None:
    take = game.take
    is_full, is_watching = count_of(take, WalkerState.WRECK) >= WRECK_CAP, ranges(take).min(axis=0) <= WATCHING
    for last, following in zip_longest(take.runs, take.runs[1:]):
        opens, start = last.end + round(SHORTEST_GAP * RATE), following.start if following else take.ticks - 1
        if last.outcome != "completed" or (following is None and start < opens):
            continue
        game.measured("the gap between runs", (start - last.end) / RATE, "s", at=start).at_least(SHORTEST_GAP)
        full = np.flatnonzero(is_full[: start + 1])
        due = max(last.end + LONGEST_GAP * RATE, full[-1] + REGROUPING * RATE if len(full) else 0)
        game.measured("a run's lateness", (start - due) / RATE, "s", at=start).at_most(0)
        if following:
            game.that(not is_full[start], "no run while three wrecks lie on the field", at=start)
        if following and not is_watching[start]:
            visits = [stop - first for first, stop in stretches(is_watching[opens:start] & ~is_full[opens:start])]
            longest = max(visits, default=0) / RATE
            game.measured("a visit to a walker that set off no run", longest, "s", at=start).at_most(ORDER_WAITS)


@criteria.in_the_median_run(USUAL_GAP - 3, USUAL_GAP + 4, "s")
def the_median_gap_is_the_usual_one(run: Expectation) -> float | None:
    before = [each for each in run.take.runs if each.end <= run.record.start][-1:]
    return (run.record.start - before[0].end) / RATE if before and before[0].outcome == "completed" else None


@criteria.each_run()
def the_runner_is_within_reach_and_a_recast_comes_with_the_answer(run: Expectation) -> None:
    seen, recasts = RunMeasurements(run), run.cue("recast").cues
    first = WALKERS.index(recasts[0]["before"]["target"] if recasts else seen.target)
    run.measured("the runner's range when cast", ranges(run.take, seen.runner, seen.record.start)[first], "m").at_most(
        350
    )
    if (when_cast := ranges(run.take, ticks=seen.record.start)).min() <= WATCHING - AS_NEAR:
        detour = (when_cast[first] - when_cast.min()) / run.take["player.speed"][seen.record.start]
        run.measured("a close player's flight to the target, beyond that to the nearest", detour, "s").at_most(2)
    if recasts:
        tick = run.cue("recast").once().first.tick
        run.that(tick == seen.during("answer").start, "a recast to come as the answer begins", at=tick)


@criteria.in_most_runs(0.9, pilots=["cover", "novice", "learner", "idle"], first_only=True)
def the_first_target_is_the_walker_nearest_the_player_at_the_harpoon(run: Expectation) -> bool:
    seen = RunMeasurements(run)
    at_the_harpoon = ranges(run.take, ticks=seen.cue("harpoon_fire").tick)
    return bool(at_the_harpoon[WALKERS.index(seen.target)] <= at_the_harpoon.min() + AS_NEAR)


@criteria.in_most_runs(0.9, pilots=["cover"])
def flying_cover_the_player_sees_the_harpoon(run: Expectation) -> bool:
    seen = RunMeasurements(run)
    tick = seen.cue("harpoon_fire").tick
    return bool(lengths(run.take["player.position"][tick] - seen.of_target("position")[tick]) <= WATCHING)


@criteria.rare_path
def recast(take: Take) -> int:
    return len(take.cues_named("recast"))


@criteria.rare_path
def another_runner(take: Take) -> int:
    return sum(run.cast["runner"] != "rogue3" for run in take.runs)


@criteria.rare_path
def wreck_cap(take: Take) -> int:
    return len(list(stretches(count_of(take, WalkerState.WRECK) >= WRECK_CAP)))
