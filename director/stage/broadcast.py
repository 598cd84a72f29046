"""The media bus in a game that keeps its own loop, camera and OpenGL settings."""

from __future__ import annotations

from typing import TYPE_CHECKING

from beats import RollingRecording, Sequencer, Take
from director.stage.audio_out import AudioOut
from director.stage.hud.comms import Comms
from media import Library

if TYPE_CHECKING:
    from direct.showbase.ShowBase import ShowBase
    from direct.task.Task import Task

TASK_SORT = 45  # after the game's own tasks, and before Panda3D draws at 50


class Broadcast:
    """Shows and plays a story as it goes: the comms square, captions, voices and the cues' sounds.

    library = load_library(manifest="media.toml")
    sequencer = Sequencer(story, clips=library.clips)
    Broadcast(base, sequencer, library)

    Given a sequencer, it keeps only the last few minutes. Give it a recording of your own to position sounds.
    """

    def __init__(
        self, base: ShowBase, source: Sequencer | RollingRecording | Take, library: Library, listener: str = "camera"
    ) -> None:
        self.audio = AudioOut(library)
        self.comms = Comms(base.aspect2d, library)
        self._base, self._listener = base, listener
        self._source = RollingRecording(source) if isinstance(source, Sequencer) else source
        self._owns_source, self._ticks_dropped = self._source is not source, 0
        self._task = base.taskMgr.add(self._follow, "broadcast", sort=TASK_SORT)

    @property
    def take(self) -> Take:
        return self._source if isinstance(self._source, Take) else self._source.take

    def close(self) -> None:
        if self._owns_source and isinstance(self._source, RollingRecording):
            self._source.stop()
            self._owns_source = False
        self._task.remove()
        self.audio.close()
        self.comms.node.remove_node()

    def _follow(self, task: Task) -> int:
        take, window = self.take, self._base.win
        if isinstance(self._source, RollingRecording) and self._source.ticks_dropped != self._ticks_dropped:
            self.audio.renumber(self._ticks_dropped - self._source.ticks_dropped)
            self._ticks_dropped = self._source.ticks_dropped
        if take.stored:  # nothing is, until the first advance
            self.audio.update(take, take.ticks - 1, listener=self._listener)
            if window is not None:
                aspect = self._base.getAspectRatio()
                self.comms.node.set_scale(self._base.a2dTop)  # an upright window's aspect2d is more than 2 high
                self.comms.draw(take.at(take.ticks - 1), aspect, window.get_y_size())
        return task.cont
