"""Builds the engine's objects from the source, so that the engine's own checks judge a value before it is written.

Only the engine's code runs. Whatever the author's code would have to compute is `UNKNOWN`.
"""

from __future__ import annotations

import ast
import operator
from collections.abc import Iterable
from contextlib import suppress
from inspect import Parameter
from typing import Any

from beats.errors import DirectorError
from director.editing.reading.calls import Call, call_of, entries_of, items_of
from director.editing.reading.names import Expr, Names

LARGEST_VALUE = 10_000  # numbers in a list or a mapping; a larger one is left as computed
VECTORS = {f"{prefix}{kind}{size}{precision}" for prefix in ("", "L") for size in "234" for precision in ("", "f", "d")
           for kind in ("Vec", "Vector", "Point", "VBase", "VecBase")} | {"LColor", "LColorf"}  # fmt: skip
STAND_INS = {"length": 1.0, "at_most": 1e9, "seconds": 0.0, "name": "unknown", "key": "unknown", "text": "unknown"}
STAND_INS |= dict.fromkeys(("position", "start", "end"), (0.0, 0.0, 0.0))
_OPERATORS: dict[type, Any] = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
_OPERATORS |= {ast.Div: operator.truediv, ast.UAdd: operator.add, ast.USub: operator.sub}


def UNKNOWN(*arguments: object) -> None:
    """It is a function, because most of what a story cannot show in its source is one."""


class Builder:
    def __init__(self, names: Names) -> None:
        self.names = names
        self.problems: list[str] = []  # what the engine refused
        self._sizes: dict[int, tuple[int, Any]] = {}  # by each container's id, with the container to keep that alive
        self._built: dict[ast.AST, Any] = {}

    def build(self, expr: Expr) -> Any:
        expr = self.names.follow(expr)
        if expr.arguments:  # a function's body means something else in each call
            return self._build(expr)
        if expr.node not in self._built:
            self._built[expr.node] = UNKNOWN  # which ends a circle of names
            self._built[expr.node] = self._build(expr)
        return self._built[expr.node]

    def components(self, expr: Expr) -> list[Expr] | None:
        """Return the items of a list, a tuple or one of Panda3D's vectors."""
        expr = self.names.follow(expr)
        if isinstance(expr.node, ast.Call):
            word = getattr(expr.node.func, "id", getattr(expr.node.func, "attr", ""))
            meaning = self.names.meaning(expr.document, expr.node.func)
            is_vector = (meaning.rpartition(".")[2] if isinstance(meaning, str) else word) in VECTORS
            return [expr.at(node) for node in expr.node.args] if is_vector and len(expr.node.args) > 1 else None
        items = items_of(self.names, expr)
        return None if items is None else [slot.value for slot in items]

    def _build(self, expr: Expr) -> Any:
        node = expr.node
        if isinstance(node, ast.Constant):
            return node.value
        if isinstance(node, ast.UnaryOp | ast.BinOp):
            return self._sum(expr)
        if (components := self.components(expr)) is not None:
            items = [*map(self.build, components)]
            return self._unless_huge(items if isinstance(node, ast.List) else tuple(items), items)
        if isinstance(node, ast.Dict):
            return self._mapping(expr)
        if call := call_of(self.names, expr):
            return self._call(call)
        constant = self.names.engine_object(expr.document, node)
        return constant if isinstance(constant, float | int) else UNKNOWN

    def _sum(self, expr: Expr) -> Any:
        node = expr.node
        left = self.build(expr.at(node.left)) if isinstance(node, ast.BinOp) else 0
        right = self.build(expr.at(node.right if isinstance(node, ast.BinOp) else node.operand))
        operate = _OPERATORS.get(type(node.op))
        with suppress(ArithmeticError):
            if operate and is_number(left) and is_number(right) and abs(left) + abs(right) < 1e300:
                return operate(left, right)
        return UNKNOWN

    def _mapping(self, expr: Expr) -> Any:
        mapping: dict[Any, Any] = {}
        for slot in entries_of(self.names, expr) or ():
            key = self.build(slot.key) if slot.key else UNKNOWN
            key = UNKNOWN if isinstance(key, list | tuple | dict) or type(key).__hash__ is None else key
            if key in mapping and key is not UNKNOWN:
                self.problems.append(f"Two entries are at {key!r}, and Python would drop the first of them.")
            mapping[key] = self.build(slot.value)
        return self._unless_huge(mapping, mapping.values())

    def _unless_huge(self, container: Any, items: Iterable[Any]) -> Any:
        """Lists that each hold the one before twice are short to write, and endless to look through."""
        size = sum(self._sizes.get(id(each), (1,))[0] for each in items)
        self._sizes[id(container)] = size, container
        return container if size <= LARGEST_VALUE else UNKNOWN

    def _call(self, call: Call) -> Any:
        if call.is_open or ".gltf" in call.function.__module__:  # those read files
            return UNKNOWN
        named = {name: self.build(value) for name, value in call.named.items()}
        rest = [self.build(slot.value) for slot in call.rest]
        if not is_known([*named.values(), *rest]):
            with suppress(Exception):
                return _apply(call, named, rest)
            named, given, rest = _known_arguments(call, named), rest, _known_part(rest)
            if UNKNOWN in named.values() or (given and not rest):
                return UNKNOWN
        try:
            return _apply(call, named, rest)
        except (DirectorError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
            self.problems.append(str(error))
            return UNKNOWN


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def is_known(value: Any) -> bool:
    if isinstance(value, dict):
        return is_known([*value, *value.values()])
    return all(map(is_known, value)) if isinstance(value, list | tuple) else value is not UNKNOWN


def _apply(call: Call, named: dict[str, Any], rest: list[Any]) -> Any:
    by_position = [name for name, each in call.parameters.items() if each.kind < Parameter.VAR_POSITIONAL]
    first = [name for name in by_position if rest or call.parameters[name].kind is Parameter.POSITIONAL_ONLY]
    others = {name: value for name, value in named.items() if name not in first}
    return call.function(*(named[name] for name in first if name in named), *rest, **others)


def _known_arguments(call: Call, named: dict[str, Any]) -> dict[str, Any]:
    """An argument that is unknown is left out or given a harmless value, so that the others can still be judged."""
    known = {}
    for name, value in named.items():
        is_needed = name in call.parameters and call.parameters[name].default is Parameter.empty
        if is_known(value) or name in ("measure", "condition"):
            known[name] = (lambda run: None) if value is UNKNOWN else value
        elif name in ("cues", "answers") and isinstance(value, dict):
            known[name] = {key: _known_part(each) for key, each in value.items() if key is not UNKNOWN}
        elif is_needed or name == "at_most":
            known[name] = STAND_INS.get(name, UNKNOWN)
    return known


def _known_part(items: Any) -> list[Any]:
    return [each for each in (items if isinstance(items, list | tuple) else [items]) if is_known(each)]
