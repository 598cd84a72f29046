"""An edit is played before it is written, so that one which the story refuses never reaches the file."""

import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path

LAST_TRIAL = 20.0  # s for which closing the studio waits for one


class Trial:
    def __init__(self) -> None:
        self.drafts: Mapping[Path, bytes] = {}
        self._settle: Callable[[str | None], None] = lambda problem: None
        self._written: dict[Path, bytes] = {}  # and played already

    def begin(self, drafts: Mapping[Path, bytes], settle: Callable[[str | None], None]) -> None:
        self.drafts, self._settle = drafts, settle

    def end(self, problem: str | None) -> bool:
        """Have the drafts written, or refused with `problem`. Says whether the files now hold what was played."""
        drafts, self.drafts = self.drafts, {}
        if drafts:
            self._settle(problem)
            self._written |= drafts if problem is None else {}
        return all(_holds(file, data) for file, data in drafts.items())

    def see_through(self, poll: Callable[[], object]) -> None:
        """Call `poll` until the trial has ended, so that closing the studio loses no edit."""
        deadline = time.monotonic() + LAST_TRIAL
        while self.drafts and time.monotonic() < deadline:
            poll()
            time.sleep(0.02)

    def by_others(self, saved: Iterable[Path]) -> set[Path]:
        """Return those of the files that were saved with anything but what has just been played."""
        others = {file for file in saved if not (file in self._written and _holds(file, self._written[file]))}
        for file in others:
            self._written.pop(file, None)
        return others


def _holds(file: Path, data: bytes) -> bool:
    with suppress(OSError):
        return file.read_bytes() == data
    return False
