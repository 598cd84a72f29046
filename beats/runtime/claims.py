"""A claim has one owner at a time. Gameplay asks `"truck.steering" in sequencer.claims` and stands back if so."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from beats.calls import Call
from beats.errors import ClaimError
from beats.runtime.notices import Notices

if TYPE_CHECKING:
    from beats.runtime.core import Core

Change = tuple[str, bool]  # a claim, and whether it was taken or given back


class ClaimTable:
    def __init__(self, core: Core) -> None:
        self.owners: dict[str, int] = {}  # run ids
        self.hooks: dict[str, list[tuple[Call, Call]]] = {}  # given back, taken
        self.told: dict[tuple[str, int], bool] = {}  # what each hook last heard
        self.notices = Notices(core, self._callbacks_for)
        self._core = core
        self._held_by: dict[int, dict[str, None]] = {}

    def are_free(self, names: Iterable[str]) -> bool:
        return self.owners.keys().isdisjoint(names)

    def require_free(self, names: Iterable[str], sequence: str, family: Collection[int]) -> None:
        """Raise an error if a run outside `family` holds any of `names`."""
        for name in names:
            owner = self.owners.get(name)
            if owner is not None and owner not in family:
                holder = self._core.playheads.get(owner)
                whose = repr(holder.sequence.name) if holder else "a run that is ending"
                raise ClaimError(
                    f"Sequence {sequence!r} claims {name!r}, which {whose} holds.\n"
                    f"  Write: start_if=lambda run: {name!r} not in run.sequencer.claims, or abort the owner first"
                )

    def hold_only(self, wanted: Mapping[int, Collection[str]]) -> None:
        """Replace each run's claims with the wanted names in one step, except those that an enclosing run holds."""
        for run, names in wanted.items():
            held = self._held_by.pop(run, {})
            for name in [name for name in held if name not in names]:
                del self.owners[name], held[name]
                self._note(name, run, is_taken=False)
            if held:
                self._held_by[run] = held
        for run, names in wanted.items():
            for name in names:
                if name not in self.owners:
                    self.owners[name] = run
                    self._held_by.setdefault(run, {})[name] = None
                    self._note(name, run, is_taken=True)

    def restore(self, owners: Mapping[str, int]) -> None:
        self.owners.clear()
        self.owners.update(owners)
        self._held_by = {}
        for name, run in owners.items():
            self._held_by.setdefault(run, {})[name] = None

    def hooks_behind(self) -> list[Call]:
        """Return a call for each hook whose last news is no longer true. Those that give back come first."""
        changes = sorted(((name, name in self.owners) for name in self.hooks), key=lambda change: change[1])
        return [callback for change in changes for callback in self._callbacks_for(change)]

    def _note(self, name: str, run: int, *, is_taken: bool) -> None:
        for ledger in self._core.ledgers:
            ledger.claim_changed(name, run, self._core.clock.tick, is_taken)
        if name in self.hooks:
            self.notices.post((name, is_taken), run)

    def _callbacks_for(self, change: Change) -> list[Call]:
        name, is_taken = change

        def telling(number: int) -> Call:
            def tell() -> None:
                if self.told[name, number] != is_taken:
                    self.told[name, number] = is_taken
                    self.hooks[name][number][is_taken]()

            return tell

        return [telling(number) for number in range(len(self.hooks.get(name, ())))]


class Claims:
    """The claims that are held now. A claim's name is `actor.part`, or any word."""

    def __init__(self, table: ClaimTable) -> None:
        self._table, self._owners = table, table.owners

    def __contains__(self, name: object) -> bool:
        return name in self._owners

    def __iter__(self) -> Iterator[str]:
        return iter(self._owners)

    def __len__(self) -> int:
        return len(self._owners)

    def watch(self, name: str, *, taken: Call, given_back: Call) -> None:
        """Call `taken()` when a run takes `name`, and `given_back()` however that run lets go of it."""
        hooks = self._table.hooks.setdefault(name, [])
        self._table.told[name, len(hooks)] = name in self._owners
        hooks.append((given_back, taken))
