"""Records a sequencer into a take, for a scene and for a host game alike."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from typing import Any

from beats.clock import RATE
from beats.errors import StoryError
from beats.runtime.agenda import Owner
from beats.runtime.recording.host_motion import HostMotion
from beats.runtime.recording.ledger import Ledger
from beats.runtime.sequencer import Sequencer
from beats.takes.blending import Blend, checked_blends
from beats.takes.channels import GAME_TIME, Derived
from beats.takes.recorder import Recorder
from beats.takes.take import Log, Take

Channels = Callable[[], Mapping[str, Any]]
ROLL_EVERY = 600  # s; the longest that a rolling take gets
OVERLAP = 130  # s that it always holds, which is more than the longest clip


class Recording(Owner):
    def __init__(
        self, sequencer: Sequencer, channels: Channels, ledger: Ledger, recorder: Recorder, derived: Iterable[Derived]
    ) -> None:
        self.ledger, self.recorder = ledger, recorder
        self.take = Take(ledger.log, recorder, derived)
        self.take.pieces = ledger.pieces
        self._core, self._channels = sequencer._core, channels
        self._host_motion = HostMotion(ledger.log)
        self._core.ledgers.append(ledger)
        self._core.recordings.append(self)

    def begin_frame(self, ticks_ahead: float) -> None:
        """A host game has moved its world for a frame that ends `ticks_ahead` after the present tick."""
        if self._channels is not dict:
            now = self._core.clock.tick + self.ledger.tick_offset + ticks_ahead
            self._host_motion.begin_frame(now, ticks_ahead, self._sample)

    def record_tick(self, _: None) -> None:
        core, ledger, recorder = self._core, self.ledger, self.recorder
        for playhead in core.playheads.values():
            ledger.follow(playhead)
        tick = core.clock.tick + ledger.tick_offset
        if recorder.ticks <= tick:
            sample = {GAME_TIME: core.clock.game_ticks / RATE + ledger.time_offset}
            if self._channels is not dict:
                sample |= self._host_motion.at(tick, self._sample()) if self._host_motion.is_used else self._sample()
            while recorder.ticks <= tick:  # more than once after ticks that an exception cut short
                recorder.append(sample)

    def stop(self) -> None:
        self.record_tick(None)
        self.is_live = False
        self._core.ledgers.remove(self.ledger)
        self._core.recordings.remove(self)

    def _sample(self) -> Mapping[str, Any]:
        self._core.poses.settle()
        return self._channels()


def start_recording(
    sequencer: Sequencer,
    channels: Channels = dict,
    *,
    name: str = "game",
    precise: Collection[str] = (),
    blends: Mapping[str, Blend] | None = None,
    derived: Iterable[Derived] = (),
) -> Take:
    """Return a take that grows from now on with the sequencer's runs, cues and claims, and with `channels()`.

    take = start_recording(sequencer, lambda: {"ship.position": ship.get_pos()})
    """
    core = sequencer._core
    log = Log(name, sequencer.seed, clips=sequencer.clips, blends=checked_blends(blends))
    ledger = Ledger(log)
    for sequence in sequencer.sequences.values():
        ledger.learn(sequence)
    ledger.join(core, "start")
    recording = Recording(sequencer, channels, ledger, Recorder(precise, log.channel_spans), derived)
    if core.clock.is_open and not core.agenda.steps:  # the present tick is over, and is the take's first
        try:
            recording.record_tick(None)
        except Exception:
            core.ledgers.remove(ledger)
            core.recordings.remove(recording)
            raise
    return recording.take


def stop_recording(sequencer: Sequencer, take: Take) -> None:
    """End `take` at the present tick. A run that is still going stays `running` in it."""
    recording = next((each for each in sequencer._core.recordings if each.take is take), None)
    if recording is None:
        raise StoryError("This sequencer is not recording that take.")
    recording.stop()


class RollingRecording:
    """A recording whose memory does not grow.

    `take` holds the first ten minutes whole. After that it is replaced now and then by a newer take, which always
    holds at least the last two minutes. It takes the arguments of `start_recording`.
    """

    def __init__(self, sequencer: Sequencer, channels: Channels = dict, **options: Any) -> None:
        self.sequencer = sequencer
        self._start = partial(start_recording, sequencer, channels, **options)
        self.take = self._start()
        self.ticks_dropped = 0  # before the first tick of `take`
        self._next: Take | None = None
        self._ticks = 0
        sequencer.after_tick.append(self._roll)

    def stop(self) -> None:
        if self._roll not in self.sequencer.after_tick:
            return
        self.sequencer.after_tick.remove(self._roll)
        for take in filter(None, (self.take, self._next)):
            stop_recording(self.sequencer, take)

    def _roll(self) -> None:
        self._ticks += 1
        if self._ticks == (ROLL_EVERY - OVERLAP) * RATE:
            self._next = self._start()
        elif self._next is not None and self._ticks == ROLL_EVERY * RATE:
            self.ticks_dropped += self.take.ticks - self._next.ticks
            stop_recording(self.sequencer, self.take)
            self.take, self._next, self._ticks = self._next, None, OVERLAP * RATE
