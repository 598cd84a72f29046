"""The joints and morph sliders of an animated character."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from panda3d.core import (
    AnimChannelMatrixDynamic,
    AnimChannelScalarDynamic,
    CharacterJoint,
    CharacterSlider,
    PandaNode,
    TransformState,
)

from director.host.history.memory import gather, index_of, matrix_in
from director.host.history.nodes import Node
from director.host.history.tracks import Track


class Pose(Track):
    """To show a past pose it takes control of every joint, and afterwards gives each back to whatever had it."""

    __slots__ = ("bundles", "controls", "forced", "indexes", "joints", "node", "sliders")
    is_polled = True

    def __init__(self, node: Node) -> None:
        super().__init__()
        self.node = node
        self.controls: list[PandaNode] = []
        self.forced: list[Any] = []
        self.bundles: list[Any] = list(node.real.get_bundles())
        parts = [part for bundle in self.bundles for part in _parts_under(bundle)]
        self.joints = [part for part in parts if isinstance(part, CharacterJoint)]
        self.sliders = [part for part in parts if isinstance(part, CharacterSlider)]
        starts = [index_of(joint.get_transform().this) for joint in self.joints]  # each is the joint's own matrix
        self.indexes = np.add.outer(np.array(starts, np.intp), np.arange(16)).ravel()

    def read(self) -> Any:
        self.node.real.update()  # as drawing would, so that undrawn frames are the same
        value = gather(self.indexes).tobytes(), tuple([slider.get_value() for slider in self.sliders])
        return self.last if value == self.last else value

    def live(self) -> Any:
        return [gather(self.indexes).tobytes(), [slider.get_value() for slider in self.sliders]]

    def write(self, value: Any) -> None:
        parts, (matrices, weights) = [*self.joints, *self.sliders], value
        if not self.controls:
            self.forced = [part.get_forced_channel() for part in parts]
            self.controls = [PandaNode("") for _ in parts]
            for part, control in zip(parts, self.controls, strict=True):
                part.apply_control(control)
        transforms = [TransformState.make_mat(matrix_in(matrices, index)) for index in range(len(self.joints))]
        transforms += [TransformState.make_pos((weight, 0, 0)) for weight in weights]
        for control, transform in zip(self.controls, transforms, strict=True):
            control.set_transform(transform)
        for bundle in self.bundles:
            bundle.force_update()
        if isinstance(value, list):  # the live pose
            for part, channel in zip(parts, self.forced, strict=True):
                _give_back(part, channel)
            self.controls = []

    def size_of(self, value: Any) -> int:
        return 150 + len(value[0]) + 32 * len(value[1])


def _parts_under(group: Any) -> Iterator[Any]:
    for child in group.children:
        yield child
        yield from _parts_under(child)


def _give_back(part: Any, channel: Any) -> None:
    if channel is None:
        part.clear_forced_channel()
    elif isinstance(channel, AnimChannelMatrixDynamic | AnimChannelScalarDynamic) and channel.value_node is not None:
        part.apply_control(channel.value_node)
    elif isinstance(part, CharacterSlider):
        part.apply_freeze_scalar(part.get_value())
    else:
        part.apply_freeze(TransformState.make_mat(part.get_transform()))
