"""Draws a scrolling bar waveform of the voice, for a line that has no video and no portrait."""

import numpy as np

from media.pcm import SAMPLE_RATE, Samples
from media.sounds import Pixels

SIZE, BARS = 192, 24  # pixels a side; bars across
PER_BAR = SAMPLE_RATE // 30  # samples
DARK, BRIGHT = (8, 22, 36), (130, 215, 255)
CARRIER = 0.03  # of full height: the bars' ripple in silence


def voice_trace(samples: Samples, seconds: float) -> Pixels:
    bars = round(seconds * SAMPLE_RATE / PER_BAR) + np.arange(BARS) - BARS // 2
    peaks = [np.abs(samples[bar * PER_BAR : (bar + 1) * PER_BAR]).max(initial=0) if bar >= 0 else 0 for bar in bars]
    taper = np.sin(np.pi * (np.arange(BARS) + 0.5) / BARS)
    heights = (np.array(peaks) + CARRIER * (2 + np.sin(bars * 1.7) * np.sin(bars * 0.6))) * taper
    columns = np.repeat(heights, SIZE // BARS) * (np.arange(SIZE) % (SIZE // BARS) > 2)
    lit = np.abs(np.linspace(-1, 1, SIZE))[:, None] < columns
    return np.array([DARK, BRIGHT], np.uint8).take(lit, axis=0)
