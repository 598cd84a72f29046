"""Assertions and criteria on a take of many runs, and on one with ten times as many."""

import gc
import time
from collections.abc import Iterator

from beats import Beat, Criteria, Sequence, Sequencer, Take, expect, nested, start_recording, until

FEW, MANY = 500, 5000  # runs of the outer sequence; each has another nested in it


def patrols(count: int, at_once: int) -> Take:
    salute = Sequence("salute", Beat("raise", 0.05, cues={0: "halt"}))
    wait = Beat("wait", until(lambda run: run.elapsed > 0.03, at_most=1), cues={1: "dismissed"})
    patrol = Sequence("patrol", Beat("greet", nested(salute)), wait, claims=["guard"])
    sequencer = Sequencer(patrol)
    take = start_recording(sequencer, lambda: {"alert": 0.5})
    for _ in range(count // at_once):
        for number in range(at_once):
            sequencer.start(patrol, {"guard": f"guard{number}"})
        sequencer.step(lambda: sequencer.emit("footstep"))
        sequencer.advance(0.1)
    return take


def whole_take(it) -> None:
    it.beats("greet", "wait").claims_given_back().beat("wait").lasts(0, 1).opens_in_time()
    it.cue("halt").during("greet").never(during="wait").precedes("dismissed", by=(0, 1))
    it.cue("footstep").during("raise").follows("halt")
    it.channel("alert").during("raise", "wait").within(0, 1)


def each_run(take: Take) -> None:
    criteria = Criteria()
    criteria.each_run()(whole_take)
    criteria.require(take)


WORK = {
    "Ten assertions on the whole take": lambda take: whole_take(expect(take)),
    "The same on each run, as a criterion": each_run,
    "Comparing with a baseline": lambda take: expect(take).matches(take),
}


def timed(work, take: Take) -> float:
    gc.collect()
    began = time.process_time()
    work(take)
    return time.process_time() - began


def measure() -> Iterator[tuple[str, str, str]]:
    for manner, is_together in (("one after another", False), ("all at once", True)):
        takes = [patrols(count, count if is_together else 1) for count in (FEW, MANY)]
        for name, work in WORK.items():
            few, many = (min(timed(work, take) for _ in range(2)) for take in takes)
            measured = f"{FEW} runs {few * 1000:.0f} ms; {MANY} runs {many * 1000:.0f} ms: {many / few:.1f}× as long"
            yield f"{name}, runs {manner}", measured, "about 10× as long"
