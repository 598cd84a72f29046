"""Turns HDR video, as phones record it, into ordinary colours. The curves are those of ITU-R BT.2100."""

from functools import cache

import numpy as np

from beats.arrays import Array
from media.sounds import Pixels

PQ, HLG = 16, 18  # FFmpeg's numbers for the two transfer functions
REFERENCE_WHITE = 203.0  # cd/m², which is shown as nearly white
HLG_PEAK, HLG_GAMMA = 1000.0, 1.2  # cd/m², and the system gamma of a display that bright
KNEE = 0.7  # of white, above which highlights are compressed
LUMINANCE = np.array([0.2627, 0.6780, 0.0593], np.float32)
TO_BT709 = np.array([[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]], np.float32)
_LEVELS = 4096


def tone_mapped(signal: Array, transfer: int) -> Pixels:
    """`signal` is height × width × RGB, in 16 bits and BT.2020's primaries."""
    light = _decoding_table(transfer)[signal >> 4]
    if transfer == HLG:
        light *= HLG_PEAK * (light @ LUMINANCE)[..., None] ** (HLG_GAMMA - 1)
    light = np.maximum(light @ TO_BT709.T / REFERENCE_WHITE, 0)
    over = np.maximum(light - KNEE, 0)
    light += over / (1 + over / (1 - KNEE)) - over
    return (255 * light ** (1 / 2.2) + 0.5).astype(np.uint8)


@cache
def _decoding_table(transfer: int) -> Array:
    """Return the light of each 12-bit level: in cd/m² for PQ, and as a fraction of the scene's peak for HLG."""
    level = np.linspace(0, 1, _LEVELS, dtype=np.float32)
    if transfer == HLG:
        return np.where(level <= 0.5, level**2 / 3, (np.exp((level - 0.55991073) / 0.17883277) + 0.28466892) / 12)
    power = level ** (1 / 78.84375)
    return 10_000 * (np.maximum(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power)) ** (1 / 0.1593017578125)
