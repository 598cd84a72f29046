"""Stands in for Panda3D's audio managers, so that the game's own sounds run on its clock and go into the take."""

import math
import re
import sys
from typing import Any

import numpy as np
from direct.showbase.DirectObject import DirectObject
from direct.showbase.MessengerGlobal import messenger
from panda3d.core import AudioManager, AudioSound, Filename, LVector3f, MovieAudio, MovieTexture, PGItem

from director.host.patching import replace_method
from director.host.runner.sound_files import SoundFile, sound_file
from media.pcm import PER_TICK, SAMPLE_RATE, Samples

PAN_WIDTH = 0.85  # 1 would leave the far ear deaf
_STEPS = np.arange(PER_TICK)


class _LikePanda:
    """Takes Panda3D's two spellings, and keeps the value of each `set_NAME` for `get_NAME`."""

    settings: dict[str, Any]

    def __getattr__(self, name: str) -> Any:
        usual = re.sub(r"(?<=[a-z])(3d|[A-Z])", lambda match: f"_{match[1].lower()}", name)
        if usual != name:
            return getattr(self, usual)
        verb, _, setting = name.removeprefix("audio_3d_").partition("_")
        if verb == "set" and setting in self.settings:
            return lambda *given: self.settings.update({setting: given[0] if len(given) == 1 else given})
        if verb == "get" and setting in self.settings:
            return lambda: self.settings[setting]
        if name in ("configure_filters", "clear_cache", "uncache_sound", "update", "set_speaker_mix", "shutdown"):
            return lambda *_: True
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")


class Sound(_LikePanda):
    BAD, READY, PLAYING = AudioSound.BAD, AudioSound.READY, AudioSound.PLAYING

    def __init__(self, manager: "Manager", file: SoundFile | None, name: str, is_positional: bool) -> None:
        self.settings = {"volume": 1.0, "play_rate": 1.0, "loop_count": 1, "balance": 0.0, "priority": 0, "name": name}
        self.settings |= {"finished_event": "", "3d_min_distance": 1.0, "3d_max_distance": 1e9, "active": True}
        self.settings |= {"3d_attributes": (0.0,) * 6}
        self._manager, self._file, self._is_positional = manager, file, is_positional
        self._start = self._head = 0.0  # samples
        self._gains: Any = None

    def play(self) -> None:
        if self._file is not None and self.settings["active"]:
            self._head, self._start, self._gains = self._start, 0.0, None
            self._manager.begin(self)

    def stop(self) -> None:
        self._manager.playing.pop(self, None)

    def status(self) -> int:
        return self.PLAYING if self in self._manager.playing else self.READY

    def length(self) -> float:
        return self._file.seconds if self._file else 0.0

    def set_loop(self, loop: bool = True) -> None:
        self.settings["loop_count"] = 0 if loop else 1

    def get_loop(self) -> bool:
        return self.settings["loop_count"] == 0

    def set_time(self, seconds: float = 0.0) -> None:
        self._start = self._head = seconds * SAMPLE_RATE
        if self.status() == self.PLAYING:
            self._start = 0.0

    def get_time(self) -> float:
        return self._head / SAMPLE_RATE % self.length() if self.length() else 0.0

    def mix_into(self, mix: Samples) -> None:
        """Add one frame's worth."""
        assert self._file
        samples, rate = self._file.samples, max(self.settings["play_rate"], 0.0)
        end = len(samples) * (self.settings["loop_count"] or math.inf) if len(samples) else 0
        places = self._head + _STEPS * rate
        places = places[places < end]
        whole = places.astype(np.int64)
        block = samples.take(whole, axis=0, mode="wrap") if len(whole) else samples[:0]
        if rate != 1 and len(whole):
            block = block + (samples.take(whole + 1, axis=0, mode="wrap") - block) * (places - whole)[:, None]
        gains = self._heard_gains()
        before, self._gains = gains if self._gains is None else self._gains, gains
        mix[: len(block)] += block * (before + (gains - before) * (_STEPS[: len(block), None] / PER_TICK))
        self._head += PER_TICK * rate
        if self._head >= end:
            self.stop()
            if self.settings["finished_event"]:
                messenger.send(self.settings["finished_event"], [self])

    def _heard_gains(self) -> Any:
        """OpenAL's inverse distance law, which it applies to sounds of one channel."""
        manager = self._manager.settings
        gain = self.settings["volume"] * manager["volume"] * manager["active"]
        if not (self._is_positional and self._file and self._file.is_mono):
            return np.array([gain, gain])
        ear = manager["listener_attributes"]
        offset = LVector3f(*self.settings["3d_attributes"][:3]) - LVector3f(*ear[:3])
        nearest = max(self.settings["3d_min_distance"], 1e-6)
        distance = min(max(offset.length(), nearest), max(self.settings["3d_max_distance"], nearest))
        gain *= nearest / (nearest + manager["drop_off_factor"] * (distance - nearest))
        across = offset.normalized().dot(LVector3f(*ear[6:9]).cross(LVector3f(*ear[9:12])).normalized())
        return gain * np.sqrt(0.5 + 0.5 * PAN_WIDTH * np.array([-across, across]))


class Manager(_LikePanda):
    def __init__(self) -> None:
        self.settings = {"volume": 1.0, "active": True, "concurrent_sound_limit": 0, "cache_limit": 15}
        self.settings |= {"distance_factor": 1.0, "doppler_factor": 1.0, "drop_off_factor": 1.0}
        self.settings |= {"listener_attributes": (0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1)}
        self.playing: dict[Sound, None] = {}  # oldest first

    def is_valid(self) -> bool:
        return True

    def get_sound(self, source: Any, positional: bool = False, mode: int = 0) -> Sound:
        name = source.get_filename() if isinstance(source, MovieAudio) else Filename(source)
        file = sound_file(name)
        if file is None:
            print(f"The game's sound {str(name)!r} cannot be read, so it is silent.", file=sys.stderr)
        return Sound(self, file, name.get_basename(), positional)

    def get_null_sound(self) -> Sound:
        return Sound(self, None, "", False)

    def begin(self, sound: Sound) -> None:
        sound.stop()
        if self.settings["active"] or sound.get_loop():
            if limit := self.settings["concurrent_sound_limit"]:
                self.reduce_sounds_playing_to(limit - 1)
            self.playing[sound] = None

    def reduce_sounds_playing_to(self, count: int) -> None:
        while len(self.playing) > count:
            next(iter(self.playing)).stop()

    def stop_all_sounds(self) -> None:
        self.playing.clear()


class GameSounds:
    def __init__(self) -> None:
        self._managers: list[Manager] = []
        self._events = DirectObject()
        for name in ("create_AudioManager", "createAudioManager"):
            replace_method(AudioManager, name, staticmethod(self._new_manager))
        replace_method(PGItem, "set_sound", lambda _, event, sound: self._events.accept(event, lambda *_: sound.play()))
        replace_method(PGItem, "clear_sound", lambda _, event: self._events.ignore(event))
        replace_method(MovieTexture, "synchronize_to", lambda texture, _: texture.play())

    def mix_frame(self) -> Samples | None:
        """The next sixtieth of a second, as samples × (left, right). It is None while nothing plays."""
        playing = [sound for manager in self._managers for sound in manager.playing]
        if not playing:
            return None
        mix = np.zeros((PER_TICK, 2), np.float32)
        for sound in playing:
            sound.mix_into(mix)
        return mix

    def _new_manager(self) -> Manager:
        self._managers.append(Manager())
        return self._managers[-1]
