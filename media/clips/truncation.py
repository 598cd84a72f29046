"""Tells a truncated file from a short one. FFmpeg plays both without an error."""

from pathlib import Path
from typing import BinaryIO

UNSTATED = 0x7F000000  # a writer that cannot go back to fill in a RIFF size leaves one at least this large
MOST_PARTS = 200_000


def is_cut_off(path: Path, container: str) -> bool:
    """Return whether the file's own structure runs past its end. `container` is FFmpeg's name for the format."""
    reader = {"mov": _boxes, "matroska": _elements, "ogg": _pages, "wav": _riff, "avi": _riff, "aiff": _form}
    next_part, size, at = reader.get(container.partition(",")[0]), path.stat().st_size, 0
    with path.open("rb") as file:
        for _ in range(MOST_PARTS):
            file.seek(at)
            length = next_part(file) if next_part else None
            if not length:
                return False
            at += length
            if at >= size:
                return at > size
    return False


# Each gives the bytes in the part that starts here, or None if it does not say.


def _boxes(file: BinaryIO) -> int | None:
    head = file.read(16)
    if head[4:8] not in (b"ftyp", b"moov", b"mdat", b"moof", b"free", b"wide", b"skip", b"sidx", b"uuid"):
        return None  # phones append notes of their own
    length = int.from_bytes(head[:4])
    return int.from_bytes(head[8:]) if length == 1 else length


def _elements(file: BinaryIO) -> int | None:
    head = file.read(12)
    if len(head) < 12 or head[:4] not in (b"\x1a\x45\xdf\xa3", b"\x18\x53\x80\x67"):  # the header; the segment
        return None
    width = min(9 - head[4].bit_length(), 8)
    unknown = (1 << 7 * width) - 1
    length = int.from_bytes(head[4 : 4 + width]) & unknown
    return None if length == unknown else 4 + width + length


def _pages(file: BinaryIO) -> int | None:
    head = file.read(27)
    return 27 + head[-1] + sum(file.read(head[-1])) if head.startswith(b"OggS") else None


def _riff(file: BinaryIO) -> int | None:
    head = file.read(8)
    length = int.from_bytes(head[4:], "little")
    # The stated size leaves out these eight bytes, but some writers count them.
    return length if head.startswith(b"RIFF") and length < UNSTATED else None


def _form(file: BinaryIO) -> int | None:
    head = file.read(8)
    length = int.from_bytes(head[4:])
    return length if head.startswith(b"FORM") and length < UNSTATED else None
