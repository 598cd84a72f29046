"""Checks how a game is to be started, before any process is."""

import math
import os
from dataclasses import replace
from pathlib import Path

from beats.streams import whole_seed
from director.host.protocol import GameError, Launch
from director.stage.window import LARGEST_SIDE, SMALLEST_SIDE

OUR_PACKAGES = ("beats", "director", "media")


def checked(launch: Launch) -> Launch:
    file, size = launch.file.absolute(), launch.size
    if file.is_dir() or not os.path.isfile(file):  # noqa: PTH113, as a name may be too long
        raise GameError(f"There is no file {launch.file}. A game is given as its main script, such as main.py.")
    if file.suffix.lower() not in (".py", ".pyw"):
        raise GameError(f"A game is given as its main script, such as main.py, and {launch.file} is not one.")
    for name in OUR_PACKAGES:
        if (file.parent / f"{name}.py").is_file() or (file.parent / name / "__init__.py").is_file():
            raise GameError(f"The game has a module named {name!r}, as rogue-director has. Rename it.")
    if size is not None and (len(size) != 2 or not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in size)):
        raise GameError(f"A size is (width, height), with {SMALLEST_SIDE} to {LARGEST_SIDE} pixels a side, not {size}.")
    if not (0 < launch.patience < math.inf and 0 < launch.history < math.inf):
        raise GameError("A game's patience and history must be numbers more than 0.")
    return replace(launch, file=file, size=size and (int(size[0]), int(size[1])), seed=whole_seed(launch.seed))


def name_of(file: Path) -> str:
    """A game whose script has one of the usual names is called after its folder."""
    return file.parent.name or file.stem if file.stem.strip("_") in ("main", "game", "app") else file.stem
