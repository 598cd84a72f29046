"""The parts of a story as a tree: sequences hold beats, which hold cues, shots and acts, which hold keys."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from director.editing.reading.building import UNKNOWN
from director.editing.reading.calls import Call, Slot
from director.editing.reading.names import Expr
from director.editing.reading.values import Value

PartKind = Literal["sequence", "beat", "cue", "shot", "act", "track", "key", "answer", "constants"]


@dataclass(eq=False, repr=False)
class Part:
    kind: PartKind
    name: str
    path: str
    expr: Expr  # after following any names
    parent: Part | None = None
    call: Call | None = None
    built: Any = UNKNOWN  # the engine's object, made of as much as the source shows
    slot: Slot | None = None  # where it stands in a list
    entry: Slot | None = None  # where it, or its list, stands in a mapping
    values: dict[str, Value] = field(default_factory=dict)
    children: list[Part] = field(default_factory=list)

    def of_kind(self, kind: PartKind) -> list[Part]:
        return [child for child in self.children if child.kind == kind]

    def walk(self) -> Iterator[Part]:
        yield self
        for child in self.children:
            yield from child.walk()

    def within(self, kind: PartKind) -> Part | None:
        """Return this part or the nearest above it, of that kind."""
        return self if self.kind == kind else self.parent and self.parent.within(kind)

    def get(self, name: str, default: Any = None) -> Any:
        """Return one of its values, if the source shows what it is."""
        value = self.values.get(name)
        return default if value is None or value.value is None else value.value

    def __repr__(self) -> str:
        return f"<{self.kind} {self.path}>"
