"""One cast's way through a sequence's life cycle. It is the model of the machine in `lifecycle`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from beats.clock import RATE, SLACK
from beats.runtime import beat_clock
from beats.runtime.agenda import Owner, step
from beats.runtime.casting import checked_cast
from beats.runtime.lifecycle import OPTION, machine_for
from beats.runtime.playhead import Playhead
from beats.runtime.run import Run
from beats.runtime.state import Progress
from beats.story.beat import COOLING_DOWN, DONE, IDLE, RESTING_STATES
from beats.story.sequence import Sequence
from beats.story.types import Cast

if TYPE_CHECKING:
    from beats.runtime.core import Core


class Instance(Owner):
    """It outlives its runs, since a retry or a repeat is a new run of the same instance."""

    def __init__(self, core: Core, sequence: Sequence, number: int, *, is_watcher: bool = False) -> None:
        self.core, self.sequence, self.number = core, sequence, number
        self.is_watcher = is_watcher  # it watches the sequence's `start_if`, and is never forgotten
        self.state: str = IDLE
        self.standing = core.roster.standing(sequence)
        self.playhead = Playhead(self, Progress())  # of the present run; while idle, of the one that may start
        self.cast: Cast | None = None  # the cast to start again with
        self.ready_at = 0.0  # game ticks; the end of the cool-down
        self._is_forced = False
        self._events: Any = machine_for(sequence).events

    @property
    def is_resting(self) -> bool:
        return self.state in RESTING_STATES

    def trigger(self, name: str) -> bool:
        return self._events[name].trigger(self)

    def start_now(self, cast: Cast, parent: Playhead | None = None, draft: Progress | None = None) -> None:
        """Start a run without waiting for `start_if` or a cool-down."""
        if self.state != IDLE:
            self.trigger("reset")
        progress = self.playhead.progress
        progress.cast, progress.carry = dict(cast), 0.0
        if draft is not None:
            progress.memo = draft.memo
        if parent is not None:
            outer = parent.progress
            progress.parent, progress.carry, progress.is_skipping = outer.id, outer.carry, outer.is_skipping
        self._is_forced = True
        self.trigger("start")
        self._is_forced = False

    def start_when_free(self, cast: Cast) -> Run:
        """Start as soon as the runs that are ending have given their claims back."""
        self.cast, self.playhead.progress.cast, self.playhead.progress.is_requested = cast, dict(cast), True
        self.core.roster.note_state(self)
        return self.playhead.run

    @step
    def poll(self, _: None) -> None:
        if self.state == COOLING_DOWN:
            self.trigger("wake")
        if self.state == IDLE and not self.trigger("start"):
            self.playhead.progress.memo.clear()

    @step
    def rest(self, run: int) -> None:
        if self.playhead.progress.id == run and not self.trigger("rest"):
            self.fail(None)

    @step
    def give_claims_back(self, run: int) -> None:
        self.core.claims.hold_only({run: ()})

    def fail(self, error: Exception | None) -> None:
        if self.is_resting and self.state not in (IDLE, COOLING_DOWN):
            self.core.roster.retire(self)

    # The machine's guards.

    def is_wanted(self, event: Any) -> bool:
        start_if = self.sequence.start_if
        if self._is_forced or start_if is None or self.playhead.progress.is_requested:
            return True
        return bool(self._ask(start_if)) and self.state == IDLE

    def claims_are_free(self, event: Any) -> bool:
        if self._is_forced:
            return True  # a clash is an error instead
        own = self.sequence.cast
        keeps_its_cast = self.cast is not None and not self.is_watcher
        cast = checked_cast(self.cast if keeps_its_cast else self._ask(own) if callable(own) else own)
        if self.state != IDLE or not self.core.claims.are_free(self.sequence.claims_of(cast)):
            return False
        self.core.casting.require_names(self.sequence, cast)
        self.playhead.progress.cast = cast
        return True

    def option_holds(self, event: Any) -> bool:
        playhead = self.playhead
        condition = playhead.option(event.transition.dest).condition
        return (condition is None or bool(self._ask(condition))) and playhead.is_live

    def is_going_there(self, event: Any) -> bool:
        """A jump to a beat of an outer sequence completes this run first."""
        to = self.playhead.progress.going_to
        return to is not None and event.transition.dest == (to if to in self.sequence else DONE)

    def repeats(self, event: Any) -> bool:
        return self._plans_to_start_again(self.sequence.repeat_after)

    def retries(self, event: Any) -> bool:
        return self._plans_to_start_again(self.sequence.retry_after)

    def has_cooled_down(self, event: Any) -> bool:
        return self.core.clock.game_ticks + SLACK >= self.ready_at

    # The machine's callbacks.

    def enter_idle(self, event: Any) -> None:
        last = self.playhead.progress
        follows_on = last.outcome == "completed" and self.sequence.start_if is None
        self.playhead = Playhead(self, Progress(carry=last.carry * follows_on))
        self.core.roster.note_state(self)

    def enter_beat(self, event: Any) -> None:
        self.core.roster.note_state(self)
        self.playhead.enter(self.sequence.index(self.state))

    def enter_option(self, event: Any) -> None:
        self.playhead.enter_option()

    def enter_end(self, event: Any) -> None:
        run = self.playhead.progress.id
        self.playhead.finish("completed" if self.state == DONE else "aborted")
        self.standing.attempts += 1
        self.standing.completions += self.state == DONE
        self.standing.last_outcome = self.playhead.progress.outcome
        self.standing.ended_at = self.core.clock.game_ticks / RATE
        self.core.roster.note_state(self)
        self.core.agenda.push((Instance.rest, self, run), (Instance.give_claims_back, self, run))

    def enter_cool_down(self, event: Any) -> None:
        self.core.roster.note_state(self)

    @property
    def beat_or_rest(self) -> str:
        return self.state.partition(OPTION)[0]

    def _plans_to_start_again(self, wait: Any) -> bool:
        playhead = self.playhead
        if wait is None or playhead.progress.parent is not None or playhead.progress.is_replaced:
            return False
        self.ready_at = self.core.clock.game_ticks + beat_clock.read(playhead, wait, "The cool-down") * RATE
        if self.cast is not None or not callable(self.sequence.cast):
            self.cast = dict(playhead.progress.cast)
        return self.playhead is playhead

    def _ask(self, function: Any) -> Any:
        return self.core.agenda.ask(function, self.playhead.run)
