"""A tow cable wound round a walker's legs. Its state is a count of legs touched and a free end."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from actors.geometry import Array, Point, between, cross, lengths, normalized, offsets_from_segments, smoothstep
from actors.terrain import Terrain
from actors.walker.build import FOOT, FORE_LEFT, FORE_RIGHT, HIND_LEFT, HIND_RIGHT, KNEE, WalkerBuild
from actors.walker.skeleton import bone_distances, bones, knee_axes
from actors.walker.walker import Walker

# The order in which legs are touched, by the side of the anchor: +1 is the walker's right, and winds anticlockwise.
WINDING = {1: (HIND_RIGHT, FORE_RIGHT, FORE_LEFT, HIND_LEFT), -1: (HIND_LEFT, FORE_LEFT, FORE_RIGHT, HIND_RIGHT)}
STRANDS = 4
MOST_CONTACTS = 4 * (STRANDS + 1) + 1  # further turns lie on the last strand
# Where the cable ends up on each leg that it touches, as a fraction of the shin's length from the sole.
# A row is a lap. The harpoon holds the first contact high, and the second and third strands cross.
_LAPS = (
    (0.88, 0.70, 0.68, 0.74),
    (0.66, 0.49, 0.58, 0.63),
    (0.55, 0.60, 0.48, 0.52),
    (0.44, 0.38, 0.37, 0.41),
    (0.36, 0.37, 0.36, 0.40),
    (0.36, 0.37),
)
BUNCHED = np.concatenate(_LAPS)
LAID = np.minimum(BUNCHED + 0.17, BUNCHED[0])  # where it first touches, before it rides down
RIDING = 5.0  # further legs touched, by which a contact has done its riding down
SNATCH = 0.4  # the fraction of that way which is left for when the cable snaps taut
STAND_OFF = 0.08  # m from a leg's surface to the cable's centre line
ARC_POINTS, SPAN_POINTS = 5, 24
HANG_FRACTIONS = np.array([0.07, 0.2, 0.4, 0.6, 0.8, 0.93])  # of the way from one leg to the next
TURN_POINTS = ARC_POINTS + len(HANG_FRACTIONS)  # from one leg to the next
LOOSE_HANG, FALLEN_HANG = 0.045, 0.06  # of that way: a strand's sag until it is taut, and beside a fallen shin
LOOSENESS = 1 + 0.6 * np.sin(173 * BUNCHED[:-1])  # each span's own
ROWS_AT_ONCE = 16  # so that their distances to the bones stay in the processor's cache
SAG, DEEPEST_SAG = 0.08, 4.0  # of the free span's length; m


@dataclass(slots=True)
class Cable:
    tail: Point = (0.0, 0.0, 0.0)  # the free end
    shot: float = 0.0  # 0 to 1, as the harpoon flies
    slack: float = 0.0  # 0 taut to 1 hanging
    drop: float = 0.0  # 0 to 1, as a lost cable falls to the snow


class CableRows(NamedTuple):
    """The fields of a `Cable` for n ticks, and the strain on its wound part."""

    tail: Array
    shot: Array
    slack: Array
    drop: Array
    cinch: Array  # 0 loosely wound to 1 snapped taut
    shudder: Array  # m by which the middle of a strand is off its line


def contact_point(walker: Walker, side: int, contact: int) -> Point:
    """In the walker frame, the middle of the leg where the cable first touches it at that contact."""
    shin = walker.shapes()[WINDING[side][contact % 4]]
    x, y, z = shin.start + shin.axis * LAID.item(contact)
    return x, y, z


def wind(walker: Walker, wraps: int, tail: Point) -> int:
    """Return `wraps`, the number of legs touched (signed by side), counting the next leg if the cable has met it."""
    side, count = (1 if wraps > 0 else -1), abs(wraps)
    last = contact_point(walker, side, count - 1)
    edge, pull = between(last, contact_point(walker, side, count)), between(last, between(walker.origin, tail))
    inside = side * (edge[0] * pull[1] - edge[1] * pull[0]) / (edge[0] ** 2 + edge[1] ** 2) ** 0.5
    if inside < -(walker.build.leg_radius + STAND_OFF):
        return wraps
    return side * (count + 1 if count < MOST_CONTACTS else count - 3)


def strand_points(build: WalkerBuild, joints: Array, wraps: Array) -> Array:
    """Return the wound cable as n×K×3 points from the anchor. Points past the last leg touched repeat the last one."""
    return _clear_of_legs(build, joints, _wound(build, joints, wraps, None))


def cable_points(build: WalkerBuild, terrain: Terrain, joints: Array, wraps: Array, *fields: Array) -> Array:
    """n×K×3: the whole cable from the harpoon to the free end. `fields` are those of a `CableRows`."""
    cable = CableRows(*fields)
    tail = cable.tail[:, None]
    wound = tail + (_wound(build, joints, wraps, cable) - tail) * cable.shot[:, None, None]
    fraction = np.linspace(0, 1, SPAN_POINTS + 1)[1:]
    pull = tail - wound[:, -1:]
    span = wound[:, -1:] + pull * fraction[:, None]
    span[..., 2] -= cable.slack[:, None] * np.minimum(SAG * lengths(pull), DEEPEST_SAG) * 4 * fraction * (1 - fraction)
    points = np.concatenate([wound, span], axis=1)
    snow = terrain.heights(points[..., 0], points[..., 1]) + STAND_OFF
    points[..., 2] = snow + np.maximum(points[..., 2] - snow, 0.0) * (1 - cable.drop[:, None] ** 2)
    return _clear_of_legs(build, joints, points)


def _wound(build: WalkerBuild, joints: Array, wraps: Array, cable: CableRows | None) -> Array:
    rows, contacts = np.arange(len(wraps))[:, None], np.arange(MOST_CONTACTS + 1)
    side, last = np.where(wraps < 0, -1, 1)[:, None], np.maximum(np.abs(wraps) - 1, 0)[:, None]
    touched = np.where(side > 0, np.take(WINDING[1], contacts % 4), np.take(WINDING[-1], contacts % 4))
    pins = knee_axes(joints)
    legs, across = joints[rows, touched], normalized(pins.sum(axis=1, keepdims=True) * (1, 0, 1)) * side[..., None]

    def heading_of(vectors: Array, nominal: Array) -> Array:
        """In radians, as if the walker stood and the winding were anticlockwise, and unwrapped to near `nominal`."""
        heading = np.arctan2(vectors[..., 1], (vectors * across).sum(axis=-1))
        return nominal + (heading - nominal + np.pi) % (2 * np.pi) - np.pi

    ridden = np.ones((len(wraps), 1))
    if cable is not None:
        round_legs = cable.tail[:, None] - joints[:, :, KNEE].mean(axis=1, keepdims=True)
        since = heading_of(round_legs, (last + 0.5) * np.pi / 2) / (np.pi / 2) - contacts
        ridden = smoothstep(np.clip(since / RIDING, 0.0, 1.0)) * (1 - SNATCH)
        ridden += (1 - ridden) * cable.cinch[:, None]
    shins = legs[:, :, KNEE] - legs[:, :, FOOT]
    centres = legs[:, :, FOOT] + shins * (LAID + (BUNCHED - LAID) * ridden)[..., None]
    radius = (build.leg_radius + STAND_OFF) / np.cos(np.pi / 3 / (ARC_POINTS - 1))  # chords stay outside too

    leaving = heading_of(np.diff(centres, axis=1), contacts[1:] * np.pi / 2)
    arriving = np.concatenate([leaving[:, :1] - np.pi / 2, leaving[:, :-1]], axis=1)
    if cable is not None:
        pull = cable.tail[:, None] - centres[rows, last]
        tangent = heading_of(pull, (last + 0.5) * np.pi / 2) + np.arcsin(np.minimum(radius / lengths(pull), 1.0))
        leaving[rows, last] = np.clip(tangent, arriving[rows, last], leaving[rows, last])
    angles = (arriving[..., None] + (leaving - arriving)[..., None] * np.linspace(0, 1, ARC_POINTS))[..., None]

    # Each ring lies square to its shin, so it still fits when the leg swings, kneels or lies on its side.
    right = pins[rows, touched[:, :-1]]
    forward = normalized(cross(shins[:, :-1], right))
    outward = np.sin(angles) * (right * side[..., None])[:, :, None] - np.cos(angles) * forward[:, :, None]
    arcs = centres[:, :-1, None] + radius * outward
    turns = np.concatenate([arcs, _hanging(build, arcs, legs, cable)], axis=2)
    points = turns.reshape(len(wraps), MOST_CONTACTS * TURN_POINTS, 3)
    return points[rows, np.minimum(np.arange(points.shape[1]), last * TURN_POINTS + ARC_POINTS - 1)]


def _hanging(build: WalkerBuild, arcs: Array, legs: Array, cable: CableRows | None) -> Array:
    """Return the points between each arc and the next. They sag as a shin drops, but never below the feet."""
    start = arcs[:, :, -1:]
    way = np.roll(arcs[:, :, :1], -1, axis=1) - start
    points = start + way * HANG_FRACTIONS[:, None]
    down = np.minimum(1 - (legs[:, :, KNEE, 2] - legs[:, :, FOOT, 2]) / build.bone, 1.0)
    span = lengths(way[:, :, 0, :2])
    sag = FALLEN_HANG * np.minimum(down[:, :-1], down[:, 1:]) ** 2 * LOOSENESS * span
    if cable is not None:
        sag += LOOSE_HANG * (1 - cable.cinch[:, None]) * LOOSENESS * span
        sag += cable.shudder[:, None] * np.cos(np.pi * (np.arange(MOST_CONTACTS) // 4)) * span / (2 * build.hip_reach)
    floor = legs[:, :4, FOOT, 2].min(axis=1)[:, None, None] + 3 * STAND_OFF
    sagging = points[..., 2] - sag[..., None] * 4 * HANG_FRACTIONS * (1 - HANG_FRACTIONS)
    points[..., 2] = np.maximum(sagging, np.minimum(points[..., 2], floor))
    return points


def _clear_of_legs(build: WalkerBuild, joints: Array, points: Array) -> Array:
    """Each piece is lifted off a leg that it runs through, and then each point."""
    for start in range(0, len(points), ROWS_AT_ONCE):
        legs, some = joints[start : start + ROWS_AT_ONCE], points[start : start + ROWS_AT_ONCE]
        middles = (some[:, 1:] + some[:, :-1]) / 2
        lift = _pushed_out(build, legs, middles.copy()) - middles
        some[:, 1:] += lift
        some[:, :-1] += lift
        _pushed_out(build, legs, some)
    return points


def _pushed_out(build: WalkerBuild, joints: Array, points: Array) -> Array:
    """Push each point inside a leg out to its surface, and repeat if that puts it inside the next bone."""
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
