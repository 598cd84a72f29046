"""Hoth's sounds, bound to its cues and actors. Gains are in decibels and reaches in metres."""

from dataclasses import replace

import numpy as np

from beats import Cue
from beats.arrays import Array
from media import Effect, Line, Loop, Sounds
from media.sounds import Rows
from scenes.hoth.setting import PLAYER, WALKERS, WINGMEN, CraftState, WalkerState
from scenes.hoth.sound import beds, effects
from scenes.hoth.sound.clips import CLIPS
from scenes.hoth.sound.music import MUSIC
from scenes.hoth.sound.portrait import pilot_portrait
from scenes.hoth.sound.script import EMERGENCY, LUKE, SCRIPT, VOICES, Speech

CRUISE, DASH = 45.0, 90.0  # m/s at which the boost's roar begins, and is full
CARRIES, FAR = 2400.0, 1300.0  # reaches for the fall and for the cable, which must tell the story from 300 m
HEADROOM = -3.0  # all else is turned down by this, so that the chin strike and the fireball can be the loudest
EVERYWHERE = 9000.0  # their reach


def _line(key: str, speech: Speech) -> Line:
    is_luke = speech.speaker is LUKE
    return Line(
        speech.words,
        speech.speaker.name,
        VOICES / f"{key}.opus",
        speech.speaker.call_sign,
        pilot_portrait if is_luke else None,
        speech.priority,
        patience=0.0 if speech.priority == EMERGENCY else Line.patience,
        film_always=not is_luke,  # the story decides when Luke is seen; a client's film of anyone else always shows
        clip=CLIPS[key],
        gain=HEADROOM,
        radio=True,
    )


def _by_walker(cue: Cue) -> bool:
    return cue["by"] in WALKERS


def _airspeed(rows: Rows) -> Array:
    return 0.45 + 0.55 * rows(f"{PLAYER}.speed") / CRUISE


def _engine(craft: str, gain: float) -> list[Loop]:
    def running(rows: Rows) -> Array:
        return rows(f"{craft}.state") != CraftState.ABSENT.value

    def dashing(rows: Rows) -> Array:
        return np.maximum(rows(f"{craft}.speed") - 1.1 * CRUISE, 0) * running(rows) / (DASH - CRUISE)

    return [Loop(beds.engine, craft, gain, 380, running), Loop(beds.boost, craft, gain + 2, 380, dashing)]


def _walker(walker: str) -> list[Loop]:
    return [
        Loop(beds.machinery, walker, -12, 260, lambda rows: rows(f"{walker}.state") == WalkerState.WALKING.value),
        Loop(beds.burning, walker, -8, 260, lambda rows: rows(f"{walker}.state") == WalkerState.WRECK.value),
    ]


_EFFECTS = [
    Effect("bolt", effects.blaster, -13, 600, lambda cue: not _by_walker(cue), spread=1.5, throttle=0.1),
    Effect("bolt", effects.cannon, -10, 900, _by_walker, spread=1.5, throttle=0.2),
    Effect("impact", effects.ricochet, -10, 450, lambda cue: cue["surface"] != "snow", spread=4, throttle=0.1),
    Effect("impact", effects.plume, -11, 400, lambda cue: cue["surface"] == "snow", spread=3, throttle=0.1),
    Effect("windup", effects.windup, -14, 600, spread=1),
    Effect("footfall", effects.footfall, -10, 600, spread=1.5),
    Effect("player_hit", effects.hull_hit, -5, None, spread=2, throttle=0.25),
    Effect("downed", effects.explosion, -6, 900, spread=1),
    Effect("crash", effects.explosion, -3, FAR),
    Effect("harpoon_fire", effects.harpoon, 1, FAR),
    Effect("harpoon_bite", effects.bite, 1, FAR),
    Effect("lap", effects.ratchet, 2, FAR, spread=0.7),
    Effect("near_miss", effects.whoosh, -3, 900),
    Effect("cable_tight", effects.tighten, -3, FAR),
    Effect("cable_release", effects.release, 3, FAR),
    Effect("abort", effects.release, -6, None),
    Effect("telegraph", effects.servo, -9, FAR),
    Effect("snag", effects.snag, -3, CARRIES),
    Effect("topple", effects.groan, -6, CARRIES),
    Effect("slump", effects.collapse, -11, FAR, spread=3),
]
_LOOPS = [
    Loop(beds.wind, gain=-19, level=_airspeed),
    *_engine(PLAYER, -17),
    *(loop for wingman in WINGMEN for loop in _engine(wingman, -10)),
    *(loop for walker in WALKERS for loop in _walker(walker)),
]

SOUNDS = Sounds(
    lines={key: _line(key, speech) for key, speech in SCRIPT.items()},
    effects=[
        *(replace(effect, gain=effect.gain + HEADROOM) for effect in _EFFECTS),
        Effect("chin_strike", effects.collapse, 1, EVERYWHERE),
        Effect("fireball", effects.fireball, 1, EVERYWHERE),
    ],
    loops=[replace(loop, gain=loop.gain + HEADROOM) for loop in _LOOPS],
    music=MUSIC,
)
