"""What a frame of Hoth costs to draw. Each case runs in a process of its own."""

import multiprocessing
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor

import numpy as np

SEED = 11


def opened(quality, size, take):
    import beats
    from director.stage import Stage, open_offscreen
    from media import load_library

    scene = beats.find_scene("hoth")
    library = load_library(scene.load("sounds"))
    library.prepare()  # as a game does while its window opens
    return Stage(open_offscreen(size), scene, take, quality, library)


def frames(quality, size, count, camera):
    """Seconds for each frame through the run, and the most draw calls."""
    import beats

    take = beats.record("hoth", SEED)
    stage, costs, calls = opened(quality, size, take), [], 0
    for tick in [take.ticks - 1, *np.linspace(take.runs[0].start, take.ticks - 1, count)]:
        began = time.perf_counter()
        stage.show(take.at(tick), camera)
        stage.grab()
        costs.append(time.perf_counter() - began)
        calls = max(calls, stage.count_draw_calls())
    return np.array(costs[1:]), calls


def inset_cost(ticks_a_frame):
    """The CPU time of frames with the inset open, over that of the same frames without it, as the take grows."""
    import beats

    simulation = beats.Simulation("hoth", SEED, pilot="novice")
    stage, spent = opened("low", (960, 540), simulation.take), {False: 0.0, True: 0.0}
    stage.prepare(simulation.take.at(0))
    for second in range(1, 40):
        if not simulation.run_for(second)["inset.shown"][-10:].all():
            continue
        for stage.shows_inset in (second % 2 == 0, second % 2 == 1):
            for frame in range(9):  # The first is not counted, since switching the inset on makes it draw out of turn.
                simulation.run_for((simulation.tick + 1 + ticks_a_frame) / beats.RATE)
                began = time.process_time()
                stage.show(simulation.take.at(simulation.tick))
                stage.grab()
                spent[stage.shows_inset] += (time.process_time() - began) * (frame > 0)
    return spent[True] / spent[False]


def first_frame():
    began = time.perf_counter()
    import beats

    take = beats.Simulation("hoth", SEED).take
    stage = opened("low", (960, 540), take)
    stage.show(take.at(0))
    stage.grab()
    return time.perf_counter() - began


def alone(work, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(work, *arguments).result()


def measure() -> Iterator[tuple[str, str, str]]:
    most_calls = 0
    for quality, size, count, camera, target in (
        ("low", (960, 540), 150, "player", 30),
        ("high", (1280, 720), 40, "player", 6),
        ("high", (1280, 720), 40, "cinematic", 6),
    ):
        costs, calls = alone(frames, quality, size, count, camera)
        most_calls = max(most_calls, calls)
        rates = f"{1 / costs.mean():.0f} fps; the slowest twentieth under {1 / np.percentile(costs, 95):.0f}"
        yield f"Drawing the run at {quality}, {size[0]}x{size[1]}, {camera} camera", rates, f"{target} fps"
    yield "Draw calls, with the HUD and the comms square", f"{most_calls} at most", "40"
    for fps in (60, 30):
        yield f"What the inset adds to a frame at {fps} fps", f"{alone(inset_cost, 60 // fps) - 1:.0%}", "20%"
    yield "From the first import to the first frame", f"{alone(first_frame):.1f} s", "3 s"
