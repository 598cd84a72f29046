"""What a scene adds to the studio. Its `overlays` is a list of these.

overlays = [Overlay("Road", lambda moment: [Stroke([(0, 0, 0), moment["truck.position"]])])]
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from numpy.typing import ArrayLike

from beats import RATE, Moment, Scene, SceneError, Take
from director.stage.colour import Colour
from director.stage.render.viewpoint import actor_names

TRAIL = 3 * RATE  # ticks


@dataclass(frozen=True)
class Stroke:
    """A line through N×3 world `points`, or several as K×N×3. The label is written at the first point."""

    points: ArrayLike
    colour: Colour = "#ff731a"
    label: str = ""


@dataclass(frozen=True)
class Overlay:
    """Lines over the picture, which the studio can switch on and off."""

    name: str
    draw: Callable[[Moment], Iterable[Stroke]]


@dataclass(frozen=True)
class Plot:
    """A curve for the inspector. `rows(moment, start, stop)` gives a value, or a row of them, for each of those ticks.

    The moment is the playhead's, so that a plot can follow the cast. Flags are drawn as bars, as in a gait chart.
    """

    name: str
    rows: Callable[[Moment, int, int], ArrayLike]
    unit: str = ""
    columns: Sequence[str] = ()


def additions_of(scene: Scene) -> tuple[list[Overlay], list[Plot]]:
    """Return the scene's overlays and plots. A scene with no overlay of its own gets its actors' trails."""
    given = scene.load("overlays") or ()
    if not isinstance(given, list | tuple) or not all(isinstance(each, Overlay | Plot) for each in given):
        raise SceneError('overlays= takes a list of Overlay and Plot.\n  Write: overlays=[Overlay("Road", draw_road)]')
    overlays = [each for each in given if isinstance(each, Overlay)] or [TRAILS]
    return overlays, [each for each in given if isinstance(each, Plot)]


def lone_actors(take: Take) -> list[str]:
    """Return the actors whose `.position` is one point, which leaves out crowds."""
    return [name for name in actor_names(take) if take.rows(f"{name}.position", 0, 1).shape == (1, 3)]


def _trails(moment: Moment) -> Iterator[Stroke]:
    for name in lone_actors(moment.take):
        past = moment.take.rows(f"{name}.position", max(moment.tick - TRAIL, 0), moment.tick + 1)
        yield Stroke([moment[f"{name}.position"], *past[::-1]])


TRAILS = Overlay("Actors' trails", _trails)
