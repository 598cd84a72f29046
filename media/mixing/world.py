"""Computes the world's sounds as a listener hears them. A grain is one tick of one sound."""

from __future__ import annotations

import math
import zlib
from bisect import bisect_left
from typing import NamedTuple

import numpy as np

from beats.arrays import Array
from beats.clock import RATE
from beats.records import TICK_OF, Cue
from beats.takes.channels import GAME_TIME
from beats.takes.take import Take
from media.clips.bank import FASTEST, Bank
from media.errors import MediaError
from media.pcm import PER_TICK, SAMPLE_RATE, from_db
from media.sounds import Effect

SPEED_OF_SOUND = 330.0  # m/s
WIDEST_DOPPLER = 0.6  # of the pitch; a greater shift is a cut or a respawn, not a fly-by
PAN_WIDTH = 0.85  # 1 would leave the far ear deaf
HEAD = 2.0  # m within which a sound comes from all sides
STANDSTILL = 0.05  # the time scale below which the world falls silent
INAUDIBLE = from_db(-66)
LOOP_STAGGER = 37_171  # samples, so that loops that share a sound are out of step

_NOWHERE = (0.0, 0.0, 0.0)


class Grains(NamedTuple):
    """The spans to read from the bank, in tick order. The grains within a tick are always in the same order."""

    ticks: Array  # from the first tick asked for
    starts: Array  # in the bank
    spans: Array  # samples that go by
    gains: Array  # grain × (as its tick begins, as it ends) × (left, right)


class Shot(NamedTuple):
    """An effect that a cue started."""

    began: float  # game seconds
    tick: int
    offset: int
    length: int
    gain: float
    reach: float  # m; infinite if it has no position
    x: float
    y: float
    z: float


class World:
    def __init__(self, take: Take, bank: Bank, listener: str) -> None:
        self._take, self._bank, self._listener = take, bank, listener
        self._shots: list[Shot] = []
        self._throttled: dict[tuple[int, str], int] = {}  # the latest span with a shot, by effect and actor
        self._next_cue = self._next_tick = -1
        for loop, _ in bank.loops:
            if loop.actor is not None:
                take.rows(f"{loop.actor}.position", 0, 1)  # refuses an unknown actor, with the nearest name
        self._longest_throttle = max((each.throttle for bound in bank.effects.values() for each, _ in bound), default=0)
        loops = [(place.offset, place.length, from_db(loop.gain)) for loop, place in bank.loops]
        self._loops = np.array(loops).reshape(-1, 3)
        self._loop_reach = np.array([math.inf if loop.actor is None else loop.reach for loop, _ in bank.loops])

    def grains(self, start: int, stop: int) -> Grains | None:
        """For ticks `start` up to `stop`, or None if nothing sounds in them.

        Arrays here are tick × sound, with one more tick to end the last.
        """
        if not self._bank.effects and not self._bank.loops:
            return None
        sounding = self._shots_in(start, stop, self._take.stored[GAME_TIME].item(start))
        if not sounding and not self._bank.loops:
            return None

        def rows(name: str) -> Array:
            found = self._take.rows(name, start, stop + 1)
            return found if len(found) > stop - start else np.concatenate([found, found[-1:]])

        now = rows(GAME_TIME)[:, None]
        if stop == self._take.ticks:
            now = np.vstack([now[:-1], now[-1:] + 1 / RATE])
        shots = np.array(sounding).reshape(-1, len(Shot._fields))
        count = len(self._loops)
        offset, length, gain = np.concatenate([self._loops, shots[:, 2:5]]).T
        reach = np.concatenate([self._loop_reach, shots[:, 5]])
        levels, positions = np.ones((len(now), len(gain))), np.zeros((len(now), len(gain), 3))
        positions[:, count:] = shots[:, 6:]
        for index, (loop, _) in enumerate(self._bank.loops):
            if loop.actor is not None:
                positions[:, index] = rows(f"{loop.actor}.position")
            if loop.level is not None:
                levels[:, index] = loop.level(rows)

        distance = across = np.zeros_like(levels)
        if f"{self._listener}.position" in self._take:
            positions -= rows(f"{self._listener}.position")[:, None]
            positions[:, np.isinf(reach)] = 0
            distance = np.sqrt((positions * positions).sum(axis=2))
            facing = f"{self._listener}.hpr"
            right = right_of(rows(facing)) if facing in self._take else np.array([[1.0, 0.0, 0.0]])
            across = (positions * right[:, None]).sum(axis=2) / (distance + HEAD)
        near = np.maximum(1 - distance / reach, 0)
        levels *= gain * near * near * near
        stereo = np.sqrt(1 + across[..., None] * (-PAN_WIDTH, PAN_WIDTH)) * levels[..., None]

        # A loop is heard as it was when its sound set out, and that alone is the Doppler shift.
        ages = np.concatenate([now - distance[:, :count] / SPEED_OF_SOUND, now - shots[:, 0]], axis=1)
        heads = np.rint(ages * SAMPLE_RATE)
        spans, heads = heads[1:] - heads[:-1], heads[:-1]
        steady = np.rint((now[1:] - now[:-1]) * SAMPLE_RATE)
        spans = np.where(np.abs(spans - steady) > WIDEST_DOPPLER * steady + 1, steady, spans)
        heads[:, :count] = (heads[:, :count] + LOOP_STAGGER * np.arange(count)) % length[:count]

        audible = (levels[1:] + levels[:-1] > INAUDIBLE) & (heads < length)  # never where a channel is NaN
        audible[:, count:] &= np.arange(start, stop)[:, None] >= shots[:, 1]
        ticks, sounds = audible.nonzero()
        gains = np.stack([stereo[ticks, sounds], stereo[ticks + 1, sounds]], axis=1)
        gains *= np.minimum(steady[ticks, None] / (STANDSTILL * PER_TICK), 1)
        starts = (heads + offset)[ticks, sounds].astype(np.int64)
        return Grains(ticks, starts, np.minimum(spans[ticks, sounds], FASTEST).astype(np.int64), gains)

    def _shots_in(self, start: int, stop: int, now: float) -> list[Shot]:
        """Return the effects in this range. Playing on reads only new cues; a seek looks back by the longest effect."""
        cues, times = self._take.cues, self._take.stored[GAME_TIME]
        if start != self._next_tick:
            earliest = times.searchsorted(now - self._bank.longest_effect) - (self._longest_throttle + 1) * RATE
            self._next_cue = bisect_left(cues, earliest, key=TICK_OF)
            self._shots, self._throttled = [], {}
        while self._next_cue < len(cues) and (cue := cues[self._next_cue]).tick < stop:
            for effect, places in () if cue.skipped else self._bank.effects.get(cue.name, ()):
                if (effect.when is None or effect.when(cue)) and self._passes_throttle(effect, cue):
                    place = places[zlib.crc32(f"{self._take.seed}/{self._next_cue}".encode()) % len(places)]
                    began, gain = times.item(cue.tick), from_db(effect.gain)
                    self._shots.append(Shot(began, cue.tick, place.offset, place.length, gain, *_where(effect, cue)))
            self._next_cue += 1
        self._next_tick = stop
        self._shots = [shot for shot in self._shots if (now - shot.began) * SAMPLE_RATE < shot.length + 1]
        return self._shots

    def _passes_throttle(self, effect: Effect, cue: Cue) -> bool:
        if not effect.throttle:
            return True
        # Spans are fixed in the take, so the choice does not depend on all that went before.
        whose, span = (id(effect), str(cue.data.get("actor", cue.data.get("by")))), cue.tick / RATE // effect.throttle
        is_first = self._throttled.get(whose) != span
        self._throttled[whose] = int(span)
        return is_first


def _where(effect: Effect, cue: Cue) -> tuple[float, float, float, float]:
    position = cue.data.get("position")
    if effect.reach is None or position is None:
        return math.inf, *_NOWHERE
    try:
        x, y, z = map(float, position)
    except (TypeError, ValueError, OverflowError):
        raise MediaError(f"The position of cue {cue.name!r} must be three numbers, not {position!r}.") from None
    return effect.reach, x, y, z


def right_of(hpr: Array) -> Array:
    """Return the listener's +X axis in world space."""
    angles = np.radians(hpr, dtype=np.float64).T
    (sin_h, sin_p, sin_r), (cos_h, cos_p, cos_r) = np.sin(angles), np.cos(angles)
    lean = sin_p * sin_r
    return np.array([cos_h * cos_r - sin_h * lean, sin_h * cos_r + cos_h * lean, -cos_p * sin_r]).T
