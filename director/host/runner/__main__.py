"""The game's process. It loads the engine at once, so that it is ready by the time it is told which game to run."""

import faulthandler
import os
import pickle
import sys
import threading
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

from director.host.process import adopt_descendants, end_process_tree
from director.host.protocol import send


def main() -> None:
    """The game may print and read as it likes, so the pipes move away from the standard streams."""
    calls, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    adopt_descendants()
    faulthandler.enable()
    os.environ.setdefault("EGL_LOG_LEVEL", "fatal")
    received: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(calls, received), daemon=True).start()

    from director.host.runner.session import Session

    Session(received.get(), received.get, lambda message: send(answers, message)).run()


def _listen(calls: IO[bytes], received: SimpleQueue[Any]) -> None:
    """The pipe closes when the other process ends, however it ends, and then so does this one."""
    try:
        while True:
            received.put(pickle.load(calls))
    finally:
        end_process_tree(os.getpid())
        os._exit(0)


main()
