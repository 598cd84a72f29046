"""Runs `director studio`, from opening the window to closing it."""

from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path

from direct.showbase.ShowBase import ShowBase

from beats import DirectorError, Take, save_take, tick_of
from beats.shell import command_line
from beats.takes.times import beat_span, runs_by_preference
from director.host.game import Game
from director.host.source import GameSource
from director.play import history
from director.play.app_window import open_theatre
from director.play.autosave import recover_games
from director.play.history import games_folder
from director.play.loop import Loop
from director.play.preferences import Preferences
from director.source import Source
from director.stage import NoDisplayError, open_window, show_progress
from director.stage.audio_out import AudioOut
from director.stage.window import Size
from director.studio.model.transport import Transport
from director.studio.productions.game import GameProduction
from director.studio.productions.scene import SceneProduction
from director.studio.studio import Studio
from director.terminal import say, warn
from media import load_library


def run_studio(source: Source, beat: str | None, at: str | None, run: int | None, size: Size, quality: str) -> None:
    """Open the studio looping `beat`, paused `at` a time, or else paused where the story begins."""
    recover_games(games_folder())  # first, since the take to open may be one of them
    take = source.take
    transport = _opening_transport(take, beat, at, run)
    with open_theatre(source, size, quality, f"{take.scene} studio") as (base, audio):
        loop, preferences = Loop(base), Preferences()
        with (
            closing(SceneProduction(base, audio, preferences, source, quality, transport.tick)) as production,
            closing(Studio(base, audio, preferences, production, transport)) as studio,
        ):
            loop.run(studio.frame)


def run_game_studio(source: GameSource, beat: str | None, at: str | None, run: int | None, size: Size) -> None:
    """It opens with the game being played, unless there is a take, a length or a place to show."""
    is_played_ahead = any(given is not None for given in (source.saved, source.seconds, beat, at, run))
    if not is_played_ahead and not source.launch.answers:
        source.launch = replace(source.launch, answers=None)
    with ExitStack() as stack:
        base = _open_window_for(source, size)
        stack.callback(base.destroy)
        show_progress(base, f"Starting {source.launch.file.name}")
        game = stack.enter_context(
            source.play(beat=beat, times=[at] if at else []) if is_played_ahead else source.open()
        )
        if is_played_ahead:
            source.report_on(game)
        transport = _opening_transport(game.take, beat, at, run)
        production, audio = GameProduction(base, game), stack.enter_context(closing(AudioOut(load_library())))
        inputs = len(game.inputs)
        stack.callback(lambda: _keep(production.game, inputs, source.take_file))
        stack.callback(production.close)
        studio = stack.enter_context(closing(Studio(base, audio, Preferences(), production, transport)))
        if not is_played_ahead:
            studio.go_live()
        Loop(base).run(studio.frame)


def _open_window_for(source: GameSource, size: Size) -> ShowBase:
    try:
        return open_window(size, f"{source.launch.file.name} studio - rogue-director")
    except NoDisplayError as error:
        command = command_line(["director", "render", "--game", source.launch.file, "--sheet", "-o", "sheet.png"])
        raise NoDisplayError(f"{error} This draws the game with no screen:\n  {command}") from error


def _keep(game: Game, inputs_before: int, opened: Path | None) -> None:
    """What a person played is saved, since nothing else could make it again."""
    if any(event.kind in ("down", "move") for event in game.inputs[inputs_before:]):
        try:
            history.require_usable(games_folder())
            save_take(game.take, path := history.name_for(games_folder(), game.take))
            history.admit(path, opened and opened.resolve())
        except (DirectorError, OSError) as error:
            warn(f"The game was not kept. {error}")
        else:
            command = command_line(["director", "studio", path, "--game", game.launch.file])
            say(f"Saved {game.take.seconds:.1f} s of play. To scrub it: {command}")


def _opening_transport(take: Take, beat: str | None, at: str | None, run: int | None) -> Transport:
    transport = Transport(take.ticks)
    if beat is not None:
        span = beat_span(take, beat, run)
        transport.loop(span.start, span.end)
    elif take.runs or run is not None:
        transport.seek(take.runs[runs_by_preference(take, run)[0]].start)
    if at is not None:
        transport.pause()
        transport.seek(tick_of(take, at, run))
    return transport
