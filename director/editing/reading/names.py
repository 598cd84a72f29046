"""Follows a name to the expression that gives it its value, through imports, constants and simple functions."""

from __future__ import annotations

import ast
import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from director.editing.errors import EditError
from director.editing.reading.document import Document, Place, bound_name
from director.editing.reading.program import Program, module_in

DEEPEST_CHAIN = 40  # names that lead to other names
MOST_STEPS = 1_000_000  # expressions that are followed in reading one program, about 150 for each beat
STORY_MODULES = ("beats", "director.camera")


class Definition(NamedTuple):
    document: Document
    node: ast.AST  # the name that is assigned to, or a function, class or parameter

    @property
    def name(self) -> str:
        return bound_name(self.node) or ""


@dataclass(frozen=True, eq=False)
class Expr:
    """An expression, with the definitions through which it was reached and the arguments of the calls about it."""

    document: Document
    node: Any
    via: tuple[Definition, ...] = ()
    arguments: Mapping[ast.AST, Expr] = field(default_factory=dict)

    def at(self, node: ast.AST) -> Expr:
        return replace(self, node=node)

    @property
    def code(self) -> str:
        return self.document.code(self.node)

    @property
    def place(self) -> Place:
        return self.document.place(self.node)


Meaning = Definition | Path | str | None  # a definition, the author's module, a library's dotted name, or unknown


class Names:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.steps_left: int | None = MOST_STEPS  # None once the whole story has been read
        self._meanings: dict[ast.AST, Meaning] = {}
        self._uses: dict[ast.AST, list[Place]] = {}

    def follow(self, expr: Expr) -> Expr:
        """Return the expression that `expr` stands for, or `expr` itself if that cannot be told."""
        if (steps := self.steps_left) is not None:
            self.steps_left = steps - 1
            if not steps:
                raise EditError(
                    f"The story unfolds into more than {MOST_STEPS} values, which is the limit for editing."
                )
        for _ in range(DEEPEST_CHAIN):
            if len(expr.via) > DEEPEST_CHAIN or (following := self._step(expr)) is None:
                break
            expr = following
        return expr

    def meaning(self, document: Document, node: ast.AST) -> Meaning:
        if node not in self._meanings:
            self._meanings[node] = None  # which ends a circle of imports
            self._meanings[node] = self._find_meaning(document, node)
        return self._meanings[node]

    def engine_object(self, document: Document, node: ast.AST) -> Any:
        """Return the function, class or constant of the engine that a name refers to, or None."""
        meaning = self.meaning(document, node)
        return engine_object(meaning) if isinstance(meaning, str) else None

    def uses(self, definition: Definition) -> list[Place]:
        """Return each place that reads a definition."""
        if definition.node not in self._uses:
            name, places = definition.name, []
            for document in (each for each in self.program.neighbours if name in each.text):
                aliases = (alias.asname for line in document.imports for alias in line.names if alias.name == name)
                mentions = (node for word in {name, *aliases} for node in document.mentions.get(word or "", ()))
                places += [document.place(node) for node in mentions if self.meaning(document, node) == definition]
            self._uses[definition.node] = sorted(places)
        return self._uses[definition.node]

    def in_scope(self, document: Document, scope: ast.AST, name: str) -> Meaning:
        nodes = document.bindings.get((scope, name), [])
        meanings = {self.meaning(document, n) if isinstance(n, ast.alias) else Definition(document, n) for n in nodes}
        if nodes:
            return meanings.pop() if len(meanings) == 1 else None  # a name that is assigned twice has no one value
        stars = (alias for alias in document.bindings.get((scope, "*"), []))
        for alias in reversed(list(stars)):
            module = self.meaning(document, alias)
            found = self._attribute(module, name)
            if found is not None and (not isinstance(module, str) or engine_object(str(found)) is not None):
                return found
        return None

    def _find_meaning(self, document: Document, node: ast.AST) -> Meaning:
        match node:
            case ast.Name(id=name):
                scopes = [s for n, s in enumerate(document.scopes(node)) if n == 0 or not isinstance(s, ast.ClassDef)]
                scope = next((scope for scope in scopes if (scope, name) in document.bindings), document.tree)
                return self.in_scope(document, scope, name)
            case ast.Attribute(value=ast.Name(id="self"), attr=name):
                owner = next((scope for scope in document.scopes(node) if isinstance(scope, ast.ClassDef)), None)
                return self.in_scope(document, owner, name) if owner else None
            case ast.Attribute(value=owner, attr=name):
                return self._attribute(self.meaning(document, owner), name)
            case ast.alias():
                return self._imported(document, node)
        return None

    def _imported(self, document: Document, alias: ast.alias) -> Meaning:
        statement = document.parents[alias]
        if not isinstance(statement, ast.ImportFrom):
            name = alias.name if alias.asname else alias.name.partition(".")[0]
            return self.program.module(name, document.path) or name
        module = self.program.module(statement.module or "", document.path, statement.level) or statement.module
        return module if alias.name == "*" else self._attribute(module, alias.name)

    def _attribute(self, owner: Meaning, name: str) -> Meaning:
        if isinstance(owner, str):
            return f"{owner}.{name}"
        if isinstance(owner, Definition) and isinstance(owner.node, ast.ClassDef):
            return self.in_scope(owner.document, owner.node, name)
        if not isinstance(owner, Path):
            return None
        if owner.suffix != ".py":
            return module_in(owner, name)
        if owner.name == "__init__.py" and (inner := module_in(owner.parent, name)):
            return inner
        document = self.program.document(owner)
        try:
            return self.in_scope(document, document.tree, name)
        except RecursionError:  # two modules import everything from each other
            return None

    def _step(self, expr: Expr) -> Expr | None:
        node = expr.node
        if isinstance(node, ast.Subscript):
            return self._element(self.follow(expr.at(node.value)), node.slice)
        found = self.meaning(expr.document, node.func if isinstance(node, ast.Call) else node)
        if not isinstance(found, Definition) or found in expr.via:  # which would be a circle
            return None
        if isinstance(node, ast.Call):
            return _returned(expr, found)
        if found.node in expr.arguments:
            return expr.arguments[found.node]
        value = assigned_value(found)
        return Expr(found.document, value, (*expr.via, found), expr.arguments) if value else None

    def _element(self, container: Expr, index: ast.AST) -> Expr | None:
        match container.node, index:
            case ast.Tuple(elts=items) | ast.List(elts=items), ast.Constant(value=int(number)):
                is_plain = not any(isinstance(item, ast.Starred) for item in items)
                return container.at(items[number]) if is_plain and number < len(items) else None
            case ast.Dict(keys=keys, values=values), ast.Constant(value=wanted) if None not in keys:
                pairs = zip(reversed(keys), reversed(values), strict=True)
                return next(
                    (container.at(v) for k, v in pairs if isinstance(k, ast.Constant) and k.value == wanted), None
                )
        return None


def assigned_value(definition: Definition) -> ast.expr | None:
    """Return the right-hand side for a name, also where several are assigned at once."""
    document, target = definition
    match document.parents[target]:
        case ast.Assign(value=value) | ast.AnnAssign(value=value):
            return value
        case ast.Tuple(elts=targets) | ast.List(elts=targets) as several:
            values = getattr(assigned_value(Definition(document, several)), "elts", [])
            is_plain = len(values) == len(targets) and not any(isinstance(n, ast.Starred) for n in (*values, *targets))
            return values[targets.index(target)] if is_plain else None  # type: ignore[arg-type]
    return None


@cache
def engine_object(dotted: str) -> Any:
    if not f"{dotted}.".startswith(tuple(f"{module}." for module in STORY_MODULES)):
        return None
    try:
        return pkgutil.resolve_name(dotted)
    except (ImportError, AttributeError, ValueError):
        return None


def _returned(call: Expr, function: Definition) -> Expr | None:
    """Return what a function of the author's gives back, if it has one `return` and that is its last statement."""
    node = function.node
    if not isinstance(node, ast.FunctionDef) or node.decorator_list or not isinstance(node.body[-1], ast.Return):
        return None
    if node.body[-1].value is None or sum(isinstance(each, ast.Return) for each in ast.walk(node)) > 1:
        return None
    if any(isinstance(each, ast.Starred) for each in call.node.args) or any(k.arg is None for k in call.node.keywords):
        return None
    inside = Expr(function.document, node.body[-1].value, (*call.via, function))
    positional = [each for each in (*node.args.posonlyargs, *node.args.args) if each.arg != "self"]
    defaults = [
        *zip(reversed(positional), reversed(node.args.defaults), strict=False),
        *zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True),
    ]
    by_name = {each.arg: each for each in (*positional, *node.args.kwonlyargs)}
    given = [*zip(positional, call.node.args, strict=False)]
    given += [(by_name[each.arg], each.value) for each in call.node.keywords if each.arg in by_name]
    arguments: dict[ast.AST, Expr] = {name: inside.at(value) for name, value in defaults if value}
    return replace(inside, arguments=arguments | {name: call.at(value) for name, value in given})
