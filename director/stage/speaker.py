"""The sound device, as a queue of samples."""

from __future__ import annotations

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from panda3d.core import AudioManager, AudioSound, UserDataAudio

from media import SAMPLE_RATE
from media.pcm import Samples, as_pcm16

PULSE = 0.5  # s of silence that is played beside the stream, again and again, to see how long the device takes over it
PULSES_TO_BE_SURE = 3  # that a device has gone, and is not catching up after a stall
LONGEST_HOLDUP = 0.12  # s beyond that; after more, what is queued is out of date


class Speaker:
    """Panda3D says nothing when a device is unplugged or held up, so a silent pulse is timed against it.

    OpenAL ends every sound at once on a device that has gone.
    """

    def __init__(self, manager: AudioManager) -> None:
        self._manager = manager
        self._stream: UserDataAudio | None = None
        self._sound: AudioSound | None = None
        self._fed = 0.0  # s, since the stream began
        self._pulse: AudioSound | None = None
        self._pulse_began = 0.0  # s on the clock
        self._cut_short = 0  # pulses in a row

    @classmethod
    def open(cls) -> Speaker | None:
        with stderr_hushed():  # ALSA and OpenAL each print a page about a missing device
            manager = AudioManager.create_AudioManager()
        return cls(manager) if manager.is_valid() else None

    @property
    def is_lost(self) -> bool:
        return self._cut_short >= PULSES_TO_BE_SURE

    def play(self, samples: Samples, volume: float) -> None:
        """Queues `samples` behind what is playing."""
        if self._stream is None or self._sound is None:
            self._stream, self._fed = UserDataAudio(SAMPLE_RATE, 2), 0.0
            self._sound = self._manager.get_sound(self._stream, False, AudioManager.SM_stream)
        self._stream.append(as_pcm16(samples))  # type: ignore[call-overload]  # the stubs lack bytes
        self._fed += len(samples) / SAMPLE_RATE
        self._sound.set_volume(volume)
        if self._sound.status() != AudioSound.PLAYING:
            self._sound.play()
        self._manager.update()

    def queued(self) -> float | None:
        """The seconds that the device has yet to play, or None if it was held up or nothing is playing.

        Panda3D learns only of whole blocks that have ended, so this may be too much by the length of one.
        """
        self._manager.update()
        if self._check_pulse() and self._sound is not None:
            return self._fed - self._sound.get_time()
        return None

    def stop(self) -> None:
        """Drops what is queued."""
        if self._sound is not None:
            self._sound.stop()
        self._stream = self._sound = None

    def close(self) -> None:
        self.stop()
        if self._pulse is not None:
            self._pulse.stop()

    def _check_pulse(self) -> bool:
        """Says whether the device is keeping time."""
        age = time.perf_counter() - self._pulse_began
        if self._pulse is not None:
            if self._pulse.status() == AudioSound.PLAYING:
                return age < PULSE + LONGEST_HOLDUP
            self._cut_short = self._cut_short + 1 if age < PULSE / 2 else 0
        silence = UserDataAudio(SAMPLE_RATE, 1)
        silence.append(bytes(2 * round(PULSE * SAMPLE_RATE)))  # type: ignore[call-overload]
        silence.done()
        self._pulse = self._manager.get_sound(silence, False, AudioManager.SM_stream)
        self._pulse.play()
        self._pulse_began = time.perf_counter()
        return True


@contextmanager
def stderr_hushed() -> Iterator[None]:
    try:
        kept = os.dup(2)
    except OSError:  # a frozen game with no console has no standard error
        yield
        return
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
