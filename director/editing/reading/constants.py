"""The named constants at the top level of a file."""

import ast

from director.editing.reading.document import Document
from director.editing.reading.names import Definition, Expr, Names, assigned_value


def is_tuning_file(document: Document) -> bool:
    """A tuning file has `tuning` in its name, or holds nothing but values for names in capitals."""
    if "tuning" in document.path.stem.casefold():
        return True
    statements = [each for each in document.tree.body if not isinstance(each, ast.Expr | ast.Import | ast.ImportFrom)]
    is_plain = bool(statements) and all(isinstance(each, ast.Assign | ast.AnnAssign) for each in statements)
    return is_plain and not document.calls


def constants_of(names: Names, document: Document) -> dict[str, Expr]:
    """Return the expression for each name that is assigned once. In a story's file, only capitals count."""
    found = {}
    takes_all = is_tuning_file(document)
    for (scope, name), nodes in document.bindings.items():
        if (
            scope is document.tree
            and isinstance(nodes[0], ast.Name)
            and name[0] != "_"
            and (takes_all or name.isupper())
        ):
            definition = names.in_scope(document, scope, name)
            if isinstance(definition, Definition) and (value := assigned_value(definition)):
                found[name] = Expr(document, value, (definition,))
    return dict(sorted(found.items(), key=lambda item: (item[1].node.lineno, item[1].node.col_offset)))


def comment_on(expr: Expr) -> str:
    """Return the comment at the end of the line on which an expression ends, if nothing else follows it there."""
    document = expr.document
    rest = document.text[document.span(expr.node)[1] : document.line_starts[expr.node.end_lineno]].strip()
    return rest.lstrip("#").strip() if rest.startswith("#") else ""
