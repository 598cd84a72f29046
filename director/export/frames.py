"""Chooses the frames for a range of a take. Frames lie on one grid from tick 0, so separate ranges join exactly."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction

from beats import RATE, DirectorError
from beats.clock import SLACK
from director.stage.window import LARGEST_SIDE, SMALLEST_SIDE, Size

SLOWEST, FASTEST = Fraction(1, 10), 1000  # frames a second
BROADCAST_RATES = {"23.976": Fraction(24000, 1001), "29.97": Fraction(30000, 1001), "59.94": Fraction(60000, 1001)}


@dataclass(frozen=True)
class Frames:
    """The frames from tick `start` up to but not including tick `stop`."""

    start: float
    stop: float
    fps: Fraction

    @property
    def numbers(self) -> range:
        return range(self.first_from(self.start), self.first_from(self.stop))

    def first_from(self, tick: float) -> int:
        """Return the number of the first frame at or after `tick`."""
        return math.ceil((tick - SLACK) * self.fps / RATE)

    def tick_of(self, number: int) -> float:
        return float(number * RATE / self.fps)


def read_rate(text: str) -> Fraction:
    """Parse a frame rate: `24`, `12.5`, `30000/1001`, or a broadcast rate by its usual name, such as `29.97`."""
    if re.fullmatch(r"\d{1,6}(\.\d{1,3}|/[1-9]\d{0,3})?", text):
        rate = BROADCAST_RATES.get(text, Fraction(text))
        if SLOWEST <= rate <= FASTEST:
            return rate
    raise DirectorError(
        f"A frame rate is from {float(SLOWEST):g} to {FASTEST}, such as 24, 29.97 or 30000/1001, not {text!r}."
    )


def read_size(text: str) -> Size:
    """Parse a size such as `1280x720`."""
    if match := re.fullmatch(r"(\d{1,6}) ?[xX×] ?(\d{1,6})", text):
        width, height = int(match[1]), int(match[2])
        if min(width, height) >= SMALLEST_SIDE and max(width, height) <= LARGEST_SIDE:
            return width, height
    raise DirectorError(
        f"A size is WxH, such as 1280x720, with {SMALLEST_SIDE} to {LARGEST_SIDE} pixels a side, not {text!r}."
    )
