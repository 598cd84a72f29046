"""Poses the walkers and their wrecks, with the steam, the cable and the marks that go with each."""

import math

import numpy as np
from panda3d.core import LQuaterniond

from actors.geometry import hpr_of
from actors.walker.collapse import CHIN_DOWN
from beats import Moment
from director.stage import Material, Scenery
from director.stage.render.viewpoint import turn_of
from scenes.hoth.look import puffs
from scenes.hoth.look.cable import draw_strands
from scenes.hoth.look.kilnback import (
    BONES,
    HEAD,
    HULL,
    LENS,
    STACKS,
    THIGHS,
    head_stretch,
    hull_stretch,
    kilnback,
)
from scenes.hoth.look.marks import FURROW, Marks
from scenes.hoth.look.rig import pose_parts
from scenes.hoth.look.surfaces import plating
from scenes.hoth.look.wrecks import Wrecks
from scenes.hoth.setting import WALKERS, Setting, WalkerState

FINE_PIXELS = 60.0  # a walker drawn taller than this, at the lowest quality, gets its fine model
SHADOW_LENGTH = 85.0  # m; a walker this far out of the picture may still shade it
CHARRING = 0.5  # s
HEAD_DROOP = (24.0, -6.0, 38.0)  # degrees by which the blast twists the head


class Walkers:
    def __init__(self, scenery: Scenery, setting: Setting, marks: Marks) -> None:
        self._scenery, self._setting, self._marks = scenery, setting, marks
        build, material = setting.walker, Material(plating(), 8.0, frost=0.6)
        coarse = kilnback(build, is_fine=False)
        self._coarse = scenery.batch(coarse, material)
        self._fine = scenery.batch(kilnback(build, is_fine=True), material, shadow_mesh=coarse)
        broken, outline = (kilnback(build, is_fine=is_fine, is_wreck=True) for is_fine in (True, False))
        self._broken = scenery.batch(broken, material, shadow_mesh=outline)
        self._wrecks = Wrecks(scenery, setting, marks)
        self._stacks = [tuple(mouth) for mouth in np.multiply(STACKS, hull_stretch(build)).tolist()]
        self._lens = tuple(np.multiply(LENS, head_stretch(build)).tolist())

    def show(self, moment: Moment) -> None:
        scenery, sight = self._scenery, self._setting.field.sight
        for slot, name in enumerate(WALKERS):
            state = moment[f"{name}.state"]
            if state == WalkerState.ABSENT:
                continue
            x, y = moment[f"{name}.march"].tolist()
            distance = math.dist((x, y, 0), scenery.view.eye)
            burning = self._wrecks.show(moment, name, distance) if state == WalkerState.WRECK else None
            if distance < sight and scenery.sees((x, y, 0), SHADOW_LENGTH):
                self._show_one(moment, name, slot, distance, burning)

    def _show_one(self, moment: Moment, name: str, slot: int, distance: float, burning: float | None) -> None:
        scenery, fall = self._scenery, float(moment[f"{name}.fall"])
        hull, hpr, head = (moment[f"{name}.{part}"].tolist() for part in ("hull", "hpr", "head"))
        char = 0.0 if burning is None else min(burning / CHARRING, 1.0)
        hull_turn = turn_of(hpr)
        head_turn = turn_of(moment[f"{name}.head_hpr"] + np.multiply(HEAD_DROOP, char)) * hull_turn
        places, axes = pose_parts(moment, name)
        turns = hpr_of(axes)
        turns[HEAD] = tuple(head_turn.get_hpr())

        if burning is None:
            pixels = self._setting.walker.height / distance * 270 / scenery.view.spread * (1 + scenery.quality.detail)
            is_fine = pixels > FINE_PIXELS and scenery.sees(hull, self._setting.walker.height)
            (self._fine if is_fine else self._coarse).place(places, turns)
            self._breathe(moment, slot, hull, hull_turn, fall)
            looking = head_turn.get_forward().dot(scenery.view.axes[1])
            if looking < 0 and fall < CHIN_DOWN:
                lens = np.add(head, tuple(head_turn.xform(self._lens)))
                clear = 1 - distance / self._setting.field.sight
                scenery.particles.burst(puffs.EYE, lens, 0.3, opacity=-looking * clear)
        else:
            burnt = np.full(BONES, 0.3 * char)
            burnt[HULL], burnt[HEAD], burnt[THIGHS] = 0.95 * char, 0.9 * char, 0.75 * char
            self._broken.place(places, turns, glow=0.0, char=burnt)
        if fall >= CHIN_DOWN:
            x, y, _ = moment[f"{name}.chin"]
            self._marks.add(FURROW, (x, y - 2), 5.0, 9.0, 0.9)
        draw_strands(scenery, moment, name, slot + 1)

    def _breathe(self, moment: Moment, slot: int, hull: list[float], turn: LQuaterniond, fall: float) -> None:
        for index, mouth in enumerate(self._stacks[: 1 + self._scenery.quality.detail]):
            x, y, z = turn.xform(mouth)
            place, age = (hull[0] + x, hull[1] + y, hull[2] + z), moment.game_time % 2200 + 10 + index
            self._scenery.particles.burst(puffs.STEAM, place, age, slot * 3 + index, opacity=1 - fall / 4)
