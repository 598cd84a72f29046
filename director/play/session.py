"""Runs `director play`, from opening the window to saving the take."""

from contextlib import ExitStack
from pathlib import Path

from beats import DirectorError, Simulation
from beats.simulation.simulation import LONGEST_TAKE
from director.play.app_window import open_theatre
from director.play.autosave import Autosave
from director.play.game_window import GameWindow
from director.play.loop import Loop
from director.play.preferences import Preferences
from director.source import Source
from director.stage import Stage
from director.stage.window import Size


def play_scene(source: Source, preferences: Preferences, size: Size, quality: str, save: Path | None) -> None:
    """Play a scene. If `source` has a pilot the game starts on autopilot, and if it has seconds it ends by itself."""

    def begin(games_finished: int = 0) -> Simulation:
        seed = games_finished if source.seed is None else source.seed
        return Simulation(source.scene, seed, pilot=source.pilot, clips=source.clips)

    seconds = LONGEST_TAKE - 1 if source.seconds is None else source.seconds
    if not 0 < seconds < LONGEST_TAKE:
        raise DirectorError(f"A game lasts more than 0 and less than {LONGEST_TAKE} seconds, not {seconds:g}.")
    opening, autosave = begin().take, Autosave(source, save)
    with ExitStack() as stack:
        base, audio = stack.enter_context(open_theatre(source, size, quality, source.scene.name))
        stage = Stage(base, source.scene, opening, quality, source.library)
        on_autopilot, is_attended = source.pilot is not None, source.pilot is None and source.seconds is None
        loop = Loop(base)
        game_window = GameWindow(base, begin, preferences, on_autopilot=on_autopilot, with_briefing=is_attended)
        stack.callback(autosave.close)
        stack.callback(game_window.close)
        autosave.note(game_window.game.simulation.take)

        def frame(elapsed: float) -> bool:
            game_window.frame(elapsed, stage, audio)
            autosave.note(game_window.game.simulation.take)
            if game_window.is_left or game_window.game.simulation.take.seconds >= seconds:
                loop.stop()
            return not game_window.is_paused

        loop.run(frame)
