"""Writes a sequencer's runs, beats, cues and claims into a take's log.

A take only goes forward, and may begin at any time. So the ledger maps the sequencer's ticks and run ids, which a
restore turns back, to the take's own.
"""

from __future__ import annotations

from copy import deepcopy
from dataclasses import replace
from typing import TYPE_CHECKING

from beats.clock import RATE
from beats.records import BeatSpan, ClaimSpan, Cue, Jump, JumpKind, Outcome, RunRecord, count_on_last_tick
from beats.story.cues import ENGINE_CUES
from beats.story.sequence import Sequence
from beats.takes.take import Log

if TYPE_CHECKING:
    from beats.runtime.core import Core
    from beats.runtime.playhead import Playhead

STRAIGHT = 1e-9  # a beat's u that is this near a straight line is stored as that line


class Ledger:
    def __init__(self, log: Log) -> None:
        self.log = log
        self.tick_offset = 0  # from the sequencer's tick to the take's
        self.time_offset = 0.0  # s, likewise for game time
        self._indexes: dict[int | None, int] = {}  # of the runs that are going, by id
        self._claims: dict[str, ClaimSpan] = {}
        self._cue_names = set(log.cue_names)
        self._broke_off_at = (0, 0.0)
        self.pieces: dict[tuple[str, str], None] = {}  # of music, each with its story's file

    def copy(self) -> Ledger:
        cues = self.log.cues
        return deepcopy(self, {id(cues): list(cues), id(self.log.constants): self.log.constants})  # neither changes

    def learn(self, sequence: Sequence) -> None:
        """Note what could happen, so that a test can tell a silent beat or cue from a misspelt one."""
        known = self.log.beat_names.setdefault(sequence.name, [])
        if known != (names := [beat.name for beat in sequence.beats]):
            known[:] = dict.fromkeys([*known, *names])
        self.pieces.update(dict.fromkeys(sequence.pieces))
        for name in (*sequence.cue_names, *ENGINE_CUES):
            if name not in self._cue_names:
                self._cue_names.add(name)
                self.log.cue_names.append(name)

    def run_began(self, playhead: Playhead) -> None:
        progress = playhead.progress
        for sequence in playhead.sequence.walk():
            self.learn(sequence)
        self._indexes[progress.id] = len(self.log.runs)
        self.log.runs.append(
            RunRecord(playhead.sequence.name, progress.cast, parent=self._indexes.get(progress.parent))
        )

    def beat_began(self, playhead: Playhead) -> None:
        tick, beat = playhead.core.clock.tick + self.tick_offset, playhead.beat
        order = count_on_last_tick(self.log.cues, tick)
        span = BeatSpan(beat.name, tick, tick, beat.length.kind, outcome="running", start_order=order)
        self._record(playhead).beats.append(span)

    def follow(self, playhead: Playhead) -> BeatSpan:
        """Bring the run's record up to the present tick."""
        progress, record = playhead.progress, self.log.runs[self._indexes[playhead.progress.id]]
        span, record.cast = record.beats[-1], progress.cast
        span.end = tick = playhead.core.clock.tick + self.tick_offset
        span.at_least, span.at_most, span.timed_out = progress.at_least, progress.at_most, progress.timed_out
        keys, u = span.u_keys, progress.u
        if keys and keys[-1][0] == tick:
            keys.pop()
        elif len(keys) > 1:
            (first_tick, first_u), (last_tick, last_u) = keys[-2:]
            if abs(last_u + (last_u - first_u) * (tick - last_tick) / (last_tick - first_tick) - u) < STRAIGHT:
                keys.pop()
        elif not keys and tick > span.start:
            keys.append((span.start, 0.0))
        keys.append((tick, u))
        return span

    def beat_completed(self, playhead: Playhead) -> None:
        keys, tick = self._record(playhead).beats[-1].u_keys, playhead.core.clock.tick + self.tick_offset
        if playhead.progress.is_skipping and len(keys) > 1 and keys[-1][0] == tick:  # the skip is a jump, not a slope
            (first_tick, first_u), (_, last_u) = keys[-2:]
            if first_tick < tick - 1:
                keys.insert(-1, (tick - 1, last_u - (last_u - first_u) / (tick - first_tick)))
        self._end_beat(playhead, "completed").skipped = playhead.progress.is_skipping

    def run_ended(self, playhead: Playhead) -> None:
        progress, record = playhead.progress, self._record(playhead)
        self._end_beat(playhead, progress.outcome)
        record.outcome, record.reason = progress.outcome, progress.reason
        del self._indexes[progress.id]

    def cue_fired(self, cue: Cue) -> None:
        self.log.cues.append(self._in_the_take(cue))

    def claim_changed(self, name: str, run: int, tick: int, is_taken: bool) -> None:
        if is_taken and run in self._indexes:
            self._claims[name] = ClaimSpan(name, self._indexes[run], tick + self.tick_offset)
            self.log.claims.append(self._claims[name])
        elif (span := self._claims.pop(name, None)) is not None:
            span.end = tick + self.tick_offset

    def note_jump(self, kind: JumpKind, core: Core) -> None:
        lasting = [] if core.held_since is not None else [*map(self._in_the_take, core.log.lasting_cues())]
        self.log.jumps.append(Jump(core.clock.tick + self.tick_offset, kind, lasting))

    def break_off(self, core: Core, reason: str) -> None:
        """End every run and claim here, because the sequencer is about to be at another time."""
        for playhead in core.playheads.values():
            record = self._record(playhead)
            self._end_beat(playhead, "aborted")
            record.outcome, record.reason = "aborted", reason
        for name in list(self._claims):
            self.claim_changed(name, -1, core.clock.tick, is_taken=False)
        self._indexes = {}
        self._broke_off_at = core.clock.tick + self.tick_offset, core.clock.game_ticks / RATE + self.time_offset

    def join(self, core: Core, kind: JumpKind) -> None:
        """Take up the runs and claims that the sequencer has now."""
        tick, game_time = self._broke_off_at
        self.tick_offset = tick - core.clock.tick
        if kind == "restore":
            self.time_offset = game_time - core.clock.game_ticks / RATE
        for playhead in core.playheads.values():
            self.run_began(playhead)
            self.beat_began(playhead)
            self.follow(playhead).joined = playhead.progress.elapsed > 0 or playhead.progress.beat > 0
        for name, run in core.claims.owners.items():
            self.claim_changed(name, run, core.clock.tick, is_taken=True)
        if kind == "restore" or core.clock.tick:
            self.note_jump(kind, core)
        else:
            self.log.cues += map(self._in_the_take, core.log.opening)

    def _end_beat(self, playhead: Playhead, outcome: Outcome) -> BeatSpan:
        span = self.follow(playhead)
        span.outcome, span.end_order = outcome, count_on_last_tick(self.log.cues, span.end)
        return span

    def _record(self, playhead: Playhead) -> RunRecord:
        return self.log.runs[self._indexes[playhead.progress.id]]

    def _in_the_take(self, cue: Cue) -> Cue:
        run = self._indexes.get(cue.run)
        return (
            cue if run == cue.run and not self.tick_offset else replace(cue, tick=cue.tick + self.tick_offset, run=run)
        )
