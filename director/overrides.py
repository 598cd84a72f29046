"""Runs a story as it would be, with no change on disk: with edits that are not yet written, or down another branch."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

from beats import Sequence
from beats.story.lengths import Nested, Option


@dataclass(frozen=True)
class Overrides:
    drafts: Mapping[Path, bytes] = field(default_factory=dict)  # source that imports read in place of those files
    branches: Mapping[tuple[str, str], int] = field(default_factory=dict)  # the option that a sequence's beat takes

    @contextmanager
    def applied(self) -> Iterator[None]:
        """It changes the whole process, so it is for a process that does nothing else."""
        loader: Any = SourceFileLoader
        story: Any = Sequence
        get_data, get_code, make_sequence = loader.get_data, loader.get_code, story.__init__

        def get_drafted_data(importer: Any, path: str) -> bytes:
            return self.drafts.get(Path(path).resolve()) or get_data(importer, path)

        def get_drafted_code(importer: Any, name: str) -> CodeType | None:
            """The cached bytecode of a drafted file is neither read nor written."""
            if Path(importer.path).resolve() not in self.drafts:
                return get_code(importer, name)
            return importer.source_to_code(importer.get_data(importer.path), importer.path)

        def make_forced_sequence(sequence: Sequence[Any], *arguments: Any, **options: Any) -> None:
            make_sequence(sequence, *arguments, **options)
            self._force(sequence)

        if self.drafts:
            loader.get_data, loader.get_code = get_drafted_data, get_drafted_code
        if self.branches:
            story.__init__ = make_forced_sequence
        try:
            yield
        finally:
            story.__init__ = make_sequence
            if self.drafts:
                del loader.get_data, loader.get_code  # both are inherited

    def _force(self, sequence: Sequence[Any]) -> None:
        for beat in sequence.beats:
            taken = self.branches.get((sequence.name, beat.name))
            if taken is not None and type(beat.length) is Nested:
                options = (
                    Option(partial(_is, n == taken), each.sequence) for n, each in enumerate(beat.length.options)
                )
                beat.length = replace(beat.length, options=tuple(options))


def _is(truth: bool, run: object) -> bool:
    return truth
