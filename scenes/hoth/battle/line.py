"""The line of walkers: marching, keeping formation, recycling, wrecks and replacements."""

import math

from actors.aircraft.steering import level_distance
from actors.geometry import bearing, clamp, short_way, smoothstep
from actors.walker.gait import gait_of
from actors.walker.walker import Walker
from beats import RATE, Sequencer
from scenes.hoth.battle import walker_guns
from scenes.hoth.battle.world import LANES, THINK_EVERY, Slot, World
from scenes.hoth.setting import WalkerState

FORMATION_SLACK = 8.0  # m out of place before a walker changes its pace
FORMATION_PACE = 0.05  # the most that it changes by
LANE_SHIFTS = (0.0, 42.0, -42.0)  # m, tried in turn to get round wrecks
WRECK_BERTH = 40.0  # m between a wreck's line and a new walker's: room for the laps
UNNOTICED = 300.0  # m; past this, what is behind the player is out of sight
BEHIND = 100.0  # degrees off the view
WRECK_MEMORY = 150.0  # s that a wreck lies unnoticed before it is cleared, unless it is holding up the next run
FOOTFALL_SHAKE, FOOTFALL_REACH = 0.22, 90.0  # degrees; m


def step(world: World, sequencer: Sequencer) -> None:
    dt, tick = sequencer.dt, sequencer.tick
    for index, slot in enumerate(world.present):
        if (leg := slot.walker.step(dt)) is not None:
            _land_foot(world, sequencer, slot, leg)
        if (tick + index) % THINK_EVERY == 0 and slot.state == WalkerState.WALKING:
            walker_guns.think(world, sequencer, slot)
    if tick % RATE == 0:
        _keep_formation(world, sequencer)
        if not world.player.is_due_back(sequencer.game_time):  # the view is about to jump
            _clear_the_field(world, sequencer)
            _send_replacements(world)


def is_out_of_sight(world: World, x: float, y: float) -> bool:
    # By the player's own view and not the director's, so that bias and shake change nothing in the game.
    px, py, _ = world.player.flight.position
    distance, facing = math.hypot(x - px, y - py), (world.arm.heading or 0.0) + world.arm.look_left
    facing += world.watch.turn * smoothstep(world.watch.held)
    is_behind = abs(short_way(bearing(x - px, y - py) - facing)) > BEHIND
    return distance > world.setting.field.sight or (distance > UNNOTICED and is_behind)


def _land_foot(world: World, sequencer: Sequencer, slot: Slot, leg: int) -> None:
    walker = slot.walker
    x, y = gait_of(walker.build).landing(leg, walker.y)
    position = walker.x + x, y, walker.terrain.height(walker.x + x, y)
    sequencer.emit("footfall", actor=slot.name, leg=leg, position=position)
    world.director.shake.jolt(FOOTFALL_SHAKE, math.dist(position, world.view.position), FOOTFALL_REACH)


def _keep_formation(world: World, sequencer: Sequencer) -> None:
    standing = world.standing
    line = sum(slot.walker.y - slot.stagger for slot in standing) / len(standing)
    for slot in standing:
        if f"{slot.name}.formation" not in sequencer.claims:
            lag = line + slot.stagger - slot.walker.y
            slot.walker.wanted_pace = 1 + FORMATION_PACE * clamp(math.trunc(lag / FORMATION_SLACK), -1, 1)


def _clear_the_field(world: World, sequencer: Sequencer) -> None:
    for slot in tuple(world.present):
        walker = slot.walker
        if slot.state == WalkerState.WRECK:
            slot.forgotten_for += level_distance(walker.origin, world.player.flight.position) > UNNOTICED
            is_finished = slot.forgotten_for > WRECK_MEMORY or not world.has_room_for_a_wreck
        else:
            # The last one standing waits for company, so that there is always a walker to fly against.
            is_finished = walker.y > world.setting.field.end and len(world.standing) > 1
        is_free = f"{slot.name}.recycling" not in sequencer.claims and slot is not world.watch.slot
        is_free &= world.threat is None or world.threat.slot is not slot
        if is_finished and is_free and is_out_of_sight(world, walker.x, walker.y):
            slot.state, slot.wraps, slot.forgotten_for, slot.mark = WalkerState.ABSENT, 0, 0.0, None
            slot.cuts += 1
            world.present.remove(slot)
            if world.cabled is slot:
                world.cabled = None
                world.cable_cuts += 1
            if world.on_call_for is slot:
                world.on_call_for = None


def _send_replacements(world: World) -> None:
    taken = {slot.lane for slot in world.present if slot.state != WalkerState.WRECK}
    for lane in range(len(LANES)):
        if lane in taken:
            continue
        wrecks = [slot.walker.x for slot in world.present if slot.state == WalkerState.WRECK]
        places = (LANES[lane] + shift for shift in LANE_SHIFTS)
        x = next((x for x in places if all(abs(x - wreck) >= WRECK_BERTH for wreck in wrecks)), None)
        y = world.setting.field.back
        if x is not None and is_out_of_sight(world, x, y):
            slot = next(slot for slot in world.slots.values() if slot.state == WalkerState.ABSENT)
            slot.walker = Walker(world.setting.walker, world.setting.terrain, x, y)
            slot.state, slot.lane = WalkerState.WALKING, lane
            slot.cuts += 1
            world.present.append(slot)
