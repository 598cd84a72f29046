"""Streams the mix to the sound device, a fixed time behind the picture."""

from __future__ import annotations

import math
import sys
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from beats import RATE, Take
from director.stage.speaker import Speaker
from media import SAMPLE_RATE, Library, Mixer
from media.pcm import Samples

LAG = 0.045  # s behind the picture, where frames are quick enough to keep the device fed
DEVICE_GULP = 0.027  # s that the device may take at once
DRIFT = 0.035  # s by which the sound may stray before it is put back in step
STALL = 0.3  # s; a longer frame says nothing about the next
CLOCK_ERROR = 0.02  # s by which Panda3D's reading of the device's position may be off
FIRST_RETRY, LAST_RETRY = 0.5, 8.0  # s between attempts to open a device in place of one that was unplugged
FRAMES_JUDGED = 40
FADE_IN = np.linspace(0, 1, SAMPLE_RATE // 200, dtype=np.float32)[:, None]
NO_DEVICE = "No sound device was found, so the sound is off."


class AudioOut:
    """Call `update` once a frame with the time being shown. It notices seeks and stalls by itself.

    Sounds are made in a thread while the caller loads the rest. The first `update` that plays waits for them.
    """

    def __init__(
        self,
        library: Library,
        *,
        open_speaker: Callable[[], Speaker | None] = Speaker.open,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        self.volume = 1.0  # 0 to 1
        self.muted = False
        self._last_played: Samples = np.zeros((0, 2), np.float32)
        self._speaker, self._open_speaker, self._clock = open_speaker(), open_speaker, clock
        self._retry_at, self._retry_wait = math.inf, FIRST_RETRY  # s on the clock, and s
        self._frame_times: deque[float] = deque(maxlen=FRAMES_JUDGED)
        self._fed_to: float | None = None  # tick; None while nothing plays
        self._updated_at = self._dry_at = 0.0  # s on the clock: the last update, and the end of the queue
        self.use(library)
        self._waits = True
        if self._speaker is None and library.is_audible:
            print(NO_DEVICE, file=sys.stderr)

    def use(self, library: Library) -> None:
        """Switch to another library, as after a reload. This does not block; the output is silent until it is ready."""
        self._library, self._waits = library, False
        self._mixer: Mixer | None = None
        worker = ThreadPoolExecutor(1, "sounds")
        self._prepared = worker.submit(library.prepare)
        worker.shutdown(wait=False)

    def update(self, take: Take, tick: float, speed: float = 1.0, listener: str = "camera") -> None:
        """Keep the sound in step with `tick`. Pass a `speed` of 0 while paused."""
        if not (self._prepared.done() or (self._waits and speed > 0)):
            return
        self._prepared.result()
        self._replace_lost_speaker()
        if self._speaker is None or speed <= 0:
            self.silence()
            return
        if self._mixer is None or self._mixer.take is not take or self._mixer.listener != listener:
            self._mixer = Mixer(take, self._library, listener)

        now, ticks_a_second = self._clock(), RATE * speed
        elapsed = now - self._updated_at
        if elapsed < STALL:
            self._frame_times.append(elapsed)
        queued = self._queued(self._speaker, now)
        start = tick if self._fed_to is None else self._fed_to
        fresh, lag = (tick - start) / ticks_a_second, self._lag()
        if self._fed_to is not None and fresh >= 0 and queued > 0 and queued + fresh < lag + DRIFT:
            samples = self._mixer.window(start, tick, speed)
        else:
            self._speaker.stop()
            is_seek = not 0 <= fresh <= elapsed + DRIFT
            start = tick if is_seek else max(start, tick - lag * ticks_a_second)
            samples, self._dry_at = _eased_in(self._mixer.window(start, tick, speed), lag), now
        self._last_played = samples if len(samples) else self._last_played
        self._speaker.play(samples, 0.0 if self.muted else min(max(self.volume, 0.0), 1.0))
        self._fed_to, self._updated_at = tick, now
        self._dry_at += len(samples) / SAMPLE_RATE

    @property
    def is_silent(self) -> bool:
        """Whether the last stretch that was played had no sound in it."""
        return self._fed_to is None or not self._last_played.any()

    def renumber(self, ticks: int) -> None:
        """The next take goes on from this one with no gap, but its ticks are numbered `ticks` higher."""
        if self._fed_to is not None:
            self._fed_to += ticks

    def silence(self) -> None:
        """Stop at once. The next `update` starts again from its own time."""
        if self._speaker is not None:
            self._speaker.stop()
        self._fed_to = None

    def close(self) -> None:
        if self._speaker is not None:
            self._speaker.close()
        self._speaker, self._fed_to, self._retry_at = None, None, math.inf

    def _queued(self, speaker: Speaker, now: float) -> float:
        """The seconds left to play. The clock gives a smooth estimate, which is held to what the device reports."""
        reported = speaker.queued()
        if reported is None:
            return 0.0
        block = max(self._frame_times, default=0.0)
        queued = min(max(self._dry_at - now, reported - block - CLOCK_ERROR), reported + CLOCK_ERROR)
        self._dry_at = now + queued
        return queued

    def _replace_lost_speaker(self) -> None:
        """Opening a device takes time, so the attempts grow rarer while there is none."""
        if self._speaker is not None and self._speaker.is_lost:
            self.close()  # OpenAL lets go of the old device only when nothing refers to it
            self._retry_at, self._retry_wait = self._clock() + FIRST_RETRY, FIRST_RETRY
        elif self._speaker is None and self._clock() >= self._retry_at:
            self._speaker, self._retry_wait = self._open_speaker(), min(2 * self._retry_wait, LAST_RETRY)
            self._retry_at = self._clock() + self._retry_wait

    def _lag(self) -> float:
        """Return the audio latency. The queue must outlast a frame, so a slow machine gets late sound, not gaps."""
        ranked = sorted(self._frame_times)
        return max(ranked[(len(ranked) - 1) * 9 // 10] + DEVICE_GULP, LAG) if ranked else LAG


def _eased_in(samples: Samples, seconds: float) -> Samples:
    """Return `samples` faded in, placed at the end of `seconds` of silence."""
    samples[: len(FADE_IN)] *= FADE_IN[: len(samples)]
    return np.pad(samples, ((max(round(seconds * SAMPLE_RATE) - len(samples), 0), 0), (0, 0)))
