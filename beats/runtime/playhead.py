"""Moves one run through its beats. Story code may abort or skip at any call, so each is followed by a check."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

from beats.clock import SLACK
from beats.records import BeatSpan, Cue, Outcome, count_on_last_tick, plain
from beats.runtime import beat_clock
from beats.story.cues import Action, CuePlan
from beats.story.lengths import Gate, Nested
from beats.story.sequence import Beat

if TYPE_CHECKING:
    from beats.runtime.run import Run

ALMOST_ONE = math.nextafter(1.0, 0.0)


class Playhead:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._progress = run.progress
        self._record = run.progress.record
        self._sequencer = run.sequencer
        self._is_playing = False
        self._is_leaving = False

    @property
    def beat(self) -> Beat:
        return self._run.sequence.beats[self._progress.beat]

    @property
    def child(self) -> Run | None:
        """The run nested in this beat, while it is going."""
        child = self._progress.child
        return None if child is None else self._sequencer.active_run(child)

    def begin(self) -> None:
        self._progress.stepped_at = self._sequencer.tick
        self._play(self._enter)

    def step(self) -> None:
        """Play one tick, unless this run has had it already."""
        if self._run.is_running and self._progress.stepped_at != self._sequencer.tick:
            self._progress.stepped_at = self._sequencer.tick
            self._play(self._move_clock)

    def skip(self) -> None:
        if self._run.is_running and not self._is_leaving:
            self._progress.skipping = True
            if not self._is_playing:
                self._play()

    def abort(self, reason: str) -> None:
        if not self._run.is_running or self._is_leaving:
            return
        self._is_leaving = True
        self._record.reason = reason
        # The stack runs last to first, and goes on past story code that raises.
        with ExitStack() as steps:
            steps.callback(self._finish, "aborted")
            for plan in reversed(self._run.sequence.on_abort):
                steps.callback(self._fire_plan, plan)
            if self.child:
                self.child.abort(reason)

    def fire(self, name: str, data: Mapping[str, Any], do: Action | None = None) -> None:
        if not self._run.is_running:
            return
        progress, log = self._progress, self._sequencer.log
        values = {key: plain(value, 1) for key, value in data.items()}
        log.add(Cue(self._sequencer.tick, name, progress.index, values, self.beat.name, progress.skipping))
        try:
            if do is not None:
                do(self._run)
        finally:
            log.announce()

    def recast(self, actors: Mapping[str, str]) -> None:
        """This run and those nested in it, all at once or not at all."""
        runs, claims = self.nest(), self._sequencer.claims
        casts = [(run, run.cast, {**run.cast, **actors}) for run in runs]
        wanted = {run.progress.index: run.playhead.claims_with(cast) for run, _, cast in casts}
        for run in runs:
            claims.require_free(wanted[run.progress.index], run.sequence.name, [*self._family(), *wanted])
        for run, _, cast in casts:
            run.progress.record.cast = cast
        claims.hold_only(wanted)
        for run, before, cast in casts:
            if cast != before:
                run.emit("recast", before=before, cast=cast)

    def nest(self) -> list[Run]:
        """This run, the one that is going inside it, and so on inward."""
        child = self.child
        return [self._run, *(child.playhead.nest() if child else ())]

    def abort_for(self, error: Exception) -> None:
        self.abort(f"{type(error).__name__}: {error}")

    def claims_with(self, cast: Mapping[str, str]) -> list[str]:
        """What the run and its present beat claim, with roles turned into actors."""
        parts = (claim.partition(".") for claim in (*self._run.sequence.claims, *self.beat.claims))
        return [cast.get(role, role) + dot + part for role, dot, part in parts]

    def u_ahead(self, fraction: float) -> float:
        progress = self._progress
        if child := self.child:
            return _share_played(child, child.playhead.u_ahead(fraction))
        if not 0 < progress.span < math.inf:
            return progress.u
        return min(max(progress.u, (progress.elapsed + fraction * self._clock_rate) / progress.span), 1.0)

    @property
    def _clock_rate(self) -> float:
        return 1.0 if self.beat.viewer_time else self._sequencer.time_scale

    def _play(self, first: Callable[[], None] | None = None) -> None:
        run = self._run
        self._is_playing = True
        try:
            if first:
                first()
            while run.is_running:
                was_skipping = run.is_skipping
                if self._play_beat():
                    self._leave()
                elif was_skipping or not run.is_skipping:
                    break
        except Exception as error:
            self.abort_for(error)
            raise
        finally:
            self._is_playing = False

    def _move_clock(self) -> None:
        self._progress.elapsed += self._clock_rate
        self._record.beats[-1].end = self._sequencer.tick
        abort_if = self._run.sequence.abort_if
        if abort_if is not None and abort_if(self._run):
            self.abort(getattr(abort_if, "__name__", "abort_if").replace("<lambda>", "abort_if"))

    def _enter(self) -> None:
        run, progress, beat, tick = self._run, self._progress, self.beat, self._sequencer.tick
        span = BeatSpan(beat.name, tick, tick, beat.length.kind, outcome="running", start_order=self._cues_this_tick())
        self._record.beats.append(span)
        progress.u, progress.span, progress.child = 0.0, math.inf, None
        progress.next_by_u = progress.next_by_seconds = 0
        progress.conditions_left = list(range(len(beat.cues.by_condition)))
        self._hold_claims()
        if beat.enter is not None and run.is_running:
            beat.enter(run)
        if not run.is_running or isinstance(beat.length, Gate):
            return
        if isinstance(beat.length, Nested):
            chosen = beat.length.then if beat.length.condition(run) else beat.length.otherwise
            if chosen is not None:
                self._fire_due(is_ending=False)  # the beat's opening cues go before the inner sequence's
                if run.is_running:
                    self._sequencer.start_inside(run, chosen)
        else:
            beat_clock.resolve_duration(run, beat.length, span)

    def _play_beat(self) -> bool:
        """Set `u`, act and fire what is due. Says whether the beat has completed."""
        run, progress, beat = self._run, self._progress, self.beat
        is_ending = self._has_ended()
        if not run.is_running:
            return False
        if is_ending:
            progress.u = 1.0
        elif child := self.child:
            progress.u = _share_played(child, child.u)
        else:
            progress.u = max(progress.u, progress.elapsed / progress.span)
        for act in beat.acts:
            if run.is_running:
                act(run)
        self._fire_due(is_ending)
        return is_ending and run.is_running

    def _has_ended(self) -> bool:
        progress, length = self._progress, self.beat.length
        if isinstance(length, Gate):
            return self._gate_has_ended(length)
        if isinstance(length, Nested):
            return self._child_has_ended()
        return progress.skipping or progress.elapsed + SLACK >= progress.span

    def _gate_has_ended(self, gate: Gate) -> bool:
        span = self._record.beats[-1]
        if self._progress.skipping and gate.on_skip == "wait":
            self._progress.skipping = False
        has_ended = beat_clock.gate_has_ended(self._run, gate, span)
        if span.timed_out and gate.on_timeout == "abort":
            self.abort(f"{span.name} timed out")
        elif self._progress.skipping and not has_ended and gate.on_skip == "abort":
            self.abort(f"{span.name} was skipped")
        return has_ended or self._progress.skipping

    def _child_has_ended(self) -> bool:
        progress = self._progress
        if progress.child is None:
            return True
        if child := self.child:
            child.playhead.step()
            if progress.skipping:
                child.skip()
                progress.skipping = not child.is_running  # a gate inside may stop the skip
        if progress.child.record.outcome == "aborted":
            self.abort(f"{progress.child.record.sequence} was aborted")
        return progress.child.record.outcome == "completed"

    def _fire_due(self, is_ending: bool) -> None:
        if not self._run.is_running:
            return
        for plan in beat_clock.due_cues(self._run, self.beat.cues, is_ending):
            self._fire_plan(plan)
            if not self._run.is_running:
                return

    def _fire_plan(self, plan: CuePlan) -> None:
        data = plan.data and {key: value(self._run) if callable(value) else value for key, value in plan.data.items()}
        self.fire(plan.name, data, plan.do)

    def _leave(self) -> None:
        progress, leaving, span = self._progress, self.beat, self._record.beats[-1]
        span.outcome, span.skipped, span.end_order = "completed", progress.skipping, self._cues_this_tick()
        if progress.child is not None:
            progress.carry = progress.child.carry
        if progress.beat + 1 == len(self._run.sequence.beats):
            self._finish("completed")
            return
        progress.beat += 1
        # In slow motion a beat ends part-way through a tick, and the next one has had the rest.
        overshoot = progress.elapsed - progress.span
        progress.elapsed = overshoot if overshoot > SLACK and leaving.viewer_time == self.beat.viewer_time else 0.0
        self._sequencer.trigger(self._run.sequence, "complete")
        self._enter()

    def _finish(self, outcome: Outcome) -> None:
        span = self._record.beats[-1]
        span.end, span.end_order = self._sequencer.tick, self._cues_this_tick()
        self._record.outcome = span.outcome = outcome
        self._sequencer.retire(self._run)

    def _cues_this_tick(self) -> int:
        return count_on_last_tick(self._sequencer.log.cues, self._sequencer.tick)

    def _hold_claims(self) -> None:
        claims, names = self._sequencer.claims, self.claims_with(self._record.cast)
        claims.require_free(names, self._run.sequence.name, self._family())
        claims.hold_only({self._progress.index: names})

    def _family(self) -> list[int]:
        """This run and those it is nested in, whose claims it shares."""
        family = [self._progress.index]
        while (parent := self._sequencer.state.runs[family[-1]].parent) is not None:
            family.append(parent)
        return family


def _share_played(child: Run, u: float) -> float:
    """The `u` of a nested beat, whose inner run is at `u` of its own beat."""
    return min((child.progress.beat + u) / len(child.sequence.beats), ALMOST_ONE)
