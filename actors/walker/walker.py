"""A walker's state from tick to tick: a few numbers, from which `skeleton` works out the rest."""

import math
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from panda3d.core import LVector3d

from actors.collision import Capsule, depenetrate, raycast
from actors.geometry import Array, Point, along, between, clamp, direction
from actors.terrain import Terrain
from actors.walker import collapse
from actors.walker.build import FOOT, FORE_LEFT, HIND_LEFT, HIP, KNEE, WalkerBuild
from actors.walker.gait import gait_of
from actors.walker.head import Head
from actors.walker.skeleton import Skeleton, skeleton

PACE_CHANGE = 0.6  # of full pace, a second
REACH = 30.0  # m from where the gait has got to, beyond which no part is, standing or fallen
# Collision shapes are posed in steps this fine. Standing walkers share theirs.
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
    _origin: Point = field(init=False, default=(math.nan, math.nan, 0.0))  # as it was last asked for

    def __post_init__(self) -> None:
        self.head = Head(self.build)
        self.y_before = self.y
        self._footfall = gait_of(self.build).next_footfall(self.y)

    @property
    def origin(self) -> Point:
        """The origin of the walker's frame. It is valid while the walker stands."""
        if self._origin[1] != self.y or self._origin[0] != self.x:
            self._origin = self.x, self.y, self.terrain.height(self.x, self.y)
        return self._origin

    @property
    def speed(self) -> float:
        return self.build.speed * self.pace

    @property
    def muzzle(self) -> Point:
        """The position of the chin cannons' tips. It is valid while the walker stands."""
        build = self.build
        pivot = self.x, self.y + build.head_reach, self.origin[2] + build.head_height - build.chin_drop
        return along(pivot, direction(self.head.yaw, self.head.pitch), build.chin_reach + build.head_radius)

    @property
    def hull_centre(self) -> Point:
        """The hull's centre, to within a few centimetres, whether the walker is standing or fallen."""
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

    def fall_to(self, fall: float) -> None:
        """Set how far the fall has got, and throw the head as the fall does."""
        self.fall = fall
        self.head.look(*_thrown_head(self.terrain, self.x, fall))

    def pose(self) -> Skeleton:
        """Return the exact current skeleton as one row. This is too slow to call on every tick."""
        head = np.array([[self.head.yaw, self.head.pitch, 0.0]])
        return skeleton(self.build, self.terrain, np.array([[self.x, self.y]]), np.array([self.fall]), head)

    def shapes(self) -> list[Capsule]:
        """Return the walker's current `capsules`, in its own frame."""
        if self.fall:
            return _fallen_shapes(self.build, self.terrain, self.x, self.y, round(self.fall * FALL_STEPS))
        phase = round(self.y / self.build.stride * PHASE_STEPS) % PHASE_STEPS
        return _standing_shapes(self.build, phase, round(self.head.yaw / YAW_STEP))

    def is_near(self, point: Point, margin: float) -> bool:
        return abs(point[0] - self.x) < REACH + margin and abs(point[1] - self.y) < REACH + margin

    def depenetrate(self, centre: Point, radius: float) -> Point | None:
        """Return the move that takes a sphere out of the walker, or None if they do not touch."""
        return (
            depenetrate(self.shapes(), between(self.origin, centre), radius) if self.is_near(centre, radius) else None
        )

    def raycast(self, origin: Point, velocity: Point, *, is_marching: bool = True) -> float:
        """Return the time at which a point leaving `origin` at `velocity` hits the walker, or infinity."""
        vx, vy, vz = velocity[0], velocity[1] - self.speed * is_marching, velocity[2]
        dx, dy = self.x - origin[0], self.y - origin[1]
        if (dx * vy - dy * vx) ** 2 > REACH**2 * (vx * vx + vy * vy):
            return float("inf")
        return raycast(self.shapes(), between(self.origin, origin), (vx, vy, vz))


def capsules(build: WalkerBuild, joints: Array, hull: Array, head: Array, chin: Array) -> list[Capsule]:
    """Return the collision shapes for one skeleton row: four shins from the foot up, thighs, pads, hull and head."""
    legs = [[LVector3d(*joint) for joint in leg] for leg in joints.tolist()]
    centre, pivot, jaw = (LVector3d(*part.tolist()) for part in (hull, head, chin))
    girth = (build.height - build.belly) / 2
    spine = (legs[FORE_LEFT][HIP] - legs[HIND_LEFT][HIP]).normalized() * (build.hull_length - girth * 1.5)
    return [
        *(Capsule(leg[FOOT], leg[KNEE] - leg[FOOT], build.leg_radius) for leg in legs),
        *(Capsule(leg[KNEE], leg[HIP] - leg[KNEE], build.leg_radius) for leg in legs),
        *(Capsule(leg[FOOT], LVector3d(0.0), build.pad_radius) for leg in legs),
        Capsule(centre - spine / 2, spine, girth),
        Capsule(pivot, (jaw - pivot) * 0.8, build.head_radius),
    ]


@lru_cache(maxsize=1024)
def _standing_shapes(build: WalkerBuild, phase_step: int, yaw_step: int) -> list[Capsule]:
    return _shapes(build, _FLAT, 0.0, phase_step / PHASE_STEPS * build.stride, 0.0, (yaw_step * YAW_STEP, 0.0))


@lru_cache(maxsize=16)
def _fallen_shapes(build: WalkerBuild, terrain: Terrain, x: float, y: float, fall_step: int) -> list[Capsule]:
    fall = fall_step / FALL_STEPS
    return _shapes(build, terrain, x, y, fall, _thrown_head(terrain, x, fall))


def _thrown_head(terrain: Terrain, x: float, fall: float) -> tuple[float, float]:
    yaw, pitch = collapse.head_at(np.array(fall), collapse.Tumble(*collapse.tumble_of(terrain, x)))
    return float(yaw), float(pitch)


def _shapes(
    build: WalkerBuild, terrain: Terrain, x: float, y: float, fall: float, head: tuple[float, float]
) -> list[Capsule]:
    origin = np.array([x, y, terrain.height(x, y)])
    pose = skeleton(build, terrain, origin[None, :2], np.array([fall]), np.array([[*head, 0.0]]))
    return capsules(build, *(part[0] - origin for part in (pose.joints, pose.hull, pose.head, pose.chin)))
