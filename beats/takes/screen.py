"""What a take's screen cues come to at one moment. It is plain data, for any renderer to draw."""

from __future__ import annotations

from itertools import zip_longest
from typing import NamedTuple

from beats.clock import RATE
from beats.story.cues import FADE, LETTERBOX, SKIP_OFFER, TITLE
from beats.story.screen import COLOUR, LONGEST_CHANGE, SKIP_HOLD, SLIDE
from beats.takes.lasting import Change, Lasting, last_moving_tick, number
from beats.takes.take import Take

TITLE_FADE = 0.5  # s at either end of a title card
CUT_SHORT = 0.2  # s in which a title card goes when its run is skipped or aborted
PROMPT_STAY, PROMPT_FADE = 3.0, 0.4  # s for which the skip prompt shows when the button is up; s in which it goes


class ScreenState(NamedTuple):
    """Each number is from 0 to 1. The defaults are a clear screen."""

    letterbox: float = 0.0
    fade: float = 0.0
    fade_colour: str = "#000000"
    title: str = ""
    subtitle: str = ""
    title_opacity: float = 0.0
    skip_opacity: float = 0.0
    skip_progress: float = 0.0


class ScreenTrack:
    """`ScreenTrack(take).at(tick)` depends only on the take and the tick. It keeps up with a growing take."""

    def __init__(self, take: Take) -> None:
        self.take = take
        self._followed = [Lasting(take, name) for name in (LETTERBOX, FADE, TITLE, SKIP_OFFER)]

    def at(self, tick: float) -> ScreenState:
        tick = last_moving_tick(self.take, tick)
        bars, fades, titles, offers = (each.between(tick - 2 * LONGEST_CHANGE * RATE, tick) for each in self._followed)
        if not (bars or fades or titles or offers):
            return ScreenState()
        colours = (str(change.cue.data.get("colour")) for change in reversed(fades) if change.cue)
        colour = next(filter(COLOUR.fullmatch, colours), ScreenState().fade_colour)
        return ScreenState(
            _level(bars, tick), _level(fades, tick), colour, *_title(titles, tick), *_offer(offers, tick)
        )


def _level(changes: list[Change], tick: float) -> float:
    """Each change eases from where the one before it had got to. A jump in the story's time does not ease."""
    level = 0.0
    for change, following in zip_longest(changes, changes[1:]):
        target, began, seconds = number(change.cue, "to", 0.0, highest=1), change.tick, SLIDE
        if change.cause != "end":
            began, seconds = change.origin, number(change.cue, "seconds", 0.0, highest=LONGEST_CHANGE)
            level = number(change.cue, "start", level if change.cause == "cue" else 1 - target, highest=1)
        age = ((tick if following is None else following.tick) - began) / RATE
        t = 1.0 if age >= seconds else age / seconds
        level += (target - level) * t * t * (3 - 2 * t)
    return level


def _title(changes: list[Change], tick: float) -> tuple[str, str, float]:
    going = 1.0
    if len(changes) > 1 and changes[-1].cue is None and changes[-1].cause == "end":
        changes, going = changes[:-1], 1 - (tick - changes[-1].tick) / RATE / CUT_SHORT
    if not changes or (cue := changes[-1].cue) is None or cue.skipped:
        return "", "", 0.0
    age, seconds = (tick - changes[-1].origin) / RATE, number(cue, "seconds", 0.0)
    opacity = min(min(age, seconds - age) / (min(TITLE_FADE, seconds / 2) or 1), 1.0) * max(going, 0.0)
    if opacity <= 0:
        return "", "", 0.0
    return str(cue.data.get("text", "")), str(cue.data.get("subtitle", "")), opacity


def _offer(changes: list[Change], tick: float) -> tuple[float, float]:
    if not changes or (cue := changes[-1].cue) is None:
        return 0.0, 0.0
    age = (tick - changes[-1].origin) / RATE
    if cue.data.get("held"):
        return 1.0, min(age / SKIP_HOLD, 1.0)
    return min(max((PROMPT_STAY - age) / PROMPT_FADE, 0.0), 1.0), 0.0
