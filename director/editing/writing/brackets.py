"""Adds, removes and moves the items between a pair of brackets, keeping the author's layout and comments.

Python's own syntax tree forgets commas and parentheses, so LibCST reads those.
"""

from __future__ import annotations

import ast
from bisect import bisect_right
from typing import Any, NamedTuple

from director.editing.errors import EditError
from director.editing.reading.document import LINE_END, Document, Splice

LONGEST_LINE = 120  # characters, beyond which a new item goes on a line of its own


class Item(NamedTuple):
    """Offsets in the document's text."""

    start: int
    end: int
    comma: int | None


class Brackets:
    def __init__(self, document: Document, node: ast.AST) -> None:
        self.document, self.node, self._text = document, node, document.text
        self._start, self._end = document.span(node)
        self.items, self._is_bare = self._read()

    def index(self, node: ast.AST) -> int:
        """Return the place of the item in which `node` lies."""
        return bisect_right([item.start for item in self.items], self.document.span(node)[0]) - 1

    def insert(self, index: int, code: str, *, starts_a_line: bool = False) -> list[Splice]:
        newline, items = self.document.newline, self.items
        if not items:
            return [Splice(self._end - 1, self._end - 1, code + "," * isinstance(self.node, ast.Tuple))]
        if index < len(items):
            item = items[index]
            if self._has_own_lines(item) or (self._starts_a_line(item) and self._is_column):
                at = self._comments_above(item)
                return [Splice(at, at, f"{self._indent(item)}{code},{newline}")]
            return [Splice(item.start, item.start, f"{code},{self._gap(item, code)}")]
        last = items[-1]
        comma = "" if last.comma is None else ","
        if self._has_own_lines(last):
            at = self._line_of(self._after(last))[1]
            return [
                Splice(last.end, last.end, "" if comma else ","),
                Splice(at, at, self._indent(last) + code + comma + newline),
            ]
        return [Splice(last.end, last.end, f",{self._gap(last, code, starts_a_line)}{code}")]

    def remove(self, index: int) -> list[Splice]:
        """A comment outside the item stays."""
        item, text, count = self.items[index], self._text, len(self.items)
        after = self._after(item)
        leaves_one = isinstance(self.node, ast.Tuple) and count == 2 and self.items[1 - index].comma is None
        extra = [Splice(self.items[1].end, self.items[1].end, ",")] if leaves_one else []
        if self._is_bare and count == 1:
            return [Splice(item.start, after, "()")]
        if self._has_own_lines(item) and not self._rest_of_line(after).strip():
            return [Splice(self._line_of(item.start)[0], self._line_of(after)[1]), *extra]
        if index + 1 < count and not text[after : self.items[index + 1].start].strip():
            return [Splice(item.start, self.items[index + 1].start), *extra]
        if index and item.comma is None and not text[self._after(before := self.items[index - 1]) : item.start].strip():
            is_needed = isinstance(self.node, ast.Tuple) and count == 2
            return [Splice(self._after(before) if is_needed else before.end, item.end)]
        rest = self._rest_of_line(after)
        return [Splice(item.start, after + len(rest) - len(rest.lstrip(" \t"))), *extra]

    def move(self, index: int, to: int) -> list[Splice]:
        """Items on lines of their own take their comments along. The commas stay where they are."""
        places = self.items[min(index, to) : max(index, to) + 1]
        moved = [*places[1:], places[0]] if index < to else [places[-1], *places[:-1]]
        pieces = self._pieces if all(map(self._has_own_lines, places)) else lambda item: [item[:2]]
        return [
            Splice(start, end, self._text[first:last])
            for place, item in zip(places, moved, strict=True)
            for (start, end), (first, last) in zip(pieces(place), pieces(item), strict=True)
        ]

    def _pieces(self, item: Item) -> list[tuple[int, int]]:
        after = self._after(item)
        return [(self._comments_above(item), item.end), (after, after + len(self._rest_of_line(after)))]

    @property
    def _is_column(self) -> bool:
        return len(self.items) > 1 + (not self._starts_a_line(self.items[0])) and all(
            map(self._starts_a_line, self.items[1:])
        )

    def _gap(self, beside: Item, code: str, starts_a_line: bool = False) -> str:
        start, end = self._line_of(beside.end)
        if self._is_bare or not (starts_a_line or self._is_column or end - start + len(code) + 1 > LONGEST_LINE):
            return " "
        return self.document.newline + self._indent(next(filter(self._starts_a_line, self.items), self.items[0]))

    def _indent(self, item: Item) -> str:
        before = self._text[self._line_of(item.start)[0] : item.start]
        return "".join(letter if letter == "\t" else " " for letter in before)

    def _after(self, item: Item) -> int:
        return item.end if item.comma is None else item.comma + 1

    def _line_of(self, offset: int) -> tuple[int, int]:
        starts = self.document.line_starts
        line = min(bisect_right(starts, offset), len(starts) - 1)
        return starts[line - 1], starts[line]

    def _rest_of_line(self, offset: int) -> str:
        return self._text[offset : self._line_of(offset)[1]].rstrip("\r\n")

    def _starts_a_line(self, item: Item) -> bool:
        line = self._line_of(item.start)[0]
        is_continued = self._text[max(line - 3, 0) : line].rstrip("\r\n").endswith("\\")
        return not (self._is_bare or is_continued or self._text[line : item.start].strip())

    def _has_own_lines(self, item: Item) -> bool:
        return self._starts_a_line(item) and self._rest_of_line(self._after(item)).strip()[:1] in ("", "#")

    def _comments_above(self, item: Item) -> int:
        """Return where the comment lines that lead up to an item begin."""
        index = self.items.index(item)
        start, floor = self._line_of(item.start)[0], self._after(self.items[index - 1]) if index else self._start
        while (above := self._line_of(start - 1)[0]) > floor and self._text[above:start].lstrip().startswith("#"):
            start = above
        return start

    def _read(self) -> tuple[list[Item], bool]:
        import libcst
        from libcst.metadata import MetadataWrapper, PositionProvider, WhitespaceInclusivePositionProvider

        code = self._text[self._start : self._end]
        try:
            module = libcst.parse_module(f"[{LINE_END.sub(chr(10), code)}]")  # in brackets it may span lines
        except libcst.ParserSyntaxError as error:
            raise EditError(f"The code at {self.document.place(self.node)} cannot be rearranged.") from error
        wrapper = MetadataWrapper(module, unsafe_skip_copy=True)
        tight, loose = wrapper.resolve(PositionProvider), wrapper.resolve(WhitespaceInclusivePositionProvider)
        starts = [self._start - 1, *(self._start + end.end() for end in LINE_END.finditer(code))]

        def offset(position: Any) -> int:
            return starts[position.line - 1] + position.column

        statement: Any = module.body[0]
        outer = statement.body[0].value
        is_bare = len(outer.elements) > 1 or isinstance(outer.elements[0].comma, libcst.Comma)
        inner = outer if is_bare else outer.elements[0].value
        items = []
        for each in inner.args if isinstance(inner, libcst.Call) else inner.elements:
            comma = offset(tight[each.comma].start) if isinstance(each.comma, libcst.Comma) else None
            items.append(Item(offset(tight[each].start), offset(loose[each.value].end), comma))
        return items, is_bare
