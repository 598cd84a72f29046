"""The spoken lines of any take. A game's take holds its own, since only the game has its library."""

from dataclasses import dataclass, field

import numpy as np

from beats import Cue, Take
from beats.story.cues import TRANSMISSION
from director.host.takes import is_of_a_game, spoken_in
from media import Library, Line, Radio, Transmission
from media.pcm import PER_TICK, SOUND, Samples, from_pcm16


def transmissions_in(take: Take, library: Library) -> list[Transmission]:
    if not is_of_a_game(take):
        return Radio(take, library).transmissions
    mix = take.stored.get(SOUND, np.zeros((0, PER_TICK, 2), np.int16))
    return [
        _Recorded(key, start, end, Cue(start, TRANSMISSION, data={"key": key}), Line(words, speaker), library, mix=mix)
        for start, end, key, speaker, words in spoken_in(take)
    ]


@dataclass(eq=False)
class _Recorded(Transmission):
    """It begins with its first word, and its sound is all that was heard meanwhile."""

    mix: np.ndarray = field(default_factory=lambda: np.zeros(0), repr=False)

    @property
    def samples(self) -> Samples:
        return from_pcm16(self.mix[self.start : self.end, :, 0].ravel())

    @property
    def caption_start(self) -> int:
        return self.start
