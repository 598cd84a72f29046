"""`director.attach`: cutscenes in a Panda3D game that keeps its own loop, models and camera."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from panda3d.core import AsyncTask, ClockObject, NodePath

from beats import RollingRecording, Sequence, Sequencer, Take, start_recording, stop_recording
from beats.errors import authoring_error
from beats.story.arguments import refuse_misplaced, require_callable
from beats.takes.channels import channel_word
from director.camera.rig.location import actors_of
from director.camera.rig.rig import CameraRig
from director.camera.walls.rays import refresh
from director.host.conversation import ConversationButtons
from director.host.game_camera import GameCamera
from director.stage.broadcast import Broadcast
from media import Library, Sounds, load_library

if TYPE_CHECKING:
    from direct.showbase.ShowBase import ShowBase
    from direct.task.Task import Task

STORY_SORT = 44  # after the game's tasks, intervals and collisions, and before the captions are drawn
LONGEST_STALL = 0.5  # s that one frame may count for, so that loading a level does not swallow a line
REAL_TIME = (ClockObject.M_normal, ClockObject.M_limited, ClockObject.M_integer, ClockObject.M_integer_limited)
FORM = 'director.attach(base, meeting, actors={"hero": ralph}, walls=level)'


def attach(
    base: ShowBase,
    *sequences: Sequence[Any],
    actors: Mapping[str, Any] | None = None,
    walls: Any = None,
    world: Any = None,
    sounds: Sounds | None = None,
    manifest: str | Path | None = None,
    hands_on: Callable[[], object] | None = None,
    shakes: Mapping[str, float] | None = None,
    channels: Callable[[], Mapping[str, Any]] | None = None,
    keep_take: bool = False,
    dialogue_input: bool = True,
    skip_key: str | None = "enter",
    cues: Collection[str] | None = None,
    seed: int = 0,
) -> Cinema:
    """Play `sequences` in the game `base`, with their shots, captions and sound. It adds its own task.

    cinema = director.attach(base, meeting, actors={"hero": ralph, "guide": eve}, walls=level)

    `walls` is a `NodePath`, a `BulletWorld` or a ray cast, which the camera stays out of and characters walk on.
    `run.world` is `world`, or else `base`. `hands_on()` says that the player is steering, which overrides the camera's
    lean to a subject. The take holds the last few minutes, or all of the game with `keep_take`. Holding `skip_key`
    skips a sequence that is `skippable`.
    """
    if not hasattr(base, "taskMgr"):
        raise authoring_error(f"attach() takes the game's ShowBase first, once that has started, not {base!r}.", FORM)
    for sequence in sequences:
        if not isinstance(sequence, Sequence):
            refuse_misplaced(sequence)
            raise authoring_error(f"attach() takes sequences, each as its own argument, not {sequence!r}.", FORM)
    for option, function in (("hands_on=", hands_on), ("channels=", channels)):
        if function is not None:
            require_callable(function, option)
    library = load_library(sounds, manifest=manifest, story=sequences)
    sequencer = Sequencer(
        *sequences,
        world=base if world is None else world,
        actors=actors,
        cues=cues,
        seed=seed,
        clips=library.clips,
        messenger=base.messenger,
    )
    camera = GameCamera(base, sequencer, CameraRig(shakes=shakes or {}), walls, hands_on)
    sequencer.characters.prepare()
    return Cinema(base, sequencer, camera, library, channels, keep_take, dialogue_input, skip_key)


class Cinema:
    """What `attach` returns. `sequencer` starts, skips and saves the story, and `take` is its record."""

    def __init__(
        self,
        base: ShowBase,
        sequencer: Sequencer[Any],
        camera: GameCamera,
        library: Library,
        channels: Callable[[], Mapping[str, Any]] | None,
        keep_take: bool,
        dialogue_input: bool,
        skip_key: str | None,
    ) -> None:
        self.sequencer, self.library, self.rig = sequencer, library, camera.rig
        self._base, self._camera, self._channels = base, camera, channels
        self._recorded: list[str] = []  # the actors of the runs that were going at the last tick
        self._recording = (start_recording if keep_take else RollingRecording)(sequencer, self._sample)
        self.broadcast = Broadcast(
            base, self._recording, library, skip_key=skip_key, sequencer=sequencer, messages=True
        )
        menu = self.broadcast.comms.menu
        menu.is_enabled = dialogue_input
        self._buttons = ConversationButtons(base, sequencer, menu) if dialogue_input else None
        self._clock = ClockObject.get_global_clock()
        self._task: AsyncTask | None = base.taskMgr.add(self._play_frame, "director", sort=STORY_SORT)

    @property
    def take(self) -> Take:
        """The beats, cues and shots so far. While a run is going, it also holds the actors' and the camera's poses."""
        return self._recording if isinstance(self._recording, Take) else self._recording.take

    def set_walls(self, walls: Any) -> None:
        """Replace the walls, as when the game loads another level."""
        self._camera.set_walls(walls)

    def advance(self, dt: float) -> None:
        """Play one frame of `dt` seconds by hand, for a test that does not step the game's task manager."""
        self._camera.put_back()
        self._advance(dt)
        self._camera.direct()

    def detach(self) -> None:
        """Abort what is playing, and leave the game as it was found. A second call does nothing."""
        if self._task is None:
            return
        self._task.remove()
        self._task = None
        try:
            for run in self.sequencer.runs:
                run.abort("the director was detached")
        finally:
            self.sequencer.characters.hand_back()
            if self._buttons is not None:
                self._buttons.close()
            self._camera.close()
            self.broadcast.close()
            if isinstance(self._recording, Take):
                stop_recording(self.sequencer, self._recording)
            else:
                self._recording.stop()

    def __enter__(self) -> Cinema:
        return self

    def __exit__(self, *exception: object) -> None:
        self.detach()

    def _play_frame(self, task: Task) -> int:
        if self._buttons is not None:
            self._buttons.poll()
        dt = self._clock.dt
        self._advance(LONGEST_STALL if dt > LONGEST_STALL and self._clock.mode in REAL_TIME else dt)
        self._camera.wake_if_needed()
        return task.cont

    def _advance(self, dt: float) -> None:
        if self._recorded and self._camera.walls is not None and not self.rig.is_filming:
            refresh(self._camera.walls)  # characters walk on them; while it films, the rig does this
        self.sequencer.advance(dt, smooth=True)

    def _sample(self) -> Mapping[str, Any]:
        sample = {} if self._channels is None else dict(self._channels())
        runs, names = self.sequencer.runs, self._recorded
        if not runs and not names and not self.rig.is_filming:
            return sample
        self._recorded = [name for run in runs for name in actors_of(run)]
        poses, world = self._camera.channels(), self._base.render
        for name in dict.fromkeys([*names, *self._recorded]):  # a run's last tick still has its actors
            if isinstance(node := self.sequencer.actors.get(name), NodePath) and not node.is_empty():
                transform = node.get_transform(world)
                word = channel_word(name)
                poses[f"{word}.position"], poses[f"{word}.hpr"] = transform.get_pos(), transform.get_hpr()
        return poses | sample
