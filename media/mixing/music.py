"""The music that a take's `music` cues ask for."""

from itertools import zip_longest

import numpy as np

from beats.clock import RATE
from beats.story.cues import MUSIC
from beats.story.music import LONGEST_FADE, LOUDEST, QUIETEST
from beats.takes.lasting import Change, Lasting, number
from beats.takes.take import Take
from media.clips.library import Library
from media.pcm import PER_TICK, SAMPLE_RATE, Samples, from_db

END_FADE = 0.6  # s in which a run's music dies away, and what it covered comes back
JUMP_FADE = 0.03  # s, at a pause or a restore
SHORTEST_FADE = 0.005  # s; any shorter would click


class MusicTrack:
    """Music goes by the viewer's time, so slow motion does not change it."""

    def __init__(self, take: Take, library: Library) -> None:
        self._lasting, self._pieces = Lasting(take, MUSIC), library.music

    def window(self, start: int, stop: int) -> Samples | None:
        """Return ticks `start` up to `stop` as (left, right) × samples, or None if no music is heard in them."""
        changes, mixed = self._lasting.between(start - LONGEST_FADE * RATE, stop - 1), None
        for change, following in zip_longest(changes, changes[1:]):
            if following is not None and following.tick * PER_TICK + _fade_of(following) <= start * PER_TICK:
                continue
            if change.cue is None or (piece := self._pieces.samples(change.cue.data.get("key", MUSIC))) is None:
                continue
            first, length = (start - change.origin) * PER_TICK, (stop - start) * PER_TICK
            first = first % len(piece) if change.cue.data.get("loop") else first
            if following is None and _is_steady(change, start) and 0 <= first <= len(piece) - length:
                gain = np.float32(from_db(number(change.cue, "gain", 0.0, QUIETEST, LOUDEST)))
                part = piece[first : first + length].T * gain
                return part if mixed is None else mixed + part
            now = np.arange(start * PER_TICK, stop * PER_TICK)
            until = now if following is None else np.minimum(now, following.tick * PER_TICK)
            gains = ((until - change.tick * PER_TICK) / _fade_of(change)).clip(0, 1)
            if following is not None:
                gains *= (1 - (now - until) / _fade_of(following)).clip(0, 1)
            gains *= from_db(number(change.cue, "gain", 0.0, QUIETEST, LOUDEST))
            if change.cause == "jump" and (asked := number(change.cue, "fade", 0.0)):  # It may still be fading in.
                gains *= ((now - change.cue.tick * PER_TICK) / (asked * SAMPLE_RATE)).clip(0, 1)
            places = now - change.origin * PER_TICK
            if not change.cue.data.get("loop"):
                gains *= places < len(piece)
            part = piece.take(places % len(piece), axis=0).T * gains.astype(np.float32)
            mixed = part if mixed is None else mixed + part
        return mixed


def _is_steady(change: Change, tick: int) -> bool:
    """Say whether the piece has faded in by `tick`, so that a plain slice of it will do."""
    asked = number(change.cue, "fade", 0.0) * SAMPLE_RATE
    return (tick - change.tick) * PER_TICK >= max(_fade_of(change), asked)


def _fade_of(change: Change) -> float:
    """Return the samples over which `change` fades in, and what it replaces fades out."""
    asked = number(change.cue, "fade", 0.0, highest=LONGEST_FADE)
    seconds = {"cue": asked, "end": END_FADE, "jump": JUMP_FADE}[change.cause]
    return max(seconds, SHORTEST_FADE) * SAMPLE_RATE
