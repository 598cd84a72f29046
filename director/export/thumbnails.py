"""The one moment that best tells each beat, judged from its cues alone."""

import math
from collections import Counter

from beats import RATE, Cue, Take
from beats.records import BeatSpan

BOOKKEEPING = frozenset({"subject", "recast", "marker", "transmission", "message"})  # cues that show nothing happening
LINGER = 0.15  # of the beat's length, after the cue, so that its effect has opened out
SHORTEST_LINGER, LONGEST_LINGER = 0.25, 0.5  # s
ALIKE = 0.5  # s, within which two moments look the same


def telling_ticks(take: Take, run: int) -> list[int]:
    """For each beat of the run: just after its most notable cue, or its middle if it has none."""
    events: dict[str | None, list[Cue]] = {}
    for cue in take.cues:
        if cue.run == run and is_event(cue):
            events.setdefault(cue.beat, []).append(cue)
    ticks: list[int] = []
    for beat in reversed(take.runs[run].beats):
        latest = ticks[-1] - ALIKE * RATE if ticks else math.inf
        ticks.append(min(_telling_tick(beat, events.get(beat.name, []), latest), take.ticks - 1))
    return ticks[::-1]


def is_event(cue: Cue) -> bool:
    return not cue.skipped and cue.name not in BOOKKEEPING


def _telling_tick(beat: BeatSpan, events: list[Cue], latest: float) -> int:
    """A cue that shows by `latest` comes first, then one with a place in the world, a rare one, and a late one."""
    if not events:
        return (beat.start + beat.end) // 2
    linger = round(min(max(LINGER * (beat.end - beat.start), SHORTEST_LINGER * RATE), LONGEST_LINGER * RATE))
    repeats = Counter(cue.name for cue in events)
    ranks = [(cue.tick + linger <= latest, "position" in cue.data, -repeats[cue.name], cue.tick) for cue in events]
    return max(ranks)[-1] + linger
