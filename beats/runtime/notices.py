"""Tells a game's listeners and hooks what has happened, in order, even when one of them causes more or raises."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from beats.runtime.agenda import Owner, step

if TYPE_CHECKING:
    from beats.runtime.core import Core


class Notice(NamedTuple):
    """One call that is waiting. `number` counts the callbacks for `event`, so a snapshot need hold no function."""

    event: Any
    number: int
    run: int | None  # the run to abort if the callback raises
    callback: Callable[[], object]


class Notices(Owner):
    def __init__(self, core: Core, callbacks_for: Callable[[Any], Sequence[Callable[[], object]]]) -> None:
        self.waiting: deque[Notice] = deque()
        self.is_delivering = False
        self._core, self._callbacks_for = core, callbacks_for
        self._blamed: int | None = None

    def post(self, event: Any, run: int | None) -> None:
        """Queue the event's callbacks. They are called once the steps that are pushed after this one are done."""
        for number, callback in enumerate(self._callbacks_for(event)):
            self.waiting.append(Notice(event, number, run, callback))
        if self.waiting:
            self._core.agenda.steps.append((Notices.begin_delivery, self, None))

    def resume(self, waiting: list[tuple[Any, int, int | None]], is_delivering: bool) -> None:
        """Take up what a snapshot had still to deliver."""
        self.waiting, self.is_delivering = deque(), is_delivering
        for event, number, run in waiting:
            self.waiting += (Notice(event, number, run, each) for each in self._callbacks_for(event)[number:][:1])

    @step
    def begin_delivery(self, _: None) -> None:
        if not self.is_delivering:
            self.is_delivering = True
            self.deliver(None)

    @step
    def deliver(self, _: None) -> None:
        self.is_delivering = bool(self.waiting)
        if self.waiting:
            notice = self.waiting.popleft()
            self._blamed = notice.run
            self._core.agenda.steps.append((Notices.deliver, self, None))
            self._core.agenda.call(notice.callback)

    def fail(self, error: Exception) -> None:
        if (playhead := self._core.playheads.get(self._blamed)) is not None:
            playhead.fail(error)
