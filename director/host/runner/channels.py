"""Gathers the channels of a game's take, from its camera, its actors, its story and its sound."""

from typing import Any

import numpy as np

from beats.arrays import Array
from director.camera.view import View
from director.host.history.recorder import Recorder
from director.host.runner.actors import Actors
from director.host.runner.axes import view_of
from director.host.runner.drawing import main_camera
from director.host.runner.soundtrack import Soundtrack
from director.host.runner.story import Story
from media.pcm import SOUND


class Channels:
    def __init__(self, recorder: Recorder, story: Story) -> None:
        self.actors, self.soundtrack = Actors(recorder), Soundtrack()
        self._story, self._screens = story, recorder.screens
        self._camera: tuple[object, Any] = None, None  # the main one, with the screens for which it was found
        self._views: list[View | None] = []  # of each frame since the rows were last taken
        self._first = 0  # the tick of the first of those

    def note_frame(self, base: Any, tick: int) -> None:
        for feed in self._story.feeds:
            self.actors.add_all(feed.sequencer.actors, tick)
        if tick == 0:
            self.actors.find_in_game(base, tick)
        self.actors.sample(base.render)
        self.soundtrack.note_frame()
        if self._screens.last is not self._camera[0]:
            self._camera = self._screens.last, main_camera(base)
        self._views.append(view_of(self._camera[1], base.render))

    def take_rows(self) -> dict[str, tuple[int, Array]]:
        """For each channel, a first tick and the rows that are new from there on."""
        rows = dict(self._story.take_rows()) | dict(self.actors.take_rows())
        views, self._views = self._views, []
        if views and None not in views:
            for field in ("position", "hpr", "fov"):
                rows[f"camera.{field}"] = self._first, np.array([getattr(view, field) for view in views], np.float32)
        if views and (sound := self.soundtrack.take_rows()):
            rows[SOUND] = sound
        self._first += len(views)
        return rows
