"""A call of the engine as the author wrote it, and the items of a list or a mapping."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from inspect import Parameter
from typing import Any, NamedTuple

from beats import Beat
from director.editing.reading.names import DEEPEST_CHAIN, Expr, Names

MAKERS = ("beats.story.", "director.camera.shots.")  # the modules whose functions make the parts of a story


class Slot(NamedTuple):
    """An item as it is written in the brackets of `container`. An item of a mapping has a `key`."""

    container: Expr
    value: Expr
    key: Expr | None = None


@dataclass(frozen=True, eq=False)
class Call:
    expr: Expr
    function: Any
    named: dict[str, Expr]  # by parameter, whether they were passed by position or by keyword
    rest: list[Slot]  # those that a `*parameter` takes
    is_open: bool  # it unpacks something unknown, which may hold any argument

    @property
    def name(self) -> str:
        return self.expr.code.partition("(")[0].strip() if self.function is None else self.function.__name__

    @property
    def parameters(self) -> Mapping[str, Parameter]:
        return parameters_of(self.function)


def call_of(names: Names, expr: Expr) -> Call | None:
    """Return the call of the engine that `expr` stands for, if it stands for one."""
    expr = names.follow(expr)
    if not isinstance(expr.node, ast.Call):
        return None
    layers, callee = [expr], _callee(names, expr, expr.node.func)
    while _is_partial(names, callee) and len(layers) < DEEPEST_CHAIN:
        layers.insert(0, callee)
        callee = _callee(names, callee, callee.node.args[0])
    function = names.engine_object(callee.document, callee.node)
    if not callable(function) or not getattr(function, "__module__", "").startswith(MAKERS):
        return None
    positional = [name for name, each in parameters_of(function).items() if each.kind < Parameter.VAR_POSITIONAL]
    given = [slot for each in layers for slot in _flattened(names, each, each.node.args[each is not expr :])]
    named, is_open = {}, False
    while given and positional and not (is_open := isinstance(given[0].value.node, ast.Starred)):
        named[positional.pop(0)] = given.pop(0).value
    for layer, keyword in ((each, keyword) for each in layers for keyword in each.node.keywords):
        if keyword.arg is not None:
            named[keyword.arg] = layer.at(keyword.value)
            continue
        unpacked = entries_of(names, layer.at(keyword.value))
        words = {getattr(slot.key and slot.key.node, "value", None): slot.value for slot in unpacked or ()}
        is_open |= unpacked is None or not all(isinstance(word, str) for word in words)
        named |= {word: value for word, value in words.items() if isinstance(word, str)}
    return Call(expr, function, named, [] if positional and given else given, is_open)


def items_of(names: Names, expr: Expr) -> list[Slot] | None:
    """Return the items of a list or tuple, with those of any that are unpacked in it."""
    expr = names.follow(expr)
    return list(_flattened(names, expr, expr.node.elts)) if isinstance(expr.node, ast.List | ast.Tuple) else None


def entries_of(names: Names, expr: Expr) -> list[Slot] | None:
    """Return the entries of a mapping. One with no key unpacks something that is unknown."""
    expr = names.follow(expr)
    if not isinstance(expr.node, ast.Dict):
        return None
    entries = []
    for key, value in zip(expr.node.keys, expr.node.values, strict=True):
        inner = entries_of(names, expr.at(value)) if key is None else None
        entries += [Slot(expr, expr.at(value), expr.at(key) if key else None)] if inner is None else inner
    return entries


@cache
def parameters_of(function: Any) -> Mapping[str, Parameter]:
    """A function that passes its `**options` on to `Beat` has that class's keywords too."""
    own = dict(inspect.signature(function).parameters)
    if "options" not in own:
        return own
    return own | {n: p for n, p in parameters_of(Beat).items() if p.kind is Parameter.KEYWORD_ONLY and n not in own}


def _callee(names: Names, call: Expr, node: ast.expr) -> Expr:
    """`Beat[World]` is `Beat`."""
    return names.follow(call.at(node.value if isinstance(node, ast.Subscript) else node))


def _is_partial(names: Names, expr: Expr) -> bool:
    is_call = isinstance(expr.node, ast.Call) and bool(expr.node.args)
    return is_call and names.meaning(expr.document, expr.node.func) == "functools.partial"


def _flattened(names: Names, container: Expr, nodes: list[ast.expr]) -> Iterator[Slot]:
    for node in nodes:
        inner = names.follow(container.at(node.value)) if isinstance(node, ast.Starred) else None
        if inner and isinstance(inner.node, ast.List | ast.Tuple):
            yield from _flattened(names, inner, inner.node.elts)
        else:
            yield Slot(container, container.at(node))
