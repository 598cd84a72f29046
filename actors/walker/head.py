"""A walker's head: it turns toward where it wants to look, within its limits and no faster than its rate."""

import math
from dataclasses import dataclass

from actors.geometry import clamp
from actors.walker.build import WalkerBuild


@dataclass(slots=True)
class Head:
    """The head's angles in degrees, relative to the hull."""

    build: WalkerBuild
    yaw: float = 0.0
    pitch: float = 0.0
    wanted_yaw: float = 0.0
    wanted_pitch: float = 0.0

    def look(self, yaw: float, pitch: float) -> None:
        build = self.build
        self.wanted_yaw = clamp(yaw, -build.yaw_limit, build.yaw_limit)
        self.wanted_pitch = clamp(pitch, build.pitch_down, build.pitch_up)

    def step(self, dt: float) -> None:
        yaw, pitch = self.wanted_yaw - self.yaw, self.wanted_pitch - self.pitch
        if yaw or pitch:
            share = min(self.build.head_rate * dt / math.hypot(yaw, pitch), 1.0)
            self.yaw += yaw * share
            self.pitch += pitch * share
