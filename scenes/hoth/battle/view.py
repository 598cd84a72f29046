"""The player's camera: the spring arm, kept out of the snow and the walkers, with the director on top."""

from typing import Any

from actors.geometry import Point, between
from beats import TICK, Controls, Sequencer
from director.camera import RayCast, Subject
from director.camera.walls.avoidance import Depenetrate
from scenes.hoth.aids import watch
from scenes.hoth.battle.world import World
from scenes.hoth.setting import CraftState, WalkerState

SNOW_ROOM = 0.9  # m between the lens and the snow


def place(world: World, controls: Controls, sequencer: Sequencer) -> None:
    flight, director, subject = world.player.flight, world.director, sequencer.subject
    view = world.arm.update(TICK, flight.position, (flight.heading, flight.pitch, flight.bank), controls.look)
    view = watch.turn_view(world, view, controls, sequencer)
    craft, height = Subject(flight.position, radius=world.setting.speeder.length / 2), world.setting.terrain.height
    cast, depenetrate = _walkers_near(world)
    view = world.walls.update(
        TICK, view, craft, cast, floor=lambda x, y: height(x, y) + SNOW_ROOM, depenetrate=depenetrate
    )
    director.is_biasing, director.is_shaking = controls.bias, controls.shake
    hands_on = any(controls.stick) or any(controls.look) or controls.watch
    world.view = director.update(TICK, view, subject, subject and _position_of(world, subject), hands_on=hands_on)


def _position_of(world: World, subject: str) -> Point | None:
    if wingman := world.wingmen.get(subject):
        return None if wingman.state == CraftState.ABSENT else wingman.flight.position
    slot = world.slots[subject]
    return None if slot.state == WalkerState.ABSENT else slot.body


def _walkers_near(world: World) -> tuple[RayCast | None, Depenetrate | None]:
    """The shapes of the walkers that the arm can reach, if there are any. One may have fallen on the craft."""
    pivot = world.player.flight.position
    walkers = [slot.walker for slot in world.present if slot.walker.is_near(pivot, world.arm.length)]

    def cast(start: Any, end: Any) -> float | None:
        hit = min(walker.raycast(start, between(start, end), is_marching=False) for walker in walkers)
        return hit if hit <= 1 else None

    def depenetrate(centre: Point, radius: float) -> Point | None:
        return next(filter(None, (walker.depenetrate(centre, radius) for walker in walkers if walker.fall)), None)

    return (cast, depenetrate) if walkers else (None, None)
