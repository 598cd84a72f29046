"""Decides when the corner shows the cinematic camera: while the action is off screen or too small to read."""

import math

from actors.geometry import Point, along, bearing, between, elevation, short_way
from beats import TICK, Sequencer
from director.camera import View
from scenes.hoth.battle.world import World
from scenes.hoth.run.roles import SEQUENCE, runner, target

LOOK_EVERY = 3  # ticks
ASPECT = 4 / 3  # of the narrowest usual window; in a wider one the inset opens before the action reaches the edge
MARGIN = 0.92  # of the picture, within which the action counts as on screen
SMALLEST = 0.1  # of the picture's height, for a walker
HOLD = 1.0  # s that the inset stays once the action can be read again, so that it does not flicker
AFTER_THE_KILL = 2.5  # s for which the fireball is still the action
WITH_THE_RUNNER = (
    "thread",
    "circuits",
)  # the beats in which the runner must be on screen too; after them, where the chin lands


def update(world: World, sequencer: Sequencer) -> None:
    if sequencer.tick % LOOK_EVERY:
        return
    run, standing = sequencer.running(SEQUENCE), sequencer.standing(SEQUENCE)
    if run is not None and run.beat != "order":
        slot = target(run)
    elif standing.last_outcome == "completed" and sequencer.game_time - standing.ended_at < AFTER_THE_KILL:
        slot = world.cabled or world.nearest_standing(world.view.position)
    else:
        world.inset_left = 0.0
        return
    view, middle = world.view, slot.middle
    frame_height = 2 * math.dist(view.position, middle) * math.tan(math.radians(view.fov) / 2)
    is_readable = world.setting.walker.height > SMALLEST * frame_height and _is_on_screen(view, middle)
    if is_readable and run is not None and run.beat != "answer":
        build = world.setting.walker
        fall_line = along(slot.walker.origin, (0.0, 1.0, 0.0), build.head_reach + build.belly / 2)
        is_readable = _is_on_screen(view, runner(run).flight.position if run.beat in WITH_THE_RUNNER else fall_line)
    world.inset_left = max(world.inset_left - LOOK_EVERY * TICK, 0.0) if is_readable else HOLD


def _is_on_screen(view: View, point: Point) -> bool:
    sight, spread = between(view.position, point), MARGIN * math.tan(math.radians(view.fov) / 2)
    aside = math.radians(short_way(bearing(sight[0], sight[1]) - view.hpr[0]))
    up, pitch = math.radians(elevation(*sight)), math.radians(view.hpr[1])
    level, rise = math.cos(up) * math.cos(aside), math.sin(up)
    ahead, above = level * math.cos(pitch) + rise * math.sin(pitch), rise * math.cos(pitch) - level * math.sin(pitch)
    return abs(math.cos(up) * math.sin(aside)) < ahead * spread * ASPECT and abs(above) < ahead * spread
