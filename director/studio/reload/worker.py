"""Runs slow work in another process, so that the window never freezes and a scene's code is loaded afresh."""

import _thread
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any, TypeVar

from beats.tracebacks import authors_files, describe_failure

WARM_UP = ("director.studio.reload.jobs", "panda3d.core")
GRACE = 5.0  # s that a cancelled job has to clear up after itself

Result = TypeVar("Result")
Report = Callable[[object], None]


@dataclass(frozen=True)
class Failure:
    message: str
    files: Collection[Path] = ()  # the author's, in which to mend it


class WorkerProcess:
    """Starts at once and imports the engine, so that it is ready when `start` gives it its one job."""

    def __init__(self) -> None:
        # In its own group a terminal's Ctrl-C does not reach it. It ends when its input closes, as it does if we die.
        command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._messages: SimpleQueue[object] = SimpleQueue()
        self._thread: threading.Thread | None = None

    def start(self, job: Callable[..., None], *arguments: Any) -> None:
        """Call `job(report, *arguments)` in the process. Its reports, and any `Failure`, come out of `messages`."""
        self._thread = threading.Thread(target=self._converse, args=(job, arguments), daemon=True)
        self._thread.start()

    @property
    def is_finished(self) -> bool:
        return self._thread is not None and not self._thread.is_alive() and self._messages.empty()

    def messages(self) -> Iterator[object]:
        while not self._messages.empty():
            yield self._messages.get()

    def cancel(self) -> threading.Thread:
        """Interrupt the job as Ctrl-C would, without waiting. The thread ends when the process has."""
        stopping = threading.Thread(target=self._stop)
        stopping.start()
        return stopping

    def _stop(self) -> None:
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()
        try:
            self._process.wait(GRACE)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _converse(self, job: Callable[..., None], arguments: tuple[Any, ...]) -> None:
        assert self._process.stdin and self._process.stdout
        with self._process.stdout as answers, suppress(EOFError, OSError, ValueError, pickle.UnpicklingError):
            _send(self._process.stdin, (job, arguments))
            while True:
                self._messages.put(pickle.load(answers))
        if status := self._process.wait():
            self._messages.put(Failure(f"The background process ended with status {status}."))


def in_a_thread(work: Callable[[], Result]) -> Future[Result]:
    """Run work in a thread, when its result cannot cross processes. The program does not wait for it at exit."""
    future: Future[Result] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except (Exception, SystemExit) as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def serve() -> None:
    """Run the child process's side of the worker."""
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a scene may print
    # On Windows, a library that inspects standard input as it loads, as scipy's do, hangs while a thread reads it.
    requests = os.fdopen(os.dup(sys.stdin.fileno()), "rb", closefd=False)
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    signal.signal(signal.SIGINT, signal.default_int_handler)  # `interrupt_main` does nothing if it is ignored
    for module in WARM_UP:
        import_module(module)
    with suppress(EOFError, BrokenPipeError, KeyboardInterrupt, pickle.UnpicklingError), answers:
        job, arguments = pickle.load(requests)
        threading.Thread(target=_interrupt_when_closed, args=(requests.fileno(),), daemon=True).start()
        try:
            job(lambda message: _send(answers, message), *arguments)
        except (Exception, SystemExit) as error:
            _send(answers, Failure(describe_failure(error), authors_files(error)))


def _interrupt_when_closed(pipe: int) -> None:
    os.read(pipe, 1)
    _thread.interrupt_main()
