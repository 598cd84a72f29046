"""The player's camera: the spring arm, kept out of the snow and the walkers, with the director on top."""

from actors.geometry import Point, along, between
from beats import TICK, Controls, Sequencer
from scenes.hoth.aids import watch
from scenes.hoth.battle.world import World
from scenes.hoth.setting import CraftState, WalkerState

SNOW_ROOM = 0.9  # m between the lens and the snow
WALKER_ROOM = 1.4  # m between the lens and a walker
WAYS_OUT = 6  # tries at getting out from among the legs


def place(world: World, controls: Controls, sequencer: Sequencer) -> None:
    flight, director, subject = world.player.flight, world.director, sequencer.subject
    view = world.arm.update(TICK, flight.position, (flight.heading, flight.pitch, flight.bank), controls.look)
    view = watch.turn_view(world, view, controls, sequencer)
    eye = _in_the_open(world, flight.position, view.position)
    if eye is not view.position:
        view = view._replace(position=eye)
    director.is_biasing, director.is_shaking = controls.bias, controls.shake
    hands_on = any(controls.stick) or any(controls.look) or controls.watch
    world.view = director.update(TICK, view, subject, subject and _position_of(world, subject), hands_on=hands_on)


def _position_of(world: World, subject: str) -> Point | None:
    if wingman := world.wingmen.get(subject):
        return None if wingman.state == CraftState.ABSENT else wingman.flight.position
    slot = world.slots[subject]
    return None if slot.state == WalkerState.ABSENT else slot.walker.hull_centre


def _in_the_open(world: World, pivot: Point, eye: Point) -> Point:
    if eye[2] < world.setting.terrain.highest + SNOW_ROOM:
        eye = _above_snow(world, eye)
    for slot in world.present:
        walker = slot.walker
        if not walker.is_near(pivot, world.arm.length):
            continue
        # The arm shortens to keep a walker from coming between lens and craft.
        arm = between(pivot, eye)
        eye = along(pivot, arm, min(walker.raycast(pivot, arm, is_marching=False), 1.0))
        for _ in range(WAYS_OUT):
            if (out := walker.depenetrate(eye, WALKER_ROOM)) is None:
                break
            eye = _above_snow(world, along(eye, out, 1.05))
        else:  # wedged between two parts, or between one and the snow
            while walker.depenetrate(eye, WALKER_ROOM) is not None:
                eye = along(eye, (0.0, 0.0, 1.0), WALKER_ROOM / 2)
    return eye


def _above_snow(world: World, eye: Point) -> Point:
    return eye[0], eye[1], max(eye[2], world.ground(eye) + SNOW_ROOM)
