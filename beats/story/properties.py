"""Reads and writes what `animate` sets, so that it can be put back or kept in a snapshot."""

import copy
from typing import Any

UNREADABLE = object()


def read_property(target: Any, name: str) -> Any:
    """Return a copy of the value, or `UNREADABLE` if the target has only a setter. A node with no colour gives None."""
    if name == "color" and hasattr(target, "has_color") and not target.has_color():
        return None
    if name == "alpha_scale" and hasattr(target, "get_sa"):
        return target.get_sa()
    getter = getattr(target, f"get_{name}", None)
    value = getattr(target, name, UNREADABLE) if getter is None else getter()
    return value if value is UNREADABLE else copy.copy(value)


def write_property(target: Any, name: str, value: Any) -> None:
    if name == "color" and value is None:
        target.clear_color()
    elif (setter := getattr(target, f"set_{name}", None)) is None:
        setattr(target, name, value)
    else:
        setter(value)
