"""Finds misspelt names, both where every name is known and where only some are."""

import re
from collections.abc import Collection
from os.path import commonprefix

from beats.errors import UnknownNameError

SHORTEST_TYPO = 3  # letters
SHORTEST_WRONG_LETTER = 5  # letters; shorter words that differ in one are usually both meant, as "win" and "won"
_SERIAL = re.compile(r"\d+|_[a-z]$|s$")  # what tells guard1 from guard2 or guards, and door_a from door_b


def require_known(name: str, known: Collection[str], what: str, *, is_complete: bool, hint: str) -> None:
    """Refuse a name that is not in `known`. If that list is not complete, refuse only an evident slip of the pen."""
    if name in known:
        return
    candidates = known if is_complete else [each for each in known if _is_typo(name.casefold(), each.casefold())]
    if is_complete or candidates:
        raise UnknownNameError(f"{UnknownNameError.among(candidates, what, name)} {hint}".rstrip())


def _is_typo(one: str, other: str) -> bool:
    """Say whether one letter was left out, added, mistyped or swapped with the next."""
    short, long = sorted((one, other), key=len)
    if len(short) < SHORTEST_TYPO or len(long) - len(short) > 1:
        return False
    if _SERIAL.sub("", short) == _SERIAL.sub("", long):
        return short == long
    at = len(commonprefix([short, long]))  # noqa: RUF071, as these are not paths
    if len(short) < len(long):
        return short[at:] == long[at + 1 :]
    is_swap = short[at : at + 2] == long[at : at + 2][::-1] and short[at + 2 :] == long[at + 2 :]
    return is_swap or (len(short) >= SHORTEST_WRONG_LETTER and short[at + 1 :] == long[at + 1 :])
