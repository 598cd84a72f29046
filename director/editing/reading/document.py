"""One Python file: its bytes, its text and its syntax tree, and where in the text each node stands."""

from __future__ import annotations

import ast
import io
import re
import tokenize
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from director.editing.errors import EditError

LARGEST_FILE = 4_000_000  # bytes
LINE_END = re.compile(r"\r\n?|\n")
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
SCOPES = (ast.Module, ast.ClassDef, *FUNCTIONS, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Place(NamedTuple):
    file: Path
    line: int

    def __str__(self) -> str:
        return f"{self.file.name}, line {self.line}"


class Splice(NamedTuple):
    """New text in place of the characters from `start` up to `end`."""

    start: int
    end: int
    text: str = ""


class Document:
    """A document never changes. An edit makes a new one."""

    def __init__(self, path: Path, data: bytes) -> None:
        self.path, self.data = path, data
        if len(data) > LARGEST_FILE:
            raise EditError(f"{path} is larger than {LARGEST_FILE // 10**6} MB, which is the limit for editing.")
        try:
            self.encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
            self.text = data.decode(self.encoding)
            with warnings.catch_warnings(action="ignore"):
                self.tree = ast.parse(LINE_END.sub("\n", self.text), str(path))
        except SyntaxError as error:
            raise EditError(f"{path}, line {error.lineno or 1}: SyntaxError: {error.msg}") from None
        except (ValueError, RecursionError, MemoryError) as error:
            raise EditError(f"{path} cannot be read as Python: {error}") from None
        self.line_starts = [0, *(end.end() for end in LINE_END.finditer(self.text)), len(self.text)]

    @cached_property
    def newline(self) -> str:
        return end[0] if (end := LINE_END.search(self.text)) else "\n"

    def span(self, node: Any) -> tuple[int, int]:
        """Return the offsets in `text` at which a node starts and ends."""
        return self._offset(node.lineno, node.col_offset), self._offset(node.end_lineno, node.end_col_offset)

    def code(self, node: ast.AST) -> str:
        start, end = self.span(node)
        return self.text[start:end]

    def place(self, node: Any) -> Place:
        return Place(self.path, node.lineno)

    def replacing(self, node: ast.AST, code: str) -> Splice:
        return Splice(*self.span(node), code)

    def spliced(self, splices: Iterable[Splice]) -> Document:
        if self.text.encode(self.encoding) != self.data:
            raise EditError(f"{self.path} cannot be written back in {self.encoding} as it is. Save it as UTF-8.")
        pieces, done = [], 0
        for start, end, text in sorted(dict.fromkeys(splices), key=lambda splice: splice[:2]):
            if start < done:
                raise EditError(f"One value in {self.path.name} would have to change in two ways at once.")
            pieces += [self.text[done:start], text]
            done = end
        return Document(self.path, "".join([*pieces, self.text[done:]]).encode(self.encoding, "backslashreplace"))

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}

    @cached_property
    def calls(self) -> list[ast.Call]:
        calls = (node for node in self.parents if isinstance(node, ast.Call))
        return sorted(calls, key=lambda call: (call.lineno, call.col_offset))

    @cached_property
    def imports(self) -> list[ast.Import | ast.ImportFrom]:
        return [node for node in _statements(self.tree) if isinstance(node, ast.Import | ast.ImportFrom)]

    @cached_property
    def mentions(self) -> dict[str, list[ast.expr]]:
        """Each name and attribute that is read, by its last word."""
        found: dict[str, list[ast.expr]] = defaultdict(list)
        for node in self.parents:
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
                found[node.id if isinstance(node, ast.Name) else node.attr].append(node)
        return dict(found)

    @cached_property
    def bindings(self) -> dict[tuple[ast.AST, str], list[ast.AST]]:
        """The nodes that give each name of each scope a value. An attribute of `self` belongs to its class."""
        found: dict[tuple[ast.AST, str], list[ast.AST]] = defaultdict(list)
        outer = {
            (next(self.scopes(node)), name): node
            for node in self.parents
            if isinstance(node, ast.Global | ast.Nonlocal)
            for name in node.names
        }
        for node in self.parents:
            if (name := bound_name(node)) is None:
                continue
            scopes = list(self.scopes(node))
            if isinstance(node, ast.Attribute):
                scopes = [scope for scope in scopes if isinstance(scope, ast.ClassDef)]
            elif statement := outer.get((scopes[0], name)):
                scopes = [self.tree] if isinstance(statement, ast.Global) else scopes[1:]
            if scopes:
                found[scopes[0], name].append(node)
        return dict(found)

    def scopes(self, node: ast.AST) -> Iterator[ast.AST]:
        """Yield the scopes about a node, the innermost first."""
        while node in self.parents:
            node = self.parents[node]
            if isinstance(node, SCOPES):
                yield node

    def _offset(self, line: int, column: int) -> int:
        start, end = self.line_starts[line - 1 : line + 1]
        return start + len(self.text[start : min(end, start + column)].encode()[:column].decode())  # columns are bytes


def bound_name(node: ast.AST) -> str | None:
    """Return the name to which a node gives a value, if it does."""
    match node:
        case ast.Name(id=name, ctx=ast.Store()) | ast.Attribute(value=ast.Name(id="self"), attr=name, ctx=ast.Store()):
            return name
        case ast.arg(arg=name) | ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.ClassDef(name=name):
            return name
        case ast.alias():
            return node.asname or node.name.partition(".")[0]
    return None


def _statements(node: ast.AST) -> Iterator[ast.AST]:
    for field in ("body", "handlers", "orelse", "finalbody", "cases"):
        for statement in getattr(node, field, ()):
            yield statement
            yield from _statements(statement)
