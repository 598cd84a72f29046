"""Recording a sequencer into a take, for a scene and for a host game alike."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any

from beats.arrays import Array
from beats.errors import StoryError
from beats.runtime.sequencer import Sequencer
from beats.takes.channels import GAME_TIME, Derived, Recorder
from beats.takes.take import Log, Take


def start_recording(
    sequencer: Sequencer,
    channels: Callable[[], Mapping[str, Any]] = dict,
    *,
    name: str = "game",
    precise: Collection[str] = (),
    derived: Iterable[Derived] = (),
    past: Mapping[str, Array] | None = None,
) -> Take:
    """A take that grows with `sequencer`: its runs, cues and claims, and what `channels()` returns each tick.

    take = start_recording(sequencer, lambda: {"ship.position": ship.get_pos()})
    """
    recorder = Recorder(precise)
    if past is not None:
        recorder.continue_from(past)
    elif sequencer.state.is_open:
        raise StoryError("Start recording before the sequencer's first advance(), so that the take begins at tick 0.")
    log = Log(name, sequencer.seed, sequencer.state.runs, sequencer.log.cues, sequencer.state.claims)
    log.clips = sequencer.clips

    def record_tick() -> None:
        sample = {GAME_TIME: sequencer.game_time, **channels()}
        while recorder.ticks <= sequencer.tick:  # more than once after ticks that an exception cut short
            recorder.append(sample)
        if len(log.beat_names) != len(sequencer.sequences):
            sequences = list(sequencer.sequences.values())[len(log.beat_names) :]
            log.beat_names |= {sequence.name: [beat.name for beat in sequence.beats] for sequence in sequences}
            written = (cue for sequence in sequences for cue in sequence.cue_names)
            log.cue_names = list(dict.fromkeys([*log.cue_names, *written, "subject", "recast"]))

    sequencer.after_tick.append(record_tick)
    sequencer.is_recorded = True
    return Take(log, recorder, derived)
