"""Puts a recorded frame back into the game's own scene graph, and at the end puts the live frame back."""

from itertools import pairwise
from typing import Any

import numpy as np
from panda3d.core import LQuaternionf, PandaNode, TransformState

from director.host.history.characters import Pose
from director.host.history.children import Children
from director.host.history.hierarchy import Hierarchy, move_children
from director.host.history.memory import unpacked
from director.host.history.nodes import Node, Transform
from director.host.history.recorder import Recorder
from director.host.history.tracks import FOREVER, UNKNOWN, Track

LEAP = 4.0  # a step that is this many times its neighbours is a cut or a respawn, and is not interpolated


class Rewind:
    """One visit to the past, during which none of the game's code may run. Call `close` before the game goes on."""

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._hierarchy = Hierarchy(self.node_of)
        self._live: dict[Track, Any] = {}
        self._shown: dict[Track, Any] = {}
        self._stand_ins: dict[int, Node] = {}  # by the stand-in's address
        self._shared = [recorder.screens, *recorder.resources.tracks.values()]
        self._nodes = [node for node in recorder.nodes.values() if node.parent.values and not _is_still(node)]
        self._robbed: set[Node] = set()  # parents that lost a child while they were out of the scene
        self._born = np.array([node.born for node in self._nodes], np.int64)
        self._died = np.array([node.died for node in self._nodes], np.int64)
        # The ticks over which what each node shows now is right.
        self._since, self._until = np.zeros((2, len(self._nodes)), np.int64)

    def seek(self, exact_tick: float) -> None:
        tick = int(exact_tick)
        is_stale = (tick < self._since) | (self._until <= tick)
        children: dict[Node, Children] = {}
        for number in np.flatnonzero(is_stale & (self._born <= tick) & (tick < self._died)).tolist():
            self._since[number], self._until[number] = self._show(self._nodes[number], tick, children)
        for node in [node for node in self._robbed if node.is_in_scene_at(tick)]:
            children[node] = self._shown[node.children] = node.children.at(tick)
            self._robbed.remove(node)
        self._robbed |= self._hierarchy.arrange(children, tick)
        for track in self._shared:
            self._write(track, track.at(tick))
        if exact_tick > tick:
            for number in np.flatnonzero(self._until == tick + 1).tolist():
                if self._interpolate(self._nodes[number].transform, tick, exact_tick - tick):
                    self._until[number] = 0

    def close(self) -> None:
        # Poses come last, since they also move the nodes that follow joints. Characters may share their joints.
        for track, value in sorted(self._live.items(), key=lambda item: not isinstance(item[0], Pose))[::-1]:
            track.write(value)
        self._hierarchy.restore()
        for node in self._stand_ins.values():
            if node.carrier is None:
                self._hierarchy.replace(node.shown, node.real)
            else:
                move_children(node.carrier, node.real)
                node.real.remove_child(node.carrier)
            node.shown, node.carrier = node.real, None

    def node_of(self, shown: PandaNode) -> Node:
        return self._stand_ins.get(shown.this) or self._recorder.node_of(shown)

    def _show(self, node: Node, tick: int, children: dict[Node, Children]) -> tuple[int, int]:
        parent, since, until = node.parent.span_at(tick)
        if parent is None:
            return since, until
        for track in (*node.tracks, node.children):
            value, start, stop = track.span_at(tick)
            since, until = max(since, start), min(until, stop)
            is_live = node.links and not node.needs_stand_in and node.shown is node.real
            if value is self._shown.get(track, track.last if is_live else UNKNOWN):
                continue
            if track is node.children:
                children[node] = self._shown[track] = value
            elif self._protect(node, track):
                return self._show(node, tick, children)
            else:
                self._write(track, value)
        return since, until

    def _protect(self, node: Node, track: Track) -> bool:
        """Give `node` a carrier or a stand-in, if it needs one before `track` is written. Says whether it got one."""
        is_common = track in node.tracks[:2]  # geometry and text can be moved and tinted as they are
        if node.is_body and node.carrier is None and track is node.transform:
            node.carrier = PandaNode("carrier")
            node.real.add_child(node.carrier)
            move_children(node.real, node.carrier)
        elif node.make_stand_in and node.shown is node.real and (node.needs_stand_in or not is_common):
            self._hierarchy.children_of(node)  # before a text adds its own to them
            stand_in = node.make_stand_in(node.real.name)
            self._hierarchy.replace(node.real, stand_in)
            node.shown = stand_in
        else:
            return False
        self._stand_ins[node.holder.this] = node
        return True

    def _write(self, track: Track, value: Any) -> None:
        if value is not self._shown.get(track, UNKNOWN):
            if track not in self._live:
                self._live[track] = track.live()
            track.write(value)
            self._shown[track] = value

    def _interpolate(self, track: Transform, tick: int, fraction: float) -> bool:
        node = track.node
        if track.at(tick) is track.at(tick + 1) or node.parent.at(tick) is not node.parent.at(tick + 1):
            return False
        poses = [unpacked(track.at(tick + step)) for step in (-1, 0, 1, 2)]
        if not all(pose.has_components() for pose in poses) or _is_leap(poses):
            return False
        self._protect(node, track)
        self._write(track, _between(poses[1], poses[2], fraction))
        return True


def _is_still(node: Node) -> bool:
    is_constant = len(node.children.values) == 1 and all(len(track.values) == 1 for track in node.tracks)
    return is_constant and node.died == FOREVER and not node.needs_stand_in


def _is_leap(poses: list[TransformState]) -> bool:
    pairs = list(pairwise(poses))
    moves = [(after.get_pos() - before.get_pos()).length() for before, after in pairs]
    turns = [max(1 - abs(after.get_norm_quat().dot(before.get_norm_quat())), 0) ** 0.5 for before, after in pairs]
    return any(step > LEAP * max(before, after) + 1e-3 for before, step, after in (moves, turns))


def _between(one: TransformState, other: TransformState, fraction: float) -> TransformState:
    start, end = one.get_norm_quat(), other.get_norm_quat()
    turn = LQuaternionf(start * (1 - fraction) + end * (fraction if start.dot(end) >= 0 else -fraction))
    turn.normalize()
    position = one.get_pos() + (other.get_pos() - one.get_pos()) * fraction
    scale = one.get_scale() + (other.get_scale() - one.get_scale()) * fraction
    return TransformState.make_pos_quat_scale_shear(position, turn, scale, one.get_shear())
