"""The author's files: the one that was named, and those of theirs that it imports."""

from __future__ import annotations

import ast
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from importlib import metadata
from pathlib import Path

from beats.tracebacks import ENGINE, SCENE_GROUP, is_installed
from director.editing.errors import EditError
from director.editing.reading.document import LARGEST_FILE, Document

MOST_FILES = 2000
HIGHEST_ROOT = 4  # folders above the entry file in which an import is looked for


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise EditError(f"Cannot read {path}: {error.strerror}.") from None


def entry_file(name: str) -> Path:
    """Return the file that a command's argument means: a Python file, a package's folder or an installed scene."""
    if name in (installed := installed_scene_files()):
        return installed[name]
    for path in (Path(name), Path(name, "__init__.py"), Path(name.removesuffix(".py"), "__init__.py")):
        if os.path.isfile(path):  # noqa: PTH113, as a name may be too long
            if path.suffix.lower() not in (".py", ".pyw"):
                raise EditError(f"{name} is not a Python file. A story is edited in its source.")
            return path.resolve()
    raise EditError(f"There is no file or installed scene named {name}.")


def installed_scene_files() -> dict[str, Path]:
    """The file of each installed scene, found without importing it."""
    entries = metadata.entry_points(group=SCENE_GROUP)
    roots = [Path(root) for root in sys.path if root]
    files = {each.name: next(filter(None, (module_in(root, each.module) for root in roots)), None) for each in entries}
    return {name: file for name, file in files.items() if file is not None}


class Program:
    """The files as they were when each was first read. `drafts` stand in for what is on disk."""

    def __init__(self, entry: Path, drafts: Mapping[Path, Document] | None = None) -> None:
        self.entry = entry.resolve()
        self._documents = dict(drafts or {})
        self._modules: dict[tuple[Path | None, str], Path | None] = {}

    def with_document(self, document: Document) -> Program:
        changed = Program(self.entry, self._documents | {document.path: document})
        changed._modules = self._modules
        return changed

    def is_on_disk(self) -> bool:
        """Whether the files still hold what was read from them."""
        return all(read_bytes(document.path) == document.data for document in self.documents)

    def document(self, path: Path) -> Document:
        if path not in self._documents:
            self._documents[path] = _parsed(path, read_bytes(path))
        return self._documents[path]

    @cached_property
    def documents(self) -> list[Document]:
        """The entry file and all that it imports, however indirectly."""
        return self._reached_from([self.entry])

    @cached_property
    def neighbours(self) -> list[Document]:
        """The documents, and the other files nearby, which may use the same constants."""
        folder = self.entry.parent
        nearby = folder.rglob("*.py") if (folder / "__init__.py").is_file() else folder.glob("*.py")
        found = {document.path: document for document in self.documents}
        for path, _ in zip(nearby, range(MOST_FILES), strict=False):
            with suppress(EditError):
                if path.is_file():
                    found.setdefault(path.resolve(), self.document(path.resolve()))
        return list(found.values())

    def module(self, name: str, importer: Path, level: int = 0) -> Path | None:
        """Return the file of one of the author's modules, or its folder if it has no `__init__.py`."""
        if level > len(importer.parents):
            return None
        key = importer.parents[level - 1] if level else None, name
        if key not in self._modules:
            self._modules[key] = next(filter(None, (module_in(root, name) for root in self._roots(*key))), None)
        return self._modules[key]

    def imported_by(self, document: Document) -> Iterator[Path]:
        for statement in document.imports:
            names, level = [alias.name for alias in statement.names], 0
            if isinstance(statement, ast.ImportFrom):
                package, level = statement.module or "", statement.level
                names = [package, *(f"{package}.{name}".lstrip(".") for name in names)]
            files = (self.module(name, document.path, level) for name in names)
            yield from (file for file in files if file and file.suffix == ".py")

    def _reached_from(self, paths: list[Path]) -> list[Document]:
        seen = set(paths)
        for path in paths:
            fresh = [file for file in dict.fromkeys(self.imported_by(self.document(path))) if file not in seen]
            seen.update(fresh)
            paths += fresh
            if len(paths) > MOST_FILES:
                raise EditError(f"{self.entry} imports more than {MOST_FILES} files, which is the limit for editing.")
        return [self.document(path) for path in paths]

    def _roots(self, package: Path | None, name: str) -> Iterator[Path]:
        top = name.partition(".")[0]
        if package is not None:
            yield package
        elif top not in ENGINE and top not in sys.stdlib_module_names:
            for root in self.entry.parents[:HIGHEST_ROOT]:
                if not is_installed(root) or self.entry.is_relative_to(root / top):
                    yield root


def module_in(folder: Path, name: str) -> Path | None:
    path = folder.joinpath(*filter(None, name.split(".")))
    files = [path / "__init__.py", *([path.with_name(f"{path.name}.py")] if name else [])]
    found = next((file for file in files if os.path.isfile(file)), None)  # noqa: PTH113, as a name may be too long
    return found.resolve() if found else path.resolve() if os.path.isdir(path) and any(path.iterdir()) else None  # noqa: PTH112


@lru_cache(maxsize=MOST_FILES)
def _parsed(path: Path, data: bytes) -> Document:
    return Document(path, data)
