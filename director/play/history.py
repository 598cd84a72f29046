"""The folder of recent games: each under its own name, and a copy of the newest as `last.take`."""

import filecmp
import os
import re
import shutil
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from platformdirs import user_state_path

from beats import DirectorError, Take
from beats.files import atomic_write, require_writable

GAMES_KEPT = 10  # of those that a person played, and as many again of the autopilot's
LAST, FLOWN = "last.take", "flown.take"  # the second is used when the game was flown from the first
AUTOPILOT = ".autopilot"
DATED = re.compile(r"\d{4}-\d\d-\d\d_\d{6}_.*")


def games_folder() -> Path:
    return user_state_path("rogue-director", appauthor=False)


def require_usable(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise DirectorError(f"Cannot make {folder}: {error.strerror}.") from error
    require_writable(folder / LAST)


def dated_files(folder: Path, suffix: str) -> list[Path]:
    """Those that `new_name` named, oldest first. A user's own files in the folder are never among them."""
    with suppress(OSError):
        found = [path for path in folder.iterdir() if path.suffix == suffix and DATED.fullmatch(path.name)]
        return sorted(found, key=lambda path: (path.stat().st_mtime_ns, path.name))
    return []


def new_name(folder: Path, label: str, suffix: str, when: float | None = None) -> Path:
    """A name that sorts by time. The process's number keeps two games that end together apart."""
    stem = f"{time.strftime('%Y-%m-%d_%H%M%S', time.localtime(when))}_{re.sub(r'[^A-Za-z0-9]+', '-', label)[:40]}"
    names = (folder / f"{stem}_{number}{suffix}" for number in count(os.getpid()))
    return next(name for name in names if not name.exists())


def name_for(folder: Path, take: Take) -> Path:
    return new_name(folder, take.scene, ".take" if take.log.pilot is None else f"{AUTOPILOT}.take")


def copy_file(source: Path, target: Path) -> None:
    with atomic_write(target) as scratch:
        shutil.copyfile(source, scratch)


def admit(game: Path, spared: Path | None) -> None:
    """Makes a saved `game` the last one, and removes the oldest. `spared` is the take that it was flown from."""
    folder, last = game.parent, game.with_name(LAST)
    if last.resolve() == spared:
        copy_file(game, last.with_name(FLOWN))
    else:
        if last.is_file() and not any(filecmp.cmp(last, each, shallow=False) for each in dated_files(folder, ".take")):
            last.rename(new_name(folder, "last", ".take", last.stat().st_mtime))  # it is the only copy of its game
        copy_file(game, last)
    # A seed can make an autopilot's game again, so one never pushes out a person's.
    alike = [each for each in dated_files(folder, ".take") if _is_autopilots(each) == _is_autopilots(game)]
    for old in [each for each in alike if each != game][: -(GAMES_KEPT - 1)]:
        if old.resolve() != spared:
            old.unlink(missing_ok=True)


def _is_autopilots(game: Path) -> bool:
    return game.stem.endswith(AUTOPILOT)
