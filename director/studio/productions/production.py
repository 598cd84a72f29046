"""The one interface through which the studio's panels reach a scene or a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from beats import Moment, Take, Verdict
from director.export.request import Request
from director.stage import Viewpoint
from director.stage.colour import Colour
from director.stage.render.viewpoint import Vector
from director.studio.overlays import Overlay, Plot
from director.studio.ui.widgets import Box
from media import Library

Lines = Sequence[tuple[ArrayLike, Colour]]


class Rerun(NamedTuple):
    """The take was made again, as after a saved edit."""

    before: Take


class Played(NamedTuple):
    """The take grew by play from tick `start` on. `is_over` once the controls have been given back."""

    start: int
    is_over: bool


class Production(ABC):
    problem: str | None  # shown over the picture until it is dismissed
    entry: Path | None  # the file from which the story is read for editing
    branches: Mapping[tuple[str, str], int] = MappingProxyType({})  # that are forced, by sequence and beat
    live_label: str  # of the button that calls `go_live`
    is_live = False  # whether the user has the controls
    covers_window = False  # whether, while it is live, the panels are hidden
    notices: Sequence[str] = ()  # what cannot be rewound
    heard_tick = 0.0  # how far its sound has got while it is live
    has_quality = False  # whether our stage draws it, at a quality that can be chosen
    first_tick = 0  # the earliest that can be drawn
    is_y_up = False  # whether its world and its channels have Y up. A `Viewpoint` always has Z up.

    @property
    @abstractmethod
    def take(self) -> Take:
        """The last good one."""

    @property
    @abstractmethod
    def library(self) -> Library: ...

    @property
    @abstractmethod
    def files(self) -> frozenset[Path]:
        """The source files that are watched."""

    @property
    @abstractmethod
    def verdicts(self) -> list[Verdict] | None:
        """None until they are in."""

    @property
    @abstractmethod
    def activity(self) -> str:
        """What it is busy with, or nothing."""

    @abstractmethod
    def additions(self) -> tuple[list[Overlay], list[Plot]]: ...

    @abstractmethod
    def update(self, seconds: float, tick: float) -> Rerun | Played | None:
        """Call once a frame, with the playhead. It takes in results, and plays on if it is live."""

    @abstractmethod
    def reload(self) -> None:
        """Make the take again from the files. Saving one of `files` does this by itself."""

    @abstractmethod
    def try_out(self, drafts: Mapping[Path, bytes], settle: Callable[[str | None], None]) -> None:
        """Make the take again from this source, which is not yet on disk, in place of any that is being tried.

        A later `update` calls `settle` with the error, or with None, upon which the drafts are written.
        """

    @abstractmethod
    def follow_answers(self, answers: list[str]) -> None:
        """Make the take again with these answers to its choices."""

    def follow_branches(self, branches: Mapping[tuple[str, str], int]) -> None:
        """Make the take again with each of these beats taking that option, whatever its condition."""
        self.branches = branches
        self.reload()

    @abstractmethod
    def go_live(self, tick: int) -> None: ...

    @abstractmethod
    def show(self, moment: Moment, box: Box, camera: str | Viewpoint, lines: Lines, *, has_hud: bool) -> None:
        """Draw `moment` into `box`. A game's picture may arrive a frame or two later."""

    @abstractmethod
    def hold(self) -> None:
        """Call in place of `show` in a frame in which nothing has changed."""

    def pace(self, seconds: float, *, has_moved: bool) -> bool:
        """Call once a frame. Says whether the picture must be shown again, as at another quality."""
        return False

    @abstractmethod
    def project(self, point: Vector) -> tuple[float, float] | None:
        """Where a point of the world is, in pixels from the top left of the box. None if it is behind the eye."""

    @abstractmethod
    def ray(self, x: float, y: float) -> tuple[Vector, Vector]:
        """The origin and the unit direction of what is seen at a pixel, counted from the top left of the box."""

    def frame_in(self, box: Box) -> Box:
        """The part of the last `box` that the picture fills."""
        return box

    def pick(self, x: float, y: float, picked: Callable[[str], object]) -> None:  # noqa: B027
        """Call `picked(actor)`, now or in a later `update`, if a node is seen at this pixel of the box."""

    @abstractmethod
    def export_job(self, request: Request | Path) -> tuple[Any, ...]:
        """The job and the arguments with which a worker process writes this. A bare path asks for the take."""

    @abstractmethod
    def close(self) -> None: ...
