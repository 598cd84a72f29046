"""Turns the ways in which a game can end into one message, with the game's own file and line."""

import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from types import FrameType

from direct.task.Task import TaskManager

from beats.errors import DirectorError
from director.host.modules import is_games
from director.host.protocol import Ending

POLL = 0.1  # s


def ending_of(error: BaseException | None, file: Path, ticks: int) -> Ending:
    """`error` is None if the script simply came to its end."""
    if error is None and ticks == 0:
        return Ending(f"{file} ended without playing a frame. A game must make a ShowBase and call its run().")
    if error is None:
        return Ending(f"{file} came to its end.", is_failure=False)
    places = list(traceback.walk_tb(error.__traceback__))
    where = place_in(places) or str(file)
    if isinstance(error, SystemExit):
        is_clean = error.code in (None, 0)
        how = "" if is_clean else f" with status {error.code}" if isinstance(error.code, int) else f": {error.code}"
        when = "" if ticks else " before its first frame"
        return Ending(f"{where}: The game exited{when}{how}".rstrip(".") + ".", is_failure=not (is_clean and ticks))
    if isinstance(error, SyntaxError) and error.filename:
        return Ending(f"{error.filename}, line {error.lineno}: SyntaxError: {error.msg}")
    words = str(error) if isinstance(error, DirectorError) else f"{type(error).__name__}: {error}".removesuffix(": ")
    return Ending(f"{where}: {words}", lacks_a_file=isinstance(error, OSError))


def place_in(places: Iterable[tuple[FrameType, int]]) -> str | None:
    """The last of these that is in the game's own code."""
    own = [(frame.f_code.co_filename, line) for frame, line in places if is_games(frame.f_globals)]
    return "{}, line {}".format(*own[-1]) if own else None


class Watchdog:
    """Calls `on_hang(ending)`, in a thread of its own, if the game's code keeps the main thread for too long."""

    def __init__(self, file: Path, on_hang: Callable[[Ending], object]) -> None:
        self._file, self._on_hang = file, on_hang
        self._waited: float | None = None  # s; None while our own code runs
        self._patience, self._is_starting = 0.0, True
        threading.Thread(target=self._watch, daemon=True).start()

    def start(self, patience: float, *, is_starting: bool = False) -> None:
        self._patience, self._is_starting, self._waited = patience, is_starting, 0.0

    def stop(self) -> None:
        self._waited = None

    def _watch(self) -> None:
        """It counts its own naps, so that a computer which was asleep is not taken for a game that hangs."""
        while (waited := self._waited) is None or waited < self._patience:
            time.sleep(POLL)
            if self._waited is not None:
                self._waited += POLL
        stack = list(traceback.walk_stack(sys._current_frames()[threading.main_thread().ident or 0]))
        where = place_in(reversed(stack)) or str(self._file)
        is_running = any(frame.f_code is TaskManager.step.__code__ for frame, _ in stack)
        problem = "has not finished a frame" if is_running or not self._is_starting else "has not called run()"
        self._on_hang(
            Ending(f"{where}: The game {problem} after {self._patience:g} s. If it is only slow, raise --patience.")
        )
