"""Foresees where the player is going, so that the run can be timed to happen in front of them."""

import math

from actors.aircraft.steering import level_distance
from actors.geometry import Point, along, between, clamp, direction
from beats import Sequencer
from scenes.hoth import tuning
from scenes.hoth.battle import player, start
from scenes.hoth.battle.world import Slot, World

THREAD_RANGE = 200.0  # m from the walker as the thread begins: near enough to read, and far enough to see it through
ANSWER_SLACK = 0.7  # s by which the usual answer is shorter than the longest
FORESEEN_TURN = 40.0  # degrees; once a turning player has come this far round, there is no telling where they go
PASS_WIDTH, PASSED_FOR = 70.0, (1.2, 2.6)  # m to the side of a walker; s from passing it to the order's end
FIRST_PASS = 6.0  # s, at least, from the start of a game to the order: time for the wingmen's blasters to fail
OPENING_ROOM = 1.5  # s more than the opening transmission's length, at least, before the order


def line_up(world: World, sequencer: Sequencer) -> None:
    """Put the line as far from the player as the opening, the order and the answer take to fly."""
    before_the_order = max(FIRST_PASS, sequencer.clips["opening"].seconds + OPENING_ROOM)
    closing = world.setting.speeder.cruise + world.setting.walker.speed
    start.stand_off(world, THREAD_RANGE + closing * (before_the_order + order_to_thread(sequencer)))


def usual_answer() -> float:
    """The length to expect of the answer, which leaves it room to stretch or shrink."""
    return max(tuning.LONGEST_ANSWER - ANSWER_SLACK, tuning.SHORTEST_ANSWER)


def order_to_thread(sequencer: Sequencer) -> float:
    return sequencer.clips["order"].seconds + usual_answer()


def bound_for(world: World, seconds: float) -> Slot:
    """The standing walker that the player will come nearest to in the next `seconds`."""
    return min(world.standing, key=lambda slot: nearest_approach(world, slot, seconds))


def nearest_approach(world: World, slot: Slot, seconds: float) -> float:
    """How near, in metres and in plan, the player will come to `slot` in the next `seconds`."""
    flight = world.player.flight
    seconds = min(seconds, FORESEEN_TURN / max(abs(world.player.turn_rate), 1e-9))
    walker, way = _place_of(slot, seconds), direction(flight.heading, 0.0)
    abeam = (walker[0] - flight.position[0]) * way[0] + (walker[1] - flight.position[1]) * way[1]
    return level_distance(walker, along(flight.position, way, clamp(abeam, 0.0, _flown_in(world, seconds))))


def will_have_room_to_return(world: World, sequencer: Sequencer) -> bool:
    """Whether the player will pass a walker shortly before an order given now would end.

    The callout then finds them beyond it and on their way round, so that they see the thread as they come back.
    """
    flight = world.player.flight
    dx, dy, _ = between(flight.position, world.nearest_standing(flight.position).centre)
    x, y, _ = direction(flight.heading, 0.0)
    passes_in, aside = (dx * x + dy * y) / flight.speed, abs(dx * y - dy * x)
    return aside < PASS_WIDTH and PASSED_FOR[0] < sequencer.clips["order"].seconds - passes_in < PASSED_FOR[1]


def best_answer(world: World, slot: Slot) -> float:
    """The length of answer that puts the thread in front of the player. One who is not closing gets time to turn."""
    flight, way = world.player.flight, direction(world.player.flight.heading, 0.0)

    def misplacement(seconds: float) -> float:
        return abs(
            level_distance(along(flight.position, way, _flown_in(world, seconds)), _place_of(slot, seconds))
            - THREAD_RANGE
        )

    is_closing = nearest_approach(world, slot, usual_answer()) < level_distance(flight.position, slot.centre) - 1
    if not is_closing or level_distance(flight.position, slot.centre) < THREAD_RANGE:
        return tuning.LONGEST_ANSWER
    tenths = range(math.ceil(10 * tuning.SHORTEST_ANSWER), math.floor(10 * tuning.LONGEST_ANSWER) + 1)
    return min((tenth / 10 for tenth in tenths), key=misplacement)


def _flown_in(world: World, seconds: float) -> float:
    """Metres over the ground. A player who is boosting is taken to go on until the bar is empty."""
    flight, cruise = world.player.flight, world.setting.speeder.cruise
    boosted = max(flight.speed - cruise, 0.0) * min(seconds, world.player.boost * player.BOOST_LASTS + 0.5)
    return min(flight.speed, cruise) * seconds + boosted


def _place_of(slot: Slot, seconds: float) -> Point:
    return slot.walker.x, slot.walker.y + slot.walker.speed * seconds, 0.0
