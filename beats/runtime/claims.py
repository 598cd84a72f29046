"""Who owns what. Gameplay asks `"truck.steering" in sequencer.claims` and stands back while it is so."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from beats.errors import ClaimError
from beats.records import ClaimSpan
from beats.runtime.calls import Call, InOrder
from beats.runtime.state import SequencerState


class Claims:
    """The claims held now, by name: `actor.part`, or any word."""

    def __init__(self, state: SequencerState) -> None:
        self._hooks: dict[str, list[tuple[Call, Call]]] = {}
        self._due = InOrder()
        self.read(state)

    def read(self, state: SequencerState) -> None:
        self._state = state
        self._held = {span.name: span for span in state.claims if span.end is None}

    def __contains__(self, name: object) -> bool:
        return name in self._held

    def __iter__(self) -> Iterator[str]:
        return iter(self._held)

    def __len__(self) -> int:
        return len(self._held)

    def watch(self, name: str, *, taken: Call, given_back: Call) -> None:
        """Call `taken()` when a run takes `name`, and `given_back()` however that run lets go."""
        self._hooks.setdefault(name, []).append((taken, given_back))

    def are_free(self, names: Iterable[str]) -> bool:
        return not any(name in self._held for name in names)

    def require_free(self, names: Iterable[str], sequence: str, family: Collection[int]) -> None:
        """Refuse if a run outside `family` holds any of `names`."""
        for name in names:
            span = self._held.get(name)
            if span is not None and span.run not in family:
                raise ClaimError(
                    f"Sequence {sequence!r} claims {name!r}, which {self._state.runs[span.run].sequence!r} holds.\n"
                    f"  Write: start_if=lambda run: {name!r} not in run.sequencer.claims, or abort the owner first"
                )

    def hold_only(self, wanted: Mapping[int, Collection[str]]) -> None:
        """In one step, make these names all that each run holds, less any that a run around it holds already."""
        tick = self._state.tick
        for span in [span for span in self._held.values() if span.run in wanted and span.name not in wanted[span.run]]:
            span.end = tick
            del self._held[span.name]
            self._due.waiting += (given_back for _, given_back in self._hooks.get(span.name, ()))
        for run, names in wanted.items():
            for name in names:
                if name not in self._held:
                    self._held[name] = ClaimSpan(name, run, tick)
                    self._state.claims.append(self._held[name])
                    self._due.waiting += (taken for taken, _ in self._hooks.get(name, ()))
        self._due.call_waiting()
