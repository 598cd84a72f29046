"""Finds the scene that a file belongs to, so that the scene's own code can judge a change before it is written."""

import ast
from pathlib import Path

from beats import Scene
from director.editing.reading.document import Document
from director.editing.reading.names import Names
from director.editing.reading.program import Program

GAME_LIBRARIES = ("direct.showbase", "direct.directbase", "ursina")  # a file that imports one may open a window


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
