"""A `build_apps` command for a game that imports this project. `docs/shipping.md` has the recipe.

Panda3D's freezer follows only the imports that it can see, and drops the files that lie beside a module. numpy, scipy
and our own packages all depend on both. So they are put beside the program as ordinary packages, and only the game,
Panda3D and the standard library are frozen.
"""

import ast
import compileall
import pkgutil
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from platform import machine
from unittest.mock import patch

from direct.dist import commands

OUR_PACKAGES = ("beats", "director", "media")
LIBRARY = "python-packages"  # the folder beside the program
NOT_FOR_GAMES = re.compile(r"(panda3d|libcst|pyperclip|rich|typer|watchfiles)\b")  # Panda3D's own, and the tools'
UNWANTED_STANDARD = {"antigravity", "ensurepip", "idlelib", "lib2to3", "pydoc_data", "test", "this", "venv"}
UNWANTED_STANDARD |= {"_msi", "_tkinter", "distutils", "msilib", "site", "tkinter", "turtle", "turtledemo"}
PANDA_MODULE = re.compile(r"panda3d\.\w+|direct\.(?!dist\b)\w+\.\w+")
NEWEST_GLIBC = 28  # the minor version that some of our dependencies' Linux wheels need
FIND_LIBRARY = f"""
import os
sys.path += [os.path.join(os.path.dirname(sys.executable), place, {LIBRARY!r}) for place in ("", "../Resources")]
"""


class build_apps(commands.build_apps):
    """Panda3D's command, with two more options. Unless `platforms` says otherwise, it builds for this system."""

    with_av: bool  # for a game that plays sound or video files through us
    windows_python: str | None  # the folder of a Windows Python of this version, to build for Windows elsewhere

    def initialize_options(self) -> None:
        super().initialize_options()
        self.platforms = [_this_platform()]
        self.with_av, self.windows_python = False, sys.base_prefix if sys.platform == "win32" else None

    def build_runtimes(self, platform: str, use_wheels: bool) -> None:
        windows_files = _windows_files(self.windows_python) if platform.startswith("win") else []
        with tempfile.TemporaryDirectory() as scratch:
            library = Path(scratch, LIBRARY)
            _gather(library, platform, self.with_av)
            unfrozen = {module.name for module in pkgutil.iter_modules([str(library)])}
            included = [*self.include_modules.get("*", []), *_standard_modules(), *_panda_modules(library)]
            excluded = [*self.exclude_modules.get("*", []), *unfrozen, "_tkinter", "tkinter"]
            with (
                patch.dict(self.include_modules, {"*": included}),
                patch.dict(self.exclude_modules, {"*": excluded}),
                patch.object(commands, "SITE_PY", commands.SITE_PY + FIND_LIBRARY),
            ):
                super().build_runtimes(platform, use_wheels)
            built = Path(self.build_base, platform)
            shutil.move(library, next(built.glob("*.app/Contents/Resources"), built))
            for file in windows_files:
                shutil.copy(file, built)


def _this_platform() -> str:
    tags = {"win32": "win_{}", "darwin": "macosx_14_0_{}"}
    return tags.get(sys.platform, "manylinux2014_{}").format(machine().lower())


def _windows_files(python: str | None) -> list[Path]:
    """Our dependencies need these two files of a Windows Python's, which Panda3D does not supply."""
    version = f"{sys.version_info.major}.{sys.version_info.minor}"
    if python is None or not Path(python, f"python{version.replace('.', '')}.dll").is_file():
        sys.exit(f'Build for Windows on Windows, or set "windows_python" to the folder of a Windows Python {version}.')
    return [Path(python, name) for name in ("python3.dll", "vcruntime140_1.dll")]


def _gather(library: Path, platform: str, with_av: bool) -> None:
    """Installs our packages, and those that they need in a game, for `platform`."""
    requirements = [
        requirement
        for requirement in metadata.requires("rogue-director") or ()
        if "extra ==" not in requirement and not NOT_FOR_GAMES.match(requirement)
        if with_av or not re.match(r"av\b", requirement)
    ]
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--only-binary", ":all:"]
    platforms = [word for tag in _wheel_tags(platform) for word in ("--platform", tag)]
    subprocess.run([*install, *platforms, "--target", library, *requirements], check=True)
    for unwanted in [library / "bin", *library.glob("**/tests")]:
        shutil.rmtree(unwanted, ignore_errors=True)
    for package in OUR_PACKAGES:
        shutil.copytree(Path(__file__).parents[1] / package, library / package, ignore=shutil.ignore_patterns("*.pyc"))
    compileall.compile_dir(library, quiet=2, optimize=2, stripdir=str(library))  # a frozen program saves no bytecode


def _wheel_tags(platform: str) -> list[str]:
    """pip does not know by itself that a newer Linux takes an older one's wheels."""
    if linux := re.fullmatch(r"(?:many)?linux(?:\d*|_2_\d+)_([a-z]\w+)", platform):
        return [*(f"manylinux_2_{minor}_{linux[1]}" for minor in range(NEWEST_GLIBC, 4, -1)), platform]
    return [platform]


def _standard_modules() -> Iterator[str]:
    """The freezer cannot see which of them the unfrozen packages use, so it gets them all."""
    standard = Path(sysconfig.get_path("stdlib"))
    for name in sorted(sys.stdlib_module_names - UNWANTED_STANDARD):
        yield name
        for file in (standard / name).glob("**/*.py"):
            parts = file.relative_to(standard).with_suffix("").parts
            if not {"test", "__main__"} & {*parts}:
                yield ".".join(parts).removesuffix(".__init__")


def _panda_modules(library: Path) -> set[str]:
    """The modules of Panda3D's that our packages import."""
    files = (file for package in OUR_PACKAGES for file in (library / package).glob("**/*.py"))
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    names = set()
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names |= {found[0] for alias in node.names if (found := PANDA_MODULE.match(prefix + alias.name))}
    return names
