"""Tells the user how to open the take that failed a check."""

from pathlib import Path

from beats.shell import command_line
from beats.simulation.lookup import installed_scene_names
from beats.takes.take import Take


def opening_command(take: Take, tick: int, path: Path) -> str:
    """Return the command that opens `take`, saved at `path`, at `tick`."""
    command = ["director", "studio", str(path), "--at", f"{tick}t"]
    if take.game_file is not None:
        command += ["--game", take.game_file]
    elif take.scene not in installed_scene_names():
        if take.scene_file is None:  # a host game's take has no scene to draw it
            return command_line(["director", "show", str(path)])
        command += ["--scene", take.scene_file]
    return command_line(command)
