"""Bolts in flight. Only a walker's bolt does damage, and only to a craft that it really hits."""

import math

from actors.geometry import Point, along, between, direction
from actors.projectiles import Bolt, trace
from beats import Sequencer
from scenes.hoth.battle import damage
from scenes.hoth.battle.world import Craft, World
from scenes.hoth.setting import PLAYER, WALKERS, WINGMEN, CraftState

REACH = 520.0  # m that a bolt flies if it meets nothing
BLASTER_SPEED = 330.0  # m/s
BOLT_RADIUS = 0.4  # m
BOLT_DAMAGE = 0.25  # of a hull
SURFACES: dict[str | None, str] = {"ground": "snow", "obstacle": "armour"}  # as an `impact` cue names them
CANNON_SPREAD = 1.3  # m from a speeder's centre line


def fire(
    world: World, sequencer: Sequencer, by: str, origin: Point, aim: Point, speed: float, reach: float = REACH
) -> Bolt:
    """Fire a bolt from `origin` through `aim`."""
    velocity = along((0.0, 0.0, 0.0), between(origin, aim), speed / math.dist(origin, aim))
    walkers = (slot.walker for slot in world.present if slot.name != by)
    life, surface = trace(origin, velocity, reach / speed, world.setting.terrain, walkers)
    world.bolts_fired += 1
    bolt = Bolt(world.bolts_fired, by, origin, velocity, life, SURFACES.get(surface))
    bolt.clear_until = 0.0 if by in WALKERS else math.inf
    world.bolts.append(bolt)
    sequencer.emit("bolt", number=bolt.number, by=by, position=origin, velocity=velocity, life=life)
    return bolt


def fire_blaster(world: World, sequencer: Sequencer, craft: Craft, aim: Point) -> Bolt:
    """A speeder's cannons fire in turn."""
    flight = craft.flight
    craft.barrel = -craft.barrel
    nose = along(flight.position, flight.forward, flight.airframe.length / 2)
    muzzle = along(nose, direction(flight.heading - 90, -flight.bank), craft.barrel * CANNON_SPREAD)
    return fire(world, sequencer, craft.name, muzzle, aim, BLASTER_SPEED)


def step(world: World, sequencer: Sequencer) -> None:
    dt = sequencer.dt
    for bolt in tuple(world.bolts):
        bolt.age += dt
        if bolt.age >= bolt.clear_until and (craft := _craft_met(world, sequencer, bolt)):
            bolt.surface = "craft"
            damage.hurt(world, sequencer, craft, BOLT_DAMAGE, "bolt", bolt.origin)
        elif bolt.age < bolt.life:
            continue
        world.bolts.remove(bolt)
        if bolt.surface is not None:
            sequencer.emit("impact", number=bolt.number, by=bolt.by, position=bolt.position, surface=bolt.surface)
            world.have_blasters_failed |= bolt.surface == "armour" and bolt.by in WINGMEN
            if bolt.surface == "armour" and bolt.by == PLAYER:
                world.player_hits.append(bolt.position)


def _craft_met(world: World, sequencer: Sequencer, bolt: Bolt) -> Craft | None:
    position, reach = bolt.position, world.setting.speeder.radius + BOLT_RADIUS
    speed, distances = math.hypot(*bolt.velocity), [math.dist(position, each.flight.position) for each in world.craft]
    near = reach + speed * sequencer.dt
    bolt.clear_until = bolt.age + (min(distances) - near) / (speed + world.setting.speeder.dash)
    for craft, distance in zip(world.craft, distances, strict=True):
        if (
            distance < near
            and craft.state == CraftState.FLYING
            and f"{craft.name}.vulnerability" not in sequencer.claims
            and bolt.miss_distance(craft.flight.position, sequencer.dt) < reach
        ):
            return craft
    return None
