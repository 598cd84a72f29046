"""Poses the craft, with their air brakes, fan glow, wakes and smoke."""

import math

import numpy as np

from beats import RATE, Moment
from beats.takes.channels import GAME_TIME
from director.camera.view import rotation_of
from director.stage import Material, Scenery
from director.stage.colour import linear
from scenes.hoth.look import puffs
from scenes.hoth.look.palette import LIVERIES
from scenes.hoth.look.petrel import BARS, BONES, BRAKE_HINGE, BRAKES, DRAWN_LENGTH, FAN, LIVERY, petrel
from scenes.hoth.look.supplied import SuppliedFlyer
from scenes.hoth.look.surfaces import plating
from scenes.hoth.setting import CRAFT, EVERY_FLYER, PLAYER, CraftState, Setting

FINE_WITHIN = 24.0  # m of half the picture's height, at the craft
JETS_SEEN = 60.0  # m
WAKE_HEIGHT, WAKE_SEEN = 8.0, 260.0  # m
PUFF_EVERY, SMOKE_EVERY, STREAK_TICKS = 4, 2, 22  # ticks
BRAKES_OPEN = 62.0  # degrees
JET = "#bfe9f2"
DOWNED_CHAR = 0.5
SMOKING = 0.4  # of the hull


class Flyers:
    def __init__(self, scenery: Scenery, setting: Setting) -> None:
        self._scenery, self._setting = scenery, setting
        self._petrels = scenery.batch([petrel(is_fine=False), petrel(is_fine=True)], Material(plating(), 3.0))
        self._scale = setting.speeder.length / DRAWN_LENGTH
        self._tints, self._scales = np.ones((len(CRAFT), BONES, 3)), np.full((len(CRAFT), BONES), self._scale)
        self._supplied: dict[str, SuppliedFlyer] = {}
        for number, name in enumerate(CRAFT):
            if (key := name if name in scenery.supplied else EVERY_FLYER) in scenery.supplied:
                self._supplied[name] = SuppliedFlyer(scenery, key, setting.speeder.length)
            self._tints[number, LIVERY], self._scales[number, BARS.start + number + 1 :] = linear(LIVERIES[name]), 0.0

    def show(self, moment: Moment) -> None:
        scenery = self._scenery
        for number, name in enumerate(CRAFT):
            state = moment[f"{name}.state"]
            if state == CraftState.ABSENT:
                continue
            position = moment[f"{name}.position"].tolist()
            distance = math.dist(position, scenery.view.eye)
            if distance < self._setting.field.sight and scenery.sees(position, 70):
                char = 0.0 if state == CraftState.FLYING else DOWNED_CHAR
                if name in self._supplied:
                    self._supplied[name].place(position, moment[f"{name}.hpr"].tolist(), char)
                else:
                    self._pose(moment, name, position, distance, char)
                self._trail(moment, name, number, distance, state == CraftState.FALLING)

    def _pose(self, moment: Moment, name: str, position: list[float], distance: float, char: float) -> None:
        frame, hpr, speed = self._setting.speeder, moment[f"{name}.hpr"].tolist(), float(moment[f"{name}.speed"])
        turn, scale, is_flying = rotation_of(hpr), self._scale, not char

        def placed(part: tuple[float, float, float], side: int) -> list[float]:
            x, y, z = turn.xform((part[0] * side * scale, part[1] * scale, part[2] * scale))
            return [position[0] + x, position[1] + y, position[2] + z]

        places, turns = [position] * BONES, [hpr] * BONES
        slowing, thrust = (frame.cruise - speed) / (frame.cruise - frame.slowest), speed / frame.dash * is_flying
        for bone, side in enumerate((-1, 1), BRAKES.start):
            opened = min(max(side * hpr[2] / frame.full_bank, slowing, 0.0), 1.0)
            places[bone] = placed(BRAKE_HINGE, side)
            turns[bone] = list((rotation_of((0, -BRAKES_OPEN * opened, 0)) * turn).get_hpr())
            if distance < WAKE_SEEN and (astern := turn.get_forward().dot(self._scenery.view.axes[1])) > 0:
                self._scenery.particles.burst(puffs.FAN_GLOW, placed(FAN, side), 0.3, opacity=astern * thrust)
        if distance < JETS_SEEN and is_flying:
            x, y, z = FAN
            jets = [[placed((x, y - back * (0.6 + thrust), z), side) for back in (0, 1, 2.6)] for side in (-1, 1)]
            self._scenery.ribbons.line(jets, JET, (0.22, 0.2, 0.08), opacity=(0.3, 0.12, 0), style="mist")
        seat, is_fine = (
            CRAFT.index(name),
            distance * self._scenery.view.spread < FINE_WITHIN * self._scenery.quality.extent,
        )
        self._petrels.place(
            places, turns, scale=self._scales[seat], tint=self._tints[seat], glow=thrust * 1.6, char=char, level=is_fine
        )

    def _trail(self, moment: Moment, name: str, number: int, distance: float, is_falling: bool) -> None:
        """Draw a trail through the positions that the craft has had since it last appeared."""
        take, scenery, stop = moment.take, self._scenery, moment.tick + 1
        start = max(stop - round(puffs.TRAIL_SMOKE.life * RATE), 0)
        cuts = take.rows(f"{name}.cuts", start, stop)
        start += int(cuts.searchsorted(cuts[-1]))
        path = take.rows(f"{name}.position", start, stop)
        if name != PLAYER and not is_falling and len(path) > STREAK_TICKS:
            streak = path[-STREAK_TICKS:-3:3]
            fading = np.linspace(0, 0.55, len(streak)) * min(distance / 120, 1)
            scenery.ribbons.line(streak, LIVERIES[name], 0.3, opacity=fading)

        is_smoking = moment[f"{name}.hull"] < SMOKING
        if not is_smoking and (distance > WAKE_SEEN or path[-1, 2] > 2 * WAKE_HEIGHT):
            return
        every = SMOKE_EVERY if is_smoking else PUFF_EVERY
        first = -start % every
        points, ticks = path[first::every], range(start + first, stop, every)
        ages = (moment.game_time - take.rows(GAME_TIME, start, stop)[first::every]).tolist()
        grounds = self._setting.terrain.heights(points[:, 0], points[:, 1]).tolist()
        hulls = take.rows(f"{name}.hull", start, stop)[first::every].tolist()
        for tick, (x, y, z), age, ground, hull in zip(ticks, points.tolist(), ages, grounds, hulls, strict=True):
            seed, lowness = tick * 4 + number, 1 - (z - ground) / WAKE_HEIGHT
            if hull < SMOKING:
                scenery.particles.burst(puffs.TRAIL_SMOKE, (x, y, z), age, seed, opacity=1 - hull * 2)
            if lowness > 0 and tick % PUFF_EVERY == 0:
                strength = min(lowness * 2, 1)
                scenery.particles.burst(puffs.WAKE, (x, y, ground + 0.5), age, seed, opacity=strength, floor=ground)
