"""Notices a story that does not finish. The criteria about completed runs would pass over it in silence."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from beats.clock import RATE
from beats.records import RunRecord
from beats.takes.take import Take

LONGEST_WAIT = 60  # s in a gate with no bound, after which a run that is still waiting has hung


class Setback(NamedTuple):
    """A sequence that a take leaves unfinished."""

    sequence: str
    kind: Literal["hung", "unfinished", "aborted"]  # "aborted" means once, and it was not tried again
    sentence: str


def setbacks(take: Take) -> Iterator[Setback]:
    """Yields each run that is waiting without end, and then each sequence that started but never completed."""
    attempts: defaultdict[str, list[RunRecord]] = defaultdict(list)
    for run in take.runs:
        if run.parent is None:
            attempts[run.sequence].append(run)
        span = run.beats[-1]
        seconds = (span.end - span.start) / RATE
        if span.outcome == "running" and span.kind == "gated" and span.at_most is None and seconds >= LONGEST_WAIT:
            while run.parent is not None:
                run = take.runs[run.parent]
            sentence = f"A run of {run.sequence} was still waiting in beat {span.name!r} after {seconds:.0f} s."
            yield Setback(run.sequence, "hung", sentence)
    for sequence, runs in attempts.items():
        if any(run.outcome == "completed" for run in runs):
            continue
        last, seconds = runs[-1], take.seconds - runs[0].start / RATE
        ending = f"was aborted ({last.reason})" if last.outcome == "aborted" else "was still going"
        sentence = f"{sequence!r} did not complete in {seconds:.0f} s: it {ending} in beat {last.beats[-1].name!r}."
        if len(runs) == 1 and last.outcome == "aborted":
            yield Setback(sequence, "aborted", sentence)
        elif seconds >= min(LONGEST_WAIT, take.seconds / 2):  # One that began near the end has had no chance.
            yield Setback(sequence, "unfinished", sentence)
