"""The process in which a game runs, as seen from ours."""

import ctypes
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from director.host.protocol import send

WAKE_EVERY = 0.25  # s; on Windows, Ctrl-C does not interrupt a wait
GRACE = 2.0  # s for a process whose pipe has closed to report its status
# From JOBOBJECT_EXTENDED_LIMIT_INFORMATION, in 32-bit words, on 64-bit Windows.
EXTENDED_LIMITS, JOB_LIMITS_WORDS, JOB_FLAGS_WORD, KILL_ON_JOB_CLOSE = 9, 36, 4, 0x2000


class GameProcess:
    """It starts at once, and loads the engine while it waits for a `Launch`."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "director.host.runner"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1"},  # so that sets keep their order
            start_new_session=True,  # its own group, which is what `close` ends
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.pid = self._process.pid
        self._messages: SimpleQueue[Any] = SimpleQueue()
        self._lock = threading.Lock()
        self.is_closed = False
        threading.Thread(target=self._listen, daemon=True).start()

    def exchange(self, message: object, patience: float) -> Iterator[Any]:
        """Send `message` and yield what comes back, until the process ends or is silent for `patience` seconds."""
        assert self._process.stdin
        with suppress(OSError, ValueError):
            send(self._process.stdin, message)
        waited = 0.0
        while waited < patience:
            try:
                answer, waited = self._messages.get(timeout=WAKE_EVERY), 0.0
            except Empty:
                waited += WAKE_EVERY
                continue
            if answer is None:
                return
            yield answer

    def status(self) -> int | None:
        """Its exit status, or None if it is still running."""
        with suppress(subprocess.TimeoutExpired):
            return self._process.wait(GRACE)
        return None

    def close(self) -> None:
        """End it, and every process that the game started."""
        with self._lock:
            if not self.is_closed:
                self.is_closed = True
                end_process_tree(self.pid)
                self._process.kill()
                self._process.wait()
                assert self._process.stdin
                with suppress(OSError):
                    self._process.stdin.close()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as answers, suppress(EOFError, OSError, ValueError, pickle.UnpicklingError):
            while True:
                self._messages.put(pickle.load(answers))
        self._messages.put(None)


def end_process_tree(pid: int) -> None:
    """`pid` is a game's process, which leads a group of its own or has called `adopt_descendants`."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)


def adopt_descendants() -> None:
    """On Windows, put this process in a job that ends whatever it has started when it ends itself."""
    if sys.platform == "win32":
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        limits = (ctypes.c_uint32 * JOB_LIMITS_WORDS)()
        limits[JOB_FLAGS_WORD] = KILL_ON_JOB_CLOSE
        kernel.SetInformationJobObject(job, EXTENDED_LIMITS, limits, ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))
