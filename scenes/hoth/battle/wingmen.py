"""Rogue 2, 3 and 4: their attack passes, and waiting within reach of a run."""

import math

from actors.aircraft.steering import heading_round, heading_to, level_distance, turn_toward
from actors.geometry import short_way
from beats import Sequencer
from scenes.hoth.battle import attrition, damage, gunfire
from scenes.hoth.battle.avoidance import WALKER_BERTH, set_course, walker_places
from scenes.hoth.battle.world import ATTACK_SPEED, THINK_EVERY, Phase, Slot, Wingman, World
from scenes.hoth.setting import CraftState, WalkerState

OPEN_FIRE, BREAK_OFF, TURN_IN = 480.0, 115.0, 270.0  # m from the walker
BREAK_ANGLE = 42.0  # degrees
ON_TARGET = 6.0  # degrees
SHOT_GAP = 0.28  # s
SCATTER = 2.2  # m at the hull
WAITING_ASIDE, WAITING_AHEAD = 62.0, 155.0  # m from the walker: between its lane and the next, clear of the line
WAITING_RADIUS, WAITING_SPEED = 38.0, 42.0  # m; m/s
WAITING_ROOM = WAITING_RADIUS + WALKER_BERTH  # m from the circle's centre to any walker
STRAYED = 208.0  # m from the walker: just outside any waiting circle
WAITING_HEIGHT = 35.0  # m above the snow, and so overhead


def step(world: World, sequencer: Sequencer) -> None:
    dt, tick = sequencer.dt, sequencer.tick
    for index, wingman in enumerate(world.wingmen.values()):
        flight, rail = wingman.flight, wingman.rail
        if wingman.state != CraftState.FLYING:
            damage.go_down(world, sequencer, wingman)
            attrition.replace_if_due(world, sequencer, wingman)
        elif rail is not None and (f"{wingman.name}.avoidance" in sequencer.claims or rail.has_more_to_fly):
            flight.move_to(rail.point(rail.flown), dt)
            rail.flown += 1
        else:
            if rail is not None or (tick + 2 * index) % THINK_EVERY == 0:
                _think(world, sequencer, wingman)
            heading, climb, speed = wingman.course
            flight.steer(turn_toward(flight, heading), climb, speed, dt)
            damage.mend(wingman, sequencer)


def wait_nearby(world: World, wingman: Wingman, slot: Slot) -> None:
    """Set a course for a circle off the walker's nearest free quarter, from which the run-in always fits."""
    flight, walker = wingman.flight, slot.walker
    quarters = [(walker.x + x * WAITING_ASIDE, walker.y + y * WAITING_AHEAD, 0.0) for x in (1, -1) for y in (1, -1)]
    walkers = walker_places(world)
    clear = [each for each in quarters if min(math.dist(each, other) for other in walkers) > WAITING_ROOM]
    centre = min(clear or quarters, key=lambda quarter: level_distance(flight.position, quarter))
    heading = heading_round(flight, centre, WAITING_RADIUS, wingman.break_way)
    if level_distance(flight.position, slot.centre) > STRAYED:
        heading = heading_to(flight, slot.centre)
    wingman.phase, wingman.mark = Phase.OUTBOUND, slot
    # It slows to turn, and hurries only once it faces the right way.
    facing = math.cos(math.radians(heading - flight.heading))
    hurry = max(level_distance(flight.position, centre) - WAITING_RADIUS, 0.0) / 4 * max(facing, 0.0) ** 3
    speed = flight.airframe.slowest if facing < 0 else min(WAITING_SPEED + hurry, flight.airframe.dash - 5)
    set_course(world, wingman, heading, speed, WAITING_HEIGHT)


def _think(world: World, sequencer: Sequencer, wingman: Wingman) -> None:
    if f"{wingman.name}.steering" in sequencer.claims:
        return
    if wingman.rail is not None:
        wingman.rail, wingman.phase = None, Phase.OUTBOUND
    if wingman.name == damage.HERO and world.on_call_for is not None:
        wait_nearby(world, wingman, world.on_call_for)
    else:
        _attack(world, sequencer, wingman)


def _attack(world: World, sequencer: Sequencer, wingman: Wingman) -> None:
    flight, mark = wingman.flight, wingman.mark
    is_leaving = wingman.phase == Phase.OUTBOUND
    if (
        mark is None
        or mark.state == WalkerState.ABSENT
        or (is_leaving and level_distance(flight.position, mark.centre) > TURN_IN)
        or (not is_leaving and not _is_fair_game(mark, sequencer))
    ):
        mark = _pick_mark(world, sequencer, wingman)
    centre = mark.centre
    distance, heading = level_distance(flight.position, centre), heading_to(flight, centre)
    if wingman.phase == Phase.OUTBOUND:
        heading = flight.heading
    elif distance < BREAK_OFF:
        wingman.phase, heading = Phase.OUTBOUND, heading + wingman.break_way * BREAK_ANGLE
    elif distance < OPEN_FIRE and abs(short_way(heading - flight.heading)) < ON_TARGET:
        wingman.phase = Phase.FIRING
        if sequencer.game_time >= wingman.fires_at and f"{wingman.name}.guns" not in sequencer.claims:
            wingman.fires_at = sequencer.game_time + SHOT_GAP
            random = sequencer.random("wingmen")
            x, y, z = (random.gauss(part, SCATTER) for part in centre)
            gunfire.fire_blaster(world, sequencer, wingman, (x, y, z))
    set_course(world, wingman, heading, ATTACK_SPEED, wingman.height)


def _is_fair_game(slot: Slot, sequencer: Sequencer) -> bool:
    """The wingmen leave the run's target to the runner."""
    return slot.state == WalkerState.WALKING and f"{slot.name}.aim" not in sequencer.claims


def _pick_mark(world: World, sequencer: Sequencer, wingman: Wingman) -> Slot:
    """Pick one of the two walkers nearest the player, so that the player sees the fight."""
    random, player = sequencer.random("wingmen"), world.player.flight.position
    marks = [slot for slot in world.present if _is_fair_game(slot, sequencer)] or world.standing
    marks.sort(key=lambda slot: level_distance(player, slot.centre))
    wingman.mark = marks[0] if wingman.name == damage.HERO else random.choice(marks[:2])
    wingman.phase, wingman.break_way = Phase.INBOUND, random.choice((-1, 1))
    return wingman.mark
