"""The player's camera: the spring arm, kept out of the snow and the walkers, with the director on top."""

from typing import Any

from actors.geometry import Point, along, between
from beats import TICK, Controls, Sequencer
from director.camera import RayCast, Subject, View
from scenes.hoth.aids import watch
from scenes.hoth.battle.world import World
from scenes.hoth.setting import CraftState, WalkerState

SNOW_ROOM = 0.9  # m between the lens and the snow
WALKER_ROOM = 0.8  # m between the lens and a walker that has come down on it


def place(world: World, controls: Controls, sequencer: Sequencer) -> None:
    flight, director, subject = world.player.flight, world.director, sequencer.subject
    view = world.arm.update(TICK, flight.position, (flight.heading, flight.pitch, flight.bank), controls.look)
    view = watch.turn_view(world, view, controls, sequencer)
    craft, height = Subject(flight.position, radius=world.setting.speeder.length / 2), world.setting.terrain.height
    view = world.walls.update(TICK, view, craft, _walkers_near(world), floor=lambda x, y: height(x, y) + SNOW_ROOM)
    view = _out_from_under(world, view)
    director.is_biasing, director.is_shaking = controls.bias, controls.shake
    hands_on = any(controls.stick) or any(controls.look) or controls.watch
    world.view = director.update(TICK, view, subject, subject and _position_of(world, subject), hands_on=hands_on)


def _position_of(world: World, subject: str) -> Point | None:
    if wingman := world.wingmen.get(subject):
        return None if wingman.state == CraftState.ABSENT else wingman.flight.position
    slot = world.slots[subject]
    return None if slot.state == WalkerState.ABSENT else slot.body


def _out_from_under(world: World, view: View) -> View:
    """Walls keep the lens on the craft's side of a walker, which is no help once one has fallen on the craft."""
    eye = view.position
    for walker in (slot.walker for slot in world.present if slot.walker.fall):
        if (out := walker.depenetrate(eye, WALKER_ROOM)) is not None:
            x, y, z = along(eye, out, 1.05)
            eye = x, y, max(z, world.ground((x, y, z)) + SNOW_ROOM)
            while walker.depenetrate(eye, WALKER_ROOM) is not None:  # wedged between two parts, or against the snow
                eye = along(eye, (0.0, 0.0, 1.0), WALKER_ROOM / 2)
    return view if eye is view.position else view._replace(position=eye)


def _walkers_near(world: World) -> RayCast | None:
    """A ray cast at the walkers that the arm can reach, if there are any."""
    pivot = world.player.flight.position
    walkers = [slot.walker for slot in world.present if slot.walker.is_near(pivot, world.arm.length)]

    def cast(start: Any, end: Any) -> float | None:
        hit = min(walker.raycast(start, between(start, end), is_marching=False) for walker in walkers)
        return hit if hit <= 1 else None

    return cast if walkers else None
