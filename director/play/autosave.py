"""Keeps what was flown by hand, however the game ends, since no seed can make it again."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from beats import DirectorError, Take, save_take
from beats.locks import try_lock
from beats.shell import command_line
from beats.simulation.lookup import installed_scene_names
from beats.tracebacks import describe_failure
from director.play import history
from director.play.guardian import JOURNAL, Guardian
from director.play.journal import Journal, read_journal
from director.source import Source
from director.terminal import say, warn

JOURNAL_EVERY = 1.0  # s, which is about the most that a crash loses


@dataclass(frozen=True)
class Destination:
    """Where a game goes. Its journal holds this too, so every path is absolute."""

    folder: str | None  # of recent games; None if it cannot be written
    wanted: str | None  # by --save
    flown_from: str | None
    options: list[str]  # that the studio needs to open it


class Autosave:
    """Call `note` with the game's take once a frame, and `close` at the end. It refuses a game that it cannot keep."""

    def __init__(self, source: Source, wanted: Path | None = None) -> None:
        self._destination = _destination_of(source, wanted)
        self._folder = Path(self._destination.folder or Path(self._destination.wanted or "").parent)
        recover_games(self._folder)
        self._journal: Journal | None = None
        self._guardian: Guardian | None = None
        self._lock = ExitStack()
        self._next_entry = 0.0  # s on the monotonic clock

    def note(self, take: Take) -> None:
        """Another take than the last means that the player restarted, and the abandoned game is kept too."""
        if self._journal is not None and self._journal.take is not take:
            abandoned = replace(self._destination, wanted=None) if self._destination.folder else self._destination
            with _as_a_notice():  # without its derived channels, which take time and can be computed again
                self._keep(Take(self._journal.take.log, self._journal.take.stored), abandoned)
        if self._journal is None:
            self._begin(take)
        if self._journal is not None and time.monotonic() >= self._next_entry:
            self._next_entry = time.monotonic() + JOURNAL_EVERY
            try:
                self._journal.append()
            except OSError as error:
                self._next_entry = float("inf")
                _tell(warn, f"Cannot write {self._journal.path}: {error.strerror}. A crash would lose this game.")

    def close(self) -> None:
        with _uninterrupted():
            try:
                if self._journal is not None:
                    self._keep(self._journal.take, self._destination)
            finally:
                if self._guardian is not None:
                    self._guardian.dismiss()

    def _begin(self, take: Take) -> None:
        path = history.new_name(self._folder, take.scene, JOURNAL)
        try:
            self._lock.enter_context(try_lock(path))
            self._journal, self._next_entry = Journal(path, take, asdict(self._destination)), 0.0
        except OSError as error:
            raise DirectorError(f"The game cannot be kept in {self._folder}: {error.strerror}.") from error
        self._guardian = self._guardian or Guardian(self._folder)

    def _keep(self, take: Take, destination: Destination) -> None:
        """The journal goes only once the take is safe. If saving fails, the guardian recovers the game from it."""
        journal, self._journal = self._journal, None
        assert journal
        with self._lock:
            with suppress(OSError):
                journal.close()
            is_empty = take.ticks <= 1 and destination.wanted is None  # it was left at the title, and is no last game
            with nullcontext() if is_empty else _stored(take, destination, "Saved"):
                journal.path.unlink(missing_ok=True)


def _destination_of(source: Source, wanted: Path | None) -> Destination:
    folder: Path | None = history.games_folder()
    try:
        history.require_usable(history.games_folder())
    except DirectorError as error:
        if wanted is None:
            hint = "Make that folder writable, or name a file with `director play --save F.take`."
            raise DirectorError(f"The game could not be kept. {error} {hint}") from error
        folder = None
    is_in_file = not source.is_take and source.name not in installed_scene_names()
    files = {"--media": source.media, "--scene": Path(source.name) if is_in_file else source.scene_file}
    options = [word for option, file in files.items() if file for word in (option, str(file.absolute()))]
    paths = folder, wanted, Path(source.name) if source.is_take else None
    folder_name, wanted_name, flown_from = (str(path.resolve()) if path else None for path in paths)
    return Destination(folder_name, wanted_name, flown_from, options)


def recover_games(folder: Path) -> None:
    """Turns the journals in `folder` that no running game holds into takes, and says where they are."""
    for path in history.dated_files(folder, JOURNAL):
        with _as_a_notice(f"While recovering {path}:"), try_lock(path) as is_abandoned:
            if is_abandoned and path.exists():
                _recover(path)


def _recover(journal: Path) -> None:
    found = read_journal(journal)
    if found is None:
        journal.unlink()
        return
    take, destination = found[0], Destination(**found[1])
    wanted = Path(destination.wanted) if destination.wanted else None
    if wanted and wanted.exists() and wanted.stat().st_mtime > journal.stat().st_mtime:  # it holds later work
        destination = replace(destination, wanted=None if destination.folder else str(journal.with_suffix(".take")))
    with _stored(take, destination, "A game ended abruptly. Recovered"):
        journal.unlink()


@contextmanager
def _stored(take: Take, destination: Destination, verb: str) -> Iterator[None]:
    """The block runs once `take` is in one of its places. A failure to write the other is raised after that."""
    game = history.name_for(Path(destination.folder), take) if destination.folder else None
    places = [path for path in (destination.wanted and Path(destination.wanted), game) if path]
    saved: list[Path] = []
    failures: list[DirectorError] = []
    for path in places:
        try:
            history.copy_file(saved[0], path) if saved else _save(take, path)
            saved.append(path)
        except DirectorError as error:
            failures.append(error)
    if not saved:
        raise failures[0]
    yield
    if game in saved:
        with _as_a_notice():
            history.admit(saved[-1], Path(destination.flown_from) if destination.flown_from else None)
    command = command_line(["director", "studio", saved[0], *destination.options])
    _tell(say, f"{verb} {take.seconds:.1f} s of play. To scrub it: {command}")
    if failures:
        raise failures[0]


def _save(take: Take, path: Path) -> None:
    try:
        save_take(take, path)
    except Exception as error:
        if not take.derived:
            raise
        save_take(Take(take.log, take.stored), path)
        _tell(warn, f"The game is saved without its derived channels. {describe_failure(error)}")


def _tell(tell: Callable[[str], None], text: str) -> None:
    with suppress(OSError, DirectorError):  # the terminal may have been closed
        tell(text)


@contextmanager
def _as_a_notice(opening: str = "") -> Iterator[None]:
    try:
        yield
    except (DirectorError, OSError, ValueError, KeyError, TypeError) as error:
        _tell(warn, f"{opening} {error}".strip())


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """An impatient second Ctrl-C, or the second hang-up of a closing terminal, must not stop a save."""
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
