"""The frame loop that play and the studio share."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from direct.showbase.ShowBase import ShowBase
from direct.task.Task import Task

from director.input.devices import window_of

FRAME_SORT = 10  # after Panda3D has read the input, and before it draws
RESTING_FRAME = 1 / 60  # s
CLOSE_REQUEST = "close-request"


class Loop:
    """Calls `frame(seconds)`, which returns whether anything moved, until `stop` is called or the window is closed.

    It runs as a task, where Panda3D holds Ctrl-C back until the frame is over, so a tick is never left half done.
    """

    def __init__(self, base: ShowBase) -> None:
        self._base = base
        self._is_stopped = False
        self._error: Exception | None = None
        self._began = time.perf_counter()
        window_of(base).set_close_request_event(CLOSE_REQUEST)
        base.accept(CLOSE_REQUEST, self.stop)

    def run(self, frame: Callable[[float], bool]) -> None:
        self._began = time.perf_counter()
        task = self._base.task_mgr.add(self._call, "frame", sort=FRAME_SORT, extraArgs=[frame])
        try:
            while not self._is_stopped:
                with _signals_held_back():
                    self._base.task_mgr.step()
        finally:
            self._base.task_mgr.remove(task)
            if self._error is not None:  # in place of any that the half-made frame went on to cause
                raise self._error

    def stop(self) -> None:
        self._is_stopped = True

    def _call(self, frame: Callable[[float], bool]) -> int:
        began, self._began = self._began, time.perf_counter()
        try:
            if not frame(self._began - began):  # do not spin where the display sets no pace
                time.sleep(max(RESTING_FRAME - (time.perf_counter() - self._began), 0.0))
        except Exception as error:  # raised from `run`, past the task manager's own report
            self._error, self._is_stopped = error, True
            self._base.win.active = False  # a frame that is half set up may not draw
        return Task.cont


@contextmanager
def _signals_held_back() -> Iterator[None]:
    """Does for a hang-up and a request to terminate what Panda3D does for Ctrl-C.

    An exception raised in mid-frame could be swallowed by a library, or leave a lock held.
    """
    numbers = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
    held: list[int] = []

    def hold(number: int, _: object) -> None:
        if number == signal.SIGTERM and number in held:  # the frame may be stuck
            signal.signal(number, handlers[number])
            signal.raise_signal(number)
        held.append(number)

    handlers = {number: signal.signal(number, hold) for number in numbers}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in held[:1]:
            signal.raise_signal(number)
