"""A run of a sequence, as the story's functions and the host game see it."""

from __future__ import annotations

from collections.abc import Generator, Mapping
from random import Random
from typing import TYPE_CHECKING, Any

from beats.clock import RATE
from beats.errors import UnknownNameError
from beats.records import Outcome
from beats.runtime.playhead import Playhead
from beats.runtime.state import Progress, Standing
from beats.story.sequence import Sequence

if TYPE_CHECKING:
    from beats.runtime.sequencer import Sequencer


class Run:
    """The one argument of every function in a story. `await run` waits for its outcome."""

    def __init__(self, sequencer: Sequencer, sequence: Sequence, progress: Progress) -> None:
        self.sequencer = sequencer
        self.sequence = sequence
        self.take_up(progress)

    def take_up(self, progress: Progress) -> None:
        """For the sequencer, as a run begins or a snapshot is restored."""
        self.progress = progress
        self.playhead = Playhead(self)

    @property
    def world(self) -> Any:
        """Whatever the sequencer was given as its world."""
        return self.sequencer.world

    @property
    def u(self) -> float:
        """The beat's clock: 0 on entry, exactly 1 on completion, and never back."""
        return self.progress.u

    @property
    def smooth_u(self) -> float:
        """`u` carried on into the part of a tick that `advance` has not played yet, for drawing between ticks."""
        return self.playhead.u_ahead(self.sequencer.fraction) if self.is_running else self.u

    @property
    def elapsed(self) -> float:
        """Seconds into the beat."""
        return self.progress.elapsed / RATE

    @property
    def beat(self) -> str:
        """The name of the present beat, or of the last one reached."""
        return self.sequence.beats[self.progress.beat].name

    @property
    def cast(self) -> Mapping[str, str]:
        """The actor in each role."""
        return self.progress.record.cast

    @property
    def memo(self) -> dict[str, Any]:
        """The story's own notes for this run. They are part of a snapshot."""
        return self.progress.memo

    @property
    def outcome(self) -> Outcome:
        return self.progress.record.outcome

    @property
    def is_running(self) -> bool:
        return self.progress.record.outcome == "running"

    @property
    def is_skipping(self) -> bool:
        return self.progress.skipping

    @property
    def standing(self) -> Standing:
        """This sequence's history: `attempts`, `completions`, `last_outcome` and `ended_at`."""
        return self.sequencer.standing(self.sequence)

    @property
    def subject(self) -> str | None:
        """The actor that the present beat wants the camera on."""
        subject = self.sequence.beats[self.progress.beat].subject
        role = subject(self) if callable(subject) else subject
        return None if role is None else self.cast.get(role, role)

    def random(self, name: str) -> Random:
        """The seeded stream `name`."""
        return self.sequencer.random(name)

    def emit(self, name: str, /, **data: Any) -> None:
        """Fire a cue that is not on the beat sheet, as part of this run. Nothing fires after the end."""
        self.playhead.fire(name, data)

    def recast(self, **actors: str) -> None:
        """Give roles to other actors. Their claims and the subject move in the same step."""
        for role in actors:
            if role not in self.cast:
                raise UnknownNameError.among(self.cast, "role", role)
        if self.is_running:
            self.playhead.recast(actors)

    def abort(self, reason: str = "abort() was called") -> None:
        """Leave at once: fire the `on_abort` cues and give every claim back. A second call does nothing."""
        self.playhead.abort(str(reason))

    def skip(self) -> None:
        """Apply each remaining beat's end at once, and fire the remaining cues marked as skipped."""
        self.playhead.skip()

    def __await__(self) -> Generator[None, None, Outcome]:
        while self.is_running:
            yield
        return self.outcome

    def __repr__(self) -> str:
        return f"<Run {self.sequence.name}: {self.outcome} at {self.beat}:{self.u:.2f}>"
