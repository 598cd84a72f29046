"""Runs a scene on changed source that is not yet on disk, to learn whether its own code would refuse the change."""

import ast
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

from beats import Scene
from director.editing.reading.document import Document
from director.editing.reading.names import Names
from director.editing.reading.program import Program

GAME_LIBRARIES = ("direct.showbase", "direct.directbase", "ursina")  # a file that imports one may open a window


@contextmanager
def reading_drafts(drafts: Mapping[Path, bytes]) -> Iterator[None]:
    """Within this block, Python's imports read the drafts in place of those files, and cache nothing of them."""
    loader: Any = SourceFileLoader
    get_data, get_code = loader.get_data, loader.get_code

    def get_drafted_data(self: Any, path: str) -> bytes:
        return drafts.get(Path(path).resolve()) or get_data(self, path)

    def get_drafted_code(self: Any, name: str) -> CodeType | None:
        is_drafted = Path(self.path).resolve() in drafts
        return self.source_to_code(self.get_data(self.path), self.path) if is_drafted else get_code(self, name)

    loader.get_data, loader.get_code = get_drafted_data, get_drafted_code
    try:
        yield
    finally:
        del loader.get_data, loader.get_code  # both are inherited


def scene_file(program: Program) -> Path | None:
    """Return the file of a scene that uses the program's entry file. A game's files have none, and are never run."""
    package = [folder / "__init__.py" for folder in program.entry.parents[:3] if (folder / "__init__.py").is_file()]
    nearby = [document.path for document in program.neighbours if Scene.__name__ in document.text]
    for path in dict.fromkeys([program.entry, *package, *nearby]):
        candidate = Program(path)
        if _makes_a_scene(candidate, candidate.document(path)):
            documents = candidate.documents
            if any(each.path == program.entry for each in documents) and not any(map(_is_a_game, documents)):
                return path
    return None


def _makes_a_scene(program: Program, document: Document) -> bool:
    names = Names(program)
    calls = document.calls if Scene.__name__ in document.text else []
    callees = (call.func.value if isinstance(call.func, ast.Subscript) else call.func for call in calls)
    return any(names.engine_object(document, callee) is Scene for callee in callees)


def _is_a_game(document: Document) -> bool:
    return any(word in document.code(line) for line in document.imports for word in GAME_LIBRARIES)
