"""Arguments that several commands share. Nothing heavy is imported here, so `--help` is quick."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from beats.errors import DirectorError
from beats.files import require_writable

DEFAULT_SCENE = "hoth"

SceneArgument = Annotated[str, Argument(metavar="[SCENE]", help="An installed scene's name, or a Python file.")]
SourceArgument = Annotated[str, Argument(metavar="[SOURCE]", help="A scene's name, a Python file or a take.")]
Seed = Annotated[int | None, Option(help="The seed to simulate.  [default: 0]", metavar="N")]
Pilot = Annotated[str | None, Option(help="The autopilot that flies.  [default: the scene's first]", metavar="P")]
Seconds = Annotated[
    float | None, Option(help="How long to simulate.  [default: until just after the story ends]", metavar="S")
]
Answers = Annotated[
    list[str] | None, Option("--answer", help="The text of the answer to the next choice. Repeat it.", metavar="TEXT")
]
Media = Annotated[Path | None, Option(help="A manifest of clips that replace the placeholders.", metavar="MANIFEST")]
SceneFile = Annotated[
    Path | None, Option("--scene", help="The scene's file, for a take whose scene is not installed.", metavar="FILE")
]
RunIndex = Annotated[
    int | None,
    Option("--run", metavar="N", help="Which run a beat or cue belongs to, from 0.  [default: the first completed]"),
]
WindowSize = Annotated[str, Option(metavar="WxH", help="The window's first size.")]
LiveQuality = Annotated[str, Option(metavar="Q", help="low, medium, high, or auto to hold the frame rate.")]


def require_take_path(path: Path) -> None:
    """Check the path's name, so that a typing mistake never overwrites a scene or a video with a take."""
    if path.suffix.lower() != ".take":
        raise DirectorError(f"A take's name ends in .take, unlike {path}. `director render` writes other formats.")
    require_writable(path)
