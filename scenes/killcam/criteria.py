"""The criteria that every take of the killcam must meet."""

import numpy as np

from beats import RATE, Criteria, Expectation
from scenes.killcam.story import SLOW, VICTIMS
from scenes.killcam.world import BLEND_BACK

criteria = Criteria()
SETTLES = round(BLEND_BACK * RATE) + 1  # ticks


@criteria.each_run()
def three_shots_resolve_in_the_order_marked(run: Expectation) -> None:
    for beat, role in VICTIMS.items():
        drone = run.record.cast[role]
        kill = run.cue("kill", actor=drone).once().during(beat).follows("shot").first
        run.that(not run.take[f"{drone}.is_up"][kill.tick], f"{drone} to be down", at=kill.tick)


@criteria.each_run(pilots=["sharp", "rooted"])
def time_slows(run: Expectation) -> None:
    scale = np.diff(run.take["time.game"]) * RATE
    run.measured("the time scale", scale, at=0).during("first_shot", "burst").at_most(SLOW + 1e-6)


@criteria.each_run(pilots=["sharp", "rooted"])
def the_camera_rides_the_last_bullet_in(run: Expectation) -> None:
    apart = np.linalg.norm(run.take["camera.position"] - run.take["bullet.position"], axis=1)
    ticks = np.flatnonzero(run.take["camera.taken"] == 1)
    run.measured("the distance from lens to bullet", apart[ticks], "m", at=ticks).during("ride").at_most(5.1)


@criteria.whole_take()
def the_camera_never_jumps(take: Expectation) -> None:
    speed = np.linalg.norm(np.diff(take.take["camera.position"], axis=0), axis=1) * RATE
    take.measured("the lens's speed", speed, "m/s").at_most(50)


def is_restored(run: Expectation) -> None:
    take, end = run.take, run.record.end
    run.claims_given_back()
    if end + SETTLES < take.ticks:
        run.measured("the time scale", np.diff(take["time.game"][end : end + 2]) * RATE, at=end).within(1, 1)
        apart = np.linalg.norm(take["camera.position"][end + SETTLES] - take["shoulder.position"][end + SETTLES])
        run.measured("the distance from the player's view", apart, "m", at=end + SETTLES).at_most(0)


@criteria.each_run()
def time_and_camera_come_back(run: Expectation) -> None:
    is_restored(run)


@criteria.each_run("aborted")
def time_and_camera_come_back_after_an_abort(run: Expectation) -> None:
    is_restored(run)
