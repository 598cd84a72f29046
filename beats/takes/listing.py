"""Formats takes as text: the listing that `director show` prints, and the strip under a failed assertion."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from beats.clock import RATE
from beats.records import BeatSpan, Cue, RunRecord, cues_by_run
from beats.takes.take import Take

BAR_WIDTH = 40  # characters
STRIP_WIDTH = 72  # characters


def describe(take: Take) -> str:
    """Return a listing of each run's beats as bars, with their cues under them, and a count of the other cues."""
    flown = f"pilot {take.log.pilot}" if take.log.pilot else "flown by hand"
    lines = [f"{take.scene}, seed {take.seed}, {flown}: {take.seconds:.2f} s, {take.ticks} ticks"]
    by_run = cues_by_run(take.cues)
    for index, run in enumerate(take.runs):
        lines += ["", *_describe_run(index, run, by_run[index])]
    gameplay = Counter(cue.name for cue in by_run[None])
    if gameplay:
        lines += ["", "cues outside runs: " + ", ".join(f"{name} ×{count}" for name, count in gameplay.most_common())]
    return "\n".join(lines)


def strip(run: RunRecord | None, ticks: int, marks: Iterable[tuple[str, float, float]]) -> str:
    """Draw the beats of `run` (or a blank take of `ticks`) on one line, then a line for each (label, first, last)."""
    marks = list(marks)
    start = min([run.start if run else 0, *(first for _, first, _ in marks)])
    end = max([run.end if run else ticks, *(last for _, _, last in marks), start + 1])

    def column(tick: float) -> int:
        return round((tick - start) / (end - start) * STRIP_WIDTH)

    beats = ""
    for span in run.beats if run else ():
        beats = beats.ljust(column(span.start))[: column(span.start)] + f"|{span.name}"
    if run:
        beats = beats.ljust(column(run.end))[: column(run.end)] + "|"
    lines = [f"{start / RATE:.2f} s".ljust(STRIP_WIDTH // 2) + f"{end / RATE:.2f} s".rjust(STRIP_WIDTH // 2 + 1), beats]
    for label, first, last in marks:
        mark = "^" if first == last else "=" * (column(last) - column(first) + 1)
        lines.append(f"{' ' * column(first)}{mark} {label}")
    return "\n".join(f"  {line}" for line in lines if line)


def _describe_run(index: int, run: RunRecord, cues: list[Cue]) -> Iterator[str]:
    cast = "".join(f", {role} {actor}" for role, actor in run.cast.items())
    inside = "" if run.parent is None else f" in run {run.parent}"
    yield f"run {index}: {run.sequence}{inside}, {run.outcome}{f' ({run.reason})' if run.reason else ''}{cast}"
    width, scale = max(len(span.name) for span in run.beats), BAR_WIDTH / max(run.end - run.start, 1)
    by_beat: dict[str | None, list[Cue]] = {}
    for cue in cues:
        by_beat.setdefault(cue.beat, []).append(cue)
    for span in run.beats:
        first, last = round((span.start - run.start) * scale), round((span.end - run.start) * scale)
        bar = (" " * first + "#" * max(last - first, 1)).ljust(BAR_WIDTH + 1)
        seconds = (span.end - span.start) / RATE
        yield f"{span.start / RATE:8.2f}  {span.name:{width}}  {bar} {seconds:5.2f} s  {_kind(span)}"
        for cue in by_beat.get(span.name, []):
            data = "".join(f" {key}={brief(value)}" for key, value in cue.data.items())
            yield f"{cue.tick / RATE:8.2f}    * {cue.name}{data}{' (skipped)' if cue.skipped else ''}"


def _kind(span: BeatSpan) -> str:
    kind: str = span.kind
    if kind in ("elastic", "gated"):
        kind += f" {span.at_least:g}-" + ("forever" if span.at_most is None else f"{span.at_most:.3g} s")
    return (
        kind + ", timed out" * span.timed_out + ", skipped" * span.skipped + ", cut short" * (span.outcome == "aborted")
    )


def brief(value: Any) -> str:
    if isinstance(value, list):
        return f"({', '.join(map(brief, value))})"
    return f"{value:.1f}" if isinstance(value, float) else repr(value)
