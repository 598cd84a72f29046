"""`director tune`"""

from typing import Annotated

from typer import Argument, Option


def tune(
    file: Annotated[str, Argument(metavar="FILE", help="A story's or a scene's Python file, or a scene's name.")],
    words: Annotated[
        list[str] | None,
        Argument(
            metavar="[PATH[=VALUE]]...", help="Such as ambush.blast.length=2.5. A path alone lists what is in it."
        ),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print the values as JSON.")] = False,
    shared: Annotated[bool, Option("--shared", help="Change a constant even if other places use it.")] = False,
    every: Annotated[bool, Option("--all", help="List defaults and functions too.")] = False,
) -> None:
    """List a story's values, or set them in its source."""
    from director.editing.tuning import as_json_text, as_table, tune_file
    from director.terminal import say

    outline, values = tune_file(file, words or [], changes_shared=shared, lists_all=every)
    say(as_json_text(outline, values) if as_json else as_table(outline, values))
