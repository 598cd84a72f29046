"""Carries a scene's dialogue controls to its sequencer, and answers for an autopilot that does not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from beats.errors import UnknownNameError
from beats.runtime.conversation import OpenChoice
from beats.runtime.sequencer import Sequencer
from beats.simulation.controls import Controls
from beats.story.cues import CHOICE_CUE, CHOSEN_CUE
from beats.story.dialogue.choices import Choice
from beats.story.sequence import Sequence
from beats.takes.take import Take

Answers = Iterable[str] | Mapping[str, str]  # texts in the order in which to give them, or a text for each choice
THINKING = 1.0  # s before an answer that was listed is given, so that the menu is seen
PATIENCE = 4.0  # s that a pilot has to answer by itself


class Decision(NamedTuple):
    choice: str
    offered: tuple[str, ...]
    given: str


class AnswerSheet:
    """Gives the listed answers. After those it takes the answer that it has given least, so that a loop ends."""

    def __init__(self, answers: Answers | None, sequences: Iterable[Sequence]) -> None:
        choices = [
            b for each in sequences for inner in each.walk() for b in inner.beats if isinstance(b.length, Choice)
        ]
        self._by_name = dict(answers) if isinstance(answers, Mapping) else {}
        self._in_order = [answers] if isinstance(answers, str) else [] if self._by_name else list(answers or ())
        self._given: Counter[tuple[str, str]] = Counter()
        texts = [text for beat in choices for text in beat.length.answers]  # type: ignore[attr-defined]
        for name in self._by_name.keys() - {beat.name for beat in choices}:
            raise UnknownNameError.among((beat.name for beat in choices), "choice", name)
        for text in {*self._in_order, *self._by_name.values()}.difference(texts):
            raise UnknownNameError.among(texts, "answer", str(text))

    def fill_in(self, controls: Controls, choice: OpenChoice) -> Controls:
        listed = (
            self._by_name.get(choice.name) if not self._given[choice.name, self._by_name.get(choice.name, "")] else None
        )
        if listed is None and self._in_order and self._in_order[0] in choice.options:
            listed = self._in_order[0]
        if listed is None:
            if controls.answer or choice.timeout is not None or choice.elapsed < PATIENCE:
                return controls
            listed = min(choice.options, key=lambda text: self._given[choice.name, text])
        elif choice.elapsed < min(THINKING, (choice.timeout or THINKING * 2) / 2):
            return controls.replace(answer=0)
        elif self._in_order:
            del self._in_order[0]
        self._given[choice.name, listed] += 1
        return controls.replace(answer=listed)


def numbered(controls: Controls, choice: OpenChoice | None) -> Controls:
    """Return the controls with an answer's text turned into its number from 1, as a take stores it."""
    answer: Any = controls.answer
    if isinstance(answer, str):
        answer = 0 if choice is None else choice.index(answer) + 1
    return controls.replace(answer=int(answer), point=int(controls.point))


def obey(controls: Controls, sequencer: Sequencer) -> None:
    if controls.point or controls.answer:
        count = len(choice.options) if (choice := sequencer.choice) else 0
        if 0 < controls.point <= count:
            sequencer.point_at(controls.point - 1)
        if 0 < controls.answer <= count:
            sequencer.answer(controls.answer - 1)
    elif controls.next_line:
        sequencer.next_line()


def decisions(take: Take) -> list[Decision]:
    """Return each choice that was made in `take`, with what was on offer."""
    menus: dict[int | None, tuple[str, ...]] = {}
    made = []
    for cue in take.cues:
        if cue.name == CHOICE_CUE:
            menus[cue.run] = tuple(cue["options"])
        elif cue.name == CHOSEN_CUE:
            made.append(Decision(cue["choice"], menus.get(cue.run, ()), cue["option"]))
    return made
