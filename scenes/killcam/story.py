"""The killcam, beat by beat. Every length is in the viewer's seconds, since game time is all but stopped."""

from functools import partial

from panda3d.core import LVector3d

from beats import Beat, Run, Sequence, Track, cue
from beats.story.cues import Placed
from director.camera import look_at
from scenes.killcam.camera import BURST, RIDE, pull_back, ride_the_bullet
from scenes.killcam.world import BLEND_BACK, MUZZLE, STAYS_DOWN, Drone

SLOW, SLOWEST = 0.2, 0.05
SLOWING, RECOVERING = Track({0: 1, 1: SLOW}, ease="out"), Track({0: SLOW, 1: 1}, ease="in")
ROLES = ("first", "second", "last")


def victim(run: Run) -> Drone:
    return run.world.drones[run.subject]


def fire(run: Run) -> None:
    world = run.world
    bearing = look_at(world.player.position, victim(run).position).hpr[0]
    world.twist = bearing - world.player.heading
    world.bullet_from = LVector3d(*world.player._replace(heading=bearing).point(*MUZZLE))
    world.bullets, world.is_bullet_out = world.bullets + 1, True


def fly(run: Run) -> None:
    run.world.bullet = run.world.bullet_from + (victim(run).position - run.world.bullet_from) * run.u


def kill(run: Run) -> None:
    victim(run).age, run.world.is_bullet_out = -STAYS_DOWN, False
    if not run.is_skipping:
        run.world.director.shake.jolt(0.5)


def holster(run: Run) -> None:
    run.world.marks, run.world.is_bullet_out = [], False


def is_interrupted(run: Run) -> bool:
    return run.world.was_hit or run.world.gave_up


def bullet(run: Run) -> LVector3d:
    return run.world.bullet


SHOT: Placed = {
    0: cue("shot", position=bullet),
    1: cue("kill", do=kill, actor=lambda run: run.subject, position=bullet),
}
Timed = partial(Beat, viewer_time=True)

# fmt: off
killcam = Sequence(
    "killcam",
    Timed("slow", 0.7, time_scale=lambda run: SLOWING.at(run.u), subject="first", cues={0: "time_slows"}),
    Timed("first_shot", 0.9, time_scale=SLOW, subject="first", enter=fire, act=fly, cues=SHOT),
    Timed("second_shot", 0.9, time_scale=SLOW, subject="second", enter=fire, act=fly, cues=SHOT),
    Timed("ride", RIDE, time_scale=SLOWEST, subject="last", enter=fire, act=[fly, ride_the_bullet],
          claims=["camera"], cues={**SHOT, 0.4: cue("whistle", position=bullet)}),
    Timed("burst", BURST, time_scale=SLOW, subject="last", act=pull_back, claims=["camera"], cues={0: "all_down"}),
    Timed("recover", BLEND_BACK, time_scale=lambda run: RECOVERING.at(run.u),
          cues={0: cue("time_resumes", do=holster)}),

    cast=lambda run: dict(zip(ROLES, run.world.marks, strict=True)),
    claims=["player", "drones.respawn"],
    start_if=lambda run: len(run.world.marks) == len(ROLES),
    abort_if=is_interrupted, on_abort=cue("interrupted", do=holster),
    retry_after=0, repeat_after=0,
)
# fmt: on
