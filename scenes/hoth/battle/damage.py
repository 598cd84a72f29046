"""Handles a craft being hit, repairing itself, going down and respawning."""

import math

from actors.aircraft.flight import Flight
from actors.geometry import Point
from beats import Sequencer
from scenes.hoth.battle import radio
from scenes.hoth.battle.world import Craft, World
from scenes.hoth.setting import CraftState

HERO = "rogue3"  # never downed, by anything
QUIET_SPELL = 5.0  # s without a hit before a hull mends
MENDING = 0.1  # of a hull, a second
PLAYER_AWAY, WINGMAN_AWAY = 4.5, 18.0  # s from being downed to flying again
HIT_SHAKE = 1.3  # degrees
DEATH_SPIRAL = 0.35  # of the stick
LONGEST_FALL = 3.0  # s; from any height, the craft is seen to go in before the player is put back


def hurt(world: World, sequencer: Sequencer, craft: Craft, loss: float, cause: str, source: Point) -> None:
    if craft is world.player:
        sequencer.emit("player_hit", cause=cause, source=source)
        world.director.shake.jolt(HIT_SHAKE)
    if craft.name == HERO:
        return
    craft.hull, craft.hurt_at = max(craft.hull - loss, 0.0), sequencer.game_time
    if craft.hull == 0:
        craft.state = CraftState.FALLING
        away = PLAYER_AWAY if craft is world.player else WINGMAN_AWAY
        craft.back_at = sequencer.game_time + away
        sequencer.emit("downed", actor=craft.name, position=craft.flight.position, cause=cause, seconds=away)
        world.score.downed += craft is world.player
        world.score.lost += craft is not world.player
        radio.call(world, sequencer, f"down_{craft.name}", patience=PLAYER_AWAY if craft is world.player else math.inf)


def mend(craft: Craft, sequencer: Sequencer) -> None:
    if craft.hull < 1 and sequencer.game_time - craft.hurt_at > QUIET_SPELL:
        craft.hull = min(craft.hull + MENDING * sequencer.dt, 1.0)


def go_down(world: World, sequencer: Sequencer, craft: Craft) -> None:
    """Advance a downed craft by one tick as it spirals to the ground."""
    if craft.state != CraftState.FALLING:
        return
    flight = craft.flight
    flight.steer(DEATH_SPIRAL * craft.barrel, -1.0, flight.airframe.cruise, sequencer.dt)
    x, y, z = flight.position
    ground, time_left = world.ground(flight.position), craft.hurt_at + LONGEST_FALL - sequencer.game_time
    needed = (z - ground) / max(time_left, sequencer.dt) * min(sequencer.game_time - craft.hurt_at, 1.0)  # m/s down
    z -= max(needed + flight.velocity[2], 0.0) * sequencer.dt
    flight.position = x, y, z
    if z <= ground + 1e-6 or any(slot.walker.depenetrate(flight.position, 0.0) for slot in world.present):
        craft.state, flight.position = CraftState.ABSENT, (x, y, max(z, ground))
        sequencer.emit("crash", actor=craft.name, position=flight.position)


def bring_back(craft: Craft, position: Point, heading: float) -> None:
    airframe = craft.flight.airframe
    craft.flight = Flight(airframe, position, heading, airframe.cruise)
    craft.state, craft.hull = CraftState.FLYING, 1.0
    craft.cuts += 1
