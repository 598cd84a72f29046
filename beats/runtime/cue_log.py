"""Fires cues: it records them, and tells those who listen."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from beats.records import Cue
from beats.runtime.notices import Notices
from beats.story.arguments import require_callable
from beats.story.cues import ENGINE_CUES, LASTING_CUES, STATE_CUES
from beats.story.spelling import require_known

if TYPE_CHECKING:
    from beats.runtime.core import Core

Listener = Callable[[Cue], object]
RECENT_CUES = 16
LASTING_OF_A_NAME = 4  # enough for a line that is speaking and those that wait for it
_HINT = "If gameplay emits it, list it in cues=[...]."


class RecentLog(NamedTuple):
    cues: list[Cue]  # oldest first


class CueLog:
    """It holds only the latest few cues, so that its memory does not grow. A take holds them all."""

    def __init__(self, core: Core, declared: Collection[str] | None) -> None:
        self.recent: deque[Cue] = deque(maxlen=RECENT_CUES)
        self.opening: list[Cue] = []  # those of tick 0, for a recording that begins in it
        self._lasting: dict[str, deque[Cue]] = {}
        self.states: dict[int | None, dict[str, Cue]] = {}  # the latest of each state cue, by run and name
        self.notices = Notices(core, self._callbacks_for)
        self._core = core
        self._listeners: dict[str | None, list[Listener]] = {}
        self._names = {*ENGINE_CUES, *(declared or ())}
        self._knows_every_name = declared is not None
        self._unconfirmed: set[str] = set()  # listened for, and not seen so far

    def listen(self, name: str | None, listener: Listener) -> None:
        require_callable(listener, "A listener")
        if name is not None and name not in self._names:
            playing = {cue for each in self._core.playheads.values() for cue in each.sequence.cue_names}
            require_known(name, self._names | playing, "cue", is_complete=self._knows_every_name, hint=_HINT)
            self._unconfirmed |= {name} - playing
        self._listeners.setdefault(name, []).append(listener)

    def stop_listening(self, name: str | None, listener: Listener) -> None:
        if listener in self._listeners.get(name, ()):
            self._listeners[name].remove(listener)
            if not self._listeners[name]:
                del self._listeners[name]
                self._unconfirmed -= {name}

    def has_listeners(self, name: str) -> bool:
        return name in self._listeners or None in self._listeners

    def learn(self, names: Collection[str], *, keep: bool) -> None:
        """A story has these cues. Refuse a listener that waits for a misspelling of one."""
        if keep:
            self._names.update(names)
        if self._unconfirmed:
            self._unconfirmed.difference_update(names)
            for name in sorted(self._unconfirmed):
                require_known(name, names, "cue", is_complete=False, hint=_HINT)

    def fire(self, cue: Cue) -> None:
        self.recent.append(cue)
        if not cue.tick:
            self.opening.append(cue)
        self._unconfirmed.discard(cue.name)
        if cue.name in STATE_CUES or (cue.name in LASTING_CUES and not cue.skipped):
            self._keep(cue)
        for ledger in self._core.ledgers:
            ledger.cue_fired(cue)
        if self.has_listeners(cue.name):
            self.notices.post(cue, cue.run)

    def lasting_cues(self) -> list[Cue]:
        """Return the cues that may still be heard or seen, oldest first."""
        groups = (*self._lasting.values(), *(each.values() for each in self.states.values()))
        return sorted((cue for cues in groups for cue in cues), key=lambda cue: cue.tick)

    def set_lasting(self, cues: Iterable[Cue]) -> None:
        self._lasting, self.states = {}, {}
        for cue in cues:
            self._keep(cue)

    def delay_lasting(self, ticks: int) -> None:
        self.set_lasting([replace(cue, tick=cue.tick + ticks) for cue in self.lasting_cues()])

    def silence(self, run: int) -> None:
        """The run was skipped, so its lines are over."""
        self.set_lasting([cue for cue in self.lasting_cues() if cue.run != run or cue.name in STATE_CUES])

    def _keep(self, cue: Cue) -> None:
        if cue.name not in STATE_CUES:
            self._lasting.setdefault(cue.name, deque(maxlen=LASTING_OF_A_NAME)).append(cue)
            return
        states = self.states.setdefault(cue.run, {})
        if cue.data.get("in_step") and cue.name in states:  # It counts its age from the cue that it replaces.
            cue = replace(cue, tick=states[cue.name].tick)
        states[cue.name] = cue

    def _callbacks_for(self, cue: Cue) -> list[Callable[[], object]]:
        return [partial(each, cue) for name in (cue.name, None) for each in self._listeners.get(name, ())]
