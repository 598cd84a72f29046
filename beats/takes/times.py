"""Parses times as people type them: `12.5`, `750t`, `collapse`, `collapse:0.5` or `fireball+0.3`."""

import re

from beats.clock import RATE, SLACK
from beats.errors import DirectorError, UnknownNameError
from beats.records import BeatSpan
from beats.takes.take import Take

_NUMBER = r"(?:\d+\.?\d*|\.\d+)"
_PLAIN = re.compile(rf"(?P<amount>{_NUMBER})(?P<unit>[st]?)")
_NAMED = re.compile(rf"(?P<name>[^\W\d]\w*)(?::(?P<u>{_NUMBER}))?(?:(?P<amount>[+-]{_NUMBER})(?P<unit>[st]?))?")


def tick_of(take: Take, time: str, run: int | None = None) -> float:
    """Return the tick that `time` names. `run` indexes the take's runs; by default a completed run is preferred."""
    text = time.replace(" ", "")
    match = _PLAIN.fullmatch(text) or _NAMED.fullmatch(text)
    if match is None:
        raise DirectorError(f"{time!r} is not a time. Write 12.5, 750t, a beat, beat:0.5 or cue+0.3.")
    tick = float(match["amount"] or 0) * (1 if match["unit"] == "t" else RATE)
    if match.re is _NAMED:
        tick += _named_tick(take, match["name"], match["u"], run)
    if abs(tick - round(tick)) < SLACK:
        tick = float(round(tick))
    if not 0 <= tick <= take.ticks:
        raise DirectorError(f"{time!r} is at {tick / RATE:.2f} s, but the take runs from 0 to {take.seconds:.2f} s.")
    return tick


def beat_span(take: Take, name: str, run: int | None = None) -> BeatSpan:
    """Return the ticks of the beat `name` in `run`, or in the first run to reach it, preferring completed runs."""
    if name not in take.beat_names:
        raise UnknownNameError.among(take.beat_names, "beat", name)
    for index in runs_by_preference(take, run):
        if span := take.runs[index].beat(name):
            return span
    raise DirectorError(f"Beat {name!r} is not reached in {_where(run)}.")


def _named_tick(take: Take, name: str, u: str | None, run: int | None) -> float:
    if u is not None or name in take.beat_names:
        span = beat_span(take, name, run)
        if float(u or 0) > 1:
            raise DirectorError(f"A beat's clock runs from 0 to 1, not to {u}. For seconds, write {name}+{u}.")
        if (tick := span.tick_at(float(u or 0))) is None:
            raise DirectorError(f"Beat {name!r} got only as far as u = {span.u_at(span.end):.3g}, and never to {u}.")
        return tick
    if name not in take.cue_names:
        raise UnknownNameError.among([*take.beat_names, *take.cue_names], "beat or cue", name)
    cues = take.cues_named(name)
    if run is None and cues and cues[0].run is None:
        return cues[0].tick
    for index in runs_by_preference(take, run):
        for cue in cues:
            if cue.run == index or (cue.run is None and take.runs[index].start <= cue.tick < take.runs[index].end):
                return cue.tick
    raise DirectorError(f"Cue {name!r} does not fire in {_where(run)}.")


def runs_by_preference(take: Take, run: int | None) -> list[int]:
    if run is None:
        return sorted(range(len(take.runs)), key=lambda index: take.runs[index].outcome != "completed")
    if not 0 <= run < len(take.runs):
        known = f"0 to {len(take.runs) - 1}" if take.runs else "none"
        raise DirectorError(f"There is no run {run}. This take's runs are: {known}.")
    return [run]


def _where(run: int | None) -> str:
    return "this take" if run is None else f"run {run}"
