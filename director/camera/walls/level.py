"""Ray casts against the geometry and the collision nodes under a `NodePath`.

Panda3D's own collision system tests every triangle of a mesh for every ray. So each part of the level is copied once
into a private Bullet world, whose bounding-volume trees answer in microseconds. The game's nodes are never changed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from panda3d.bullet import BulletRigidBodyNode, BulletWorld
from panda3d.core import CollisionNode, GeomNode, LMatrix4f, LPoint3f, NodePath, TransformState, UpdateSeq, invert

from director.camera.view import PointLike
from director.camera.walls.bodies import body_of

CHECKS_PER_REFRESH = 32  # still parts that are checked for having begun to move


@dataclass(slots=True, eq=False)
class _Part:
    """It holds matrices, since Panda3D visits every live `TransformState` in every frame."""

    path: NodePath[Any]
    body: BulletRigidBodyNode | None = None
    matrix: LMatrix4f | None = None  # None while the part is no wall, as when it is hidden
    unbake: LMatrix4f = field(default_factory=LMatrix4f)  # the inverse of the matrix that its body was built with


class LevelRays:
    """Call `refresh()` once a frame if the level's parts move, come or go. Its cost does not grow with the level."""

    def __init__(self, root: NodePath[Any], ignore: Callable[[], Iterable[Any]]) -> None:
        self._root, self._ignore, self._world = root, ignore, BulletWorld()
        self._parts: list[_Part] = []
        self._moving: set[_Part] = set()
        self._next = self._unchecked = 0
        self._version: object = None
        self._contents: object = None
        self.refresh(thorough=True)

    def __call__(self, start: PointLike, end: PointLike) -> float | None:
        hit = self._world.ray_test_closest(LPoint3f(*start), LPoint3f(*end))
        return hit.hit_fraction if hit.has_hit() else None

    def refresh(self, *, thorough: bool = False) -> None:
        version, contents = self._read_counters()
        if version != self._version:
            self._version, self._unchecked = version, len(self._parts)
            if thorough or contents != self._contents:
                self._contents = contents
                self._find_parts()
        due = min(self._unchecked, CHECKS_PER_REFRESH)
        self._unchecked -= due
        for _ in range(due):
            self._next = (self._next + 1) % len(self._parts)
            if self._follow(self._parts[self._next]):
                self._moving.add(self._parts[self._next])
        for part in self._moving:
            self._follow(part)

    def _read_counters(self) -> tuple[object, object]:
        """One value that changes when anything under the root does, and one that changes when parts come or go."""
        if self._root.is_empty():
            return None, None
        node, counter = self._root.node(), UpdateSeq()
        node.get_bounds(counter)
        return (counter.seq, self._root.get_net_transform()), (node.nested_vertices, node.get_num_children())

    def _find_parts(self) -> None:
        known, self._parts = {part.path: part for part in self._parts}, []
        for path in self._candidates():
            part = known.pop(path, None) or _Part(path)
            self._follow(part)
            self._parts.append(part)
        for gone in known.values():
            self._moving.discard(gone)
            self._drop(gone)
        self._next = self._unchecked = 0

    def _candidates(self) -> list[NodePath[Any]]:
        if self._root.is_empty():
            return []
        root = self._root
        ignored = [each for each in self._ignore() if isinstance(each, NodePath) and not each.is_empty()]
        ignored += root.find_all_matches("**/+Character")
        left_out = {path for node in ignored for path in _solids_under(node)}
        return [path for path in _solids_under(root) if path not in left_out]

    def _follow(self, part: _Part) -> bool:
        """Bring the part's body up to date. Returns whether it had changed."""
        is_wall = not (isinstance(part.path.node(), GeomNode) and part.path.is_hidden())
        transform = part.path.get_net_transform() if is_wall else None
        matrix = None if transform is None or transform.is_singular() else LMatrix4f(transform.get_mat())
        if matrix == part.matrix:
            return False
        body, part.matrix = part.body, matrix
        self._drop(part)
        if transform is not None and matrix is not None:
            moved = TransformState.make_mat(part.unbake * matrix) if body else None
            if body is not None and moved is not None and _is_rigid(moved):
                body.set_transform(TransformState.make_pos_hpr(moved.get_pos(), moved.get_hpr()))
            else:
                body, part.unbake = body_of(part.path.node(), transform), invert(matrix)
            if body is not None:
                self._world.attach(body)  # attaching is what makes Bullet read a body's bounds
                part.body = body
        return True

    def _drop(self, part: _Part) -> None:
        if part.body is not None:
            self._world.remove(part.body)
            part.body = None


def _solids_under(root: NodePath[Any]) -> list[NodePath[Any]]:
    below = [path for kind in ("GeomNode", "CollisionNode") for path in root.find_all_matches(f"**/+{kind}")]
    return [root, *below] if isinstance(root.node(), GeomNode | CollisionNode) else below


def _is_rigid(move: TransformState) -> bool:
    return move.get_scale().almost_equal((1, 1, 1), 1e-4) and move.get_shear().almost_equal((0, 0, 0), 1e-4)
