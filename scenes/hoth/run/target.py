"""The walker's part: it watches the runner, fires behind it, is bound, trips, and burns."""

import math

import numpy as np

from actors.geometry import Point, along, bearing, between, elevation, lengths, short_way
from actors.walker import collapse
from actors.walker.build import FORELEGS
from actors.walker.gait import gait_of
from beats import RATE, TICK, Run
from scenes.hoth import tuning
from scenes.hoth.battle import gunfire, walker_guns
from scenes.hoth.run import flying
from scenes.hoth.run.roles import runner, target
from scenes.hoth.setting import WalkerState

GLANCE = 0.12  # s that the head leads the runner by, to make up for its own slowness
CHASE_GAP = 0.42  # s between shots
CHASE_LAG = 11  # ticks; bolts go through where the runner was this long ago
CHASE_ARC = 75.0  # degrees either side of the march
CHASE_ROOM = 3.2  # m by which a bolt must miss
STRIKE_SHAKE, SLUMP_SHAKE, FIREBALL_SHAKE = 2.4, 1.5, 1.6  # degrees
SHAKE_REACH = 480.0  # m


def watch_runner(run: Run) -> None:
    """While the runner is behind, the head goes round to the side where it will come out."""
    walker, flight = target(run).walker, runner(run).flight
    dx, dy, dz = between(walker.origin, along(flight.position, flight.forward, flight.speed * GLANCE))
    yaw = bearing(dx, dy)
    if dy < 0 and run.beat != "answer":
        yaw = -flying.laps(run).side * walker.build.yaw_limit
    walker.head.look(yaw, elevation(dx, dy - walker.build.head_reach, dz - walker.build.head_height))


def chase_with_fire(run: Run) -> None:
    """From lap 2 on, fire bolts across the runner's wake. Hold any that the plan says would come close."""
    slot, rail, now = target(run), flying.rail(run), run.sequencer.game_time
    if now < slot.fires_at or flying.laps_flown(run) < 1:
        return
    walker, aim = slot.walker, rail.point(rail.flown - CHASE_LAG)
    toward = bearing(aim[0] - walker.x, aim[1] - walker.y)
    if abs(toward) > CHASE_ARC or abs(short_way(toward - walker.head.yaw)) > CHASE_ARC / 2:
        return
    muzzle, ahead = walker.muzzle, rail.points[rail.flown - 1 : rail.flown + RATE // 4] + walker.origin
    way = np.array(between(muzzle, aim)) / math.dist(muzzle, aim)
    if lengths(np.cross(ahead - muzzle, way)).min() > CHASE_ROOM:
        slot.fires_at = now + CHASE_GAP
        gunfire.fire(run.world, run.sequencer, slot.name, muzzle, aim, walker_guns.BOLT_SPEED)


def level_head(run: Run) -> None:
    target(run).walker.head.look(0.0, 0.0)


def bound_leg_swings(run: Run) -> bool:
    """Return whether a foreleg lifted on this tick, according to the live gait."""
    walker = target(run).walker
    return any(gait_of(walker.build).has_lifted(leg, walker.y_before, walker.y) for leg in FORELEGS)


def longest_bind(run: Run) -> float:
    """Return the bind's time limit, which scales with the gait's cycle."""
    walker = target(run).walker
    return tuning.LONGEST_BIND / max(min(walker.pace, walker.wanted_pace), TICK)


def warn(run: Run) -> None:
    target(run).walker.head.look(0.0, collapse.WARNING_PITCH)


def snag(run: Run) -> None:
    target(run).walker.stop_dead()


def lurch(run: Run) -> None:
    strain = (run.elapsed - tuning.SNAG_AT) / (tuning.FAILED_STRIDE - tuning.SNAG_AT)
    target(run).walker.fall = collapse.TOPPLING * min(max(strain, 0.0), 1.0) ** 1.5


def topple(run: Run) -> None:
    slot = target(run)
    slot.state = WalkerState.FALLING
    slot.walker.fall_to(collapse.TOPPLING + run.u)


def strike(run: Run) -> None:
    _shake(run, STRIKE_SHAKE)


def settle(run: Run) -> None:
    target(run).walker.fall_to(collapse.CHIN_DOWN + min(run.elapsed / tuning.SETTLING, 1.0))


def hull_is_down(run: Run) -> bool:
    return target(run).walker.fall >= collapse.HULL_DOWN


def slump(run: Run) -> None:
    _shake(run, SLUMP_SHAKE)


def burn(run: Run) -> None:
    target(run).state = WalkerState.WRECK
    _shake(run, FIREBALL_SHAKE)


def chin(run: Run) -> Point:
    x, y, z = target(run).walker.pose().chin[0].tolist()
    return x, y, z


def hull(run: Run) -> Point:
    return target(run).walker.hull_centre


def forelegs(run: Run) -> Point:
    walker = target(run).walker
    return along(walker.origin, (0.0, walker.build.hip_reach, walker.build.bone * 0.7), 1.0)


def _shake(run: Run, degrees: float) -> None:
    world = run.world
    world.director.shake.jolt(degrees, math.dist(world.view.position, target(run).walker.origin), SHAKE_REACH)
