"""Looks things up in a take, so that an assertion about one run costs no more in a take of thousands."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from beats.records import BeatSpan, ClaimSpan, Cue, cues_between, cues_by_run
from beats.takes.take import Take

Instant = tuple[int, float]  # a tick, and how many cues had already fired on it


class Visit(NamedTuple):
    """One time that a run played a beat. A run may come back to the same beat."""

    run: int
    span: BeatSpan

    @property
    def start(self) -> Instant:
        return self.span.start, self.span.start_order or 0

    @property
    def end(self) -> Instant:
        return self.span.end, math.inf if self.span.end_order is None else self.span.end_order


class TakeIndex:
    """A *story* is a run that is not nested, together with all the runs inside it. It has that run's number."""

    def __init__(self, take: Take) -> None:
        self.take = take
        self._built_at: object = None

    def refreshed(self) -> TakeIndex:
        """Builds the index if the take has grown, as a live one does."""
        take = self.take
        if self._built_at != (size := (take.ticks, len(take.runs), len(take.cues), len(take.claims))):
            self._built_at = size
            self._build()
        return self

    def story_of(self, run: int) -> int:
        return self.lineages[run][-1]

    def sequences_around(self, runs: Iterable[int | None]) -> set[str]:
        """Returns the sequences of these runs and of every run that they are nested in."""
        return {self.take.runs[each].sequence for run in runs if run is not None for each in self.lineages[run]}

    def cues_by_run(self, name: str) -> dict[int | None, list[Cue]]:
        if name not in self._cues:
            self._cues[name] = dict(cues_by_run(self.take.cues_named(name)))
        return self._cues[name]

    def fields_of(self, cue: str) -> set[str]:
        if cue not in self._fields:
            self._fields[cue] = {key for each in self.take.cues_named(cue) for key in each.data}
        return self._fields[cue]

    def instant_of(self, cue: Cue) -> Instant:
        if id(cue) not in self._instants:
            same_tick = cues_between(self.take.cues, cue.tick, cue.tick)
            self._instants |= {id(each): (each.tick, order) for order, each in enumerate(same_tick)}
        return self._instants[id(cue)]

    def _build(self) -> None:
        take = self.take
        self.beat_names, self.cue_names = dict.fromkeys(take.beat_names), dict.fromkeys(take.cue_names)
        self.sequence_names = dict.fromkeys([*take.log.beat_names, *(run.sequence for run in take.runs)])
        self.lineages: list[tuple[int, ...]] = []  # each run, its parent, and so on outward
        self.families: list[list[int]] = []  # each run and all those nested in it
        for number, run in enumerate(take.runs):
            self.lineages.append((number, *(() if run.parent is None else self.lineages[run.parent])))
            self.families.append([])
            for outer in self.lineages[number]:
                self.families[outer].append(number)
        self.claims: defaultdict[int, list[ClaimSpan]] = defaultdict(list)
        for claim in take.claims:
            self.claims[claim.run].append(claim)
        self._cues: dict[str, dict[int | None, list[Cue]]] = {}
        self._fields: dict[str, set[str]] = {}
        self._instants: dict[int, Instant] = {}
