"""`director studio`, from opening the window to closing it."""

from contextlib import closing

from beats import tick_of
from beats.takes.times import beat_span, runs_by_preference
from director.play.app_window import open_theatre
from director.play.autosave import recover_games
from director.play.history import games_folder
from director.play.loop import Loop
from director.play.preferences import Preferences
from director.source import Source
from director.stage.window import Size
from director.studio.model.transport import Transport
from director.studio.productions.scene import SceneProduction
from director.studio.studio import Studio


def run_studio(source: Source, beat: str | None, at: str | None, run: int | None, size: Size, quality: str) -> None:
    """It opens looping `beat`, paused `at` a time, or else paused where the story begins."""
    recover_games(games_folder())  # first, since the take to open may be one of them
    take = source.take
    transport = Transport(take.ticks)
    if beat is not None:
        span = beat_span(take, beat, run)
        transport.loop(span.start, span.end)
    elif take.runs or run is not None:
        transport.seek(take.runs[runs_by_preference(take, run)[0]].start)
    if at is not None:
        transport.pause()
        transport.seek(tick_of(take, at, run))
    with open_theatre(source, size, quality, f"{take.scene} studio") as (base, audio):
        loop, preferences = Loop(base), Preferences()
        with (
            closing(SceneProduction(base, audio, preferences, source, quality, transport.tick)) as production,
            closing(Studio(base, audio, preferences, production, transport)) as studio,
        ):
            loop.run(studio.frame)
