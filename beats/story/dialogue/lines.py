"""`say` makes a beat of one spoken line."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from beats.errors import authoring_error
from beats.story.beat import Beat
from beats.story.cues import LINE_CUE, as_plans, cue
from beats.story.lengths import ClipLength
from beats.story.types import W

if TYPE_CHECKING:
    from beats.runtime.run import Run

READING_SPEED = 15  # letters a second
WIDE_LETTER = 2.5  # letters that one Chinese, Japanese or Korean character is worth
SHORTEST_READING = 1.5  # s
LONGEST_TEXT = 300  # characters
WORDS_IN_A_NAME = 3
_FORM = 'say("hero", "Is there a way over?", to="guide")'


class Say(Beat[W]):
    is_line = True

    def __init__(
        self,
        speaker: str,
        text: str,
        to: str | None,
        name: str | None,
        key: str | None,
        label: str | None,
        **options: Any,
    ) -> None:
        if not isinstance(speaker, str) or not isinstance(to, str | None):
            raise authoring_error("say() takes the names of the speaker and the listener, not the objects.", _FORM)
        require_text(text, "A line", _FORM)
        if not isinstance(key, str | None) or not isinstance(label, str | None):
            raise authoring_error("A line's key= and label= are text.", 'key="greeting", label="The keeper"')
        self.speaker, self.text, self.to, self.label = speaker, text, to, label
        self.key = key or f"{speaker}: {text}"
        spoken = cue(LINE_CUE, key=self.key, text=text, actor=self._actor, speaker=self._label, seconds=_duration)
        if not isinstance(others := options.pop("cues", None) or {}, Mapping):
            raise authoring_error(f"cues= maps each place to its cues, unlike {others!r}.", 'cues={0.5: "horn"}')
        cues = dict(others)
        cues[0] = [spoken, *as_plans(cues.get(0, ()))]
        options.setdefault("subject", [speaker] if to is None else [speaker, to])
        super().__init__(name or slug(speaker, text), ClipLength(self.key, reading_time(text)), cues=cues, **options)
        self.is_named = name is not None

    @property
    def actor_names(self) -> tuple[str, ...]:
        return (*self.subject_names, *filter(None, (self.speaker, self.to)))

    def _actor(self, run: Run[W]) -> str:
        return run.cast.get(self.speaker, self.speaker)

    def _label(self, run: Run[W]) -> str:
        return self.label_of(self._actor(run))

    def label_of(self, actor: str) -> str:
        return actor.replace("_", " ").title() if self.label is None else self.label


def say(
    speaker: str,
    text: str,
    *,
    to: str | None = None,
    name: str | None = None,
    key: str | None = None,
    label: str | None = None,
    **options: Any,
) -> Say[W]:
    """Make a beat in which `speaker` says `text`. It lasts as long as its clip, or else as its text takes to read.

    say("hero", "Is there a way over?", to="guide")  # the beat `hero_is_there_a`

    A manifest replaces the text and gives it a voice under `key`, which is "hero: Is there a way over?" by default.
    `label` is the name in front of the caption. Other options are those of `Beat`.
    """
    return Say(speaker, text, to, name, key, label, **options)


def reading_time(text: str) -> float:
    """Return the seconds that a caption needs on screen."""
    letters = sum(WIDE_LETTER if unicodedata.east_asian_width(each) == "W" else 1 for each in text)
    return max(letters / READING_SPEED, SHORTEST_READING)


def require_text(text: object, what: str, form: str) -> None:
    if not isinstance(text, str) or not text.strip():
        raise authoring_error(f"{what} needs some text, not {text!r}.", form)
    if len(text) > LONGEST_TEXT:
        raise authoring_error(f"{what} has {len(text)} characters, and the limit is {LONGEST_TEXT}.", "shorter lines")


def slug(prefix: str, text: str) -> str:
    """Return a name made of `prefix` and the first words of `text`."""
    words = re.findall(r"\w+", re.sub("['’]", "", text))[:WORDS_IN_A_NAME]
    name = "".join(each for each in "_".join([prefix, *words]).casefold() if f"_{each}".isidentifier())
    return name if name.isidentifier() else f"_{name}"


def _duration(run: Run[Any]) -> float:
    return run.duration
