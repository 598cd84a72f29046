"""`choose` makes a beat that waits for the player's answer and plays what follows from it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeAlias

from beats.errors import UnknownNameError, authoring_error
from beats.story.arguments import refuse_misplaced, require_optional_functions, require_seconds
from beats.story.beat import Beat
from beats.story.cues import CHOICE_CUE, CHOSEN_CUE, MENU_CUE
from beats.story.dialogue.lines import Say, require_text, slug
from beats.story.lengths import Nested, Option, nested
from beats.story.sequence import Sequence
from beats.story.source import Source
from beats.story.types import Condition, W

if TYPE_CHECKING:
    from beats.runtime.run import Run

Body: TypeAlias = "Sequence[W] | Beat[W] | list[Beat[W] | Sequence[W]] | None"
_FORM = 'choose("reply", {"Lead on.": agree, "Not today.": [say("hero", "No.")], "Goodbye.": None})'


@dataclass(frozen=True)
class Answer(Generic[W]):
    then: Body[W]
    when: Condition[W] | None = None
    once: bool = False
    key: str | None = None
    source: Source = field(default_factory=Source.here, repr=False, compare=False)


@dataclass(frozen=True)
class Choice(Nested[W]):
    """A branch that waits until one of `answers` has been given."""

    cue_names = (CHOICE_CUE, CHOSEN_CUE, MENU_CUE)
    answers: Mapping[str, Answer[W]]  # by their text
    timeout: float | None  # s
    default: str | None
    on_skip: Literal["wait", "default"]

    def key(self, choice: str, text: str) -> str:
        """Return the key under which a manifest translates an answer."""
        return self.answers[text].key or f"{choice}: {text}"


class GoTo(Beat[W]):
    def __init__(self, beat: str, when: Condition[W] | None) -> None:
        if not isinstance(beat, str):
            raise authoring_error(f"go_to() takes the name of a beat, not {beat!r}.", 'go_to("topics")')
        require_optional_functions(when=when)
        super().__init__(f"go_to_{beat}", 0)
        self.goes_to, self.when, self.is_named = beat, when, False


def choose(
    name: str,
    answers: Mapping[str, Body[W] | Answer[W]],
    *,
    timeout: float | None = None,
    default: str | None = None,
    on_skip: Literal["wait", "default"] = "wait",
    **options: Any,
) -> Beat[W]:
    """Make a beat that offers `answers`, waits for one, and plays the sequence, beat or list of beats that it maps to.

    choose("reply", {"Lead on.": agree, "Not today.": refuse}, timeout=8, default="Not today.")

    A skip stops at the choice, unless `on_skip` is "default". Other options are those of `Beat`.
    """
    if not isinstance(answers, Mapping) or not answers:
        raise authoring_error(f"Choice {name!r} needs a mapping from each answer's text to what follows it.", _FORM)
    for text in answers:
        require_text(text, "An answer", _FORM)
    if on_skip not in ("wait", "default"):
        raise authoring_error(f"on_skip cannot be {on_skip!r}.", 'on_skip="wait" or "default"')
    if timeout is not None:
        require_seconds(timeout, "timeout", "timeout=8")
    if default is None and (timeout is not None or on_skip == "default"):
        problem = f"Choice {name!r} may end with no answer, so it needs a default."
        raise authoring_error(problem, f"default={next(iter(answers))!r}")
    if default is not None and default not in answers:
        raise UnknownNameError.among(answers, f"answer of {name!r}", str(default))
    given = {text: each if isinstance(each, Answer) else Answer(each) for text, each in answers.items()}
    branches = tuple(_branches(name, given))
    return Beat(name, Choice(branches, given, timeout, default, on_skip), **{"viewer_time": True, **options})


def option(
    then: Body[W] = None, *, when: Condition[W] | None = None, once: bool = False, key: str | None = None
) -> Answer[W]:
    """Make an answer that is offered only `when` a condition holds, or only until it has been given `once` in a run."""
    require_optional_functions(when=when)
    return Answer(then, when, once, key)


def go_to(beat: str, *, when: Condition[W] | None = None) -> GoTo[W]:
    """Make a beat that jumps to `beat`, in its own sequence or in one around it, `when` a condition holds."""
    return GoTo(beat, when)


def texts_of(sequence: Sequence[Any]) -> Iterator[tuple[str, str]]:
    """Yield the key and the text of each line and answer in `sequence`, and in the sequences inside it."""
    for each in sequence.walk():
        for beat in each.beats:
            if isinstance(beat, Say):
                yield beat.key, beat.text
            elif isinstance(beat.length, Choice):
                yield from ((beat.length.key(beat.name, text), text) for text in beat.length.answers)


def has_dialogue(sequence: Sequence[Any]) -> bool:
    return next(texts_of(sequence), None) is not None


def _branches(name: str, answers: Mapping[str, Answer[W]]) -> Iterator[Option]:
    used: set[str] = set()
    for number, (text, answer) in enumerate(answers.items(), 1):
        body = answer.then
        if isinstance(body, Beat | list | tuple) and body:
            title = slug(name, text) if slug(name, text) not in used else f"{slug(name, text)}_{number}"
            used.add(title)
            body = Sequence(title, *([body] if isinstance(body, Beat) else map(_as_beat, body)))
        if isinstance(body, Sequence):
            yield Option(partial(_was_given, name, text), body)
        elif body:
            refuse_misplaced(body)
            raise authoring_error(f"The answer {text!r} leads to {body!r}, which is no sequence or beat.", _FORM)


def _as_beat(step: Beat[W] | Sequence[W]) -> Beat[W]:
    if not isinstance(step, Sequence):
        return step
    beat = Beat[W](f"play_{step.name}", nested(step))
    beat.is_named = False
    return beat


def _was_given(choice: str, text: str, run: Run[Any]) -> bool:
    return run.answers[choice] == text
