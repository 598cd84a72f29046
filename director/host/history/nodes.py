"""A recorded node, and the aspects that every node has: its transform, its look and its parent."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from panda3d.core import BitMask32, PandaNode

from director.host.history.memory import packed, unpacked
from director.host.history.tracks import FOREVER, Track

Chunk = dict["Node", int]  # children in order, each with its sort value
DRAWN_FIRST = -(2**30)  # the sort value of what a node draws before its children


class Node:
    """`real` is the game's node. While the past is shown, `shown` may be a stand-in that has taken its place.

    A stand-in protects a node that reacts to being changed or drawn, as a character and a button do. A physics body
    must not even be replaced. It stays where it is, and its children move to a `carrier` that makes up the difference.
    """

    def __init__(self, real: PandaNode, tick: int) -> None:
        self.real = self.shown = real
        self.born, self.died = tick, FOREVER  # its first tick in the scene, and the first after it last left
        self.links = 0  # how many parents in the scene hold it now
        self.make_stand_in: Callable[[str], PandaNode] | None = None
        self.needs_stand_in = False  # even if nothing about it has changed
        self.is_body = False
        self.carrier: PandaNode | None = None
        self.caveat: str | None = None  # what it draws that cannot be rewound
        self.parent = Track()  # its values are a Node, itself for a root, or None while it is out of the scene
        self.children = Track()  # its values are tuples of chunks
        self.transform = Transform(self)
        self.tracks: list[Track] = [self.transform, Look(self)]

    @property
    def holder(self) -> PandaNode:
        """The node that its children are under now."""
        return self.carrier or self.shown

    def is_in_scene_at(self, tick: int) -> bool:
        return bool(self.parent.values) and self.born <= tick and self.parent.at(tick) is not None


class Transform(Track):
    """It keeps bytes, since each `TransformState` that lives slows Panda3D's garbage collector."""

    __slots__ = ("node",)

    def __init__(self, node: Node) -> None:
        super().__init__()
        self.node = node

    def read(self) -> Any:
        value = packed(PandaNode.get_transform(self.node.real))  # a text has another method of this name
        return self.last if value == self.last else value

    def live(self) -> Any:
        return PandaNode.get_transform(self.node.real)

    def write(self, value: Any) -> None:
        transform = unpacked(value) if type(value) is bytes else value
        if self.node.carrier is not None:
            transform = self.node.real.get_transform().invert_compose(transform)
        PandaNode.set_transform(self.node.holder, transform)

    def size_of(self, value: Any) -> int:
        return 125


class Look(Track):
    """The render state, the effects, and which cameras the node is hidden from."""

    __slots__ = ("key", "node")

    def __init__(self, node: Node) -> None:
        super().__init__()
        self.node = node
        self.key: object = None

    def read(self) -> Any:
        state, effects, control, show = value = self.live()
        key, self.key = self.key, (state.this, effects.this, control, show)
        return self.last if key == self.key else value

    def live(self) -> Any:
        real = self.node.real
        state = PandaNode.get_state(real)  # a widget has another method of this name
        return state, real.effects, real.draw_control_mask.get_word(), real.draw_show_mask.get_word()

    def write(self, value: Any) -> None:
        shown, (state, effects, control, show) = self.node.shown, value
        PandaNode.set_state(shown, state)
        shown.effects = effects
        shown.adjust_draw_mask(BitMask32(control & show), BitMask32(control & ~show), ~BitMask32(control))

    def size_of(self, value: Any) -> int:
        return 1500
