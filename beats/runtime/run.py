"""A run is one playing of a sequence, as the story's functions and the host game see it."""

from __future__ import annotations

import math
from collections.abc import Generator, Mapping
from copy import copy
from random import Random
from typing import TYPE_CHECKING, Any, Generic

from beats.clock import RATE
from beats.errors import UnknownNameError
from beats.records import Outcome
from beats.runtime.state import Standing
from beats.story.beat import Beat, subject_names
from beats.story.sequence import Sequence
from beats.story.types import W

if TYPE_CHECKING:
    from beats.runtime.playhead import Playhead
    from beats.runtime.sequencer import Sequencer


class Run(Generic[W]):
    """A run is the one argument of every function in a story. `await run` waits for its outcome."""

    def __init__(self, playhead: Playhead) -> None:
        self.sequencer: Sequencer[W] = playhead.core.sequencer
        self._follow(playhead)

    def _follow(self, playhead: Playhead) -> None:
        self.sequence: Sequence[W] = playhead.sequence
        self._playhead, self._progress = playhead, playhead.progress

    @property
    def world(self) -> W:
        """The object that was passed to the sequencer as `world`."""
        return self.sequencer.world

    @property
    def id(self) -> int:
        """Runs are numbered from 0 in the order in which they start. A listener's `cue.run` is this number."""
        return self._progress.id

    @property
    def u(self) -> float:
        """The beat's clock. It is 0 on entry and exactly 1 on completion, and never goes back."""
        return self._progress.u

    @property
    def smooth_u(self) -> float:
        """`u` at the frame's exact time, which lies between ticks."""
        return self._playhead.clock_ahead(self.sequencer.fraction)[0] if self._playhead.is_live else self.u

    @property
    def elapsed(self) -> float:
        """The seconds since the current beat started."""
        return self._progress.elapsed / RATE

    @property
    def duration(self) -> float:
        """The beat's length in seconds. A gate's is its bound, and it is infinite while it is not known."""
        return self._progress.span / RATE if self._progress.span < math.inf else math.inf

    @property
    def beat(self) -> str:
        """The name of the current beat, or of the last one reached."""
        return self._playhead.beat.name

    @property
    def current(self) -> Beat[W]:
        """The present beat itself."""
        return self._playhead.beat

    @property
    def inner(self) -> Run[W] | None:
        """The run that is going inside the present beat, if that is nested or a branch."""
        child = self._playhead.child
        return child.run if child and self._playhead.is_live else None

    @property
    def parent(self) -> Run[W] | None:
        """The run that this one is nested in."""
        return parent.run if self._playhead.is_live and (parent := self._playhead.parent) else None

    @property
    def path(self) -> tuple[str, ...]:
        """The present beat and the beats that are playing inside it, such as `("reply", "shake_hands")`."""
        return (self.beat, *inner.path) if (inner := self.inner) else (self.beat,)

    @property
    def cast(self) -> Mapping[str, str]:
        """The name of the actor in each role."""
        return self._progress.cast

    @property
    def memo(self) -> dict[str, Any]:
        """The story's own notes for this run. They are part of a snapshot."""
        return self._progress.memo

    @property
    def answers(self) -> Mapping[str, str]:
        """The latest answer to each choice of this run, of those around it and of those that were inside it."""
        outer = parent.answers if (parent := self.parent) else {}
        return {**outer, **{choice: given[-1] for choice, given in self._progress.answers.items()}}

    @property
    def outcome(self) -> Outcome:
        return self._progress.outcome

    @property
    def reason(self) -> str | None:
        """Why the run was aborted."""
        return self._progress.reason

    @property
    def is_running(self) -> bool:
        return self._progress.outcome == "running"

    @property
    def is_skipping(self) -> bool:
        return self._progress.is_skipping

    @property
    def standing(self) -> Standing:
        """This sequence's history: `attempts`, `completions`, `last_outcome` and `ended_at`."""
        return self.sequencer.standing(self.sequence)

    @property
    def subjects(self) -> tuple[str, ...]:
        """The names of the actors that the present beat wants the camera on."""
        beat, cast = self._playhead.beat, self._progress.cast
        if not callable(beat.subject):
            return tuple([cast.get(role, role) for role in beat.subject_names])
        roles = subject_names(beat.subject(self))
        self._playhead.core.casting.require_actors(roles, cast)
        return tuple([cast.get(role, role) for role in roles])

    @property
    def subject(self) -> str | None:
        """The first of `subjects`."""
        return next(iter(self.subjects), None)

    def actor(self, name: str) -> Any:
        """Return the object that plays a role, or that has this name in the sequencer's `actors`."""
        return self._playhead.core.casting.actor(name, self._progress.cast)

    def random(self, name: str) -> Random:
        """Return the seeded stream `name`."""
        return self.sequencer.random(name)

    def emit(self, name: str, /, **data: Any) -> None:
        """Fire a cue that no beat lists, as part of this run. Nothing fires once the run has ended."""
        self._playhead.core.do(self._playhead.emit, name, data)

    def recast(self, **actors: str) -> None:
        """Give roles to other actors. Their claims and the subject move in the same step."""
        for role in actors:
            if role not in self.cast:
                raise UnknownNameError.among(self.cast, "role", role)
        if self._playhead.is_live:
            self._playhead.core.do(self._playhead.recast, actors)

    def abort(self, reason: str = "abort() was called") -> None:
        """End the run now: fire the `on_abort` cues and release every claim. A second call does nothing."""
        self._playhead.core.do(self._playhead.abort, str(reason))

    def skip(self) -> None:
        """Jump to the end: apply the final state of each remaining beat, and fire its cues marked as skipped."""
        self._playhead.core.do(self._playhead.skip)

    def __deepcopy__(self, memo: object) -> Run[W]:
        return copy(self)  # a resumed simulation points the copy at its own run

    def __await__(self) -> Generator[None, None, Outcome]:
        while self.is_running:
            yield
        return self.outcome

    def __repr__(self) -> str:
        return f"<Run {self.sequence.name}: {self.outcome} at {'/'.join(self.path)}:{self.u:.2f}>"
