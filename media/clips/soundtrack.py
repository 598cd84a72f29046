"""Collects a clip's decoded sound as one mono or stereo track, in a way that loses nothing audible."""

from collections.abc import Sequence

import av
import numpy as np

from media.pcm import SAMPLE_RATE, Samples, from_db, rms

LONGEST_JITTER = 0.04  # s; a longer gap between blocks of sound is a real one
BLOCK = SAMPLE_RATE // 10  # samples that are mixed down with the same weights
CROSSFADE = SAMPLE_RATE // 200  # samples in which one block's weights turn into the next block's
CANCELLED = from_db(-6)  # Channels cancel if their sum is this far below the loudest of them alone.
UNUSED = from_db(-30)  # A track this far below the file's loudest is taken to be empty.
SPIKE = 10  # A sample that is this many times the usual peak, and over full scale, is damage.
DRIFT = SAMPLE_RATE // 20  # samples over which an offset from zero is measured
NOTICEABLE_OFFSET = from_db(-20)  # against the whole sound


class Soundtrack:
    """One audio stream. It is given frames in order, and `finish` then returns its samples."""

    def __init__(self, longest_gap: float, *, is_stereo: bool = False) -> None:
        self.began, self.ended = np.inf, -np.inf  # s
        self.has_lost_a_packet = False  # since the last frame
        self._longest_gap = longest_gap
        self._layout = "stereo" if is_stereo else None
        self._parts: list[Samples] = []
        self._resampler = av.AudioResampler()
        self._shape: object = None
        self._weights: Samples = np.zeros(0, np.float32)

    def add(self, frame: av.AudioFrame) -> None:
        if self._shape is None:
            self.began = self.ended = frame.time or 0.0
        shape = frame.format.name, frame.layout.name, frame.sample_rate
        gap = (frame.time or 0.0) - self.ended
        has_gap, self.has_lost_a_packet = gap > (0 if self.has_lost_a_packet else LONGEST_JITTER), False
        if shape != self._shape or has_gap:
            self._drain()
            self._shape, self._resampler = shape, av.AudioResampler("flt", self._layout, SAMPLE_RATE, BLOCK)
        if has_gap:  # What follows must stay in step with its picture.
            self._parts.append(self._silence(round(min(gap, self._longest_gap) * SAMPLE_RATE)))
            self.ended += gap
        self.ended += frame.samples / frame.sample_rate
        frame.pts = None
        self._parts += map(self._mixed_down, self._resampler.resample(frame))

    def finish(self) -> Samples:
        """Returns the samples, without the spikes and the offset that would be mistaken for the clip's loudness."""
        from scipy.ndimage import uniform_filter1d

        self._drain()
        samples = np.concatenate([self._silence(0), *self._parts])
        self._parts.clear()
        if not samples.any():
            return samples
        if np.abs(samples).max() > 1:
            highest = max(SPIKE * float(np.quantile(np.abs(samples[samples != 0]), 0.99)), 1.0)
            samples = samples.clip(-highest, highest)
        if self._layout:
            return samples - samples.mean(axis=0, dtype=np.float64).astype(np.float32)
        offset = uniform_filter1d(uniform_filter1d(samples, DRIFT), DRIFT)
        return samples - offset if rms(offset) > rms(samples) * NOTICEABLE_OFFSET else samples

    def _silence(self, length: int) -> Samples:
        return np.zeros((length, 2) if self._layout else length, np.float32)

    def _drain(self) -> None:
        if self._shape is not None:
            self._parts += map(self._mixed_down, self._resampler.resample(None))

    def _mixed_down(self, block: av.AudioFrame) -> Samples:
        """Adds the channels together, or takes a loud one alone if they cancel, as a miswired cable makes them do."""
        rows: Samples = np.asarray(block.to_ndarray(), np.float32).reshape(block.samples, -1)
        rows = np.nan_to_num(rows, posinf=0, neginf=0).clip(-(2**31), 2**31)  # so that squares stay finite
        if self._layout:
            return rows
        count = rows.shape[1]
        if count == 1:
            return rows[:, 0]
        powers, weights = np.einsum("ij,ij->j", rows, rows), np.full(count, 0.5, np.float32)
        total = rows @ np.ones(count, np.float32)
        if total @ total < powers.max() * CANCELLED**2:
            weights = np.eye(count, dtype=np.float32)[np.argmax(powers >= powers.max() / 2)]  # the same one each time
        mono = rows @ weights
        if len(self._weights) == count:
            start = rows[:CROSSFADE]
            mono[:CROSSFADE] += start @ (self._weights - weights) * np.linspace(1, 0, len(start))
        self._weights = weights
        return mono


def first_audible(tracks: Sequence[Samples]) -> int:
    """Returns the index of the track to play. Cameras and screen recorders often leave their first track empty."""
    if len(tracks) == 1:
        return 0
    energies = [float(np.linalg.norm(track.astype(np.float64))) for track in tracks]
    return next(index for index, energy in enumerate(energies) if energy >= max(energies) * UNUSED)
