"""Measures flight paths, which are arrays of one point per step, and finds a path that joins two states."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from actors.geometry import Array, Point, lengths
from actors.terrain import Terrain

SAMPLES = 36  # points at which a candidate is measured
ROUNDS, CANDIDATES, ELITE = 4, 160, 12
BREACH_COST, DASH_COST = 1000.0, 9.0


class Loads(NamedTuple):
    """The loads on a craft at each point of a path, except the first and the last."""

    speed: Array  # m/s
    lateral: Array  # m/s², square to the path
    total: Array  # m/s²


def loads(points: Array, dt: float) -> Loads:
    """Return the loads on a craft that flies through `points`, one every `dt` seconds."""
    steps = np.diff(points.astype(np.float64), axis=0) / dt
    return _loads((steps[1:] + steps[:-1]) / 2, (steps[1:] - steps[:-1]) / dt)


def running_mean(values: Array, width: int) -> Array:
    """Return the mean of every `width` consecutive values."""
    sums = np.concatenate([[0.0], np.cumsum(values)])
    return (sums[width:] - sums[:-width]) / width


def rate_swing(points: Array, width: int) -> float:
    """Return the fraction by which the angular rate about the origin varies from its mean over `width` (even) steps."""
    rate = np.abs(np.diff(np.unwrap(np.arctan2(points[:, 1], points[:, 0]).astype(np.float64))))
    against_trend = rate[width // 2 : 1 - width // 2] / running_mean(rate, width)
    return float(np.sqrt(2) * against_trend.std())  # the amplitude of a sine with that spread


def blurred(values: Array, sigma: float) -> Array:
    """Apply a Gaussian blur along the first axis. The ends are point-reflected, so a straight line stays straight."""
    half = int(3 * sigma)
    kernel = np.exp(-0.5 * (np.arange(-half, half + 1) / sigma) ** 2)
    padded = np.concatenate([2 * values[0] - values[half:0:-1], values, 2 * values[-1] - values[-2 : -half - 2 : -1]])
    return np.lib.stride_tricks.sliding_window_view(padded, len(kernel), axis=0) @ (kernel / kernel.sum())


@dataclass(frozen=True)
class Limits:
    slowest: float  # m/s
    fastest: float  # m/s
    lateral: float  # m/s²
    total: float  # m/s²
    lowest: float  # m above the ground
    dash: float = 0.0  # m/s that it should reach on the way, if it can


class Pillar(NamedTuple):
    """An upright cylinder to avoid, which may drift along Y and may widen."""

    x: float
    y: float
    radius: float
    speed: float = 0.0  # m/s
    spread: float = 0.0  # m that the radius grows, within the first second
    top: float = math.inf  # m above the ground, over which a path may cross it


class Goal(NamedTuple):
    steps: int
    position: Point
    velocity: Point
    cost: float = 0.0  # how much less it is wanted than another


class Join(NamedTuple):
    goal: int  # the index of the goal chosen
    points: Array  # one a step, from the first step after the start to the goal
    breach: float  # 0 if it keeps every limit


def join(
    position: Point,
    velocity: Point,
    goals: Sequence[Goal],
    dt: float,
    limits: Limits,
    pillars: Sequence[Pillar],
    terrain: Terrain,
    seed: int,
) -> Join:
    """Return the gentlest curve found that reaches any one of `goals`, at that goal's time and velocity.

    A curve is a cubic between the two states, plus three bulges that change neither state. The search samples bulges at
    random, measures each curve, and samples again around the best.
    """
    random = np.random.Generator(np.random.PCG64(seed))
    seconds = np.array([goal.steps * dt for goal in goals])
    ends = np.array([(position, velocity, goal.position, goal.velocity) for goal in goals])
    ends[:, 1::2] *= seconds[:, None, None]
    costs = np.array([goal.cost for goal in goals])
    share = np.linspace(0.0, 1.0, SAMPLES)
    bases = [_basis(share, order) for order in range(3)]

    chosen = np.arange(max(CANDIDATES, len(goals))) % len(goals)
    spread = np.array([1.0, 1.0, 0.08]) * np.array([[0.5], [0.25], [0.12]]) * limits.slowest * seconds.mean()
    bulges = random.normal(size=(len(chosen), 3, 3)) * spread * (np.arange(len(chosen)) >= len(goals))[:, None, None]
    for _ in range(ROUNDS):
        weights, span = np.concatenate([ends[chosen], bulges], axis=1), seconds[chosen, None]
        curves, velocities, accelerations = (basis @ weights for basis in bases)
        load = _loads(velocities / span[..., None], accelerations / span[..., None] ** 2)
        breaches = _breaches(curves, share * span, load, limits, pillars, terrain)
        effort = (load.total**2).mean(axis=1) / limits.lateral**2
        effort += DASH_COST * np.maximum(limits.dash - load.speed.max(axis=1), 0.0) / limits.fastest
        best = np.argsort(BREACH_COST * breaches + effort + costs[chosen], kind="stable")[:ELITE]
        goal, winner, breach = int(chosen[best[0]]), weights[best[0]], float(breaches[best[0]])
        parents, spread = best[np.arange(CANDIDATES) % ELITE], spread * 0.55
        jitter = random.normal(size=(CANDIDATES, 3, 3)) * spread * (np.arange(CANDIDATES) >= ELITE)[:, None, None]
        chosen, bulges = chosen[parents], bulges[parents] + jitter
    return Join(goal, _basis(np.linspace(0.0, 1.0, goals[goal].steps + 1)[1:], 0) @ winner, breach)


# Rows are polynomials in the share of the time gone, lowest power first: Hermite's four, then the bulges.
_POLYNOMIALS = np.array(
    [
        [1, 0, -3, 2, 0, 0, 0],
        [0, 1, -2, 1, 0, 0, 0],
        [0, 0, 3, -2, 0, 0, 0],
        [0, 0, -1, 1, 0, 0, 0],
        [0, 0, 16, -32, 16, 0, 0],
        [0, 0, 56, -224, 280, -112, 0],
        [0, 0, 108, -648, 1404, -1296, 432],
    ],
    dtype=float,
)


def _basis(share: Array, order: int) -> Array:
    powers = np.arange(_POLYNOMIALS.shape[1])
    factors = np.prod([powers - step for step in range(order)], axis=0) if order else 1
    return (factors * share[:, None] ** np.maximum(powers - order, 0)) @ _POLYNOMIALS.T


def _loads(velocity: Array, acceleration: Array) -> Loads:
    speed, total = lengths(velocity), lengths(acceleration)
    along = np.einsum("...i,...i", velocity, acceleration) / np.maximum(speed, 1e-9)
    return Loads(speed, np.sqrt(np.maximum(total**2 - along**2, 0.0)), total)


def _breaches(
    curves: Array, times: Array, load: Loads, limits: Limits, pillars: Sequence[Pillar], terrain: Terrain
) -> Array:
    """Return, for each curve, the sum of the fractions by which it exceeds each limit."""
    x, y = curves[..., 0], curves[..., 1]
    height = curves[..., 2] - terrain.heights(x, y)
    worst = [
        1 - load.speed.min(axis=1) / limits.slowest,
        load.speed.max(axis=1) / limits.fastest - 1,
        load.lateral.max(axis=1) / limits.lateral - 1,
        load.total.max(axis=1) / limits.total - 1,
        (1 - height.min(axis=1) / limits.lowest) / 2,
    ]
    for pillar in pillars:
        apart = np.sqrt((x - pillar.x) ** 2 + (y - pillar.y - pillar.speed * times) ** 2)
        beside = apart / (pillar.radius + pillar.spread * np.minimum(times, 1.0))
        worst.append(2 * (1 - np.maximum(beside, height / pillar.top).min(axis=1)))
    return np.maximum(worst, 0.0).sum(axis=0)
