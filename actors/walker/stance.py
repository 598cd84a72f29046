"""Where a walker's hull and feet want to be, walking or falling. The skeleton bends the legs between them."""

from functools import cache
from typing import NamedTuple

import numpy as np

from actors.geometry import Array, rotations, smoothstep
from actors.terrain import Terrain
from actors.walker import collapse
from actors.walker.build import WalkerBuild
from actors.walker.collapse import Tumble
from actors.walker.gait import gait_of

# These are by leg: fore left, fore right, hind left, hind right. Lengths are in thighs.
SIDES, IS_HIND = np.array([-1.0, 1.0, -1.0, 1.0]), np.array([0.0, 0.0, 1.0, 1.0])
TRAILING = np.array([0.95, 0.95, 0.45, 0.45])  # how far behind its hip a foot comes to rest
DRAWN_UP, FLUNG_OUT = 0.95, 1.4  # how far beside its hip
FOOT_REST, PILED = 0.16, 0.3  # how high it lies, and how much higher on the upper legs, which lie on the lower ones
HIND_DRAG, HIND_KICK = 0.5, 0.6  # how far the cable drags the hind feet, and how high the freer one is thrown
PINCH = 0.08  # how far the cable pulls each forefoot in
KNOCK_KNEES = 0.3  # radians by which it turns the fore knees in
RESTING_HEIGHTS = np.array([-collapse.CHIN_DEPTH, *[collapse.HIP_CLEARANCE] * 4])  # m, of the chin and the hips


class Stance(NamedTuple):
    """World space, with n rows each."""

    hinge: Array  # n×3, the point between the hind hips, about which the hull tips
    hpr: Array  # n×3
    feet: Array  # n×4×3
    ground: Array  # n×4, the height of what is under each leg
    knee_axes: Array  # n×4×3, about which the knees bend
    planted: Array  # n×4


@cache
def hull_points(build: WalkerBuild) -> Array:
    """The hull's centre, the head's pivot and the four hips, from the hinge and in the hull's own axes."""
    points = [(0, 0, build.hull_height), (0, build.head_reach, build.head_height)]
    points += [(x, y, build.belly) for x, y in gait_of(build).hips]
    return np.array(points) - (0, -build.hip_reach, build.belly)


def walking(build: WalkerBuild, terrain: Terrain, march: Array) -> Stance:
    gait, x, y = gait_of(build), march[:, 0], march[:, 1]
    sunk, nod, sway = gait.sway(y)
    height = terrain.heights(x, y) + build.belly - sunk - build.hip_reach * np.sin(np.radians(nod))
    foot_y, lift, planted = gait.feet(y)
    foot_x = x[:, None] + gait.hips[:, 0]
    ground = terrain.heights(foot_x, foot_y)
    hinge, hpr = np.stack([x, y - build.hip_reach, height], axis=-1), np.stack([0 * y, nod, sway], axis=-1)
    feet = np.stack([foot_x, foot_y, ground + lift], axis=-1)
    return Stance(hinge, hpr, feet, ground, np.tile((1.0, 0.0, 0.0), (*ground.shape, 1)), planted)


def falling(build: WalkerBuild, terrain: Terrain, march: Array, fall: Array, tripped: Stance) -> Stance:
    """`tripped` is how it stood when the cable stopped it."""
    lanes, lane_of_row = np.unique(march[:, 0], return_inverse=True)
    tumble = Tumble(*np.array([collapse.tumble_of(terrain, x) for x in lanes.tolist()])[lane_of_row].T)
    now = collapse.fall_at(fall, tumble)
    hinge, standing = _hinge(build, terrain, tripped.hinge, fall, now, tumble), 1 - now.down[:, None]
    hpr = now.hpr + tripped.hpr * standing
    hips = hull_points(build)[2:] @ rotations(hpr) + hinge[:, None]

    side, down, slump = np.sign(tumble.roll)[:, None], now.down[:, None], now.slump[:, None]
    is_upper, skid = side != SIDES, slump**0.8
    drag = smoothstep(np.clip(down * 1.25 - 0.25, 0.0, 1.0)) * IS_HIND * build.bone
    pinch = smoothstep(np.minimum(down * 6, 1.0)) * (1 - IS_HIND) * SIDES * PINCH * build.bone
    beside = (DRAWN_UP + (FLUNG_OUT - DRAWN_UP) * np.abs(tumble.sprawl[:, None] - IS_HIND * 0.6)) * build.bone
    x, y = tripped.feet[..., 0] - pinch, tripped.feet[..., 1] + drag * HIND_DRAG * (1 - 0.4 * is_upper)
    x += (hips[..., 0] - side * beside - x) * skid
    y += (hips[..., 1] - TRAILING * build.bone - y) * skid
    lift = (tripped.feet[..., 2] - tripped.ground) * standing + drag * HIND_KICK * (0.15 + 0.85 * is_upper)
    lift += (FOOT_REST * build.bone - lift) * skid
    ground = terrain.heights(x, y) + is_upper * np.minimum(2.2 * skid, 1.0) * PILED * build.bone
    feet = np.stack([x, y, ground + lift], axis=-1)

    # The knees' pins roll over with the legs, which end up lying flat whatever the hull's own roll.
    over = side * skid * np.pi / 2
    knock = -KNOCK_KNEES * SIDES * (IS_HIND - 1) * np.minimum(fall, 1.0)[:, None] * standing**4
    axes = np.stack(np.broadcast_arrays(np.cos(over), knock, -np.sin(over)), axis=-1)
    return Stance(hinge, hpr, feet, ground, axes, tripped.planted & (feet == tripped.feet).all(axis=-1))


def _hinge(
    build: WalkerBuild, terrain: Terrain, start: Array, fall: Array, now: collapse.Fall, tumble: Tumble
) -> Array:
    """The tail swings about the chin, and the hull rests on whichever is lower: the chin or a hip."""
    landed = np.maximum(fall, collapse.CHIN_DOWN)
    then = collapse.fall_at(landed, tumble)  # the strike that is still to come, or the present once it has come
    attitude, head = rotations(then.hpr), rotations(np.stack([*collapse.head_at(landed, tumble), 0 * fall], axis=-1))
    chin = hull_points(build)[1] + np.array([0, build.chin_reach, -build.chin_drop]) @ head
    supports = np.concatenate([chin[:, None] @ attitude, hull_points(build)[2:] @ attitude], axis=1)
    recoil = chin[:, 1] * (np.cos(np.radians(tumble.strike_pitch)) - np.cos(np.radians(then.hpr[:, 1])))
    x, y = start[:, 0] - supports[:, 0, 0] * now.down, start[:, 1] + recoil
    heights = terrain.heights(x[:, None] + supports[..., 0], (y + then.shift)[:, None] + supports[..., 1])
    resting = (heights + RESTING_HEIGHTS - supports[..., 2]).max(axis=1)
    return np.stack([x, y + now.shift, start[:, 2] + (resting - start[:, 2]) * now.down], axis=-1)
