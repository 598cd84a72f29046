"""What keeping a live game safe costs the frame in which its journal is written."""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from beats import RATE, Simulation
from director.play.journal import Journal, read_journal

MINUTES = 10


def measure() -> Iterator[tuple[str, str, str]]:
    simulation, costs = Simulation("hoth"), []
    with tempfile.TemporaryDirectory() as folder:
        journal = Journal(Path(folder, "game.journal"), simulation.take, {})
        for _ in range(MINUTES * 60):
            for _ in range(RATE):
                simulation.step()
            simulation.take["time.game"]  # as drawing does in each frame
            began = time.thread_time()
            journal.append()
            costs.append((time.thread_time() - began) * 1000)
            journal._writer.submit(int).result()
        journal.close()
        for name, minute in (("first", costs[1:60]), ("tenth", costs[-60:])):
            figures = f"{median(minute):.2f} ms, at worst {max(minute):.2f} ms"
            yield f"Journalling a second of Hoth, in the {name} minute", figures, "Under 1 ms"
        began = time.process_time()
        take, _ = read_journal(journal.path)
        yield f"Reading the journal of {MINUTES} minutes", f"{time.process_time() - began:.2f} s", ""
    assert take.log == simulation.take.log
