"""The library: a scene's sounds, with a manifest's clips in place of its placeholders."""

from __future__ import annotations

import warnings
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from beats.errors import UnknownNameError
from beats.records import Clip
from beats.simulation.scene import Scene
from beats.story.cues import MUSIC, TRANSMISSION
from beats.story.dialogue.choices import texts_of
from beats.story.dialogue.lines import reading_time
from beats.story.lengths import ClipLength
from beats.story.sequence import Sequence
from beats.takes.take import Take
from media.clips.bank import Bank
from media.clips.decoded import DecodedClip
from media.clips.fetch import fetch, read_file
from media.clips.manifest import FONT_SUFFIXES, Entry, SuppliedModel, pop_font, pop_models, pop_speakers, read_manifest
from media.clips.pieces import Pieces
from media.errors import MediaError
from media.pcm import SAMPLE_RATE
from media.progress import Reporter, silently
from media.sounds import Effect, Line, Sounds


@dataclass(frozen=True)
class Keys:
    """A manifest's valid keys: spoken lines, and cues whose sound it replaces. A name in both means the line."""

    lines: Collection[str]
    cues: Collection[str]
    pieces: Collection[tuple[str, str]] = ()  # of music, each with the story's file that names it
    models: Collection[str] = ()

    @classmethod
    def of(cls, scene: Scene) -> Keys:
        sequences = [inner for sequence in scene.sequences for inner in sequence.walk()]
        beats = [beat for sequence in sequences for beat in sequence.beats]
        plans = [plan for sequence in sequences for plan in sequence.cue_plans]
        spoken = [plan.data.get("key") for plan in plans if plan.name == TRANSMISSION]
        timed = [beat.length.key for beat in beats if isinstance(beat.length, ClipLength)]
        lines = [*scene.clips, *timed, *(key for key in spoken if isinstance(key, str))]
        cues = [*scene.cues, *(plan.name for plan in plans if plan.name != TRANSMISSION)]
        return cls(lines, cues, [piece for sequence in sequences for piece in sequence.pieces], [*scene.models])


class Library:
    """Holds every line and sound by key. A simulation needs only `clips`."""

    def __init__(self, sounds: Sounds, supplied: Mapping[str, DecodedClip], font: Path | None = None) -> None:
        self.sounds = sounds
        self.lines = sounds.lines
        self.supplied = supplied  # what the manifest gave, by key
        self.font = font  # the manifest's, for captions and the HUD
        self.music = Pieces(sounds.music)
        self.speakers: dict[str, str] = {}  # the manifest's names for actors
        self.models: dict[str, SuppliedModel] = {}  # the manifest's, by the scene's names for them
        self._footage = dict(supplied)

    @cached_property
    def clips(self) -> dict[str, Clip]:
        """A line with only a speaker's name has no length of its own, so a `say` beat keeps its reading time."""
        return {
            key: line.clip or self.footage(key).clip
            for key, line in self.lines.items()
            if line.caption or line.clip or line.file or line.portrait or key in self.supplied
        }

    def caption(self, key: str, default: str) -> str:
        """Return the words of a line or an answer, in the manifest's language if it has them."""
        return (key in self.lines and self.lines[key].caption) or default

    @property
    def is_audible(self) -> bool:
        return bool(self.lines or self.sounds.effects or self.sounds.loops or self.music)

    @cached_property
    def bank(self) -> Bank:
        """The world's sounds, synthesised on first use."""
        return Bank(self.sounds)

    def footage(self, key: str) -> DecodedClip:
        """Return the clip for the line `key`, decoding it on first use."""
        if key not in self._footage:
            line = self.lines[key]
            if line.file is None:
                seconds = line.clip.seconds if line.clip else reading_time(line.caption)
                self._footage[key] = DecodedClip(np.zeros(round(seconds * SAMPLE_RATE), np.float32))
            else:
                self._footage[key] = read_file(Path(line.file))
        return self._footage[key]

    def prepare(self) -> Bank:
        """Do now all the work that would happen on first use, so that it cannot slow a frame of the game."""
        for key, line in self.lines.items():
            footage = self.footage(key)
            if footage.frames:
                footage.picture(0)
            elif line.portrait is not None:
                line.portrait(0.0, 0.0)
        self.music.prepare()
        return self.bank

    def differences_from(self, take: Take) -> list[str]:
        """Return a sentence for each clip that differs from the one that `take` was recorded with."""
        return [
            f"The clip {key!r} ({self.clips[key].seconds:.2f} s) is not the one that this take was recorded with "
            f"({stored.seconds:.2f} s). The take keeps its timing."
            for key, stored in take.log.clips.items()
            if key in self.clips and stored.hash and stored.hash != self.clips[key].hash
        ]


def load_library(
    sounds: Sounds | None = None,
    manifest: str | Path | None = None,
    *,
    keys: Keys | None = None,
    story: Iterable[Sequence] = (),
    reporter: Reporter = silently,
    refresh: bool = False,
) -> Library:
    """Fetch and check a manifest's clips, and put them in place of the placeholders in `sounds`.

    A key that neither `sounds` nor `keys` knows is refused. With neither, as in a host game, any key will do.
    The lines and answers of `story` are placeholders too.
    """
    if not isinstance(sounds, Sounds | None):
        raise MediaError(
            f"sounds= takes a media.Sounds, not a {type(sounds).__name__}.\n  Write: Sounds(effects=[...])"
        )
    entries = {} if manifest is None else read_manifest(Path(manifest))
    models = pop_models(entries, keys.models if keys else (), f"{manifest}")
    font = pop_font(entries)
    music = _pop_music(entries, sounds, keys, f"{manifest}")
    speakers = pop_speakers(entries)
    written = {key: Line(text) for sequence in story for key, text in texts_of(sequence)}
    if is_open := sounds is None and keys is None:
        keys = Keys(entries, [key for key, entry in entries.items() if entry.caption is None and entry.speaker is None])
    sounds, keys = sounds or Sounds(), keys or Keys((), ())
    sounds = replace(sounds, lines=written | {**sounds.lines})
    for key in entries.keys() - sounds.lines.keys() if is_open and written else ():
        if ": " in key:  # it may belong to a sequence that the game starts later
            warnings.warn(f"{manifest}: {UnknownNameError.among(written, 'line or answer', key)}", stacklevel=2)
    spoken, cues = [*sounds.lines, *keys.lines], [*(effect.cue for effect in sounds.effects), *keys.cues]
    for key, entry in entries.items():
        if key == "font" and key not in (*spoken, *cues):
            raise MediaError(f"{manifest}: the font must be the path of a {', '.join(FONT_SUFFIXES)} file.")
        if key not in spoken and key not in cues:
            raise MediaError(f"{manifest}: {UnknownNameError.among([*spoken, *cues], 'line or cue', key)}")
        if key not in spoken and (entry.clip is None or entry != Entry(entry.clip)):
            raise MediaError(f"{manifest}, key {key!r}: this is a cue's sound, which takes a clip and no text.")

    supplied = _fetch_all(entries, f"{manifest}", reporter, refresh)
    lines, effects = dict(sounds.lines), list(sounds.effects)
    for key, entry in entries.items():
        if key in spoken:
            lines[key] = _reworded(lines.get(key, Line()), entry, supplied.get(key))
        if key in supplied and key in cues and (is_open or key not in spoken):
            effects = _rebound(effects, key, supplied[key])
    library = Library(replace(sounds, lines=lines, effects=effects), supplied, font)
    library.speakers, library.models = speakers, models
    library.music.supplied = _fetch_all(music, f"{manifest}", reporter, refresh, as_music=True)
    library.music.add(keys.pieces)
    return library


def _pop_music(entries: dict[str, Entry], sounds: Sounds | None, keys: Keys | None, manifest: str) -> dict[str, Entry]:
    """Remove and return `music` and each `music.PIECE`. A scene with no music may use the name otherwise."""
    sounds, known = sounds or Sounds(), keys or Keys((), ())
    pieces = [*sounds.music, *(piece for piece, _ in known.pieces)]
    others = [*sounds.lines, *known.lines, *(effect.cue for effect in sounds.effects), *known.cues]
    if not pieces and MUSIC in others:
        return {}
    music = {key: entries.pop(key) for key in list(entries) if key.partition(".")[0] == MUSIC}
    for key, entry in music.items():
        piece = key.partition(".")[2]
        if entry.clip is None or entry != Entry(entry.clip):
            raise MediaError(f"{manifest}, key {key!r}: music takes a clip and no text.")
        if keys is not None and piece not in pieces and (piece or not pieces):
            raise MediaError(f"{manifest}: {UnknownNameError.among(pieces, 'piece of music', piece or key)}")
    return music


def _fetch_all(
    entries: Mapping[str, Entry], manifest: str, reporter: Reporter, refresh: bool, *, as_music: bool = False
) -> dict[str, DecodedClip]:
    supplied = {}
    for key, entry in entries.items():
        if entry.clip is not None:
            try:
                supplied[key] = fetch(entry.clip, key, reporter, refresh=refresh, as_music=as_music)
            except MediaError as error:
                raise MediaError(f"{manifest}, key {key!r}: {error}") from error
    return supplied


def _reworded(line: Line, entry: Entry, footage: DecodedClip | None) -> Line:
    if entry.caption is not None:
        line = replace(line, caption=entry.caption)
    if entry.speaker not in (None, line.speaker):
        line = replace(line, speaker=entry.speaker or "", call_sign="")
    return line if footage is None else replace(line, clip=footage.clip)


def _rebound(effects: list[Effect], cue: str, footage: DecodedClip) -> list[Effect]:
    """Give the cue's effects a new sound, keeping their reach and conditions. Simultaneous layers are merged."""

    def sound(_: np.random.Generator) -> np.ndarray:
        return footage.samples

    bound = {each.when: replace(each, sound=sound) for each in reversed(effects) if each.cue == cue}
    kept = [bound[None]] if None in bound else list(bound.values())
    return [each for each in effects if each.cue != cue] + (kept or [Effect(cue, sound)])
