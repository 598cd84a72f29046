"""`director record`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from director.cli.options import DEFAULT_SCENE, Answers, Media, Pilot, SceneArgument, Seconds, Seed, require_take_path


def record(
    output: Annotated[Path, Option("--output", "-o", help="The take to write.", metavar="F.take")],
    scene: SceneArgument = DEFAULT_SCENE,
    seed: Seed = None,
    pilot: Pilot = None,
    seconds: Seconds = None,
    answers: Answers = None,
    media: Media = None,
) -> None:
    """Simulate a scene with no window, and save its take."""
    from beats import save_take
    from beats.files import protecting_inputs
    from director.source import Source
    from director.terminal import say

    require_take_path(output)
    with protecting_inputs(output.suffix):
        take = Source(scene, seed, pilot, seconds, media, answers=answers).take
        save_take(take, output)
    say(f"Wrote {output}: {take.scene}, seed {take.seed}, {take.seconds:.1f} s.")
