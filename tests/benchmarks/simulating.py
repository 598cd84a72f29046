"""Simulating Hoth: a run, a sweep and an hour."""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import beats

SEEDS = range(9000, 9012)
HOUR, SPELL = 3600, 600  # s


def seconds_of(work) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def python(*arguments: str) -> float:
    return seconds_of(lambda: subprocess.run([sys.executable, *arguments], check=True, capture_output=True))


def one_hour() -> Iterator[tuple[str, str, str]]:
    simulation = beats.Simulation("hoth", SEEDS[0])
    costs = [seconds_of(lambda end=end: simulation.run_for(end)) for end in range(SPELL, HOUR + 1, SPELL)]
    first, last = (cost / (SPELL * beats.RATE) * 1e6 for cost in (costs[0], costs[-1]))
    yield "An hour of Hoth: a tick in the first and the last ten minutes", f"{first:.0f} µs; {last:.0f} µs", "The same"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "hour.take"
        saving = seconds_of(lambda: beats.save_take(simulation.take, path))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        yield "Its peak memory, saving included", f"{peak:.0f} MB", "Under 500 MB"
        yield "Its saved take", f"{path.stat().st_size / 1e6:.0f} MB, written in {saving:.0f} s", "Under 250 MB"
        yield "Opening that take", f"{seconds_of(lambda: beats.load_take(path)):.1f} s", "2 s"


def measure() -> Iterator[tuple[str, str, str]]:
    importing = min(python("-c", "from beats import Beat, Sequence, Sequencer") for _ in range(5))
    yield "Starting Python and importing the sequencer", f"{importing:.2f} s", "0.3 s"
    beats.record("hoth")
    for label, seconds, seeds in ("to its first kill", None, SEEDS), ("for 400 s", 400, SEEDS[:3]):
        began = time.perf_counter()
        simulated = sum(beats.record("hoth", seed, seconds=seconds).seconds for seed in seeds)
        yield f"Recording Hoth {label}", f"{simulated / (time.perf_counter() - began):.0f}× real time", "200×"
    yield from one_hour()
    sweep = python("-m", "director", "check", "hoth", "--seeds", "0-199")
    yield "`director check hoth --seeds 0-199`", f"{sweep:.0f} s", "150 s"
