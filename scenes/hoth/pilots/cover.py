"""Flies cover as Luke would: he fires on a walker that threatens a wingman, and watches each run."""

from dataclasses import dataclass, field

from actors.aircraft.steering import heading_to, level_distance, turn_toward
from actors.geometry import Point, bearing, between, clamp, elevation, short_way
from beats import TICK, Controls, Run, Sequencer
from scenes.hoth.aids.circling import WATCHING_RADIUS, plot_circle
from scenes.hoth.battle.world import THINK_EVERY, Circle, Slot, World
from scenes.hoth.run.roles import SEQUENCE, target
from scenes.hoth.setting import WalkerState

PATROL = 130.0  # m from the walker, between runs
SLOW_WITHIN = 250.0  # m
HURRY_BEYOND = 600.0  # m
LINGER = 7.0  # s spent on a burning wreck
GAZE_HEIGHT = 5.0  # m up the walker; low, so that the legs stand clear above the player's own craft
GAZE_TIME, FASTEST_GAZE = 0.35, 110.0  # s; degrees a second
GAZE_WITHIN = 210.0  # m; from farther off it looks where it is going
STEADY_COURSE, STEADY_GAZE = 12.0, 9.0  # degrees of error at which the hands come off
STRAYED_COURSE, STRAYED_GAZE = 42.0, 17.0  # and go back on
CLOSEST_PASS = 70.0  # m from a walker that he is firing on
ADMIRES_THE_FIREBALL = 4.0  # s
LONGEST_REST = 2.2  # s
FIRING_CONE, FIRING_RANGE = 3.0, 380.0  # degrees; m


@dataclass
class Cover:
    uses_the_aids: bool = False  # whether he holds Watch from lap 1 on, and answers a wingman's call
    watched: Slot | None = None
    circle: Circle = field(default_factory=Circle)
    resting_for: float | None = None  # s

    def __call__(self, world: World, sequencer: Sequencer) -> Controls:
        flight, run = world.player.flight, sequencer.running(SEQUENCE)
        if self.watched is None or sequencer.tick % THINK_EVERY == 0:
            self.watched = self.choose(world, sequencer, run)
            plot_circle(world, self.circle, self.watched, self.radius(run, self.watched))
        if self.uses_the_aids and _is_worth_watching(run, sequencer):
            return Controls(watch=True)
        if self.uses_the_aids and world.threat is not None and self.circle.distance > CLOSEST_PASS:
            return make_for(world, world.threat.slot.centre).replace(fire=is_on_target(world, world.threat.slot))
        x, y, z = self.watched.walker.origin
        gaze = _gaze_error(world, (x, y, z + GAZE_HEIGHT)) if self.circle.distance < GAZE_WITHIN else (0.0, 0.0)
        brake, boost = (
            self.circle.distance < SLOW_WITHIN,
            self.circle.distance > HURRY_BEYOND and world.contact_at is not None,
        )
        if self._is_resting(
            sequencer.subject is not None, abs(short_way(self.circle.heading - flight.heading)), abs(gaze[0])
        ):
            return Controls(brake=brake)
        left, up = (clamp(error / GAZE_TIME, -FASTEST_GAZE, FASTEST_GAZE) * TICK for error in gaze)
        fire = run is None and is_on_target(world, self.watched)
        return Controls((turn_toward(flight, self.circle.heading), self.circle.climb), (left, up), fire, brake, boost)

    def radius(self, run: Run | None, slot: Slot) -> float:
        return WATCHING_RADIUS if run or slot.state == WalkerState.WRECK else PATROL

    def choose(self, world: World, sequencer: Sequencer, run: Run | None) -> Slot:
        if run is not None:
            return target(run)
        if self.uses_the_aids and world.threat is not None:
            return world.threat.slot
        if self.watched is not None and sequencer.game_time - sequencer.standing(SEQUENCE).ended_at < LINGER:
            return self.watched
        position = world.player.flight.position
        on_field = [slot for slot in world.standing if slot.walker.y < world.setting.field.end] or world.standing
        return min(
            on_field, key=lambda slot: level_distance(position, slot.centre) * (0.6 if slot is self.watched else 1)
        )

    def _is_resting(self, has_subject: bool, course_error: float, gaze_error: float) -> bool:
        if not has_subject or self.circle.is_evading:
            self.resting_for = None
        elif self.resting_for is None:
            self.resting_for = 0.0 if course_error < STEADY_COURSE and gaze_error < STEADY_GAZE else None
        else:
            has_strayed = course_error > STRAYED_COURSE or (
                gaze_error > STRAYED_GAZE and self.circle.distance < GAZE_WITHIN
            )
            self.resting_for = None if has_strayed or self.resting_for > LONGEST_REST else self.resting_for + TICK
        return self.resting_for is not None


def is_on_target(world: World, slot: Slot) -> bool:
    flight = world.player.flight
    is_ahead = abs(short_way(heading_to(flight, slot.centre) - flight.heading)) < FIRING_CONE
    return is_ahead and level_distance(flight.position, slot.centre) < FIRING_RANGE


def make_for(world: World, point: Point, *, brake: bool = False, boost: bool = False) -> Controls:
    """Point the nose at `point`."""
    flight = world.player.flight
    pitch = elevation(*between(flight.position, point))
    climb = (pitch + (pitch - flight.pitch)) / flight.airframe.steepest  # leads the craft's slow pitch
    turn = 2 * turn_toward(flight, heading_to(flight, point))
    return Controls((clamp(turn, -1.0, 1.0), clamp(climb, -1.0, 1.0)), brake=brake, boost=boost)


def _is_worth_watching(run: Run | None, sequencer: Sequencer) -> bool:
    if run is not None:
        return run.beat not in ("order", "answer", "thread")
    standing = sequencer.standing(SEQUENCE)
    return standing.last_outcome == "completed" and sequencer.game_time - standing.ended_at < ADMIRES_THE_FIREBALL


def _gaze_error(world: World, point: Point) -> tuple[float, float]:
    """Return the degrees left and up from the centre of the view to `point`, ignoring shake."""
    arm, (dx, dy, dz) = world.arm, between(world.view.position, point)
    heading = (arm.heading or 0.0) + arm.look_left + world.director.bias.degrees
    return short_way(bearing(dx, dy) - heading), elevation(dx, dy, dz) - (arm.pitch + arm.look_up - arm.rise + arm.tilt)
