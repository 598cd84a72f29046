"""Chooses the tick that best shows each beat, judging from its cues alone."""

import math
from collections import Counter

from beats import RATE, Cue, Take
from beats.records import BeatSpan, cues_between
from beats.story.cues import ENGINE_CUES, FADE, LETTERBOX, MUSIC, SKIP_OFFER

# These cues show nothing happening.
BOOKKEEPING = {*ENGINE_CUES, "marker", "transmission", "message", "prompt", MUSIC, LETTERBOX, SKIP_OFFER, FADE}
LINGER = 0.15  # of the beat's length, after the cue, so that its effect has opened out
SHORTEST_LINGER, LONGEST_LINGER = 0.25, 0.5  # s
ALIKE = 0.5  # s, within which two moments look the same


def telling_ticks(take: Take, run: int) -> list[int]:
    """Returns a tick inside each beat of the run: just after its most notable cue, or its middle if it has none."""
    ticks: list[int] = []
    for beat in reversed(take.runs[run].beats):
        latest = ticks[-1] - ALIKE * RATE if ticks else math.inf
        own = (cue for cue in cues_between(take.cues, beat.start, beat.end) if (cue.run, cue.beat) == (run, beat.name))
        ticks.append(min(_telling_tick(beat, list(filter(is_event, own)), latest), take.ticks - 1))
    return ticks[::-1]


def is_event(cue: Cue) -> bool:
    return not cue.skipped and cue.name not in BOOKKEEPING


def _telling_tick(beat: BeatSpan, events: list[Cue], latest: float) -> int:
    """It prefers a cue that shows by `latest`, then one with a position, a rare one and a late one."""
    last = max(beat.end - 1, beat.start)  # The tick `end` shows the next beat.
    if not events:
        return (beat.start + beat.end) // 2
    linger = round(min(max(LINGER * (beat.end - beat.start), SHORTEST_LINGER * RATE), LONGEST_LINGER * RATE))
    repeats = Counter(cue.name for cue in events)
    ranks = [(cue.tick + linger <= latest, "position" in cue.data, -repeats[cue.name], cue.tick) for cue in events]
    return min(max(ranks)[-1] + linger, last)
