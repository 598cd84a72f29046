"""Tells when a story has nothing left to show or play, so that a host game's idle frames can skip the work."""

from beats import RATE, Take
from beats.story.cues import MUSIC
from beats.takes.lasting import Lasting
from beats.takes.screen import ScreenState, ScreenTrack
from media import Library
from media.dialogue.radio import Radio

SETTLING = RATE  # ticks after the last cue or line in which a caption lingers and the sound device drains


class Quiet:
    """Follows a growing take. Once it has been `reached`, nothing is seen or heard until another cue or jump."""

    def __init__(self, take: Take, library: Library) -> None:
        self.take, self._library = take, library
        self._radio, self._screen, self._music = Radio(take, library), ScreenTrack(take), Lasting(take, MUSIC)

    def is_reached(self) -> bool:
        take, sounds = self.take, self._library.sounds
        now = take.ticks - 1
        if sounds.loops or any(each and now - each[-1].tick < SETTLING for each in (take.cues, take.log.jumps)):
            return False
        return not (
            self._radio.between(now - SETTLING, now + 1)
            or any(change.cue and change.cue.data.get("key") for change in self._music.between(now, now))
            or self._screen.at(now) != ScreenState(fade_colour=self._screen.at(now).fade_colour)
            or any(take.at(now).recent(each.cue, self._library.bank.longest_effect + 1) for each in sounds.effects)
        )
