"""A scene in the studio. It is simulated in a worker process and drawn by our stage."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from direct.showbase.ShowBase import ShowBase

from beats import Moment, Simulation, Take, Verdict
from beats.simulation.simulation import LARGEST_SEED
from beats.tracebacks import describe_failure
from director.editing.reading.program import entry_file
from director.export.request import Request
from director.play.autosave import Autosave
from director.play.game_window import GameWindow
from director.play.preferences import Preferences
from director.source import Source
from director.stage import Stage, Viewpoint
from director.stage.audio_out import AudioOut
from director.stage.render.viewpoint import Vector
from director.studio.model.flight import simulation_at
from director.studio.overlays import Overlay, Plot, additions_of
from director.studio.productions.production import Lines, Played, Production, Rerun
from director.studio.reload.hot_reloader import HotReloader, Reloaded
from director.studio.reload.jobs import Packed, export_take
from director.studio.reload.worker import in_a_thread
from director.studio.ui.widgets import Box
from media import Library

REST = 0.25  # s after which a picture counts as still


class SceneProduction(Production):
    live_label = "Fly from here"
    covers_window = True
    has_quality = True
    _autosave: Autosave  # of the flight

    def __init__(
        self, base: ShowBase, audio: AudioOut, preferences: Preferences, source: Source, quality: str, tick: float
    ) -> None:
        self._base, self._audio, self._preferences, self._quality = base, audio, preferences, quality
        self.stage = self._new_stage(source, tick)
        self.game_window: GameWindow | None = None  # while flying
        self.reloader = HotReloader(source)
        self.entry = None if source.is_take else entry_file(source.name)
        self._replaying: Future[Simulation] | None = None
        self._took_off_at = 0
        self._box, self._rested = Box(0, 0, 1, 1), 0.0
        self._drawn_quality = self.stage.quality

    @property
    def source(self) -> Source:
        return self.reloader.source

    @property
    def take(self) -> Take:
        return self.source.take

    @property
    def library(self) -> Library:
        return self.source.library

    @property
    def files(self) -> frozenset[Path]:
        return self.reloader.files

    @property
    def verdicts(self) -> list[Verdict] | None:
        return self.reloader.verdicts

    @property
    def problem(self) -> str | None:
        return self.reloader.problem

    @problem.setter
    def problem(self, words: str | None) -> None:
        self.reloader.problem = words

    @property
    def activity(self) -> str:
        return "Replaying to the playhead…" if self._replaying else "Simulating…" if self.reloader.is_busy else ""

    def additions(self) -> tuple[list[Overlay], list[Plot]]:
        return additions_of(self.source.scene)

    def update(self, seconds: float, tick: float) -> Rerun | Played | None:
        if self.game_window is not None:
            return self._fly_frame(self.game_window, seconds)
        if self._replaying is None:
            old = self.source
            if reloaded := self.reloader.poll():
                self._adopt(reloaded, old, tick)
                return Rerun(old.take)
        elif self._replaying.done():
            replayed, self._replaying = self._replaying, None
            self._take_off(replayed.result())
        return None

    def reload(self) -> None:
        self.reloader.reload()

    def try_out(self, drafts: Mapping[Path, bytes], settle: Callable[[str | None], None]) -> None:
        self.reloader.try_out(drafts, settle)

    def follow_answers(self, answers: list[str]) -> None:
        self.reloader.change(answers=answers)

    def follow_branches(self, branches: Mapping[tuple[str, str], int]) -> None:
        self.branches = self.reloader.branches = branches
        self.reloader.change()

    def change_seed(self, typed: str) -> None:
        if typed.isdecimal() and float(typed) <= LARGEST_SEED:
            self.reloader.change(seed=int(typed))
        else:
            self.problem = f"A seed is a whole number from 0 to {LARGEST_SEED}, not {typed!r}."

    def go_live(self, tick: int) -> None:
        if not self.activity:
            scene, take = self.source.scene, self.source.take
            self._replaying = in_a_thread(lambda: simulation_at(scene, take, tick))

    def show(self, moment: Moment, box: Box, camera: str | Viewpoint, lines: Lines, *, has_hud: bool) -> None:
        stage, self._box = self.stage, box
        stage.viewport, stage.shows_hud = (int(box.left), int(box.top), int(box.width), int(box.height)), has_hud
        self._drawn_quality = stage.quality
        stage.show(moment, camera, lines=lines)

    def hold(self) -> None:
        self.stage.hold()

    def pace(self, seconds: float, *, has_moved: bool) -> bool:
        """Lower the resolution of a moving picture to hold the frame rate, and restore it when the picture is still."""
        self._rested = 0.0 if has_moved else self._rested + seconds
        if has_moved:
            self.stage.note_frame(seconds)
        elif self._rested > REST:
            self.stage.quality = replace(self.stage.quality, scale=1.0)
        return self.stage.quality != self._drawn_quality

    def project(self, point: Vector) -> tuple[float, float] | None:
        return self.stage.project(point)

    def ray(self, x: float, y: float) -> tuple[Vector, Vector]:
        view, box = self.stage.view, self._box
        right, forward, up = map(np.array, view.axes)
        direction = forward + (right * (2 * x - box.width) + up * (box.height - 2 * y)) / box.height * view.spread
        return view.eye, direction / np.linalg.norm(direction)

    def export_job(self, request: Request | Path) -> tuple[Any, ...]:
        return export_take, replace(self.source), Packed.of(self.take), request

    def close(self) -> None:
        self.reloader.close()
        if self.game_window is not None:
            self._autosave.close()

    def _adopt(self, reloaded: Reloaded, old: Source, tick: float) -> None:
        source = reloaded.source
        if source.library is not old.library:
            self._audio.use(source.library)
        self.stage.scene, self.stage.library = source.scene, source.library
        if reloaded.has_new_look:
            try:
                fresh = self._new_stage(source, tick)
            except Exception as error:  # the new take is still shown, with the old look
                self.problem = describe_failure(error)
            else:
                self.stage.close()
                self.stage = fresh

    def _new_stage(self, source: Source, tick: float) -> Stage:
        """Return a stage whose look has already drawn once, so that a broken look never replaces a good one."""
        with ExitStack() as on_failure:
            stage = Stage(self._base, source.scene, source.take, self._quality, source.library)
            on_failure.callback(stage.close)
            stage.show(source.take.at(tick))
            on_failure.pop_all()
        return stage

    def _take_off(self, simulation: Simulation) -> None:
        scene, snapshot = self.source.scene, simulation.snapshot()
        self._autosave = Autosave(self.source)
        self.game_window = GameWindow(
            self._base,
            lambda games_finished: Simulation.resume(scene, snapshot),
            self._preferences,
            leave_label="Back to the timeline",
        )
        self.stage.viewport, self.stage.shows_hud = None, True
        self.is_live, self._took_off_at = True, simulation.tick

    def _fly_frame(self, game_window: GameWindow, seconds: float) -> Played | None:
        try:
            game_window.frame(seconds, self.stage, self._audio)
            self._autosave.note(game_window.game.simulation.take)
            if not game_window.is_left:
                return None
        except Exception as error:  # a mistake in the scene's code ends the flight, which is still kept
            self.problem = describe_failure(error)
        game_window.close()
        self.game_window, self.is_live = None, False
        self.reloader.keep_flown(game_window.game.simulation.take)
        try:
            self._autosave.close()
        except Exception as error:
            self.problem = describe_failure(error)
        return Played(self._took_off_at, is_over=True)
