"""A beat's length is fixed, elastic, gated, that of a clip, or that of a nested sequence."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, Generic, Literal, NamedTuple

from beats.errors import authoring_error
from beats.records import Kind
from beats.story.arguments import require_function, require_seconds
from beats.story.source import Source
from beats.story.types import Condition, Number, W

if TYPE_CHECKING:
    from beats.runtime.run import Run
    from beats.story.sequence import Sequence

forever = math.inf


@dataclass(frozen=True)
class Length(Generic[W]):
    kind: ClassVar[Kind]
    cue_names: ClassVar[tuple[str, ...]] = ()  # those that it fires by itself
    source: Source = field(default_factory=Source.here, init=False, repr=False, compare=False)


@dataclass(frozen=True)
class Fixed(Length[W]):
    kind = "fixed"
    seconds: float


@dataclass(frozen=True)
class Elastic(Length[W]):
    kind = "elastic"
    measure: Callable[[Run[W]], float]
    at_least: float
    at_most: float


@dataclass(frozen=True)
class Gate(Length[W]):
    kind = "gated"
    condition: Condition[W]
    at_least: float
    at_most: Number[W]
    on_timeout: Literal["continue", "abort"]
    on_skip: Literal["continue", "abort", "wait"]


@dataclass(frozen=True)
class ClipLength(Length[W]):
    kind = "clip"
    key: str
    default: float | None


class Option(NamedTuple):
    """One side of a branch. With no condition it is always taken."""

    condition: Condition | None
    sequence: Sequence


@dataclass(frozen=True)
class Nested(Length[W]):
    """The beat plays the first option whose condition holds. If none does, the beat ends at once."""

    kind = "nested"
    options: tuple[Option, ...]


def elastic(measure: Callable[[Run[W]], float], *, at_most: float | None = None, at_least: float = 0.0) -> Elastic[W]:
    """The beat lasts the seconds that `measure(run)` returns as it begins, held within the bounds.

    elastic(time_to_gate, at_most=6)  # 4.2 s if it measures 4.2; 6 s if it measures 9
    """
    form = "elastic(time_to_gate, at_most=6)"
    require_function(measure, "An elastic length", form)
    if at_most is None:
        raise authoring_error("An elastic length needs an upper bound.", form)
    require_seconds(at_most, "at_most", form)
    _require_bounds(at_least, at_most, form)
    return Elastic(measure, at_least, at_most)


def until(
    condition: Condition[W],
    *,
    at_most: Number[W] | None = None,
    at_least: float = 0.0,
    on_timeout: Literal["continue", "abort"] = "continue",
    on_skip: Literal["continue", "abort", "wait"] = "continue",
) -> Gate[W]:
    """The beat is a gate: it lasts until `condition(run)` holds. `at_most` may be a function, read on each tick.

    until(gate_is_open, at_most=2.3)  # ends at 0.8 s if the gate opens then; at 2.3 s if it never does
    """
    form = "until(gate_is_open, at_most=2.3), or at_most=forever"
    require_function(condition, "A gate", form)
    if at_most is None:
        raise authoring_error("A gate must state how long it may wait.", form)
    if not callable(at_most) and at_most != forever:
        require_seconds(at_most, "at_most", form)
    _require_bounds(at_least, forever if callable(at_most) else at_most, form)
    if on_timeout not in ("continue", "abort"):
        raise authoring_error(f"on_timeout cannot be {on_timeout!r}.", 'on_timeout="continue" or "abort"')
    if on_skip not in ("continue", "abort", "wait"):
        raise authoring_error(f"on_skip cannot be {on_skip!r}.", 'on_skip="continue", "abort" or "wait"')
    return Gate(condition, at_least, at_most, on_timeout, on_skip)


def clip(key: str, *, default: float | None = None) -> ClipLength[W]:
    """The beat lasts as long as the clip `key`, in the viewer's time, or `default` seconds if there is none."""
    if default is not None:
        require_seconds(default, "default", 'clip("order", default=4)')
    return ClipLength(key, default)


def nested(sequence: Sequence[W]) -> Nested[W]:
    """Make the beat play `sequence` with the same cast. If either run is aborted, both are."""
    return Nested((Option(None, sequence),))


def branch(condition: Condition[W], then: Sequence[W], otherwise: Sequence[W] | None = None) -> Nested[W]:
    """Make the beat play `then` if `condition(run)` holds when it starts, or else `otherwise` if that is given."""
    require_function(condition, "A branch", "branch(alarm_is_up, fight, otherwise=sneak)")
    fallback = () if otherwise is None else (Option(None, otherwise),)
    return Nested((Option(condition, then), *fallback))


def _require_bounds(at_least: float, at_most: float, form: str) -> None:
    require_seconds(at_least, "at_least", form)
    if at_least > at_most:
        raise authoring_error(f"at_least={at_least} is more than at_most={at_most}.", form)
