"""The lines that characters `say`. Each is heard for as long as its beat lasts, whatever else is speaking."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from dataclasses import replace
from operator import attrgetter

from beats.clock import RATE, whole_ticks
from beats.records import BeatSpan, Cue, Jump
from beats.story.cues import LINE_CUE
from beats.takes.lasting import number
from beats.takes.take import Take
from media.clips.library import Library
from media.dialogue.transmission import Transmission
from media.sounds import Line

_START = attrgetter("start")


class Speech:
    """It keeps up with a growing take."""

    def __init__(self, take: Take, library: Library) -> None:
        self._take, self._library = take, library
        self._lines: list[Transmission] = []
        self._open: list[tuple[Transmission, BeatSpan]] = []  # those whose beat may yet end early
        self._cues_seen = self._jumps_seen = self._longest = 0

    @property
    def lines(self) -> list[Transmission]:
        """In the order in which they begin. They may overlap."""
        cues, jumps = self._take.cues_named(LINE_CUE), self._take.log.jumps
        while self._cues_seen < len(cues) or self._jumps_seen < len(jumps):
            cue, jump = cues[self._cues_seen :][:1], jumps[self._jumps_seen :][:1]
            if cue and (not jump or cue[0].tick <= jump[0].tick):
                self._cues_seen += 1
                self._begin(cue[0], cue[0].tick)
            else:
                self._jumps_seen += 1
                self._jump(jump[0])
        self._close()
        return self._lines

    def between(self, start: float, stop: float) -> list[Transmission]:
        lines = self.lines
        near = lines[bisect_left(lines, start - self._longest, key=_START) : bisect_left(lines, stop, key=_START)]
        return [each for each in near if each.end > start]

    def _jump(self, jump: Jump) -> None:
        if jump.kind == "pause":
            self._close(at=jump.tick)
        for cue in jump.lasting:
            if cue.name == LINE_CUE:
                self._begin(cue, jump.tick)

    def _begin(self, cue: Cue, tick: int) -> None:
        spans = () if cue.run is None or cue.skipped else self._take.runs[cue.run].beats
        span = spans[bisect_right(spans, tick, key=_START) - 1] if spans else None
        end = cue.tick + whole_ticks(number(cue, "seconds", 0.0) * RATE)
        if span is None or span.name != cue.beat or end <= tick:
            return
        key, actor, library = str(cue.data.get("key")), str(cue.data.get("actor")), self._library
        line = library.lines.get(key, Line())
        speaker = line.speaker or library.speakers.get(actor, str(cue.data.get("speaker", "")))
        line = replace(line, caption=line.caption or str(cue.data.get("text", "")), speaker=speaker)
        self._lines.append(Transmission(key, tick, end, cue, line, library, tick - cue.tick, actor))
        self._open.append((self._lines[-1], span))
        self._longest = max(self._longest, end - tick)

    def _close(self, at: int | None = None) -> None:
        still_open = []
        for line, span in self._open:
            if span.outcome == "running" and at is None:
                still_open.append((line, span))
                continue
            line.end = min(line.end, span.end, line.end if at is None else at)
            if line.end <= line.start:
                self._lines.remove(line)
        self._open = still_open
