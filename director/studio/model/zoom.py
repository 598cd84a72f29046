"""The range of a take that the timeline shows, and the marks on its ruler."""

from dataclasses import dataclass

from beats import RATE

NARROWEST = 20.0  # ticks
GRAIN = 4  # pixels
MARGIN = 0.02  # of the stretch shown, left free at each end when framing
# Ticks between the ruler's labels, each with its number of smaller divisions.
STEPS = {1: 1, 2: 2, 5: 5, 15: 3, 30: 6} | {
    seconds * RATE: parts
    for seconds, parts in {1: 4, 2: 4, 5: 5, 10: 5, 30: 6, 60: 6, 120: 4, 300: 5, 600: 5, 1800: 6, 3600: 6}.items()
}


@dataclass
class Zoom:
    ticks: int  # of the take
    first: float = 0.0
    span: float = NARROWEST
    left: float = 0.0  # pixels, on the screen
    width: float = 1.0

    @property
    def last(self) -> float:
        return self.first + self.span

    @property
    def view(self) -> tuple[float, float, float]:
        """The first and last ticks shown, and how many ticks apart two things must be to be told apart."""
        return self.first, self.last, self.span / self.width * GRAIN

    def x_of(self, tick: float) -> float:
        return self.left + (tick - self.first) / self.span * self.width

    def tick_at(self, x: float) -> float:
        return self.first + (x - self.left) / self.width * self.span

    def frame(self, start: float, stop: float) -> None:
        self.span = (stop - start) * (1 + 2 * MARGIN)
        self._keep_on_take()
        self.first = (start + stop - self.span) / 2
        self._keep_on_take()

    def magnify(self, factor: float, about: float) -> None:
        """Zoom by `factor`, keeping the tick `about` where it is on screen."""
        share = (about - self.first) / self.span
        self.span /= factor
        self._keep_on_take()
        self.first = about - share * self.span
        self._keep_on_take()

    def pan(self, ticks: float) -> None:
        self.first += ticks
        self._keep_on_take()

    def reveal(self, tick: float) -> None:
        """Scroll to `tick` if it is out of view."""
        if not self.first <= tick <= self.last:
            self.first = tick - self.span * (0.1 if tick > self.last else 0.9)
            self._keep_on_take()

    def ruler_step(self, label_width: float) -> int:
        """Return the smallest number of ticks between labels that gives each one `label_width` pixels."""
        return next((step for step in STEPS if step / self.span * self.width >= label_width), max(STEPS))

    def _keep_on_take(self) -> None:
        margin = self.ticks * MARGIN
        self.span = max(min(self.span, self.ticks + 2 * margin), NARROWEST)
        margin = self.span * MARGIN / (1 + 2 * MARGIN)
        self.first = max(min(self.first, self.ticks + margin - self.span), -margin)


def clock(tick: float, decimals: int = 2) -> str:
    """Format a tick as a time such as `1:02.50`."""
    minutes, seconds = divmod(round(tick / RATE, decimals), 60)
    return f"{minutes:.0f}:{seconds:0{decimals + 3 if decimals else 2}.{decimals}f}"
