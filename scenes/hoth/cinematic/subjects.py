"""The subjects of the film's shots. All come from stored channels, so placing a camera poses no skeleton."""

import math
from collections.abc import Callable

from panda3d.core import LVector3d

from actors.collision import Capsule, raycast
from actors.geometry import bearing, clamp
from actors.walker.collapse import CHIN_DOWN, TOPPLING
from beats import RATE, Moment, Take
from director.camera import RayCast, Shot, Subject
from director.camera.view import PointLike, lerp
from scenes.hoth.setting import WALKERS, Setting

Finder = Callable[[Moment], Subject]
Option = tuple[Shot, Finder]
LENS_HEIGHT = 1.2  # m above the snow, at least
BERTH = 15.0  # m in plan from a walker's middle, standing or fallen, to the line of sight
MIDDLE = 3.0  # m ahead of where its gait has got to
SKY = 500.0  # m; higher than any lens


class Subjects:
    def __init__(self, take: Take) -> None:
        self.take, self.setting = take, Setting.of(take)
        self._terrain = self.setting.terrain

    def at(self, seconds: float) -> Moment:
        return self.take.at(seconds * RATE)

    def floor(self, x: float, y: float) -> float:
        return self._terrain.height(x, y) + LENS_HEIGHT

    def walker(self, name: str, ahead: float = 0.0, up: float = 0.0, radius: float = 1.0) -> Finder:
        """Track a point in the walker frame, which stays where the gait stopped."""
        height = self._terrain.height

        def find(moment: Moment) -> Subject:
            x, y = moment[f"{name}.march"].tolist()
            return Subject((x, y + ahead, height(x, y) + up), 0.0, radius)

        return find

    def craft(self, name: str, facing: Finder, swing: float = 0.0) -> Finder:
        """Track a craft as if it faced its target, so that a shot from behind it shows both.

        It turns up to `swing` degrees from there toward its own course, so that it is not seen side-on.
        """
        radius = self.setting.speeder.length / 2

        def find(moment: Moment) -> Subject:
            (x, y, z), goal = moment[f"{name}.position"].tolist(), facing(moment).position
            toward = bearing(goal[0] - x, goal[1] - y)
            return Subject(
                (x, y, z), toward + swing * math.sin(math.radians(moment[f"{name}.hpr"][0] - toward)), radius
            )

        return find


def falling(name: str, standing: Finder, fallen: Finder) -> Finder:
    """Track the walker as it falls, lagging a little as a camera operator would."""

    def find(moment: Moment) -> Subject:
        share = clamp((float(moment[f"{name}.fall"]) - TOPPLING) / (CHIN_DOWN - TOPPLING), 0.0, 1.0)
        return between(standing, fallen, math.sin(share**1.5 * math.pi / 2) ** 2)(moment)

    return find


def between(first: Finder, second: Finder, share: float) -> Finder:
    def find(moment: Moment) -> Subject:
        start, end = first(moment), second(moment)
        return start._replace(position=lerp(start.position, end.position, share))

    return find


def other_walkers(filmed: str, moment: Moment) -> RayCast:
    """The walls of a shot: a wide pillar round each walker but the one that it is of."""
    places = (moment[f"{name}.march"].tolist() for name in WALKERS if name != filmed and moment[f"{name}.state"])
    pillars = [Capsule(LVector3d(x, y + MIDDLE, -SKY), LVector3d(0, 0, 2 * SKY), BERTH) for x, y in places]

    def cast(start: PointLike, end: PointLike) -> float | None:
        hit = raycast(
            pillars, (start[0], start[1], start[2]), (end[0] - start[0], end[1] - start[1], end[2] - start[2])
        )
        return hit if hit <= 1 else None

    return cast
