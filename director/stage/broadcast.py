"""The media bus in a game that keeps its own loop, camera and OpenGL settings."""

from __future__ import annotations

from typing import TYPE_CHECKING

from panda3d.core import AsyncTask

from beats import RollingRecording, Sequencer, Take
from director.stage.audio_out import AudioOut
from director.stage.hud.banner import Banner
from director.stage.hud.comms import Comms
from director.stage.hud.cues import message_at
from director.stage.hud.dressing import Dressing
from director.stage.quiet import Quiet
from director.stage.skip_button import SkipButton
from director.stage.text.library_fonts import fonts_for, prepare_story
from media import Library, MediaError

if TYPE_CHECKING:
    from direct.showbase.ShowBase import ShowBase
    from direct.task.Task import Task

TASK_SORT = 45  # after the game's own tasks, and before Panda3D draws at 50
QUIET_CHECK_EVERY = 20  # frames
ROOT_SORT = 900  # among aspect2d's children: over the game's HUD, and under DirectGui's dialogs


class Broadcast:
    """Shows and plays a story as it goes: captions, voices, sounds and music, and the letterbox, fades and titles.

    library = load_library(manifest="media.toml")
    sequencer = Sequencer(story, clips=library.clips)
    Broadcast(base, sequencer, library)

    Given a sequencer, it keeps only the last few minutes. Give it a recording of your own to position sounds.
    Holding `skip_key` skips a skippable run. With a plain take, that needs the take's `sequencer` too.
    With `messages`, it also draws the `message` cues.
    """

    def __init__(
        self,
        base: ShowBase,
        source: Sequencer | RollingRecording | Take,
        library: Library,
        listener: str = "camera",
        *,
        skip_key: str | None = "enter",
        sequencer: Sequencer | None = None,
        messages: bool = False,
    ) -> None:
        self._base, self._listener, self._library = base, listener, library
        sequencer = source if isinstance(source, Sequencer) else getattr(source, "sequencer", sequencer)
        self._skip = SkipButton(base, sequencer, skip_key) if sequencer and skip_key else None
        self._source = RollingRecording(source) if isinstance(source, Sequencer) else source
        self._owns_source, self._ticks_dropped = self._source is not source, 0
        self._pieces_seen = self.take, len(self.take.pieces)
        try:
            library.music.add(self.take.pieces)
        except MediaError:
            self._stop_recording()
            raise
        self.audio = AudioOut(library)
        # Drawn in the order of the scene graph, and so after the game's own HUD, which a fade must cover.
        self._root = base.aspect2d.attach_new_node("broadcast", ROOT_SORT)
        self._root.set_bin("unsorted", 0, 1)
        self.dressing = Dressing(self._root)
        if self._skip:
            self.dressing.skip_button = self._skip.name
        self.comms = Comms(self._root, library)
        self.banner = Banner(self._root) if messages else None
        self._sequencer, self._quiet, self._frames = sequencer, Quiet(self.take, library), 0
        self._task = base.taskMgr.add(self._follow, "broadcast", sort=TASK_SORT)
        self._is_asleep = False
        if sequencer is not None:
            prepare_story(fonts_for(library), sequencer.sequences.values())
            sequencer.on_any(self._wake)
            sequencer.on_restore(self._wake)

    @property
    def take(self) -> Take:
        return self._source if isinstance(self._source, Take) else self._source.take

    def close(self) -> None:
        self._stop_recording()
        self._task.remove()
        self._is_asleep = False
        if self._sequencer is not None:
            self._sequencer.off(None, self._wake)
        self.audio.close()
        self._root.remove_node()

    def _stop_recording(self) -> None:
        if self._owns_source and isinstance(self._source, RollingRecording):
            self._source.stop()
            self._owns_source = False

    def _follow(self, task: Task) -> int:
        if self._skip:
            self._skip.poll()
        take, window = self.take, self._base.win
        if isinstance(self._source, RollingRecording) and self._source.ticks_dropped != self._ticks_dropped:
            self.audio.renumber(self._ticks_dropped - self._source.ticks_dropped)
            self._ticks_dropped = self._source.ticks_dropped
        if self._pieces_seen != (seen := (take, len(take.pieces))):
            self._pieces_seen = seen
            self._library.music.add(take.pieces, in_background=True)
        if take.stored:  # nothing is, until the first advance
            self.audio.update(take, take.ticks - 1, listener=self._listener)
            if window is not None:
                moment, aspect, pixels = take.at(take.ticks - 1), self._base.getAspectRatio(), window.get_y_size()
                self._root.set_scale(self._base.a2dTop)  # an upright window's aspect2d is more than 2 high
                self.dressing.draw(moment, aspect, max(pixels, 1), fonts_for(self._library))
                self.comms.draw(moment, aspect, pixels)
                if self.banner is not None:
                    self.banner.draw(moment, aspect, max(pixels, 1), fonts_for(self._library))
            if self._can_sleep(take):
                self._is_asleep = True
                self.audio.silence()
                return AsyncTask.DS_done
        return task.cont

    def _can_sleep(self, take: Take) -> bool:
        """With nothing to show or play, the task ends, and the next cue starts it again."""
        self._frames += 1
        if self._frames % QUIET_CHECK_EVERY or self._sequencer is None or not self.audio.is_silent:
            return False
        if self.banner is not None and message_at(take.at(take.ticks - 1)):
            return False
        if self._quiet.take is not take:
            self._quiet = Quiet(take, self._library)
        return not any(run.sequence.skippable for run in self._sequencer.runs) and self._quiet.is_reached()

    def _wake(self, cue: object = None) -> None:
        if self._is_asleep:
            self._is_asleep = False
            self._task = self._base.taskMgr.add(self._follow, "broadcast", sort=TASK_SORT)
