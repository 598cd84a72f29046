"""Keeps a craft clear of the snow, the walkers, the other craft and the runner's path."""

import math

import numpy as np

from actors.aircraft.flight import Flight
from actors.aircraft.steering import climb_toward, dodge, heading_clear_of
from actors.geometry import Point, along
from beats import TICK
from scenes.hoth.battle.world import Wingman, World
from scenes.hoth.setting import CraftState

WALKER_BERTH = 42.0  # m
CRAFT_BERTH = 16.0  # m
LOWEST = 9.0  # m above the snow
OVERHEAD = 30.0  # m above the snow, from which a walker is not in the way
DODGE = 0.8  # of the stick
DODGE_RATES, DODGE_LAG = {1: 10.0, -1: -4.0}, 0.3  # m/s up that each way surely gives; s before it does
STEADY_CLIMB = -0.25  # of the stick; less is a dive
FORESIGHT, FORESEEN_WITHIN = np.arange(3, 100, 5), 160.0  # ticks ahead; m
FORESEEN_SECONDS = (FORESIGHT * TICK).tolist()


def set_course(world: World, wingman: Wingman, heading: float, speed: float, height: float) -> None:
    flight = wingman.flight
    others = [craft.flight for craft in world.craft if craft.state != CraftState.ABSENT]
    climb = keep_height(world, flight, height, others)
    if min(height, flight.position[2] - world.ground(flight.position)) < OVERHEAD or climb < STEADY_CLIMB:
        heading = heading_clear_of(flight, heading, walker_places(world), WALKER_BERTH)
    wingman.course = heading, climb, speed


def keep_height(world: World, flight: Flight, height: float, others: list[Flight]) -> float:
    """Return the climb input that holds `height` above the snow ahead and avoids `others`."""
    ground = world.ground(along(flight.position, flight.forward, flight.speed))
    way = way_round_the_runner(world, flight) or dodge(flight, others, CRAFT_BERTH)
    if way > 0 or (way < 0 and height >= OVERHEAD and _is_over_a_walker(world, flight)):
        return DODGE
    return climb_toward(flight, ground + (LOWEST if way else height))


def walker_places(world: World) -> list[Point]:
    return [(slot.walker.x, slot.walker.y, 0.0) for slot in world.present]


def _is_over_a_walker(world: World, flight: Flight) -> bool:
    return any(slot.walker.is_near(flight.position, WALKER_BERTH) for slot in world.present)


def way_round_the_runner(world: World, flight: Flight) -> int:
    """Like `dodge`, but read the runner's plan, since its turns are too sharp to predict from its velocity."""
    position, velocity = flight.position, flight.velocity
    for runner in world.wingmen.values():
        rail = runner.rail
        if rail is None or runner.flight is flight or math.dist(position, runner.flight.position) > FORESEEN_WITHIN:
            continue
        (x, y, _), (vx, vy, _) = position, velocity
        near = [
            (theirs, along(position, velocity, seconds), seconds)
            for theirs, seconds in zip(rail.ahead(FORESIGHT), FORESEEN_SECONDS, strict=True)
            if math.hypot(theirs[0] - x - vx * seconds, theirs[1] - y - vy * seconds) < CRAFT_BERTH / 2
        ]
        if any(abs(theirs[2] - position[2]) < CRAFT_BERTH / 2 for theirs, _, _ in near):
            floor = min(world.ground(position) + LOWEST, position[2])
            return max((1, -1), key=lambda way: _room_left(near, position[2], way, floor))
    return 0


def _room_left(foreseen: list[tuple[Point, Point, float]], height: float, way: int, floor: float) -> float:
    """Return how close the runner will come to a craft that starts to climb or dive now."""
    return min(
        math.dist(theirs, (x, y, max(height + DODGE_RATES[way] * max(seconds - DODGE_LAG, 0.0), floor)))
        for theirs, (x, y, _), seconds in foreseen
    )
