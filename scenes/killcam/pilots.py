"""Autopilots: one that completes the killcam, and three that do not."""

import math

from beats import TICK, Controls, Sequencer, stream
from scenes.killcam.world import DESCENT, World

QUICKEST_TURN = 0.4  # degrees a tick
PATIENCE = 3.5  # s


def sharp(world: World, sequencer: Sequencer) -> Controls:
    """Keeps sidestepping, and marks the drones from left to right."""
    left = (drone for name, drone in world.drones.items() if drone.age >= DESCENT and name not in world.marks)
    drone, sidestep = next(left, None), (0.7 * math.cos(0.8 * sequencer.game_time), 0.0)
    if drone is None:
        return Controls(stick=sidestep)
    off = world.off_sights(drone)
    across, up = (min(max(degrees / 8, -QUICKEST_TURN), QUICKEST_TURN) for degrees in off)
    return Controls(stick=sidestep, look=(across, up), fire=math.hypot(*off) < 2.5)


def rooted(world: World, sequencer: Sequencer) -> Controls:
    """Never dodges, so plasma may end a run."""
    return sharp(world, sequencer).replace(stick=(0.0, 0.0))


def skips(world: World, sequencer: Sequencer) -> Controls:
    return sharp(world, sequencer).replace(skip=_loses_patience(sequencer))


def gives_up(world: World, sequencer: Sequencer) -> Controls:
    return sharp(world, sequencer).replace(give_up=_loses_patience(sequencer))


def _loses_patience(sequencer: Sequencer) -> bool:
    """Return True about once every `PATIENCE` seconds during the first run."""
    is_first_run = sequencer.running("killcam") is not None and sequencer.standing("killcam").attempts == 0
    return is_first_run and stream(sequencer.seed, f"patience{sequencer.tick}").random() < TICK / PATIENCE


PILOTS = {pilot.__name__: pilot for pilot in (sharp, rooted, skips, gives_up)}
