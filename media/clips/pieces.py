"""A library's music: each piece as stereo samples, made or decoded when it is first needed."""

import os
import zlib
from collections.abc import Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np

from beats.story.cues import MUSIC
from media.clips.decoded import DecodedClip
from media.clips.fetch import fetch
from media.errors import MediaError
from media.pcm import SAMPLE_RATE, Samples
from media.sounds import Sound


class Pieces:
    """A take only names a piece. Its file is known from the scene or the story, so a take cannot make us open one."""

    def __init__(self, sources: Mapping[str, Sound]) -> None:
        self.sources = dict(sources)
        self.supplied: Mapping[str, DecodedClip] = {}  # by the manifest's key: `music.PIECE`, or `music` for the rest
        self._declared = frozenset(sources)
        self._made: dict[str, Samples] = {}
        self._making: dict[str, Future[Samples]] = {}

    def __bool__(self) -> bool:
        return bool(self.sources or self.supplied)

    def add(self, pieces: Iterable[tuple[str, str]], *, in_background: bool = False) -> None:
        """Find the file of each piece that a story names. In the background, a piece is silent until it is decoded."""
        for key, story in pieces:
            if key in self._declared or self.replacement(key):
                continue
            places = list(dict.fromkeys([Path(story).absolute().parent / key, Path(key).absolute()]))
            if (file := next(filter(os.path.isfile, places), None)) is None:
                known = f" It is not one of {', '.join(sorted(self._declared))} either." if self._declared else ""
                raise MediaError(f"The music {key!r} is missing: there is no {' or '.join(map(str, places))}.{known}")
            if key in self.sources and not file.samefile(str(self.sources[key])):
                raise MediaError(f"The music {key!r} is {self.sources[key]} in one story and {file} in another.")
            if key not in self.sources and in_background:
                worker = ThreadPoolExecutor(1, "music")
                self._making[key] = worker.submit(make_piece, key, file)
                worker.shutdown(wait=False)
            self.sources[key] = file

    def replacement(self, key: str) -> DecodedClip | None:
        """Return what the manifest gave in place of the piece."""
        return self.supplied.get(f"{MUSIC}.{key}") or self.supplied.get(MUSIC)

    def samples(self, key: object) -> Samples | None:
        """Return the piece as samples × (left, right), or None if there is no such piece."""
        if not isinstance(key, str):
            return None
        if given := self.replacement(key):
            return given.samples
        if making := self._making.get(key):
            return making.result() if making.done() else None
        if key not in self._made and key in self.sources:
            self._made[key] = make_piece(key, self.sources[key])
        return self._made.get(key)

    def prepare(self) -> None:
        for key in list(self.sources):
            self.samples(key)


def make_piece(key: str, sound: Sound) -> Samples:
    if isinstance(sound, str | Path):
        try:
            return fetch(Path(sound), key, as_music=True).samples
        except MediaError as error:
            raise MediaError(f"The music {key!r}: {error}") from error
    samples = np.asarray(sound(np.random.default_rng(zlib.crc32(key.encode()))))
    is_shaped = samples.size and samples.ndim and samples.shape[1:] in ((), (2,))
    if not is_shaped or samples.dtype.kind not in "iuf" or not np.isfinite(samples).all():
        raise MediaError(f"The music {key!r} must be finite samples, mono or n×2, at {SAMPLE_RATE} a second.")
    return np.ascontiguousarray(np.broadcast_to(samples.reshape(len(samples), -1), (len(samples), 2)), np.float32)
