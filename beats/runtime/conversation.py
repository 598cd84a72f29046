"""The player's part in a conversation: hurrying a line, and answering a choice."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from beats.clock import RATE, SLACK
from beats.errors import StoryError, UnknownNameError
from beats.runtime.agenda import Step
from beats.story.cues import CHOICE_CUE, CHOSEN_CUE, MENU_CUE
from beats.story.dialogue.choices import Choice
from beats.story.dialogue.lines import Say

if TYPE_CHECKING:
    from beats.runtime.core import Core
    from beats.runtime.playhead import Playhead


class OpenChoice(NamedTuple):
    """A choice that is waiting for the player."""

    name: str
    options: tuple[str, ...]  # the text of each answer that is on offer, as the story wrote it
    pointed: int  # the index of the one that the menu has highlighted
    elapsed: float  # s for which it has been open
    timeout: float | None  # s

    def index(self, option: str | int) -> int:  # type: ignore[override]
        """Return the place in `options` of an answer that is given by its text or by its index."""
        if isinstance(option, str):
            if option not in self.options:
                raise UnknownNameError.among(self.options, f"answer that {self.name!r} now offers", option)
            return self.options.index(option)
        if isinstance(option, bool) or not hasattr(option, "__index__") or not 0 <= option < len(self.options):
            raise StoryError(f"Choice {self.name!r} offers answers 0 to {len(self.options) - 1}, not {option!r}.")
        return option


def offer(playhead: Playhead, choice: Choice) -> None:
    """Open the choice with the answers that are available now. With none, the beat ends at once."""
    progress = playhead.progress
    given = _given(playhead, playhead.beat.name)
    offered = [
        text
        for text, answer in choice.answers.items()
        if not (answer.once and text in given) and (answer.when is None or playhead.ask(answer.when))
    ]
    if offered and playhead.is_live:
        progress.offered, progress.is_choosing = offered, True
        progress.is_skipping &= choice.on_skip == "default"
        progress.pointed = offered.index(choice.default) if choice.default in offered else 0
        playhead.emit(CHOICE_CUE, {"choice": playhead.beat.name, "options": offered})
        _show_menu(playhead)


def hand_answers_up(playhead: Playhead, parent: Playhead) -> None:
    """A run is ending, and the one around it remembers its answers, unless that has a beat of the same name."""
    for name, given in playhead.progress.answers.items():
        if name not in parent.sequence:
            parent.progress.answers[name] = _followed_by(parent.progress.answers.get(name, []), given)


def _given(playhead: Playhead, name: str) -> list[str]:
    """Return the answers that this run has given to a choice, and those that earlier runs have handed up."""
    parent = playhead.parent
    earlier = _given(parent, name) if parent and name not in parent.sequence else []
    return [*earlier, *playhead.progress.answers.get(name, ())]


def _followed_by(earlier: list[str], later: list[str]) -> list[str]:
    return [*(each for each in earlier if each not in later), *later]


def move_on(playhead: Playhead, then: Step) -> bool:
    """Take the next step of a choice, followed by `then`, and say whether there was one to take."""
    text = _fallback(playhead) if playhead.progress.offered else None
    if playhead.progress.offered and text is None:
        return False
    playhead.core.agenda.push(then)
    if text is None:
        playhead.progress.is_choosing = False
        if isinstance(choice := playhead.beat.length, Choice) and choice.options:
            playhead.instance.trigger("choose")
    else:
        _settle(playhead, text)
    return True


def _fallback(playhead: Playhead) -> str | None:
    """Return the answer that a time-out or a skip gives, if one has come."""
    progress, choice = playhead.progress, playhead.beat.length
    assert isinstance(choice, Choice)
    progress.is_skipping &= choice.on_skip == "default"
    progress.timed_out = choice.timeout is not None and progress.elapsed + SLACK >= choice.timeout * RATE
    if not (progress.timed_out or progress.is_skipping):
        return None
    return choice.default if choice.default in progress.offered else progress.offered[0]


def _settle(playhead: Playhead, text: str) -> None:
    """Close the choice with this answer. The machine then picks the branch."""
    progress, name = playhead.progress, playhead.beat.name
    progress.offered = []
    progress.answers[name] = _followed_by(progress.answers.get(name, []), [text])
    playhead.emit(CHOSEN_CUE, {"choice": name, "option": text, "timed_out": progress.timed_out})
    for each in filter(None, (playhead, asking(playhead.core))):
        _show_menu(each)


def asking(core: Core) -> Playhead | None:
    """Return the newest run that is waiting for an answer."""
    runs = reversed(core.playheads.values())
    return next((each for each in runs if each.progress.offered and each.progress.reason is None), None)


def open_choice(core: Core) -> OpenChoice | None:
    if (playhead := asking(core)) is None:
        return None
    progress, choice = playhead.progress, playhead.beat.length
    assert isinstance(choice, Choice)
    return OpenChoice(
        playhead.beat.name, tuple(progress.offered), progress.pointed, progress.elapsed / RATE, choice.timeout
    )


def answer(core: Core, option: str | int) -> None:
    playhead, index = _pick(core, option)
    _settle(playhead, playhead.progress.offered[index])


def point_at(core: Core, option: str | int) -> None:
    playhead, index = _pick(core, option)
    if index != playhead.progress.pointed:
        playhead.progress.pointed = index
        _show_menu(playhead)


def speaking(core: Core) -> Playhead | None:
    """Return the newest run that is saying a line."""
    return next((each for each in reversed(core.playheads.values()) if isinstance(each.beat, Say)), None)


def end_line(core: Core) -> None:
    if (playhead := speaking(core)) is not None and playhead.progress.shown is not None:
        playhead.progress.span = playhead.progress.elapsed


def _pick(core: Core, option: str | int) -> tuple[Playhead, int]:
    playhead, choice = asking(core), open_choice(core)
    if playhead is None or choice is None:
        raise StoryError(f"No choice is open, so {option!r} answers nothing. Check sequencer.choice first.")
    return playhead, choice.index(option)


def _show_menu(playhead: Playhead) -> None:
    progress, name, choice = playhead.progress, playhead.beat.name, playhead.beat.length
    assert isinstance(choice, Choice)
    data = {"choice": name, "options": progress.offered, "keys": [choice.key(name, each) for each in progress.offered]}
    timing = {"timeout": choice.timeout, "elapsed": progress.elapsed / RATE}
    playhead.emit(MENU_CUE, data | timing | {"pointed": progress.pointed})
