"""`director record`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from director.cli.games import GameFile, Patience, StartSequence, game_source
from director.cli.options import DEFAULT_SCENE, Answers, Media, Pilot, SceneArgument, Seconds, Seed, require_take_path


def record(
    output: Annotated[Path, Option("--output", "-o", help="The take to write.", metavar="F.take")],
    scene: SceneArgument = DEFAULT_SCENE,
    seed: Seed = None,
    pilot: Pilot = None,
    seconds: Seconds = None,
    answers: Answers = None,
    media: Media = None,
    game: GameFile = None,
    sequence: StartSequence = None,
    patience: Patience = None,
) -> None:
    """Save the take of a scene or a game, with no window."""
    from beats import save_take
    from beats.files import protecting_inputs
    from director.source import Source
    from director.terminal import say

    require_take_path(output)
    played = game_source(
        game, scene, seed=seed, start=sequence, seconds=seconds, patience=patience, answers=answers,
        pilot=pilot, media=media,
    )  # fmt: skip
    ending = None
    with protecting_inputs(output.suffix):
        if played is None:
            take = Source(scene, seed, pilot, seconds, media, answers=answers).take
        else:
            with played.play() as running:
                take, ending = running.take, running.ending
                played.report_on(running)
        save_take(take, output)
    say(f"Wrote {output}: {take.scene}, seed {take.seed}, {take.seconds:.1f} s.")
    if ending is not None and ending.is_failure:
        raise ending.as_error()
