"""The sequences that a sequencer knows, and their instances. It forgets a one-off when that is over."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterator
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from beats.errors import UnknownNameError, authoring_error
from beats.runtime.instance import Instance
from beats.runtime.state import Standing
from beats.story.beat import COOLING_DOWN, IDLE
from beats.story.sequence import Sequence, require_no_exits
from beats.story.types import Cast

if TYPE_CHECKING:
    from beats.runtime.core import Core

RECENT_STANDINGS = 8  # one-offs that can still be asked about by name after the game has dropped them


class _Family:
    """The instances of one sequence that are not over."""

    def __init__(self) -> None:
        self.watcher: Instance | None = None
        self.by_cast: dict[frozenset[tuple[str, str]], Instance] = {}
        self.running: dict[Instance, None] = {}  # oldest first


class Roster:
    def __init__(self, core: Core) -> None:
        self.added: dict[str, Sequence] = {}
        self.named: dict[str, Sequence] = {}  # those, and the sequences inside them
        self.instances: dict[int, Instance] = {}
        self.waiting: dict[int, Instance] = {}  # those that may start by themselves
        self.next_number = 0
        self._core = core
        self._families: dict[Sequence, _Family] = {}
        self._cast_keys: dict[Instance, frozenset[tuple[str, str]]] = {}
        self._standings: WeakKeyDictionary[Sequence, Standing] = WeakKeyDictionary()  # for as long as the game can ask
        self._recent: OrderedDict[str, Standing] = OrderedDict()
        self._inherited: dict[str, Standing] = {}  # from a snapshot, of sequences that have not been seen since

    def add(self, sequence: Sequence) -> None:
        if not isinstance(sequence, Sequence):
            raise authoring_error(f"A sequencer takes sequences, not {sequence!r}.", "Sequencer(first, second)")
        if (known := self.added.get(sequence.name)) is sequence:
            return
        if known is not None:
            raise authoring_error(f"Two sequences are named {sequence.name!r}.", f'Sequence("{sequence.name}_2", ...)')
        require_no_exits(sequence)
        self._core.casting.check_early(sequence)
        self._core.log.learn([name for each in sequence.walk() for name in each.cue_names], keep=True)
        self.added[sequence.name] = self.named[sequence.name] = sequence
        for each in sequence.walk():
            self.named.setdefault(each.name, each)
            for ledger in self._core.ledgers:
                ledger.learn(each)
        self.watch(sequence)

    def watch(self, sequence: Sequence) -> None:
        if sequence.start_if is not None and self._family(sequence).watcher is None:
            self.note_state(self.enrol(sequence, is_watcher=True))

    def enrol(self, sequence: Sequence, number: int | None = None, *, is_watcher: bool = False) -> Instance:
        if number is None:
            number, self.next_number = self.next_number, self.next_number + 1
        instance = self.instances[number] = Instance(self._core, sequence, number, is_watcher=is_watcher)
        if is_watcher:
            self._family(sequence).watcher = instance
        return instance

    def instance_for(self, sequence: Sequence, cast: Cast) -> Instance | None:
        """Return the instance that a start with this cast would use, if there is one already."""
        if (family := self._families.get(sequence)) is None:
            return None
        watcher = family.watcher
        if (same := family.by_cast.get(frozenset(cast.items()))) is not None:
            return same
        return watcher if watcher and (watcher.is_resting or watcher.playhead.progress.cast == cast) else None

    def note_state(self, instance: Instance) -> None:
        family = self._family(instance.sequence)
        if instance.is_resting:
            family.running.pop(instance, None)
        else:
            family.running[instance] = None
        if instance.state in (IDLE, COOLING_DOWN):
            self.waiting[instance.number] = instance
        else:
            self.waiting.pop(instance.number, None)
        instance.standing.state = next(reversed(family.running), instance).beat_or_rest
        self.note_cast(instance)

    def note_cast(self, instance: Instance) -> None:
        progress = instance.playhead.progress
        if not instance.is_watcher and progress.parent is None:
            self._forget_cast(instance)
            cast = progress.cast if progress.id >= 0 else instance.cast or {}
            key = self._cast_keys[instance] = frozenset(cast.items())
            self._family(instance.sequence).by_cast[key] = instance

    def retire(self, instance: Instance) -> None:
        """The instance will not start again by itself."""
        if instance.is_watcher or self.instances.pop(instance.number, None) is None:
            return
        self.waiting.pop(instance.number, None)
        self._forget_cast(instance)
        family = self._family(instance.sequence)
        if not (family.watcher or family.by_cast or family.running):
            del self._families[instance.sequence]
        if instance.sequence.name not in self.named:
            self._remember(instance.sequence.name, instance.standing)
        instance.playhead.release()

    def running(self, sequence: Sequence) -> Iterator[Instance]:
        family = self._families.get(sequence)
        return iter(family.running if family else ())

    def standing(self, sequence: Sequence) -> Standing:
        if (standing := self._standings.get(sequence)) is None:
            standing = self._standings[sequence] = self._inherited.pop(sequence.name, Standing())
        return standing

    def standing_named(self, name: str) -> Standing:
        if sequence := self.named.get(name) or next((each for each in self._families if each.name == name), None):
            return self.standing(sequence)
        if (standing := self._recent.get(name) or self.standings().get(name)) is None:
            raise UnknownNameError.among([*self.named, *self.standings()], "sequence", name)
        self._remember(name, standing)  # so that a story that keeps asking keeps its answer
        return standing

    def standings(self) -> dict[str, Standing]:
        alive = {sequence.name: standing for sequence, standing in self._standings.items()}
        return self._inherited | alive | self._recent | {name: self.standing(each) for name, each in self.named.items()}

    def clear(self, standings: dict[str, Standing]) -> None:
        """Forget every instance, and take these as the sequences' histories."""
        self.instances, self.waiting, self._families, self._cast_keys = {}, {}, {}, {}
        self._standings, self._recent, self._inherited = WeakKeyDictionary(), OrderedDict(), standings

    def _family(self, sequence: Sequence) -> _Family:
        if (family := self._families.get(sequence)) is None:
            family = self._families[sequence] = _Family()
        return family

    def _forget_cast(self, instance: Instance) -> None:
        by_cast = self._family(instance.sequence).by_cast
        if (key := self._cast_keys.pop(instance, None)) is not None and by_cast.get(key) is instance:
            del by_cast[key]

    def _remember(self, name: str, standing: Standing) -> None:
        self._recent[name] = standing
        self._recent.move_to_end(name)
        if len(self._recent) > RECENT_STANDINGS:
            self._recent.popitem(last=False)
