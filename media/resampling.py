"""Changes the speed of a sound without aliasing."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from media.pcm import PER_TICK, SAMPLE_RATE, Samples

PHASES = PER_TICK  # A position between two samples is given in this many steps.
REACH = 8  # samples that the filter reads on each side of a position, at normal speed
CUTOFF = 0.8  # of the Nyquist frequency
KAISER_BETA = 7.0  # It holds aliases about 70 dB down.
SPEED_STEPS = 16  # Speeds that lie within 1/16 of each other share one filter.
FASTEST_FILTER = 8  # times normal speed
MARGIN = REACH * FASTEST_FILTER  # samples that must lie before and after every position that is read
AT_ONCE = 4 * PER_TICK  # positions; more would not fit in the processor's cache
RINGING = SAMPLE_RATE // 20  # samples of silence that keep a sound's end from wrapping round to its start


def transposed(samples: Samples, semitones: list[float]) -> Iterator[Samples]:
    """Yields the whole sound at each pitch. It gets shorter as it gets higher, as a tape does."""
    from scipy import fft  # `scipy.signal` does the same, but takes four times as long to import.

    size = fft.next_fast_len(len(samples) + RINGING)
    spectrum = fft.rfft(samples, size, norm="forward")
    for shift in semitones:
        # A size that transforms quickly moves the pitch by a few cents at most.
        new_size = fft.next_fast_len(round(size / 2 ** (shift / 12)))
        length = math.ceil(len(samples) * new_size / size)
        yield fft.irfft(spectrum, new_size, norm="forward")[:length] if shift else samples


def filter_for(speed: float) -> float:
    """Returns the speed of the filter that `interpolate` uses. Sounds that share it can be read in one call."""
    return min(max(round(speed * SPEED_STEPS) / SPEED_STEPS, 1.0), FASTEST_FILTER)


def interpolate(samples: Samples, positions: NDArray[np.int64], speed: float) -> Samples:
    """Reads one contiguous row of `samples` at `positions`, which count `PHASES` to a sample and advance at `speed`."""
    kernels = _kernels(filter_for(speed))
    taps = kernels.shape[1]
    # With each window viewed as one item, numpy copies it whole, which is three times as fast as copying a row.
    windows = np.ndarray(len(samples) - taps + 1, f"V{taps * samples.itemsize}", samples, strides=samples.strides)
    result = np.empty(len(positions), np.float32)
    for first in range(0, len(positions), AT_ONCE):
        part = positions[first : first + AT_ONCE]
        whole = part // PHASES
        near = windows[whole - (taps // 2 - 1)].view(np.float32).reshape(-1, taps)
        np.einsum("ij,ij->i", near, kernels.take(part - whole * PHASES, axis=0), out=result[first : first + AT_ONCE])
    return result


@cache
def _kernels(speed: float) -> Samples:
    """Returns a Kaiser-windowed sinc for each phase."""
    reach = math.ceil(REACH * speed)
    offsets = np.arange(-reach * PHASES, reach * PHASES) / PHASES
    coarse = np.linspace(-reach, reach, 257)  # The window is smooth, and slow to compute at every offset.
    curve = np.sinc(offsets * CUTOFF / speed) * np.interp(offsets, coarse, np.kaiser(len(coarse), KAISER_BETA))
    kernels = curve.reshape(-1, PHASES)[::-1].T
    return np.ascontiguousarray(kernels / kernels.sum(axis=1, keepdims=True), np.float32)
