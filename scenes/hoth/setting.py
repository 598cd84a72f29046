"""The place and the machines: what a take stores so that it is drawn as it was made."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from actors.aircraft.flight import Airframe
from actors.terrain import Terrain
from actors.walker.build import MOVING_PARTS, WalkerBuild

if TYPE_CHECKING:
    from beats import Take

PLAYER = "player"
WINGMEN = ("rogue2", "rogue3", "rogue4")
CRAFT = (PLAYER, *WINGMEN)
STANDING, MOST_WRECKS = 4, 3
WALKERS = tuple(f"walker{slot + 1}" for slot in range(STANDING + MOST_WRECKS))
WALKER_MODEL, EVERY_FLYER = "walker", "speeder"
MODELS = {WALKER_MODEL: MOVING_PARTS, **dict.fromkeys((EVERY_FLYER, *CRAFT), ())}  # that a manifest may supply
SWELLS = ((2.2, 620.0), (0.9, 310.0), (0.3, 170.0))  # amplitude and wavelength, m
SPEEDER = Airframe(
    length=5.3,
    radius=1.6,
    slowest=24.0,
    cruise=45.0,
    dash=90.0,
    thrust=32.0,
    lateral=75.0,
    steepest=35.0,
    pitch_lag=0.35,
    turn_lag=0.16,
    full_bank=68.0,
    bank_limit=88.0,
    bank_frequency=12.0,
    bank_damping=0.5,
)


class WalkerState(IntEnum):
    ABSENT = 0
    WALKING = 1
    FALLING = 2
    WRECK = 3


class CraftState(IntEnum):
    ABSENT = 0
    FLYING = 1
    FALLING = 2


@dataclass(frozen=True)
class Field:
    """A disc about the origin. Walkers march along +Y."""

    radius: float = 780.0  # m; beyond it the player is turned back
    ceiling: float = 170.0  # m; above it too
    sight: float = 1400.0  # m; a walker farther off is lost in the haze
    back: float = -700.0  # y at which walkers enter
    end: float = 480.0  # y past which they are recycled
    trench: float = 620.0  # y of the defenders' line
    generator: tuple[float, float] = (0.0, 860.0)  # x and y


@dataclass(frozen=True)
class Setting:
    terrain: Terrain
    field: Field
    walker: WalkerBuild
    speeder: Airframe

    @classmethod
    def of(cls, take: Take) -> Setting:
        if take not in _SETTINGS:
            stored = take.constants
            field = Field(**stored["field"] | {"generator": tuple(stored["field"]["generator"])})
            terrain = Terrain(tuple(map(tuple, stored["terrain"]["waves"])))
            _SETTINGS[take] = cls(terrain, field, WalkerBuild(**stored["walker"]), Airframe(**stored["speeder"]))
        return _SETTINGS[take]

    def as_constants(self) -> dict[str, Any]:
        return asdict(self)


_SETTINGS: WeakKeyDictionary[Take, Setting] = WeakKeyDictionary()  # every frame asks several times
