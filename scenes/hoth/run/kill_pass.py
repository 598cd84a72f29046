"""Plans the way from the release to the kill: out and up, round, in on the neck, and away."""

import math

import numpy as np

from actors.aircraft.flight import Flight
from actors.aircraft.paths import Goal, Limits, Pillar, join
from actors.geometry import Array, Point, along, between, direction, lengths, offsets_from_segments
from actors.walker import collapse
from actors.walker.skeleton import skeleton
from actors.walker.walker import Walker
from beats import RATE, TICK
from scenes.hoth import tuning
from scenes.hoth.battle.gunfire import CANNON_SPREAD
from scenes.hoth.setting import SPEEDER

LIMITS = Limits(slowest=23.0, fastest=70.0, lateral=69.0, total=100.0, lowest=3.0)
BEARINGS = (-105, -85, -65, -45, -25, 25, 45, 65, 85, 105)  # degrees off the march, from where the neck may be seen
RANGES = (30.0, 38.0, 46.0)  # m from the neck, at the end of the burst
DIVE = 13.0  # degrees
SPEED = 30.0  # m/s
STEADY = 0.1  # s of straight flight before the burst, and again after it
LANDING = 0.3  # s from the last shot to the end of the beat
AWAY = 0.6  # s of pulling out
PULL_OUT = 64.0  # m/s²
HULL_BERTH, FALL_SPREAD, WALKER_BERTH = 12.0, 11.0, 27.0  # m
LINE_OF_FIRE = 20.0  # m that the shot keeps from any other walker
NEAR_THE_NECK = 3.5  # m within which a shot must strike, and not on the hull or a sprawling leg


def strafe_at() -> float:
    """The seconds into the kill shot at which the runner opens fire. Its last shot lands just before the end."""
    return max(tuning.KILL_SHOT - tuning.BURST - LANDING, 0.0)


def neck_of(walker: Walker, fall: float, ahead: float = 0.0) -> Point:
    """Return where the neck is at `fall`, if the walker stops `ahead` metres further on."""
    march, level = np.array([[walker.x, walker.y + ahead]]), np.zeros((1, 3))
    pose, build = skeleton(walker.build, walker.terrain, march, np.array([fall]), level), walker.build
    x, y, z = pose.head[0].tolist()
    return along((x, y, z), direction(*pose.hpr[0, :2]), (build.hull_length / 2 - build.head_reach) / 2)


def plan_kill_pass(
    flight: Flight, walker: Walker, others: list[Walker], stops_in: float, fires_in: float, burst: float, seed: int
) -> Array:
    """World points, one a tick, until it has pulled out after a burst of `burst` seconds."""
    neck = neck_of(walker, collapse.AT_REST, walker.speed * stops_in)
    steps = round((fires_in - STEADY) * RATE)
    straight = burst + 2 * STEADY
    starts = [reach + SPEED * (burst + STEADY) for reach in RANGES]
    pillars = [Pillar(other.x, other.y + 4, WALKER_BERTH, other.speed) for other in others]
    goals = []
    fallen = Walker(walker.build, walker.terrain, walker.x, walker.y + walker.speed * stops_in, fall=collapse.AT_REST)
    guns = {each: along(neck, direction(each, DIVE), starts[-1]) for each in BEARINGS}
    exposed = [each for each in BEARINGS if _is_exposed(fallen, neck, each)]
    clear = [each for each in exposed if not _is_in_the_way(pillars, neck, guns[each])]
    for bearing in clear or exposed or BEARINGS:
        outward = direction(bearing, DIVE)
        inward = along((0.0, 0.0, 0.0), outward, -SPEED)
        goals += [Goal(steps, along(neck, outward, reach), inward, -reach / 200) for reach in starts]
    pillars.append(Pillar(walker.x, walker.y, HULL_BERTH, spread=FALL_SPREAD))
    found = join(flight.position, flight.velocity, goals, TICK, LIMITS, pillars, walker.terrain, seed)

    # It breaks up and toward the head's end of the wreck, which is the low one.
    forward = np.array(goals[found.goal].velocity) / SPEED
    sideways = np.cross(forward, (0.0, 0.0, math.copysign(1.0, -forward[0])))
    sideways /= np.linalg.norm(sideways)
    up = np.cross(sideways, forward)
    pull = 0.66 * sideways + 0.75 * up * np.sign(up[2])
    seconds = np.arange(1, round((straight + AWAY) * RATE))[:, None] * TICK
    turned, bend = np.maximum(seconds - straight, 0.0) * PULL_OUT / SPEED, SPEED**2 / PULL_OUT
    away = forward * (SPEED * np.minimum(seconds, straight) + bend * np.sin(turned)) + pull * bend * (
        1 - np.cos(turned)
    )
    return np.concatenate([found.points, found.points[-1] + away])


def _is_exposed(fallen: Walker, neck: Point, bearing: float) -> bool:
    """Whether the last shot reaches the neck from either cannon, at the nearest range, where they differ most."""
    nose = along(neck, direction(bearing, DIVE), RANGES[0] - SPEEDER.length / 2)
    guns = (along(nose, direction(bearing + 90, 0.0), side * 1.5 * CANNON_SPREAD) for side in (-1, 0, 1))
    return all(
        (1 - fallen.raycast(gun, between(gun, neck), is_marching=False)) * math.dist(gun, neck) < NEAR_THE_NECK
        for gun in guns
    )


def _is_in_the_way(pillars: list[Pillar], neck: Point, gun: Point) -> bool:
    places = np.array([(pillar.x, pillar.y) for pillar in pillars]).reshape(-1, 2)
    return bool((lengths(offsets_from_segments(places, np.array(neck[:2]), np.array(gun[:2]))) < LINE_OF_FIRE).any())
