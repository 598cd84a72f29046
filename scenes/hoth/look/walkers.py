"""Poses the walkers and their wrecks, with the steam, the cable and the marks that go with each."""

import math

from actors.walker.collapse import CHIN_DOWN
from beats import Moment
from beats.arrays import Array
from director.stage import Scenery
from scenes.hoth.look import puffs
from scenes.hoth.look.cable import draw_strands
from scenes.hoth.look.crash_site import CrashSites
from scenes.hoth.look.kilnback.detail import Detail
from scenes.hoth.look.kilnback.model import Kilnback
from scenes.hoth.look.marks import Marks
from scenes.hoth.look.rig import HEAD, HULL, pose_parts
from scenes.hoth.look.supplied import SuppliedWalker
from scenes.hoth.look.wrecks import CHARRING, Wrecks
from scenes.hoth.setting import WALKER_MODEL, WALKERS, Setting, WalkerState

# The fraction of the picture's height that a walker must fill to be drawn in middle and in close detail, by quality.
DETAIL_FROM = ((0.2, 0.62), (0.15, 0.36), (0.15, 0.36))
SHADOW_LENGTH = 85.0  # m; a walker this far out of the picture may still shade it


class Walkers:
    def __init__(self, scenery: Scenery, setting: Setting, marks: Marks) -> None:
        self._scenery, self._setting = scenery, setting
        self._body: Kilnback | SuppliedWalker = (SuppliedWalker if WALKER_MODEL in scenery.supplied else Kilnback)(
            scenery, setting.walker
        )
        self._wrecks, self._crash_sites = Wrecks(scenery, setting, marks), CrashSites(scenery, setting, marks)

    def show(self, moment: Moment) -> None:
        scenery, sight = self._scenery, self._setting.field.sight
        for slot, name in enumerate(WALKERS):
            state = moment[f"{name}.state"]
            if state == WalkerState.ABSENT:
                continue
            x, y = moment[f"{name}.march"].tolist()
            distance = math.dist((x, y, 0), scenery.view.eye)
            if state == WalkerState.WRECK:
                self._wrecks.show(moment, name, distance)
            if distance < sight and scenery.sees((x, y, 0), SHADOW_LENGTH):
                self._show_one(moment, name, slot, distance, state == WalkerState.WRECK)

    def _show_one(self, moment: Moment, name: str, slot: int, distance: float, is_wreck: bool) -> None:
        fall, (places, axes) = float(moment[f"{name}.fall"]), pose_parts(moment, name)
        bones, turns = self._body.bones(places, axes)
        char = 0.0
        if is_wreck:
            char = min(self._wrecks.throw_parts(moment, name, bones, turns, self._body.thrown) / CHARRING, 1.0)
        else:
            self._breathe(moment, slot, places[HULL] + self._body.stacks @ axes[HULL], fall)
            self._glare(places[HEAD], axes[HEAD], distance, fall)
        self._body.place(slot, bones, turns, self._detail(places[HULL], distance), char)
        if fall >= CHIN_DOWN:
            self._crash_sites.show(moment, name, char)
        draw_strands(self._scenery, moment, name, slot + 1)

    def _detail(self, hull: Array, distance: float) -> Detail:
        scenery, height = self._scenery, self._setting.walker.height
        size = height / (2 * scenery.view.spread * max(distance, 1.0)) * scenery.sees(hull, height)
        return Detail(sum(size * scenery.quality.extent > least for least in DETAIL_FROM[scenery.quality.detail]))

    def _breathe(self, moment: Moment, slot: int, stacks: Array, fall: float) -> None:
        for index, mouth in enumerate(stacks[: 1 + self._scenery.quality.detail].tolist()):
            age = moment.game_time % 2200 + 10 + index
            self._scenery.particles.burst(puffs.STEAM, mouth, age, slot * 3 + index, opacity=1 - fall / 4)

    def _glare(self, head: Array, axes: Array, distance: float, fall: float) -> None:
        looking = -float(axes[1] @ tuple(self._scenery.view.axes[1]))
        if looking > 0 and fall < CHIN_DOWN and self._body.lens is not None:
            clear = 1 - distance / self._setting.field.sight
            self._scenery.particles.burst(puffs.EYE, head + self._body.lens @ axes, 0.3, opacity=looking * clear)
