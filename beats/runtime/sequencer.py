"""The sequencer starts runs and gives them time."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Mapping, MutableMapping
from random import Random
from types import MappingProxyType
from typing import Any, Generic

from beats.clock import RATE
from beats.errors import StoryError
from beats.records import Clip, plain
from beats.runtime import conversation
from beats.runtime.claims import Claims
from beats.runtime.conversation import OpenChoice
from beats.runtime.core import Core
from beats.runtime.cue_log import Listener, RecentLog
from beats.runtime.run import Run
from beats.runtime.saving.capture import take_snapshot
from beats.runtime.saving.restore import restore_snapshot
from beats.runtime.saving.snapshot import Snapshot
from beats.runtime.state import Standing
from beats.story.arguments import require_callable
from beats.story.cues import SKIP_OFFER
from beats.story.screen import SKIP_HOLD
from beats.story.sequence import Sequence
from beats.story.spelling import require_known
from beats.story.types import Cast, W
from beats.streams import stream, whole_seed

LONGEST_FRAME = 24 * 3600.0  # s


class Sequencer(Generic[W]):
    """Plays sequences beside a game.

    sequencer = Sequencer(ambush, world=game, actors={"truck2": truck}, messenger=base.messenger)
    sequencer.start(ambush, cast={"truck": "truck2"})
    sequencer.advance(clock.dt)  # from a task, with any dt

    `cues` lists those that gameplay emits. With it and `actors`, any name that does not exist is an error.
    """

    def __init__(
        self,
        *sequences: Sequence[W],
        world: W = None,  # type: ignore[assignment]
        actors: Mapping[str, Any] | None = None,
        cues: Collection[str] | None = None,
        seed: int = 0,
        clips: Mapping[str, Clip] | None = None,
        messenger: Any = None,
    ) -> None:
        self.world = world
        self.seed = whole_seed(seed)
        self.clips = dict(clips or {})
        self._core = core = Core(self, self.clips, actors, cues)
        self.claims = Claims(core.claims)
        self.actors: MutableMapping[str, Any] = core.casting.actors
        self.characters = core.characters
        self.after_tick = core.after_tick  # functions to call on each tick, after the beats have acted
        for sequence in sequences:
            self.add(sequence)
        if messenger is not None:
            self.on_any(lambda cue: messenger.send(cue.name, [cue]))

    @property
    def tick(self) -> int:
        return self._core.clock.tick

    @property
    def time_scale(self) -> float:
        """The game seconds that pass in each of the viewer's. It is 0 while the sequencer is paused."""
        core = self._core
        return core.clock.time_scale if core.agenda.depth or not core.is_held else 0.0

    @property
    def dt(self) -> float:
        """The length of the current tick in game seconds. Actors advance by this much."""
        return self.time_scale / RATE

    @property
    def game_time(self) -> float:
        """Game seconds since the start."""
        return self._core.clock.game_ticks / RATE

    @property
    def fraction(self) -> float:
        """How far the host's clock is past the current tick, as a fraction of a tick from 0 to 1."""
        return self._core.fraction

    @property
    def is_paused(self) -> bool:
        """Whether `pause()` or a time scale of 0 is holding the story."""
        return self._core.is_held

    @property
    def subject(self) -> str | None:
        """The actor that the camera should film: the subject of the newest run that has one."""
        return self._core.subject

    @property
    def runs(self) -> tuple[Run[W], ...]:
        """The runs that are going now, oldest first."""
        playheads = self._core.playheads
        return tuple([each.run for each in playheads.values()]) if playheads else ()

    @property
    def sequences(self) -> Mapping[str, Sequence[W]]:
        """The sequences that were added, and those inside them, by name."""
        return MappingProxyType(self._core.roster.named)

    @property
    def memo(self) -> dict[str, Any]:
        """Notes that belong to no run. They are part of a snapshot."""
        return self._core.memo

    @property
    def log(self) -> RecentLog:
        """The latest few cues, for a debug display. Record a take to keep them all."""
        return RecentLog(list(self._core.log.recent))

    def add(self, sequence: Sequence[W]) -> None:
        """Know `sequence` by its name, so that a save file can resume it, and watch its `start_if`."""
        self._core.roster.add(sequence)

    def on(self, name: str, listener: Listener) -> None:
        """Call `listener(cue)` whenever the cue `name` fires."""
        self._core.log.listen(name, listener)

    def on_any(self, listener: Listener) -> None:
        """Call `listener(cue)` for every cue."""
        self._core.log.listen(None, listener)

    def off(self, name: str | None, listener: Listener) -> None:
        """Stop calling a listener. Its `name` is None if it was given to `on_any`."""
        self._core.log.stop_listening(name, listener)

    def on_restore(self, callback: Callable[[], object]) -> None:
        """Call `callback()` after each `restore`."""
        require_callable(callback, "on_restore()")
        self._core.after_restore.append(callback)

    def emit(self, name: str, /, **data: Any) -> None:
        """Fire a gameplay cue, which belongs to no run."""
        core = self._core
        if core.log.has_listeners(name):
            core.do(core.emit, name, plain(data))
        else:
            core.emit(name, plain(data))

    def random(self, name: str) -> Random:
        """Return the stream `name` of the seed. It is part of a snapshot."""
        streams = self._core.streams
        if name not in streams:
            streams[name] = stream(self.seed, name)
        return streams[name]

    def set_time_scale(self, scale: float) -> None:
        """Slow the game from the next tick on. A beat's `time_scale` multiplies this. A scale of 0 pauses."""
        if not hasattr(scale, "__float__") or not 0 <= scale < math.inf:
            raise StoryError(f"A time scale is a number, 0 or more, not {scale!r}.")
        self._core.clock.base_time_scale = float(scale)

    def pause(self) -> None:
        """Hold the story, its voices and its camera until `resume`."""
        self._core.is_paused = True

    def resume(self) -> None:
        self._core.is_paused = False

    def start(self, sequence: Sequence[W], cast: Cast | None = None) -> Run[W]:
        """Start a run now. `cast` stands in for the sequence's own, and each cast can have a run at the same time."""
        started: list[Run[W]] = []
        self._core.do(self._core.start, sequence, cast, started)
        if not started:
            raise StoryError(f"A snapshot was restored while {sequence.name!r} was being cast, so it did not start.")
        return started[0]

    def running(self, sequence: Sequence[W] | str) -> Run[W] | None:
        """Return the oldest run of `sequence` that is going now."""
        core = self._core
        known = core.roster.named.get(sequence) if isinstance(sequence, str) else sequence
        if known is not None:
            instance = next(core.roster.running(known), None)
            return instance.playhead.run if instance else None
        assert isinstance(sequence, str)
        found = next((each.run for each in core.playheads.values() if each.sequence.name == sequence), None)
        if found is None:
            require_known(sequence, core.roster.named, "sequence", is_complete=False, hint="")
        return found

    def standing(self, sequence: Sequence[W] | str) -> Standing:
        """Return its history, and its `state`: `idle`, a beat's name, `done`, `aborted` or `cooling_down`."""
        roster = self._core.roster
        return roster.standing_named(sequence) if isinstance(sequence, str) else roster.standing(sequence)

    def skip(self) -> None:
        """Skip every run to its end."""
        for run in [each for each in self.runs if each.parent is None]:
            run.skip()

    def hold_skip(self, is_held: bool) -> None:
        """Say on each frame whether the skip button is down. Holding it skips each run that is `skippable`."""
        for run in self.runs if self._core.log.states and not self.is_paused else ():
            if (offer := self._core.log.states.get(run.id, {}).get(SKIP_OFFER)) is None:
                continue
            if bool(offer.data.get("held")) != bool(is_held):
                run.emit(SKIP_OFFER, held=bool(is_held))
            elif is_held and self.tick - offer.tick >= SKIP_HOLD * RATE:
                run.skip()
                run.emit(SKIP_OFFER, held=False)  # If a gate stopped the skip, the hold starts again.

    @property
    def choice(self) -> OpenChoice | None:
        """The choice that is waiting for the player. If there are several, it is the newest."""
        return conversation.open_choice(self._core)

    @property
    def is_speaking(self) -> bool:
        """Whether a `say` beat is playing."""
        return conversation.speaking(self._core) is not None

    def answer(self, option: str | int) -> None:
        """Answer `choice` with an option's text or index. What follows from it begins on the next tick."""
        self._core.do(conversation.answer, self._core, option)

    def point_at(self, option: str | int) -> None:
        """Move the highlight of the choice's menu."""
        self._core.do(conversation.point_at, self._core, option)

    def next_line(self) -> None:
        """End the line that is being said, if there is one, on the next tick."""
        conversation.end_line(self._core)

    def advance(self, dt: float, *, smooth: bool = False) -> None:
        """Let `dt` seconds of the viewer's time pass, which may be no tick or many.

        With `smooth`, acts are then drawn at the frame's exact time. That never changes what the story does.
        """
        if not hasattr(dt, "__float__") or not 0 <= dt <= LONGEST_FRAME:
            raise StoryError(f"advance() takes the frame's seconds, from 0 to {LONGEST_FRAME:g}, not {dt!r}.")
        self._core.advance(float(dt) * RATE, smooth)

    def step(self, gameplay: Callable[[], object] | None = None) -> None:
        """Play one tick: `gameplay()` first, so that gates see this tick's world, and then the runs."""
        if self._core.agenda.depth:
            raise StoryError("step() cannot be called from inside a story, since the present tick is not over.")
        self._core.play_tick(gameplay)

    def snapshot(self) -> Snapshot:
        """Return a copy of all that the sequencer remembers, at any moment. The world is the caller's to copy."""
        return take_snapshot(self._core)

    def restore(self, snapshot: Snapshot) -> None:
        """Go to a snapshot, at any moment. No cue fires, and claim hooks are called for the claims that change."""
        restore_snapshot(self._core, snapshot)


def smooth(sequencer: Sequencer) -> None:
    """After `advance`, draw each act at the frame's exact time. `advance(dt, smooth=True)` does both, faster."""
    sequencer._core.smooth()
