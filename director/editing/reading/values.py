"""One value of a story: what it is, where it is written, and whether it can be changed."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass, field
from inspect import Parameter
from typing import Any, Literal

from beats.story.tracks.easing import EASINGS
from beats.tracebacks import is_installed
from director.editing.reading.building import Builder, is_known, is_number
from director.editing.reading.calls import Call
from director.editing.reading.document import Place
from director.editing.reading.names import Definition, Expr, Names

Kind = Literal["number", "flag", "text", "list", "code"]
LONGEST_QUOTE = 60  # characters of source in a message
DEEPEST_LIST = 4
_KINDS: dict[str, Kind] = {"bool": "flag", "Point": "list", "tuple[": "list", "float": "number", "Number": "number"}
_KINDS |= {"Literal[": "text", "Ease": "text", "str": "text"}


@dataclass(eq=False)
class Value:
    """A value that the author left to its default has the `call` to which it would be added, and no `expr`."""

    path: str
    value: Any
    kind: Kind
    expr: Expr | None = None  # after following any names
    call: Call | None = None
    locked: str = ""  # why it cannot be changed
    parts: list[Value] = field(default_factory=list)  # the items of a list
    choices: tuple[str, ...] = ()
    is_optional: bool = False  # it may be None

    @property
    def name(self) -> str:
        return self.path.rpartition(".")[2]

    @property
    def is_written(self) -> bool:
        return self.expr is not None

    @property
    def is_function(self) -> bool:
        """Whether it is gameplay's code, as opposed to a number or a point that happens to be computed."""
        parameter = self.call.parameters.get(self.name) if self.call else None
        hint = "" if parameter is None else str(parameter.annotation)
        is_data = any(word in hint for word in ("float", "Number", "Point")) and not hint.startswith("Callable")
        return self.kind == "code" and not is_data and self.name not in ("at", "after", "time", "value")

    @property
    def site(self) -> Expr:
        """The expression that an edit would change."""
        site = self.expr or (self.call and self.call.expr)
        assert site
        return site

    @property
    def place(self) -> Place:
        return self.site.place

    @property
    def constant(self) -> str | None:
        """The name under which it is defined, if it is not written where it is used."""
        return self.site.via[-1].name if self.site.via else None


def sharing(names: Names, expr: Expr) -> tuple[Definition, list[Place]] | None:
    """Return the definition through which `expr` is used in several places, and those places."""
    return next(((each, uses) for each in reversed(expr.via) if len(uses := names.uses(each)) > 1), None)


def why_unwritable(expr: Expr) -> str:
    if not is_installed(expr.document.path):
        return ""
    return (
        f"{expr.document.path.name} belongs to an installed package, which is never changed. "
        "Make a copy of a scene with: director new NAME --from SCENE"
    )


def read_value(builder: Builder, path: str, written: Expr, depth: int = 0) -> Value:
    expr = builder.names.follow(written)
    value = builder.build(expr)
    if depth < DEEPEST_LIST and (components := builder.components(expr)) is not None:
        parts = [read_value(builder, f"{path}.{n}", each, depth + 1) for n, each in enumerate(components)]
        if is_plain(value):
            return Value(path, value, "list", expr, locked=why_unwritable(expr), parts=parts)
    is_literal = isinstance(getattr(expr.node, "operand", expr.node), ast.Constant)
    is_ours = is_number(builder.names.engine_object(expr.document, expr.node))  # such as `forever`
    if not is_plain(value):
        return Value(path, None, "code", expr, locked=_why_computed(builder.names, expr))
    kind: Kind = "flag" if isinstance(value, bool) else "text" if isinstance(value, str) else "number"
    locked = why_unwritable(expr) if is_literal or is_ours else _why_computed(builder.names, expr)
    return Value(path, value, kind, expr, locked=locked, is_optional=value is None)


def read_argument(builder: Builder, path: str, call: Call, name: str) -> Value | None:
    """Return an argument or its default. There is none for a default that is no number, flag, point or text."""
    parameter = call.parameters.get(name)
    hint = "" if parameter is None else str(parameter.annotation)
    kind = next((kind for word, kind in _KINDS.items() if word in hint), None)
    if "Callable" in hint.partition("|")[0] or hint.startswith(("Iterable", "Cast")):
        kind = None
    if name in call.named:
        value = read_value(builder, path, call.named[name])
        value.kind = kind if kind and value.value is None and value.kind != "code" else value.kind
    elif kind is None or parameter is None or parameter.default is Parameter.empty or not is_plain(parameter.default):
        return None
    else:
        unknown = f"The call unpacks arguments that may set it, at {call.expr.place}." if call.is_open else ""
        value = Value(path, parameter.default, kind, locked=why_unwritable(call.expr) or unknown)
    value.call, value.is_optional = call, value.is_optional or "None" in hint
    listed = re.search(r"Literal\[(.*?)\]", hint)
    value.choices = tuple(re.findall(r"\w+", listed[1])) if listed else tuple(EASINGS) if "Ease" in hint else ()
    return value


def is_plain(value: Any) -> bool:
    if isinstance(value, list | tuple):
        return all(map(is_plain, value))
    return is_known(value) and isinstance(value, int | float | str | None)


def _why_computed(names: Names, expr: Expr) -> str:
    code = " ".join(expr.code.split())
    code = code if len(code) <= LONGEST_QUOTE else f"{code[:LONGEST_QUOTE]}…"
    scopes = expr.document.scopes(expr.node) if isinstance(expr.node, ast.Name) else ()
    if any(len(expr.document.bindings.get((scope, expr.node.id), ())) > 1 for scope in scopes):
        return f"{code} is assigned more than once, so it is not known which value it has at {expr.place}."
    return f"It is computed by `{code}`, at {expr.place}."
