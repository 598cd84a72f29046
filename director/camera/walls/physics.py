"""Ray casts in a game's own Bullet world."""

from collections.abc import Callable, Iterable
from typing import Any

from panda3d.bullet import BulletCharacterControllerNode, BulletGhostNode, BulletWorld
from panda3d.core import LPoint3f, NodePath, PandaNode

from director.camera.view import PointLike


class BulletRays:
    """Every body is a wall, apart from ghosts, character controllers and the bodies of the ignored nodes."""

    def __init__(self, world: BulletWorld, ignore: Callable[[], Iterable[Any]]) -> None:
        self._world, self._ignore = world, ignore

    def __call__(self, start: PointLike, end: PointLike) -> float | None:
        hits = self._world.ray_test_all(LPoint3f(*start), LPoint3f(*end)).hits
        for hit in sorted(hits, key=lambda hit: hit.hit_fraction):
            if self._is_wall(hit.node):
                return hit.hit_fraction
        return None

    def _is_wall(self, node: PandaNode) -> bool:
        if isinstance(node, BulletGhostNode | BulletCharacterControllerNode):
            return False
        body = NodePath.any_path(node)
        nodes = (each for each in self._ignore() if isinstance(each, NodePath) and not each.is_empty())
        return not any(body.is_ancestor_of(each) or each.is_ancestor_of(body) for each in nodes)
