"""Plans a walk once, as its beat begins: a smooth curve through the marks, laid on the ground."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise

import numpy as np

from beats.story.characters.state import Point
from beats.story.tracks.spline import Spline

Route = list[list[float]]  # the metres along it of each sample, and then their x, y, z and heading
Cast = Callable[[Sequence[float], Sequence[float]], float | None]
SPACING, MOST_SAMPLES = 0.2, 400  # m between samples, unless there would be more than that many
SAME_PLACE = 1e-4  # m
HIGHEST_STEP, STEEPEST_SLOPE = 0.4, 1.5  # m, and metres up for each one along
FARTHEST_DROP = 1000.0  # m


def plan_route(marks: list[Point], short: float, is_sampled: bool) -> tuple[list[Point], list[float]]:
    """Return points along the way, which ends `short` metres before the last mark, and the heading at each."""
    kept = marks[:1]
    for mark in marks[1:]:
        if math.dist(mark[:2], kept[-1][:2]) > SAME_PLACE:
            kept.append(mark)
    along = _distances(kept)
    length = along[-1] - short
    if length <= SAME_PLACE:
        return kept[:1], []
    count = min(math.ceil(length / SPACING) + 1, MOST_SAMPLES) if is_sampled or len(kept) > 2 else 1
    if len(kept) == 2:
        (x, y, z), (a, b, c), reach = *kept, length / along[-1] / count
        points = [(x + (a - x) * t, y + (b - y) * t, z + (c - z) * t) for t in (n * reach for n in range(count + 1))]
        return points, [math.degrees(math.atan2(x - a, b - y))] * len(points)
    samples = np.union1d(
        np.linspace(0, length, count + 1).round(6), [round(each, 6) for each in along if each < length]
    )
    curve = Spline(dict(zip(along, kept, strict=True))).at(samples)
    across, ahead = np.gradient(curve[:, :2], samples, axis=0).T
    return list(map(tuple, curve.tolist())), np.degrees(np.unwrap(np.arctan2(-across, ahead))).tolist()


def follow_ground(points: list[Point], cast: Cast, feet: float) -> list[Point]:
    """Feel for the ground a step at a time, so that a roof or a bridge overhead is not taken for it."""
    grounded, level = [], points[0][2] + feet
    for (x, y, _), before in zip(points, [points[0], *points], strict=False):
        top = level + max(HIGHEST_STEP, STEEPEST_SLOPE * math.dist((x, y), before[:2]))
        if (fraction := cast((x, y, top), (x, y, top - FARTHEST_DROP))) is not None:
            level = top - fraction * FARTHEST_DROP
        grounded.append((x, y, level - feet))
    return grounded


def as_route(points: list[Point], headings: list[float]) -> Route:
    return [_distances(points), *map(list, zip(*points, strict=True)), headings]


def place_on(route: Route, metres: float) -> tuple[float, float, float, float]:
    along, xs, ys, zs, headings = route
    after = bisect_right(along, metres, 1, len(along) - 1)
    before = after - 1
    t = (metres - along[before]) / (along[after] - along[before] or 1.0)
    s = 1 - t
    x, y, z = xs[before] * s + xs[after] * t, ys[before] * s + ys[after] * t, zs[before] * s + zs[after] * t
    return x, y, z, headings[before] * s + headings[after] * t


def _distances(points: list[Point]) -> list[float]:
    return [0.0, *accumulate(math.dist(a[:2], b[:2]) for a, b in pairwise(points))]
