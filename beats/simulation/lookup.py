"""Finds a scene by its installed name or by the path of its file."""

import hashlib
import sys
from importlib import metadata
from pathlib import Path
from types import ModuleType

from beats.errors import SceneError, UnknownNameError
from beats.simulation.scene import Scene
from beats.tracebacks import SCENE_GROUP, describe_failure


def find_scene(scene: Scene | str | Path) -> Scene:
    """`find_scene("hoth")` or `find_scene("ambush.py")`."""
    if isinstance(scene, Scene):
        return scene
    if isinstance(scene, Path) or scene.endswith(".py") or Path(scene).name != scene:
        return scene_in_file(Path(scene))
    return installed_scene(scene)


def installed_scene_names() -> list[str]:
    return sorted(metadata.entry_points(group=SCENE_GROUP).names)


def installed_scene(name: str) -> Scene:
    """A scene from the entry-point group. `name` is never taken for a path, so it may come from a take."""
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
    """Run a Python file afresh, as a script that can import its neighbours, and return the scene it defines."""
    if not path.is_file():
        raise SceneError(f"There is no scene file {path}.")
    whole = path.resolve()
    module = ModuleType(f"scene_{hashlib.sha256(bytes(whole)).hexdigest()[:12]}")
    module.__file__ = str(whole)
    sys.modules[module.__name__] = module
    if str(whole.parent) not in sys.path:
        sys.path.insert(0, str(whole.parent))
    try:
        exec(compile(whole.read_bytes(), whole, "exec", dont_inherit=True), vars(module))
    except Exception as error:
        raise SceneError(describe_failure(error)) from error
    scenes = {value for value in vars(module).values() if isinstance(value, Scene)}
    chosen = vars(module).get("scene", scenes.pop() if len(scenes) == 1 else None)
    if not isinstance(chosen, Scene):
        raise SceneError(f'{path} must define one scene.\n  Write: scene = Scene("ambush", make_world, step)')
    return chosen
