"""The contents of the timeline's lanes, computed once for each take."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from beats import Cue, Take
from beats.records import TICK_OF, BeatSpan, cues_between
from beats.story.cues import LINE_CUE, MENU_CUE, SHOT_CUE
from director.export.rows import pack_rows
from director.host.lines import transmissions_in
from media import Library

WITH_OWN_LANE = ("subject", SHOT_CUE, LINE_CUE, MENU_CUE, "transmission")
BETWEEN_CLAIMS = "   ·   "


class Span(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


Item = TypeVar("Item", bound=Span)


class Bar(NamedTuple):
    start: int
    end: int
    label: str


class ShotBar(NamedTuple):
    start: int
    end: int
    label: str
    beat: str | None
    blend: float  # s


class Lane(Generic[Item]):
    """A lane holds items that each last from a `start` to an `end`, stacked in rows where they overlap."""

    def __init__(self, items: Sequence[Item]) -> None:
        spans = [(item.start, item.end) for item in items]
        self.items, self.rows = items, pack_rows(spans)
        self.row_count = 1 + max(self.rows, default=0)
        self._table = np.column_stack([np.reshape(spans, (-1, 2)), self.rows])

    def in_view(self, first: float, last: float, grain: float) -> list[int]:
        """Return the visible items' indexes. Items that look alike at `grain` ticks count once, for speed."""
        seen = np.flatnonzero((self._table[:, 1] >= first) & (self._table[:, 0] <= last))
        looks = self._table[seen] // (grain, grain, 1)
        is_new = np.diff(looks, axis=0, prepend=np.nan) != 0
        return seen[is_new.any(axis=1)].tolist()

    def at(self, tick: float) -> list[tuple[Item, int]]:
        """Return the items that are active at `tick`, each with its row."""
        going = np.flatnonzero((self._table[:, 0] <= tick) & (tick < self._table[:, 1]))
        return [(self.items[index], self.rows[index]) for index in going.tolist()]


class Lanes:
    def __init__(self, take: Take, library: Library) -> None:
        self.take = take
        self.spoken = Lane(transmissions_in(take, library))
        self.runs = Lane(take.runs)
        self.story_cues = [cue for cue in take.cues if cue.run is not None and cue.name not in WITH_OWN_LANE]
        self.world_cues = [cue for cue in take.cues if cue.run is None and cue.name not in WITH_OWN_LANE]
        self.story_ticks = np.array([cue.tick for cue in self.story_cues], dtype=float)
        self.world_ticks = np.array([cue.tick for cue in self.world_cues], dtype=float)
        self.subjects = Lane(_subjects(take))
        self.shots = Lane(_shots(take))
        self.claims = Lane(_claims(take))
        edges = {tick for run in take.runs for beat in run.beats for tick in (beat.start, beat.end)}
        self.beat_stops = sorted({0, take.ticks - 1} | edges)
        self.cue_stops = sorted({cue.tick for cue in self.story_cues or self.world_cues})

    def story_cues_at(self, tick: int) -> Sequence[Cue]:
        return cues_between(self.story_cues, tick, tick)


def nearest_cue(cues: Sequence[Cue], tick: float, within: float) -> Cue | None:
    return min(cues_between(cues, tick - within, tick + within), key=lambda cue: abs(cue.tick - tick), default=None)


def latest_cue(cues: Sequence[Cue], tick: float) -> Cue | None:
    count = bisect_right(cues, tick, key=TICK_OF)
    return cues[count - 1] if count else None


def bounds_of(beat: BeatSpan) -> str:
    """Return a beat's time limits, such as `1.7–2.4 s`, or an empty string if its length is known in advance."""
    if beat.kind not in ("elastic", "gated"):
        return ""
    return f"{beat.at_least:.3g} s or more" if beat.at_most is None else f"{beat.at_least:.3g}–{beat.at_most:.3g} s"


def _subjects(take: Take) -> list[Bar]:
    changes = [(cue.tick, cue.data.get("actor")) for cue in take.cues_named("subject")]
    return [
        Bar(start, end, str(actor)) for (start, actor), (end, _) in pairwise([*changes, (take.ticks, None)]) if actor
    ]


def _shots(take: Take) -> list[ShotBar]:
    cuts = take.cues_named(SHOT_CUE)
    ends = [*(cue.tick for cue in cuts[1:]), take.ticks]
    return [
        ShotBar(
            cue.tick,
            end,
            f"{cue['kind']}  {', '.join(map(str, cue.data.get('subject', ())))}",
            cue.beat,
            cue.data.get("blend", 0),
        )
        for cue, end in zip(cuts, ends, strict=False)
        if cue.data.get("kind")
    ]


def _claims(take: Take) -> list[Bar]:
    """Return a bar for each claim. Claims that are held over the same ticks share a bar."""
    names: dict[tuple[int, int], list[str]] = {}
    for claim in take.claims:
        names.setdefault((claim.start, take.ticks if claim.end is None else claim.end), []).append(claim.name)
    return [Bar(*span, _by_actor(held)) for span, held in names.items()]


def _by_actor(claims: list[str]) -> str:
    """Group claims by actor: `truck.steering` and `truck.horn` become `truck: steering, horn`."""
    parts: dict[str, list[str]] = {}
    for actor, _, part in (claim.rpartition(".") for claim in claims):
        parts.setdefault(actor and f"{actor}: ", []).append(part)
    return BETWEEN_CLAIMS.join(actor + ", ".join(held) for actor, held in parts.items())
