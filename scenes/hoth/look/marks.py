"""What the battle leaves in the snow."""

import math

import numpy as np

from beats import Cue, Moment
from director.stage import CueTable, Scenery
from director.stage.render.textures import Table
from director.stage.render.viewpoint import Vector
from director.stage.shapes import quads
from scenes.hoth.look.land import on_terrain
from scenes.hoth.look.puffs import SNOW_WAVE
from scenes.hoth.setting import Setting

FOOTPRINT, SCORCH, FURROW, SHADE = range(4)
GROUP = 32  # marks to an instance; marks.glsl has the same number
LASTING, FILLING = 90.0, 30.0  # s that a mark lasts, and over which snow fills it in
SEEN_WITHIN = (
    60.0,
    110.0,
    150.0,
)  # by quality: the most that half the picture's height may be, in a mark's half widths
BEHIND = 200.0  # m; a steep view can see the snow this far behind the eye
BOLT_SCORCH, CRASH_SCORCH = 2.0, 8.0  # m of radius
WAVE_SHADES = 0.7 * SNOW_WAVE.life  # s; after that it is too thin
WAVE_REACH = SNOW_WAVE.speed / SNOW_WAVE.drag + SNOW_WAVE.size[0]  # m


class Marks:
    def __init__(self, scenery: Scenery, setting: Setting) -> None:
        self._node = on_terrain(scenery, setting, quads(GROUP), "marks.glsl", "marks")
        self._scenery, self._table = scenery, Table()
        self._node.set_shader_input("marks", self._table.texture)
        pad = setting.walker.pad_radius * 1.2
        self._cues = (
            CueTable("footfall", 8, lambda cue: _row(FOOTPRINT, cue["position"], pad, pad, 0.8)),
            CueTable("crash", 8, lambda cue: _row(SCORCH, cue["position"], CRASH_SCORCH, CRASH_SCORCH, 0.9)),
            CueTable("impact", 8, _bolt_scorch),
        )
        self._added: list[tuple[float, ...]] = []

    def add(
        self, kind: int, centre: Vector, half_width: float, half_length: float, strength: float, heading: float = 0.0
    ) -> None:
        """Add a mark for this frame only."""
        self._added.append(_row(kind, centre, half_width, half_length, strength, heading))

    def show(self, moment: Moment) -> None:
        for cue, age in moment.recent("chin_strike", WAVE_SHADES) if self._scenery.quality.detail else ():
            reach = WAVE_REACH * (1.3 - math.exp(-SNOW_WAVE.drag * age))
            self.add(SHADE, cue["position"], reach, reach * 0.85, min(1.6 * (1 - age / WAVE_SHADES), 0.9))
        found = [table.recent(moment, LASTING) for table in self._cues]
        rows, ages = (np.concatenate(each) for each in zip(*found, strict=True))
        rows[:, 5] *= np.minimum((LASTING - ages) / FILLING, 1)
        view = self._scenery.view
        ahead = (rows[:, :2] - view.eye[:2]) @ (view.axes[1].x, view.axes[1].y)
        is_seen = (ahead > -BEHIND) & (ahead * view.spread < rows[:, 2] * SEEN_WITHIN[self._scenery.quality.detail])
        rows = np.concatenate([rows[is_seen], np.reshape(self._added, (-1, 8)), np.zeros((GROUP, 8))])
        self._table.write(rows)
        self._node.set_instance_count(len(rows) // GROUP)
        self._added.clear()


def _bolt_scorch(cue: Cue) -> tuple[float, ...]:
    radius = BOLT_SCORCH if cue["surface"] == "snow" else 0.0
    return _row(SCORCH, cue["position"], radius, radius, 0.55)


def _row(
    kind: int, centre: Vector, half_width: float, half_length: float, strength: float, heading: float = 0.0
) -> tuple[float, ...]:
    return centre[0], centre[1], half_width, half_length, kind, strength, math.radians(heading), 0
