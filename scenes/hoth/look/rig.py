"""A walker's rigid parts, and where its joints put each of them."""

import numpy as np

from actors.geometry import cross, normalized, rotations
from actors.walker.build import FOOT, HIP, KNEE, LEGS, MOVING_PARTS
from actors.walker.skeleton import knee_axes
from beats import Cue, Moment
from beats.arrays import Array
from beats.takes.channels import GAME_TIME

PARTS = ("hull", *MOVING_PARTS)
HULL, HEAD, THIGHS, SHINS, FEET = 0, 1, slice(2, 6), slice(6, 10), slice(10, 14)
ANKLE_FLEX = (0.4, 0.8)  # the height of a unit shin at which its foot tips with it, and at which it stays flat


def pose_parts(moment: Moment, name: str) -> tuple[Array, Array]:
    """Each part's pivot, and its axes as the rows right, forward and up. A leg's parts hang down their own −Z."""
    joints = moment[f"{name}.joints"].astype(float)
    places, axes = np.empty((len(PARTS), 3)), np.empty((len(PARTS), 3, 3))
    places[HULL], places[HEAD] = moment[f"{name}.hull"], moment[f"{name}.head"]
    places[THIGHS], places[SHINS], places[FEET] = joints[:, HIP], joints[:, KNEE], joints[:, FOOT]
    axes[HULL], head = rotations(np.array([moment[f"{name}.hpr"], moment[f"{name}.head_hpr"]]))
    axes[HEAD] = head @ axes[HULL]

    bones = normalized(places[THIGHS.start : SHINS.stop] - places[SHINS.start :])
    shins = bones[len(LEGS) :]
    flatness = np.interp(shins[:, 2:], ANKLE_FLEX, (0.0, 1.0))
    ups = np.concatenate([bones, normalized(shins + ((0, 0, 1) - shins) * flatness)])
    forwards = normalized(cross(ups, np.tile(knee_axes(joints), (3, 1))))
    axes[THIGHS.start :] = np.stack([cross(forwards, ups), forwards, ups], axis=1)
    return places, axes


def last_cue(moment: Moment, name: str, walker: str) -> tuple[Cue, float] | None:
    """The latest cue of that name in a run against this walker, and its age in game seconds."""
    take = moment.take
    run = next(
        (each for each in reversed(take.runs) if each.start <= moment.tick and each.cast.get("target") == walker), None
    )
    for cue in take.cues_named(name) if run else ():
        if run and run.start <= cue.tick <= moment.tick:
            return cue, moment.game_time - take.stored[GAME_TIME].item(cue.tick)
    return None
