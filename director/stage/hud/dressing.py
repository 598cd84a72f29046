"""Draws the letterbox, the fade, the title card and the prompt to skip.

It uses no shader, so it draws alike on our stage and under a host game's default OpenGL settings.
"""

from __future__ import annotations

from panda3d.core import CardMaker, NodePath, TransparencyAttrib

from beats import Moment
from beats.takes.screen import ScreenState, ScreenTrack
from director.stage.colour import rgba
from director.stage.hud.canvas import ACCENT, INK, WHITE
from director.stage.text.fonts import Fonts
from director.stage.text.lettering import MIDLINE, Lettering, typeset

# Lengths are fractions of the picture's height. Text shrinks with the width on an upright screen.
BAR = 0.12
TITLE_SIZE, SUBTITLE_SIZE, PROMPT_SIZE = 0.085, 0.038, 0.026
TITLE_WIDTH = 0.86  # of the picture's width
SHADOW = 0.6  # the opacity of a title's shadow
FIRST_SORT = 90  # in the "fixed" bin: over the HUD, and under the captions

Rgba = tuple[float, float, float, float]


class Dressing:
    """`parent` is laid out as aspect2d is: z from -1 to 1, and x from -aspect to aspect."""

    def __init__(self, parent: NodePath) -> None:
        self.node = parent.attach_new_node("dressing")
        self.node.set_transparency(TransparencyAttrib.M_alpha)
        self.node.set_shader_off()
        self.skip_button = "Enter"  # as the prompt names it
        maker = CardMaker("card")
        maker.set_frame(0, 1, 0, 1)
        self._square = NodePath(maker.generate())
        self._track: ScreenTrack | None = None
        self._shown: object = None

    def draw(self, moment: Moment, aspect: float, pixels: int, fonts: Fonts) -> None:
        """`pixels` is the picture's height. All is laid out in whole pixels from the bottom left, to keep it sharp."""
        if self._track is None or self._track.take is not moment.take:
            self._track = ScreenTrack(moment.take)
        state = self._track.at(moment.exact_tick)
        if (showing := (state, aspect, pixels, fonts, self.skip_button)) == self._shown:
            return
        self._shown, width = showing, round(aspect * pixels)
        self._root = NodePath("pixels")
        self._root.set_pos_hpr_scale((-aspect, 0, -1), (0, 0, 0), (2 / pixels, 1, 2 / pixels))
        if state.fade:
            self._box(-1, -1, width + 2, pixels + 2, rgba(state.fade_colour, state.fade))
        if bar := round(BAR * pixels * state.letterbox):
            for bottom in (-1, pixels - bar):
                self._box(-1, bottom, width + 2, bar + 1, (0, 0, 0, 1))
        if state.title_opacity:
            self._title(state, width, pixels, fonts)
        if state.skip_opacity:
            self._prompt(state, width, pixels, fonts)
        self.node.node().remove_all_children()
        self._root.reparent_to(self.node)

    def _title(self, state: ScreenState, width: int, height: int, fonts: Fonts) -> None:
        unit = min(width, height)
        lines = [
            (typeset(text, fonts, size * unit, "centre", TITLE_WIDTH * width), size * unit)
            for text, size in ((state.title, TITLE_SIZE), (state.subtitle, SUBTITLE_SIZE))
            if text
        ]
        is_on_light = state.fade > 0.5 and sum(rgba(state.fade_colour)[:3]) > 1.8
        top = (height + sum(lettering.height for lettering, _ in lines)) / 2
        for lettering, size in lines:
            baseline, drop = top - size, max(size / 24, 1)
            if not is_on_light:
                self._text(lettering, width / 2 + drop, baseline - drop, (0, 0, 0, SHADOW * state.title_opacity))
            self._text(lettering, width / 2, baseline, rgba(INK[:7] if is_on_light else WHITE, state.title_opacity))
            top -= lettering.height

    def _prompt(self, state: ScreenState, width: int, height: int, fonts: Fonts) -> None:
        """It sits in the upper bar, where it never meets a caption."""
        size = PROMPT_SIZE * min(width, height)
        lettering = typeset(f"Hold {self.skip_button} to skip", fonts, size)
        left, middle = width - lettering.width - 2 * size, height * (1 - BAR / 2)
        self._box(left - size / 2, middle - size, lettering.width + size, 2 * size, rgba(INK, state.skip_opacity))
        self._text(lettering, left, middle - MIDLINE * size, rgba(WHITE, state.skip_opacity))
        if state.skip_progress:
            filled = (lettering.width + size) * state.skip_progress
            self._box(left - size / 2, middle - size, filled, max(size / 5, 1), rgba(ACCENT))

    def _box(self, left: float, bottom: float, width: float, height: float, colour: Rgba) -> None:
        self._place(self._square, left, bottom, colour).set_scale(max(round(width), 1), 1, max(round(height), 1))

    def _text(self, lettering: Lettering, x: float, baseline: float, colour: Rgba) -> None:
        self._place(lettering.card, x, baseline, colour)

    def _place(self, card: NodePath, x: float, z: float, colour: Rgba) -> NodePath:
        placed = card.copy_to(self._root)
        placed.set_pos(round(x), 0, round(z))
        placed.set_color_scale(*colour)
        placed.set_bin("fixed", FIRST_SORT + self._root.get_num_children() - 1)
        return placed
