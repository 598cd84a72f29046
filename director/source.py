"""Turns the SOURCE of a command, with its options, into a take and its scene."""

import os
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from beats import RATE, Clip, DirectorError, Scene, SceneError, Take, UnknownNameError, find_scene, load_take, record
from beats.simulation.lookup import installed_scene, installed_scene_names
from beats.simulation.simulation import why_none_completed
from director.host.takes import is_of_a_game
from director.terminal import progress_bar, warn
from media import Keys, Library, load_library


@dataclass
class Source:
    """Nothing is loaded or simulated until `scene`, `clips` or `take` is read."""

    name: str
    seed: int | None = None
    pilot: str | None = None
    seconds: float | None = None
    media: Path | None = None
    scene_file: Path | None = None
    answers: list[str] | None = None  # to the choices, in order

    def __post_init__(self) -> None:
        given = {
            "--seed": self.seed,
            "--pilot": self.pilot,
            "--seconds": self.seconds,
            "--answer": self.answers or None,
        }
        for option, value in given.items():
            if self.is_take and value is not None:
                raise DirectorError(f"{self.name} is a take, which is not simulated again, so {option} does not apply.")
        if self.scene_file is not None and not self.is_take:
            raise DirectorError(f"--scene supplies the scene for a take, but {self.name} is a scene already.")

    def with_take(self, take: Take) -> "Source":
        """Return a copy that loads its scene afresh and uses `take`, whatever a file now holds."""
        fresh = replace(self)
        fresh.is_take, fresh.take, fresh._saved = self.is_take, take, take
        take.derive_with(fresh.scene.derived)
        return fresh

    def arguments(self) -> list[str]:
        """Return the command-line arguments that describe this source."""
        given = {"--seed": self.seed, "--pilot": self.pilot, "--media": self.media, "--scene": self.scene_file}
        options = [*given.items(), *(("--answer", text) for text in self.answers or ())]
        return [self.name, *(str(word) for option in options if option[1] is not None for word in option)]

    @cached_property
    def is_take(self) -> bool:
        suffix = Path(self.name).suffix.lower()
        if suffix == ".py" or self.name in installed_scene_names():
            return False
        return suffix == ".take" or os.path.isfile(self.name)  # noqa: PTH113, as a name may be too long

    @property
    def is_take_of_a_game(self) -> bool:
        return self.is_take and is_of_a_game(self._saved)

    @property
    def is_take_of_a_sequencer(self) -> bool:
        """Whether a host game recorded it by itself. A scene's take always has the controls."""
        if not self.is_take or self.scene_file is not None or self._saved.scene in installed_scene_names():
            return False
        return not self.is_take_of_a_game and not any(name.startswith("input.") for name in self._saved.stored)

    @cached_property
    def scene(self) -> Scene:
        """The loaded scene. If the source is a take, this also adds the scene's derived channels to it."""
        if not self.is_take:
            return find_scene(self.name)
        wanted = self._saved.scene
        if self.is_take_of_a_game:
            raise SceneError(
                f"{self.name} is a take of a game, which only that game can draw or check. Add --game FILE."
            )
        if self.scene_file is None and wanted not in installed_scene_names():
            raise SceneError(
                f"{self.name} is a take of the scene {wanted!r}, which is not installed. Add --scene FILE."
            )
        scene = installed_scene(wanted) if self.scene_file is None else find_scene(self.scene_file)
        if scene.name != wanted:
            raise SceneError(f"{self.name} is a take of the scene {wanted!r}, not of {scene.name!r}.")
        self._saved.derive_with(scene.derived)
        return scene

    @cached_property
    def clips(self) -> dict[str, Clip]:
        """The lengths of the clips, which a simulation needs."""
        return self.library.clips

    @cached_property
    def library(self) -> Library:
        """The scene's sounds and the manifest's clips, fetched and checked."""
        if self.is_take_of_a_sequencer:
            return load_library(manifest=self.media, reporter=progress_bar)
        keys = Keys.of(self.scene)
        library = load_library(
            self.scene.load("sounds"), self.media, keys=keys, story=self.scene.sequences, reporter=progress_bar
        )
        for key in dict.fromkeys(keys.lines) if library.lines else ():  # a scene with no lines yet is no mistake
            if key not in library.lines:
                warn(f"{UnknownNameError.among(library.lines, 'line', key)} Nothing is heard for it.")
        for difference in library.differences_from(self._saved) if self.is_take else ():
            warn(difference)
        return library

    @cached_property
    def _saved(self) -> Take:
        return load_take(self.name)

    @cached_property
    def take(self) -> Take:
        if self.is_take:
            if self.media is not None:
                _ = self.library  # a manifest is checked against the take even where nothing is played
            return self._saved
        scene, clips = self.scene, self.clips
        with progress_bar(f"Simulating {scene.name}", self.seconds and self.seconds * RATE) as progress:
            take = record(
                scene,
                self.seed or 0,
                pilot=self.pilot,
                seconds=self.seconds,
                clips=clips,
                answers=self.answers,
                progress=progress,
            )
        if self.seconds is None and (reason := why_none_completed(take)):
            warn(reason)
        return take
