"""`director show`"""

from typing import Annotated

from typer import Option

from director.cli.games import GameFile, Patience, StartSequence, game_source
from director.cli.options import DEFAULT_SCENE, Answers, Media, Pilot, SceneFile, Seconds, Seed, SourceArgument


def show(
    source: SourceArgument = DEFAULT_SCENE,
    as_json: Annotated[bool, Option("--json", help="Print every run, cue and claim as JSON.")] = False,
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
    """Print beats and cues as a timeline."""
    from beats.takes.file import log_as_json
    from beats.takes.listing import describe
    from director.source import Source
    from director.terminal import say

    played = game_source(
        game, source, seed=seed, start=sequence, seconds=seconds, patience=patience, answers=answers,
        pilot=pilot, media=media, scene=scene,
    )  # fmt: skip
    if played is None:
        take = Source(source, seed, pilot, seconds, media, scene, answers).take
    else:
        with played.play() as running:
            played.require_success(running)
            played.report_on(running)
            take = running.take
    say(log_as_json(take) if as_json else describe(take))
