"""From an edit in the studio to its new take, and `director tune` on a story and on one ten times as long."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from director.editing.reading.outline import Outline
from director.editing.reading.program import Program, entry_file
from director.editing.writing.draft import Draft
from director.source import Source
from director.studio.editor.editor import Editor
from director.studio.reload.hot_reloader import HotReloader

BETWEEN_EDITS = 2.0  # s, in which the next worker starts, as it does while a person looks at the result
BEAT = (
    '    Beat("b{0}", 1.5, cues={{0.5: "horn"}}, act=animate("cart", pos=Track({{0: (0, 0, 0), 1: (1, 2, {0})}}))),\n'
)


def seconds_to_a_new_take(scene: Path, path: str, values: list[float]) -> float:
    source = Source(str(scene))
    reloader, times = HotReloader(source), []
    editor = Editor(entry_file(source.name), reloader.try_out)
    for value in values:
        while editor.outline is None or reloader.verdicts is None:
            editor.poll(), reloader.poll(), time.sleep(0.01)
        for _ in range(round(BETWEEN_EDITS / 0.01)):
            reloader.poll(), time.sleep(0.01)
        start = time.perf_counter()
        editor.edit("Set", lambda draft, value=value: draft.set(path, value))
        editor.answer(True)
        while reloader.poll() is None:
            assert not (editor.refusal or reloader.problem), editor.refusal or reloader.problem
            time.sleep(0.01)
        editor.note_new_take()
        times.append(time.perf_counter() - start)
    reloader.close()
    return statistics.median(times)


def seconds_to_set(file: Path, beats: int) -> float:
    body = "".join(BEAT.format(number) for number in range(beats))
    file.write_text(f'from beats import *\nstory = Sequence(\n    "s",\n{body})\n')
    start = time.process_time()
    draft = Draft(Outline(Program(file)))
    draft.set("s.b0.length", 2)
    draft.require_accepted()
    return time.process_time() - start


def measure() -> Iterator[tuple[str, str, str]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for words in (["ferry"], ["my_hoth", "--from", "hoth"]):
            subprocess.run(
                [sys.executable, "-m", "director", "new", *words], cwd=folder, check=True, capture_output=True
            )
        starter = seconds_to_a_new_take(folder / "ferry.py", "crossing.arrive.length", [3.5, 2.5, 3])
        yield "A beat's new length, to the starter's new take", f"{starter:.2f} s", "1 s"
        hoth = seconds_to_a_new_take(folder / "my_hoth", "cable_run.collapse.length", [1.6, 1.4, 1.5])
        yield "The same for Hoth", f"{hoth:.2f} s", "2 s"
        for beats in (100, 1000):
            seconds = seconds_to_set(folder / f"long_{beats}.py", beats)
            yield f"Read a story of {beats} beats, set one length and check it", f"{seconds:.2f} s of CPU", ""
