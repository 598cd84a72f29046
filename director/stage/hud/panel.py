"""A panel of text over the HUD: a legend, a pause screen, a notice or progress."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from director.stage.hud.canvas import ACCENT, INK, WHITE, Canvas

TITLE_SIZE, TEXT_SIZE, ROW, PADDING, GUTTER, MARGIN = 22.0, 15.0, 22.0, 16.0, 18.0, 24.0  # points
BAR_WIDTH = 280.0  # points
PLACES = {
    "centre": (0.5, 0.5),
    "left": (0.0, 0.45),
    "right": (1.0, 0.55),
    "top": (0.5, 0.0),
    "top right": (1.0, 0.0),
    "bottom": (0.5, 0.82),
}


@dataclass(frozen=True)
class Panel:
    """`Panel("Paused", [("Esc", "resume"), ("R", "restart")], dims=True)`"""

    title: str = ""
    rows: Sequence[tuple[str, str]] = ()  # a key and what it does
    place: Literal["centre", "left", "right", "top", "top right", "bottom"] = "centre"
    opacity: float = 1.0
    progress: float | None = None  # 0 to 1
    dims: bool = False  # darkens the whole picture

    def draw(self, canvas: Canvas) -> None:
        size, wrap = TITLE_SIZE if self.rows or self.dims else TEXT_SIZE + 2, canvas.width * 0.8
        title_width, title_height = canvas.measure(self.title, size, wrap) if self.title else (0.0, 0.0)
        keys, actions = ("\n".join(row[column] for row in self.rows) for column in (0, 1))
        keys_width, actions_width = (canvas.measure(column, TEXT_SIZE)[0] for column in (keys, actions))
        spacing = max(canvas.line_spacing(column, TEXT_SIZE) for column in (keys, actions))
        rows_height = spacing * len(self.rows)
        has_bar = self.progress is not None
        inner = max(title_width, keys_width + GUTTER + actions_width, BAR_WIDTH * has_bar)
        gap = PADDING / 2 * bool(self.title and self.rows)
        width = inner + 2 * PADDING
        height = title_height + gap + rows_height + ROW * has_bar + 2 * PADDING
        across, down = PLACES[self.place]
        x, y = (
            MARGIN + (canvas.width - 2 * MARGIN - width) * across,
            MARGIN + (canvas.height - 2 * MARGIN - height) * down,
        )

        if self.dims:
            canvas.box(-2, -2, canvas.width + 4, canvas.height + 4, INK, 0.7 * self.opacity)
        canvas.box(x, y, width, height, INK, self.opacity, corner=6)
        left, top = x + PADDING, y + PADDING
        if self.title:
            canvas.text(
                self.title, x + width / 2, top + size * 0.58, size, WHITE, self.opacity, align="centre", wrap=wrap
            )
        if self.rows:
            first = top + title_height + gap + TEXT_SIZE * 0.58
            canvas.text(keys, left + keys_width, first, TEXT_SIZE, ACCENT, self.opacity, align="right", spacing=spacing)
            canvas.text(actions, left + keys_width + GUTTER, first, TEXT_SIZE, WHITE, self.opacity, spacing=spacing)
        if self.progress is not None:
            canvas.bar(left, y + height - PADDING - 6, inner, 6, self.progress, ACCENT)
