"""`director show`"""

from typing import Annotated

from typer import Option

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
) -> None:
    """Print beats and cues as a timeline."""
    from beats.takes.file import log_as_json
    from beats.takes.listing import describe
    from director.source import Source
    from director.terminal import say

    take = Source(source, seed, pilot, seconds, media, scene, answers).take
    say(log_as_json(take) if as_json else describe(take))
