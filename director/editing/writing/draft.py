"""A draft is a program with changes that are not yet on disk."""

from __future__ import annotations

import ast
import math
from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from pathlib import Path
from typing import Any

from director.editing.errors import EditError, SharedError
from director.editing.reading.building import is_number
from director.editing.reading.calls import Call
from director.editing.reading.document import Document, Splice
from director.editing.reading.names import Expr
from director.editing.reading.outline import Outline
from director.editing.reading.values import Value, sharing, why_unwritable
from director.editing.writing.brackets import Brackets
from director.editing.writing.imports import spell
from director.editing.writing.literals import code_of


class Draft:
    """Each method changes `outline`. `agreed` holds the shared constants that may be changed, or is None for all."""

    def __init__(self, outline: Outline, agreed: Container[str] | None = ()) -> None:
        self.original = self.outline = outline
        self._agreed = agreed
        self._splices: dict[Document, list[Splice]] = defaultdict(list)
        self._touched: dict[Path, None] = {}

    @property
    def changes(self) -> dict[Path, tuple[bytes, bytes]]:
        """The bytes of each changed file, before and after."""
        before, after = self.original.program, self.outline.program
        pairs = {path: (before.document(path).data, after.document(path).data) for path in self._touched}
        return {path: pair for path, pair in pairs.items() if pair[0] != pair[1]}

    def require_accepted(self) -> None:
        """Raise the engine's own error if it refuses something that it did not refuse before."""
        for problem in Counter(self.outline.builder.problems) - Counter(self.original.builder.problems):
            raise EditError(problem)

    def set(self, path: str, new: Any) -> None:
        """Whoever names a constant itself means to change it everywhere, and so is not asked."""
        value = self.outline.value(path)
        constants = (each.path for part in self.outline.constants for each in part.values.values())
        self.write(value, new, asks=not any(f"{value.path}.".startswith(f"{each}.") for each in constants))
        self.apply()

    def write(self, value: Value, new: Any, *, asks: bool = True) -> None:
        """Note a new value for the next `apply`. Of a list, only the items that differ are written."""
        is_list = isinstance(new, list | tuple)
        if value.kind != "code" and _is_same(value.value, new):
            return
        if value.locked:
            raise EditError(f"{value.path} cannot be changed. {value.locked}")
        if value.choices and not is_list and new not in value.choices:
            raise EditError(f"{value.path} is one of {', '.join(value.choices)}, not {new!r}.")
        if is_list and value.parts and len(new) == len(value.parts):
            for part, item in zip(value.parts, new, strict=True):
                self.write(part, item, asks=asks)
            return
        if is_list and value.expr and isinstance(value.expr.node, ast.Call):
            raise EditError(f"{value.path} has {len(value.parts)} numbers, not {len(new)}.")
        site, old = value.site, value.site.code if value.is_written else ""
        code = self.name(site, "beats.forever") if new == math.inf else code_of(new, old, self.quote(site))
        if value.call is not None and not value.is_written:
            self.add_keyword(value.call, value.name, code)
        else:
            self.change(site, [site.document.replacing(site.node, code)], asks=asks)

    def add_keyword(self, call: Call, name: str, code: str, *, starts_a_line: bool = False) -> None:
        brackets = Brackets(call.expr.document, call.expr.node)
        self.change(call.expr, brackets.insert(len(brackets.items), f"{name}={code}", starts_a_line=starts_a_line))

    def name(self, near: Expr, dotted: str) -> str:
        """Return what the file calls one of the engine's names. The next `apply` imports it if need be."""
        code, splices = spell(self.outline.names, near.document, near.node, dotted)
        self._splices[near.document] += splices
        return code

    def quote(self, near: Expr) -> str:
        """Return the quotation mark that the file mostly uses."""
        text = near.document.text
        return "'" if text.count("('") > text.count('("') else '"'

    def change(self, site: Expr, splices: Iterable[Splice], *, asks: bool = True) -> None:
        """Note changes within `site` for the next `apply`, unless it may not be changed."""
        if reason := why_unwritable(site):
            raise EditError(reason)
        if asks and self._agreed is not None and (shared := sharing(self.outline.names, site)):
            definition, places = shared
            if definition.name not in self._agreed:
                raise SharedError(definition.name, places)
        self._splices[site.document] += splices

    def apply(self) -> None:
        program, pending, self._splices = self.outline.program, self._splices, defaultdict(list)
        for document, splices in pending.items():
            program = program.with_document(document.spliced(splices))
            self._touched[document.path] = None
        if pending:
            self.outline = Outline(program)


def _is_same(old: Any, new: Any) -> bool:
    if isinstance(old, list | tuple) and isinstance(new, list | tuple):
        return len(old) == len(new) and all(map(_is_same, old, new))
    return old == new and is_number(old) == is_number(new)
