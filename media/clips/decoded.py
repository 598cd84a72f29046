"""A decoded clip, ready to be played from any point."""

import io
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from beats.records import Clip
from media.pcm import SAMPLE_RATE, Samples, from_db
from media.sounds import Pixels

PICTURE_SIZE = 320  # pixels a side
SPEECH = from_db(-24)  # a levelled clip is quieter than this until someone speaks


@dataclass(frozen=True, eq=False)
class DecodedClip:
    """Mono samples for the whole length, and the film if there is one, as square JPEG frames. Music is stereo."""

    samples: Samples
    hash: str = ""
    frames: list[bytes] = field(default_factory=list)
    frame_times: NDArray[np.float64] = field(default_factory=lambda: np.zeros(0))  # s

    @property
    def clip(self) -> Clip:
        return Clip(len(self.samples) / SAMPLE_RATE, self.hash)

    @cached_property
    def onset(self) -> int:
        """The index of the first sample of speech, or of the last sample if there is no speech."""
        loud = np.abs(self.samples) > SPEECH
        return int(loud.argmax()) if loud.any() else len(loud)

    def frame_at(self, seconds: float) -> int:
        """Return the index of the frame shown at `seconds`, clamped to the first and last frames."""
        return max(int(self.frame_times.searchsorted(seconds + 1e-6)) - 1, 0)

    def picture(self, frame: int) -> Pixels:
        from PIL import Image

        return np.asarray(Image.open(io.BytesIO(self.frames[frame]), formats=["JPEG"]))
