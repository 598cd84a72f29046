"""Story objects remember where the author wrote them, so that errors and editors can point there."""

from __future__ import annotations

import sys
from functools import lru_cache
from itertools import islice
from types import CodeType

_NOT_THE_AUTHOR = frozenset({"beats", "director", "media", "typing", "dataclasses", "copy"})


@lru_cache(maxsize=1024)
def _is_the_engine(module: str) -> bool:
    return module.partition(".")[0] in _NOT_THE_AUTHOR


class Source:
    """The call in the author's file that made a story object. Its position is looked up only when it is read."""

    __slots__ = ("_code", "_instruction")

    def __init__(self, code: CodeType, instruction: int) -> None:
        self._code, self._instruction = code, instruction

    @classmethod
    def here(cls) -> Source:
        """Return the innermost call that is in progress outside the engine."""
        frame = sys._getframe(1)
        while frame.f_back and _is_the_engine(frame.f_globals.get("__name__", "")):
            frame = frame.f_back
        return cls(frame.f_code, frame.f_lasti)

    @property
    def file(self) -> str:
        return self._code.co_filename

    @property
    def line(self) -> int:
        return self.span[0]

    @property
    def span(self) -> tuple[int, int, int, int]:
        """The call's first line, first column, last line and end column. Columns count UTF-8 bytes from 0."""
        line, last_line, column, end_column = next(islice(self._code.co_positions(), self._instruction // 2, None))
        return line or 0, column or 0, last_line or 0, end_column or 0

    def __deepcopy__(self, memo: object) -> Source:
        return self

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}"
