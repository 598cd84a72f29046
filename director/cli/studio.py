"""`director studio`"""

from typing import Annotated

from typer import Option

from director.cli.games import GameFile, Patience, StartSequence, game_source
from director.cli.options import (
    DEFAULT_SCENE,
    Answers,
    LiveQuality,
    Media,
    Pilot,
    RunIndex,
    SceneFile,
    Seconds,
    Seed,
    SourceArgument,
    WindowSize,
)


def studio(
    source: SourceArgument = DEFAULT_SCENE,
    beat: Annotated[str | None, Option(metavar="B", help="Open looping this beat.")] = None,
    at: Annotated[str | None, Option(metavar="TIME", help="Open paused here: 12.5, 750t, beat:0.5 or cue+0.3.")] = None,
    run: RunIndex = None,
    quality: LiveQuality = "auto",
    size: WindowSize = "1280x720",
    seed: Seed = None,
    pilot: Pilot = None,
    seconds: Seconds = None,
    answers: Answers = None,
    media: Media = None,
    scene: SceneFile = None,
    game: GameFile = None,
    sequence: StartSequence = None,
    patience: Patience = None,
) -> None:
    """Scrub, preview, retune and export a scene, a take or a game."""
    from importlib.util import find_spec

    from beats import DirectorError
    from director.export.frames import read_size
    from director.source import Source

    if find_spec("p3dimgui") is None:
        raise DirectorError("The studio needs the package panda3d-imgui, which has no build for Intel Macs.")
    from director.studio.session import run_game_studio, run_studio

    played = game_source(
        game, source, seed=seed, start=sequence, seconds=seconds, patience=patience, answers=answers,
        pilot=pilot, media=media, scene=scene,
    )  # fmt: skip
    if played is not None:
        run_game_studio(played, beat, at, run, read_size(size))
        return
    run_studio(Source(source, seed, pilot, seconds, media, scene, answers), beat, at, run, read_size(size), quality)
