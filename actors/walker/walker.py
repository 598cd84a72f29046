"""A walker's state from tick to tick: a few numbers, from which `skeleton` works out the rest."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from panda3d.core import LVector3d

from actors.collision import Capsule, depenetrate, raycast
from actors.geometry import Array, Point, along, between, clamp, direction
from actors.terrain import Terrain
from actors.walker.build import FOOT, HIP, KNEE, WalkerBuild
from actors.walker.gait import gait_of
from actors.walker.head import Head
from actors.walker.skeleton import Skeleton, skeleton

PACE_CHANGE = 0.6  # of full pace, a second
REACH = 26.0  # m from where the gait has got to, beyond which no part is, standing or fallen
# Collision shapes are posed in steps this fine, and shared by all walkers.
PHASE_STEPS, FALL_STEPS, YAW_STEP = 64, 40, 15.0
HULL = -2  # its place among the shapes
_FLAT = Terrain()


@dataclass(slots=True)
class Walker:
    build: WalkerBuild
    terrain: Terrain
    x: float
    y: float  # also the distance marched, which sets the gait
    pace: float = 1.0  # of full speed; the gait's cycle stretches with it
    wanted_pace: float = 1.0
    fall: float = 0.0  # see `collapse`
    head: Head = field(init=False)
    y_before: float = field(init=False)
    _footfall: tuple[float, int] = field(init=False)

    def __post_init__(self) -> None:
        self.head = Head(self.build)
        self.y_before = self.y
        self._footfall = gait_of(self.build).next_footfall(self.y)

    @property
    def origin(self) -> Point:
        """Of the walker frame, while it stands."""
        return self.x, self.y, self.terrain.height(self.x, self.y)

    @property
    def speed(self) -> float:
        return self.build.speed * self.pace

    @property
    def muzzle(self) -> Point:
        """Where the chin cannons end, while it stands."""
        build = self.build
        pivot = self.x, self.y + build.head_reach, self.origin[2] + build.head_height - build.chin_drop
        return along(pivot, direction(self.head.yaw, self.head.pitch), build.chin_reach + build.head_radius)

    @property
    def hull_centre(self) -> Point:
        """Standing or fallen, to within a few centimetres."""
        hull = self.shapes()[HULL]
        x, y, z = hull.start + hull.axis / 2
        return along(self.origin, (x, y, z), 1.0)

    def step(self, dt: float) -> int | None:
        """March and turn the head. Returns the leg whose foot has just landed, if one has."""
        if self.pace != self.wanted_pace:
            self.pace += clamp(self.wanted_pace - self.pace, -PACE_CHANGE * dt, PACE_CHANGE * dt)
        self.y_before = self.y
        self.y += self.build.speed * self.pace * dt
        self.head.step(dt)
        if self.y < self._footfall[0]:
            return None
        leg, self._footfall = self._footfall[1], gait_of(self.build).next_footfall(self.y)
        return leg

    def stop_dead(self) -> None:
        self.pace = self.wanted_pace = 0.0

    def pose(self) -> Skeleton:
        """The exact skeleton now, as one row. Too slow for every tick."""
        head = np.array([[self.head.yaw, self.head.pitch, 0.0]])
        return skeleton(self.build, self.terrain, np.array([[self.x, self.y]]), np.array([self.fall]), head)

    def shapes(self) -> list[Capsule]:
        """Its `capsules` now, in the walker frame."""
        phase = round(self.y / self.build.stride * PHASE_STEPS) % PHASE_STEPS
        return _shapes(self.build, phase, round(self.fall * FALL_STEPS), round(self.head.yaw / YAW_STEP))

    def is_near(self, point: Point, margin: float) -> bool:
        return abs(point[0] - self.x) < REACH + margin and abs(point[1] - self.y) < REACH + margin

    def depenetrate(self, centre: Point, radius: float) -> Point | None:
        """The move that takes a sphere out of the walker; None if they do not touch."""
        return (
            depenetrate(self.shapes(), between(self.origin, centre), radius) if self.is_near(centre, radius) else None
        )

    def raycast(self, origin: Point, velocity: Point, *, is_marching: bool = True) -> float:
        """When a point that leaves `origin` at `velocity` meets the walker; infinity if never."""
        vx, vy, vz = velocity[0], velocity[1] - self.speed * is_marching, velocity[2]
        dx, dy = self.x - origin[0], self.y - origin[1]
        if (dx * vy - dy * vx) ** 2 > REACH**2 * (vx * vx + vy * vy):
            return float("inf")
        return raycast(self.shapes(), between(self.origin, origin), (vx, vy, vz))


def capsules(build: WalkerBuild, joints: Array, hull: Array, pitch: float, head: Array, chin: Array) -> list[Capsule]:
    """The collision shapes of one row of a skeleton: four shins from the foot up, then thighs, pads, hull and head."""
    legs = [[LVector3d(*joint) for joint in leg] for leg in joints.tolist()]
    centre, pivot, jaw = (LVector3d(*part.tolist()) for part in (hull, head, chin))
    girth = (build.height - build.belly) / 2
    spine = LVector3d(*direction(0.0, pitch)) * (build.hull_length - girth * 1.5)
    return [
        *(Capsule(leg[FOOT], leg[KNEE] - leg[FOOT], build.leg_radius) for leg in legs),
        *(Capsule(leg[KNEE], leg[HIP] - leg[KNEE], build.leg_radius) for leg in legs),
        *(Capsule(leg[FOOT], LVector3d(0.0), build.pad_radius) for leg in legs),
        Capsule(centre - spine / 2, spine, girth),
        Capsule(pivot, (jaw - pivot) * 0.8, build.head_radius),
    ]


@lru_cache(maxsize=4096)
def _shapes(build: WalkerBuild, phase_step: int, fall_step: int, yaw_step: int) -> list[Capsule]:
    origin = np.array([0.0, phase_step / PHASE_STEPS * build.stride, 0.0])
    head_hpr = np.array([[yaw_step * YAW_STEP, 0.0, 0.0]])
    pose = skeleton(build, _FLAT, origin[None, :2], np.array([fall_step / FALL_STEPS]), head_hpr)
    joints, hull, head, chin = (part[0] - origin for part in (pose.joints, pose.hull, pose.head, pose.chin))
    return capsules(build, joints, hull, pose.hpr[0, 1], head, chin)
