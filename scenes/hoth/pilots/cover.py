"""Flies cover as Luke would: slowly round the action, watching it, with hands off when the director has it."""

import math
from dataclasses import dataclass

from actors.aircraft.steering import heading_clear_of, heading_round, heading_to, level_distance, turn_toward
from actors.geometry import Point, bearing, between, clamp, elevation, short_way
from beats import TICK, Controls, Run, Sequencer
from scenes.hoth.battle.avoidance import WALKER_BERTH, keep_height
from scenes.hoth.battle.world import THINK_EVERY, Slot, World
from scenes.hoth.run.roles import SEQUENCE, target
from scenes.hoth.setting import CraftState, WalkerState

WATCHING, PATROL = 72.0, 130.0  # m from the walker, in a run and between runs
HEIGHT = 13.0  # m
SLOW_WITHIN = 250.0  # m
HURRY_BEYOND = 600.0  # m
LINGER = 7.0  # s spent on a burning wreck
GAZE_HEIGHT = 5.0  # m up the walker; low, so that the legs stand clear above the player's own craft
GAZE_TIME, FASTEST_GAZE = 0.35, 110.0  # s; degrees a second
GAZE_WITHIN = 210.0  # m; from farther off it looks where it is going
STEADY_COURSE, STEADY_GAZE = 12.0, 9.0  # degrees of error at which the hands come off
STRAYED_COURSE, STRAYED_GAZE = 42.0, 17.0  # and go back on
LONGEST_REST = 2.2  # s
FIRING_CONE, FIRING_RANGE = 3.0, 380.0  # degrees; m


@dataclass
class Cover:
    watched: Slot | None = None
    way: int = 1
    heading: float = 180.0
    climb: float = 0.0
    distance: float = math.inf
    is_evading: bool = False
    resting_for: float | None = None  # s

    def __call__(self, world: World, sequencer: Sequencer) -> Controls:
        flight, run = world.player.flight, sequencer.running(SEQUENCE)
        if self.watched is None or sequencer.tick % THINK_EVERY == 0:
            self.watched = self.choose(world, sequencer, run)
            self.set_course(world, self.watched, self.radius(run, self.watched))
        x, y, z = self.watched.walker.origin
        gaze = _gaze_error(world, (x, y, z + GAZE_HEIGHT)) if self.distance < GAZE_WITHIN else (0.0, 0.0)
        brake, boost = self.distance < SLOW_WITHIN, self.distance > HURRY_BEYOND and world.contact_at is not None
        if self._is_resting(sequencer.subject is not None, abs(short_way(self.heading - flight.heading)), abs(gaze[0])):
            return Controls(brake=brake)
        left, up = (clamp(error / GAZE_TIME, -FASTEST_GAZE, FASTEST_GAZE) * TICK for error in gaze)
        fire = run is None and is_on_target(world, self.watched)
        return Controls((turn_toward(flight, self.heading), self.climb), (left, up), fire, brake, boost)

    def radius(self, run: Run | None, slot: Slot) -> float:
        return WATCHING if run or slot.state == WalkerState.WRECK else PATROL

    def choose(self, world: World, sequencer: Sequencer, run: Run | None) -> Slot:
        if run is not None:
            return target(run)
        if self.watched is not None and sequencer.game_time - sequencer.standing(SEQUENCE).ended_at < LINGER:
            return self.watched
        position = world.player.flight.position
        on_field = [slot for slot in world.standing if slot.walker.y < world.setting.field.end] or world.standing
        return min(
            on_field, key=lambda slot: level_distance(position, slot.centre) * (0.6 if slot is self.watched else 1)
        )

    def set_course(self, world: World, slot: Slot, radius: float) -> None:
        flight, centre = world.player.flight, slot.centre
        self.distance = level_distance(flight.position, centre)
        if self.distance > radius + 60:
            self.way = 1 if short_way(heading_to(flight, centre) - flight.heading) >= 0 else -1
        wanted = heading_round(flight, centre, radius, self.way)
        self.heading = heading_clear_of(flight, wanted, (each.centre for each in world.present), WALKER_BERTH)
        others = [wingman.flight for wingman in world.wingmen.values() if wingman.state != CraftState.ABSENT]
        self.climb = keep_height(world, flight, HEIGHT + self.distance / 40, others)
        self.is_evading = self.heading != wanted or abs(self.climb) > 0.25

    def _is_resting(self, has_subject: bool, course_error: float, gaze_error: float) -> bool:
        if not has_subject or self.is_evading:
            self.resting_for = None
        elif self.resting_for is None:
            self.resting_for = 0.0 if course_error < STEADY_COURSE and gaze_error < STEADY_GAZE else None
        else:
            has_strayed = course_error > STRAYED_COURSE or (gaze_error > STRAYED_GAZE and self.distance < GAZE_WITHIN)
            self.resting_for = None if has_strayed or self.resting_for > LONGEST_REST else self.resting_for + TICK
        return self.resting_for is not None


def is_on_target(world: World, slot: Slot) -> bool:
    flight = world.player.flight
    is_ahead = abs(short_way(heading_to(flight, slot.centre) - flight.heading)) < FIRING_CONE
    return is_ahead and level_distance(flight.position, slot.centre) < FIRING_RANGE


def _gaze_error(world: World, point: Point) -> tuple[float, float]:
    """Degrees left and up from the middle of the view to `point`, shake aside."""
    arm, (dx, dy, dz) = world.arm, between(world.view.position, point)
    heading = (arm.heading or 0.0) + arm.look_left + world.director.bias.degrees
    return short_way(bearing(dx, dy) - heading), elevation(dx, dy, dz) - (arm.pitch + arm.look_up - arm.rise + arm.tilt)
