"""Python's share of a live frame of Hoth: the simulation, the scene's update, the HUD and the sound."""

import time
from collections.abc import Iterator
from types import SimpleNamespace

import numpy as np

from beats import RATE, TICK, Simulation
from director.play.bindings import Bindings
from director.play.collector import young_collections_only
from director.play.game import Game
from director.play.input_state import InputState
from director.play.notices import Notices
from director.play.preferences import Preferences
from director.source import Source
from director.stage import Stage, open_offscreen
from director.stage.audio_out import AudioOut

SEED, SECONDS = 41, 55
DRAW_EVERY = 60  # frames; drawing is not Python's share, but it keeps Panda3D's caches as a game has them


def frames(start: float) -> tuple[np.ndarray, str]:
    """Milliseconds for each frame from `start` seconds on, and the beat of the worst."""
    source = Source("hoth")
    source.library.prepare()
    simulation = Simulation(source.scene, SEED, clips=source.clips)
    simulation.run_for(start + TICK)
    game = Game(simulation, InputState(Preferences()), on_autopilot=True)
    speaker = SimpleNamespace(is_lost=False, queued=lambda: None, play=lambda samples, volume: None, stop=lambda: None)
    audio = AudioOut(source.library, open_speaker=lambda: speaker, clock=lambda: game.simulation.tick * TICK)
    base, notices, spent = open_offscreen((1280, 720)), Notices(Bindings(source.scene), "Quit"), []
    try:
        stage = Stage(base, source.scene, game.simulation.take, "low", source.library)
        stage.prepare(game.moment)  # as the game's window does
        stage.show(game.moment, panels=notices.panels(True))
        stage.draw()
        audio.update(simulation.take, simulation.tick)
        with young_collections_only():
            for frame in range(SECONDS * RATE):
                began = time.thread_time()
                game.advance(TICK * (1.5 if frame == 0 else 1))  # between ticks, as a real frame is
                moment = game.moment
                audio.update(moment.take, moment.exact_tick)
                notices.advance(TICK)
                stage.show(moment, look=game.look, panels=notices.panels(True))
                spent.append(1000 * (time.thread_time() - began))
                if frame % DRAW_EVERY == 0:
                    stage.draw()
    finally:
        base.destroy()
    worst = start * RATE + np.argmax(spent)
    return np.array(spent), ", ".join(playing.beat.name for playing in moment.take.at(worst + 1).playing) or "no run"


def measure() -> Iterator[tuple[str, str, str]]:
    for minute, start in ("first", 0), ("fifteenth", 14 * 60):
        spent, where = frames(start)
        measured = f"median {np.median(spent):.1f} ms, worst {spent.max():.1f} ms ({where})"
        yield f"Python's share of a live frame, in the {minute} minute", measured, "4 ms and 12 ms"
