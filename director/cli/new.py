"""`director new`"""

import keyword
import os
import sys
from contextlib import ExitStack
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import Annotated

from typer import Argument, Option

from beats.errors import DirectorError
from beats.shell import command_line

STARTER = Path(__file__).with_name("starter")


def new(
    name: Annotated[str, Argument(metavar="NAME", help="One word, such as ambush, or FOLDER/ambush.")],
    original: Annotated[
        str | None, Option("--from", metavar="SCENE", help="Copy this installed scene, such as hoth, to change it.")
    ] = None,
) -> None:
    """Write a starter scene, NAME.py, and its test, or copy an installed scene. Nothing is overwritten."""
    from director.terminal import say

    folder, word = os.path.split(name.rstrip(f"/{os.sep}").removesuffix(".py"))
    scene, test = Path(folder, f"{word}.py"), Path(folder, f"test_{word}.py")
    for path in (scene, Path(folder, word) if original is not None else test):
        if os.path.lexists(path):
            raise DirectorError(f"{path} is there already, so nothing was written. Choose another name.")
    _require_usable(word)
    if original is not None:
        from director.cli.copying import copy_scene

        copy = copy_scene(original, Path(folder), word)
        ways = (command_line(("director", command, str(copy))) for command in ("play", "studio", "check"))
        say("\n  ".join([f"Copied {original} to {copy}. Change any file of it, and try:", *ways]))
        return
    try:
        with ExitStack() as undo:
            for path, template in ((scene, "scene.txt"), (test, "test.txt")):
                text = Template((STARTER / template).read_text("utf-8")).substitute(name=word, file=scene.name)
                with path.open("x", encoding="utf-8") as file:
                    undo.callback(path.unlink)
                    file.write(text)
            undo.pop_all()
    except OSError as error:
        raise DirectorError(f"Cannot write {path}: {error.strerror or error}.") from error
    commands = (("director", "play", str(scene)), ("director", "studio", str(scene)), ("pytest", str(test)))
    say("\n  ".join([f"Wrote {scene} and {test}. Try:", *map(command_line, commands)]))


def _require_usable(word: str) -> None:
    from beats.simulation.lookup import installed_scene_names

    if not word.isidentifier() or keyword.iskeyword(word) or word.startswith("_") or word == "conftest":
        raise DirectorError(f"{word!r} cannot name a scene. Use letters, digits and underscores, as in gate_ambush.")
    if word in installed_scene_names():
        raise DirectorError(f"An installed scene is named {word!r}. Try my_{word}.")
    if word in sys.stdlib_module_names or find_spec(word):  # a scene's folder comes first on the import path
        raise DirectorError(f"{word} would hide the Python module of that name. Try my_{word}.")
