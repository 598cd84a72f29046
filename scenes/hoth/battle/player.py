"""Luke: the controls, the edge of the field, and what happens on running into things."""

import math

from actors.aircraft.steering import climb_toward, turn_toward
from actors.geometry import Point, along, bearing, between, clamp, direction, short_way
from actors.walker import collapse
from beats import Controls, Sequencer
from scenes.hoth.battle import damage, gunfire
from scenes.hoth.battle.world import Player, World
from scenes.hoth.setting import CraftState

BOOST_LASTS, BOOST_REFILLS = 4.0, 7.0  # s, for the whole bar
BOOST_REARMS = 0.3  # of the bar, once it has run dry
SHOT_GAP = 0.16  # s
CONVERGENCE = 180.0  # m ahead, where the two cannons' fire crosses
EDGE_WIDTH, CEILING_WIDTH = 110.0, 30.0  # m over which the field's limits take the stick
EDGE_TURN = 0.55  # of the stick
RAM_DAMAGE, CRASH_DAMAGE = 0.35, 0.45  # of a hull
BUMP_GRACE = 1.0  # s in which one collision does not count again
BOUNCE_PITCH = 14.0  # degrees
CRUSHES_UNTIL = collapse.HULL_DOWN + 0.05
TURN_MEMORY = 1.5  # s over which the rate of turn is averaged
RESPAWN_DISTANCE = 260.0  # m from the nearest walker
RESPAWN_HEIGHT = 30.0  # m; above the walkers, so that a player who is not ready yet hits nothing


def step(world: World, controls: Controls, sequencer: Sequencer) -> None:
    player = world.player
    world.rammed = None
    if player.state == CraftState.FLYING:
        _fly(world, controls, sequencer.dt)
        if controls.fire and sequencer.game_time >= player.fires_at:
            player.fires_at = sequencer.game_time + SHOT_GAP
            aim = along(player.flight.position, player.flight.forward, CONVERGENCE)
            gunfire.fire_blaster(world, sequencer, player, aim)
        damage.mend(player, sequencer)
        _collide(world, sequencer)
    elif player.is_due_back(sequencer.game_time):
        _respawn(world)
    else:
        damage.go_down(world, sequencer, player)


def _fly(world: World, controls: Controls, dt: float) -> None:
    flight, field = world.player.flight, world.setting.field
    turn, climb = clamp(controls.stick[0], -1.0, 1.0), clamp(controls.stick[1], -1.0, 1.0)
    x, y, z = flight.position
    if (beyond := math.hypot(x, y) - field.radius) > 0:
        homeward = EDGE_TURN * turn_toward(flight, bearing(-x, -y))
        turn += (homeward - turn) * min(beyond / EDGE_WIDTH, 1.0)
    if z > field.ceiling:
        climb += (climb_toward(flight, field.ceiling) - climb) * min((z - field.ceiling) / CEILING_WIDTH, 1.0)
    flight.steer(turn, climb, _throttle(world.player, controls, dt), dt)
    world.player.turn_rate += (math.degrees(flight.lateral / flight.speed) - world.player.turn_rate) * dt / TURN_MEMORY


def _throttle(player: Player, controls: Controls, dt: float) -> float:
    airframe = player.flight.airframe
    if controls.boost and not controls.brake and not player.is_boost_spent:
        player.boost = max(player.boost - dt / BOOST_LASTS, 0.0)
        player.is_boost_spent = player.boost == 0
        return airframe.dash
    if player.boost < 1:
        player.boost = min(player.boost + dt / BOOST_REFILLS, 1.0)
        player.is_boost_spent &= player.boost < BOOST_REARMS
    return airframe.slowest if controls.brake else airframe.cruise


def _collide(world: World, sequencer: Sequencer) -> None:
    player = world.player
    flight, radius = player.flight, player.flight.airframe.radius
    position = flight.position
    for slot in world.present:
        if (out := slot.walker.depenetrate(position, radius)) is not None:
            if collapse.TOPPLING < slot.walker.fall < CRUSHES_UNTIL:
                damage.hurt(world, sequencer, player, 1.0, "crush", slot.centre)
            else:
                _glance_off(world, sequencer, out, CRASH_DAMAGE, "crash")
            return
    for wingman in world.wingmen.values():
        apart = math.dist(position, wingman.flight.position)
        if 0 < apart < 2 * radius and wingman.state == CraftState.FLYING:
            world.rammed = wingman.name
            out = along((0.0, 0.0, 0.0), between(wingman.flight.position, position), 2 * radius / apart - 1)
            _glance_off(world, sequencer, out, RAM_DAMAGE, "ram")
            return
    if (
        position[2] < world.setting.terrain.highest + radius
        and (sunk := world.ground(position) + radius - position[2]) > 0
    ):
        flight.pitch = BOUNCE_PITCH
        _glance_off(world, sequencer, (0.0, 0.0, sunk), CRASH_DAMAGE, "crash")


def _glance_off(world: World, sequencer: Sequencer, out: Point, loss: float, cause: str) -> None:
    """Move the player `out` of what was hit, turn along its surface, and apply the penalty."""
    player, flight = world.player, world.player.flight
    source = along(flight.position, out, -flight.airframe.radius / math.hypot(*out))
    flight.position = along(flight.position, out, 1.0)
    if math.hypot(out[0], out[1]) > abs(out[2]):
        away = bearing(out[0], out[1])
        flight.heading = short_way(away + clamp(short_way(flight.heading - away), -80.0, 80.0))
    if sequencer.game_time - player.bumped_at > BUMP_GRACE:
        player.bumped_at = sequencer.game_time
        damage.hurt(world, sequencer, player, loss, cause, source)


def _respawn(world: World) -> None:
    player = world.player
    x, y, _ = world.nearest_standing(player.flight.position).walker.origin
    heading = bearing(x, y) if math.hypot(x, y) > RESPAWN_DISTANCE else 180.0  # so that the way in is on the field
    damage.bring_back(player, along((x, y, RESPAWN_HEIGHT), direction(heading, 0.0), -RESPAWN_DISTANCE), heading)
    player.boost, player.is_boost_spent, player.turn_rate = 1.0, False, 0.0
    world.arm.cut()
    world.walls.cut()
