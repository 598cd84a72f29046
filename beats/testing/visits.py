"""Finds the visit to a beat that a cue fired in, or that another beat led to."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from itertools import accumulate
from operator import attrgetter

from beats.records import Cue
from beats.testing.index import TakeIndex, Visit

_START, _END = attrgetter("start"), attrgetter("end")
_EDGES = attrgetter("span.end", "span.start")


class Visits:
    """The visits to one beat.

    A run of a sequence that plays this beat is held to the visits of its own story, since what another cast or another
    attempt was doing is beside the point. Any other run, and gameplay, is compared with all of them.
    """

    def __init__(self, index: TakeIndex, visits: list[Visit]) -> None:
        self._index, self._name = index, visits[0].span.name
        self._players = index.sequences_around(visit.run for visit in visits)
        groups: defaultdict[int | None, list[Visit]] = defaultdict(list, {None: visits})
        for visit in visits:
            groups[index.story_of(visit.run)].append(visit)
        self._by_end = {story: sorted(group, key=_EDGES) for story, group in groups.items()}
        self._by_start = {story: sorted(group, key=_START) for story, group in groups.items()}
        # For each visit, this has the one that ends last of those that have begun by then.
        self._lasting_longest: dict[int | None, list[Visit]] = {
            story: list(accumulate(group, lambda one, other: max(other, one, key=_END)))
            for story, group in self._by_start.items()
        }

    def story_for(self, run: int | None) -> int | None:
        """Returns the story whose visits count for `run`, or None if they all do."""
        is_held = run is not None and not self._players.isdisjoint(self._index.sequences_around([run]))
        return self._index.story_of(run) if run is not None and is_held else None

    def include(self, cue: Cue) -> bool:
        """Says whether the cue fired in one of them."""
        if cue.beat == self._name:
            return True
        story, instant = self.story_for(cue.run), self._index.instant_of(cue)
        begun = bisect_right(self._by_start.get(story, []), instant, key=_START)
        if not begun:
            return False
        visit = self._lasting_longest[story][begun - 1]
        return instant < visit.end and not self._is_in_a_neighbour(cue, visit)

    def next_to_end(self, since: Visit) -> Visit | None:
        """Returns the first to end after `since` has begun."""
        visits = self._by_end.get(self.story_for(since.run), [])
        number = bisect_left(visits, (since.span.start, since.span.start), key=_EDGES)
        return visits[number] if number < len(visits) else None

    def _is_in_a_neighbour(self, cue: Cue, visit: Visit) -> bool:
        """Older takes do not order a beat's edges among the cues, so there the cue's own run has to tell."""
        if cue.run is None or visit.span.start_order is not None:
            return cue.run == visit.run
        lineage = self._index.lineages[cue.run]
        if visit.run not in lineage[1:]:
            return cue.run == visit.run
        inner = self._index.take.runs[lineage[lineage.index(visit.run) - 1]]
        return visit.span.kind != "nested" or inner.start != visit.span.start
