"""The killcam, beat by beat. Every length is in the viewer's seconds, since game time is all but stopped."""

from functools import partial

from panda3d.core import LVector3d

from beats import Beat, Run, Sequence, Track, cue
from beats.story.cues import Placed
from director.camera import PlayerView, Rail, look_at
from scenes.killcam.world import BLEND_BACK, MUZZLE, STAYS_DOWN, Drone

SLOW, SLOWEST = 0.2, 0.05
SLOWING, RECOVERING = Track({0: 1, 1: SLOW}, ease="out"), Track({0: SLOW, 1: 1}, ease="in")
ROLES = ("first", "second", "last")
VICTIMS = dict(zip(("first_shot", "second_shot", "ride"), ROLES, strict=True))

# The points are metres right of, ahead of and above the bullet.
RIDE = Rail({0: (0.6, -1.9, 0.25), 0.4: (0.8, -1.35, 0), 0.7: (1.1, -1.7, -0.05), 1: (3, -4, -0.3)},
            relative=True, ease="linear", fov=40, at=(-0.4, -0.13))  # fmt: skip
PULL_BACK = Rail([(3, -4, -0.3), (7.5, -5, 0.4)], relative=True, ease="out", fov=40)


def victim_name(run: Run) -> str:
    return run.cast[VICTIMS[run.beat]]


def victim(run: Run) -> Drone:
    return run.world.drones[victim_name(run)]


def fire(run: Run) -> None:
    world = run.world
    bearing = look_at(world.player.position, victim(run).position).hpr[0]
    world.twist = bearing - world.player.heading
    world.bullet_from = LVector3d(*world.player._replace(heading=bearing).point(*MUZZLE))
    world.bullet_to = LVector3d(victim(run).position)
    world.bullets, world.is_bullet_out = world.bullets + 1, True


def fly(run: Run) -> None:
    run.world.bullet = run.world.bullet_from + (victim(run).position - run.world.bullet_from) * run.u


def kill(run: Run) -> None:
    victim(run).age, run.world.is_bullet_out = -STAYS_DOWN, False


def holster(run: Run) -> None:
    run.world.marks, run.world.is_bullet_out = [], False


def is_interrupted(run: Run) -> bool:
    return run.world.was_hit or run.world.gave_up


def bullet(run: Run) -> LVector3d:
    return run.world.bullet


SHOT: Placed = {
    0: cue("shot", position=bullet),
    1: cue("kill", do=kill, actor=victim_name, position=bullet),
}
Timed = partial(Beat, viewer_time=True)

# fmt: off
killcam = Sequence(
    "killcam",
    Timed("slow", 0.7, time_scale=lambda run: SLOWING.at(run.u), subject="first", cues={0: "time_slows"}),
    Timed("first_shot", 0.9, time_scale=SLOW, subject="first", enter=fire, act=fly, cues=SHOT),
    Timed("second_shot", 0.9, time_scale=SLOW, subject="second", enter=fire, act=fly, cues=SHOT),
    Timed("ride", 3, time_scale=SLOWEST, subject="bullet", shot=RIDE, blend=0.45, enter=fire, act=fly,
          cues={**SHOT, 0.4: cue("whistle", position=bullet)}),
    Timed("burst", 2, time_scale=SLOW, subject="bullet", shot=PULL_BACK, blend=0.5, cues={0: "all_down"}),
    Timed("recover", BLEND_BACK, time_scale=lambda run: RECOVERING.at(run.u), shot=PlayerView(),
          cues={0: cue("time_resumes", do=holster)}),

    cast=lambda run: dict(zip(ROLES, run.world.marks, strict=True)),
    claims=["player", "drones.respawn"],
    start_if=lambda run: len(run.world.marks) == len(ROLES),
    abort_if=is_interrupted, on_abort=cue("interrupted", do=holster),
    retry_after=0, repeat_after=0,
)
# fmt: on
