"""Two people's first game: one who ignores the prompts, and one who follows them."""

import math
from collections import deque
from dataclasses import dataclass, field

from actors.aircraft.steering import heading_to, level_distance
from actors.geometry import short_way
from beats import RATE, TICK, Controls, Sequencer
from scenes.hoth.battle.world import THINK_EVERY, World
from scenes.hoth.run import flying
from scenes.hoth.run.roles import SEQUENCE, runner

REACTION = 0.3  # s from seeing a thing to pressing the key
TAP = 0.6  # s from the start of one tap of a key to the next
LONGEST_TAP = 0.5  # of that time; so the novice turns at half the rate that the craft can
TAP_PER_DEGREE = 1 / 90  # of that time
NEAR_ENOUGH = 6.0  # degrees off the nose, for which no key is pressed
PASSING, SWERVE = 80.0, 30.0  # m from a walker, from where the novice only swerves; degrees by which it does
UNSTEADINESS = 0.25  # the fraction by which one overshoot differs from the next
LOW, HIGH, PITCH_TAP = 11.0, 40.0, 0.17  # m above the snow; of a tap's time
FIRING_CONE, FIRING_RANGE = 8.0, 420.0  # degrees; m
READS_A_PROMPT, ADMIRES_THE_FIREBALL = 1.0, 2.0  # s


@dataclass
class Novice:
    """Uses keys only, late, with no free look. Makes for the nearest walker, overshoots, and follows the ring."""

    overshoot: float = 3.0  # s that it flies on past a walker before it turns back
    turns_at: float = 0.0  # game seconds
    error: float = 0.0  # degrees to the left that it wants to turn
    climb: float = 0.0
    fire: bool = False
    in_hand: deque[Controls] = field(default_factory=lambda: deque([Controls()] * round(REACTION * RATE)))

    def __call__(self, world: World, sequencer: Sequencer) -> Controls:
        self.in_hand.append(self.decide(world, sequencer))
        return self.in_hand.popleft()

    def decide(self, world: World, sequencer: Sequencer) -> Controls:
        if sequencer.tick % THINK_EVERY == 0:
            self._look_about(world, sequencer)
        into_tap = sequencer.tick * TICK % TAP / TAP
        is_turning = abs(self.error) > NEAR_ENOUGH and into_tap < min(abs(self.error) * TAP_PER_DEGREE, LONGEST_TAP)
        turn = -math.copysign(1.0, self.error) if is_turning else 0.0
        return Controls((turn, self.climb if into_tap < PITCH_TAP else 0.0), fire=self.fire)

    def _look_about(self, world: World, sequencer: Sequencer) -> None:
        flight, run, now = world.player.flight, sequencer.running(SEQUENCE), sequencer.game_time
        walker = world.nearest_standing(flight.position).centre
        distance, off_the_nose = (
            level_distance(flight.position, walker),
            short_way(heading_to(flight, walker) - flight.heading),
        )
        if distance < PASSING and abs(off_the_nose) < 90:
            unsteadiness = sequencer.random("novice").uniform(-UNSTEADINESS, UNSTEADINESS)
            self.turns_at = now + THINK_EVERY * TICK + self.overshoot * (1 + unsteadiness)
        if distance < PASSING and abs(off_the_nose) < SWERVE:
            self.error = off_the_nose - math.copysign(SWERVE, off_the_nose)
        elif run is not None and flying.is_ringed(run):
            self.error = short_way(heading_to(flight, runner(run).flight.position) - flight.heading)
        else:
            self.error = off_the_nose if now >= self.turns_at else 0.0
        height = flight.position[2] - world.ground(flight.position)
        self.climb = 1.0 if height < LOW else -1.0 if height > HIGH else 0.0
        self.fire = abs(off_the_nose) < FIRING_CONE and distance < FIRING_RANGE


@dataclass
class Learner(Novice):
    """The same, but from a second after each prompt until after the fireball it holds Watch and no other key."""

    prompted_at: float | None = None  # game seconds

    def decide(self, world: World, sequencer: Sequencer) -> Controls:
        run, standing, now = sequencer.running(SEQUENCE), sequencer.standing(SEQUENCE), sequencer.game_time
        if self.prompted_at is None:
            self.prompted_at = now if run is not None and flying.is_ringed(run) else None
        elif run is None and (standing.last_outcome == "aborted" or now - standing.ended_at > ADMIRES_THE_FIREBALL):
            self.prompted_at = None
        if self.prompted_at is not None and now - self.prompted_at >= READS_A_PROMPT:
            return Controls(watch=True)
        return super().decide(world, sequencer)
