"""All that the player would hear, frame by frame: the game's own sounds, and our voices, effects and music."""

from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from beats import Take
from beats.arrays import Array
from director.host.protocol import Spoken
from director.host.runner.sounds import GameSounds
from director.stage.audio_out import AudioOut
from media import Library, Mixer, Radio
from media.pcm import PER_TICK, Samples


class Heard(NamedTuple):
    """What one `AudioOut` played in one frame."""

    player: "Player"
    frame: int
    tick: int
    volume: float


class Player:
    def __init__(self, take: Take, library: Library, listener: str) -> None:
        self.mixer, self.radio = Mixer(take, library, listener), Radio(take, library)
        self.library = library
        self.tick = -1  # the last that was played


class Soundtrack:
    """Mixing waits for `take_rows`, since one long window costs far less than one for each frame."""

    def __init__(self) -> None:
        self._sounds = GameSounds()
        self._first = 0  # the frame that `_own` starts with
        self._own: list[Samples | None] = []
        self._heard: list[Heard] = []
        self._players: dict[AudioOut, Player] = {}
        self._lines: dict[object, tuple[int, Spoken]] = {}  # by transmission
        self._fresh_lines: dict[int, Spoken] = {}
        self._take_over_our_output()

    def note_frame(self) -> None:
        self._own.append(self._sounds.mix_frame())

    def take_rows(self) -> tuple[int, Array] | None:
        """The last frame is mixed again next time, when it is known what it leads into."""
        first, own, heard = self._first, self._own, self._heard
        if not own:
            return None
        self._first, self._own = first + len(own) - 1, own[-1:]
        self._heard = [each for each in heard if each.frame >= self._first]
        if not heard and all(each is None for each in own):
            return None
        mix = np.zeros((len(own), PER_TICK, 2), np.float32)
        for row, samples in enumerate(own):
            mix[row] = 0 if samples is None else samples
        ordered = sorted((each for each in heard if each.frame < first + len(own)), key=lambda each: id(each.player))
        for (player, _, volume), run in groupby(
            ordered, lambda each: (each.player, each.frame - each.tick, each.volume)
        ):
            frames = list(run)
            start, row = frames[0].tick, frames[0].frame - first
            count = frames[-1].tick + 1 - start
            mix[row : row + count] += player.mixer.window(start, start + count).reshape(count, PER_TICK, 2) * volume
            self._note_lines(player, start, start + count, frames[0].frame - start)
        rows = np.rint(mix.clip(-1, 1) * np.iinfo(np.int16).max).astype(np.int16)
        return (first, rows) if rows.any() else None

    def take_lines(self) -> dict[int, Spoken]:
        lines, self._fresh_lines = self._fresh_lines, {}
        return lines

    def _note_lines(self, player: Player, start: int, stop: int, shift: int) -> None:
        for line in player.radio.between(start, stop):
            if line.caption_start >= stop:
                continue
            begun = Spoken(max(line.caption_start, start) + shift, 0, line.key, line.speaker, line.caption)
            index, spoken = self._lines.get(line, (len(self._lines), begun))
            self._fresh_lines[index] = spoken._replace(end=min(line.end, stop) + shift)
            self._lines[line] = index, spoken

    def _play(self, output: AudioOut, take: Take, tick: float, speed: float = 1.0, listener: str = "camera") -> None:
        player, library = self._players.get(output), output._library
        if player is None or player.mixer.take is not take or player.library is not library:
            player = self._players[output] = Player(take, library, listener)
        if speed > 0 and int(tick) != player.tick and library.is_audible:
            frame, volume = self._first + len(self._own), 0.0 if output.muted else output.volume
            if player.tick < int(tick) - 1 and self._own:  # it was idle, and a cue may have fired on the tick before
                self._heard.append(Heard(player, frame - 1, int(tick) - 1, volume))
            player.tick = int(tick)
            self._heard.append(Heard(player, frame, player.tick, volume))

    def _take_over_our_output(self) -> None:
        def make(output: Any, library: Library, **_: object) -> None:
            output.volume, output.muted, output._library = 1.0, False, library

        replacements: dict[str, Any] = {
            "__init__": make,
            "use": lambda output, library: setattr(output, "_library", library),
            "update": lambda *arguments, **options: self._play(*arguments, **options),
        }
        for name in [name for name in vars(AudioOut) if not name.startswith("_")] + ["__init__"]:
            setattr(AudioOut, name, replacements.get(name, lambda *_: None))
