"""Criteria for runs that go wrong, and for the pilots that make them go wrong."""

import numpy as np

from actors.geometry import lengths, rotations
from beats import RATE, Criteria, Expectation, Take
from scenes.hoth import tuning
from scenes.hoth.criteria.measurements import RunMeasurements, bolts_by, degrees_between
from scenes.hoth.setting import CraftState, WalkerState

criteria = Criteria()

FORMS_AGAIN = (tuning.GAP_AFTER_ABORT - 0.1, tuning.GAP_AFTER_ABORT + 2)  # s after an abort


@criteria.each_run("aborted")
def only_a_ram_aborts_and_the_run_forms_again(run: Expectation) -> None:
    seen, take = RunMeasurements(run), run.take
    end, beat = seen.record.end, seen.record.beats[-1].name
    run.that(beat in ("answer", "thread", "circuits", "bind"), "an abort in beats 2 to 5", f"it was in {beat}", at=end)
    apart = lengths(take["player.position"][end] - seen.of_runner("position")[end])
    run.measured("the player from the runner", apart, "m", at=end).at_most(2 * seen.setting.speeder.radius + 0.01)
    run.cue("abort").once().precedes("transmission", key="abort", by=0)
    run.claims_given_back()
    following = next((each.start for each in take.runs if each.start > end), None)
    if following is not None or end + FORMS_AGAIN[1] * RATE < take.ticks:
        wait = ((following or take.ticks) - end) / RATE
        run.measured("the wait for the next run", wait, "s", at=end).within(*FORMS_AGAIN)
        after = slice(end, end + RATE)
        run.that((seen.of_runner("state")[after] == CraftState.FLYING).all(), "the runner to survive", at=end)
        is_walking = seen.of_target("state")[after] == WalkerState.WALKING
        run.measured(
            "the walker's pace after it", np.diff(seen.of_target("march")[after, 1]) * RATE, "m/s", at=end
        ).at_least(1.8)
        run.that(is_walking.all(), "the walker to walk on", at=end)


@criteria.each_run()
def no_ram_before_the_release_goes_unpunished(run: Expectation) -> None:
    seen = RunMeasurements(run)
    towing = seen.during("answer", "bind")
    apart = lengths(run.take["player.position"] - seen.of_runner("position")) - 2 * seen.setting.speeder.radius
    ticks = towing.start + 1 + np.flatnonzero(run.take["player.state"][towing][1:] == CraftState.FLYING)
    run.measured("the player's room from the runner", apart[ticks], "m", at=ticks).at_least(0)


@criteria.each_run(pilots=["cover"])
def cover_keeps_the_action_in_view_with_hands_off_at_times(run: Expectation) -> None:
    seen, take = RunMeasurements(run), run.take
    action, to_walker = seen.during("thread", "kill_shot"), seen.of_target("hull") - take["camera.position"]
    run.measured("cover's median range", np.median(lengths(to_walker[action])), "m", at=action.start).within(60, 200)
    in_view = np.mean(degrees_between(rotations(take["camera.hpr"][action])[:, 1], to_walker[action]) < 35)
    run.measured("the share of the action in view", in_view, at=action.start).at_least(0.7)
    shown = np.abs(take["camera.bias"][seen.during("answer", "kill_shot")]).max()
    run.measured("the most bias that shows", shown, "°").at_least(min(3, tuning.MOST_BIAS / 2))


@criteria.whole_take(pilots=["idle"])
def idle_touches_nothing(game: Expectation) -> None:
    for control in ("stick", "look", "fire", "brake", "boost", "watch"):
        game.channel(f"input.{control}").within(0, 0)


@criteria.each_run(pilots=["distant"])
def distant_stays_about_300_m_away(run: Expectation) -> None:
    seen = RunMeasurements(run)
    action = seen.during("circuits", "kill_shot")
    distance = lengths(seen.of_target("position") - run.take["player.position"])[action]
    has_room = lengths(seen.of_target("march")[action.start]) + 300 < seen.setting.field.radius  # or it is turned back
    run.measured("distant's median range", np.median(distance), "m", at=action.start).within(
        260 if has_room else 150, 340
    )


@criteria.whole_take(pilots=["rammer"])
def the_rammer_rams_once_in_the_circuits(game: Expectation) -> None:
    if any(run.outcome != "running" for run in game.take.runs):
        game.run(0).cue("abort").during("circuits").follows("player_hit", cause="ram", by=0)
        game.cue("abort").once()


@criteria.each_run(pilots=["underfoot"])
def underfoot_is_crushed(run: Expectation) -> None:
    run.cue("player_hit", cause="crush").once().follows(
        "telegraph", by=(tuning.FAILED_STRIDE, tuning.FAILED_STRIDE + tuning.COLLAPSE + 0.5)
    ).precedes("downed", actor="player", by=0)


@criteria.each_run(pilots=["strafer"])
def the_strafer_strikes_only_sparks(run: Expectation) -> None:
    seen, take = RunMeasurements(run), run.take
    mine = {cue["number"] for cue in bolts_by(take, "player", slice(0, take.ticks))}
    hits = [cue for cue in take.cues_named("impact") if cue["number"] in mine and cue["surface"] == "armour"]
    ticks = np.array([cue.tick for cue in hits if lengths(cue["position"] - seen.of_target("hull")[cue.tick]) < 20])
    fall, fireball = seen.during("failed_stride", "collapse"), seen.cue("fireball").tick
    spells = {
        "before": (seen.record.start, fall.start),
        "during": (fall.start, fall.stop),
        "after": (fall.stop, fireball),
    }
    for name, (start, stop) in spells.items():
        run.measured(f"hits {name} the fall", np.sum((start <= ticks) & (ticks < stop)), at=start).at_least(1)


@criteria.rare_path
def abort(take: Take) -> int:
    return len(take.cues_named("abort"))
