"""Audio is stored as float32 samples at one sample rate, where 1 is full scale."""

import numpy as np
from numpy.typing import NDArray

from beats.clock import RATE

SAMPLE_RATE = 48_000  # samples a second
PER_TICK = SAMPLE_RATE // RATE  # samples
SOUND = "sound.mix"  # in a take that holds its own mix, the channel of tick × sample × (left, right), in 16 bits

Samples = NDArray[np.float32]


def from_db(decibels: float) -> float:
    """Convert decibels to a linear gain: `from_db(-6)` is about a half."""
    return 10 ** (decibels / 20)


def as_pcm16(samples: Samples) -> bytes:
    return np.rint(samples * 32767).astype(np.int16).tobytes()


def from_pcm16(numbers: NDArray[np.int16]) -> Samples:
    return np.divide(numbers, 32767, dtype=np.float32)


def rms(samples: Samples) -> float:
    return float(np.sqrt(np.mean(np.square(samples, dtype=np.float64)))) if samples.size else 0.0
