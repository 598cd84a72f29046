"""What the film's shots are of. All come from stored channels, so that no skeleton is posed to place a camera."""

import math
from collections.abc import Callable

from actors.geometry import bearing, clamp
from actors.walker.collapse import CHIN_DOWN, TOPPLING
from beats import RATE, Moment, Take
from director.camera import Shake, Subject
from director.camera.view import lerp
from scenes.hoth.setting import Setting

Finder = Callable[[Moment], Subject]
LENS_HEIGHT = 1.2  # m above the snow, at least
JOLTS = {"snag": 0.25, "chin_strike": 1.0, "fireball": 1.0}  # m by which the aim is thrown


class Subjects:
    def __init__(self, take: Take) -> None:
        self.take, self.setting = take, Setting.of(take)
        self._terrain = self.setting.terrain

    def at(self, seconds: float) -> Moment:
        return self.take.at(seconds * RATE)

    def floor(self, x: float, y: float) -> float:
        return self._terrain.height(x, y) + LENS_HEIGHT

    def walker(self, name: str, ahead: float = 0.0, up: float = 0.0, radius: float = 1.0) -> Finder:
        """A place in the walker frame, which stays where the gait stopped."""
        height = self._terrain.height

        def find(moment: Moment) -> Subject:
            x, y = moment[f"{name}.march"].tolist()
            return Subject((x, y + ahead, height(x, y) + up), 0.0, radius)

        return find

    def craft(self, name: str, facing: Finder, swing: float = 0.0) -> Finder:
        """A craft, taken to face what it is after, so that a shot from behind it holds both.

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
    """Goes down with the walker, a little behind it, as an operator would."""

    def find(moment: Moment) -> Subject:
        share = clamp((float(moment[f"{name}.fall"]) - TOPPLING) / (CHIN_DOWN - TOPPLING), 0.0, 1.0)
        return between(standing, fallen, math.sin(share**1.5 * math.pi / 2) ** 2)(moment)

    return find


def between(first: Finder, second: Finder, share: float) -> Finder:
    def find(moment: Moment) -> Subject:
        start, end = first(moment), second(moment)
        return start._replace(position=lerp(start.position, end.position, share))

    return find


def shaken(finder: Finder) -> Finder:
    def find(moment: Moment) -> Subject:
        subject = finder(moment)
        for name, metres in JOLTS.items():
            for _, age in moment.recent(name, Shake().damping):
                across, up, _ = Shake(degrees=metres).update(age)
                subject = subject._replace(position=subject.point(across, across, up))
        return subject

    return find
