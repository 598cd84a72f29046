"""Errors that a user can fix. The command line prints these as one message, with no traceback."""

import difflib
from collections.abc import Callable, Iterable

MOST_NAMES_LISTED = 12
SLIP = 0.85  # how alike two names are, at least, if one is the other mistyped


class DirectorError(Exception):
    """Bad input, with a message that names the cause."""


class StoryError(DirectorError):
    """A sequence is written or driven wrongly."""


class ClaimError(StoryError):
    """Two runs asked for the same claim."""


class SceneError(DirectorError):
    """A scene cannot be loaded, or breaks its side of the contract."""


class TakeError(DirectorError):
    """A take cannot be read or replayed."""


class SaveError(StoryError):
    """A snapshot cannot be saved or read, or does not fit the story."""


class UnknownNameError(DirectorError):
    """A name does not exist. The message suggests the closest name that does."""

    @classmethod
    def among(cls, known: Iterable[str], what: str, name: str, meant: str | None = None) -> "UnknownNameError":
        """`among(["order"], "beat", "ordre")` says: No beat is named 'ordre'. Did you mean 'order'?"""
        names = list(dict.fromkeys(known))
        if nearest := meant or _nearest(str(name).casefold(), names):
            hint = f"Did you mean {nearest!r}?"
        elif names:
            more = ", ..." if len(names) > MOST_NAMES_LISTED else "."
            hint = f"Choose from {', '.join(names[:MOST_NAMES_LISTED])}{more}"
        else:
            hint = "There are none."
        return cls(f"No {what} is named {name!r}. {hint}")


def _nearest(name: str, names: list[str]) -> str | None:
    """A slip of a letter or two comes first, then an abbreviation, then a name that shares a word or a spelling."""
    stem, _, last = name.rpartition(".")
    siblings = [each for each in names if each.rpartition(".")[0] == stem]
    stems = [each for each in siblings if _abbreviates(*sorted((last, each.rpartition(".")[2]), key=len))]
    namesakes = [each for each in names if set(name.split("_")) & set(each.split("_"))]
    for candidates, cutoff in ((names, SLIP), (stems, 0.0), (names, 0.5), (namesakes, 0.4)):
        if found := difflib.get_close_matches(name, candidates, n=1, cutoff=cutoff):
            return found[0]
    return None


def _abbreviates(short: str, long: str) -> bool:
    return len(short) >= 3 and long.startswith(short)


def authoring_error(problem: str, right_form: str) -> StoryError:
    """Return an error that states the problem and shows the right way to write it."""
    return StoryError(f"{problem}\n  Write: {right_form}")


def require_parameters(function: Callable[..., object], what: str, *names: str) -> None:
    """Check a callback's parameters now. A failed call later would have none of the author's lines in its traceback."""
    import inspect

    try:
        inspect.signature(function).bind(*names)
    except ValueError:  # a built-in that states no signature
        return
    except TypeError as error:
        name = getattr(function, "__name__", "function").replace("<lambda>", "function")
        raise authoring_error(f"{what} cannot be called: {error}.", f"def {name}({', '.join(names)}): ...") from None
