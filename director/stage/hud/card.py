"""A card that fills the screen while a game waits for the player: a briefing or a debrief."""

from collections.abc import Sequence
from dataclasses import dataclass

from director.stage.hud.canvas import ACCENT, WHITE, Canvas

TITLE_SIZE, SUBTITLE_SIZE, ROW_SIZE, FOOTER_SIZE = 50.0, 24.0, 19.0, 21.0  # points
ROW, GAP, GUTTER, PADDING, RULE = 28.0, 22.0, 22.0, 34.0, 90.0  # points
BAND = "#0b1524dc"

Table = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Card:
    """From the top, a card shows its title, its subtitle, its figures, its keys and its footer."""

    title: str
    subtitle: str = ""
    figures: Table = ()  # a label and its value
    keys: Table = ()  # a key and what it does
    footer: str = ""

    def draw(self, canvas: Canvas) -> None:
        middle, wrap = canvas.width / 2, canvas.width * 0.9
        title, subtitle, footer = (
            canvas.measure(text, size, wrap)[1] + GAP if text else 0.0
            for text, size in ((self.title, TITLE_SIZE), (self.subtitle, SUBTITLE_SIZE), (self.footer, FOOTER_SIZE))
        )
        tables = [each for each in ((self.figures, WHITE, ACCENT), (self.keys, ACCENT, WHITE)) if each[0]]
        fixed, rows = title + subtitle + footer + GAP * len(tables) + 2 * PADDING, len(self.figures) + len(self.keys)
        squeeze = min(max((canvas.height - fixed) / (ROW * rows or 1), 0.4), 1.0)  # a long table gets smaller rows
        height = fixed + ROW * squeeze * rows
        y = (canvas.height - height) / 2
        canvas.box(-2, y, canvas.width + 4, height, BAND, corner=0)
        y += PADDING
        canvas.text(self.title, middle, y + TITLE_SIZE * 0.58, TITLE_SIZE, WHITE, align="centre", wrap=wrap)
        y += title
        canvas.box(middle - RULE / 2, y - GAP * 0.7, RULE, 3, ACCENT, corner=0)
        canvas.text(self.subtitle, middle, y + SUBTITLE_SIZE * 0.58, SUBTITLE_SIZE, WHITE, align="centre", wrap=wrap)
        y += subtitle
        for table, left_colour, right_colour in tables:
            for left, right in table:
                y += ROW * squeeze / 2
                canvas.text(left, middle - GUTTER / 2, y, ROW_SIZE * squeeze, left_colour, align="right")
                canvas.text(right, middle + GUTTER / 2, y, ROW_SIZE * squeeze, right_colour)
                y += ROW * squeeze / 2
            y += GAP
        canvas.text(
            self.footer, middle, y + GAP / 2 + FOOTER_SIZE * 0.58, FOOTER_SIZE, WHITE, align="centre", wrap=wrap
        )
