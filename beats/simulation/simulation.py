"""Runs a scene: seed and controls in, take out."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from beats.arrays import Array
from beats.clock import RATE, whole_ticks
from beats.errors import DirectorError, SceneError, TakeError
from beats.records import Clip, Cue, plain
from beats.runtime.recording import start_recording
from beats.runtime.sequencer import Sequencer
from beats.runtime.state import SequencerState
from beats.simulation.controls import STANDARD_CONTROLS, Controls, control_channel
from beats.simulation.lookup import find_scene
from beats.simulation.scene import Pilot, Scene
from beats.streams import whole_seed
from beats.takes.take import Take

LONGEST_TAKE = 6 * 3600  # s
PATIENCE = 300  # s that a headless run waits for a first completed run
TAIL = 4  # s that it goes on after one
LARGEST_SEED = 2**53 - 1  # so that every reader of JSON gets it right

TickCallback = Callable[[int], object]  # told the tick, once a simulated second


@dataclass(frozen=True)
class Snapshot:
    """A simulation at one tick. It can be resumed any number of times."""

    seed: int
    clips: dict[str, Clip]
    pilot_name: str
    flown_by_pilot: bool
    live: tuple[Any, Pilot, SequencerState]
    cues: list[Cue]
    channels: Mapping[str, Array]


class Simulation:
    """A scene being played. `take` grows with each `step`; its tick 0 is the world as it was made."""

    world: Any
    sequencer: Sequencer
    take: Take

    def __init__(
        self,
        scene: Scene | str,
        seed: int = 0,
        *,
        pilot: str | None = None,
        clips: Mapping[str, Clip] | None = None,
    ) -> None:
        self.scene = find_scene(scene)
        if not 0 <= (seed := whole_seed(seed)) <= LARGEST_SEED:
            raise DirectorError(f"A seed is a whole number from 0 to {LARGEST_SEED}, not {seed}.")
        self._pilot_name = pilot or self.scene.default_pilot
        self._pilot = copy.deepcopy(self.scene.pilot(self._pilot_name))
        self._wire(self.scene.world(seed), seed, {**self.scene.clips, **(clips or {})})
        self.sequencer.open()

    @classmethod
    def resume(cls, scene: Scene | str, snapshot: Snapshot) -> Simulation:
        """A new simulation that goes on from `snapshot`, with the take so far."""
        resumed = cls.__new__(cls)
        resumed.scene, resumed._pilot_name = find_scene(scene), snapshot.pilot_name
        world, resumed._pilot, state = copy.deepcopy(snapshot.live)
        resumed._wire(world, snapshot.seed, snapshot.clips, (state, snapshot))
        if not snapshot.flown_by_pilot:
            resumed.take.log.pilot = None
        return resumed

    @property
    def tick(self) -> int:
        return self.sequencer.tick

    def step(self, controls: Controls | None = None) -> None:
        """Play one tick with `controls`, or with the autopilot's."""
        if self.tick + 1 >= LONGEST_TAKE * RATE:
            raise DirectorError(f"A take holds at most {LONGEST_TAKE // 3600} hours.")
        self._controls = (self.autopilot() if controls is None else controls).complete(self._own_actions)
        if controls is not None:
            self.take.log.pilot = None
        self.sequencer.step(self._step_world)

    def autopilot(self) -> Controls:
        """What the autopilot would do now."""
        controls = self._pilot(self.world, self.sequencer)
        if not isinstance(controls, Controls):
            raise SceneError(f"Pilot {self._pilot_name!r} returned {controls!r}.\n  Write: return Controls(fire=True)")
        return controls

    def run_for(self, seconds: float, progress: TickCallback | None = None) -> Take:
        """Let the autopilot fly until the take is `seconds` long."""
        require_length(seconds)
        for tick in range(self.tick + 1, whole_ticks(seconds * RATE)):
            self.step()
            if progress is not None and tick % RATE == 0:
                progress(tick)
        return self.take

    def run_to_first_completion(self, progress: TickCallback | None = None) -> Take:
        """Let the autopilot fly until `TAIL` seconds after a run completes, or for `PATIENCE` seconds."""
        for second in range(self.tick // RATE + 1, PATIENCE + 1):
            self.run_for(second + 1 / RATE, progress)
            ends = [run.end for run in self.take.runs if run.outcome == "completed" and run.parent is None]
            if ends:
                return self.run_for(min(ends) / RATE + TAIL, progress)
            if not self.sequencer.sequences and second >= TAIL:
                break
        return self.take

    def snapshot(self) -> Snapshot:
        # Copied together, so that a run's memo still points into the copied world.
        live = copy.deepcopy((self.world, self._pilot, self.sequencer.state))
        log = self.take.log
        flown_by_pilot = log.pilot is not None
        return Snapshot(log.seed, log.clips, self._pilot_name, flown_by_pilot, live, [*log.cues], {**self.take.stored})

    def _wire(
        self, world: Any, seed: int, clips: Mapping[str, Clip], past: tuple[SequencerState, Snapshot] | None = None
    ) -> None:
        scene = self.scene
        self.world = world
        self._own_actions = scene.own_actions
        self._controls = Controls().complete(self._own_actions)
        self._control_channels = [control_channel(name) for name in vars(self._controls)]
        self.sequencer = Sequencer(*scene.sequences, world=world, seed=seed, clips=clips)
        if past:
            self.sequencer.adopt(past[0], past[1].cues)
        if (late_step := scene.late_step) is not None:
            self.sequencer.after_tick.append(lambda: late_step(self.world, self._controls, self.sequencer))
        self.take = start_recording(
            self.sequencer,
            self._sample,
            name=scene.name,
            precise=(*self._control_channels, *scene.precise),  # a replay must get the very controls that were played
            derived=scene.derived,
            past=past[1].channels if past else None,
        )
        self.take.scene_file, self.take.log.pilot = scene.file, self._pilot_name
        self.take.log.constants = plain(scene.constants(world))
        self.take.log.cue_names = list(scene.cues)

    def _step_world(self) -> None:
        self.scene.step(self.world, self._controls, self.sequencer)

    def _sample(self) -> Mapping[str, Any]:
        channels = self.scene.channels(self.world)
        if not isinstance(channels, Mapping):
            raise SceneError(f'channels() returned {channels!r}.\n  Write: return {{"truck.position": (x, y, z)}}')
        sample = dict(zip(self._control_channels, vars(self._controls).values(), strict=True))
        sample.update(channels)
        return sample


def record(
    scene: Scene | str,
    seed: int = 0,
    *,
    pilot: str | None = None,
    seconds: float | None = None,
    clips: Mapping[str, Clip] | None = None,
    progress: TickCallback | None = None,
) -> Take:
    """Simulate a scene with no window: for `seconds`, or until just after its first completed run."""
    simulation = Simulation(scene, seed, pilot=pilot, clips=clips)
    return simulation.run_to_first_completion(progress) if seconds is None else simulation.run_for(seconds, progress)


def replay(scene: Scene | str, take: Take, until: int | None = None) -> Simulation:
    """A fresh simulation fed `take`'s controls, up to and including tick `until` or to the end."""
    simulation = Simulation(scene, take.seed, clips=take.log.clips)
    for controls in _controls_of(take, simulation.scene, take.ticks if until is None else until + 1):
        simulation.step(controls)
    simulation.take.log.pilot = take.log.pilot
    return simulation


def require_length(seconds: float) -> None:
    if not 0 < seconds <= LONGEST_TAKE:
        raise DirectorError(f"A take lasts more than 0 and at most {LONGEST_TAKE} seconds, not {seconds:g}.")


def why_none_completed(take: Take) -> str | None:
    """One sentence on why `take` has no completed run; None if it has one, or has no sequence to run."""
    runs = [run for run in take.runs if run.parent is None]
    if any(run.outcome == "completed" for run in runs) or not (runs or take.log.beat_names):
        return None
    opening = f"No run completed in {take.seconds:.0f} s"
    if not runs:
        return f"{opening}: none started. A sequence starts when its start_if holds, or when start() is called."
    last = runs[-1]
    ending = f"was aborted ({last.reason})" if last.outcome == "aborted" else "was still going"
    return f"{opening}: of {len(runs)} started, the last {ending} in beat {last.beats[-1].name!r}."


def _controls_of(take: Take, scene: Scene, stop: int) -> Iterator[Controls]:
    """An action that the scene has gained since the take was recorded is never pressed."""
    if not all(control_channel(name) in take for name in STANDARD_CONTROLS):
        raise TakeError("This take holds no controls, so it cannot be replayed. Was it recorded by a host game?")
    names = [name for name in (*STANDARD_CONTROLS, *scene.own_actions) if control_channel(name) in take]
    for stick, look, *buttons in zip(*(take[control_channel(name)][1:stop].tolist() for name in names), strict=True):
        yield Controls(tuple(stick), tuple(look), **dict(zip(names[2:], buttons, strict=True)))
