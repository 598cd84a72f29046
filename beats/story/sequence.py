"""Beats and sequences: the beat sheet, checked as it is written."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from beats.errors import authoring_error
from beats.story.cues import Action, Cues, CueSheet, Placed, as_plans
from beats.story.lengths import (
    ClipLength,
    Condition,
    Fixed,
    Gate,
    Length,
    Nested,
    Number,
    require_function,
    require_seconds,
)

if TYPE_CHECKING:
    from beats.runtime.run import Run

Cast = Mapping[str, str]
RESTING_STATES = IDLE, DONE, ABORTED, COOLING_DOWN = "idle", "done", "aborted", "cooling_down"
TIME_CLAIM = "time"
DEEPEST_NESTING = 32


class Beat:
    """One step of a story. Its clock `run.u` goes from 0 to exactly 1.

    Beat("blast", 1.5, act=swing_gate, subject="gate", cues={0: "boom", 0.5: "dust"})  # boom at 0 s, dust at 0.75 s

    `enter(run)` is called once, and each `act(run)` on every tick, the last time with u = 1. Lengths count game
    time, which `time_scale` slows; with `viewer_time` they count the viewer's.
    """

    def __init__(
        self,
        name: str,
        length: float | Length,
        *,
        enter: Action | None = None,
        act: Action | list[Action] | tuple[Action, ...] = (),
        subject: str | Callable[[Run], str | None] | None = None,
        cues: Placed | None = None,
        claims: Iterable[str] = (),
        time_scale: Number | None = None,
        viewer_time: bool = False,
    ) -> None:
        _require_name(name, "beat", 'Beat("open_gate", 1.5)')
        if name in RESTING_STATES:
            raise authoring_error(
                f"{name!r} is a state of every sequence, so no beat may use it.", f'Beat("{name}_beat", ...)'
            )
        if not isinstance(length, Length):
            require_seconds(length, f"The length of beat {name!r}", "1.5, elastic(...), until(...) or clip(...)")
            length = Fixed(length)
        self.acts: tuple[Any, ...] = tuple(act) if isinstance(act, list | tuple) else (act,)
        _require_functions(enter=enter)
        for each in self.acts:
            require_function(each, "act=", "act=drive, or act=[drive, honk]")
        if time_scale is not None and not callable(time_scale):
            require_seconds(time_scale, "time_scale", "time_scale=0.25")
        self.name = name
        self.length = length
        self.enter = enter
        self.subject = subject
        self.cues = CueSheet(name, {} if cues is None else cues)
        self.claims = _claim_names(claims) + (() if time_scale is None else (TIME_CLAIM,))
        self.time_scale = time_scale
        self.viewer_time = viewer_time or isinstance(length, ClipLength)
        if time_scale == 0 and not self.viewer_time:
            raise authoring_error(f"Beat {name!r} stops the clock that it counts.", "time_scale=0, viewer_time=True")
        if isinstance(length, Gate | Nested) and any(u > 0 for u, _ in self.cues.by_u):
            u, plan = self.cues.by_u[-1]
            raise authoring_error(
                f"The end of beat {name!r} is not known in advance, so cue {plan.name!r} cannot go at u = {u}.",
                f"cues={{after(0.5): {plan.name!r}}}, or place it at 0 or 1",
            )

    def __repr__(self) -> str:
        return f"<Beat {self.name}>"


class Sequence:
    """Beats in order, and the rules for starting and leaving them.

    Sequence("ambush", Beat("approach", 4), Beat("blast", 1.5), abort_if=truck_is_hit, retry_after=8)

    It starts when `start_if(run)` holds, or when `Sequencer.start` is called. It starts again `retry_after`
    seconds after an abort, and `repeat_after` seconds after completing. `on_abort` names the cues of an abort.
    """

    def __init__(
        self,
        name: str,
        *beats: Beat,
        cast: Cast | Callable[[Run], Cast] | None = None,
        claims: Iterable[str] = (),
        start_if: Condition | None = None,
        abort_if: Condition | None = None,
        on_abort: Cues = (),
        retry_after: Number | None = None,
        repeat_after: Number | None = None,
    ) -> None:
        form = 'Sequence("ambush", Beat("approach", 4), Beat("blast", 1.5))'
        _require_name(name, "sequence", form)
        if not beats or not all(isinstance(beat, Beat) for beat in beats):
            raise authoring_error(f"Sequence {name!r} needs one or more beats, each as its own argument.", form)
        for repeated, count in Counter(beat.name for beat in beats).items():
            if count > 1:
                raise authoring_error(
                    f"Sequence {name!r} has {count} beats named {repeated!r}.",
                    f'Beat("{repeated}_1", ...), Beat("{repeated}_2", ...)',
                )
        _require_functions(start_if=start_if, abort_if=abort_if)
        for option, wait in (("retry_after", retry_after), ("repeat_after", repeat_after)):
            if wait is not None and not callable(wait):
                require_seconds(wait, option, f"{option}=8")
        self.name = name
        self.beats = beats
        self.cast = cast or {}
        self.claims = _claim_names(claims)
        self.start_if = start_if
        self.abort_if = abort_if
        self.on_abort = as_plans(on_abort)
        self.retry_after = retry_after
        self.repeat_after = repeat_after
        if not all(isinstance(inner, Sequence) for inner in self.inner()):
            raise authoring_error(
                f"A beat of {name!r} nests something that is not a sequence.", "nested(Sequence(...))"
            )
        self.depth: int = 1 + max((inner.depth for inner in self.inner()), default=0)
        if self.depth > DEEPEST_NESTING:
            raise authoring_error(
                f"Sequence {name!r} nests more than {DEEPEST_NESTING} deep.", "its beats one after another"
            )

    def inner(self) -> Iterator[Sequence]:
        """The sequences that this one's beats can play."""
        for beat in self.beats:
            if isinstance(beat.length, Nested):
                yield from beat.length.options

    @property
    def cue_names(self) -> list[str]:
        return [name for beat in self.beats for name in beat.cues.names] + [plan.name for plan in self.on_abort]

    def __repr__(self) -> str:
        return f"<Sequence {self.name}: {', '.join(beat.name for beat in self.beats)}>"


def _require_name(name: object, what: str, form: str) -> None:
    # Names stand in times such as `collapse:0.5` and in state diagrams, so they hold no punctuation.
    if not isinstance(name, str) or not name.isidentifier():
        raise authoring_error(f"A {what}'s name is one word of letters, digits and underscores, not {name!r}.", form)


def _require_functions(**options: object) -> None:
    for option, value in options.items():
        if value is not None:
            require_function(value, f"{option}=", f"{option}=my_function")


def _claim_names(claims: Iterable[str]) -> tuple[str, ...]:
    if isinstance(claims, str):
        raise authoring_error("claims= takes a list.", f"claims=[{claims!r}]")
    return tuple(claims)
