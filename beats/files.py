"""Output files that appear whole or not at all, and never in the place of an input."""

import os
import re
import secrets
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from beats.errors import DirectorError
from beats.locks import LOCK_SUFFIX, try_lock

PART_NAME = re.compile(r"(\.[0-9a-f]{12}\.part)(\.[^.]*)?")
REPLACE_WAITS = (0.05, 0.1, 0.2, 0.4)  # s; on Windows a virus scanner holds a new file for a moment


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Yield a temporary path with the same suffix, which replaces `path` only if the block succeeds.

    If another program holds `path` open, as Windows allows, the finished file gets a new name, which the error gives.
    """
    with _scratch_for(path) as (scratch, target):
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())  # or a power cut could leave an empty file in the old one's place
        _require_no_input(path)
        if target.exists():
            shutil.copymode(target, scratch)
        _replace(scratch, target)


def require_writable(path: Path) -> None:
    """Fails now, before any long work, as writing `path` would. The file is left as it is."""
    with _scratch_for(path):
        pass


@dataclass(eq=False)
class _Inputs:
    suffix: str  # of the outputs that are checked
    files: set[object] = field(default_factory=set)


_protected: list[_Inputs] = []


@contextmanager
def protecting_inputs(suffix: str) -> Iterator[None]:
    """Inside this block, an output with this suffix may not replace a file that was read inside it.

    Every file that Python opens for reading counts, so those that a scene's own code reads are safe too.
    """
    _watch_reads()
    inputs = _Inputs(suffix.lower())
    _protected.append(inputs)
    try:
        yield
    finally:
        _protected.remove(inputs)


def note_inputs(paths: Iterable[str | Path | None]) -> None:
    """Tells `protecting_inputs` of files that it cannot see being read, such as those that Panda3D loads."""
    for identity in filter(None, map(_identity, filter(None, paths))):
        for inputs in _protected:
            inputs.files.add(identity)


@cache
def _watch_reads() -> None:
    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and _protected:
            path, _, flags = arguments
            if not isinstance(path, int) and not flags & (os.O_WRONLY | os.O_RDWR):
                note_inputs([path])

    sys.addaudithook(on_event)


def _identity(path: str | Path) -> object:
    """The same for every name and link of one file, and None if there is no such file."""
    try:
        status = Path(os.fsdecode(path)).stat()
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.normcase(os.path.realpath(path))


def _require_no_input(path: Path) -> None:
    if any(inputs.suffix == path.suffix.lower() and _identity(path) in inputs.files for inputs in _protected):
        raise DirectorError(f"Cannot write {path}: it is one of the files that it would be made from. Choose another.")


@contextmanager
def _scratch_for(path: Path) -> Iterator[tuple[Path, Path]]:
    target = Path(os.path.realpath(path))  # write through a link, not over it
    try:
        if target.exists() and not target.is_file():
            raise DirectorError(f"Cannot write {path}: it is not a plain file.")
        _require_no_input(path)
        _clear_stale_parts(target.parent)
        stem = f".{secrets.token_hex(6)}.part"
        scratch = target.with_name(stem + path.suffix)
        with try_lock(target.with_name(stem + LOCK_SUFFIX)):
            try:
                scratch.touch()
                yield scratch, target
            finally:
                if os.path.lexists(scratch):
                    scratch.unlink()
    except OSError as error:
        raise DirectorError(f"Cannot write {path}: {error.strerror or error}.") from error


def _replace(scratch: Path, target: Path) -> None:
    for wait in REPLACE_WAITS:
        with suppress(PermissionError):
            scratch.replace(target)
            return
        time.sleep(wait)
    names = (target.with_stem(f"{target.stem}-{number}") for number in count(2))
    spare = scratch.rename(next(name for name in names if not os.path.lexists(name)))
    raise DirectorError(f"Cannot replace {target}, which may be open in another program. The new file is {spare}.")


@cache  # once for each folder, since a sequence writes thousands of files to one
def _clear_stale_parts(folder: Path) -> None:
    """Removes the scratch files of writers that were killed."""
    with suppress(OSError):
        for part in filter(None, map(PART_NAME.fullmatch, os.listdir(folder))):  # noqa: PTH208, for speed
            with suppress(OSError), try_lock(folder / (part[1] + LOCK_SUFFIX)) as is_stale:
                if is_stale and part[2] != LOCK_SUFFIX:
                    (folder / part[0]).unlink()
