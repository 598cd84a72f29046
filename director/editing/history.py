"""Writes edits to disk, and takes them back. A file that has changed meanwhile is never overwritten."""

import os
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from importlib.util import cache_from_source
from pathlib import Path

from beats.files import atomic_write
from director.editing.errors import EditError
from director.editing.reading.program import read_bytes

MOST_UNDOS = 500


@dataclass(frozen=True)
class Edit:
    label: str  # such as "Move horn"
    changes: Mapping[Path, tuple[bytes, bytes]]  # each file's bytes, before and after

    @property
    def reversed(self) -> "Edit":
        return Edit(self.label, {path: (after, before) for path, (before, after) in self.changes.items()})

    @property
    def drafts(self) -> dict[Path, bytes]:
        return {path: after for path, (_, after) in self.changes.items()}

    def require_writable(self) -> None:
        for path, (before, _) in self.changes.items():
            _require_unchanged(path, before)
            if not os.access(path, os.W_OK) or not path.stat().st_mode & 0o222:
                raise EditError(f"{path} is read-only, so nothing was written.")

    def write(self) -> None:
        """Every file is made ready before any is replaced."""
        self.require_writable()
        with ExitStack() as replacing:
            for path, (_, after) in self.changes.items():
                replacing.enter_context(atomic_write(path)).write_bytes(after)
            self.require_writable()
        for path in self.changes:
            with suppress(OSError):  # Python trusts its bytecode if the source has the same size and second
                Path(cache_from_source(str(path))).unlink()


class History:
    def __init__(self) -> None:
        self.done: list[Edit] = []
        self.undone: list[Edit] = []

    def write(self, edit: Edit) -> None:
        edit.write()
        self.done, self.undone = [*self.done[1 - MOST_UNDOS :], edit], []

    def undo(self) -> Edit:
        if not self.done:
            raise EditError("There is nothing to undo.")
        self.done[-1].reversed.write()
        self.undone.append(self.done.pop())
        return self.undone[-1]

    def redo(self) -> Edit:
        if not self.undone:
            raise EditError("There is nothing to redo.")
        self.undone[-1].write()
        self.done.append(self.undone.pop())
        return self.done[-1]


def _require_unchanged(path: Path, expected: bytes) -> None:
    if read_bytes(path) != expected:
        raise EditError(f"{path.name} has been changed in another program meanwhile, so nothing was written.")
