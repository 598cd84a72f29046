"""Cues as a story writes them: what fires, and where in a beat."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from numbers import Real
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from beats.errors import authoring_error
from beats.story.lengths import Condition, require_function, require_seconds

if TYPE_CHECKING:
    from beats.runtime.run import Run

Action = Callable[["Run"], object]
MESSAGE_SECONDS = 2.6
_CUES_FORM = 'cues={0.5: "horn", after(0.6): "creak", when(is_close): cue("shout", who="guard")}'


@dataclass(slots=True)
class CuePlan:
    """A cue that has not fired yet."""

    name: str
    do: Action | None
    data: dict[str, Any]


@dataclass(frozen=True, eq=False)
class After:
    seconds: float


@dataclass(frozen=True, eq=False)
class When:
    condition: Condition
    optional: bool


Cues = str | CuePlan | Iterable[str | CuePlan]
Placed = Mapping[Any, Cues]


def cue(name: str, /, *, do: Action | None = None, **data: Any) -> CuePlan:
    """A cue with data, and gameplay to `do`. A value that is a function of the run is read as the cue fires.

    cue("boom", do=break_gate, position=lambda run: run.world.gate)
    """
    if not isinstance(name, str) or not name.isidentifier():
        raise authoring_error(
            f"A cue's name is one word of letters, digits and underscores, not {name!r}.", 'cue("gate_boom")'
        )
    if do is not None:
        require_function(do, "do=", 'cue("boom", do=break_gate)')
    return CuePlan(name, do, data)


def transmission(key: str | Callable[[Run], str], *, video: bool | Condition = False) -> CuePlan:
    """The cue that the media bus turns into the spoken clip `key`, with its picture if `video`."""
    return cue("transmission", key=key, video=video)


def message(text: str | Callable[[Run], str], *, seconds: float = MESSAGE_SECONDS) -> CuePlan:
    """The cue that the HUD turns into a line of text."""
    return cue("message", text=text, seconds=seconds)


def after(seconds: float) -> After:
    """Place a cue `seconds` into its beat, or at the beat's end if that comes first."""
    require_seconds(seconds, "after()", 'cues={after(0.6): "creak"}')
    return After(seconds)


def when(condition: Condition, *, optional: bool = False) -> When:
    """Place a cue on the first tick that `condition(run)` holds: at the beat's end at the latest, unless `optional`."""
    require_function(condition, "when()", 'cues={when(is_close): "shout"}')
    return When(condition, optional)


def as_plans(cues: Cues) -> list[CuePlan]:
    """One name, one cue or several, as a list."""
    many = [cues] if isinstance(cues, str) or not isinstance(cues, Iterable) else cues
    return [each if isinstance(each, CuePlan) else cue(each) for each in many]


class CueSheet:
    """A beat's cues, sorted once so that a tick looks only at the next one."""

    def __init__(self, beat: str, placed: Placed) -> None:
        self.by_u: list[tuple[float, CuePlan]] = []
        self.by_seconds: list[tuple[float, CuePlan]] = []
        self.by_condition: list[tuple[When, CuePlan]] = []
        self.closing: list[CuePlan] = []  # at u = 1
        if not isinstance(placed, Mapping):
            raise authoring_error(f"The cues of beat {beat!r} must map a place to a cue.", _CUES_FORM)
        for place, cues in placed.items():
            for plan in as_plans(cues):
                self._add(beat, place, plan)
        self.by_u.sort(key=itemgetter(0))
        self.by_seconds.sort(key=itemgetter(0))

    @property
    def names(self) -> list[str]:
        placed: list[tuple[object, CuePlan]] = [*self.by_u, *self.by_seconds, *self.by_condition]
        return [plan.name for _, plan in placed] + [plan.name for plan in self.closing]

    def _add(self, beat: str, place: object, plan: CuePlan) -> None:
        if isinstance(place, After):
            self.by_seconds.append((place.seconds, plan))
        elif isinstance(place, When):
            self.by_condition.append((place, plan))
        elif not isinstance(place, float | Real):
            raise authoring_error(f"Cue {plan.name!r} of beat {beat!r} cannot be placed at {place!r}.", _CUES_FORM)
        elif 0 <= (u := float(place)) < 1:
            self.by_u.append((u, plan))
        elif u == 1:
            self.closing.append(plan)
        else:
            raise authoring_error(
                f"Cue {plan.name!r} of beat {beat!r} is at u = {place}, but a beat's clock runs from 0 to 1.",
                f"cues={{after({abs(u):g}): {plan.name!r}}}, to place it by seconds",
            )
