"""Computes the position of every part of a walker, for many ticks or many walkers at once."""

from typing import NamedTuple

import numpy as np

from actors.geometry import Array, cross, lengths, normalized, rotations
from actors.terrain import Terrain
from actors.walker import collapse
from actors.walker.build import FOOT, FORE_LEFT, FORE_RIGHT, HIP, KNEE, WalkerBuild
from actors.walker.stance import Stance, falling, hull_points, walking

STRAIGHTEST = 0.998  # of a leg's length; a knee that locked straight would have no axis


class Skeleton(NamedTuple):
    """The world positions of a walker's parts. Each array has n rows."""

    position: Array  # n×3, on the ground below the hull's centre
    hull: Array  # n×3, the hull's centre
    hpr: Array  # n×3, the hull's attitude
    head: Array  # n×3, the head's pivot
    chin: Array  # n×3
    joints: Array  # n×4×3×3: leg, joint, axis
    planted: Array  # n×4


def skeleton(build: WalkerBuild, terrain: Terrain, march: Array, fall: Array, head_hpr: Array) -> Skeleton:
    """Pose n skeletons from their `march` (n×2 gait positions), `fall` (n) and hull-relative `head_hpr` (n×3)."""
    stance, is_falling = walking(build, terrain, march), fall > collapse.UPRIGHT
    if is_falling.any():
        tripped = Stance(*(part[is_falling] for part in stance))
        for part, rows in zip(
            stance, falling(build, terrain, march[is_falling], fall[is_falling], tripped), strict=True
        ):
            part[is_falling] = rows
    attitude = rotations(stance.hpr)
    placed = hull_points(build) @ attitude + stance.hinge[:, None]
    hull, head, hips = placed[:, 0], placed[:, 1], placed[:, 2:]
    chin = np.array([[0, build.chin_reach, -build.chin_drop]]) @ rotations(head_hpr) @ attitude
    joints = _bend(build, hips, stance)
    planted = stance.planted & (joints[:, :, FOOT] == stance.feet).all(axis=-1)
    position = np.stack([hull[:, 0], hull[:, 1], terrain.heights(hull[:, 0], hull[:, 1])], axis=-1)
    return Skeleton(position, hull, stance.hpr, head, head + chin[:, 0], joints, planted)


def knee_axes(joints: Array) -> Array:
    """…×4×3 unit vectors along the pin of each knee. While the walker stands, they point to its right."""
    hips, knees, feet = (joints[..., joint, :] for joint in (HIP, KNEE, FOOT))
    across = hips[..., FORE_RIGHT, None, :] - hips[..., FORE_LEFT, None, :]  # for a stored knee that is dead straight
    return normalized(cross(feet - knees, knees - hips) + across * 0.005)


def leg_clearance(build: WalkerBuild, joints: Array, points: Array) -> Array:
    """Return the n×4 distances in metres from n points to the surface of each leg, including its pad."""
    nearer_bone = bone_distances(joints, points[:, None]).reshape(-1, 4, 2).min(axis=-1)
    pads = lengths(points[:, None] - joints[:, :, FOOT])
    return np.minimum(nearer_bone - build.leg_radius, pads - build.pad_radius)


def bones(joints: Array) -> tuple[Array, Array]:
    """Return the upper and lower ends of the thighs and shins, as two n×8×3 arrays."""
    return joints[:, :, HIP:FOOT].reshape(-1, 8, 3), joints[:, :, KNEE:].reshape(-1, 8, 3)


def bone_distances(joints: Array, points: Array) -> Array:
    """Return n×8×K metres from each bone's axis to n×K points. Dot products avoid building n×8×K vectors."""
    near = joints[:, :1, KNEE]  # squares of world positions would lose the centimetres
    (starts, ends), across = (each - near for each in bones(joints)), (points - near).swapaxes(1, 2)
    axes = ends - starts
    length_squared = (axes * axes).sum(axis=-1, keepdims=True)
    along = axes @ across - (axes * starts).sum(axis=-1, keepdims=True)
    apart_squared = (across * across).sum(axis=1, keepdims=True) - 2 * starts @ across
    apart_squared += (starts * starts).sum(axis=-1, keepdims=True)
    share = np.clip(along / length_squared, 0.0, 1.0)
    return np.sqrt(np.maximum(apart_squared - share * (2 * along - share * length_squared), 0.0))


def _bend(build: WalkerBuild, hips: Array, stance: Stance) -> Array:
    """Solve two equal bones from hip to foot, with the knee forward. A leg that cannot reach drags its foot."""
    down = stance.feet - hips
    span, longest = lengths(down)[..., None], 2 * build.bone * STRAIGHTEST
    way = down / span
    feet = np.where(span > longest, hips + way * longest, stance.feet)
    bend = np.sqrt(build.bone**2 - np.minimum(span, longest) ** 2 / 4)
    knees = (hips + feet) / 2 + normalized(cross(stance.knee_axes, way)) * bend

    # A knee that would go under the snow slides along it instead, and the shin follows.
    floor = stance.ground + build.leg_radius
    is_kneeling = (knees[..., 2] < floor)[..., None]
    if is_kneeling.any():
        drop = (floor - hips[..., 2])[..., None]
        ploughed = (knees - hips) * (1, 1, 0) + (floor - knees[..., 2])[..., None] * (0, 1, 0)
        outward = normalized(ploughed) * np.sqrt(np.maximum(build.bone**2 - drop**2, 0.0))
        knees = np.where(is_kneeling, hips + outward + drop * (0, 0, 1), knees)
        feet = np.where(is_kneeling, knees + normalized(feet - knees) * build.bone, feet)
    return np.stack([hips, knees, feet], axis=2)
