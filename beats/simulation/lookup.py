"""Finds a scene by its installed name or by the path of its file."""

import ast
import hashlib
import os
import sys
from importlib import import_module, invalidate_caches, metadata
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType

from beats.errors import SceneError, UnknownNameError
from beats.simulation.scene import Scene
from beats.tracebacks import SCENE_GROUP, describe_failure

GAME_MODULES = {"direct.showbase.ShowBase", "direct.directbase.DirectStart", "ursina"}


def find_scene(scene: Scene | str | Path) -> Scene:
    """Find an installed scene by its name, or else a scene in a Python file or in a package's folder."""
    if isinstance(scene, Scene):
        return scene
    if isinstance(scene, Path) or scene.endswith(".py") or Path(scene).name != scene:
        return scene_in_file(Path(scene))
    if scene not in installed_scene_names() and os.path.isfile(Path(scene, "__init__.py")):  # noqa: PTH113
        return scene_in_file(Path(scene))
    return installed_scene(scene)


def installed_scene_names() -> list[str]:
    return sorted(metadata.entry_points(group=SCENE_GROUP).names)


def installed_scene(name: str) -> Scene:
    """Load a scene from the entry-point group. `name` is never read as a path, so it may safely come from a take."""
    entries = metadata.entry_points(group=SCENE_GROUP)
    if name not in entries.names:
        raise UnknownNameError.among(sorted(entries.names), "installed scene", name)
    try:
        scene = entries[name].load()
    except ModuleNotFoundError as error:
        raise SceneError(
            f"Scene {name!r} is installed but cannot be imported: {error}. "
            f"A folder or file of yours named {(error.name or '').partition('.')[0]!r} may be hiding it."
        ) from error
    if not isinstance(scene, Scene):
        raise SceneError(f"The entry point {name!r} gives a {type(scene).__name__}, not a Scene.")
    return scene


def scene_in_file(path: Path) -> Scene:
    """Return the scene that a Python file, or a package's folder, defines."""
    candidates = path, path / "__init__.py", Path(str(path).removesuffix(".py"), "__init__.py")
    whole = next((each.resolve() for each in candidates if os.path.isfile(each)), None)  # noqa: PTH113
    if whole is None:
        raise SceneError(f"There is no scene file {path}.")
    is_package = whole.name == "__init__.py" and whole.parent.name.isidentifier()
    try:
        module = _import_package(whole.parent) if is_package else _run_script(whole)
    except _IsAGameError:
        raise SceneError(f"{path} is a game with a loop of its own, not a scene.\n  Write: --game {path}") from None
    except Exception as error:
        raise SceneError(describe_failure(error)) from error
    scenes = {value for value in vars(module).values() if isinstance(value, Scene)}
    chosen = vars(module).get("scene", scenes.pop() if len(scenes) == 1 else None)
    if not isinstance(chosen, Scene):
        for_a_game = "" if scenes else "\n  If it is part of a game, give that game's main script: --game main.py"
        raise SceneError(
            f'{path} must define one scene.\n  Write: scene = Scene("ambush", make_world, step){for_a_game}'
        )
    return chosen


class _IsAGameError(Exception):
    """Running the script would open the game's window and never return."""


def _is_game(script: ast.Module) -> bool:
    """Whether its top level calls `run()` or imports ShowBase, with no sign that it defines a scene as well."""
    names = {getattr(node, field, None) for node in ast.walk(script) for field in ("id", "name")}
    if "Scene" in names or any(getattr(node, "attr", None) == "Scene" for node in ast.walk(script)):
        return False
    for statement in script.body:
        match statement:
            case ast.ImportFrom(module=name) | ast.Import(names=[ast.alias(name=name)]):
                if name in GAME_MODULES and "scene" not in names:
                    return True
            case ast.Expr(ast.Call(ast.Name("run") | ast.Attribute(attr="run"), args=[], keywords=[])):
                return True
    return False


def _run_script(file: Path) -> ModuleType:
    """Run the file afresh, as a script that can import its neighbours."""
    module = ModuleType(f"scene_{hashlib.sha256(bytes(file)).hexdigest()[:12]}")
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    if str(file.parent) not in sys.path:
        sys.path.insert(0, str(file.parent))
    source = SourceFileLoader(module.__name__, str(file)).get_data(str(file))  # as an import reads it
    if _is_game(ast.parse(source, file)):
        raise _IsAGameError
    exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    return module


def _import_package(folder: Path) -> ModuleType:
    if str(folder.parent) not in sys.path:
        sys.path.insert(0, str(folder.parent))
    invalidate_caches()
    module = import_module(folder.name)
    if Path(getattr(module, "__file__", None) or "").resolve().parent != folder:
        raise SceneError(f"{folder} cannot be imported, as another module is named {folder.name!r}. Rename the folder.")
    return module
