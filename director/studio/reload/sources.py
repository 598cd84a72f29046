"""Finds a scene's source files, notices when they are saved, and reloads them."""

import sys
import threading
from collections.abc import Iterable, Mapping
from importlib import invalidate_caches
from importlib.util import cache_from_source
from pathlib import Path
from queue import SimpleQueue

from beats.tracebacks import is_authors

QUIET = 40  # ms without a further change, after which a save is taken to be complete


def scene_modules() -> dict[str, Path]:
    """Return the loaded modules that a scene's author edits."""
    files = {name: getattr(module, "__dict__", {}).get("__file__") for name, module in list(sys.modules.items())}
    return {
        name: Path(file).resolve() for name, file in files.items() if isinstance(file, str) and is_authors(name, file)
    }


def forget_scene_modules() -> None:
    """Unload the scene's modules, so that the next import of each reads its file again."""
    for name in scene_modules():
        del sys.modules[name]
        package, _, attribute = name.rpartition(".")
        if package in sys.modules:  # or `from package import module` would still find the old one
            vars(sys.modules[package]).pop(attribute, None)
    invalidate_caches()


def may_change(given: object, saved: Iterable[Path], modules: Mapping[str, Path]) -> bool:
    """Return whether saving those files may change a scene's part.

    A "module:name" part is assumed to depend only on its own folder.
    """
    module = modules.get(given.partition(":")[0]) if isinstance(given, str) else None
    return any(file.suffix == ".py" and (module is None or file.is_relative_to(module.parent)) for file in saved)


class Watcher:
    """Notices when one of `files`, or a Python file beside one, is saved."""

    def __init__(self, files: Iterable[Path]) -> None:
        self.files: frozenset[Path] = frozenset()
        self._saved: SimpleQueue[set[Path]] = SimpleQueue()
        self._stop = threading.Event()
        self._threads: list[threading.Thread] = []
        self.add(files)

    def add(self, files: Iterable[Path]) -> None:
        """Watch these files too. Their folders are watched, since many editors save by replacing the file."""
        before, self.files = self.files, self.files | {file.resolve() for file in files}
        if folders := {file.parent for file in self.files if file.parent.is_dir()} - {file.parent for file in before}:
            self._threads.append(threading.Thread(target=self._watch, args=folders, daemon=True))
            self._threads[-1].start()

    def saved(self) -> set[Path]:
        """Return the files that were saved since the last call."""
        saved: set[Path] = set()
        while not self._saved.empty():
            saved |= self._saved.get()
        return saved

    def close(self) -> None:
        self._stop.set()
        for thread in self._threads:
            thread.join()

    def _watch(self, *folders: Path) -> None:
        from watchfiles import watch

        for changes in watch(*folders, watch_filter=self._matters, step=QUIET, stop_event=self._stop, recursive=False):
            saved = {Path(name) for _, name in changes}
            for file in saved:  # Python trusts its bytecode if the source has the same size and second
                Path(cache_from_source(str(file))).unlink(missing_ok=True)
            self._saved.put(saved)

    def _matters(self, change: object, name: str) -> bool:
        file = Path(name)
        return file in self.files or (file.suffix == ".py" and not file.name.startswith("."))
