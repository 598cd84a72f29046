"""The inside of a sequencer: its parts, and the order of a tick."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from operator import attrgetter
from random import Random
from typing import TYPE_CHECKING, Any

from beats.calls import Call
from beats.clock import SLACK
from beats.errors import authoring_error
from beats.records import Clip, Cue
from beats.runtime import beat_clock
from beats.runtime.acting.performance import Poses, smooth_runs
from beats.runtime.agenda import Agenda, Owner, step
from beats.runtime.casting import Casting, checked_cast
from beats.runtime.claims import ClaimTable
from beats.runtime.cue_log import CueLog
from beats.runtime.instance import Instance
from beats.runtime.playhead import Playhead
from beats.runtime.roster import Roster
from beats.runtime.run import Run
from beats.runtime.state import Clock, Progress
from beats.story.characters.table import Characters
from beats.story.sequence import Sequence, require_no_exits
from beats.story.types import Cast

if TYPE_CHECKING:
    from beats.runtime.recording.ledger import Ledger
    from beats.runtime.recording.recording import Recording
    from beats.runtime.sequencer import Sequencer


class Core(Owner):
    def __init__(
        self,
        sequencer: Sequencer,
        clips: Mapping[str, Clip],
        actors: Mapping[str, Any] | None,
        cues: Collection[str] | None,
    ) -> None:
        self.sequencer, self.clips = sequencer, clips
        self.clock = Clock()
        self.playheads: dict[int | None, Playhead] = {}  # of the runs that are going, by id and oldest first
        self.next_run = 0
        self.subject: str | None = None
        self.memo: dict[str, Any] = {}
        self.streams: dict[str, Random] = {}
        self.is_paused = False
        self.held_since: int | None = None  # the tick from which a scene has been stepping while paused
        self.ticks_due = 0  # of the frame that `advance` is playing
        self.after_tick: list[Call] = []
        self.after_restore: list[Call] = []
        self.ledgers: list[Ledger] = []
        self.recordings: list[Recording] = []
        self.poses = Poses()
        self.agenda = Agenda(self.poses.settle)
        self.casting = Casting(actors)
        self.characters = Characters(sequencer)
        self.claims = ClaimTable(self)
        self.log = CueLog(self, cues)
        self.roster = Roster(self)
        self._factors: list[float] = []  # of the next tick's time scale

    @property
    def is_held(self) -> bool:
        return self.is_paused or self.clock.base_time_scale == 0

    @property
    def fraction(self) -> float:
        return min(max(self.clock.accumulator, 0.0), 1.0)

    def do(self, function: Callable[..., object], *arguments: Any) -> None:
        """Carry out a call of the game's, and all that it leads to, before returning."""
        try:
            self.agenda.run((lambda core, _: function(*arguments), self, None))
        finally:
            self.show_poses()

    def show_poses(self) -> None:
        if self.poses.is_smoothed and not self.agenda.depth:
            self.smooth()  # the frame may be about to be drawn
        else:
            self.poses.settle()
            self.characters.draw(0.0)

    # Starting.

    def start(self, sequence: Sequence, cast: Cast | None, started: list[Run]) -> None:
        if not isinstance(sequence, Sequence) or sequence.start_if is not None:
            self.roster.add(sequence)
        require_no_exits(sequence)
        self.log.learn([name for each in sequence.walk() for name in each.cue_names], keep=False)
        given, (cast, draft) = cast, self.cast_of(sequence) if cast is None else (cast, None)
        cast = checked_cast(cast)
        self.casting.require_names(sequence, cast)
        instance = self.roster.instance_for(sequence, cast)
        busy = [instance.playhead] if instance is not None and not instance.is_resting else []
        holders = (self.playheads.get(self.claims.owners.get(name)) for name in sequence.claims_of(cast))
        if (in_the_way := [*busy, *filter(None, holders)]) and all(each.is_ending for each in in_the_way):
            for each in busy:
                each.progress.is_replaced = True
            started.append(self.roster.enrol(sequence).start_when_free(cast))
            return
        if busy:
            raise authoring_error(
                f"Sequence {sequence.name!r} is already running with this cast.",
                'sequencer.running(sequence).abort() first, or start(sequence, cast={"guard": "guard2"})',
            )
        self.claims.require_free(sequence.claims_of(cast), sequence.name, ())
        instance = instance or self.roster.enrol(sequence)
        instance.cast = None if given is None else cast
        instance.start_now(cast, draft=draft)
        started.append(instance.playhead.run)

    def cast_of(self, sequence: Sequence) -> tuple[Any, Progress | None]:
        """Return the sequence's own cast, and the draft of a run that its function may have made notes in."""
        if not callable(sequence.cast):
            return sequence.cast, None
        draft = Instance(self, sequence, -1).playhead
        return draft.ask(sequence.cast), draft.progress

    def admit(self, playhead: Playhead) -> None:
        progress, playhead.is_live = playhead.progress, True
        progress.id, progress.stepped_at = self.next_run, self.clock.tick
        self.next_run += 1
        self.playheads[progress.id] = playhead
        self.roster.note_cast(playhead.instance)
        if parent := playhead.parent:
            parent.child, parent.progress.inner_outcome = playhead, "running"
        for ledger in self.ledgers:
            ledger.run_began(playhead)

    # Time.

    def advance(self, ticks: float, smooth: bool) -> None:
        if not self.is_held:
            total = self.clock.accumulator + ticks
            whole = int(total + SLACK)
            self.clock.accumulator, self.ticks_due = total - whole, self.ticks_due + whole
        if self.agenda.depth:
            return  # a listener is running the game's loop, so its time is played when it returns
        self.poses.is_smoothed = False
        try:
            self.catch_up()
            if self.ticks_due and not self.is_held:
                for recording in self.recordings:
                    recording.begin_frame(self.ticks_due + self.clock.accumulator)
            while self.ticks_due and not self.is_held:
                self.ticks_due -= 1
                self.agenda.run((Core.begin_tick, self, None))
                self.catch_up()
            self.ticks_due = 0
        finally:
            if smooth:
                self.smooth()
            else:
                if self.poses.is_behind:
                    self.poses.settle()
                self.characters.draw(0.0)

    def play_tick(self, gameplay: Call | None) -> None:
        self.catch_up()
        try:
            self.agenda.run((Core.begin_tick, self, gameplay))
        finally:
            self.poses.settle()
            self.characters.draw(0.0)

    def catch_up(self) -> None:
        """Play tick 0, in which no time passes, and the rest of a tick that a restored snapshot was taken in."""
        while self.agenda.steps or not self.clock.is_open:
            if not self.agenda.steps:
                self.clock.is_open = True
                self.agenda.push((Core.play_runs, self, None))
            self.agenda.drain()

    def smooth(self) -> None:
        if not self.playheads:  # most of a game's frames
            self.poses.settle()
            self.characters.draw(self.fraction)
            return
        outermost = (each for each in self.playheads.values() if each.progress.parent is None)
        in_order = [inner for each in outermost for inner in reversed(each.nest()) if inner.beat.acts]
        if in_order:
            smooth_runs(in_order, self.poses, self.fraction)
        else:
            self.poses.settle()
        self.characters.draw(self.fraction)

    def begin_tick(self, gameplay: Call | None) -> None:
        """Ask each beat that scales time, then move the clock. A snapshot taken in those is from before the tick."""
        scaling = [each for each in self.playheads.values() if each.beat.time_scale is not None]
        self._factors = []
        if scaling:
            self.agenda.push(
                *((self._ask_time_scale, each, None) for each in scaling), (Core._move_clock, self, gameplay)
            )
        else:
            self._move_clock(gameplay)

    def _ask_time_scale(self, playhead: Playhead, _: None) -> None:
        self._factors.append(beat_clock.read(playhead, playhead.beat.time_scale or 0.0, "time_scale"))

    def _move_clock(self, gameplay: Call | None) -> None:
        clock, is_held = self.clock, self.is_held
        clock.time_scale = 0.0 if is_held else clock.base_time_scale
        for factor in self._factors:
            clock.time_scale *= factor
        if is_held != (self.held_since is not None):
            self._note_hold(is_held)
        if not clock.tick:
            self.log.opening.clear()
        clock.tick += 1
        clock.game_ticks += clock.time_scale
        steps = self.agenda.steps
        steps.append((Core.end_tick if is_held else Core.play_runs, self, None))
        if gameplay is not None:
            try:
                self.agenda.call(gameplay)
            except Exception:
                steps.pop()  # the world is in no state for the story to act on
                raise

    def _note_hold(self, is_held: bool) -> None:
        if self.held_since is not None:
            self.log.delay_lasting(self.clock.tick - self.held_since)
        self.held_since = self.clock.tick if is_held else None
        for ledger in self.ledgers:
            ledger.note_jump("pause" if is_held else "resume", self)

    @step
    def play_runs(self, _: None) -> None:
        steps = self.agenda.steps
        steps.append((Core.poll_resting, self, None))
        for playhead in reversed(self.playheads.values()):
            if playhead.progress.parent is None:
                steps.append((Playhead.tick, playhead, None))

    @step
    def poll_resting(self, _: None) -> None:
        steps, waiting = self.agenda.steps, self.roster.waiting
        steps.append((Core.end_tick, self, None))
        if self.playheads or waiting or self.subject:
            steps.append((Core.follow_subject, self, None))
        for number in sorted(waiting, reverse=True):
            steps.append((Instance.poll, waiting[number], None))

    @step
    def follow_subject(self, _: None) -> None:
        subject = owner = None
        for playhead in reversed([each for each in self.playheads.values() if each.beat.subject is not None]):
            if not playhead.is_live:
                continue
            try:
                is_asked = callable(playhead.beat.subject)
                subject = playhead.ask(attrgetter("subject")) if is_asked else playhead.run.subject
            except Exception as error:
                self.agenda.push((Core.follow_subject, self, None))
                playhead.fail(error)
                raise
            if subject is not None:
                owner = playhead
                break
        if subject != self.subject:
            self.subject = subject
            (owner.emit if owner else self.emit)("subject", {"actor": subject})

    @step
    def end_tick(self, number: int | None) -> None:
        """Call the tick's hooks one by one, then record it."""
        if number is None and self.characters.states:
            self.poses.settle()
            self.characters.tick()
        number = number or 0
        if number < len(self.after_tick):
            self.agenda.steps.append((Core.end_tick, self, number + 1))
            self.agenda.call(self.after_tick[number])
        elif len(self.recordings) == 1:
            self.recordings[0].record_tick(None)
        else:
            self.agenda.push(*((type(each).record_tick, each, None) for each in self.recordings))

    def emit(self, name: str, data: dict[str, Any]) -> None:
        self.log.fire(Cue(self.clock.tick, name, None, data))

    def call_in_turn(self, calls: list[Call]) -> None:
        self.agenda.push(*((lambda core, call: core.agenda.call(call), self, each) for each in calls))

    @contextmanager
    def streams_held(self) -> Iterator[None]:
        """Whatever the block draws from the random streams is put back."""
        before = {name: each.getstate() for name, each in self.streams.items()}
        try:
            yield
        finally:
            for name in list(self.streams):
                if name in before:
                    self.streams[name].setstate(before[name])
                else:
                    del self.streams[name]
