"""The menu of a choice. It uses no shader, so it draws alike on our stage and in a host game."""

from __future__ import annotations

from panda3d.core import NodePath

from beats import Cue
from director.stage.hud.flat import GLOW, INK, NAME, SPACES, WHITE, card, text_node, write
from director.stage.text.fonts import Fonts
from director.stage.text.lettering import MIDLINE, Align, typeset
from director.stage.text.unicode import is_right_to_left
from media import Library

# Lengths are aspect2d's: the screen is 2 high.
FOOT, SIZE, PAD, GAP, MARGIN = -0.7, 0.056, 0.02, 0.008, 0.07
NARROWEST, WIDEST, NUMBER_WIDTH, TIMER = 0.7, 1.7, 0.085, 0.01
MOST_ROWS = 7  # more than these are shown a page at a time
LIT, DIM = (0.13, 0.24, 0.38, 0.94), (0.72, 0.78, 0.86, 1.0)


class Menu:
    def __init__(self, parent: NodePath) -> None:
        self._root = parent.attach_new_node("menu")
        self._timer = NodePath("timer")
        self.is_enabled = True
        self._shown: object = None
        self._rows: list[tuple[int, float, float]] = []  # each one's option, bottom and top, from -1 to 1
        self._half_width = 0.0  # likewise

    def option_at(self, x: float, y: float) -> int | None:
        """Return the index of the answer under a point, whose coordinates run from -1 to 1 across the picture."""
        return next((index for index, low, high in self._rows if low <= y <= high and abs(x) <= self._half_width), None)

    def draw(self, menu: tuple[Cue, float] | None, library: Library, aspect: float, pixels: int, fonts: Fonts) -> None:
        """`menu` is the cue that describes it, with its age in seconds."""
        menu = menu if self.is_enabled else None
        showing = menu and (menu[0]["keys"], menu[0]["pointed"], menu[0]["timeout"], library, aspect, pixels)
        if showing != self._shown:
            self._shown, self._rows = showing, []
            self._root.node().remove_all_children()
            if menu:
                cue = menu[0]
                texts = [library.caption(key, text) for key, text in zip(cue["keys"], cue["options"], strict=True)]
                self._lay_out(texts, cue["pointed"], bool(cue["timeout"]), aspect, pixels, fonts)
        if menu and (timeout := menu[0]["timeout"]):
            self._timer.set_sx(max(1 - (menu[0]["elapsed"] + menu[1]) / timeout, 1e-3))

    def _lay_out(
        self, texts: list[str], pointed: int, is_timed: bool, aspect: float, pixels: int, fonts: Fonts
    ) -> None:
        """Work in whole pixels from the bottom left corner, which keeps the letters sharp."""
        scale, root = pixels / 2, self._root
        size, pad, indent = (each * min(aspect, 1.0) * scale for each in (SIZE, PAD, NUMBER_WIDTH))
        first = pointed - pointed % MOST_ROWS
        side = -1 if is_right_to_left(texts[0]) else 1
        align: Align = "left" if side > 0 else "right"
        room = min(WIDEST, 2 * (aspect - MARGIN)) * scale - indent - 3 * pad
        page = {
            index: SPACES.sub(" ", text).strip() for index, text in enumerate(texts[first : first + MOST_ROWS], first)
        }
        rows = {index: typeset(text, fonts, size, align, room) for index, text in page.items()}
        half = (max(min(NARROWEST * scale, room), *(row.width for row in rows.values())) + indent + 3 * pad) / 2
        middle, foot = round(aspect * scale), (1 + FOOT) * scale
        root.set_pos_hpr_scale((-aspect, 0, -1), (0, 0, 0), (1 / scale, 1, 1 / scale))
        self._half_width = half / (aspect * scale)
        if is_timed:
            self._timer = card(root, (-half, half, foot - (GAP + TIMER) * scale, foot - GAP * scale), NAME, 1)
            self._timer.set_x(middle)
        for index, row in reversed(rows.items()):
            top, is_lit = foot + len(row.lines) * row.spacing + 1.5 * pad, index == pointed
            card(root, (middle - half, middle + half, foot, top), LIT if is_lit else INK, 0)
            edge, baseline = middle - side * half, round(top - 0.75 * pad - row.spacing / 2 - MIDLINE * size)
            if is_lit:
                card(root, (*sorted((edge, edge + side * pad / 3)), foot, top), NAME, 1)
            number = typeset(str(index + 1), fonts, size, align)
            for lettering, inset, colour in (
                (number, 0, NAME if is_lit else GLOW),
                (row, indent, WHITE if is_lit else DIM),
            ):
                write(node := text_node(root, colour), lettering)
                node.set_pos(round(edge + side * (1.5 * pad + inset)), 0, baseline)
            self._rows.append((index, foot / scale - 1, top / scale - 1 + GAP))
            foot = top + GAP * scale
        if len(texts) > MOST_ROWS:
            count = typeset(f"{first + 1}–{first + len(rows)} / {len(texts)}", fonts, 0.7 * size, "centre")
            card(root, (middle - count.width / 2 - pad, middle + count.width / 2 + pad, foot, foot + size), INK, 0)
            write(node := text_node(root, DIM), count)
            node.set_pos(middle, 0, round(foot + size / 2 - MIDLINE * 0.7 * size))
