"""The state of the battle, as plain data."""

import math
from dataclasses import dataclass, field
from enum import Enum, auto

from actors.aircraft.flight import Flight
from actors.geometry import Array, Point
from actors.projectiles import Bolt
from actors.walker.cable import Cable
from actors.walker.collapse import CHIN_DOWN
from actors.walker.walker import Walker
from director.camera import CameraDirector, SpringArm, View, Walls
from scenes.hoth.setting import (
    MOST_WRECKS,
    CraftState,
    Setting,
    WalkerState,
)

LANES = (-195.0, -65.0, 65.0, 195.0)  # x of each file of the line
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
    is_flown_out: bool = False  # whether it is flown to its end even if the run ends first

    @property
    def has_more_to_fly(self) -> bool:
        return self.is_flown_out and self.flown < len(self.points)

    def ahead(self, ticks: Array) -> list[Point]:
        """Where it leads, each of `ticks` from now."""
        points = self.points.take(self.flown + ticks, axis=0, mode="clip")
        return (points if self.frame is None else points + self.frame.origin).tolist()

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
    turn_rate: float = 0.0  # degrees a second to the right, over the last second or two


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
    drawn_until: float = 0.0  # until then its guns are for the player alone
    forgotten_for: float = 0.0  # s that its wreck has been far from the player

    @property
    def centre(self) -> Point:
        """The centre of the hull while the walker stands. Craft aim at this point."""
        x, y, z = self.walker.origin
        return x, y, z + self.walker.build.hull_height

    @property
    def middle(self) -> Point:
        """Roughly the middle of the whole walker, standing or fallen: what a view is centred on."""
        return self._going_down_from(0.46 * self.walker.build.height)

    @property
    def body(self) -> Point:
        """Roughly the middle of the hull, standing or fallen. It is far cheaper than posing a falling walker."""
        return self._going_down_from(self.walker.build.hull_height)

    def _going_down_from(self, height: float) -> Point:
        (x, y, z), build = self.walker.origin, self.walker.build
        down = min(self.walker.fall / CHIN_DOWN, 1.0)
        return x, y + down * build.hip_reach, z + height + down * (build.height / 3 - height)


@dataclass(slots=True)
class Circle:
    """The player's course round a walker."""

    slot: Slot | None = None
    way: int = 1  # 1 is anticlockwise
    heading: float = 180.0
    climb: float = 0.0  # of the stick
    distance: float = math.inf  # m to the walker
    is_evading: bool = False


@dataclass(slots=True)
class Watch:
    held: float = 0.0  # how far the view has eased over, from 0 to 1
    slot: Slot | None = None  # the walker being watched
    aim: Point = (0.0, 0.0, 0.0)
    fov: float = 0.0  # degrees
    turn: float = 0.0  # degrees left from the player's own view to the aim
    circle: Circle = field(default_factory=Circle)


@dataclass(slots=True)
class Threat:
    """A walker has a wingman in its sights, and will down it unless the player hits that walker first."""

    wingman: Wingman
    slot: Slot
    ends_at: float


@dataclass(slots=True)
class Radio:
    quiet_from: float = 0.0  # when the latest line ends
    waiting: dict[str, float] = field(default_factory=dict)  # the lines to say, and when each stops being worth it
    rests_until: dict[str, float] = field(default_factory=dict)  # when each warning may be given again
    idle_lines: int = 0
    has_stood_by: bool = False


@dataclass(slots=True)
class Score:
    saved: int = 0  # wingmen
    lost: int = 0
    downed: int = 0  # times that the player was
    shots_drawn: int = 0
    seconds_drawn: float = 0.0
    is_debriefed: bool = False


@dataclass(slots=True)
class World:
    setting: Setting
    player: Player
    wingmen: dict[str, Wingman]
    slots: dict[str, Slot]
    present: list[Slot]  # those that are not absent
    arm: SpringArm = field(default_factory=SpringArm)
    walls: Walls = field(default_factory=lambda: Walls(margin=0.8))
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
    contact_at: float | None = None  # when the player first closed on the line
    order_soonest_at: float = 0.0  # no order will come before then
    order_usual_at: float | None = None  # when the next order comes if the player stays near a walker
    on_call_for: Slot | None = None  # the walker that Rogue 3 waits near while an order is coming
    attrition_in: float | None = None  # s left on the attrition clock
    threat: Threat | None = None
    player_hits: list[Point] = field(default_factory=list)  # where the player's bolts have just met armour
    inset_left: float = 0.0  # s for which the inset stays open
    watch: Watch = field(default_factory=Watch)
    radio: Radio = field(default_factory=Radio)
    score: Score = field(default_factory=Score)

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
        """Return the nearest standing walker. One always exists, since the wreck cap limits how many fall."""
        return min(self.standing, key=lambda slot: (slot.walker.x - point[0]) ** 2 + (slot.walker.y - point[1]) ** 2)
