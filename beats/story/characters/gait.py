"""Measures a walk cycle from its feet: how far it carries a character, which way, and how that character stands."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from panda3d.core import (
    AnimBundle,
    AnimChannelMatrixXfmTable,
    AnimGroup,
    CharacterJoint,
    CPTA_float,
    LMatrix4,
    NodePath,
    PartBundle,
    PartGroup,
    PTA_float,
    TransformState,
)

from beats.story.characters.skeleton import Sample, Skeleton

SAMPLES = 32  # of one cycle
LEAST_SWING = 0.4  # of the widest swing of any joint; a joint that moves less, such as a root, is no foot
MOST_REMEMBERED = 32


class Gait(NamedTuple):
    stride: float  # covered in one cycle, in the units of the model's own node
    faces: float  # degrees anticlockwise from the node's +Y
    standing: AnimBundle  # one frame


_measured: dict[tuple[int, tuple[float, ...]], tuple[AnimBundle, Gait]] = {}  # holding the clip keeps its address


def gait_of(character: NodePath[Any], clip: AnimBundle, model: NodePath) -> Gait:
    """Measure a copy of `character`, once for all the actors that share the clip."""
    transform = character.get_transform(model)
    key = clip.this, (*transform.get_hpr(), *transform.get_scale())  # type: ignore[attr-defined]
    if key not in _measured:
        if len(_measured) >= MOST_REMEMBERED:
            del _measured[next(iter(_measured))]
        root = NodePath("copy")
        root.attach_new_node(character.node().make_copy()).set_transform(transform)
        _measured[key] = clip, _measure(Skeleton(root, {"walk": clip}))
    return _measured[key][1]


def still_of(bundle: PartBundle) -> AnimBundle:
    """Return a clip of one frame that holds the joints as they are now."""

    def add(part: PartGroup, parent: AnimGroup) -> None:
        for child in part.children:
            if isinstance(child, CharacterJoint):
                channel, pose = (
                    AnimChannelMatrixXfmTable(parent, child.name),
                    TransformState.make_mat(child.get_value()),
                )
                for letter, value in zip(
                    "xyzhprijk", (*pose.get_pos(), *pose.get_hpr(), *pose.get_scale()), strict=True
                ):
                    channel.set_table(letter.encode(), CPTA_float(PTA_float([value])))  # type: ignore[arg-type]
                add(child, channel)
            elif type(child) is PartGroup:
                add(child, AnimGroup(parent, child.name))

    clip = AnimBundle("standing", 1, 1)
    add(bundle, clip)
    return clip


def _measure(skeleton: Skeleton) -> Gait:
    skeleton.enable_blending()
    step, net = skeleton.seconds("walk") / SAMPLES, LMatrix4()
    above, rows = np.array(skeleton.characters[0].get_mat())[:3, :3], []
    for sample in range(SAMPLES):
        skeleton.pose([Sample("walk", 1.0, sample * step)])
        skeleton.update()
        for _, _, joint in skeleton.joints.values():
            joint.get_net_transform(net)
            rows.append((net.get_cell(3, 0), net.get_cell(3, 1), net.get_cell(3, 2)))
    if not rows:
        return Gait(0.0, 0.0, still_of(skeleton.bundles[0]))
    places = np.reshape(rows, (SAMPLES, -1, 3)) @ above
    swings = np.linalg.norm(np.ptp(places[..., :2], axis=0), axis=1)
    limbs = places[:, swings >= LEAST_SWING * swings.max()]

    # The lowest limb is the one on the ground, and it slides backward as fast as the character should go forward.
    moves, heights = np.roll(limbs, -1, axis=0) - limbs, (np.roll(limbs, -1, axis=0) + limbs)[..., 2]
    x, y = -np.median(moves[np.arange(SAMPLES), heights.argmin(axis=1), :2], axis=0) * SAMPLES
    faces = round(math.degrees(math.atan2(-x, y)) / 90) % 4 * 90.0

    # Halfway between the two longest steps, the legs are straight and together.
    ahead = limbs[:, limbs[..., 2].mean(axis=0).argmin(), :2] @ (x, y)
    skeleton.pose([Sample("walk", 0.5, ahead.argmax() * step), Sample("walk", 0.5, ahead.argmin() * step, copy=1)])
    skeleton.update()
    return Gait(math.hypot(x, y), faces, still_of(skeleton.bundles[0]))
