"""The options with which a command takes a game in place of a scene."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from beats.errors import DirectorError
from director.cli.options import DEFAULT_SCENE

if TYPE_CHECKING:
    from director.host.source import GameSource

GameFile = Annotated[
    Path | None, Option("--game", metavar="FILE", help="Run this Panda3D program, unchanged, in place of a scene.")
]
StartSequence = Annotated[
    str | None, Option("--start", metavar="SEQUENCE", help="With --game, start this sequence at once.")
]
Patience = Annotated[
    float | None, Option(metavar="S", help="With --game, how long a frame may take before it is a hang.  [default: 15]")
]


def game_source(
    game: Path | None,
    source: str,
    *,
    seed: int | None,
    start: str | None,
    seconds: float | None,
    patience: float | None,
    answers: list[str] | None = None,
    **for_scenes: Any,
) -> "GameSource | None":
    """None if no game is given. `for_scenes` are the command's options that only a scene has, by name."""
    if game is None:
        _refuse({"start": start, "patience": patience}, "needs --game FILE")
        return None
    from director.host.protocol import PATIENCE, Launch
    from director.host.source import GameSource

    _refuse(for_scenes, "is for a scene, and does not go with --game")
    take_file = None if source == DEFAULT_SCENE else Path(source)
    if take_file is not None:
        if take_file.suffix.lower() == ".py" or not take_file.suffix:
            raise DirectorError(f"--game takes the place of a scene, so {source} can only be a take of that game.")
        given = {"seed": seed, "start": start, "seconds": seconds, "answer": answers or None}
        _refuse(given, f"does not apply to {source}, which is played as it was recorded")
    wait = PATIENCE if patience is None else patience
    return GameSource(
        Launch(game, None, seed or 0, start, patience=wait, answers=tuple(answers or ())), take_file, seconds
    )


def _refuse(options: dict[str, Any], why: str) -> None:
    for name, value in options.items():
        if value is not None and value is not False:
            raise DirectorError(f"--{name} {why}.")
