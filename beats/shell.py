"""Commands that a user can paste into this system's shell."""

import re
import shlex
import sys
from collections.abc import Iterable

_PLAIN_ON_WINDOWS = re.compile(r"[\w\\/:.+-]+")


def command_line(words: Iterable[object]) -> str:
    """Joins the words of a command, with the quotes that this system's shell takes."""
    quote = _quote_for_windows if sys.platform == "win32" else shlex.quote
    return " ".join(quote(str(word)) for word in words)


def _quote_for_windows(word: str) -> str:
    """cmd.exe takes only double quotes. `subprocess.list2cmdline` would leave `&` and brackets bare."""
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    escaped = re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'
