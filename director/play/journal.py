"""An append-only copy of a growing take, from which it can be rebuilt after its process has died.

The file is a series of entries. Each has a length, a checksum, a line of JSON with what changed in the log, and the
channels' new rows. Reading stops at the first entry that is cut off, and runs no code.
"""

import copy
import json
import os
import struct
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from beats import Take
from beats.arrays import Array
from beats.takes.file import as_mapping
from beats.takes.take import Log

PREFIX = struct.Struct("<QI")  # an entry's length in bytes, and its CRC-32

# The lists of the log that grow with the game, and whether one of their items may still change.
GROWING: dict[str, Callable[[Any], bool]] = {
    "cues": lambda cue: False,
    "runs": lambda run: run.outcome == "running",
    "claims": lambda claim: claim.end is None,
}


class Journal:
    """`append` costs the same however long the take is, and leaves the disk to another thread."""

    def __init__(self, path: Path, take: Take, notes: dict[str, Any]) -> None:
        self.path, self.take, self._notes = path, take, notes
        self._file = path.open("xb")
        self._writer = ThreadPoolExecutor(1, "journal")
        self._writing: Future[None] | None = None
        self._rows: dict[str, int] = {}  # how many of each channel's are written
        self._items = dict.fromkeys(GROWING, 0)  # the same for the growing lists
        self._unsettled: dict[str, list[int]] = {name: [] for name in GROWING}
        self._others: dict[str, Any] = {}  # the log's other fields, as last written

    def append(self) -> None:
        """Adds what has happened since the last call. It raises the `OSError` of an earlier write."""
        if self._writing is not None:
            if not self._writing.done():
                return  # the disk is slow, and the next entry will hold this one's share too
            self._writing.result()
        fresh = {name: rows[self._rows.get(name, 0) :] for name, rows in self.take.stored.items()}
        if not any(map(len, fresh.values())):
            return
        self._rows = {name: self._rows.get(name, 0) + len(rows) for name, rows in fresh.items()}
        header = {
            "notes": self._notes,
            "channels": [(name, rows.dtype.str, rows.shape) for name, rows in fresh.items()],
            "items": {name: self._changed_items(name) for name in GROWING},
            "others": self._changed_others(),
        }
        line = json.dumps(header, default=as_mapping).encode() + b"\n"
        self._writing = self._writer.submit(self._write, b"".join([line, *(rows.tobytes() for rows in fresh.values())]))

    def close(self) -> None:
        self._writer.shutdown()
        self._file.close()

    def _changed_items(self, name: str) -> list[tuple[int, Any]]:
        items = getattr(self.take.log, name)
        indices = [*self._unsettled[name], *range(self._items[name], len(items))]
        self._unsettled[name] = [index for index in indices if GROWING[name](items[index])]
        self._items[name] = len(items)
        return [(index, items[index]) for index in indices]

    def _changed_others(self) -> dict[str, Any]:
        others = {name: value for name, value in as_mapping(self.take.log).items() if name not in GROWING}
        changed = {name: value for name, value in others.items() if self._others.get(name, ...) != value}
        self._others |= copy.deepcopy(changed)
        return changed

    def _write(self, entry: bytes) -> None:
        self._file.write(PREFIX.pack(len(entry), zlib.crc32(entry)) + entry)
        self._file.flush()
        os.fsync(self._file.fileno())


def read_journal(path: Path) -> tuple[Take, dict[str, Any]] | None:
    """The take as of the last whole entry, with the writer's notes. It is None if no entry is whole."""
    chunks: defaultdict[str, list[Array]] = defaultdict(list)
    items: dict[str, dict[int, Any]] = {name: {} for name in GROWING}
    others: dict[str, Any] = {}
    header = None
    for entry in _entries(path):
        offset = entry.index(b"\n") + 1
        header = json.loads(entry[:offset])
        for name, dtype, shape in header["channels"]:
            chunks[name].append(np.ndarray(shape, dtype, entry, offset))
            offset += chunks[name][-1].nbytes
        for name, changed in header["items"].items():
            items[name].update(changed)
        others |= header["others"]
    if header is None:
        return None
    log = TypeAdapter(Log).validate_python(others | {name: list(each.values()) for name, each in items.items()})
    # A channel that began as whole numbers may have gone on to fractions.
    stored = {name: np.concatenate(rows, dtype=rows[-1].dtype, casting="unsafe") for name, rows in chunks.items()}
    return Take(log, stored), header["notes"]


def _entries(path: Path) -> Iterator[bytes]:
    size = path.stat().st_size
    with path.open("rb") as file:
        while len(prefix := file.read(PREFIX.size)) == PREFIX.size:
            length, checksum = PREFIX.unpack(prefix)
            if not 0 < length <= size or zlib.crc32(entry := file.read(length)) != checksum:
                return
            yield entry
