"""The sequencer: starts runs, gives them time, and keeps the record."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable, Mapping
from functools import partial
from operator import attrgetter
from random import Random
from typing import Any, TypeVar

from beats.clock import RATE, SLACK
from beats.errors import StoryError, UnknownNameError, authoring_error
from beats.records import Clip, Cue, RunRecord, plain
from beats.runtime import beat_clock
from beats.runtime.calls import attempt_each
from beats.runtime.claims import Claims
from beats.runtime.cue_log import CueLog, Listener
from beats.runtime.lifecycle import build_machine
from beats.runtime.run import Run
from beats.runtime.state import Progress, SequencerState, Standing
from beats.story.sequence import COOLING_DOWN, IDLE, RESTING_STATES, Cast, Sequence
from beats.streams import stream, whole_seed

LONGEST_FRAME = 24 * 3600.0  # s

Answer = TypeVar("Answer")


class Sequencer:
    """Plays sequences beside a game.

    sequencer = Sequencer(ambush, world=game, messenger=base.messenger)
    sequencer.start(ambush, cast={"truck": "truck2"})
    sequencer.advance(clock.dt)  # from a task, with any dt
    """

    def __init__(
        self,
        *sequences: Sequence,
        world: Any = None,
        seed: int = 0,
        clips: Mapping[str, Clip] | None = None,
        messenger: Any = None,
    ) -> None:
        self.world = world
        self.seed = whole_seed(seed)
        self.clips = dict(clips or {})
        self.state = SequencerState()
        self.claims = Claims(self.state)
        self.log = CueLog()
        self.sequences: dict[str, Sequence] = {}
        self.after_tick: list[Callable[[], object]] = []
        self.time_scale = 1.0  # game seconds to each of the viewer's, in the present tick
        self.is_recorded = False
        self._machines: dict[str, Any] = {}
        self._active: list[Run] = []
        self._inner_only: set[str] = set()
        for sequence in sequences:
            self.add(sequence)
        if messenger is not None:
            self.on_any(lambda cue: messenger.send(cue.name, [cue]))

    @property
    def tick(self) -> int:
        return self.state.tick

    @property
    def dt(self) -> float:
        """The game seconds in the present tick. Actors step by this."""
        return self.time_scale / RATE

    @property
    def game_time(self) -> float:
        """Game seconds since the start."""
        return self.state.game_ticks / RATE

    @property
    def fraction(self) -> float:
        """How far the host's clock is past the present tick, from 0 to 1."""
        return min(max(self.state.accumulator, 0.0), 1.0)

    @property
    def subject(self) -> str | None:
        """The actor that the newest run with a subject wants the camera on."""
        return self.state.subject

    @property
    def runs(self) -> tuple[Run, ...]:
        """Those that are going now, oldest first."""
        return tuple(self._active)

    def add(self, sequence: Sequence, *, is_inner: bool = False) -> None:
        """Watch `sequence` for its `start_if`."""
        known = self.sequences.get(sequence.name)
        if known is None:
            self.sequences[sequence.name] = sequence
            self._machines[sequence.name] = build_machine(sequence)
            self.state.standings[sequence.name] = Standing()
            self._inner_only.add(sequence.name)
            for inner in sequence.inner():
                self.add(inner, is_inner=True)
        elif known is not sequence:
            raise authoring_error(f"Two sequences are named {sequence.name!r}.", f'Sequence("{sequence.name}_2", ...)')
        if not is_inner:
            self._inner_only.discard(sequence.name)

    def on(self, name: str, listener: Listener) -> None:
        """Call `listener(cue)` whenever the cue `name` fires."""
        self.log.listen(name, listener)

    def on_any(self, listener: Listener) -> None:
        """Call `listener(cue)` for every cue."""
        self.log.listen(None, listener)

    def emit(self, name: str, /, **data: Any) -> None:
        """Fire a gameplay cue, which belongs to no run."""
        self.log.add(Cue(self.state.tick, name, None, plain(data)))
        self.log.announce()

    def random(self, name: str) -> Random:
        """The stream `name` of the seed. It is part of a snapshot."""
        streams = self.state.streams
        if name not in streams:
            streams[name] = stream(self.seed, name)
        return streams[name]

    def set_time_scale(self, scale: float) -> None:
        """Slow motion from gameplay, from the next tick on. A beat's `time_scale` multiplies it."""
        if not 0 <= scale < math.inf:
            raise StoryError(f"A time scale is a number, 0 or more, not {scale!r}.")
        self.state.base_time_scale = scale

    def start(self, sequence: Sequence, cast: Cast | None = None) -> Run:
        """Start a run now. `cast` stands in for the sequence's own."""
        self.add(sequence)
        return self._launch(self._draft(sequence), cast)

    def running(self, sequence: Sequence | str) -> Run | None:
        """The run of `sequence` that is going now."""
        name = self._name_of(sequence)
        for run in self._active:
            if run.sequence.name == name:
                return run
        return None

    def standing(self, sequence: Sequence | str) -> Standing:
        """Its history, and its `state`: `idle`, a beat's name, `done`, `aborted` or `cooling_down`."""
        return self.state.standings[self._name_of(sequence)]

    def skip(self) -> None:
        """Skip every run to its end."""
        for run in self.runs:
            if run.progress.record.parent is None:
                run.skip()

    def advance(self, dt: float) -> None:
        """Let `dt` seconds of the viewer's time pass: none, one or many ticks."""
        if not 0 <= dt <= LONGEST_FRAME:
            raise StoryError(f"advance() takes the frame's seconds, from 0 to {LONGEST_FRAME:g}, not {dt!r}.")
        self.state.accumulator += dt * RATE
        self.open()
        while self.state.accumulator + SLACK >= 1:
            self.state.accumulator -= 1
            self.step()

    def open(self) -> None:
        """Play tick 0, in which no time passes, if that is still to do."""
        if not self.state.is_open:
            self.state.is_open = True
            self._play_runs([])

    def step(self, gameplay: Callable[[], object] | None = None) -> None:
        """Play one tick: `gameplay()` first, so that gates see this tick's world, and then the runs."""
        self.open()
        errors: list[Exception] = []
        self.time_scale = self._next_time_scale(errors)
        self.state.tick += 1
        self.state.game_ticks += self.time_scale
        if gameplay is not None:
            gameplay()
        self._play_runs(errors)

    def snapshot(self) -> tuple[SequencerState, list[Cue]]:
        """A copy of all that the sequencer remembers. The world is the caller's to copy."""
        return copy.deepcopy(self.state), list(self.log.cues)

    def restore(self, snapshot: tuple[SequencerState, list[Cue]]) -> None:
        """Go to a snapshot of these sequences. No cue fires and no claim hook is called."""
        self.adopt(copy.deepcopy(snapshot[0]), snapshot[1])

    def adopt(self, state: SequencerState, cues: list[Cue]) -> None:
        """As `restore`, for a state that the caller has copied together with its world."""
        if self.is_recorded:
            raise StoryError("This sequencer is being recorded, and a take cannot go back. Restore one that is not.")
        for name in state.standings:
            self._name_of(name)
        for name, machine in self._machines.items():
            machine.set_state(state.standings.setdefault(name, Standing()).state)
        self.state = state
        self.claims.read(state)
        self.log.rewind(cues)
        in_hand = {(run.progress.index, run.sequence.name): run for run in self._active}
        self._active = []
        for progress in state.active:
            sequence = self.sequences[progress.record.sequence]
            run = in_hand.pop((progress.index, sequence.name), None) or Run(self, sequence, progress)
            run.take_up(progress)
            self._active.append(run)
        for run in in_hand.values():  # so that whoever holds or awaits one sees it end
            run.progress.record.outcome, run.progress.record.reason = "aborted", "a snapshot was restored"

    # What a playhead calls.

    def trigger(self, sequence: Sequence, event: str) -> None:
        machine = self._machines[sequence.name]
        machine.trigger(event)
        self.standing(sequence).state = machine.state

    def active_run(self, progress: Progress) -> Run | None:
        return next((run for run in self._active if run.progress is progress), None)

    def start_inside(self, parent: Run, sequence: Sequence) -> None:
        child = self._draft(sequence)
        child.progress.record.parent = parent.progress.index
        child.progress.carry = parent.progress.carry
        child.progress.skipping = parent.is_skipping
        parent.progress.child = child.progress
        self._launch(child, {**_cast_for(child), **parent.cast})

    def retire(self, run: Run) -> None:
        sequence, standing, completed = run.sequence, self.standing(run.sequence), run.outcome == "completed"
        self._active.remove(run)
        self.state.active = [each.progress for each in self._active]
        standing.attempts += 1
        standing.completions += completed
        standing.last_outcome, standing.ended_at = run.outcome, self.game_time
        self.trigger(sequence, "complete" if completed else "abort")
        wait = sequence.repeat_after if completed else sequence.retry_after
        try:
            if wait is not None and run.progress.record.parent is None:
                standing.ready_at = self.state.game_ticks + beat_clock.read(wait, run, "The cool-down") * RATE
                standing.again_with, standing.carry = dict(run.cast), run.progress.carry * completed
                self.trigger(sequence, "rest")
        finally:
            self.claims.hold_only({run.progress.index: ()})

    def _name_of(self, sequence: Sequence | str) -> str:
        name = sequence if isinstance(sequence, str) else sequence.name
        if name not in self.sequences:
            raise UnknownNameError.among(self.sequences, "sequence", name)
        return name

    def _draft(self, sequence: Sequence) -> Run:
        return Run(self, sequence, Progress(RunRecord(sequence.name, {})))

    def _launch(self, run: Run, cast: Cast | None) -> Run:
        sequence, progress, standing = run.sequence, run.progress, self.standing(run.sequence)
        if standing.state not in RESTING_STATES:
            raise authoring_error(
                f"Sequence {sequence.name!r} is already running.",
                "sequencer.running(sequence).abort() first, or build a second sequence with its own name",
            )
        progress.record.cast = _checked(_cast_for(run) if cast is None else cast)
        if progress.record.parent is None:
            self.claims.require_free(run.playhead.claims_with(run.cast), sequence.name, ())
        if standing.state != IDLE:
            self.trigger(sequence, "reset")
        self.trigger(sequence, "start")
        standing.again_with = None
        progress.index = len(self.state.runs)
        self.state.runs.append(progress.record)
        self.state.active.append(progress)
        self._active.append(run)
        run.playhead.begin()
        return run

    def _start_if_due(self, sequence: Sequence) -> None:
        standing = self.standing(sequence)
        if standing.state == COOLING_DOWN and self.state.game_ticks + SLACK >= standing.ready_at:
            self.trigger(sequence, "reset")
        if standing.state != IDLE or (sequence.start_if is None and standing.again_with is None):
            return
        run = self._draft(sequence)
        if sequence.start_if is None:
            cast = _cast_for(run) if callable(sequence.cast) else standing.again_with or {}
            run.progress.carry = standing.carry
        elif sequence.start_if(run):
            cast = _cast_for(run)
        else:
            return
        if self.claims.are_free(run.playhead.claims_with(_checked(cast))):
            self._launch(run, cast)

    def _play_runs(self, errors: list[Exception]) -> None:
        """One run's exception costs no other run its tick. The first is raised once the tick is whole."""
        attempt_each((run.playhead.step for run in self.runs), errors)
        for name, sequence in tuple(self.sequences.items()):
            if name not in self._inner_only:
                try:
                    self._start_if_due(sequence)
                except Exception as error:
                    errors.append(error)
        attempt_each((partial(self._follow_subject, errors), *self.after_tick), errors)
        if errors:
            raise errors[0]

    def _follow_subject(self, errors: list[Exception]) -> None:
        subject = owner = None
        for run in reversed(self.runs):
            if (subject := _asked(run, attrgetter("subject"), errors)) is not None:
                owner = run
                break
        if subject != self.state.subject:
            self.state.subject = subject
            (owner or self).emit("subject", actor=subject)

    def _next_time_scale(self, errors: list[Exception]) -> float:
        scale = self.state.base_time_scale
        for run in self.runs:
            if (wanted := run.playhead.beat.time_scale) is not None:
                factor = _asked(run, partial(beat_clock.read, wanted, what="time_scale"), errors)
                scale *= 1.0 if factor is None else factor
        return scale


def _asked(run: Run, question: Callable[[Run], Answer], errors: list[Exception]) -> Answer | None:
    """None if the run has ended, or if its story raises, which ends it."""
    try:
        return question(run) if run.is_running else None
    except Exception as error:
        errors.append(error)
        attempt_each([partial(run.playhead.abort_for, error)], errors)
        return None


def _cast_for(run: Run) -> Cast:
    cast = run.sequence.cast
    return cast(run) if callable(cast) else cast


def _checked(cast: Cast) -> dict[str, str]:
    if not isinstance(cast, Mapping) or not all(isinstance(name, str) for pair in cast.items() for name in pair):
        raise authoring_error(
            f"A cast maps each role to an actor's name, unlike {cast!r}.", 'cast={"runner": "rogue3"}'
        )
    return dict(cast)
