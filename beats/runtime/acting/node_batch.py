"""Plays a beat's `animate` acts on `NodePath`s together: one read of all their tracks, and one call for each node."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from functools import partial
from itertools import compress, starmap
from math import inf
from types import MethodDescriptorType
from typing import TYPE_CHECKING, Any

from beats.calls import Call, call_each
from beats.story.tracks.animate import Animate, set_each
from beats.story.tracks.rotation import Rotation
from beats.story.tracks.spline import Spline
from beats.story.tracks.track import Track

if TYPE_CHECKING:
    from beats.runtime.playhead import Playhead

SIZES = {"pos": 3, "hpr": 3, "scale": 3, "color_scale": 4, "alpha_scale": 1} | dict.fromkeys("xyzhpr", 1)
JOINT_SETTERS = (("pos", "hpr", "scale"), ("pos", "hpr"))  # NodePath sets these with one call
_GETTERS = {"alpha_scale": "get_sa"}
FEWEST_TO_STACK = 18  # nodes; numpy's fixed cost is more than fewer take one by one


class NodeBatch:
    """Consecutive acts of a beat. Writing them calls none of the game's code, so it can wait."""

    def __init__(self, playhead: Playhead) -> None:
        self.count = 0  # acts
        self._core = playhead.core
        self._groups: dict[object, _Group] = {}
        self._last_group: dict[int, int] = {}  # by the id of a node
        self._names: list[str] = []
        self._named_nodes: list[Any] = []
        self._written_after = -1  # the count of calls into the game's code, when it was last written

    @classmethod
    def find(cls, playhead: Playhead) -> dict[int, NodeBatch]:
        """Return the batches of the present beat, by the index of their first act."""
        batches: dict[int, NodeBatch] = {}
        batch = None
        for index, act in enumerate(playhead.beat.acts):
            if (member := _member(playhead, index, act)) is None:
                batch = None
            elif batch is None or not batch._add(*member):
                batch = batches[index] = cls(playhead)
                batch._add(*member)
        return batches

    def is_current(self) -> bool:
        """Say whether its names still mean the nodes that it was made with."""
        return not self._names or list(map(self._core.casting.actors.get, self._names)) == self._named_nodes

    def write(self, u: float, seconds: float) -> None:
        self._written_after = self._core.agenda.calls
        for group in self._groups.values():
            group.write(u, seconds)

    def save_pose(self, u: float, seconds: float) -> Call:
        if self._written_after == self._core.agenda.calls:  # no story code can have moved a node since
            return partial(self.write, u, seconds)
        return partial(call_each, [restore for group in self._groups.values() for restore in group.read_back()])

    def _add(self, act: Animate, name: str | None, node: Any, tracks: dict[str, Track]) -> bool:
        """Take the act, unless that would change the order in which one node is written."""
        key = act.in_seconds, type(node), tuple((each, track.stacking_key) for each, track in tracks.items())
        number = [*self._groups, key].index(key)
        if self._last_group.get(id(node), -1) > number:
            return False
        if key not in self._groups:
            self._groups[key] = _Group(act, list(tracks), type(node))
        self._groups[key].add(node, tracks)
        self._last_group[id(node)] = number
        if name is not None:
            self._names.append(name)
            self._named_nodes.append(node)
        self.count += 1
        return True


class _Group:
    """Nodes whose tracks are of the same kinds and set the same things."""

    def __init__(self, example: Animate, names: list[str], kind: type) -> None:
        joint = next((each for each in JOINT_SETTERS if tuple(names[: len(each)]) == each), ())
        calls = [list(joint)] * bool(joint) + [[name] for name in names[len(joint) :]]
        self._calls = [("set_" + "_".join(each), each) for each in calls]
        self._in_seconds, self._kind = example.in_seconds, kind
        self._setters = [getattr(kind, method) for method, _ in self._calls]
        self._nodes: list[Any] = []
        self._writes: list[tuple[Any, Callable[..., object], list[Track]]] = []  # by node, and then by call
        self._stacked: list[list[Track]] = []

    def add(self, node: Any, tracks: dict[str, Track]) -> None:
        self._nodes.append(node)
        for setter, (_, names) in zip(self._setters, self._calls, strict=True):
            self._writes.append((node, setter, [tracks[name] for name in names]))

    def write(self, u: float, seconds: float) -> None:
        time = seconds if self._in_seconds else u
        if len(self._nodes) >= FEWEST_TO_STACK and time < inf:
            self._write_stacked(time)
            return
        for node, setter, tracks in self._writes:
            if node:
                numbers: list[float] = []
                for track in tracks:
                    numbers += track.numbers_at(time if time < inf else track.end)
                setter(node, *numbers)

    def read_back(self) -> list[Call]:
        nodes, restorers = list(filter(None, self._nodes)), list[Call]()
        for setter, (_, names) in zip(self._setters, self._calls, strict=True):
            values = [[*map(getattr(self._kind, _GETTERS.get(name, f"get_{name}")), nodes)] for name in names]
            if names == ["color_scale"]:  # Panda3D returns a reference into the node's state
                values = [[*map(tuple, values[0])]]
            restorers.append(partial(_write_back, setter, nodes, values))
        return restorers

    def _write_stacked(self, time: float) -> None:
        if not self._stacked:
            count = len(self._calls)
            by_call = ([tracks for _, _, tracks in self._writes[first::count]] for first in range(count))
            self._stacked = [[Track.stack(tracks) for tracks in zip(*call, strict=True)] for call in by_call]
        for (method, _), tracks in zip(self._calls, self._stacked, strict=True):
            set_each(self._nodes, method, [track.at(time) for track in tracks])


def _member(playhead: Playhead, index: int, act: Any) -> tuple[Animate, str | None, Any, dict[str, Track]] | None:
    """Return the act with its actor's name, its node and its tracks, if it can be batched."""
    memory = playhead.progress.act_memory.get(playhead.beat.act_keys[index])
    if type(act) is not Animate or callable(act.target) or memory is None:
        return None
    node = act.resolve(playhead.run)
    if not hasattr(node, "is_empty") or not act.tracks.keys() <= SIZES.keys():
        return None
    tracks = {name: act.track(name, playhead.run, memory) for name in act.tracks}
    if tracks.keys() <= set(JOINT_SETTERS[0]):
        tracks = {name: tracks[name] for name in JOINT_SETTERS[0] if name in tracks}
    for name, track in tracks.items():
        is_native = isinstance(getattr(type(node), f"set_{name}", None), MethodDescriptorType)
        is_plain = type(track) in (Track, Spline, Rotation) and not track.is_crowd
        if not (is_native and is_plain and track.value_shape == ((SIZES[name],) if SIZES[name] > 1 else ())):
            return None
    actor = playhead.progress.cast.get(act.target, act.target) if isinstance(act.target, str) else None
    return act, actor, node, tracks


def _write_back(setter: Callable[..., object], nodes: list[Any], values: list[list[Any]]) -> None:
    deque(starmap(setter, compress(zip(nodes, *values, strict=True), nodes)), maxlen=0)  # a removed node is false
