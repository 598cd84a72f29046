"""The cable's part: fired, wound, drawn tight, and let go or lost."""

import math

from actors.geometry import Point, along, between, smoothstep
from actors.walker.cable import Cable, contact_point, wind
from beats import Run
from scenes.hoth import tuning
from scenes.hoth.battle.world import World
from scenes.hoth.run import flying
from scenes.hoth.run.entry import HARPOON_AT, HARPOON_FLIGHT
from scenes.hoth.run.roles import runner, target

PAYING_OUT = 0.45  # slack, while the reel runs
RECOIL = 0.55  # s for the loose end to whip back
LOOSE_END = 5.0  # m from the leg, where it comes to lie
DROP = 1.4  # s for a lost cable to reach the snow


def fire_harpoon(run: Run) -> None:
    world: World = run.world
    world.cable, world.cabled = Cable(runner(run).flight.tail, slack=PAYING_OUT), target(run)
    world.strands, world.is_cable_lost, target(run).wraps = 0, False, flying.laps(run).side
    world.cable_cuts += 1


def tail(run: Run) -> Point:
    return runner(run).flight.tail


def anchor(run: Run) -> Point:
    """Return where the harpoon hits, on the far hind leg."""
    walker = target(run).walker
    return along(walker.origin, contact_point(walker, flying.laps(run).side, 0), 1.0)


def harpoon_direction(run: Run) -> Point:
    return along((0.0, 0.0, 0.0), between(tail(run), anchor(run)), 1 / math.dist(tail(run), anchor(run)))


def pay_out(run: Run) -> None:
    slot, cable = target(run), run.world.cable
    if run.beat == "thread":
        if run.world.cabled is not slot or run.elapsed < HARPOON_AT:
            return
        cable.shot = min((run.elapsed - HARPOON_AT) / HARPOON_FLIGHT, 1.0)
    cable.tail = tail(run)
    if cable.shot == 1:
        slot.wraps = wind(slot.walker, slot.wraps, cable.tail)


def bank_strand(run: Run) -> None:
    run.world.strands += 1


def draw_tight(run: Run) -> None:
    pay_out(run)
    run.world.cable.slack = PAYING_OUT * (1 - smoothstep(min(run.elapsed / tuning.CABLE_TIGHT, 1.0)))


def let_go(run: Run) -> None:
    """The loose end will whip back along its own line, and lie by the leg."""
    world, slot = run.world, target(run)
    side = flying.laps(run).side
    leg = along(slot.walker.origin, contact_point(slot.walker, side, abs(slot.wraps) - 1), 1.0)
    x, y, _ = rest = along(leg, between(leg, world.cable.tail), LOOSE_END / math.dist(leg, world.cable.tail))
    run.memo["recoil"] = world.cable.tail, (x, y, world.ground(rest))


def recoil(run: Run) -> None:
    (start, rest), share = run.memo["recoil"], min(run.elapsed / RECOIL, 1.0)
    x, y, _ = along(start, between(start, rest), 1 - (1 - share) ** 2)
    run.world.cable.tail, run.world.cable.slack = (x, y, start[2] + (rest[2] - start[2]) * share**2), share


def lose_cable(run: Run) -> None:
    run.world.is_cable_lost = run.world.cabled is target(run)


def drop_if_lost(world: World, dt: float) -> None:
    """Let a lost cable fall. After an abort this continues with no run."""
    if not world.is_cable_lost or world.cabled is None:
        return
    cable = world.cable
    cable.drop, cable.slack = min(cable.drop + dt / DROP, 1.0), min(cable.slack + 3 * dt / DROP, 1.0)
    if cable.drop == 1:
        world.cabled.wraps, world.cabled, world.strands, world.is_cable_lost = 0, None, 0, False
        world.cable_cuts += 1
