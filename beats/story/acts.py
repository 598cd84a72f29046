"""An act that is data: what it shows depends only on the beat's clock and on what it noted as the beat began."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, Generic

from beats.story.source import Source
from beats.story.types import W

if TYPE_CHECKING:
    from beats.runtime.run import Run


class Act(ABC, Generic[W]):
    """The base of `animate`, `pose` and other acts that can be drawn between ticks and resumed from a save file.

    An act keeps no state of its own, because many runs may play it at once.
    """

    story_kind = "an act"
    takes_time = False  # if so, one call from `enter=` or `do=` would do nothing

    def __init__(self, target: Any) -> None:
        self.target = target  # a role or an actor's name, a function of the run, or the object itself
        self.source = Source.here()

    @property
    def actor_names(self) -> tuple[str, ...]:
        """The roles and actors that it names, so that a misspelt one is found before it plays."""
        targets = self.target if isinstance(self.target, list | tuple) else [self.target]
        return tuple(each for each in targets if isinstance(each, str))

    @property
    def label(self) -> str:
        """What it does, in a few words. A save file finds the act again by this after the story has changed."""
        return " ".join([type(self).__name__.lower(), *self.actor_names])

    def resolve(self, run: Run[W]) -> Any:
        """Return the target as it is now, or None if it is absent or is a removed `NodePath`."""
        target = self.target
        if isinstance(target, str):
            target = run.actor(target)
        elif callable(target):
            target = target(run)
        elif isinstance(target, list | tuple) and target and isinstance(target[0], str):
            target = [run.actor(name) for name in target]
        return None if hasattr(target, "is_empty") and not target else target

    def prepare(self, run: Run[W]) -> Any:
        """Return what the act must remember for this beat. It goes into snapshots, so it should be plain data."""
        return None

    @abstractmethod
    def show(self, run: Run[W], memory: Any, u: float, seconds: float) -> None:
        """Put the target as it is at `u`, which is `seconds` into the beat. It may be called for any time."""

    def read_pose(self, run: Run[W]) -> Any:
        """Return what the act sets, as the target has it now and as plain data, or None if that cannot be read.

        Other code may have moved the target since `show`. With this, a snapshot and a smoothed frame keep that.
        """
        return None

    def write_pose(self, run: Run[W], pose: Any) -> None:
        """Give the target what `read_pose` returned."""
        raise NotImplementedError

    def save_pose(self, run: Run[W], memory: Any, u: float, seconds: float) -> Callable[[], object]:
        """Return a function that puts the target back as it is now, after it has been drawn between ticks."""
        pose = self.read_pose(run)
        return partial(self.show, run, memory, u, seconds) if pose is None else partial(self.write_pose, run, pose)

    def abort(self, run: Run[W], memory: Any) -> None:
        """The run is being aborted during this act's beat. By default the target stays where it is."""

    def __call__(self, run: Run[W]) -> None:
        """Play the act from a function of your own."""
        run._playhead.performance.play_unlisted(self)

    def __repr__(self) -> str:
        return f"<{self.label}>"
