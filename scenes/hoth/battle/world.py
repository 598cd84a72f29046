"""The state of the battle, as plain data, and how it stands at the start."""

from dataclasses import dataclass, field
from enum import Enum, auto

from actors.aircraft.flight import Airframe, Flight
from actors.geometry import Array, Point
from actors.projectiles import Bolt
from actors.terrain import Terrain
from actors.walker.build import WalkerBuild
from actors.walker.cable import Cable
from actors.walker.walker import Walker
from beats import stream
from director.camera import CameraDirector, SpringArm, View, YawBias
from scenes.hoth import tuning
from scenes.hoth.setting import (
    MOST_WRECKS,
    PLAYER,
    STANDING,
    SWELLS,
    WALKERS,
    WINGMEN,
    CraftState,
    Field,
    Setting,
    WalkerState,
)

LANES = (-195.0, -65.0, 65.0, 195.0)  # x of each file of the line
LINE_START = -170.0  # y
STAGGER = 45.0  # m that a walker may be ahead of or behind the line
PLAYER_START = 780.0  # m from the line
PLAYER_HEIGHT = 38.0  # m; above the walkers, so a player who touches nothing hits nothing
WING_START = ((-34.0, 95.0), (14.0, 125.0), (46.0, 80.0))  # m beside and ahead of the player
WING_HEIGHTS = (27.0, 19.0, 23.0)  # m; each keeps its own, which keeps them apart
ATTACK_SPEED = 62.0  # m/s
THINK_EVERY = 6  # ticks between one decision of a computer pilot or gunner and the next


class Phase(Enum):
    INBOUND = auto()
    FIRING = auto()
    OUTBOUND = auto()


@dataclass(slots=True)
class Rail:
    """A planned path, one point a tick."""

    points: Array
    frame: Walker | None = None  # the points are in this walker's frame; otherwise in the world
    flown: int = 0

    def point(self, index: int) -> Point:
        x, y, z = self.points[min(index, len(self.points) - 1)].tolist()
        if self.frame is None:
            return x, y, z
        origin = self.frame.origin
        return x + origin[0], y + origin[1], z + origin[2]


@dataclass(slots=True)
class Craft:
    name: str
    flight: Flight
    state: CraftState = CraftState.FLYING
    hull: float = 1.0
    cuts: int = 0
    hurt_at: float = -1000.0  # game seconds, as are the other times
    bumped_at: float = -1000.0
    back_at: float = 0.0
    fires_at: float = 0.0
    barrel: int = 1  # which cannon fires next: 1 is the right

    def is_due_back(self, now: float) -> bool:
        return self.state != CraftState.FLYING and now >= self.back_at


@dataclass(slots=True)
class Player(Craft):
    boost: float = 1.0
    is_boost_spent: bool = False


@dataclass(slots=True)
class Wingman(Craft):
    height: float = 0.0  # m above the snow that it likes to keep
    phase: Phase = Phase.INBOUND
    mark: "Slot | None" = None  # the walker that it is attacking
    break_way: int = 1
    course: tuple[float, float, float] = (180.0, 0.0, ATTACK_SPEED)  # heading, climb stick, speed
    rail: Rail | None = None


@dataclass(slots=True)
class Slot:
    """A walker's place on the field, which a replacement uses again."""

    name: str
    walker: Walker
    state: WalkerState = WalkerState.ABSENT
    lane: int = 0
    stagger: float = 0.0
    cuts: int = 0
    wraps: int = 0
    mark: Craft | None = None  # the craft that its guns are on
    shots_left: int = 0
    fires_at: float = 0.0
    forgotten_for: float = 0.0  # s that its wreck has been far from the player

    @property
    def centre(self) -> Point:
        """Of the hull while it stands: what craft aim at."""
        x, y, z = self.walker.origin
        return x, y, z + self.walker.build.hull_height


@dataclass(slots=True)
class World:
    setting: Setting
    player: Player
    wingmen: dict[str, Wingman]
    slots: dict[str, Slot]
    present: list[Slot]  # those that are not absent
    arm: SpringArm = field(default_factory=SpringArm)
    director: CameraDirector = field(default_factory=CameraDirector)
    view: View = View((0.0, 0.0, 0.0), (0.0, 0.0, 0.0))  # noqa: RUF009 (a View is immutable)
    bolts: list[Bolt] = field(default_factory=list)
    bolts_fired: int = 0
    cable: Cable = field(default_factory=Cable)
    cabled: Slot | None = None  # the walker that the latest cable is on
    cable_cuts: int = 0
    is_cable_lost: bool = False
    strands: int = 0
    rammed: str | None = None  # the wingman that the player ran into on this tick
    have_blasters_failed: bool = False
    contact_at: float | None = None  # when the player first came near a walker
    attrition_at: float | None = None
    is_rogue3_on_call: bool = False

    @property
    def craft(self) -> list[Craft]:
        return [self.player, *self.wingmen.values()]

    @property
    def standing(self) -> list[Slot]:
        return [slot for slot in self.present if slot.state == WalkerState.WALKING]

    @property
    def has_room_for_a_wreck(self) -> bool:
        return sum(slot.state == WalkerState.WRECK for slot in self.present) < MOST_WRECKS

    def ground(self, point: Point) -> float:
        return self.setting.terrain.height(point[0], point[1])

    def nearest_standing(self, point: Point) -> Slot:
        """There always is one: no more walkers fall than the wreck cap allows."""
        return min(self.standing, key=lambda slot: (slot.walker.x - point[0]) ** 2 + (slot.walker.y - point[1]) ** 2)


def draw_up(seed: int) -> World:
    """Four walkers in line, and Rogue Group coming in over the trenches."""
    random = stream(seed, "line")
    setting = Setting(Terrain.rolling(stream(seed, "terrain"), SWELLS), Field(), WalkerBuild(), Airframe())
    slots = {name: Slot(name, Walker(setting.walker, setting.terrain, 0.0, 0.0)) for name in WALKERS}
    line = list(slots.values())[:STANDING]
    for lane, slot in enumerate(line):
        slot.state, slot.lane, slot.stagger = WalkerState.WALKING, lane, random.uniform(-STAGGER, STAGGER)
        slot.walker = Walker(setting.walker, setting.terrain, LANES[lane], LINE_START + slot.stagger)

    x, y, cruise = random.uniform(-30, 30), LINE_START + PLAYER_START, setting.speeder.cruise
    player = Player(PLAYER, Flight(setting.speeder, (x, y, PLAYER_HEIGHT), 180.0, cruise))
    wingmen = {
        name: Wingman(name, Flight(setting.speeder, (x + beside, y - ahead, height + 6), 180.0, cruise), height=height)
        for name, (beside, ahead), height in zip(WINGMEN, WING_START, WING_HEIGHTS, strict=True)
    }
    director = CameraDirector(bias=YawBias(most=tuning.MOST_BIAS, fastest=tuning.BIAS_RATE))
    return World(setting, player, wingmen, slots, line, director=director)
