"""Runs a game's script as `python main.py` would."""

import os
import sys
import types
from itertools import takewhile
from pathlib import Path

from panda3d.core import ExecutionEnvironment, Filename, VirtualFileSystem, get_model_path

from director.host.protocol import Launch
from director.host.runner.clock import hold_chance


def run_script(launch: Launch) -> None:
    file, folder = launch.file, Filename.from_os_specific(str(launch.file.parent))
    ExecutionEnvironment.set_environment_variable("MAIN_DIR", str(file.parent))
    get_model_path().prepend_directory(folder)
    if launch.runs_in_own_folder:
        os.chdir(file.parent)
        VirtualFileSystem.get_global_ptr().chdir(folder)
    script = sys.modules["__main__"] = types.ModuleType("__main__")
    script.__file__, sys.argv = str(file), [str(file), *launch.arguments]
    sys.path.insert(0, str(file.parent))
    if packages := list(takewhile(_is_package, file.parents)):  # it may be meant for `python -m`
        sys.path.append(str(packages[-1].parent))
        script.__package__ = ".".join(each.name for each in reversed(packages))
    hold_chance(launch.seed)
    source = launch.overrides.drafts.get(file.resolve()) or file.read_bytes()
    with launch.overrides.applied():
        exec(compile(source, str(file), "exec", dont_inherit=True), vars(script))


def _is_package(folder: Path) -> bool:
    return (folder / "__init__.py").is_file()
