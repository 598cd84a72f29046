"""The guns along the trench. Like every other bolt, theirs only spark off a walker."""

import math

from actors.geometry import Point
from beats import RATE, Sequencer
from scenes.hoth.battle import gunfire
from scenes.hoth.battle.world import World
from scenes.hoth.setting import Setting

GUN_XS = (-300.0, -180.0, -60.0, 60.0, 180.0, 300.0)  # m
GUN_AHEAD, GUN_HEIGHT = 16.0, 5.0  # m in front of the trench; m above the snow
GUNS = tuple(f"gun{number + 1}" for number in range(len(GUN_XS)))
SHOT_EVERY, SHOT_CHANCE = round(0.4 * RATE), 0.55  # ticks between chances for one of the guns to fire
REACH = 1400.0  # m
SCATTER, SCATTER_SPREAD = 2.0, 0.005  # m of aiming error; more for each metre of range


def gun_places(setting: Setting) -> list[Point]:
    """Where each gun's barrel pivots, in the order of `GUNS`."""
    y = setting.field.trench - GUN_AHEAD
    return [(x, y, setting.terrain.height(x, y) + GUN_HEIGHT) for x in GUN_XS]


def step(world: World, sequencer: Sequencer) -> None:
    if sequencer.tick % SHOT_EVERY or (random := sequencer.random("defenders")).random() > SHOT_CHANCE:
        return
    gun, muzzle = random.choice(list(zip(GUNS, gun_places(world.setting), strict=True)))
    # They leave the run's target to the runner.
    marks = [slot.centre for slot in world.standing if f"{slot.name}.aim" not in sequencer.claims]
    distance, centre = min(((math.dist(muzzle, centre), centre) for centre in marks), default=(math.inf, muzzle))
    if distance < REACH:
        x, y, z = (random.gauss(part, SCATTER + SCATTER_SPREAD * distance) for part in centre)
        gunfire.fire(world, sequencer, gun, muzzle, (x, y, z), gunfire.BLASTER_SPEED, reach=min(distance + 100, REACH))
