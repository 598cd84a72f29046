"""Ends a failed command with one message, and with nothing left half done."""

import io
import os
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from director.terminal import warn

BAD_INPUT, OUR_FAULT = 2, 3  # 1 is for a check that fails
KILLED = 128  # plus the signal's number, as shells report it
TRACEBACK_VARIABLE = "DIRECTOR_TRACEBACK"


@contextmanager
def ending_cleanly() -> Iterator[None]:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a caption may hold what the terminal's encoding lacks
    for name in ("SIGTERM", "SIGHUP"):  # unwind as for Ctrl-C, so that scratch files go and a game is kept
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:
            signal.signal(getattr(signal, name), _unwind)
    try:
        yield
    except Exception as error:
        from beats.tracebacks import explain

        message = explain(error)
        is_traced = message is None or os.environ.get(TRACEBACK_VARIABLE)
        warn(traceback.format_exc().rstrip() if is_traced else f"Error: {message}")
        sys.exit(OUR_FAULT if message is None else BAD_INPUT)


def _unwind(number: int, _: object) -> None:
    if hasattr(signal, "SIGHUP"):  # a closing terminal sends two, and the second would interrupt the clearing up
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    sys.exit(KILLED + number)
