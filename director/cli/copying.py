"""Copies an installed scene under a new name, for `director new NAME --from SCENE`."""

import ast
import os
import re
import shutil
import sys
import tokenize
from contextlib import ExitStack
from importlib import metadata
from importlib.util import resolve_name
from pathlib import Path

from beats import DirectorError, Scene
from beats.simulation.lookup import installed_scene
from beats.tracebacks import SCENE_GROUP


def copy_scene(original: str, folder: Path, name: str) -> Path:
    """Copy the scene's package to the folder `name`, or its single module to `name.py`, and return that path."""
    scene = installed_scene(original)
    module = sys.modules[metadata.entry_points(group=SCENE_GROUP)[original].module]
    source = Path(module.__file__ or "")
    root, copy = (source.parent, folder / name) if source.name == "__init__.py" else (source, folder / f"{name}.py")
    if source.suffix != ".py" or not Path(scene.file).is_relative_to(root):
        raise DirectorError(f"The scene {original!r} cannot be copied: it is not defined in Python files under {root}.")
    files = [file for file in sorted(root.rglob("*")) if file.is_file() and "__pycache__" not in file.parts]
    try:
        with ExitStack() as undo:
            if root.is_dir():
                copy.mkdir()
                undo.callback(shutil.rmtree, copy, ignore_errors=True)
            else:
                copy.touch(exist_ok=False)
                undo.callback(copy.unlink)
            for file in files or [source]:
                inner = file.relative_to(root)
                package = ".".join([module.__package__ or "", *inner.parent.parts])
                (copy / inner).parent.mkdir(parents=True, exist_ok=True)
                if file.suffix == ".py":
                    text = _renamed_scene(_read(file), scene, name) if file == Path(scene.file) else _read(file)
                    (copy / inner).write_text(_renamed_module(text, package, module.__name__, name), "utf-8")
                    # Python trusts its bytecode if an edit keeps the size and falls in the same second as the copy.
                    os.utime(copy / inner, (0, file.stat().st_mtime - 1))
                else:
                    shutil.copyfile(file, copy / inner)
            undo.pop_all()
    except OSError as error:
        raise DirectorError(f"Cannot write {copy}: {error.strerror or error}.") from error
    return copy


def _read(file: Path) -> str:
    with tokenize.open(file) as opened:
        return opened.read()


def _renamed_scene(text: str, scene: Scene, name: str) -> str:
    """Change the name that `Scene(...)` is given, and no other string that happens to equal it."""
    calls = (node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Call))
    for call in (each for each in calls if re.search(r"\bScene\b", ast.unparse(each.func))):
        for given in (*call.args[:1], *(each.value for each in call.keywords if each.arg == "name")):
            if given.lineno == given.end_lineno:
                lines = text.encode().split(b"\n")  # ast counts columns in UTF-8 bytes
                line = lines[given.lineno - 1]
                lines[given.lineno - 1] = line[: given.col_offset] + f'"{name}"'.encode() + line[given.end_col_offset :]
                return b"\n".join(lines).decode()
    raise DirectorError(f"The scene {scene.name!r} cannot be copied: {scene.file} has no call of Scene to rename.")


def _renamed_module(text: str, package: str, old: str, new: str) -> str:
    """Point imports and "module:name" strings at the copy. Relative imports become absolute, as the copy has moved."""
    text = re.sub(
        r"(?m)^(\s*from )(\.[\w.]*)(?= import)", lambda found: found[1] + resolve_name(found[2], package), text
    )
    module = re.escape(old)
    if "." in old:
        return re.sub(rf"(?<![\w.]){module}\b", new, text)
    # A package's single word may also be a variable or a file's name, which must stay.
    if re.search(rf"(?m)^\s*import {module}\b", text):
        text = re.sub(rf"""(?<![\w./"']){module}(?=\.\w)""", new, text)
    text = re.sub(rf"(?m)^(\s*(?:from|import) ){module}\b", rf"\g<1>{new}", text)
    return re.sub(rf"""(?<=["']){module}(?=[\w.]*:[\w.]+["'])\b""", new, text)
