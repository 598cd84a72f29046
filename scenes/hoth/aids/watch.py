"""Watch: while its key is held, the view turns to the action and narrows on it, and the craft can fly itself."""

import math

from actors.aircraft.steering import turn_toward
from actors.geometry import Point, along, bearing, between, clamp, direction, elevation, short_way, smoothstep
from beats import TICK, Controls, Sequencer
from director.camera import View, damped
from director.camera.view import lerp
from scenes.hoth.aids.circling import WATCHING_RADIUS, plot_circle
from scenes.hoth.battle.world import THINK_EVERY, Slot, World
from scenes.hoth.run.roles import SEQUENCE, runner, target
from scenes.hoth.setting import CraftState, WalkerState

EASE_IN, EASE_OUT = 0.7, 1.0  # s
AIM_DAMPING, ZOOM_DAMPING = 0.8, 1.2  # s
HALF_FRAME, WIDER_FOR_THE_FALL = 21.0, 3.0  # m above and below the aim; m more for each stage of the fall
CRAFT_BELOW = 11.0  # degrees under the picture's edge; through a long lens the player's craft would dwarf the walker
FIRE_HEIGHT = 8.0  # m by which the picture rises and widens for the fireball
NARROWEST = 9.0  # degrees
RUNNER_ROOM = 1.25  # how far to the side the runner may be while it runs in, in half heights of the picture
LINGER = 8.0  # s after a kill for which the wreck is still the action
SLOW_WITHIN = 230.0  # m from the walker


def fly(world: World, controls: Controls, sequencer: Sequencer) -> Controls:
    """Return the controls to fly by: the player's own, or those that circle the action if their hands are off."""
    watch = world.watch
    if not controls.watch or any(controls.stick):
        watch.circle.slot = None
        return controls
    slot, circle = _subject(world, sequencer), watch.circle
    if circle.slot is not slot or sequencer.tick % THINK_EVERY == 0:
        plot_circle(world, circle, slot, WATCHING_RADIUS)
    stick = turn_toward(world.player.flight, circle.heading), circle.climb
    return controls.replace(stick=stick, brake=controls.brake or (circle.distance < SLOW_WITHIN and not controls.boost))


def turn_view(world: World, view: View, controls: Controls, sequencer: Sequencer) -> View:
    """Swing the arm round the craft until it looks at the action, as far as the key has been held."""
    watch, pivot, arm = world.watch, world.player.flight.position, world.arm
    if controls.watch and world.player.state == CraftState.FLYING:
        slot = _subject(world, sequencer)
        aim, fov = _framing(world, slot, sequencer)
        share = damped(1.0, AIM_DAMPING, TICK) if watch.held else 1.0
        watch.aim = lerp(watch.aim, aim, share)
        watch.fov += (fov - watch.fov) * (damped(1.0, ZOOM_DAMPING, TICK) if watch.held else 1.0)
        watch.slot, watch.held = slot, min(watch.held + TICK / EASE_IN, 1.0)
    else:
        watch.slot, watch.held = None, max(watch.held - TICK / EASE_OUT, 0.0)
    if not watch.held:
        watch.turn = 0.0
        return view

    # The turn is followed round without a jump, since the action may cross dead astern while the view eases.
    heading, pitch, roll = view.hpr
    sight, weight = between(pivot, watch.aim), smoothstep(watch.held)
    watch.turn += short_way(bearing(sight[0], sight[1]) - heading - watch.turn)
    if watch.held == 1:
        watch.turn = short_way(watch.turn)
    heading = short_way(heading + watch.turn * weight)
    arm_pitch = pitch - arm.tilt
    rise = watch.fov / 2 + CRAFT_BELOW
    arm_pitch += (clamp(elevation(*sight) - rise, -arm.look_limit, arm.look_limit) - arm_pitch) * weight
    eye = along(pivot, direction(heading, arm_pitch), -arm.length)
    pitch += (elevation(*between(eye, watch.aim)) - pitch) * weight
    return View(eye, (heading, pitch, roll * (1 - weight)), view.fov + (watch.fov - view.fov) * weight)


def _subject(world: World, sequencer: Sequencer) -> Slot:
    """The run's target, or the walker that has just been killed. Between runs it is the nearest that stands."""
    if (run := sequencer.running(SEQUENCE)) is not None:
        return target(run)
    killed, held = world.cabled, world.watch.slot
    is_fresh = sequencer.game_time - sequencer.standing(SEQUENCE).ended_at < LINGER
    if killed and killed.state == WalkerState.WRECK and (is_fresh or held is killed):
        return killed
    return held if held and held.state == WalkerState.WALKING else world.nearest_standing(world.player.flight.position)


def _framing(world: World, slot: Slot, sequencer: Sequencer) -> tuple[Point, float]:
    """The point to look at, and the field of view that holds the walker and, while it runs in, the runner."""
    pivot, aim = world.player.flight.position, slot.middle
    half_frame = HALF_FRAME + WIDER_FOR_THE_FALL * slot.walker.fall
    if slot.state == WalkerState.WRECK:
        aim, half_frame = along(aim, (0.0, 0.0, 1.0), FIRE_HEIGHT), half_frame + FIRE_HEIGHT
    spread = half_frame / (math.dist(pivot, aim) + world.arm.length)
    if (run := sequencer.running(SEQUENCE)) is not None and run.beat == "answer":
        (ax, ay, _), (rx, ry, _) = between(pivot, aim), between(pivot, runner(run).flight.position)
        aside = min(abs(short_way(bearing(rx, ry) - bearing(ax, ay))), world.arm.fov)
        spread = max(spread, math.tan(math.radians(aside)) / RUNNER_ROOM)
    return aim, clamp(2 * math.degrees(math.atan(spread)), NARROWEST, world.arm.fov)
