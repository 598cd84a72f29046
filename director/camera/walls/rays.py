"""A ray cast is all that the camera knows of a level. This makes one from whatever a game has."""

from collections.abc import Callable, Iterable
from typing import Any

from panda3d.core import NodePath

from beats.errors import authoring_error
from director.camera.view import PointLike

RayCast = Callable[[PointLike, PointLike], float | None]
"""`cast(start, end)` gives the fraction of the way at which the first wall is met, or None if there is none."""


def ray_cast(walls: Any, ignore: Callable[[], Iterable[Any]] = tuple) -> RayCast:
    """The ray cast of a `NodePath`, a `BulletWorld`, a function that is one already, or a list of those.

    Under a `NodePath`, both the visible geometry and the collision nodes are walls. `ignore()` lists nodes that are
    not, such as the actors.
    """
    if isinstance(walls, NodePath):
        from director.camera.walls.level import LevelRays

        return LevelRays(walls, ignore)
    if hasattr(walls, "ray_test_all"):
        from director.camera.walls.physics import BulletRays

        return BulletRays(walls, ignore)
    if callable(walls):
        return walls
    if isinstance(walls, Iterable) and not isinstance(walls, str | bytes):
        return _Nearest([ray_cast(each, ignore) for each in walls])
    raise authoring_error(
        f"Walls are a NodePath, a BulletWorld, a function of two points or a list of those, not {walls!r}.",
        "walls=level",
    )


def refresh(cast: RayCast, *, thorough: bool = False) -> None:
    """Let a cast catch up with walls that have moved. `thorough` checks every wall, however many there are."""
    if (catch_up := getattr(cast, "refresh", None)) is not None:
        catch_up(thorough=thorough)


class _Nearest:
    def __init__(self, casts: list[RayCast]) -> None:
        self._casts = casts

    def __call__(self, start: PointLike, end: PointLike) -> float | None:
        return min((hit for cast in self._casts if (hit := cast(start, end)) is not None), default=None)

    def refresh(self, *, thorough: bool) -> None:
        for cast in self._casts:
            refresh(cast, thorough=thorough)
