"""The race, and the camera that runs ahead of it and looks back, so that no marble comes between it and the leader."""

import math
from typing import Any

import numpy as np

from beats import TICK, Controls, Sequencer, stream
from director.camera import SpringArm, View, damped
from scenes.marbles.course import FINISH, Course, plan_from
from scenes.marbles.pack import COUNT, Pack

NAMES = [f"marble{number}" for number in range(1, COUNT + 1)]
NUMBERS = {name: index for index, name in enumerate(NAMES)}
LOUD_KNOCK, CLACKS_APART = 1.0, 5  # m/s; ticks
HAND_OVER = 1.1  # s in which each of two dampings brings the aim to a new subject
SWING, SWING_EVERY = 30.0, 213.0  # degrees to either side; m of course
ARM, RISE = 12.0, 17.0  # m; degrees
LEAN = 0.4  # the share of the way from the middle of the course to the subject that it aims
PAST_THE_LINE = 7.0  # m that the camera's aim goes


class World:
    def __init__(self, seed: int) -> None:
        self.course = Course(plan_from(seed))
        self.heats = 0
        self.line_up(seed)

    def line_up(self, seed: int) -> None:
        self.pack = Pack(self.course, stream(seed, f"heat{self.heats}"))
        self.is_rolling = False
        self.home: list[int] = []  # in the order that they finished
        self.followed = -1
        self.arm = SpringArm(tilt=5, fov=40, damping=1.5, look_limit=15)
        self.aim = np.zeros((2, 3))  # m from the middle of the course at the front: damped once, and twice
        self.front = float(self.pack.along.max())  # m along
        self.view: View

    def channels(self) -> dict[str, Any]:
        return self.view.channels() | {
            "camera.cuts": self.heats,
            "marbles.cuts": self.heats,
            "marbles.position": self.pack.positions,
            "marbles.along": self.pack.along,
            "race.speed": float(self.pack.velocity.real.mean()),
            "race.followed": self.followed,
            "race.home": len(self.home),
            "race.podium": (*self.home[:3], -1, -1, -1)[:3],
        }


def step(world: World, controls: Controls, sequencer: Sequencer) -> None:
    if controls.skip:
        sequencer.skip()
    if not world.is_rolling:
        return
    pack = world.pack
    pack.roll(sequencer.dt)
    over = np.flatnonzero(pack.along >= FINISH)
    if len(over) > len(world.home):
        world.home += sorted(set(over.tolist()) - set(world.home), key=lambda index: -pack.along[index])
    speed, marble = pack.hardest_knock
    if speed > LOUD_KNOCK and sequencer.tick % CLACKS_APART == 0:
        sequencer.emit("clack", position=pack.positions[marble])


def film(world: World, controls: Controls, sequencer: Sequencer) -> None:
    """Follow the front of the race, which is smooth whoever leads, and damp only the offset to the subject."""
    pack, subject = world.pack, sequencer.subject
    world.followed = NUMBERS[subject] if subject else -1
    lead = pack.along.max()
    world.front += (min(lead, FINISH + PAST_THE_LINE) - world.front) * damped(1.0, 0.3 if lead < FINISH else 1, TICK)
    here = world.course.at(world.front)
    middle = np.array([here.x, here.y, here.z])
    wanted = pack.positions[world.followed] - middle if subject and lead < FINISH + PAST_THE_LINE else np.zeros(3)
    world.aim += (np.array([wanted, world.aim[0]]) - world.aim) * damped(1.0, HAND_OVER, TICK)
    world.arm.length, world.arm.rise = ARM + float(here.gap), RISE + 3 * float(here.gap)  # to see into both lanes
    swing = SWING * math.cos((world.front - FINISH) / SWING_EVERY * math.pi)
    view = world.arm.update(
        TICK,
        (middle + LEAN * world.aim[1] * ARM / (ARM + 3 * here.gap)).tolist(),
        (here.heading + 180 + swing, 0, 0),
        controls.look,
    )
    world.view = view._replace(focus=world.arm.length)
