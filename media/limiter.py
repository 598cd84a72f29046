"""A limiter with a short, fixed memory, so that its output does not depend on where mixing began."""

import numpy as np
from numpy.lib.stride_tricks import as_strided

from media.pcm import PER_TICK, Samples, from_db

CEILING = from_db(-1.5)
CELL = 100  # samples that share one measurement; also the look-ahead, and so the delay
MEMORY = 9 * PER_TICK  # samples after which a peak is forgotten
_REMEMBERED = MEMORY // CELL - 1  # cells
_RECOVERY = np.linspace(1, 0, _REMEMBERED, dtype=np.float32) ** 2
_RAMP = np.arange(CELL, dtype=np.float32) / CELL


def limit(raw: Samples) -> Samples:
    """Limit channels × samples, given in whole cells, to the ceiling. The result is delayed by one cell.

    The first `MEMORY` samples are history: they affect the gain, and are left out of the result.
    """
    late = raw[:, MEMORY - CELL : -CELL]
    if max(raw.max(), -raw.min()) <= CEILING:
        return late
    peaks = np.abs(raw).max(axis=0).reshape(-1, CELL).max(axis=1)
    cuts = 1 - np.float32(CEILING) / np.maximum(peaks, np.float32(CEILING))
    windows = as_strided(cuts, (len(cuts) - _REMEMBERED + 1, _REMEMBERED), cuts.strides * 2, writeable=False)
    gains = 1 - (windows * (1 - _RECOVERY)).max(axis=1)
    edges = np.minimum(gains[:-1], gains[1:])
    return late * (edges[:-1, None] + np.diff(edges)[:, None] * _RAMP).ravel()
