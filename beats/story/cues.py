"""Cues as they are written in a story: what fires, and when in its beat."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Real
from operator import itemgetter
from types import FunctionType, MethodType
from typing import TYPE_CHECKING, Any, Generic, TypeAlias

from beats.errors import authoring_error
from beats.story.arguments import require_function, require_name, require_seconds
from beats.story.source import Source
from beats.story.types import Action, Condition, W

if TYPE_CHECKING:
    from beats.runtime.run import Run

MESSAGE_SECONDS = 2.6
TRANSMISSION = "transmission"
SHOT_CUE = "camera_shot"
ENGINE_CUES = ("subject", "recast", SHOT_CUE)  # fired by the sequencer and the camera rig
LASTING_CUES = {TRANSMISSION}  # still heard after they fire, so they carry over a restore or a pause
MUSIC, FADE, TITLE, LETTERBOX, SKIP_OFFER = "music", "screen_fade", "screen_title", "screen_letterbox", "screen_skip"
LINE_CUE, CHOICE_CUE, CHOSEN_CUE, MENU_CUE = "dialogue_line", "choice_offered", "choice_made", "screen_menu"
# A run's latest of each of these is in force until the run ends.
STATE_CUES = {MUSIC, FADE, TITLE, LETTERBOX, SKIP_OFFER, LINE_CUE, MENU_CUE}
_CUES_FORM = 'cues={0.5: "horn", after(0.6): "creak", when(is_close): cue("shout", who="guard")}'


@dataclass(slots=True)
class CuePlan(Generic[W]):
    """A cue that has not fired yet."""

    story_kind = "a cue"
    name: str
    do: Action[W] | None
    data: dict[str, Any]
    source: Source = field(default_factory=Source.here, repr=False, compare=False)


@dataclass(eq=False, slots=True)
class After:
    seconds: float
    source: Source = field(default_factory=Source.here, repr=False)


@dataclass(eq=False, slots=True)
class When(Generic[W]):
    condition: Condition[W]
    optional: bool
    source: Source = field(default_factory=Source.here, repr=False)


Cues: TypeAlias = "str | CuePlan[W] | Iterable[str | CuePlan[W]]"
Place: TypeAlias = "float | After | When[W]"
Placed: TypeAlias = "Mapping[Place[W], Cues[W]]"


def cue(name: str, /, *, do: Action[W] | None = None, **data: Any) -> CuePlan[W]:
    """Make a cue with data, and gameplay to `do`. A value that is a function of the run is read as the cue fires.

    cue("boom", do=break_gate, position=lambda run: run.world.gate)
    """
    require_name(name, "cue", 'cue("gate_boom")')
    if do is not None:
        require_function(do, "do=", 'cue("boom", do=break_gate)')
    return CuePlan(name, do, data)


def transmission(key: str | Callable[[Run[W]], str], *, video: bool | Condition[W] = False) -> CuePlan[W]:
    """Make the cue that speaks the line `key`. With `video`, its picture shows too."""
    return cue(TRANSMISSION, key=key, video=video)


def message(text: str | Callable[[Run[W]], str], *, seconds: float = MESSAGE_SECONDS) -> CuePlan[W]:
    """Make the cue that shows a line of text on the HUD."""
    return cue("message", text=text, seconds=seconds)


def after(seconds: float) -> After:
    """Place a cue `seconds` into its beat, or at the beat's end if that comes first."""
    require_seconds(seconds, "after()", 'cues={after(0.6): "creak"}')
    return After(seconds)


def when(condition: Condition[W], *, optional: bool = False) -> When[W]:
    """Fire a cue on the first tick when `condition(run)` holds, or else at the beat's end unless it is `optional`."""
    require_function(condition, "when()", 'cues={when(is_close): "shout"}')
    return When(condition, optional)


def as_plans(cues: Cues[W]) -> list[CuePlan[W]]:
    """Return one name, one cue or several as a list of cues."""
    if isinstance(cues, CuePlan):
        return [cues]
    many = [cues] if isinstance(cues, str) or not isinstance(cues, Iterable) else cues
    return [_as_plan(each) for each in many]


def _as_plan(given: str | CuePlan[W]) -> CuePlan[W]:
    if isinstance(given, CuePlan):
        return given
    if isinstance(given, FunctionType | MethodType):
        name = given.__name__
        if str(given.__module__).startswith("beats."):
            raise authoring_error(f"{name} must be called to make a cue.", f"{name}(...), with its brackets")
        form = f'cue("boom", do={name if name.isidentifier() else "my_function"})'
        raise authoring_error(f"The function {name} is not a cue, but a cue can call it with the run.", form)
    return cue(given)


class CueSheet:
    """A beat's cues. `placed` lists them as they were written, and the other lists hold indexes into it.

    Those are sorted once, so that a tick looks only at the next cue.
    """

    def __init__(self, beat: str, placed: Mapping[Any, Cues]) -> None:
        if not isinstance(placed, Mapping):
            raise authoring_error(f"The cues of beat {beat!r} must map a place to a cue.", _CUES_FORM)
        self.placed: list[tuple[Any, CuePlan]] = []
        self.by_u: list[tuple[float, int]] = []
        self.by_seconds: list[tuple[float, int]] = []
        self.by_condition: list[int] = []
        self.closing: list[int] = []  # at u = 1
        for place, cues in placed.items():
            for plan in as_plans(cues):
                self._add(beat, place, plan)
        self.by_u.sort(key=itemgetter(0))
        self.by_seconds.sort(key=itemgetter(0))

    @property
    def names(self) -> list[str]:
        return [plan.name for _, plan in self.placed]

    def _add(self, beat: str, place: object, plan: CuePlan) -> None:
        index = len(self.placed)
        self.placed.append((place, plan))
        if isinstance(place, After):
            self.by_seconds.append((place.seconds, index))
        elif isinstance(place, When):
            self.by_condition.append(index)
        elif not isinstance(place, float | Real):
            raise authoring_error(f"Cue {plan.name!r} of beat {beat!r} cannot be placed at {place!r}.", _CUES_FORM)
        elif 0 <= (u := float(place)) < 1:
            self.by_u.append((u, index))
        elif u == 1:
            self.closing.append(index)
        else:
            raise authoring_error(
                f"Cue {plan.name!r} of beat {beat!r} is at u = {place}, but a beat's clock runs from 0 to 1.",
                f"after({abs(u):g}) in place of {place}, to place it by seconds",
            )
