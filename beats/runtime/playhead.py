"""Moves one run through the inside of its beats. The life cycle's machine says which beat comes next."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from beats.clock import RATE, SLACK
from beats.errors import StoryError
from beats.records import Outcome
from beats.runtime import beat_clock, conversation
from beats.runtime.acting.performance import Performance
from beats.runtime.agenda import step
from beats.runtime.casting import checked_cast
from beats.runtime.cue_steps import CueSteps
from beats.runtime.lifecycle import OPTION
from beats.runtime.run import Run
from beats.runtime.state import Progress
from beats.story.characters.put_back import settle_notes
from beats.story.dialogue.choices import Choice, GoTo
from beats.story.lengths import Gate, Nested, Option

if TYPE_CHECKING:
    from beats.runtime.instance import Instance

MOST_JUMPS = 1000  # of one run in one tick
ALMOST_ONE = math.nextafter(1.0, 0.0)


class Playhead(CueSteps):
    def __init__(self, instance: Instance, progress: Progress) -> None:
        self.instance, self.core, self.sequence = instance, instance.core, instance.sequence
        self.progress = progress
        self.beat = self.sequence.beats[progress.beat]
        self.is_live = progress.id >= 0 and progress.outcome == "running"
        self.child: Playhead | None = None  # of the run that is going inside this beat
        self._jumps = (-1, 0)  # a tick, and how many jumps the run has made in it
        self.run: Run = Run(self)
        self.performance = Performance(self)

    @property
    def parent(self) -> Playhead | None:
        return self.core.playheads.get(self.progress.parent)

    @property
    def clock_rate(self) -> float:
        return 1.0 if self.beat.viewer_time else self.core.clock.time_scale

    @property
    def is_ending(self) -> bool:
        """Whether nothing is left of it but the cues of its abort, or of the end of its last beat."""
        progress = self.progress
        return progress.reason is not None or (progress.u == 1 and self.beat is self.sequence.beats[-1])

    def option(self, state: str) -> Option:
        assert isinstance(self.beat.length, Nested)
        return self.beat.length.options[int(state.partition(OPTION)[2])]

    def nest(self) -> list[Playhead]:
        """Return this run, the one that is going inside it, and so on inward."""
        return [self, *self.child.nest()] if self.child else [self]

    def family(self) -> list[int]:
        """Return the ids of this run and those around it, whose claims it shares."""
        return [self.progress.id, *(parent.family() if (parent := self.parent) else ())]

    def clock_ahead(self, fraction: float) -> tuple[float, float]:
        """Return u and the seconds into the beat, `fraction` of a tick from now."""
        progress = self.progress
        ticks, u = min(progress.elapsed + fraction * self.clock_rate, progress.span), progress.u
        if self.child:
            u = self.child.u_of_parent(self.child.clock_ahead(fraction)[0])
        elif 0 < progress.span < math.inf:
            u = ticks / progress.span
        return max(u, progress.u), ticks / RATE

    def u_of_parent(self, u: float) -> float:
        return min((self.progress.beat + u) / len(self.sequence.beats), ALMOST_ONE)

    # What the machine calls as it changes state.

    def enter(self, index: int) -> None:
        progress, leaving, core = self.progress, self.beat, self.core
        overshoot = progress.elapsed - progress.span  # in slow motion, a beat ends part-way through a tick
        self.beat = self.sequence.beats[index]
        progress.elapsed = overshoot if overshoot > SLACK and leaving.viewer_time == self.beat.viewer_time else 0.0
        progress.beat, progress.u, progress.span = index, 0.0, math.inf
        progress.at_least, progress.at_most, progress.timed_out = 0.0, None, False
        progress.is_skipping &= progress.going_to is None or index > self.sequence.index(leaving.name)  # or it loops
        progress.inner_outcome = progress.shown = progress.going_to = None
        progress.next_by_u = progress.next_by_seconds = 0
        progress.fired, progress.act_memory = set(), {}
        self.performance = Performance(self)
        is_first = not self.is_live
        if is_first:
            core.admit(self)
        for ledger in core.ledgers:
            ledger.beat_began(self)
        opening = [(Playhead.fire_on_start, self, number) for number in range(len(self.sequence.on_start) * is_first)]
        steps = ((method, self, None) for method in (Playhead.call_enter, Playhead.set_length, Playhead.play))
        core.agenda.push((Playhead.hold_claims, self, None), *opening, *steps)

    def enter_option(self) -> None:
        # The beat's opening cues go before the inner sequence's.
        self.core.agenda.push((Playhead.fire_timed, self, False), (Playhead.start_inner, self, None))

    def finish(self, outcome: Outcome) -> None:
        progress, self.is_live = self.progress, False
        progress.outcome, progress.offered = outcome, []
        if parent := self.parent:
            parent.child, parent.progress.inner_outcome, parent.progress.carry = None, outcome, progress.carry
            parent.progress.going_to = progress.going_to
            conversation.hand_answers_up(self, parent)
        del self.core.playheads[progress.id]
        self.core.log.states.pop(progress.id, None)
        if self.core.memo:
            self.core.poses.settle()
            settle_notes(self.core.sequencer, progress.id, progress.parent, outcome == "aborted")
            self.core.characters.run_ended(progress.id, progress.is_skipping)
        for ledger in self.core.ledgers:
            ledger.run_ended(self)

    def release(self) -> None:
        """Break the reference cycles of a run that is over, so that it is freed as soon as the game drops it."""
        del self.run, self.instance, self.performance

    # Entering a beat.

    @step
    def hold_claims(self, _: None) -> None:
        names = self.sequence.claims_of(self.progress.cast, self.beat)
        self.core.claims.require_free(names, self.sequence.name, self.family())
        self.core.claims.hold_only({self.progress.id: names})

    @step
    def call_enter(self, _: None) -> None:
        if self.beat.enter is not None:
            self.core.agenda.call(self.beat.enter, self.run)

    @step
    def set_length(self, _: None) -> None:
        length: Any = self.beat.length
        if isinstance(self.beat, GoTo):
            self._plan_jump(self.beat)
        if isinstance(length, Choice):
            conversation.offer(self, length)
        elif isinstance(length, Nested):
            self.instance.trigger("choose")
        elif not isinstance(length, Gate):
            beat_clock.resolve_duration(self, length)

    def _plan_jump(self, beat: GoTo) -> None:
        if beat.when is None or self.ask(beat.when):
            self.progress.going_to = beat.goes_to
            outermost, tick = self.core.playheads[self.family()[-1]], self.core.clock.tick
            outermost._jumps = tick, outermost._jumps[1] + 1 if outermost._jumps[0] == tick else 1
            if outermost._jumps[1] > MOST_JUMPS:
                raise StoryError(f"go_to({beat.goes_to!r}) makes a loop in which no time passes ({beat.source}).")

    @step
    def start_inner(self, _: None) -> None:
        sequence = self.option(self.instance.state).sequence
        own, draft = self.core.cast_of(sequence)
        if self.is_live:
            cast = checked_cast(own) | self.progress.cast
            self.core.casting.require_names(sequence, cast)
            self.core.roster.enrol(sequence).start_now(cast, self, draft)

    # Playing a tick.

    @step
    def tick(self, _: None) -> None:
        progress, clock = self.progress, self.core.clock
        if progress.stepped_at == clock.tick:
            return
        progress.stepped_at = clock.tick
        progress.elapsed += self.clock_rate
        if self.sequence.abort_if is None:
            self.core.agenda.steps.append((Playhead.play, self, None))
        else:
            self.core.agenda.push((Playhead.check_abort, self, None), (Playhead.play, self, None))

    @step
    def check_abort(self, _: None) -> None:
        abort_if = self.sequence.abort_if
        if abort_if is not None and self.ask(abort_if):
            self.abort(getattr(abort_if, "__name__", "abort_if").replace("<lambda>", "abort_if"))

    @step
    def play(self, after_inner: bool | None) -> None:
        """Set `u`, then act and fire what is due."""
        progress, agenda, sheet = self.progress, self.core.agenda, self.beat.cues
        if progress.is_choosing and conversation.move_on(self, (Playhead.play, self, None)):
            return
        if self.child and not after_inner:
            agenda.push(
                (Playhead.tick, self.child, None), (Playhead.skip_inner, self, None), (Playhead.play, self, True)
            )
            return
        was_skipping, is_ending = progress.is_skipping, self._has_ended()
        if progress.reason is not None:
            return
        if is_ending:
            progress.u = 1.0
        elif self.child:
            progress.u = max(progress.u, self.child.u_of_parent(self.child.progress.u))
        else:
            progress.u = max(progress.u, progress.elapsed / progress.span)
        ticks = progress.span if is_ending and progress.is_skipping else min(progress.elapsed, progress.span)
        progress.shown = progress.u, ticks / RATE
        steps = agenda.steps
        steps.append((Playhead.leave, self, None) if is_ending else (Playhead.heed_skip, self, was_skipping))
        if len(progress.fired) < len(sheet.placed):
            if is_ending:
                steps.append((Playhead.fire_closing, self, None))
            if sheet.by_condition:
                steps.append((Playhead.fire_conditional, self, (0, is_ending)))
            steps.append((Playhead.fire_timed, self, is_ending))
        if self.beat.acts:
            steps.append((Playhead.act, self, 0))

    @step
    def act(self, first: int) -> None:
        self.performance.play_from(first, Playhead.act)

    @step
    def heed_skip(self, was_skipping: bool) -> None:
        if self.progress.is_skipping and not was_skipping:
            self.core.agenda.steps.append((Playhead.play, self, None))

    @step
    def leave(self, _: None) -> None:
        if self.progress.is_skipping:
            self.core.log.silence(self.progress.id)
        for ledger in self.core.ledgers:
            ledger.beat_completed(self)
        self.instance.trigger("complete")

    def _has_ended(self) -> bool:
        progress, length = self.progress, self.beat.length
        if isinstance(length, Gate):
            has_ended = beat_clock.gate_has_ended(self, length)
            progress.is_skipping &= length.on_skip != "wait"
            if progress.timed_out and length.on_timeout == "abort":
                self.abort(f"{self.beat.name} timed out")
            elif progress.is_skipping and not has_ended and length.on_skip == "abort":
                self.abort(f"{self.beat.name} was skipped")
            return has_ended or progress.is_skipping
        if isinstance(length, Nested):
            if progress.inner_outcome == "aborted":
                self.abort(f"{self.option(self.instance.state).sequence.name} was aborted")
            return progress.inner_outcome in (None, "completed") and not progress.is_choosing
        return progress.is_skipping or progress.elapsed + SLACK >= progress.span

    # Skipping, aborting and recasting.

    def skip(self) -> None:
        if self.is_live and self.progress.reason is None:
            self.progress.is_skipping = True
            if not self.core.agenda.has_steps_of(self, besides=Playhead.tick):
                self.core.agenda.steps.append((Playhead.play, self, None))

    @step
    def skip_inner(self, has_skipped: bool | None) -> None:
        if has_skipped:
            self.progress.is_skipping = self.child is None  # a gate inside may stop the skip
        elif self.child and self.progress.is_skipping:
            self.core.agenda.steps.append((Playhead.skip_inner, self, True))
            self.child.skip()

    def abort(self, reason: str) -> None:
        if self.progress.is_requested and self.progress.id < 0 and self.progress.reason is None:
            self.progress.outcome, self.progress.reason = "aborted", reason
            self.core.roster.retire(self.instance)
        if not self.is_live or self.progress.reason is not None:
            return
        self.progress.reason = reason
        cues = ((Playhead.fire_on_abort, self, number) for number in range(len(self.sequence.on_abort)))
        acts = ((Playhead.abort_act, self, number) for number in reversed(range(len(self.beat.acts))))
        self.core.agenda.push(*acts, *cues, (Playhead.end_aborted, self, None))
        if self.child:
            self.child.abort(reason)

    def fail(self, error: Exception) -> None:
        self.abort(f"{type(error).__name__}: {error}")

    @step
    def abort_act(self, number: int) -> None:
        self.performance.abort_act(number)

    @step
    def end_aborted(self, _: None) -> None:
        self.instance.trigger("abort")

    def recast(self, actors: Mapping[str, str]) -> None:
        """Recast this run and those nested in it, all at once or not at all."""
        core, casts = self.core, {each: {**each.progress.cast, **actors} for each in self.nest()}
        core.casting.require_actors(checked_cast(actors).values(), {})
        wanted = {each.progress.id: each.sequence.claims_of(cast, each.beat) for each, cast in casts.items()}
        for each in casts:
            core.claims.require_free(wanted[each.progress.id], each.sequence.name, [*self.family(), *wanted])
        changed = [each for each, cast in casts.items() if cast != each.progress.cast]
        core.agenda.push(*((Playhead.announce_recast, each, each.progress.cast) for each in changed))
        for each in changed:
            each.progress.cast = casts[each]
            each.performance.forget_targets()
            core.roster.note_cast(each.instance)
        core.claims.hold_only(wanted)

    @step
    def announce_recast(self, before: dict[str, str]) -> None:
        self.emit("recast", {"before": before, "cast": self.progress.cast})
