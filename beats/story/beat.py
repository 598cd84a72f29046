"""A beat is one step of a story. Its arguments are checked as it is written."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from collections.abc import Sequence as ListOf
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic

from beats.errors import authoring_error
from beats.story.acts import Act
from beats.story.arguments import (
    claim_names,
    require_function,
    require_name,
    require_optional_functions,
    require_seconds,
)
from beats.story.characters.put_back import PutBack
from beats.story.cues import CueSheet, Placed
from beats.story.lengths import ClipLength, Fixed, Gate, Length, Nested
from beats.story.source import Source
from beats.story.types import Action, Number, W

if TYPE_CHECKING:
    from beats.runtime.run import Run

RESTING_STATES = IDLE, DONE, ABORTED, COOLING_DOWN = "idle", "done", "aborted", "cooling_down"
TIME_CLAIM = "time"


class Beat(Generic[W]):
    """One step of a story. Its clock `run.u` goes from 0 to exactly 1.

    Beat("blast", 1.5, act=swing_gate, subject="gate", cues={0: "boom", 0.5: "dust"})  # boom at 0 s, dust at 0.75 s

    `enter(run)` is called once. Each `act(run)` is called on every tick, the last time with u = 1. A length counts
    game time, which `time_scale` slows, unless `viewer_time` is set. The camera films `subject` with `shot`, and
    takes `blend` seconds to get there. With `put_back`, what its acts move goes back if the run is aborted.
    """

    story_kind = "a beat"
    is_named = True  # by the author; any other beat gets a number where its name would clash
    goes_to: str | None = None  # the beat that it may jump to

    def __init__(
        self,
        name: str,
        length: float | Length[W],
        *,
        enter: Action[W] | None = None,
        act: Action[W] | ListOf[Action[W]] = (),
        subject: str | ListOf[str] | Callable[[Run[W]], str | ListOf[str] | None] | None = None,
        shot: Any = None,
        blend: float | None = None,
        cues: Placed[W] | None = None,
        claims: Iterable[str] = (),
        time_scale: Number[W] | None = None,
        viewer_time: bool = False,
        put_back: bool = False,
    ) -> None:
        require_name(name, "beat", 'Beat("open_gate", 1.5)')
        if name in RESTING_STATES:
            problem = f"{name!r} is a state of every sequence, so no beat may use it."
            raise authoring_error(problem, f'Beat("{name}_beat", ...)')
        if not isinstance(length, Length):
            require_seconds(length, f"The length of beat {name!r}", "1.5, elastic(...), until(...) or clip(...)")
            length = Fixed(length)
        self.acts: tuple[Any, ...] = tuple(act) if isinstance(act, list | tuple) else (act,)
        require_optional_functions(enter=enter)
        for each in self.acts:
            if not isinstance(each, Act):
                require_function(each, "act=", "act=drive, or act=[drive, honk]")
        if time_scale is not None and not callable(time_scale):
            require_seconds(time_scale, "time_scale", "time_scale=0.25")
        if shot is not None and (isinstance(shot, type) or not hasattr(shot, "view")):
            raise authoring_error(f"The shot of beat {name!r} is {shot!r}.", "shot=CloseUp(), from director.camera")
        if blend is not None:
            require_seconds(blend, "blend", "blend=0.5")
        if put_back:
            self.acts = (PutBack(self.acts), *self.acts)

        self.name = name
        self.length: Length[W] = length
        self.enter = enter
        self.subject = subject
        self.subject_names = () if callable(subject) else subject_names(subject)
        self.shot = shot
        self.blend = blend
        self.cues = CueSheet(name, {} if cues is None else cues)
        self.claims = claim_names(claims) + (() if time_scale is None else (TIME_CLAIM,))
        self.time_scale = time_scale
        self.viewer_time = viewer_time or isinstance(length, ClipLength)
        self.source = Source.here()
        self._require_a_usable_clock()

    @property
    def wants_camera(self) -> bool:
        """Whether it has a shot, or is a line of dialogue, which gets one by default."""
        return self.shot is not None or getattr(self, "is_line", False)

    @property
    def actor_names(self) -> tuple[str, ...]:
        """The roles and actors that it names, apart from those of its acts."""
        return self.subject_names

    @cached_property
    def act_keys(self) -> list[str]:
        """A name for each act that stays the same when other acts are added or removed."""
        return numbered(each.label if isinstance(each, Act) else "function" for each in self.acts)

    @cached_property
    def cue_keys(self) -> list[str]:
        """A name for each cue that stays the same when it is moved, or other cues are added or removed."""
        plans = (plan for _, plan in self.cues.placed)
        return numbered(f"{p.name} {p.data['key']}" if isinstance(p.data.get("key"), str) else p.name for p in plans)

    def _require_a_usable_clock(self) -> None:
        if self.time_scale == 0 and not self.viewer_time:
            problem = f"Beat {self.name!r} stops the clock that it counts."
            raise authoring_error(problem, "time_scale=0, viewer_time=True")
        if isinstance(self.length, Gate | Nested) and any(u > 0 for u, _ in self.cues.by_u):
            u, plan = self.cues.placed[self.cues.by_u[-1][1]]
            raise authoring_error(
                f"The end of beat {self.name!r} is not known in advance, so cue {plan.name!r} cannot go at u = {u}.",
                f"cues={{after(0.5): {plan.name!r}}}, or place it at 0 or 1",
            )

    def __repr__(self) -> str:
        return f"<Beat {self.name}>"


def subject_names(subject: object) -> tuple[str, ...]:
    """Return no name, one name or a list of names as a tuple."""
    names = () if subject is None else tuple(subject) if isinstance(subject, list | tuple) else (subject,)
    if not all(isinstance(name, str) for name in names):
        problem = f"A subject is the name of a role or an actor, not {subject!r}."
        raise authoring_error(problem, 'subject="hero", or subject=["hero", "guide"]')
    return names


def numbered(labels: Iterable[str]) -> list[str]:
    seen: Counter[str] = Counter()
    keys = []
    for label in labels:
        seen[label] += 1
        keys.append(f"{label} #{seen[label]}")
    return keys
