"""A host game's `NodePath` or `Actor` as a character. Its own animations are lent to the story, and given back."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any

from panda3d.core import AnimControl, NodePath, TransformState

from beats.story.characters.body import EYE_LEVEL, Body
from beats.story.characters.puppet import Puppet
from beats.story.characters.rig import facing_of, rig_of
from beats.story.characters.skeleton import Skeleton
from beats.story.characters.state import AHEAD, HeadTurn, Holder, Layer, Place

SAME_PLACE = 1e-3  # m
RAISED_ORIGIN = 0.25  # of a model's height; an origin that is lower than this is meant to be on the ground


class NodeBody:
    def __init__(self, node: NodePath) -> None:
        self.node, self._faces = node, facing_of(node)
        self._was_shown: bool | None = None  # before the story first showed or hid it
        self._home: tuple[NodePath, TransformState] | None = None  # the parent and transform from before it was held
        self._socket: NodePath | None = None
        self._left_at = math.inf, math.inf
        self.note_transform()
        self._lent: _Loan | None = None
        self._found_with: list[tuple[AnimControl, float]] = []

    @cached_property
    def puppet(self) -> Puppet:
        return Puppet(Skeleton(self.node))

    @property
    def place(self) -> Place:
        transform = self.node.get_net_transform()
        x, y, z = transform.get_pos()
        return x, y, z, transform.get_hpr()[0] + self._faces

    @property
    def is_shown(self) -> bool:
        return not self.node.node().is_overall_hidden()

    @property
    def is_held(self) -> bool:
        return self._home is not None and self.node.get_parent() == self._socket

    @cached_property
    def _extent(self) -> tuple[float, float]:
        if (found := rig_of(self.node).extent) is None:
            bounds = self.node.get_tight_bounds(self.node)
            low, high = (bounds[0].z, bounds[1].z) if bounds else (0.0, 0.0)
            found = low, low + (high - low) * EYE_LEVEL
        feet, eyes = found
        eyes = eyes if (given := rig_of(self.node).eyes) is None else given
        return feet if -feet > RAISED_ORIGIN * (eyes - feet) else 0.0, eyes

    @property
    def extent(self) -> tuple[float, float]:
        (feet, eyes), scale = self._extent, self.node.get_net_transform().get_scale()[2]
        return feet * scale, eyes * scale

    @property
    def is_as_left(self) -> bool:
        """Whether it is where the story last put it."""
        return math.dist(self.place[:2], self._left_at) < SAME_PLACE

    def note_transform(self) -> None:
        """Read the scale that the stride is matched to, and the root's transform. That is too slow for every frame."""
        self._scale = self.node.get_net_transform().get_scale()[2]
        self._is_root_plain = not self.node.has_parent() or self.node.get_top().get_transform().is_identity()

    def move_to(self, x: float, y: float, z: float, heading: float) -> None:
        node = self.node
        self._left_at = x, y
        if self._is_root_plain and node.get_num_nodes() <= 2:  # its own transform is its place in the world
            node.set_pos_hpr(x, y, z, heading - self._faces, node.get_p(), node.get_r())
        else:
            node.set_pos(NodePath(), x, y, z)
            node.set_h(NodePath(), heading - self._faces)

    def save_place(self) -> Callable[[], object]:
        node, transform = self.node, self.node.get_transform()
        return lambda: node and node.set_transform(transform)

    def require(self, clip: str = "", joint: str = "") -> None:
        if clip:
            self.puppet.skeleton.animations(clip)
        if joint:
            self.puppet.skeleton.joint(joint)

    def set_shown(self, is_shown: bool | None) -> None:
        if is_shown is None:
            is_shown, self._was_shown = self._was_shown, None
        elif self._was_shown is None:
            self._was_shown = self.is_shown
        if is_shown is not None:
            self.node.show() if is_shown else self.node.hide()

    def set_holder(self, holder: Holder | None, body: Body | None) -> None:
        node = self.node
        if self._home is not None and self.is_held:
            parent, transform = self._home
            node.reparent_to(parent) if parent else node.detach_node()
            node.set_transform(transform)
        self._home = None
        if holder is not None and isinstance(body, NodeBody):
            self._home, scale = (node.get_parent(), node.get_transform()), node.get_scale(NodePath())
            socket = self._socket = body.puppet.skeleton.socket(holder[1])
            node.reparent_to(socket)
            node.set_transform(held_at(socket.get_net_transform(), holder).compose(TransformState.make_scale(scale)))

    def pose(self, layers: list[Layer], gaze: HeadTurn) -> None:
        puppet = self.puppet
        if (loan := self._lent) is None:
            loan = self._lent = _Loan(self.node, puppet.skeleton)
            self._found_with = loan.effects
        if loan.effects and (loan.weight or "game" in [layer.kind for layer in layers]):
            loan.weigh(sum(layer.weight for layer in layers if layer.kind == "game"))
            layers = [layer for layer in layers if layer.kind != "game"]
        puppet.pose(layers, gaze, self._scale)

    def game_is_animating(self) -> bool:
        """Say whether the game has an animation of its own going, to which the model should return."""
        return self._lent is not None and self._lent.refresh()

    def give_back(self, rate: float, loop: bool) -> None:
        """Hand the model back. If the game plays nothing on it, its last clip goes on at `rate` until the game does."""
        if self._lent is not None:
            self.puppet.turn_head(*AHEAD)
            self._lent.end(rate, loop)
            self._lent = None

    def undo_pose(self) -> None:
        """Hand the model back in the pose that the story last found it in, unless the game is playing another."""
        if "puppet" in vars(self):
            self.give_back(1.0, True)
            self.puppet.skeleton.let_go()
            if not any(each.is_playing() for each in _bound_controls(self.node)):
                for control, effect in self._found_with:
                    control.get_part().set_control_effect(control, effect)


def held_at(joint: TransformState, holder: Holder) -> TransformState:
    """Return a prop's transform from a joint whose net transform is `joint`. It is in metres, whatever the scale."""
    x, y, z = (1 / (each or 1.0) for each in joint.get_scale())
    return TransformState.make_scale((x, y, z)).compose(TransformState.make_pos_hpr(*holder[2:]))


class _Loan:
    """The game's own animations on a model, while the story poses it."""

    def __init__(self, node: Any, skeleton: Skeleton) -> None:
        self._node, self._skeleton, self.weight = node, skeleton, 1.0
        self._flags = [(each, each.anim_blend_flag, each.frame_blend_flag) for each in skeleton.bundles]
        self._was_blending = any(blends for _, blends, _ in self._flags)
        weighed = ((each, each.get_part().get_control_effect(each)) for each in _bound_controls(self._node))
        self.effects = [(control, effect) for control, effect in weighed if effect]
        skeleton.let_go()
        skeleton.enable_blending()

    def weigh(self, weight: float) -> None:
        self.weight = weight
        for control, effect in self.effects:
            control.get_part().set_control_effect(control, effect * weight)

    def refresh(self) -> bool:
        """Catch up with what the game has started and stopped meanwhile, and say whether anything is left."""
        if not self._was_blending:
            weight, before = self.weight, {control.this for control, _ in self.effects}  # type: ignore[attr-defined]
            self.weigh(0.0)
            playing = [each for each in _bound_controls(self._node) if each.is_playing()]
            started = [each for each in playing if each.this not in before]  # type: ignore[attr-defined]
            self.effects = [(each, 1.0) for each in started or playing]
            self.weigh(weight)
        return bool(self.effects)

    def end(self, rate: float, loop: bool) -> None:
        if self.refresh():
            self._skeleton.let_go()
            self.weigh(1.0)
        else:
            self._skeleton.play_on(rate, loop)
        for bundle, blends, smooths in self._flags:
            bundle.anim_blend_flag, bundle.frame_blend_flag = blends, smooths


def _bound_controls(node: Any) -> list[AnimControl]:
    """Return the controls that an `Actor` has bound. Asking it for them by name would load every clip that it lists."""
    by_detail = node.get_anim_control_dict() if hasattr(node, "get_anim_control_dict") else {}
    stored = (each for parts in by_detail.values() for clips in parts.values() for each in clips.values())
    return [each.animControl for each in stored if each.animControl is not None]
