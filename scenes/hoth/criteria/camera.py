"""Criteria for the player's camera, and for what the director adds to it."""

import numpy as np

from actors.geometry import Array, lengths, short_way
from beats import RATE, Criteria, Expectation, Take
from scenes.hoth.criteria.measurements import RunMeasurements, height, room_from_walkers, stretches
from scenes.hoth.tuning import BIAS_RATE, MOST_BIAS

criteria = Criteria()


@criteria.whole_take()
def the_camera_stays_on_its_arm_and_in_the_open(game: Expectation) -> None:
    take = game.take
    eye = take["camera.position"]
    game.measured("the arm's median length", np.median(lengths(eye - take["player.position"])), "m").within(10.9, 11.1)
    game.measured("the lens above the snow", height(take, eye), "m").at_least(0.3)
    game.measured("the lens from a walker", room_from_walkers(take, eye), "m").at_least(0)


@criteria.whole_take()
def the_bias_is_small_slow_and_gives_way(game: Expectation) -> None:
    bias = game.take["camera.bias"]
    game.measured("the bias", bias, "°").within(-MOST_BIAS, MOST_BIAS)
    game.measured("its rate", np.abs(np.diff(bias, prepend=bias[0])) * RATE, "°/s").at_most(BIAS_RATE + 0.01)
    is_overridden = _hands_on(game.take) | ~game.take["input.bias"]
    for start, stop in stretches(is_overridden):
        if stop - start >= 0.6 * RATE and abs(bias[start - 1]) > 1:
            left = np.abs(bias[start + round(0.6 * RATE) - 1 : stop]).max() / abs(bias[start - 1])
            game.measured("the share left after 0.6 s of input", left, at=start).at_most(0.1)


@criteria.each_run()
def the_bias_leans_toward_the_subject_and_leaves_the_laps_alone(run: Expectation) -> None:
    seen, take = RunMeasurements(run), run.take
    bias, circuits, falling = take["camera.bias"], seen.during("circuits"), seen.during("bind", "kill_shot")
    free = slice(circuits.start + round(1.5 * RATE), circuits.stop)
    run.measured("the bias in the laps", bias[free], "°", at=free.start).within(-0.1, 0.1)
    dx, dy, _ = (seen.of_target("hull") - take["camera.position"])[falling].T
    turn = short_way(np.degrees(np.arctan2(-dx, dy)) - take["camera.hpr"][falling, 0] + bias[falling])
    is_left_alone = ~_hands_on(take)[falling] & take["input.bias"][falling]
    for side in (1, -1):
        for start, stop in stretches(is_left_alone & (side * turn > MOST_BIAS) & (side * turn < 140)):
            if stop - start > 2 * RATE:
                tick = falling.start + stop - 1
                run.measured("the bias after 2 s hands off", side * bias[tick], "°", at=tick).at_least(0.8 * MOST_BIAS)


@criteria.each_run()
def the_focus_is_on_the_walker_when_it_trips(run: Expectation) -> None:
    seen = RunMeasurements(run)
    tick = seen.during("failed_stride").start
    share = run.take["camera.focus"][tick] / lengths(seen.of_target("hull")[tick] - run.take["camera.position"][tick])
    run.measured("the focus over the walker's distance", share, at=tick).within(0.9, 1.1)


def _hands_on(take: Take) -> Array:
    is_steering = np.logical_or(take["input.stick"].any(axis=1), take["input.look"].any(axis=1))
    return is_steering | take["input.watch"] if "input.watch" in take else is_steering
