"""Replaces and observes methods of Panda3D's C++ classes. Only a game's own process does this."""

import ctypes
import re
from collections.abc import Callable, Iterable
from typing import Any


def spellings(name: str) -> set[str]:
    """Panda3D offers each method in snake case and in camel case."""
    return {name, re.sub(r"_(.)", lambda match: match[1].upper(), name)}


def replace_method(kind: Any, name: str, replacement: Any) -> None:
    """`DtoolClassDict` is how Panda3D's own Python code extends its classes."""
    for spelling in spellings(name):
        kind.DtoolClassDict[spelling] = replacement
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(kind))  # Python caches lookups


def before_calls(kind: Any, names: Iterable[str], observe: Callable[..., object]) -> None:
    """Call `observe(self, *arguments)` before each of these methods that `kind` itself defines."""
    for name in names:
        if name in vars(kind):
            replace_method(kind, name, _observed(vars(kind)[name], observe))


def before_assignments(kind: Any, names: Iterable[str], observe: Callable[..., object]) -> None:
    """Call `observe(self, value)` before each of these properties that `kind` itself defines is assigned."""
    for name in names:
        if (original := vars(kind).get(name)) is not None:
            kind.DtoolClassDict[name] = property(
                original.__get__, _observed(original.__set__, observe), _observed(original.__delete__, observe)
            )
    ctypes.pythonapi.PyType_Modified(ctypes.py_object(kind))


def _observed(original: Callable[..., Any], observe: Callable[..., object]) -> Callable[..., Any]:
    def observed(*arguments: Any, **options: Any) -> Any:
        observe(*arguments, **options)
        return original(*arguments, **options)

    return observed
