"""Finds what a file calls one of the engine's names, and imports the name if it must."""

import ast
import builtins
from itertools import pairwise

from director.editing.reading.document import Document, Splice, bound_name
from director.editing.reading.names import Names, engine_object
from director.editing.writing.brackets import LONGEST_LINE


def spell(names: Names, document: Document, near: ast.AST, dotted: str) -> tuple[str, list[Splice]]:
    """Return the code that refers to `dotted`, such as "beats.after", at `near`, and the import that it needs."""
    module, _, name = dotted.rpartition(".")
    wanted, scopes = engine_object(dotted), list(document.scopes(near))
    visible = {word: scope for scope in reversed(scopes) for each, word in document.bindings if each is scope}
    for word, scope in {name: document.tree, **visible}.items():
        meaning = names.in_scope(document, scope, word)
        if isinstance(meaning, str) and engine_object(meaning) is wanted:
            return word, []
    for word, scope in visible.items():
        meaning = names.in_scope(document, scope, word)
        if meaning == module or (meaning == module.partition(".")[0] and _imports_whole(document, module)):
            return word + dotted.removeprefix(str(meaning)), []
    alias = name
    while alias in visible or alias in document.mentions or hasattr(builtins, alias):
        alias += "_"
    return alias, _importing(document, near, module, name if alias == name else f"{name} as {alias}")


def forgetting(document: Document, name: str) -> list[Splice]:
    """Take a name that the file no longer uses out of its import, if another stands beside it on that line."""
    for line in document.imports if name not in document.mentions else ():
        for first, second in pairwise(line.names):
            (start, end), (next_start, next_end) = document.span(first), document.span(second)
            if document.text[end:next_start].strip() == "," and name in (bound_name(first), bound_name(second)):
                return [Splice(start, next_start) if bound_name(first) == name else Splice(end, next_end)]
    return []


def _imports_whole(document: Document, module: str) -> bool:
    plain = (line for line in document.imports if isinstance(line, ast.Import))
    return any(alias.name == module and not alias.asname for line in plain for alias in line.names)


def _importing(document: Document, near: ast.AST, module: str, code: str) -> list[Splice]:
    above = [line for line in document.tree.body if document.span(line)[1] <= document.span(near)[0]]
    imports = [line for line in above if isinstance(line, ast.Import | ast.ImportFrom)]
    same = (line for line in imports if isinstance(line, ast.ImportFrom) and (line.module, line.level) == (module, 0))
    for splice in filter(None, (_joining(document, line, code) for line in same if line.names[0].name != "*")):
        return [splice]
    ours = [line for line in imports if any(word in document.code(line) for word in ("beats", "director"))]
    if last := ours or imports or (above[:1] if ast.get_docstring(document.tree) else []):
        at = document.line_starts[_last_line(document, last[-1])]
    else:
        first = document.tree.body[0]
        at = document.line_starts[min(each.lineno for each in [first, *getattr(first, "decorator_list", [])]) - 1]
    return [Splice(at, at, f"from {module} import {code}{document.newline}")]


def _joining(document: Document, line: ast.ImportFrom, code: str) -> Splice | None:
    """Put a name into an import, in the order that isort gives: classes first, then functions."""
    following = next((alias for alias in line.names if alias.name > code), None)
    beside = following or line.names[-1]
    start, end = document.span(beside)
    before = document.text[document.line_starts[beside.lineno - 1] : start]
    width = document.line_starts[beside.lineno] - document.line_starts[beside.lineno - 1]
    is_column = not before.strip() and document.code(line).endswith(")")
    if not is_column and width + len(code) + 1 > LONGEST_LINE:
        return None
    gap = document.newline + before if is_column else " "
    return Splice(start, start, f"{code},{gap}") if following else Splice(end, end, f",{gap}{code}")


def _last_line(document: Document, statement: ast.stmt) -> int:
    """Other statements may follow on the same line, after semicolons."""
    line = statement.end_lineno or statement.lineno
    for other in document.tree.body:
        line = other.end_lineno or line if other.lineno == line else line
    return line
