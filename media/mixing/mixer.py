"""The mixer computes what is heard at any time of a take. Live play, the studio and export all use it."""

from __future__ import annotations

import math
from itertools import pairwise

import numpy as np

from beats.arrays import Array
from beats.clock import RATE
from beats.takes.take import Take
from media.clips.bank import RAMP
from media.clips.library import Library
from media.dialogue.radio import Radio
from media.dialogue.transmission import Transmission
from media.errors import MediaError
from media.limiter import MEMORY, limit
from media.mixing.music import MusicTrack
from media.mixing.voices import add_line, placement
from media.mixing.world import Grains, World
from media.pcm import PER_TICK, SOUND, Samples, from_db, from_pcm16
from media.resampling import MARGIN, PHASES, interpolate

BLOCK = 60  # ticks mixed at once; it bounds memory, and has no effect on the result
DUCKED, MUSIC_DUCKED = from_db(-12), from_db(-8)  # the world and the music, under a voice
DUCK_IN, DUCK_OUT = 0.07 * RATE, 0.45 * RATE  # ticks


class Mixer:
    """`Mixer(take, library).window(600, 660)` is the take's eleventh second, as samples × (left, right).

    Windows that meet give the very samples of one long window. The listener is the prefix of a `.position` and a
    `.hpr` channel; in a take without them, nothing is positioned. Without `voices`, only the speech is left out.
    """

    def __init__(self, take: Take, library: Library, listener: str = "camera", *, voices: bool = True) -> None:
        self.take, self.listener = take, listener
        self._radio = Radio(take, library)
        self._bank = library.bank
        self._world = World(take, self._bank, listener)
        self._music = MusicTrack(take, library)
        self._voices = voices
        # What was last mixed, since the next window usually starts there: its last tick, and the limiter's past.
        self._mixed_to, self._take_was = -1, 0
        self._last_tick = self._past = np.zeros((2, 0), np.float32)

    def window(self, start: float, stop: float, speed: float = 1.0) -> Samples:
        """Mix from tick `start` up to `stop`. `speed` shifts the pitch too. Ticks outside the take are silent."""
        if not 0 < speed < math.inf:
            raise MediaError(f"A speed is a number more than 0, not {speed!r}.")
        first, last = round(start * PER_TICK / speed), round(stop * PER_TICK / speed)
        if speed == 1 or last <= first:
            return self._samples(first, max(first, last))
        positions = np.rint(np.arange(first, last) * speed * PHASES).astype(np.int64)
        since = positions.item(0) // PHASES - MARGIN
        source = self._samples(since, positions.item(-1) // PHASES + MARGIN + 1)
        return np.stack([interpolate(side, positions - since * PHASES, speed) for side in source.T.copy()], axis=1)

    def _samples(self, first: int, last: int) -> Samples:
        result = np.zeros((last - first, 2), np.float32)
        start, stop = max(first // PER_TICK, 0), min(-(-last // PER_TICK), self.take.ticks)
        if (recorded := self.take.stored.get(SOUND)) is not None and recorded.shape[1:] == (PER_TICK, 2):
            heard = recorded.reshape(-1, 2)[max(first, 0) : max(last, 0)]
            result[max(-first, 0) :][: len(heard)] = from_pcm16(heard)
            return result
        if self._mixed_to == self._take_was != self.take.ticks:
            self._mixed_to = -1  # it ended on the take's last tick, which had no next tick to lead to
        self._take_was = self.take.ticks
        while start < stop:
            block = self._last_tick if start == self._mixed_to - 1 else self._limited(start, min(start + BLOCK, stop))
            at = start * PER_TICK - first
            part = block[:, max(-at, 0) : len(result) - at]
            for side in (0, 1):
                result[max(at, 0) : max(at, 0) + part.shape[1], side] = part[side]
            start = self._mixed_to
        return result

    def _limited(self, start: int, stop: int) -> Samples:
        if start != self._mixed_to:
            since = max(start - MEMORY // PER_TICK, 0)
            self._past = np.zeros((2, MEMORY), np.float32)
            if since < start:
                self._past[:, (since - start) * PER_TICK :] = self._raw(since, start)
        raw = np.concatenate([self._past, self._raw(start, stop)], axis=1)
        limited = limit(raw)
        self._mixed_to, self._past, self._last_tick = stop, raw[:, -MEMORY:], limited[:, -PER_TICK:]
        return limited

    def _raw(self, start: int, stop: int) -> Samples:
        """Return the mix before the limiter, as (left, right) × samples."""
        speaking = self._radio.between(start - DUCK_OUT, stop)
        depth = _ducking_depth(speaking, np.arange(start, stop + 1)) if speaking else None
        if (grains := self._world.grains(start, stop)) is None:
            raw = np.zeros((2, (stop - start) * PER_TICK), np.float32)
        else:
            raw = self._sum_of(grains, stop - start, depth)
        if (music := self._music.window(start, stop)) is not None:
            if depth is not None:
                by_sample = (depth[:-1, None] + (depth[1:] - depth[:-1])[:, None] * RAMP).ravel()
                music = music * (1 - by_sample * (1 - MUSIC_DUCKED)).astype(np.float32)
            raw += music
        for each in speaking:
            if each.line.radio or (each.end >= start and len(each.samples)):
                ears = placement(self.take, each.actor, self.listener, start, stop)
                add_line(raw, each, start, self._bank, ears, has_voice=self._voices)
        return raw

    def _sum_of(self, grains: Grains, length: int, depth: Array | None) -> Samples:
        """The world's sounds over `length` ticks, ducked by `depth`."""
        ticks, starts, spans, gains = grains
        if depth is not None:
            gains *= (1 - depth * (1 - DUCKED))[np.add.outer(ticks, (0, 1))][..., None]
        gains[:, 1] -= gains[:, 0]
        weights, rows = gains.reshape(-1, 4).astype(np.float32), self._bank.read(starts, spans)
        sums = np.zeros((length, 4, PER_TICK), np.float32)  # each ear at the tick's first gain; then the change
        for tick, (first, last) in enumerate(pairwise(ticks.searchsorted(np.arange(length + 1)).tolist())):
            if first < last:
                np.dot(weights[first:last].T, rows[first:last], out=sums[tick])
        raw: Array = (sums[:, :2] + sums[:, 2:] * RAMP).transpose(1, 0, 2).reshape(2, -1)
        return raw


def _ducking_depth(speaking: list[Transmission], ticks: Array) -> Array:
    depth = np.zeros(len(ticks))
    for each in speaking:
        began = each.start + max(
            each.footage.onset / PER_TICK - each.offset - DUCK_IN, 0
        )  # a pause before the words is not ducked
        going_in = np.minimum((np.minimum(ticks, each.end) - began) / DUCK_IN, 1)
        depth = np.maximum(depth, np.minimum(going_in, 1 - (ticks - each.end) / DUCK_OUT))
    return depth
