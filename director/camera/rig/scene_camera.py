"""The rig in a scene: it reads the scene's channels, and adds the camera's."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from beats import Controls, Cue, SceneError, Sequencer
from director.camera.rig.rig import BLEND, CameraRig
from director.camera.rig.subjects import Subjects
from director.camera.subject import Subject
from director.camera.view import DEFAULT_FOV, View, is_finite, overview
from director.camera.walls.rays import RayCast


@dataclass
class SceneCamera:
    """For `Scene(camera=...)`. A scene whose beats have shots gets one with these defaults.

    `view` is the player's view, or a function of the world that returns it. Without one, the view is the scene's
    own `camera.*` channels, or else an overview of its actors. `walls(world)` returns a ray cast.
    """

    view: View | Callable[[Any], View] | None = None
    walls: Callable[[Any], RayCast | None] | None = None
    shakes: Mapping[str, float] = field(default_factory=dict)  # the degrees by which each cue of that name jolts it
    blend_in: float = BLEND  # s, for a beat that gives no blend
    blend_out: float = BLEND  # s
    rig: CameraRig = field(init=False, default_factory=CameraRig)

    def __post_init__(self) -> None:
        if not (self.view is None or isinstance(self.view, View) or callable(self.view)):
            raise SceneError(f"A camera cannot be {self.view!r}.\n  Write: camera=look_at((0, -20, 8), (0, 0, 0))")
        takeover = self.rig.director.takeover
        self.rig.shakes, takeover.blend_in, takeover.blend_out = self.shakes, self.blend_in, self.blend_out
        self._is_restored = False

    @classmethod
    def of(cls, given: Any) -> SceneCamera:
        return given if isinstance(given, cls) else cls(given)

    def hear(self, cue: Cue) -> None:
        self.rig.hear(cue)

    def note_restore(self) -> None:
        self._is_restored = True

    def film(self, controls: Controls, sequencer: Sequencer[Any], channels: Mapping[str, Any]) -> dict[str, Any]:
        """Play the camera's tick, and return its channels."""
        rig, location = self.rig, _SceneLocation(self, sequencer, channels)
        if self._is_restored:
            self._is_restored = False
            rig.cut(sequencer, location)
        rig.director.is_biasing, rig.director.is_shaking = controls.bias, controls.shake
        rig.tick(sequencer, location)
        view = rig.update(sequencer, location, hands_on=any(controls.stick) or any(controls.look))
        cuts = rig.director.takeover.cuts + channels.get("camera.cuts", 0)
        return view.channels() | {"camera.cuts": cuts, "camera.taken": rig.share}


class _SceneLocation:
    def __init__(self, camera: SceneCamera, sequencer: Sequencer[Any], channels: Mapping[str, Any]) -> None:
        self._camera, self._sequencer, self._channels = camera, sequencer, channels

    @cached_property
    def walls(self) -> RayCast | None:
        return self._camera.walls and self._camera.walls(self._sequencer.world)

    def subject(self, name: str) -> Subject | None:
        """It is where the channels `NAME.position` and `NAME.hpr` show it, or else where its actor says."""
        get, actor = self._channels.get, Subjects().of(name, self._sequencer.actors.get(name))
        place = get(f"{name}.position")
        if place is None or np.shape(place) != (3,) or not is_finite(place):
            return actor
        radius = float(get(f"{name}.radius", actor.radius if actor else 1.0))
        x, y, z = _point(place)
        height = get(f"{name}.height")  # of a figure whose position is at its feet
        centre, radius = ((x, y, z), radius) if height is None else ((x, y, z + height / 2), height / 2)
        return Subject(centre, float(get(f"{name}.hpr", (actor.heading if actor else 0.0,))[0]), radius)

    def players_view(self) -> View:
        view, get = self._camera.view, self._channels.get
        if view is not None:
            return view if isinstance(view, View) else view(self._sequencer.world)
        if "camera.position" in self._channels and "camera.hpr" in self._channels:
            return View(_point(get("camera.position")), _point(get("camera.hpr")), get("camera.fov", DEFAULT_FOV))
        return overview([value for name, value in self._channels.items() if name.endswith(".position")])


def _point(numbers: Any) -> tuple[float, float, float]:
    x, y, z = map(float, numbers)
    return x, y, z
