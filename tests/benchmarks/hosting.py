"""Recording, rewinding, reloading and filming a game. Set BENCHMARK_GAME to time another game than our own."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import av
from PIL import Image

from director.export.games import export_game
from director.export.request import Request
from director.host import open_game
from director.studio.reload.game_reloader import GameReloader
from media.encode.mp4 import H264

GAMES = Path(__file__).parent / "games"
GAME = Path(os.environ.get("BENCHMARK_GAME") or GAMES / "stroll.py")
CUTSCENE = Path(__file__).parents[2] / "docs" / "examples" / "meeting" / "main.py"
SMALL, FILM, FILM_SECONDS = (160, 120), (1280, 720), 4
MOVIE = """
import runpy, sys
from direct.showbase.ShowBase import ShowBase
from panda3d.core import get_model_path, load_prc_file_data
load_prc_file_data("", "load-display {pipe}\\nwindow-type offscreen\\nwin-size 1280 720\\naudio-library-name null")
get_model_path().prepend_directory({folder!r})
def film(base):
    movie = base.movie("frame", {seconds}, 30, "png")
    while not movie.done():
        base.task_mgr.step()
ShowBase.run, sys.argv = film, sys.argv[:1]
runpy.run_path({game!r}, run_name="__main__")
"""


def measure() -> Iterator[tuple[str, str, str]]:
    yield from _recording_and_seeking()
    for still in (0, 10_000):
        with _probed(GAMES / "stroll.py", still) as game:
            yield f"Recording a frame, with {still:,} still nodes", f"{_recording(game, 20) * 1e3:.2f} ms", "0.3 ms"
    yield "From a saved edit to the new take, for 30 s of cutscene", f"{_reloading():.2f} s", "3 s"
    yield "A 720p film, against base.movie and then encoding", f"{_filming():.2f}× the time", "0.5×"


def _recording_and_seeking() -> Iterator[tuple[str, str, str]]:
    with _probed(GAME) as game:
        game.press("arrow_up")
        game.press("arrow_left")
        game.play(1)
        before = _memory(game)
        yield "Recording a frame", f"{_recording(game, 59) * 1e3:.2f} ms", "0.3 ms"
        yield "A seek in one minute", f"{_seeking(game) * 1e3:.2f} ms", "3 ms"
        game.play(9 * 60)
        grown = f", and the process grew by {(_memory(game) - before) / 1e6:.0f} MB" if before else ""
        yield "The history of ten minutes", f"{game.status.history_size / 1e6:.0f} MB{grown}", "300 MB"
        game.play(20 * 60)
        yield "A seek in thirty minutes", f"{_seeking(game) * 1e3:.2f} ms", "3 ms"


def _probed(file, *arguments):
    game = open_game(file, size=SMALL, arguments=arguments)
    game.evaluate(f"globals().update(probe=__import__('runpy').run_path({str(GAMES / 'probe.py')!r}))")
    return game


def _recording(game, seconds) -> float:
    before = game.evaluate("probe['spent'][0]")
    game.play(seconds)
    return (game.evaluate("probe['spent'][0]") - before) / (seconds * 60)


def _seeking(game) -> float:
    return game.evaluate("probe['seek_time']()")


def _memory(game) -> int:
    """Resident bytes, on Linux."""
    status = Path(f"/proc/{game._process.pid}/statm")
    return int(status.read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") if status.exists() else 0


def _reloading() -> float:
    with open_game(CUTSCENE, size=SMALL, start="meeting") as game:
        game.play(30)
        reloader = GameReloader(game)
        time.sleep(5)  # the author is typing, and the spare process loads the engine
        began = time.perf_counter()
        reloader.start(game, {})
        while (fresh := reloader.poll()) is None:
            time.sleep(0.01)
        fresh.frame(15)
        spent = time.perf_counter() - began
        fresh.close()
        reloader.close()
    return spent


def _filming() -> float:
    with tempfile.TemporaryDirectory() as name:
        folder, began = Path(name), time.perf_counter()
        with open_game(GAME, size=FILM) as game:
            game.play(FILM_SECONDS)
            export_game(Request(folder / "ours.mp4"), game.take, game.launch, game)
        ours, began = time.perf_counter() - began, time.perf_counter()
        pipe = "p3headlessgl" if sys.platform == "linux" else "pandagl"
        script = MOVIE.format(pipe=pipe, folder=GAME.parent.as_posix(), seconds=FILM_SECONDS, game=str(GAME))
        subprocess.run([sys.executable, "-c", script], cwd=folder, check=True, capture_output=True)
        with av.open(folder / "theirs.mp4", "w") as film:
            video = film.add_stream("libx264", 30, options=H264, width=FILM[0], height=FILM[1])
            for frame in sorted(folder.glob("frame_*.png")):
                film.mux(video.encode(av.VideoFrame.from_image(Image.open(frame))))
            film.mux(video.encode(None))
        return ours / (time.perf_counter() - began)
