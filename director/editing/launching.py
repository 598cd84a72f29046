"""Opens a file at a line in the user's own editor."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

from director.editing.errors import EditError
from director.editing.reading.document import Place

VARIABLES = ("DIRECTOR_EDITOR", "VISUAL", "EDITOR")
ARGUMENTS = {  # by the program's name, for editors that open a window of their own
    **dict.fromkeys(("code", "codium", "code-insiders", "cursor"), ("--goto", "{file}:{line}")),
    **dict.fromkeys(("subl", "sublime_text", "zed"), ("{file}:{line}",)),
    **dict.fromkeys(("pycharm", "pycharm64", "charm", "idea", "kate", "mate"), ("--line", "{line}", "{file}")),
    **dict.fromkeys(("gvim", "mvim", "gedit", "geany", "emacs", "emacsclient"), ("+{line}", "{file}")),
    "notepad++": ("-n{line}", "{file}"),
}
IN_A_TERMINAL = ("vi", "vim", "nvim", "nano", "pico", "micro", "hx", "ed")  # the studio has none to give them
BATCH_SYNTAX = frozenset('&|<>^%!"')  # Windows reads these in the arguments of a .cmd file, whatever their quotes


def open_in_editor(place: Place) -> None:
    command = editor_command(place)
    try:
        quiet = subprocess.DEVNULL
        subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
    except OSError as error:
        raise EditError(f"Cannot start the editor {command[0]}: {error.strerror}.") from None


def editor_command(place: Place) -> list[str]:
    """Return the words of the command. No shell reads them, so a file's name is only ever a name."""
    words = _chosen() or next(([name] for name in ARGUMENTS if shutil.which(name)), None)
    if words is None:
        advice = "To open it from here, set DIRECTOR_EDITOR to a command such as: code --goto {file}:{line}"
        raise EditError(f"It is in {place.file}, line {place.line}. {advice}")
    if not any("{file}" in word for word in words):
        words += ARGUMENTS.get(_program(words), ("{file}",))
    words[0] = shutil.which(words[0]) or words[0]
    if words[0].lower().endswith((".cmd", ".bat")) and BATCH_SYNTAX.intersection(str(place.file)):
        raise EditError(f"{place.file} cannot be passed safely to {words[0]}. Open it by hand, at line {place.line}.")
    return [word.replace("{line}", str(place.line)).replace("{file}", str(place.file)) for word in words]


def _chosen() -> list[str] | None:
    for name in VARIABLES:
        try:
            words = [word.strip('"') for word in shlex.split(os.environ.get(name, ""), posix=sys.platform != "win32")]
        except ValueError as error:
            raise EditError(f"{name} cannot be read as a command: {error}.") from None
        if words and (name == VARIABLES[0] or _program(words) not in IN_A_TERMINAL):
            return words
    return None


def _program(words: list[str]) -> str:
    return Path(words[0]).stem.lower()
