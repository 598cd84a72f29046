"""How long a beat lasts: fixed, elastic, gated, a clip's length, or a nested sequence's."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING, ClassVar, Literal

from beats.errors import authoring_error, require_parameters
from beats.records import Kind

if TYPE_CHECKING:
    from beats.runtime.run import Run
    from beats.story.sequence import Sequence

Condition = Callable[["Run"], object]
Number = float | Callable[["Run"], float]

forever = math.inf


@dataclass(frozen=True)
class Fixed:
    kind: ClassVar[Kind] = "fixed"
    seconds: float


@dataclass(frozen=True)
class Elastic:
    kind: ClassVar[Kind] = "elastic"
    measure: Callable[[Run], float]
    at_least: float
    at_most: float


@dataclass(frozen=True)
class Gate:
    kind: ClassVar[Kind] = "gated"
    condition: Condition
    at_least: float
    at_most: Number
    on_timeout: Literal["continue", "abort"]
    on_skip: Literal["continue", "abort", "wait"]


@dataclass(frozen=True)
class ClipLength:
    kind: ClassVar[Kind] = "clip"
    key: str
    default: float | None


@dataclass(frozen=True)
class Nested:
    kind: ClassVar[Kind] = "nested"
    condition: Condition
    then: Sequence
    otherwise: Sequence | None

    @property
    def options(self) -> tuple[Sequence, ...]:
        return (self.then,) if self.otherwise is None else (self.then, self.otherwise)


Length = Fixed | Elastic | Gate | ClipLength | Nested


def elastic(measure: Callable[[Run], float], *, at_most: float | None = None, at_least: float = 0.0) -> Elastic:
    """A length that `measure(run)` works out on entry, in seconds, held within the bounds.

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
    condition: Condition,
    *,
    at_most: Number | None = None,
    at_least: float = 0.0,
    on_timeout: Literal["continue", "abort"] = "continue",
    on_skip: Literal["continue", "abort", "wait"] = "continue",
) -> Gate:
    """A gate: the beat lasts until `condition(run)` holds. `at_most` may be a function, read each tick.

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


def clip(key: str, *, default: float | None = None) -> ClipLength:
    """The length of the clip `key`, in the viewer's time; `default` seconds where there is no such clip."""
    if default is not None:
        require_seconds(default, "default", 'clip("order", default=4)')
    return ClipLength(key, default)


def nested(sequence: Sequence) -> Nested:
    """The beat plays `sequence` with the same cast. If either is aborted, both are."""
    return branch(lambda run: True, sequence)


def branch(condition: Condition, then: Sequence, otherwise: Sequence | None = None) -> Nested:
    """The beat plays `then` if `condition(run)` holds on entry; if not, `otherwise` or nothing."""
    require_function(condition, "A branch", "branch(alarm_is_up, fight, otherwise=sneak)")
    return Nested(condition, then, otherwise)


def require_seconds(value: object, what: str, form: str) -> None:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= float(value) < math.inf:
        raise authoring_error(f"{what} must be a number, 0 or more and finite, not {value!r}.", form)


def require_function(value: object, what: str, form: str) -> None:
    if not callable(value):
        raise authoring_error(
            f"{what} needs a function of the run, not {value!r}. Pass the function; do not call it.", form
        )
    require_parameters(value, what, "run")


def _require_bounds(at_least: float, at_most: float, form: str) -> None:
    require_seconds(at_least, "at_least", form)
    if at_least > at_most:
        raise authoring_error(f"at_least={at_least} is more than at_most={at_most}.", form)
