"""The take file: a zip of `NAME.npy` channels and `take.json`, which `numpy.load` opens. It holds no code."""

import json
import math
import tempfile
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import fields
from itertools import pairwise
from pathlib import Path
from tokenize import TokenError
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy
from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json

from beats.arrays import Array
from beats.clock import RATE
from beats.errors import TakeError
from beats.files import atomic_write
from beats.takes.channels import CHANNEL_NAME, GAME_TIME, Derived
from beats.takes.take import Log, Take

FORMAT = 1
LOG_NAME = "take.json"
LARGEST_TAKE = 4 * 2**30  # bytes, unpacked
LARGEST_LOG = 256 * 2**20  # bytes
_PIECE = 2**18  # bytes unpacked at a time
_BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # Python unpacks the others whole, whatever size they state
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, SyntaxError, TokenError)


def save_take(take: Take, path: str | Path) -> None:
    """Write `take`. An existing file is replaced only by a complete one."""
    try:
        _require_consistent(take.log, take.ticks, take.stored.get(GAME_TIME, np.empty(0)))
    except ValueError as error:
        raise TakeError(f"The take is not saved as {path}, since it would not open: {error}.") from error
    with atomic_write(Path(path)) as scratch:
        with zipfile.ZipFile(scratch, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            with archive.open(LOG_NAME, "w") as member:
                member.write(log_as_json(take).encode())
            for name, rows in take.stored.items():
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    npy.write_array(member, rows, allow_pickle=False)
            for group in dict.fromkeys(take.derived.values()):
                if group.saved:
                    _write_derived(archive, take, group, scratch.parent)
        with zipfile.ZipFile(scratch) as archive:
            _require_within_limits(archive, Path(path))  # never write what would be refused on opening


def load_take(path: str | Path) -> Take:
    """Read a take. Nothing that it names is imported or run."""
    path = Path(path)
    try:
        with zipfile.ZipFile(path) as archive:
            _require_within_limits(archive, path)
            contents = _read_contents(archive, path)
            log, ticks = TypeAdapter(Log).validate_python(contents), contents["ticks"]
            channels = _read_channels(archive, ticks)
        # A zip's own list of its members has no checksum.
        for name in TypeAdapter(list[str]).validate_python(contents.get("channels", [])):
            if name not in channels:
                raise ValueError(f"channel {name!r} is missing")
        _require_consistent(log, ticks, channels.setdefault(GAME_TIME, np.arange(ticks) / RATE))
    except OSError as error:
        raise TakeError(f"Cannot read {path}: {error.strerror or error}.") from error
    except ValidationError as error:
        first = error.errors()[0]
        raise TakeError(f"{path} is damaged: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from error
    except _UNREADABLE as error:
        raise TakeError(f"{path} is not a take, or is cut off or damaged: {error}.") from error
    return Take(log, channels)


def log_as_json(take: Take) -> str:
    """Return the contents of `take.json`."""
    channels = [*take.stored, *(name for name, group in take.derived.items() if group.saved)]
    header = {"format": FORMAT, "rate": RATE, "ticks": take.ticks, "channels": channels}
    return json.dumps(header | as_mapping(take.log), default=as_mapping)


def as_mapping(record: Any) -> dict[str, Any]:
    """Return a dataclass's fields by name. Unlike `asdict`, this copies nothing."""
    return {field.name: getattr(record, field.name) for field in fields(record)}


def _write_derived(archive: zipfile.ZipFile, take: Take, group: Derived, folder: Path) -> None:
    # A zip takes one member at a time and a group comes all at once, so its channels wait on disk, not in memory.
    with ExitStack() as stack:
        names = [name for name in group.names if name in take.derived]
        spools: dict[str, IO[bytes]] = {name: stack.enter_context(tempfile.TemporaryFile(dir=folder)) for name in names}
        pieces: dict[str, list[tuple[np.dtype, tuple[int, ...]]]] = {name: [] for name in names}
        for chunk in take.derive_in_chunks(group):
            for name, spool in spools.items():
                spool.write(chunk[name].tobytes())
                pieces[name].append((chunk[name].dtype, chunk[name].shape))
        for name, spool in spools.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                _join_pieces(spool, pieces[name], take.ticks, member)


def _join_pieces(spool: IO[bytes], pieces: list[tuple[np.dtype, tuple[int, ...]]], ticks: int, out: IO[bytes]) -> None:
    whole = np.result_type(*{dtype for dtype, _ in pieces})  # one piece may hold whole numbers and the next fractions
    header = {"descr": npy.dtype_to_descr(whole), "fortran_order": False, "shape": (ticks, *pieces[0][1][1:])}
    npy.write_array_header_1_0(out, header)
    spool.seek(0)
    for dtype, shape in pieces:
        out.write(np.frombuffer(spool.read(dtype.itemsize * math.prod(shape)), dtype).astype(whole).tobytes())


def _require_within_limits(archive: zipfile.ZipFile, path: Path) -> None:
    if LOG_NAME not in archive.namelist():
        raise TakeError(f"{path} is a zip file but not a take: it has no {LOG_NAME}.")
    if any(member.compress_type not in _BOUNDED for member in archive.infolist()):
        raise TakeError(f"{path} is damaged, or was packed again with a method other than deflate.")
    size = sum(member.file_size for member in archive.infolist())
    if size > LARGEST_TAKE:
        raise TakeError(f"{path} unpacks to {size / 2**30:.1f} GiB; the limit is {LARGEST_TAKE // 2**30} GiB.")
    if archive.getinfo(LOG_NAME).file_size > LARGEST_LOG:
        raise TakeError(f"The {LOG_NAME} of {path} is over the limit of {LARGEST_LOG // 2**20} MiB.")


def _read_contents(archive: zipfile.ZipFile, path: Path) -> dict[str, Any]:
    with archive.open(LOG_NAME) as member:
        contents = from_json(member.read(LARGEST_LOG), allow_inf_nan=False)
    version = contents.get("format") if isinstance(contents, dict) else None
    if not isinstance(version, int) or version < 1:
        raise ValueError(f"{LOG_NAME} states no format")
    if version > FORMAT:
        raise TakeError(f"{path} has take format {version}; this release reads up to {FORMAT}. Upgrade rogue-director.")
    ticks = contents.get("ticks")
    if contents.get("rate") != RATE or not isinstance(ticks, int) or not 0 < ticks <= LARGEST_TAKE // 64:
        raise ValueError(f"it states {ticks!r} ticks at a rate of {contents.get('rate')!r}")
    return contents


def _read_channels(archive: zipfile.ZipFile, ticks: int) -> dict[str, Array]:
    """Open every member and read its header, and then decompress the members on all cores.

    The first two steps are not thread-safe: `zipfile` seeks from a shared position, and numpy uses `ast`.
    """
    blanks = {}
    with ExitStack() as members, ThreadPoolExecutor() as pool:
        for info in archive.infolist():
            name = info.filename.removesuffix(".npy")
            if name != info.filename and CHANNEL_NAME.fullmatch(name):  # not the notes that macOS adds to a zip
                member = members.enter_context(archive.open(info))
                blanks[name] = _blank_channel(name, member, info.file_size, ticks), member
        reading = {name: pool.submit(_fill, *blank) for name, blank in blanks.items()}
        return {name: future.result() for name, future in reading.items()}


def _blank_channel(name: str, member: IO[bytes], unpacked: int, ticks: int) -> Array:
    """Allocate the array that the header describes, after checking that the member is large enough to fill it."""
    npy.read_magic(member)
    shape, is_fortran, dtype = npy.read_array_header_1_0(member)
    size = math.prod(shape) * dtype.itemsize
    if dtype.kind not in "biuf" or shape[:1] != (ticks,) or size != unpacked - member.tell():
        raise ValueError(f"channel {name!r} does not hold numbers for {ticks} ticks")
    return np.empty(shape, dtype, "F" if is_fortran else "C")


def _fill(rows: Array, member: IO[bytes]) -> Array:
    raw = rows.ravel("K").view(np.uint8).data
    for start in range(0, len(raw), _PIECE):
        raw[start : start + _PIECE] = member.read(_PIECE)  # a short read is a ValueError
    return rows


def _require_consistent(log: Log, ticks: int, game_time: Array) -> None:
    if not ticks:
        raise ValueError("it has no ticks")
    if game_time.ndim != 1 or not np.isfinite(game_time).all() or (np.diff(game_time) < 0).any():
        raise ValueError("its game time does not run forward")
    if any(later.tick < earlier.tick for earlier, later in pairwise(log.cues)):
        raise ValueError("its cues are out of order")
    owners = [*(cue.run for cue in log.cues), *(claim.run for claim in log.claims), *(run.parent for run in log.runs)]
    if any(owner is not None and not 0 <= owner < len(log.runs) for owner in owners):
        raise ValueError("it refers to a run that it does not have")
    if any(run.parent is not None and run.parent >= index for index, run in enumerate(log.runs)):
        raise ValueError("a run is nested in itself or in a later one")
    # A game that ended in an error may have cues on the tick that it never finished.
    if any(not 0 <= cue.tick <= ticks for cue in log.cues):
        raise ValueError("a cue lies outside its ticks")
    if not all(run.beats and all(0 <= span.start <= span.end <= ticks for span in run.beats) for run in log.runs):
        raise ValueError("a run has no beats, or a beat outside its ticks")
    if any(later.start < earlier.end for run in log.runs for earlier, later in pairwise(run.beats)):
        raise ValueError("a run's beats are out of order")
    if not all(0 <= claim.start <= (ticks if claim.end is None else claim.end) <= ticks for claim in log.claims):
        raise ValueError("a claim lies outside its ticks")
