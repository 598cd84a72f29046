"""Turns values into Python source, and typed text into values. Typed text is never run or pasted as code."""

import ast
import math
import re
from typing import Any

from director.editing.errors import EditError
from director.editing.reading.building import is_number
from director.editing.reading.values import Value, is_plain

LONGEST_TYPED = 10_000  # characters
FLAGS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
_OPENING = re.compile(r"[a-zA-Z]*('''|\"\"\"|'|\")")


def code_of(value: Any, old: str = "", quote: str = '"') -> str:
    """Write a value as a literal in the manner of the `old` one: with its quotes, its brackets or its decimal point."""
    if isinstance(value, str):
        opening = _OPENING.match(old)
        quote = opening[1] if opening else quote
        letters = (f"\\{each}" if each == quote[0] else each if each in "'\"" else repr(each)[1:-1] for each in value)
        return quote + "".join(letters) + quote
    if isinstance(value, list | tuple):
        items = ", ".join(code_of(each, quote=quote) for each in value)
        is_list = old.startswith("[") or (not old and isinstance(value, list))
        return f"[{items}]" if is_list else f"({items},)" if len(value) == 1 else f"({items})"
    if isinstance(value, dict):
        return "{" + ", ".join(f"{code_of(key)}: {code_of(each, quote=quote)}" for key, each in value.items()) + "}"
    if is_number(value):
        if not abs(value) < 1e300:
            raise EditError(f"{value} cannot be written as a number.")
        has_point = re.fullmatch(r"[-+\s]*[\d_]*\.0*", old) is not None
        is_whole = value == int(value) and abs(value) < 1e15
        return repr(int(value)) if is_whole and not has_point and "." not in old else repr(float(value) + 0.0)
    if value is None or isinstance(value, bool):
        return repr(value)
    raise EditError(f"A {type(value).__name__} cannot be written into a story.")


def typed_form(value: Any) -> str:
    """Return a value as one would type it."""
    if isinstance(value, list | tuple):
        return ", ".join(code_of(each) if isinstance(each, list | tuple) else typed_form(each) for each in value)
    if value == math.inf:
        return "forever"
    return value if isinstance(value, str) else "none" if value is None else str(value).lower()


def read_typed(value: Value, typed: str) -> Any:
    """Return what `typed` means for a value of this kind."""
    if len(typed) > LONGEST_TYPED:
        raise EditError(f"A value has at most {LONGEST_TYPED} characters.")
    word = typed.strip().casefold()
    if value.kind == "text":
        return None if value.is_optional and not word else typed
    if value.is_optional and word in ("", "none"):
        return None
    if value.kind == "flag":
        if word not in FLAGS:
            raise EditError(f"{value.path} is true or false, not {typed!r}.")
        return FLAGS[word]
    if value.kind == "number":
        return math.inf if word == "forever" and value.name == "at_most" else _number(value, typed)
    return _items(value, typed.strip())


def _number(value: Value, typed: str) -> float:
    try:
        number = int(typed) if re.fullmatch(r"\s*[-+]?\d{1,30}\s*", typed) else float(typed)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise EditError(f"{value.path} is a number such as 2.5, not {typed!r}.")
    return number


def _items(value: Value, typed: str) -> Any:
    kinds = {part.kind for part in value.parts}
    if kinds == {"list"} or (kinds == {"text"} and typed.startswith(("[", "("))) or len(kinds) > 1:
        try:
            items = ast.literal_eval(typed)
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            items = None
        if not isinstance(items, list | tuple) or not is_plain(items):
            raise EditError(f"{value.path} is a list such as {code_of(value.value)}, not {typed!r}.")
        return items
    words = [word.strip() for word in typed.strip("()[]").split(",") if word.strip()]
    if kinds <= {"number"}:
        return tuple(_number(value, word) for word in words)
    return [read_typed(value.parts[0], word) for word in words]
