"""The quality levels, and the governor that picks among them to hold a frame rate."""

from dataclasses import dataclass, replace
from statistics import median

from beats import UnknownNameError


@dataclass(frozen=True)
class Quality:
    """Shaders see `detail` as DETAIL. From 1 there is bloom, and from 2 depth of field."""

    name: str
    detail: int
    scale: float  # of the 3D picture against the viewport; the HUD is always full size
    shadow_size: int  # texels a side
    samples: int = 0  # for each pixel; with none, edges are smoothed afterwards


LOW = Quality("low", 0, 1.0, 1024)
MEDIUM = Quality("medium", 1, 1.0, 2048)
HIGH = Quality("high", 2, 1.0, 2048, samples=4)
LEVELS = {level.name: level for level in (LOW, MEDIUM, HIGH)}
QUALITY_NAMES = (*LEVELS, "auto")

LADDER = (*(replace(LOW, scale=scale) for scale in (0.3, 0.4, 0.5, 0.65, 0.8)), LOW, MEDIUM, HIGH)
JUDGE_EVERY = 0.75  # s
FEWEST_FRAMES = 5  # so that one stall is never the median
SOFTWARE_FRAME, HARDWARE_FRAME = 1 / 29, 1 / 50  # s; a slower frame steps the quality down
HEADROOM = 0.6  # a frame faster than this share of that steps it up
FIRST_PATIENCE = 4  # fast spells before a step up; it doubles at each step down


def quality_named(name: str) -> Quality:
    if name not in LEVELS:
        raise UnknownNameError.among(QUALITY_NAMES, "quality", name)
    return LEVELS[name]


class Governor:
    """Steps down the ladder while frames are slow, and ever more cautiously back up while they are fast."""

    def __init__(self, is_software: bool) -> None:
        self._slowest = SOFTWARE_FRAME if is_software else HARDWARE_FRAME
        self._rung = LADDER.index(LOW if is_software else HIGH)
        self._frames: list[float] = []
        self._fast_spells = 0
        self._patience = FIRST_PATIENCE

    @property
    def quality(self) -> Quality:
        return LADDER[self._rung]

    def note(self, seconds: float) -> None:
        """Count a frame that took `seconds`."""
        self._frames.append(seconds)
        if len(self._frames) < FEWEST_FRAMES or sum(self._frames) < JUDGE_EVERY:
            return
        usual, self._frames = median(self._frames), []
        self._fast_spells = self._fast_spells + 1 if usual < self._slowest * HEADROOM else 0
        if usual > self._slowest and self._rung > 0:
            self._rung -= 1
            self._patience *= 2
        elif self._fast_spells >= self._patience and self._rung < len(LADDER) - 1:
            self._rung += 1
            self._fast_spells = 0
