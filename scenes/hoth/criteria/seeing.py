"""The player sees it happen. This is measured from the recorded cameras and from where things really were."""

import numpy as np

from actors.geometry import Array, lengths, rotations
from beats import RATE, Criteria, Expectation, Take
from beats.simulation.presentation import INSET_ASPECT, INSET_CHANNEL, INSET_HEIGHT
from scenes.hoth.criteria.measurements import RunMeasurements, Ticks, height, stretches
from scenes.hoth.setting import CraftState, Setting

criteria = Criteria()

PIXELS, ASPECT = 1080, 16 / 9  # the height and shape of the picture that is judged
SMALLEST_WALKER = 100  # pixels high; a smaller one counts as unseen
SEEN_THROUGH = 0.9  # the fraction of a moment's ticks on which it must be in the picture
INSTANT = round(0.3 * RATE)  # ticks from a cue for which it must be in the picture
NOVICES = ("novice", "novice_sooner", "novice_later")
THREAD = ("thread", "harpoon")
THE_REST = ("lap 1", "lap 2", "lap 3", "lap 4", "snag", "chin strike", "fireball")


def moments(seen: RunMeasurements) -> dict[str, tuple[Ticks, list[Array]]]:
    """For each thing to see, its ticks and the points that must be in the picture on them."""
    runner, legs = seen.of_runner("position"), seen.of_target("position") + np.array([0, 0, seen.setting.walker.bone])
    flown = {"thread": seen.during("thread")} | {f"lap {n}": lap for n, lap in enumerate(seen.laps, 1)}
    found = {name: (ticks, [runner[ticks], legs[ticks]]) for name, ticks in flown.items()}
    harpoon = slice(seen.cue("harpoon_fire").tick, seen.cue("harpoon_bite").tick + 1)
    found["harpoon"] = harpoon, [runner[harpoon], np.array(seen.cue("harpoon_bite")["position"])]
    for name in "snag", "chin strike", "fireball":
        cue = seen.cue(name.replace(" ", "_"))
        found[name] = slice(cue.tick, min(cue.tick + INSTANT, seen.take.ticks)), [np.array(cue["position"])]
    return found


def fractions_seen(run: Expectation, names: tuple[str, ...], *, with_the_inset: bool) -> list[float]:
    """For each named moment, the fraction of its ticks on which the player could see it."""
    seen, take, fractions = RunMeasurements(run), run.take, []
    for ticks, points in map(moments(seen).__getitem__, names):
        hull = seen.of_target("hull")[ticks]
        is_seen = _shows(take, "camera", ticks, points, hull, PIXELS, ASPECT)
        if with_the_inset and (is_wanted := take[INSET_CHANNEL][ticks] & ~is_seen).any():
            is_seen |= is_wanted & _shows(take, "cinematic", ticks, points, hull, PIXELS * INSET_HEIGHT, INSET_ASPECT)
        fractions.append(float(is_seen.mean()))
    return fractions


def _shows(
    take: Take, camera: str, ticks: Ticks, points: list[Array], hull: Array, pixels: float, aspect: float
) -> Array:
    eye, hpr, fov = (take.rows(f"{camera}.{part}", ticks.start, ticks.stop) for part in ("position", "hpr", "fov"))
    axes, spread = rotations(hpr), np.tan(np.radians(fov) / 2)
    is_shown = Setting.of(take).walker.height * pixels / (2 * spread * lengths(hull - eye)) >= SMALLEST_WALKER
    for point in points:
        right, ahead, up = np.einsum("tij,tj->it", axes, point - eye)
        is_shown &= (np.abs(right) < ahead * spread * aspect) & (np.abs(up) < ahead * spread)
    return is_shown


def _require_seen(
    share: float,
    pilot: str,
    title: str,
    names: tuple[str, ...],
    *,
    with_the_inset: bool = False,
    first_only: bool = False,
) -> None:
    """State that `pilot` sees every one of `names` in `share` of its runs, or of its games' first runs."""

    def sees_them_all(run: Expectation) -> bool:
        return min(fractions_seen(run, names, with_the_inset=with_the_inset)) >= SEEN_THROUGH

    sees_them_all.__name__ = f"{pilot} has {title}"
    criteria.in_most_runs(share, pilots=[pilot], first_only=first_only)(sees_them_all)


# Only the first run is approached from afar. A later one begins near the player, who may need the inset for all of it.
for novice in NOVICES:
    _require_seen(0.8, novice, "the first thread and harpoon in the main view", THREAD, first_only=True)
    _require_seen(0.9, novice, "every harpoon in the main view or the inset", ("harpoon",), with_the_inset=True)
    _require_seen(0.9, novice, "the laps and the fall in the main view or the inset", THE_REST, with_the_inset=True)
_require_seen(0.9, "learner", "the thread and the harpoon in the main view", THREAD)
_require_seen(0.9, "learner", "the laps and the fall in the main view", THE_REST)


@criteria.whole_take(pilots=["idle"])
def carrying_straight_on_the_player_starts_low_and_sees_the_first_thread(game: Expectation) -> None:
    take = game.take
    start = height(take, take["player.position"][0])
    game.measured("the player's height at the start", start, "m").at_most(Setting.of(take).walker.height)
    if take.runs and take.runs[0].outcome == "completed":
        fractions = fractions_seen(game.run(0), THREAD, with_the_inset=False)
        game.measured("the fraction of it in view", fractions, at=[take.runs[0].start] * 2).at_least(SEEN_THROUGH)


@criteria.each_run()
def each_callout_prompts_watch_and_the_inset_keeps_to_the_run(run: Expectation) -> None:
    run.cue("prompt", action="watch").once().follows("callout", by=0)
    seen, shown = RunMeasurements(run), run.take[INSET_CHANNEL]
    action, after = seen.during("answer", "kill_shot"), seen.record.end + 4 * RATE
    run.that(not shown[seen.during("order")].any(), "no inset under the order", at=seen.record.start)
    run.that(not shown[after : after + RATE].any(), "the inset to close after the kill", at=seen.record.end)
    for start, stop in stretches(shown[action.start : after]):
        if action.start + stop < action.stop:
            run.measured("the inset's stay", (stop - start) / RATE, "s", at=action.start + start).at_least(0.9)


@criteria.whole_take(pilots=["cover", "learner"])
def hands_off_watch_flies_a_safe_circle(game: Expectation) -> None:
    take = game.take
    is_circling = take["input.watch"] & ~take["input.stick"].any(axis=1) & (take["player.state"] == CraftState.FLYING)
    for start, stop in stretches(is_circling):
        settled = start + RATE  # it may have been pressed a moment before a collision
        bumps = [cue for cue in take.cues_named("player_hit") if settled < cue.tick <= stop and cue["cause"] != "bolt"]
        game.that(not bumps, "the craft to run into nothing", "it did", at=bumps[0].tick if bumps else start)
