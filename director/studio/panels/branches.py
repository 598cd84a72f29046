"""Buttons that play another answer of a choice, or the other side of a branch. They change no source."""

from __future__ import annotations

from typing import TYPE_CHECKING

from imgui_bundle import imgui

from beats.simulation.answering import decisions
from beats.story.cues import CHOSEN_CUE
from beats.story.dialogue.choices import Choice
from director.studio.editor.placing import Placed
from director.studio.ui import theme
from director.studio.ui.widgets import button, em, heading, shortened, write

if TYPE_CHECKING:
    from director.studio.studio import Studio


def draw_branches(studio: Studio, beat: Placed) -> None:
    length, take, production = beat.part.built.length, beat.take, studio.production
    if isinstance(length, Choice):
        made = decisions(take)
        count = sum(cue.tick <= beat.span.start for cue in take.cues_named(CHOSEN_CUE))
        here = made[count] if count < len(made) and made[count].choice == beat.span.name else None
        heading("Play the answer")
        for number, answer in enumerate(here.offered if here else length.answers):
            if _option(f"answer {number}", answer, here is not None and answer == here.given):
                production.follow_answers([*(each.given for each in made[:count]), answer])
    elif "condition" in beat.part.values and beat.span.kind == "nested" and beat.part.parent is not None:
        key = beat.part.parent.name, beat.part.name
        heading("Play the branch")
        for taken, words in ((None, "As its condition says"), (0, "As if it held"), (1, "As if it did not")):
            if _option(f"branch {taken}", words, production.branches.get(key) == taken):
                others = {name: each for name, each in production.branches.items() if name != key}
                production.follow_branches(others if taken is None else others | {key: taken})


def _option(name: str, words: str, is_on: bool) -> bool:
    corner, width = imgui.get_cursor_screen_pos(), imgui.get_content_region_avail().x
    is_pressed = button(f"###{name}", is_on=is_on, width=width / em())
    write(corner.x + em(0.6), corner.y + imgui.get_frame_height() / 2, shortened(words, width - em()), theme.TEXT)
    return is_pressed and not is_on
