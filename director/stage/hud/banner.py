"""The `message` cue in a host game. It uses no shader, and looks as it does on our stage."""

from __future__ import annotations

from panda3d.core import NodePath, TransparencyAttrib

from beats import Moment
from director.stage.hud.canvas import HEIGHT, NARROWEST
from director.stage.hud.cues import MESSAGE_HEIGHT, MESSAGE_SIZE, message_at
from director.stage.hud.flat import INK, WHITE, card, text_node, write
from director.stage.text.fonts import Fonts
from director.stage.text.lettering import MIDLINE, typeset

WIDEST = 0.8  # of the picture's width


class Banner:
    """`parent` is laid out as aspect2d is: z from -1 to 1, and x from -aspect to aspect."""

    def __init__(self, parent: NodePath) -> None:
        self.node = parent.attach_new_node("banner")
        self.node.set_transparency(TransparencyAttrib.M_alpha)
        self.node.set_shader_off()
        self._shown: object = None

    def draw(self, moment: Moment, aspect: float, pixels: int, fonts: Fonts) -> None:
        text, opacity = message_at(moment) or ("", 0.0)
        self.node.set_alpha_scale(opacity)
        if (showing := (text, aspect, pixels, fonts)) == self._shown:
            return
        self._shown, width = showing, aspect * pixels
        self.node.node().remove_all_children()
        if not text.strip():
            return
        size = MESSAGE_SIZE * min(pixels / HEIGHT, width / NARROWEST)
        lettering, middle = typeset(text, fonts, size, "centre", WIDEST * width), pixels * (1 - MESSAGE_HEIGHT)
        half, below = lettering.width / 2 + 0.7 * size, (len(lettering.lines) - 1) * lettering.spacing
        self.node.set_pos_hpr_scale((-aspect, 0, -1), (0, 0, 0), (2 / pixels, 1, 2 / pixels))
        card(self.node, (width / 2 - half, width / 2 + half, middle - below - size, middle + size), INK, 0)
        write(words := text_node(self.node, WHITE), lettering)
        words.set_pos(round(width / 2), 0, round(middle - MIDLINE * size))
