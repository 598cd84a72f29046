"""Runs the game's script, and holds it at the end of each frame while calls are answered."""

import os
import sys
import traceback
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NoReturn

from direct.showbase.ShowBase import ShowBase
from direct.task import Task
from panda3d.core import (
    ClockObject,
    RenderState,
    TexturePool,
    TransformState,
    load_prc_file_data,
)
from panda3d.direct import throw_new_frame

from beats.clock import RATE
from beats.records import plain
from beats.tracebacks import describe_failure
from director.camera.view import View
from director.host.history.recorder import Recorder
from director.host.history.rewind import Rewind
from director.host.modules import game_modules
from director.host.process import end_process_tree
from director.host.protocol import STARTING_PATIENCE, Answer, Ending, Input, Launch, Offsets, Picture, Update
from director.host.runner.actors import node_under
from director.host.runner.axes import is_y_up
from director.host.runner.channels import Channels
from director.host.runner.clock import Clock
from director.host.runner.drawing import Painter, looking_through
from director.host.runner.failures import Watchdog, ending_of
from director.host.runner.script import run_script
from director.host.runner.sound_files import opened_files
from director.host.runner.story import Story
from director.host.runner.window import Window

SETTINGS = """
audio-library-name null
loader-num-threads 0
ffmpeg-max-readahead-frames 0
print-pipe-types false
notify-level-device fatal
notify-level-egldisplay fatal
notify-level-x11display fatal
notify-level-text warning
notify-level-task fatal
"""
NO_SEQUENCER = "The game makes no sequencer, so no sequence can be started."
UPDATE_EVERY = 60  # frames; what is not yet sent is lost if the process crashes
START_WITHIN = 5 * RATE  # frames in which the game must make the sequence that is to be started
STATES_SWEPT = 2000  # render states that are checked for garbage in a frame, on average


class Session:
    """Each public method but `run` is a call that the other process can make."""

    def __init__(self, launch: Launch, receive: Callable[[], Any], send: Callable[[object], None]) -> None:
        self._launch, self._receive, self._send = launch, receive, send
        load_prc_file_data("director", SETTINGS)
        self._recorder = Recorder(round(launch.history * 1e6))
        self._clock, self._window = Clock(), Window(launch.size)
        self._painter, self._story = Painter(self._window, self._recorder), Story(launch.answers)
        self._channels = Channels(self._recorder, self._story)
        self._actors = self._channels.actors
        self._watchdog = Watchdog(launch.file, self._give_up)
        self._base: Any = None
        self._rewind: Rewind | None = None
        self._ticks = self._sent = 0
        self._until = 1  # the number of frames at which to stop and answer
        self._input: defaultdict[int, list[Input]] = defaultdict(list)
        self._unstarted, self._modules = launch.start, 0
        self._ending: Ending | None = None

    def run(self) -> NoReturn:
        self._take_over()
        self._watchdog.start(self._launch.patience * STARTING_PATIENCE, is_starting=True)
        try:
            run_script(self._launch)
            self._ending = ending_of(None, self._launch.file, self._ticks)
        except BaseException as error:
            self._ending = ending_of(error, self._launch.file, self._ticks)
            if os.environ.get("DIRECTOR_TRACEBACK"):
                traceback.print_exc()
        self._watchdog.stop()
        self._recorder.resources.is_listening = False
        if self._ticks:
            self._recorder.record()  # of the unfinished frame, so that what it changed is known
        while True:
            self._answer_calls()

    def advance(self, frames: int, inputs: Iterable[Input]) -> None:
        self._until = self._ticks + frames
        for event in inputs:
            self._input[event.tick].append(event)

    def draw(self, tick: float, view: View | None, has_hud: bool, moved: Offsets = ()) -> Picture:
        self._seek(tick)
        with self._actors.displaced(moved, self._base.render):
            return self._painter.draw(self._base, tick, view, has_hud)

    def pick(self, tick: float, view: View | None, x: float, y: float) -> str | None:
        self._seek(tick)
        with looking_through(self._base, view) as camera:
            found = node_under(camera, self._base.render, x, y) if camera else None
        if found is None:
            return None
        node = (self._rewind or self._recorder).node_of(found)
        self._return_to_present()
        return self._actors.follow(node, node.real.name.partition(".")[0])

    def follow(self, name: str) -> str:
        self._return_to_present()
        return self._actors.follow(self._actors.find(self._base, name), name.rpartition("/")[2])

    def evaluate(self, expression: str) -> Any:
        self._return_to_present()
        return plain(eval(expression, vars(sys.modules["__main__"])))

    def require_on_offer(self, answer: str) -> None:
        self._story.require_on_offer(answer)

    def call(self, function: Callable[..., Any], *arguments: Any) -> Any:
        self._return_to_present()
        return function(*arguments)

    def assets(self) -> list[str]:
        textures = [texture.get_fullpath() for texture in TexturePool.find_all_textures()]
        return [file.to_os_specific() for file in (*textures, *opened_files)]

    def _take_over(self) -> None:
        base_class: Any = ShowBase
        destroy, first_task = ShowBase.destroy, base_class._ShowBase__resetPrevTransform

        def open_frame(base: Any, task: Any) -> Any:
            if self._ticks == 0:  # no frame has ended yet, so `_begin_frame` has not run
                self._start_sequence()
            return first_task(base, task)

        base_class._ShowBase__resetPrevTransform = open_frame
        base_class._ShowBase__igLoop = lambda base, _: self._end_frame(base)
        base_class._ShowBase__garbageCollectStates = lambda *_: _sweep_states()
        base_class.destroy = lambda base: base.taskMgr.stop() if self._ticks else destroy(base)  # it may yet be drawn

    def _end_frame(self, base: Any) -> int:
        """It takes the place of the task that draws."""
        self._base = base
        try:
            self._record_frame(base)
            if self._ticks >= self._until:
                self._answer_calls()
            elif self._ticks - self._sent >= UPDATE_EVERY:
                self._send_update()
            self._return_to_present()
            self._painter.finish_frame()
        except Exception as error:  # which the game must not take for its own
            self._give_up(ending_of(error, self._launch.file, self._ticks), error)
        self._begin_frame()
        return Task.cont

    def _record_frame(self, base: Any) -> None:
        self._painter.open_new_buffers()
        had_widgets = bool(self._recorder.widgets)
        self._painter.cull_widgets(base)
        self._recorder.resources.is_listening = False
        self._watchdog.stop()
        if self._ticks == 0:
            self._recorder.add_root(base.render)
        self._recorder.record()
        if not had_widgets:
            self._painter.cull_widgets(base)
        self._story.note_frame()
        self._channels.note_frame(base, self._ticks)
        self._ticks += 1

    def _begin_frame(self) -> None:
        self._window.has_warped = False
        self._recorder.resources.is_listening = True
        self._clock.begin_frame(self._ticks)
        self._watchdog.start(self._launch.patience)
        for event in self._input.pop(self._ticks, ()):
            if event.kind == "take_over":
                self._story.answers = None
            elif event.kind == "answer":
                self._story.answer(event.key)
            else:
                self._window.deliver(event)
        if (unknown := self._story.answer_choices()) is not None:
            self._refuse(str(unknown))
        self._start_sequence()
        throw_new_frame()

    def _start_sequence(self) -> None:
        if self._unstarted is not None:
            unknown = self._story.start(self._unstarted)
            if unknown is None:
                self._unstarted = None
            elif self._ticks >= START_WITHIN:
                self._refuse(str(unknown) if self._story.feeds else NO_SEQUENCER)

    def _refuse(self, mistake: str) -> NoReturn:
        """The mistake is in what was asked for, so no line of the game is blamed for it."""
        self._give_up(Ending(mistake, is_refusal=True))

    def _answer_calls(self) -> None:
        """Answer the call that brought us here, and all that follow, until one asks for more frames."""
        answer = Answer()
        while True:
            self._send_update()
            self._send(answer)
            name, arguments = self._receive()
            try:
                answer = Answer(getattr(self, name)(*arguments))
            except Exception as error:
                answer = Answer(error=describe_failure(error))
                if os.environ.get("DIRECTOR_TRACEBACK"):
                    traceback.print_exc()
            if self._until > self._ticks and self._ending is None:
                return

    def _seek(self, tick: float) -> None:
        if tick == self._recorder.last:
            self._return_to_present()
            return
        self._clock.show(tick)
        self._rewind = self._rewind or Rewind(self._recorder)
        self._rewind.seek(tick)

    def _return_to_present(self) -> None:
        if self._rewind is not None:
            self._clock.show(self._recorder.last)
            self._rewind.close()
            self._rewind = None

    def _send_update(self) -> None:
        files = []
        if self._modules != len(sys.modules):
            self._modules = len(sys.modules)
            files = [Path(names["__file__"]) for names in game_modules()]
        recorder, window, self._sent = self._recorder, self._window, self._ticks
        self._send(
            Update(
                ticks=self._ticks,
                rows=self._channels.take_rows(),
                story=self._story.take_update(),
                spoken=self._channels.soundtrack.take_lines(),
                size=window.size if window.buffer else None,
                wanted_size=window.wanted_size,
                first_kept=recorder.first,
                history_size=recorder.size,
                notices=list(recorder.notices),
                warnings=list(window.warnings),
                holds_pointer=window.holds_pointer,
                is_y_up=is_y_up(),
                files=files,
                ending=self._ending,
            )
        )

    def _give_up(self, ending: Ending, error: Exception | None = None) -> NoReturn:
        """For an ending after which nothing more can be drawn."""
        self._ending = ending
        try:
            if error is not None and os.environ.get("DIRECTOR_TRACEBACK"):
                traceback.print_exception(error)
            self._send_update()
        finally:
            end_process_tree(os.getpid())
            os._exit(1)


def _sweep_states() -> int:
    """The history keeps many render states, and checking them all in each frame would slow the game as it went on."""
    TransformState.garbage_collect()
    if ClockObject.get_global_clock().frame_count % (1 + RenderState.get_num_states() // STATES_SWEPT) == 0:
        RenderState.garbage_collect()
    return Task.cont
