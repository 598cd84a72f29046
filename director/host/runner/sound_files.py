"""Finds and decodes a game's sound files as Panda3D would, also inside a multifile."""

from functools import cache, cached_property
from typing import Any

import numpy as np
from panda3d.core import Datagram, Filename, MovieAudio, VirtualFileSystem, get_model_path

from media.pcm import SAMPLE_RATE, Samples

LONGEST_SOUND = 1800.0  # s; the rest is silent
BLOCK = 2**16  # samples decoded at a time
opened_files: list[Filename] = []


class SoundFile:
    def __init__(self, cursor: Any) -> None:
        self._cursor = cursor
        self.seconds: float = min(cursor.length(), LONGEST_SOUND)
        self.is_mono: bool = cursor.audio_channels() == 1

    @cached_property
    def samples(self) -> Samples:
        """Samples × channels, at our rate. They are decoded when the sound is first played."""
        import av

        cursor = self._cursor
        rate, channels = cursor.audio_rate(), cursor.audio_channels()
        layout = "mono" if self.is_mono else "stereo"
        resampler, blocks = av.AudioResampler("flt", layout, SAMPLE_RATE), []
        count = round(self.seconds * rate)
        for done in range(0, count, BLOCK):
            cursor.read_samples(min(BLOCK, count - done), data := Datagram())
            raw = np.frombuffer(data.get_message(), "<i2").reshape(-1, channels)
            frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(raw[:, :2]).reshape(1, -1), "s16", layout)
            frame.sample_rate = rate
            blocks += resampler.resample(frame)
        parts = [block.to_ndarray().ravel() for block in (*blocks, *resampler.resample(None))]
        return np.concatenate([np.zeros(0), *parts], dtype=np.float32).reshape(-1, 1 if self.is_mono else 2)


def sound_file(name: Filename) -> SoundFile | None:
    found = Filename(name)
    VirtualFileSystem.get_global_ptr().resolve_filename(found, get_model_path().value)
    return _opened(found.get_fullpath())


@cache
def _opened(path: str) -> SoundFile | None:
    opened_files.append(Filename(path))
    cursor = MovieAudio.get(Filename(path)).open()
    return None if cursor is None else SoundFile(cursor)
