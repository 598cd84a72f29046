"""What a simulation asks of a scene's camera. The camera itself is `director.camera.SceneCamera`."""

from __future__ import annotations

import copy
import pkgutil
from collections.abc import Mapping
from typing import Any, Protocol

from beats.errors import SceneError
from beats.records import Cue
from beats.runtime.sequencer import Sequencer
from beats.simulation.controls import Controls
from beats.simulation.scene import Scene

SCENE_CAMERA = "director.camera:SceneCamera"  # by name, so that a scene with no shots never imports it


class Camera(Protocol):
    def film(self, controls: Controls, sequencer: Sequencer, channels: Mapping[str, Any]) -> Mapping[str, Any]:
        """Play the camera's tick, given the scene's channels, and return the camera's."""

    def hear(self, cue: Cue) -> None: ...

    def note_restore(self) -> None: ...


def refuse_shots(sequencer: Sequencer, cue: Cue) -> None:
    """For a scene with no camera, which would otherwise pass over the shots of a sequence that it did not list."""
    for run in sequencer.runs:
        if run.current.shot is not None:
            problem = f"Sequence {run.sequence.name!r} has a shot, but the scene did not know that it needs a camera."
            raise SceneError(
                f"{problem}\n  Write: Scene(..., sequences=[{run.sequence.name}]), or camera=SceneCamera()"
            )


def camera_for(scene: Scene) -> Camera | None:
    """Return a new camera for one simulation, or None if the scene neither asks for one nor has a shot."""
    beats = (beat for outer in scene.sequences for sequence in outer.walk() for beat in sequence.beats)
    if scene.camera is None and not any(beat.wants_camera for beat in beats):
        return None
    return copy.deepcopy(pkgutil.resolve_name(SCENE_CAMERA).of(scene.camera))
