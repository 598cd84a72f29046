"""Pilots that test the run's edge cases. Each flies cover whenever it is not performing its own trick."""

import math
from dataclasses import dataclass

from actors.aircraft.steering import climb_toward, heading_round, level_distance, turn_toward
from actors.geometry import along
from actors.walker.build import FORELEGS
from actors.walker.gait import gait_of
from beats import RATE, TICK, Controls, Run, Sequencer
from scenes.hoth import tuning
from scenes.hoth.battle.avoidance import way_round_the_runner
from scenes.hoth.battle.world import Slot, World
from scenes.hoth.pilots.cover import Cover, is_on_target, make_for
from scenes.hoth.run import flying
from scenes.hoth.run.roles import SEQUENCE, target

DISTANT = 300.0  # m
LURKING = 52.0  # m from the walker, just outside the laps
UNDERFOOT = (0.0, 8.0, 7.0)  # in the walker frame
DART, UNDERFOOT_LEAD = 2.7, 0.15  # s that the dart takes; s before the strike that it ends
DUCK = 0.6  # of the stick
STRAFE_FROM, STRAFE_TO, WAITING = 72.0, 28.0, 76.0  # m
LAST_PASS, LINING_UP = 1.9, 7.0  # s before the strike; s before that
WHIM = (0.15, 1.6)  # s that the wild pilot holds each input


@dataclass
class Distant(Cover):
    """Sets off the order, then stays about 300 m away."""

    has_heard_the_order: bool = False

    def radius(self, run: Run | None, slot: Slot) -> float:
        self.has_heard_the_order |= run is not None
        return DISTANT if self.has_heard_the_order else super().radius(run, slot)


@dataclass
class Rammer(Cover):
    """Rams the runner once, in the circuits."""

    has_rammed: bool = False

    def __call__(self, world: World, sequencer: Sequencer) -> Controls:
        self.has_rammed |= sequencer.standing(SEQUENCE).last_outcome == "aborted"
        run, flight = sequencer.running(SEQUENCE), world.player.flight
        if self.has_rammed or run is None or run.beat != "circuits" or run.u > 0.95:
            return super().__call__(world, sequencer)
        # Make for the first point of the runner's path that both can be at together, from outside the circle.
        rail, walker = flying.rail(run), target(run).walker
        for ahead in range(1, 3 * RATE, 2):
            x, y, z = rail.point(rail.flown + ahead)
            point = x, y + walker.speed * ahead * TICK, z
            is_near_side = level_distance(flight.position, point) < level_distance(flight.position, walker.origin) + 4
            if math.dist(flight.position, point) <= flight.speed * (ahead + 1) * TICK:
                if is_near_side:
                    return make_for(world, point, brake=True)
                break
        heading = heading_round(flight, walker.origin, LURKING - 14, -flying.laps(run).side)
        return Controls((turn_toward(flight, heading), climb_toward(flight, flying.position(run)[2])), brake=True)

    def radius(self, run: Run | None, slot: Slot) -> float:
        return LURKING if run and not self.has_rammed else super().radius(run, slot)


@dataclass
class Underfoot(Cover):
    """Circles until the walker is about to trip, and darts under it as it falls."""

    def __call__(self, world: World, sequencer: Sequencer) -> Controls:
        run, flight = sequencer.running(SEQUENCE), world.player.flight
        time_left = math.inf if run is None else _seconds_to_the_strike(run) - UNDERFOOT_LEAD
        if run is None or not -UNDERFOOT_LEAD < time_left < DART:
            return super().__call__(world, sequencer)
        walker = target(run).walker
        to_march = max(time_left + UNDERFOOT_LEAD - tuning.COLLAPSE - tuning.FAILED_STRIDE, 0.0) * walker.speed
        spot = along(along(walker.origin, UNDERFOOT, 1.0), (0.0, 1.0, 0.0), to_march)
        is_early = math.dist(flight.position, spot) < flight.speed * time_left
        controls, way = make_for(world, spot, brake=is_early, boost=not is_early), way_round_the_runner(world, flight)
        return controls.replace(stick=(controls.stick[0], DUCK * way)) if way else controls


@dataclass
class Strafer(Cover):
    """Makes pass after pass at the target, and times one to last from its fall until it lies still."""

    is_inbound: bool = True
    is_waiting: bool = False

    def __call__(self, world: World, sequencer: Sequencer) -> Controls:
        covering, run = super().__call__(world, sequencer), sequencer.running(SEQUENCE)
        slot, time_left = self.watched, math.inf if run is None else _seconds_to_the_strike(run)
        if slot is None or self.circle.distance > DISTANT:
            return covering
        was_waiting, self.is_waiting = self.is_waiting, LAST_PASS < time_left < LAST_PASS + LINING_UP
        if self.is_waiting:
            return covering
        self.is_inbound = was_waiting or self.circle.distance > (STRAFE_TO if self.is_inbound else STRAFE_FROM)
        if not self.is_inbound or (
            self.circle.distance > STRAFE_FROM and self.circle.is_evading and time_left > LAST_PASS
        ):
            return Controls(covering.stick, fire=is_on_target(world, slot), brake=True)
        return make_for(world, slot.walker.hull_centre, brake=True).replace(fire=True)

    def radius(self, run: Run | None, slot: Slot) -> float:
        return WAITING if self.is_waiting else STRAFE_TO if self.is_inbound else STRAFE_FROM + STRAFE_TO / 2


@dataclass
class Wild:
    """Seeded random input on every control."""

    held: Controls = Controls()  # noqa: RUF009 (controls are immutable)
    changes_at: int = 0  # tick

    def __call__(self, world: World, sequencer: Sequencer) -> Controls:
        if sequencer.tick >= self.changes_at:
            random = sequencer.random("wild_pilot")
            self.changes_at = sequencer.tick + round(random.uniform(*WHIM) * RATE)
            turn, climb, left, up = (random.uniform(-1, 1) * (random.random() < 0.6) for _ in range(4))
            fire, brake, boost, skip, no_bias, no_shake, watch = (random.random() < 0.25 for _ in range(7))
            self.held = Controls(
                (turn, climb), (3 * left, up), fire, brake, boost, skip, not no_bias, not no_shake, watch=watch
            )
        return self.held


def _seconds_to_the_strike(run: Run) -> float:
    """Return the seconds until the chin hits the snow, predicted from the gait once the laps have begun."""
    walker, falling = target(run).walker, tuning.FAILED_STRIDE + tuning.COLLAPSE
    if run.beat in ("circuits", "bind"):
        to_bind = flying.time_for_laps(run) if run.beat == "circuits" else 0.0
        to_tight = max(to_bind + tuning.CABLE_TIGHT - run.elapsed, 0.0)
        gait, marched = gait_of(walker.build), walker.y + walker.speed * to_tight
        return to_tight + min(1 - gait.phase(leg, marched) for leg in FORELEGS) * walker.build.cycle + falling
    from_start = {"failed_stride": falling, "collapse": tuning.COLLAPSE, "kill_shot": 0.0}
    return from_start.get(run.beat, math.inf) - run.elapsed
