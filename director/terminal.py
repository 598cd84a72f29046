"""Printing and progress. Users' text is printed as text: no markup, and no control codes."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from beats.errors import DirectorError

_CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str) -> None:
    try:
        print(_printable(text), flush=True)
    except BrokenPipeError:
        raise  # the reader has had enough, which ends the command quietly
    except OSError as error:
        sys.stdout = None  # or Python tries again at exit
        raise DirectorError(f"Cannot write the output: {error.strerror}.") from error


def warn(text: str) -> None:
    print(_printable(text), file=sys.stderr)


@contextmanager
def progress_bar(label: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """Yield a callback that takes the amount done. The bar is shown only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(_printable(label), total=total)
        yield lambda done: bar.update(task, completed=done)


def _printable(text: str) -> str:
    return _CONTROL_CODES.sub(lambda code: repr(code[0])[1:-1], text)
