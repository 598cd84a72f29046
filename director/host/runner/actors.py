"""The nodes whose places go into the take: the camera, the game's actors, and any node that is picked or named."""

import re
import sys
from array import array
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from itertools import pairwise
from typing import Any

import numpy as np
from panda3d.core import (
    Character,
    CollisionHandlerQueue,
    CollisionNode,
    CollisionRay,
    CollisionTraverser,
    GeomNode,
    ModelRoot,
    NodePath,
    TransformState,
)

from beats.arrays import Array
from beats.errors import UnknownNameError
from beats.takes.channels import CHANNEL_NAME
from director.host.history.memory import unpacked
from director.host.history.nodes import Node
from director.host.history.recorder import Recorder
from director.host.modules import is_games
from director.host.protocol import Offsets

MOST_FOUND = 16  # nodes that are recorded without being asked for
LARGEST_ACTOR = 100  # nodes
RESERVED = ("camera", "time", "sound")


class Actors:
    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder
        self._paths: dict[str, Any] = {}
        self._before: dict[str, Any] = {}  # each one's last row in the last update
        self._rows: dict[
            str, tuple[int, array[float]]
        ] = {}  # since the last update: a first tick, and six numbers each

    def add(self, name: str, path: NodePath, tick: int) -> None:
        if name not in self._paths:
            self._rows[name] = tick, array("f")
        self._paths[name] = path

    def add_all(self, actors: Mapping[str, Any], tick: int) -> None:
        for name, path in actors.items():
            is_new = self._paths.get(name) is not path and isinstance(path, NodePath)
            if is_new and name not in RESERVED and CHANNEL_NAME.fullmatch(name):
                self.add(name, path, tick)

    def find_in_game(self, base: Any, tick: int) -> None:
        """Record the nodes in the world that the game keeps in variables, under those variables' names."""
        known = [path for path in self._paths.values() if not path.is_empty()]
        for name, path in sorted(_named_paths(base), key=lambda named: _unlikeliness(named[1])):
            is_part = any(each.is_ancestor_of(path) for each in known if _unlikeliness(each)[0] == 0) or path in known
            if len(self._paths) < MOST_FOUND and name not in self._paths and not is_part:
                known.append(path)
                self.add(name, path, tick)

    def sample(self, world: NodePath) -> None:
        for name, path in self._paths.items():
            rows = self._rows[name][1]
            if path.is_empty() or path.get_top() != world:
                rows.extend(rows[-6:] or self._before.get(name, (0.0,) * 6))
            else:
                transform = path.get_transform(world)
                rows.extend(transform.get_pos())
                rows.extend(transform.get_hpr())

    @contextmanager
    def displaced(self, offsets: Offsets, world: NodePath) -> Iterator[None]:
        with ExitStack() as undo:
            for name, offset in offsets:
                if (path := self._paths.get(name)) and path.get_top() == world:
                    undo.callback(path.set_transform, path.get_transform())
                    path.set_pos(world, path.get_pos(world) + offset)
            yield

    def take_rows(self) -> Iterator[tuple[str, tuple[int, Array]]]:
        for name, (first, numbers) in self._rows.items():
            if numbers:
                rows = np.array(numbers, np.float32).reshape(-1, 6)
                self._rows[name], self._before[name] = (first + len(rows), array("f")), numbers[-6:]
                yield f"{name}.position", (first, rows[:, :3])
                yield f"{name}.hpr", (first, rows[:, 3:])

    def find(self, base: Any, name: str) -> Node:
        """By a variable's name, a node's name, or a pattern as for `NodePath.find`."""
        variables = dict(_named_paths(base))
        found = variables.get(name) or base.render.find(name if "/" in name else f"**/{name}")
        if found:
            return self._recorder.node_of(found.node())
        names = {node.real.name: node for node in self._recorder.nodes.values() if node.parent.values}
        if name not in names:
            raise UnknownNameError.among([*variables, *filter(None, names)], "node", name)
        return names[name]

    def follow(self, node: Node, wanted: str) -> str:
        """Record `node` from now on, and work out from the history where it has been. Returns its channels' name."""
        for name, path in self._paths.items():
            if not path.is_empty() and path.node().this == node.real.this:
                return name
        stem = re.sub(r"\W+", "_", wanted).strip("_") or "node"
        names = (stem if count == 1 else f"{stem}_{count}" for count in range(1, len(self._paths) + 3))
        name = next(name for name in names if name not in self._paths and name not in RESERVED)
        first = max(node.born, self._recorder.first)
        self.add(name, NodePath.any_path(node.real), first)
        rows, before, pose = self._rows[name][1], None, TransformState.make_identity()
        for tick in range(first, self._recorder.last + 1):
            if (chain := _chain_of(node, tick)) is not None and chain != before:
                pose, before = TransformState.make_identity(), chain
                for data in chain:
                    pose = unpacked(data).compose(pose)
            rows.extend((*pose.get_pos(), *pose.get_hpr()))
        return name


def node_under(camera: NodePath, world: NodePath, x: float, y: float) -> Any:
    """The model that is seen at (x, y), as fractions of the picture from its top left. It is None if there is none."""
    ray, picker, hits = CollisionRay(), CollisionNode("picker"), CollisionHandlerQueue()
    if not ray.set_from_lens(camera.node(), 2 * x - 1, 1 - 2 * y):  # type: ignore[call-overload]
        return None
    picker.add_solid(ray)
    picker.set_from_collide_mask(GeomNode.get_default_collide_mask())
    picker.set_transform(camera.get_transform(world))
    traverser, collider = CollisionTraverser(), world.attach_new_node(picker)
    traverser.add_collider(collider, hits)
    traverser.traverse(world)
    collider.detach_node()
    hits.sort_entries()
    hit = next((each.into_node_path for each in hits.entries if not each.into_node_path.is_hidden()), None)
    if hit is None:
        return None
    lineage = [each.node() for each in hit.ancestors][:-1] or [hit.node()]
    for node, above in pairwise([*lineage, None]):
        if isinstance(node, Character | ModelRoot):
            return above if above is not None and isinstance(node, Character) else node
    return next(node for node, above in pairwise([*lineage, None]) if above is None or above.get_num_children() > 1)


def _chain_of(node: Node, tick: int) -> list[bytes] | None:
    """The transforms from `node` up to its root. It is None while the node is out of the scene."""
    chain = []
    while (parent := node.parent.at(tick)) is not node:
        if parent is None:
            return None
        chain.append(node.transform.at(tick))
        node = parent
    return chain


def _unlikeliness(path: NodePath) -> tuple[int, int]:
    """The player is most often an animated character, and the level has the most nodes."""
    nodes = path.node().count_num_descendants()
    is_character = nodes <= LARGEST_ACTOR and bool(path.find("**/+Character"))
    return (0, path.get_num_nodes()) if is_character else (1, 0) if nodes <= LARGEST_ACTOR else (2, 0)


def _named_paths(base: Any) -> Iterator[tuple[str, NodePath]]:
    """Those in the script's globals, in the attributes of its objects, and in the attributes of theirs."""
    cameras = [path.node().this for path in (base.camera, base.cam) if path]
    level = [*vars(sys.modules["__main__"]).items(), ("base", base)]
    for depth in range(3):
        deeper = []
        for name, value in level:
            if isinstance(value, NodePath):
                is_actor = not value.is_empty() and value.has_parent() and value.get_top() == base.render
                if is_actor and value.node().this not in cameras and name not in RESERVED and name.isidentifier():
                    yield name.lstrip("_") or "node", value
            elif value is base or is_games(getattr(sys.modules.get(type(value).__module__), "__dict__", {})):
                members = list(getattr(value, "__dict__", {}).items())
                paths = [(key, each) for key, each in members if isinstance(each, NodePath)]
                if depth and len(paths) == 1:  # an object such as `self.player`, which wraps one node
                    members = [(name, paths[0][1])]
                deeper += members
        level = deeper
