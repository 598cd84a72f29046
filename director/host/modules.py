"""Finds what a game's own modules define. These functions are called in the game's process."""

import runpy
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from beats import Criteria, Take, Verdict
from beats.testing.criterion import Criterion
from beats.tracebacks import describe_failure, is_authors

CRITERIA_FILE = "criteria.py"  # beside the game's script
_is_authors = cache(is_authors)


def is_games(names: dict[str, object]) -> bool:
    """Whether these are the globals of a module that the game's author wrote."""
    name, file = names.get("__name__"), names.get("__file__")
    return isinstance(file, str) and (name == "__main__" or _is_authors(str(name), file))


def game_modules() -> list[dict[str, Any]]:
    """The globals of each."""
    return [names for module in list(sys.modules.values()) if is_games(names := getattr(module, "__dict__", {}))]


def game_variables() -> Iterator[Any]:
    return (value for names in game_modules() for value in list(names.values()))


def game_criteria() -> Criteria:
    """Those in a global variable of the game, or else those in `criteria.py`. A game may have none."""
    file = Path(sys.modules["__main__"].__file__ or "").with_name(CRITERIA_FILE)
    found = next((value for value in game_variables() if isinstance(value, Criteria)), None)
    if found is None and file.is_file():
        found = next((value for value in runpy.run_path(str(file)).values() if isinstance(value, Criteria)), None)
    return Criteria() if found is None else found


def judge_in_game(take: Take) -> list[Verdict]:
    return [verdict_of(criterion, take) for criterion in game_criteria()]


def verdict_of(criterion: Criterion, take: Take) -> Verdict:
    """Judge one criterion, catching its errors so that they do not hide the other criteria."""
    try:
        return criterion.judge(take)
    except Exception as error:
        return Verdict(criterion.name, "failed", describe_failure(error))
