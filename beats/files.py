"""Output files that appear whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from beats.errors import DirectorError


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """Gives a scratch path with the same suffix, which replaces `path` only if the block succeeds."""
    with _scratch_for(path) as (scratch, target):
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())  # or a power cut could leave an empty file in the old one's place
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)


def require_writable(path: Path) -> None:
    """Fail now, before any long work, as writing `path` would. It is left as it is."""
    with _scratch_for(path):
        pass


@contextmanager
def _scratch_for(path: Path) -> Iterator[tuple[Path, Path]]:
    target = Path(os.path.realpath(path))  # write through a link, not over it
    try:
        if target.exists() and not target.is_file():
            raise DirectorError(f"Cannot write {path}: it is not a plain file.")
        scratch = target.with_name(f".{secrets.token_hex(6)}.part{path.suffix}")
        try:
            scratch.touch()
            yield scratch, target
        finally:
            if os.path.lexists(scratch):
                scratch.unlink()
    except OSError as error:
        raise DirectorError(f"Cannot write {path}: {error.strerror or error}.") from error
