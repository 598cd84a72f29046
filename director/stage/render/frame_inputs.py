"""The per-frame inputs of every shader: the array whose entries glsl/frame.glsl names."""

import math

import numpy as np
from panda3d.core import PTA_LVecBase4f

from director.stage.colour import linear, rgba
from director.stage.render.daylight import Daylight
from director.stage.render.viewpoint import Viewpoint

ROWS = 18
MOST_FLASHES = 2
SHADOW_CORE = 1 / 30  # of the reach: within this the shadow map is at its finest
SHADOW_LEAD = 60.0  # m; the farthest that the finest shadows lie ahead of the eye
TIME_WRAP = 3600.0  # s; keeps float32 precise in a long take

Flash = tuple[float, ...]  # x, y, z, reach in m, then red, green, blue and 0


class FrameInputs:
    def __init__(self) -> None:
        self.array = PTA_LVecBase4f.empty_array(ROWS)
        self._rows = np.asarray(memoryview(self.array)).reshape(ROWS, 4)  # type: ignore[arg-type]

    def set_daylight(self, light: Daylight, shadow_size: int) -> None:
        sun = np.array(light.to_sun)
        across = np.array([math.cos(math.radians(light.sun_heading)), math.sin(math.radians(light.sun_heading)), 0])
        core, squash = light.shadow_reach * SHADOW_CORE, max(sun[2], 0.4)  # a low sun sees the ground foreshortened
        self._rows[:9] = [
            (*sun, light.sight),
            (*linear(light.sun, light.sun_strength), light.cloud),
            (*linear(light.skylight), 1 / shadow_size),
            (*linear(light.bounce), 0),
            rgba(light.zenith),
            rgba(light.horizon),
            rgba(light.glare),
            (*across / core, 1 / math.asinh(1 / SHADOW_CORE)),
            (*np.cross(sun, across) / (core * squash), 1 / (2 * light.shadow_reach)),
        ]

    def set_view(self, view: Viewpoint, time: float, size: tuple[int, int], flashes: list[Flash]) -> None:
        (x, y, z), (right, forward, up) = view.eye, view.axes
        lead = min(view.focus or SHADOW_LEAD, SHADOW_LEAD) / 2
        brightest = sorted(flashes, key=lambda flash: -flash[3] * sum(flash[4:]))[:MOST_FLASHES]
        brightest += [(0, 0, 0, 1, 0, 0, 0, 0)] * (MOST_FLASHES - len(brightest))
        self._rows[9:].reshape(-1)[:] = (
            *(x, y, z, time % TIME_WRAP),
            *(*right, 2 * view.spread / size[1]),
            *(*up, view.focus),
            *(x + forward.x * lead, y + forward.y * lead, z + forward.z * lead, 0),
            *(*size, 1 / size[0], 1 / size[1]),
            *brightest[0],
            *brightest[1],
        )
