"""Tells a scene author's code from the engine and its libraries, so that an error can name the author's line."""

import sysconfig
import traceback
from functools import cache
from importlib import metadata
from pathlib import Path

from beats.errors import DirectorError

SCENE_GROUP = "rogue_director.scenes"  # the entry-point group of installed scenes
ENGINE = ("beats", "director", "media", "__main__")
_LIBRARY_FOLDERS = tuple({sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")})


def is_authors(module: str, file: str) -> bool:
    """Return whether the module belongs to an installed scene, or else to neither the engine nor a library."""
    is_source = file.endswith(".py") and Path(file).is_file()  # compiled libraries name files that are not there
    if not is_source or module.partition(".")[0] in ENGINE:
        return False
    return not is_installed(file) or f"{module}.".startswith(_scene_packages())


def is_installed(path: str | Path) -> bool:
    """Whether a file or a folder belongs to Python or to an installed package."""
    return str(path).startswith(_LIBRARY_FOLDERS) or "site-packages" in str(path) or "dist-packages" in str(path)


def explain(error: BaseException) -> str | None:
    """Return one message, with the author's file and line if their code was involved. Return None for an engine bug."""
    for each in (error.__cause__, error):
        if each is not None and (places := _authors_lines(each)):
            return "{}, line {}: {}".format(*places[-1], _summary(each))
    return str(error) if isinstance(error, DirectorError) else None


def describe_failure(error: BaseException) -> str:
    """Return a message like `explain`'s for any error, for callers that continue after every failure."""
    return explain(error) or _summary(error)


def authors_files(error: BaseException) -> set[Path]:
    """Return the author's files in the error's traceback, including any module that failed to import."""
    return {Path(file).resolve() for each in (error.__cause__, error) if each for file, _ in _authors_lines(each)}


def _summary(error: BaseException) -> str:
    words = error.msg if isinstance(error, SyntaxError) else str(error)
    return words if isinstance(error, DirectorError) else f"{type(error).__name__}: {words}".removesuffix(": ")


def _authors_lines(error: BaseException) -> list[tuple[str, int]]:
    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_globals.get("__name__", ""), frame.f_code.co_filename, line) for frame, line in frames]
    if isinstance(error, SyntaxError):
        places.append(("", error.filename or "", error.lineno or 1))
    return [(file, line) for module, file, line in places if is_authors(module, file)]


@cache
def _scene_packages() -> tuple[str, ...]:
    return tuple(f"{entry.module}." for entry in metadata.entry_points(group=SCENE_GROUP))
