"""Poses a model from a character's layers and gaze. A host game's actors and our stage's models both use it."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import cached_property

from panda3d.core import LMatrix4, LVector3, TransformState, invert

from beats.story.characters.gait import still_of
from beats.story.characters.rig import gaits_of, rig_of
from beats.story.characters.skeleton import Skeleton
from beats.story.characters.state import HeadTurn, Layer

STANDING = "<standing>"  # the clip that is made for a model with no idle of its own
IDLE_COPIES = {"idle": 2, "walk": 3, "game": 4}  # the idle stands in for a walk or a game's clip that is missing


class Puppet:
    def __init__(self, skeleton: Skeleton) -> None:
        self.skeleton, self.rig = skeleton, rig_of(skeleton.node)
        self._idle = self.rig.idle or STANDING
        self._cycles: dict[str, tuple[float, float]] = {}  # each walk's seconds, and its stride at a scale of 1
        self._is_head_turned = False
        if self.rig.idle is None and skeleton.bundles:
            walk = self.rig.walk
            if walk is None:
                stills = [(bundle, still_of(bundle)) for bundle in skeleton.bundles]
            else:
                pairs = zip(skeleton.animations(walk), gaits_of(skeleton, walk), strict=True)
                stills = [(bundle, gait.standing) for (bundle, _), gait in pairs]
            skeleton.add_hidden_clip(STANDING, stills)

    def pose(self, layers: Iterable[Layer], gaze: HeadTurn, scale: float) -> None:
        """`scale` is the metres in one of the model's units."""
        if not self.skeleton.bundles:
            return
        samples: list[tuple[str, float, float, bool, str, int]] = []  # as Sample's fields, which are slower to make
        for kind, clip, part, weight, progress, loop in layers:
            if kind == "clip":
                samples.append((clip, weight, progress, loop, part, 0))
            elif kind == "walk" and (clip := clip or self.rig.walk or ""):
                seconds, stride = self._cycles.get(clip) or self._cycle(clip)
                metres = self.rig.stride if self.rig.stride and clip == self.rig.walk else stride * scale
                samples.append((clip, weight, progress * (seconds / metres if metres else 1), True, "", 1))
            else:
                seconds = 0.0 if kind == "walk" else progress
                samples.append((self._idle, weight, seconds, True, "", IDLE_COPIES[kind]))
        self.skeleton.pose(samples)
        if self._is_head_turned or gaze[2]:
            self.turn_head(*gaze)

    def turn_head(self, left: float, up: float, weight: float) -> None:
        """At full weight the face points that way, wherever its clips would have it."""
        if self.rig.head is None:
            return
        name = self.rig.head
        _, bundle, joint = self.skeleton.joint(name)
        bundle.release_joint(name)
        self._is_head_turned = weight > 0
        if not self._is_head_turned:
            return
        bundle.force_update()
        local, net, faces = LMatrix4(joint.get_value()), self.skeleton.joint_matrix(name), self.rig.faces or 0.0
        x, y, z = net.xform_vec(self._nose)
        heading, pitch = math.degrees(math.atan2(-x, y)), math.degrees(math.atan2(z, math.hypot(x, y)))
        yaw = (heading - faces + 180) % 360 - 180
        right = LMatrix4.rotate_mat(heading, LVector3.up()).xform_vec(LVector3.right())
        turn = LMatrix4.rotate_mat(up - weight * pitch, right) * LMatrix4.rotate_mat(left - weight * yaw, LVector3.up())
        pivot = net.get_row3(3)
        turned = net * LMatrix4.translate_mat(-pivot) * turn * LMatrix4.translate_mat(pivot)
        bundle.freeze_joint(name, TransformState.make_mat(turned * invert(net) * local))

    @cached_property
    def _nose(self) -> LVector3:
        """The way that the face points, in the head joint's own axes."""
        ahead = LMatrix4.rotate_mat(self.rig.faces or 0.0, LVector3.up()).xform_vec(LVector3.forward())
        return LVector3(invert(self.skeleton.rest_matrices()[self.rig.head or ""]).xform_vec(ahead))

    def _cycle(self, clip: str) -> tuple[float, float]:
        self._cycles[clip] = self.skeleton.seconds(clip), max(gait.stride for gait in gaits_of(self.skeleton, clip))
        return self._cycles[clip]
