"""Turns a path or a URL into a decoded clip, using a cache of clips that have passed their checks."""

import hashlib
import os
import tempfile
import zipfile
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

from beats.errors import DirectorError
from beats.files import atomic_write
from media.clips.decoded import DecodedClip
from media.errors import MediaError
from media.progress import Reporter, silently

CACHE_VARIABLE = "DIRECTOR_CACHE"
CACHE_LAYOUT = "clips-3"  # change it when decoding gives another result
LARGEST_FILE = 500 * 10**6  # bytes


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get(CACHE_VARIABLE) or user_cache_path("rogue-director", appauthor=False)) / CACHE_LAYOUT


def fetch(
    clip: Path | str, label: str, reporter: Reporter = silently, *, refresh: bool = False, as_music: bool = False
) -> DecodedClip:
    """Return the decoded clip. A file is cached by its contents, and a URL by its address unless `refresh` is set."""
    name = hash_of(clip) if isinstance(clip, Path) else hashlib.sha256(clip.encode()).hexdigest()
    entry = cache_folder() / f"{name}{'-music' * as_music}.npz"
    footage = None if refresh else _recall(entry)
    if footage is None:
        if isinstance(clip, Path):
            footage = read_file(clip, label, reporter, as_music=as_music)
        else:
            footage = _read_link(clip, label, reporter, as_music)
        _remember(entry, footage)
    return footage


def read_file(
    path: Path, label: str = "", reporter: Reporter = silently, shown_as: str | None = None, *, as_music: bool = False
) -> DecodedClip:
    """Decode a file and normalise its loudness, without using the cache."""
    digest = hash_of(path)
    from media.clips.decode import decode

    return decode(path, digest, shown_as or str(path), partial(reporter, f"Decoding {label}"), as_music=as_music)


def hash_of(path: Path) -> str:
    try:
        if not path.is_file():
            raise MediaError(f"{path} is not a file." if path.exists() else f"there is no file {path}.")
        size = path.stat().st_size
        if size == 0:
            raise MediaError(f"{path} is empty.")
        if size > LARGEST_FILE:
            raise MediaError(f"{path} is over the limit of {LARGEST_FILE // 10**6} MB.")
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:32]
    except OSError as error:
        raise MediaError(f"cannot read {path}: {error.strerror or error}.") from error


def _read_link(url: str, label: str, reporter: Reporter, as_music: bool) -> DecodedClip:
    from media.clips.download import download

    try:
        with tempfile.TemporaryDirectory(prefix="director-") as folder:
            path = Path(folder, "clip")
            download(url, path, LARGEST_FILE, partial(reporter, f"Downloading {label}"))
            return read_file(path, label, reporter, shown_as=url, as_music=as_music)
    except OSError as error:
        raise MediaError(f"cannot store the download of {url}: {error.strerror or error}.") from error


def _recall(entry: Path) -> DecodedClip | None:
    """Return the cached clip, or None if the entry is missing or damaged."""
    try:
        with entry.open("rb") as file, np.lib.npyio.NpzFile(file) as stored:
            film, ends = stored["film"].tobytes(), stored["frame_ends"].tolist()
            frames = [film[start:end] for start, end in zip([0, *ends], ends, strict=False)]
            return DecodedClip(stored["samples"], str(stored["hash"]), frames, stored["frame_times"])
    except (OSError, ValueError, KeyError, EOFError, RuntimeError, zipfile.BadZipFile):
        return None


def _remember(entry: Path, footage: DecodedClip) -> None:
    with suppress(OSError, DirectorError):  # a cache that cannot be written only costs time
        entry.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(entry) as scratch:
            np.savez(
                scratch,
                samples=footage.samples,
                hash=footage.hash,
                film=np.frombuffer(b"".join(footage.frames), np.uint8),
                frame_ends=np.cumsum([len(frame) for frame in footage.frames], dtype=np.int64),
                frame_times=footage.frame_times,
            )
