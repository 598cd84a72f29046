"""A tow cable wound round a walker's legs. Its state is a count of legs touched and a free end."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from actors.geometry import Array, Point, between, lengths, offsets_from_segments, quarter_turned
from actors.terrain import Terrain
from actors.walker.build import FOOT, FORE_LEFT, FORE_RIGHT, HIND_LEFT, HIND_RIGHT, KNEE, WalkerBuild
from actors.walker.skeleton import bone_distances, bones
from actors.walker.walker import Walker

# The order in which legs are touched, by the side of the anchor: +1 is the walker's right, and winds anticlockwise.
WINDING = {1: (HIND_RIGHT, FORE_RIGHT, FORE_LEFT, HIND_LEFT), -1: (HIND_LEFT, FORE_LEFT, FORE_RIGHT, HIND_RIGHT)}
STRANDS = 4
MOST_CONTACTS = 4 * (STRANDS + 1) + 1  # further turns lie on the last strand
TOP_SHARE, STRAND_SPACING = 0.88, 0.125  # of the shin's length, up from the sole
UNEVENNESS = 0.022  # of that length, either way
STAND_OFF = 0.08  # m from a leg's surface to the cable's centre line
ARC_POINTS, SPAN_POINTS = 5, 14
HANG_SHARES = np.array([0.09, 0.35, 0.65, 0.91])  # of the way from one leg to the next
HANG, FALLEN_HANG = 0.012, 0.1  # of that way: a strand's sag between upright shins, and beside a fallen one
ROWS_AT_ONCE = 16  # so that their distances to the bones stay in the processor's cache
SAG, DEEPEST_SAG = 0.1, 4.0  # of the free span's length; m


@dataclass(slots=True)
class Cable:
    tail: Point = (0.0, 0.0, 0.0)  # the free end
    shot: float = 0.0  # 0 to 1, as the harpoon flies
    slack: float = 0.0  # 0 taut to 1 hanging
    drop: float = 0.0  # 0 to 1, as a lost cable falls to the snow


@cache
def shin_share(contact: int) -> float:
    """How far up the shin the cable lies at its `contact`th leg: an uneven helix, one strand a lap."""
    on_helix = contact if contact <= 4 * STRANDS else 4 * STRANDS - (4 * STRANDS - contact) % 4
    return TOP_SHARE - STRAND_SPACING * on_helix / 4 + UNEVENNESS * math.sin(2.4 * on_helix**2)


def contact_point(walker: Walker, side: int, contact: int) -> Point:
    """In the walker frame, the middle of the leg at that contact."""
    shin = walker.shapes()[WINDING[side][contact % 4]]
    x, y, z = shin.start + shin.axis * shin_share(contact)
    return x, y, z


def wind(walker: Walker, wraps: int, tail: Point) -> int:
    """`wraps` is the number of legs touched, signed by side. Returns it with the next leg, if the cable has met it."""
    side, count = (1 if wraps > 0 else -1), abs(wraps)
    last = contact_point(walker, side, count - 1)
    edge, pull = between(last, contact_point(walker, side, count)), between(last, between(walker.origin, tail))
    inside = side * (edge[0] * pull[1] - edge[1] * pull[0]) / (edge[0] ** 2 + edge[1] ** 2) ** 0.5
    if inside < -(walker.build.leg_radius + STAND_OFF):
        return wraps
    return side * (count + 1 if count < MOST_CONTACTS else count - 3)


def strand_points(build: WalkerBuild, joints: Array, wraps: Array) -> Array:
    """n×K×3: the wound part, from the anchor on. Points past the last leg touched repeat the last one."""
    return _clear_of_legs(build, joints, _wound(build, joints, wraps, None))


def _wound(build: WalkerBuild, joints: Array, wraps: Array, tail: Array | None) -> Array:
    rows, contacts = np.arange(len(wraps))[:, None], np.arange(MOST_CONTACTS + 1)
    side, last = np.where(wraps < 0, -1, 1)[:, None], np.maximum(np.abs(wraps) - 1, 0)[:, None]
    legs = joints[rows, np.where(side > 0, np.take(WINDING[1], contacts % 4), np.take(WINDING[-1], contacts % 4))]
    shins = legs[:, :, KNEE] - legs[:, :, FOOT]
    centres = legs[:, :, FOOT] + shins * np.array([shin_share(contact) for contact in contacts.tolist()])[:, None]
    radius = (build.leg_radius + STAND_OFF) / np.cos(np.pi / 3 / (ARC_POINTS - 1))  # chords stay outside too

    def heading_of(vectors: Array, nominal: Array) -> Array:
        """In radians, as if the winding were anticlockwise, and unwrapped to lie near `nominal`."""
        return nominal + (np.arctan2(vectors[..., 1], side * vectors[..., 0]) - nominal + np.pi) % (2 * np.pi) - np.pi

    leaving = heading_of(np.diff(centres, axis=1), contacts[1:] * np.pi / 2)
    arriving = np.concatenate([leaving[:, :1] - np.pi / 2, leaving[:, :-1]], axis=1)
    if tail is not None:
        pull = tail[:, None] - centres[rows, last]
        tangent = heading_of(pull, (last + 0.5) * np.pi / 2) + np.arcsin(np.minimum(radius / lengths(pull), 1.0))
        leaving[rows, last] = np.clip(tangent, arriving[rows, last], leaving[rows, last])
    angles = arriving[..., None] + (leaving - arriving)[..., None] * np.linspace(0, 1, ARC_POINTS)

    # Each ring lies square to its shin, so it still fits when the leg swings or kneels.
    across = quarter_turned(-shins[:, :-1])
    forward = (across / lengths(across)[..., None])[:, :, None]
    outward = (np.sin(angles) * side[..., None])[..., None] * (1.0, 0.0, 0.0) - np.cos(angles)[..., None] * forward
    arcs = centres[:, :-1, None] + radius * outward
    turns = np.concatenate([arcs, _hanging(build, arcs, legs)], axis=2)
    points = turns.reshape(len(wraps), MOST_CONTACTS * turns.shape[2], 3)
    return points[rows, np.minimum(np.arange(points.shape[1]), last * turns.shape[2] + ARC_POINTS - 1)]


def _hanging(build: WalkerBuild, arcs: Array, legs: Array) -> Array:
    """The points from each arc to the next. They go slack as a shin goes down, but no lower than the feet."""
    start = arcs[:, :, -1:]
    way = np.roll(arcs[:, :, :1], -1, axis=1) - start
    points = start + way * HANG_SHARES[:, None]
    down = 1 - (legs[:, :, KNEE, 2] - legs[:, :, FOOT, 2]) / build.bone
    hang = (HANG + FALLEN_HANG * np.maximum(down[:, :-1], down[:, 1:]) ** 2) * _looseness()
    sag = hang[..., None] * lengths(way) * 4 * HANG_SHARES * (1 - HANG_SHARES)
    floor = legs[:, :4, FOOT, 2].min(axis=1)[:, None, None] + 3 * STAND_OFF
    points[..., 2] = np.maximum(points[..., 2] - sag, np.minimum(points[..., 2], floor))
    return points


@cache
def _looseness() -> Array:
    """Each span's own, which a further turn on the last strand shares."""
    return 1 + 0.7 * np.sin([173 * shin_share(contact) for contact in range(MOST_CONTACTS)])


def cable_points(
    build: WalkerBuild,
    terrain: Terrain,
    joints: Array,
    wraps: Array,
    tail: Array,
    shot: Array,
    slack: Array,
    drop: Array,
) -> Array:
    """n×K×3: the whole cable from the harpoon to the free end. The arguments have n rows, as in `Cable`."""
    tail_point, shot, drop = tail[:, None], shot[:, None, None], drop[:, None]
    wound = tail_point + (_wound(build, joints, wraps, tail) - tail_point) * shot
    share = np.linspace(0, 1, SPAN_POINTS + 1)[1:]
    pull = tail_point - wound[:, -1:]
    span = wound[:, -1:] + pull * share[:, None]
    span[..., 2] -= slack[:, None] * np.minimum(SAG * lengths(pull), DEEPEST_SAG) * 4 * share * (1 - share)
    points = np.concatenate([wound, span], axis=1)
    snow = terrain.heights(points[..., 0], points[..., 1]) + STAND_OFF
    points[..., 2] = snow + np.maximum(points[..., 2] - snow, 0.0) * (1 - drop**2)
    return _clear_of_legs(build, joints, points)


def _clear_of_legs(build: WalkerBuild, joints: Array, points: Array) -> Array:
    """Each piece is lifted off a leg that its middle is in, and then each point."""
    for start in range(0, len(points), ROWS_AT_ONCE):
        legs, some = joints[start : start + ROWS_AT_ONCE], points[start : start + ROWS_AT_ONCE]
        middles = (some[:, 1:] + some[:, :-1]) / 2
        lift = _pushed_out(build, legs, middles.copy()) - middles
        some[:, 1:] += lift
        some[:, :-1] += lift
        _pushed_out(build, legs, some)
    return points


def _pushed_out(build: WalkerBuild, joints: Array, points: Array) -> Array:
    """Push each point that is in a leg to its surface; again if that puts it in the next bone."""
    (starts, ends), rows = bones(joints), np.arange(len(points))
    for _ in range(4):
        row, bone, point = np.nonzero(bone_distances(joints[rows], points[rows]) < build.leg_radius + STAND_OFF / 2)
        if not len(row):
            break
        row = rows[row]
        offsets = offsets_from_segments(points[row, point], starts[row, bone], ends[row, bone])
        points[row, point] += (
            offsets * ((build.leg_radius + STAND_OFF) / np.maximum(lengths(offsets), 1e-6) - 1)[:, None]
        )
        rows = np.flatnonzero(np.bincount(row))
    return points
