"""Where every part of a walker is, for many ticks or many walkers at once."""

import math
from typing import NamedTuple

import numpy as np

from actors.geometry import Array, lengths, quarter_turned, rotations
from actors.terrain import Terrain
from actors.walker import collapse
from actors.walker.build import FOOT, HIP, KNEE, WalkerBuild
from actors.walker.gait import gait_of


class Skeleton(NamedTuple):
    """World positions, with n rows each."""

    position: Array  # n×3, on the ground below the hull's centre
    hull: Array  # n×3, the hull's centre
    hpr: Array  # n×3, the hull's attitude
    head: Array  # n×3, the head's pivot
    chin: Array  # n×3
    joints: Array  # n×4×3×3: leg, joint, axis
    planted: Array  # n×4


def skeleton(build: WalkerBuild, terrain: Terrain, march: Array, fall: Array, head_hpr: Array) -> Skeleton:
    """`march` is n×2, where the gait has got to; `fall` has n values; `head_hpr` is n×3, against the hull."""
    gait, x, y = gait_of(build), march[:, 0], march[:, 1]
    falling = collapse.fall_at(fall)
    standing = 1 - falling.down
    sunk, nod, sway = gait.sway(y)
    hpr = np.stack([np.zeros(len(y)), falling.pitch + nod * standing, falling.roll + sway * standing], axis=-1)
    attitude = rotations(hpr)

    # The hull is placed by the point between its hind hips, about which it tips.
    drop, reach = build.belly - build.hull_height, build.hip_reach
    parts = [(0, 0, 0), (0, build.head_reach, build.head_height - build.hull_height)]
    parts += [(side, fore, drop) for side, fore in gait.hips]
    from_hinge = (np.array(parts) - (0, -reach, drop)) @ attitude
    chin = np.array([[0, build.chin_reach, -build.chin_drop]]) @ rotations(head_hpr) @ attitude
    hinge_y = y - reach + falling.shift
    upright = terrain.heights(x, y) + build.belly - sunk - reach * np.sin(np.radians(nod))
    hinge_z = upright * standing + _hinge_height_on_chin(build, terrain, x, hinge_y, falling.pitch, fall) * falling.down
    placed = from_hinge + np.stack([x, hinge_y, hinge_z], axis=-1)[:, None]
    hull, head, hips = placed[:, 0], placed[:, 1], placed[:, 2:]

    foot_y, lift, planted = gait.feet(y)
    foot_x = x[:, None] + gait.hips[:, 0]
    ground = terrain.heights(foot_x, foot_y)
    feet = np.stack([foot_x, foot_y, ground + lift * standing[:, None]], axis=-1)
    joints = _bend(build, hips, feet, ground)
    planted &= (joints[:, :, FOOT] == feet).all(axis=-1)
    position = np.stack([hull[:, 0], hull[:, 1], terrain.heights(hull[:, 0], hull[:, 1])], axis=-1)
    return Skeleton(position, hull, hpr, head, head + chin[:, 0], joints, planted)


def leg_clearance(build: WalkerBuild, joints: Array, points: Array) -> Array:
    """n×4 metres from each of n points to the surface of each leg, pads included."""
    nearer_bone = bone_distances(joints, points[:, None]).reshape(-1, 4, 2).min(axis=-1)
    pads = lengths(points[:, None] - joints[:, :, FOOT])
    return np.minimum(nearer_bone - build.leg_radius, pads - build.pad_radius)


def bones(joints: Array) -> tuple[Array, Array]:
    """The upper and lower ends of the thighs and shins, n×8×3 each."""
    return joints[:, :, HIP:FOOT].reshape(-1, 8, 3), joints[:, :, KNEE:].reshape(-1, 8, 3)


def bone_distances(joints: Array, points: Array) -> Array:
    """n×8×K metres from the axis of each bone to n×K points. By dot products, which spares n×8×K vectors."""
    near = joints[:, :1, KNEE]  # squares of world positions would lose the centimetres
    (starts, ends), across = (each - near for each in bones(joints)), (points - near).swapaxes(1, 2)
    axes = ends - starts
    length_squared = (axes * axes).sum(axis=-1, keepdims=True)
    along = axes @ across - (axes * starts).sum(axis=-1, keepdims=True)
    apart_squared = (across * across).sum(axis=1, keepdims=True) - 2 * starts @ across
    apart_squared += (starts * starts).sum(axis=-1, keepdims=True)
    share = np.clip(along / length_squared, 0.0, 1.0)
    return np.sqrt(np.maximum(apart_squared - share * (2 * along - share * length_squared), 0.0))


def _hinge_height_on_chin(build: WalkerBuild, terrain: Terrain, x: Array, y: Array, pitch: Array, fall: Array) -> Array:
    """How high the hind hips are when the chin is in the snow: at the strike, or after it."""
    head_pitch = math.radians(collapse.STRIKE_HEAD_PITCH)
    neck = complex(build.hip_reach + build.head_reach, build.head_height - build.belly)  # y + zi
    chin = neck + complex(build.chin_reach, -build.chin_drop) * complex(math.cos(head_pitch), math.sin(head_pitch))
    tipped = chin * np.exp(1j * np.radians(np.where(fall < collapse.CHIN_DOWN, collapse.STRIKE_PITCH, pitch)))
    return terrain.heights(x, y + tipped.real) - collapse.CHIN_DEPTH - tipped.imag


def _bend(build: WalkerBuild, hips: Array, feet: Array, ground: Array) -> Array:
    """Two equal bones from hip to foot, with the knee forward. A leg out of reach drags its foot."""
    down = feet - hips
    span = lengths(down)[..., None]
    way = down / span
    is_dragged = span > 2 * build.bone
    feet = np.where(is_dragged, hips + way * (2 * build.bone), feet)
    forward = quarter_turned(way)
    bend = np.sqrt(np.maximum(build.bone**2 - span**2 / 4, 0.0))
    knees = (hips + feet) / 2 + forward * (bend / lengths(forward)[..., None])

    # A knee that would go under the snow slides along it instead, and the shin follows.
    floor = ground + build.leg_radius
    is_kneeling = (knees[..., 2] < floor)[..., None]
    if is_kneeling.any():
        ahead = np.sqrt(np.maximum(build.bone**2 - (hips[..., 2] - floor) ** 2, 0.0))
        knees = np.where(is_kneeling, np.stack([knees[..., 0], hips[..., 1] + ahead, floor], axis=-1), knees)
        shin = feet - knees
        feet = np.where(is_kneeling, knees + shin * (build.bone / lengths(shin))[..., None], feet)
    return np.stack([hips, knees, feet], axis=2)
