"""Checks on the arguments of story objects. Each error shows the right form."""

import math
from collections.abc import Iterable
from numbers import Real
from typing import Any

from beats.errors import StoryError, authoring_error, require_parameters

PLACES = {
    "an act": 'Beat("cross", 2, act=walk_to("hero", (4, 12)))',
    "a beat": 'Sequence("meeting", Beat("wait", 1), say("hero", "Hello."))',
    "a cue": 'Beat("leave", 1, cues={0: fade_out()})',
}


def require_seconds(value: Any, what: str, form: str) -> None:
    is_number = type(value) in (float, int) or (isinstance(value, Real) and not isinstance(value, bool))
    if not is_number or not 0 <= value < math.inf:
        raise authoring_error(f"{what} must be a number, 0 or more and finite, not {value!r}.", form)


def require_within(value: object, what: str, lowest: float, highest: float, form: str) -> None:
    if isinstance(value, bool) or not isinstance(value, float | Real) or not lowest <= float(value) <= highest:
        raise authoring_error(f"{what} must be a number from {lowest:g} to {highest:g}, not {value!r}.", form)


def refuse_misplaced(value: object) -> None:
    """Acts, beats and cues look alike as they are written. `value` has no place here, so say where it belongs."""
    if type(value).__module__.startswith("direct.interval."):
        raise authoring_error(
            f"This {type(value).__name__} is an interval from direct.interval, which cannot go in a story. "
            "That package has a Sequence and a Track too, and the one that is imported last hides the other.",
            'import beats, and then beats.Sequence("move", beats.Beat("slide", 2, act=beats.animate(node, pos=track)))',
        )
    if kind := getattr(value, "story_kind", None):
        name = repr(value.name if kind == "a cue" else value)  # type: ignore[attr-defined]
        raise authoring_error(f"{name} is {kind}, which cannot go here.", PLACES[kind])


def require_callable(value: object, what: str) -> None:
    if not callable(value):
        raise StoryError(f"{what} needs a function, not {value!r}. Pass the function; do not call it.")


def require_function(value: object, what: str, form: str) -> None:
    if not callable(value) or getattr(value, "takes_time", False):
        refuse_misplaced(value)
        problem = f"{what} needs a function of the run, not {value!r}. Pass the function; do not call it."
        raise authoring_error(problem, form)
    require_parameters(value, what, "run")


def require_optional_functions(**options: object) -> None:
    for option, value in options.items():
        if value is not None:
            require_function(value, f"{option}=", f"{option}=my_function")


def require_name(name: object, what: str, form: str) -> None:
    # Names stand in times such as `collapse:0.5` and in state diagrams, so they hold no punctuation.
    if not isinstance(name, str) or not name.isidentifier():
        refuse_misplaced(name)
        raise authoring_error(f"A {what}'s name is one word of letters, digits and underscores, not {name!r}.", form)


def claim_names(claims: Iterable[str]) -> tuple[str, ...]:
    if isinstance(claims, str):
        raise authoring_error("claims= takes a list.", f"claims=[{claims!r}]")
    return tuple(claims)
