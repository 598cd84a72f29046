"""`director render`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from director.cli.games import GameFile, Patience, StartSequence, game_source
from director.cli.options import (
    DEFAULT_SCENE,
    Answers,
    Media,
    Pilot,
    RunIndex,
    SceneFile,
    Seconds,
    Seed,
    SourceArgument,
)

if TYPE_CHECKING:
    from director.export.request import Request
    from director.host.source import GameSource


def render(
    output: Annotated[
        Path,
        Option("--output", "-o", metavar="FILE", help="A .png, .mp4, .gif, .wav, .srt or .otio; a_####.png numbers."),
    ],
    source: SourceArgument = DEFAULT_SCENE,
    beat: Annotated[str | None, Option(metavar="B", help="Only this beat.")] = None,
    at: Annotated[str | None, Option(metavar="TIME", help="One frame: 12.5, 750t, beat:0.5 or cue+0.3.")] = None,
    start: Annotated[str | None, Option("--from", metavar="TIME", help="Where the range starts.")] = None,
    stop: Annotated[str | None, Option("--to", metavar="TIME", help="Where it ends, not included.")] = None,
    run: RunIndex = None,
    camera: Annotated[
        str, Option(metavar="C", help="player, or another of the scene's, such as cinematic.")
    ] = "player",
    size: Annotated[
        str | None, Option(metavar="WxH", help="Of each frame.  [default: 1280x720; 640x360 in a sheet or GIF]")
    ] = None,
    fps: Annotated[str | None, Option(metavar="N", help="Frames a second.  [default: 30; 20 in a GIF]")] = None,
    quality: Annotated[str, Option(metavar="Q", help="low, medium or high.")] = "high",
    sheet: Annotated[bool, Option("--sheet", help="A labelled frame of each beat, or eight across a range.")] = False,
    hud: Annotated[bool, Option(help="Whether the HUD and captions are drawn.")] = True,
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
    """Write film, frames, sound or a timeline, with no screen."""
    from beats.files import protecting_inputs
    from director.export.frames import read_rate, read_size
    from director.export.games import export_game
    from director.export.request import Request
    from director.export.writer import export
    from director.source import Source
    from director.terminal import progress_bar, say, warn

    request = Request(
        output,
        beat=beat,
        at=at,
        start=start,
        stop=stop,
        run=run,
        camera=camera,
        size=None if size is None else read_size(size),
        fps=None if fps is None else read_rate(fps),
        quality=quality,
        is_sheet=sheet,
        has_hud=hud,
    )
    played = game_source(
        game, source, seed=seed, start=sequence, seconds=seconds, patience=patience, answers=answers,
        pilot=pilot, media=media, scene=scene,
    )  # fmt: skip
    with protecting_inputs(output.suffix):
        if played is not None:
            _render_game(request, played)
            return
        given = Source(source, seed, pilot, seconds, media, scene, answers)
        if given.is_take_of_a_game:
            say(f"Wrote {export_game(request, given.take, None)}.")
            return
        if given.is_take_of_a_sequencer and not request.has_pictures:
            warn(f"{source} has the story's lines and those of --media, but not the Sounds that only the game has.")
            say(f"Wrote {export_game(request, given.take, None, library=given.library)}.")
            return
        loaded = given.scene, given.take, given.library
        with progress_bar(f"Writing {output}", 1.0) as progress:
            written = export(request, *loaded, progress)
    say(f"Wrote {written}.")


def _render_game(request: "Request", source: "GameSource") -> None:
    from contextlib import nullcontext

    from director.export.games import export_game
    from director.terminal import progress_bar, say

    times = [time for time in (request.at, request.start, request.stop) if time is not None]
    size = request.frame_size if request.has_pictures else None
    with nullcontext() if source.saved else source.play(size, beat=request.beat, times=times) as game:
        if game is not None:
            source.require_success(game)
            source.report_on(game)
        take = game.take if game else source.saved
        assert take
        with progress_bar(f"Writing {request.path}", 1.0) as progress:
            written = export_game(request, take, source.launch, game, progress)
    say(f"Wrote {written}.")
