"""`director diff`"""

from typing import Annotated

from typer import Argument, Exit, Option

from director.cli.options import Media, Pilot, Seconds, Seed


def diff(
    a: Annotated[str, Argument(metavar="A", help="A take, or a scene to simulate.")],
    b: Annotated[str, Argument(metavar="B", help="The same. A scene takes its seed, pilot and length from a take.")],
    tolerance: Annotated[float, Option(help="How far numbers may differ.", min=0, metavar="X")] = 0.0,
    seed: Seed = None,
    pilot: Pilot = None,
    seconds: Seconds = None,
    media: Media = None,
) -> None:
    """Say where two takes part, and how beats and cues moved. Exits 1 if they do."""
    from beats import first_difference
    from beats.takes.difference import describe_moves
    from director.source import Source
    from director.terminal import say

    sources = [Source(a), Source(b)]
    model = next((source.take for source in sources if source.is_take), None)
    if model is not None and not all(source.is_take for source in sources):
        seed, pilot, seconds = model.seed if seed is None else seed, pilot or model.log.pilot, seconds or model.seconds
    elif model is not None:
        Source(a, seed, pilot, seconds)  # refuses options that two takes have no use for
    one, other = (
        each.take if each.is_take else Source(each.name, seed, pilot, seconds, media).take for each in sources
    )
    difference = first_difference(one, other, tolerance=tolerance)
    if difference is None:
        say(f"The takes agree on all {one.ticks} ticks.")
        return
    say("\n".join([str(difference), *describe_moves(one, other)]))
    raise Exit(1)
