"""A walker's gunner: picks a craft, winds up, and fires a loose burst."""

import math

from actors.geometry import Point, along, bearing, between, elevation
from actors.projectiles import trace
from beats import Sequencer
from scenes.hoth.battle import gunfire
from scenes.hoth.battle.world import Craft, Slot, World
from scenes.hoth.setting import CraftState

RANGE = 360.0  # m; well within what the player can see
BOLT_SPEED = 230.0  # m/s
WIND_UP = 1.0  # s
SHOT_GAP = 0.5  # s
BURST = (2, 4)  # shots
REST = (1.5, 3.5)  # s between bursts
SCATTER, SCATTER_SPREAD = 5.0, 0.02  # m of aiming error; more for each metre of range
ON_TARGET = 12.0  # degrees that the head may be off
PLAYER_SHARE = 0.45  # of bursts that go to the player, when there is a choice


def think(world: World, sequencer: Sequencer, slot: Slot) -> None:
    claims, now, head = sequencer.claims, sequencer.game_time, slot.walker.head
    if f"{slot.name}.aim" in claims:
        slot.mark = None
    elif slot.mark is None and now >= slot.fires_at:
        _pick_mark(world, sequencer, slot)
    angles = _angles_to(slot, slot.mark) if slot.mark else None
    if f"{slot.name}.look" not in claims:
        head.look(*angles or (_toward(slot, world.player) if slot.drawn_until > now else (0.0, 0.0)))
    if slot.mark is None:
        return
    random = sequencer.random("walker_guns")
    if angles is None or not slot.shots_left:
        slot.mark, slot.fires_at = None, now + random.uniform(*REST)
    elif now >= slot.fires_at and abs(angles[0] - head.yaw) < ON_TARGET:
        slot.shots_left -= 1
        slot.fires_at = now + SHOT_GAP
        muzzle, flight = slot.walker.muzzle, slot.mark.flight
        if _can_see(world, slot, muzzle, flight.position):
            distance = math.dist(muzzle, flight.position)
            x, y, z = along(flight.position, flight.velocity, distance / BOLT_SPEED)
            error = SCATTER + SCATTER_SPREAD * distance
            aim = random.gauss(x, error), random.gauss(y, error), random.gauss(z, error)
            gunfire.fire(world, sequencer, slot.name, muzzle, aim, BOLT_SPEED)
            world.score.shots_drawn += slot.drawn_until > now


def _pick_mark(world: World, sequencer: Sequencer, slot: Slot) -> None:
    random = sequencer.random("walker_guns")
    marks = [craft for craft in _fair_game(world, sequencer, slot) if _angles_to(slot, craft) is not None]
    if not marks:
        slot.fires_at = sequencer.game_time + SHOT_GAP
        return
    slot.mark = marks[0] if marks[0] is world.player and random.random() < PLAYER_SHARE else random.choice(marks)
    slot.shots_left, slot.fires_at = random.randint(*BURST), sequencer.game_time + WIND_UP
    sequencer.emit("windup", actor=slot.name, position=slot.walker.muzzle)


def _fair_game(world: World, sequencer: Sequencer, slot: Slot) -> list[Craft]:
    if slot.drawn_until > sequencer.game_time:
        return [world.player]
    return [world.threat.wingman] if world.threat and world.threat.slot is slot else world.craft


def _angles_to(slot: Slot, craft: Craft) -> tuple[float, float] | None:
    """Return the head's yaw and pitch to aim at `craft`, or None if it is out of the guns' reach."""
    walker, (x, y, _) = slot.walker, craft.flight.position
    if craft.state != CraftState.FLYING or math.hypot(x - walker.x, y - walker.y) > RANGE:
        return None
    yaw, pitch = _toward(slot, craft)
    is_in_arc = abs(yaw) <= walker.build.yaw_limit and walker.build.pitch_down <= pitch <= walker.build.pitch_up
    return (yaw, pitch) if is_in_arc else None


def _toward(slot: Slot, craft: Craft) -> tuple[float, float]:
    build, (dx, dy, dz) = slot.walker.build, between(slot.walker.origin, craft.flight.position)
    return bearing(dx, dy - build.head_reach), elevation(dx, dy - build.head_reach, dz - build.head_height)


def _can_see(world: World, slot: Slot, muzzle: Point, point: Point) -> bool:
    others = (other.walker for other in world.present if other is not slot)
    return trace(muzzle, between(muzzle, point), 1.0, world.setting.terrain, others)[1] is None
