"""The cues that have fired, and who hears of them."""

from collections.abc import Callable
from functools import partial

from beats.records import Cue
from beats.runtime.calls import InOrder

Listener = Callable[[Cue], object]


class CueLog:
    """Listeners hear every cue once and in order, even when one of them fires another or raises."""

    def __init__(self) -> None:
        self.cues: list[Cue] = []
        self._listeners: dict[str | None, list[Listener]] = {}
        self._unheard = InOrder()

    def listen(self, name: str | None, listener: Listener) -> None:
        self._listeners.setdefault(name, []).append(listener)

    def rewind(self, cues: list[Cue]) -> None:
        """Take `cues` as the past, which nobody hears again."""
        self.cues = list(cues)
        self._unheard.waiting.clear()

    def add(self, cue: Cue) -> None:
        """Its listeners hear it at the next `announce`."""
        self.cues.append(cue)
        for listener in (*self._listeners.get(cue.name, ()), *self._listeners.get(None, ())):
            self._unheard.waiting.append(partial(listener, cue))

    def announce(self) -> None:
        self._unheard.call_waiting()
