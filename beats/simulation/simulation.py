"""Runs a scene from a seed and controls, and records a take."""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from beats.arrays import Array
from beats.clock import RATE, whole_ticks
from beats.errors import DirectorError, SceneError, TakeError
from beats.records import Clip, plain
from beats.runtime.recording.ledger import Ledger
from beats.runtime.recording.recording import Recording
from beats.runtime.saving.capture import take_snapshot
from beats.runtime.saving.restore import restore_snapshot
from beats.runtime.saving.snapshot import Snapshot
from beats.runtime.sequencer import Sequencer
from beats.simulation.answering import Answers, AnswerSheet, numbered, obey
from beats.simulation.camera import Camera, camera_for, refuse_shots
from beats.simulation.controls import STANDARD_CONTROLS, Controls, control_channel
from beats.simulation.lookup import find_scene
from beats.simulation.scene import Pilot, Scene
from beats.story.characters.character import Character
from beats.streams import whole_seed
from beats.takes.blending import checked_blends
from beats.takes.recorder import Recorder
from beats.takes.take import Log, Take

LONGEST_TAKE = 6 * 3600  # s
PATIENCE = 300  # s that a headless run waits for the story to end
TAIL = 4  # s that it goes on after that
LARGEST_SEED = 2**53 - 1  # so that every reader of JSON gets it right

TickCallback = Callable[[int], object]  # told the tick, once a simulated second


@dataclass(frozen=True)
class SimulationSnapshot:
    """A simulation at one tick. It can be resumed any number of times."""

    pilot_name: str
    live: tuple[Any, Pilot, Controls, Camera | None]  # the world, the autopilot, the tick's controls, the camera
    sequencer: Snapshot
    ledger: Ledger
    channels: Mapping[str, Array]
    answers: AnswerSheet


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
        answers: Answers | None = None,
    ) -> None:
        self.scene = find_scene(scene)
        if not 0 <= (seed := whole_seed(seed)) <= LARGEST_SEED:
            raise DirectorError(f"A seed is a whole number from 0 to {LARGEST_SEED}, not {seed}.")
        self._pilot_name = pilot or self.scene.default_pilot
        self._pilot = copy.deepcopy(self.scene.pilot(self._pilot_name))
        self._camera = camera_for(self.scene)
        self._answers = AnswerSheet(answers, self.scene.sequences)
        self._wire(self.scene.world(seed), seed, {**self.scene.clips, **(clips or {})})
        log = Log(self.scene.name, seed, pilot=self._pilot_name, clips=self.sequencer.clips)
        log.constants, log.cue_names = plain(self.scene.constants(self.world)), list(self.scene.cues)
        log.blends = checked_blends(self.scene.blends)
        ledger = Ledger(log)
        for sequence in self.sequencer.sequences.values():
            ledger.learn(sequence)
        self._record(ledger)
        self.sequencer.advance(0)
        actors = [name.removesuffix(".position") for name in self.take.channel_names if name.endswith(".position")]
        for sequence in self.scene.sequences:
            self.sequencer._core.casting.check_early(sequence, actors)

    @classmethod
    def resume(cls, scene: Scene | str, snapshot: SimulationSnapshot) -> Simulation:
        """Return a new simulation that goes on from `snapshot`, with the take so far."""
        resumed, log = cls.__new__(cls), snapshot.ledger.log
        resumed.scene, resumed._pilot_name = find_scene(scene), snapshot.pilot_name
        copied: dict[int, Any] = {}
        world, resumed._pilot, controls, resumed._camera = copy.deepcopy(snapshot.live, copied)
        resumed._answers = copy.deepcopy(snapshot.answers)
        resumed._wire(world, log.seed, log.clips)
        resumed._controls = controls.complete(resumed._own_actions)
        restore_snapshot(resumed.sequencer._core, snapshot.sequencer, copied)
        resumed._record(snapshot.ledger.copy(), snapshot.channels)
        return resumed

    @property
    def tick(self) -> int:
        return self.sequencer.tick

    def step(self, controls: Controls | None = None) -> None:
        """Play one tick with `controls`, or with the autopilot's."""
        if self.tick + 1 >= LONGEST_TAKE * RATE:
            raise DirectorError(f"A take holds at most {LONGEST_TAKE // 3600} hours.")
        given = self.autopilot() if controls is None else controls
        if self.scene.has_dialogue:
            given = numbered(given, self.sequencer.choice)
        self._controls = given.complete(self._own_actions)
        if controls is not None:
            self.take.log.pilot = None
        self.sequencer.step(self._step_world)

    def autopilot(self) -> Controls:
        """Return the controls that the autopilot would give now."""
        controls = self._pilot(self.world, self.sequencer)
        if not isinstance(controls, Controls):
            raise SceneError(f"Pilot {self._pilot_name!r} returned {controls!r}.\n  Write: return Controls(fire=True)")
        if self.scene.has_dialogue and (choice := self.sequencer.choice) is not None:
            return self._answers.fill_in(controls, choice)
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
        """Let the autopilot fly until `TAIL` seconds after the story is over, or for `PATIENCE` seconds.

        The story is over when each sequence that starts has completed once, or has been aborted for good.
        """
        next_start = 0.0  # s
        for second in range(self.tick // RATE + 1, PATIENCE + 1):
            self.run_for(second + 1 / RATE, progress)
            if not self.sequencer.sequences and not self.take.runs and second >= TAIL:
                break
            if second > next_start and (end := self._end_of_story()) is not None:
                self.run_for(end / RATE + TAIL, progress)
                if self._end_of_story() == end and not (next_start := self._next_first_start()):
                    break
        return self.take

    def snapshot(self) -> SimulationSnapshot:
        copied: dict[int, Any] = {}  # shared, so that a run's memo still points into the copied world
        live = copy.deepcopy((self.world, self._pilot, self._controls, self._camera), copied)
        state = take_snapshot(self.sequencer._core, copied)
        return SimulationSnapshot(
            self._pilot_name, live, state, self._ledger.copy(), {**self.take.stored}, copy.deepcopy(self._answers)
        )

    def _end_of_story(self) -> int | None:
        """Return the tick of the last first completion, if no sequence is still working toward its first."""
        runs = [run for run in self.take.runs if run.parent is None]
        completed = {run.sequence: run.end for run in reversed(runs) if run.outcome == "completed"}
        roster = self.sequencer._core.roster
        pending = {run.sequence for run in runs if run.outcome == "running"}
        pending |= {each.sequence.name for each in roster.waiting.values() if each.standing.attempts}
        return max(completed.values()) if completed and pending <= completed.keys() else None

    def _next_first_start(self) -> float:
        """Play a copy on, and return the second at which a sequence that has not run yet starts, or else 0."""
        waiting = {each.name for each in self.scene.sequences} - {run.sequence for run in self.take.runs}
        if not waiting:
            return 0
        try:
            ahead, seen = Simulation.resume(self.scene, self.snapshot()), len(self.take.runs)
        except TypeError:  # the world cannot be copied, so only waiting will tell
            return PATIENCE
        while ahead.tick < PATIENCE * RATE:
            ahead.step()
            if any(run.sequence in waiting and run.parent is None for run in ahead.take.runs[seen:]):
                return ahead.tick / RATE
            seen = len(ahead.take.runs)
        return 0

    def _wire(self, world: Any, seed: int, clips: Mapping[str, Clip]) -> None:
        scene = self.scene
        self.world = world
        self._own_actions = scene.own_actions
        self._controls = Controls().complete(self._own_actions)
        self._control_channels = [control_channel(name) for name in vars(self._controls)]
        actors = None if scene.actors is None else scene.actors(world)
        self.sequencer = Sequencer(*scene.sequences, world=world, actors=actors, seed=seed, clips=clips)
        self.sequencer._core.log.learn(scene.cues, keep=True)
        if (late_step := scene.late_step) is not None:
            self.sequencer.after_tick.append(lambda: late_step(self.world, self._controls, self.sequencer))
        self._filmed: Mapping[str, Any] | None = None
        if self._camera is not None:
            self.sequencer.after_tick.append(self._film)
            self.sequencer.on_any(self._camera.hear)
        else:
            self.sequencer.on("subject", partial(refuse_shots, self.sequencer))

    def _record(self, ledger: Ledger, past: Mapping[str, Array] | None = None) -> None:
        precise = (*self._control_channels, *self.scene.precise)  # a replay must get the very controls that were played
        recorder = Recorder(precise, ledger.log.channel_spans)
        if past:
            recorder.continue_from(past)
        self._ledger = ledger
        self.take = Recording(self.sequencer, self._sample, ledger, recorder, self.scene.derived).take
        self.take.scene_file = self.scene.file
        if self._camera is not None:  # only now, since resuming restores the camera along with the sequencer
            self.sequencer.on_restore(self._camera.note_restore)

    def _step_world(self) -> None:
        self.scene.step(self.world, self._controls, self.sequencer)
        if self.scene.has_dialogue:
            obey(self._controls, self.sequencer)
        self.sequencer.hold_skip(self._controls.skip)

    def _film(self) -> None:
        assert self._camera is not None
        channels = self._channels()
        self._filmed = {**channels, **self._camera.film(self._controls, self.sequencer, channels)}

    def _channels(self) -> Mapping[str, Any]:
        channels = self.scene.channels(self.world)
        if not isinstance(channels, Mapping):
            raise SceneError(f'channels() returned {channels!r}.\n  Write: return {{"truck.position": (x, y, z)}}')
        for name, actor in self.sequencer.actors.items():
            if isinstance(actor, Character):
                channels = {**actor.channels(name), **channels}
        return channels

    def _sample(self) -> Mapping[str, Any]:
        sample = dict(zip(self._control_channels, vars(self._controls).values(), strict=True))
        sample.update(self._filmed or self._channels())
        return sample


def record(
    scene: Scene | str,
    seed: int = 0,
    *,
    pilot: str | None = None,
    seconds: float | None = None,
    clips: Mapping[str, Clip] | None = None,
    answers: Answers | None = None,
    progress: TickCallback | None = None,
) -> Take:
    """Simulate a scene with no window: for `seconds`, or until just after its story is over."""
    simulation = Simulation(scene, seed, pilot=pilot, clips=clips, answers=answers)
    return simulation.run_to_first_completion(progress) if seconds is None else simulation.run_for(seconds, progress)


def replay(scene: Scene | str, take: Take, until: int | None = None) -> Simulation:
    """Return a new simulation that has played `take`'s controls, through tick `until` or to the end."""
    simulation = Simulation(scene, take.seed, clips=take.log.clips)
    for controls in _controls_of(take, simulation.scene, take.ticks if until is None else until + 1):
        simulation.step(controls)
    simulation.take.log.pilot = take.log.pilot
    return simulation


def require_length(seconds: float) -> None:
    if not 0 < seconds <= LONGEST_TAKE:
        raise DirectorError(f"A take lasts more than 0 and at most {LONGEST_TAKE} seconds, not {seconds:g}.")


def why_none_completed(take: Take) -> str | None:
    """Explain in one sentence why `take` has no completed run. Return None if it has one, or has no sequence."""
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
