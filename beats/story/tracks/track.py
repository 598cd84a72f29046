"""A track interpolates between values at key times. It gives the same value however a time is reached."""

from __future__ import annotations

import copy
import math
from collections.abc import Mapping, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from beats.arrays import Array
from beats.errors import authoring_error
from beats.story.source import Source
from beats.story.tracks.easing import EASINGS, Ease, Easing, easing_of

Keys = Mapping[Any, Any]  # a time to a number, a vector or an array
FORM = "Track({0: (0, 0, 9), 0.5: (0, 4, 2), 1: (0, 5, 0)}), or a list of such mappings for a crowd"


class Track:
    """It moves straight from key to key, and holds its first and last values beyond them, unless it `loop`s.

    Track({0: 10, 1: 20}, ease="in_out").at(0.25)  # 11.56
    Track([{0: here, 1: there}, {0.2: near, 0.7: far}]).at(0.5)  # a crowd: one row for each actor

    `ease` is a name or a function of an array, or a list of those with one for each move.
    """

    def __init__(
        self, keys: Keys | Sequence[Keys], *, ease: Ease | Sequence[Ease] = "linear", loop: bool = False
    ) -> None:
        times, values, counts = _flattened(keys)
        self.keys, self.ease, self.loop = keys, ease, loop  # as the author wrote them
        self.source = Source.here()
        self.is_crowd = not isinstance(keys, Mapping)
        self.value_shape = values.shape[1:]
        self.end = float(times.max())
        self._times, self._values, self._counts = times, values, counts
        self._eases, self._ease_of_move = _eases_by_move(ease, counts)
        self._fitted: Array | None = None
        self._line: _Line | None = None
        self._move: tuple[float, float, list[list[float]], Easing] = (0.0, 0.0, [], abs)  # the last that was read

    @classmethod
    def stack(cls, tracks: Sequence[Track]) -> Track:
        """Join single tracks with one `stacking_key` into a crowd, so that one call reads them all."""
        crowd = copy.copy(tracks[0])
        crowd.is_crowd, crowd._line, crowd.end = True, None, max(each.end for each in tracks)
        crowd._times = np.concatenate([each._times for each in tracks])
        crowd._counts = np.array([len(each._times) for each in tracks])
        crowd._values, crowd._fitted = np.concatenate([each._values for each in tracks]), None
        numbers = {ease: None for each in tracks for ease in each._eases}
        crowd._eases = list(numbers)
        if len(numbers) > 1:
            renumbered = [np.take([*map(crowd._eases.index, each._eases)], each._ease_of_move) for each in tracks]
            crowd._ease_of_move = np.concatenate(renumbered)
        return crowd

    @property
    def stacking_key(self) -> object:
        """Tracks with equal keys can be stacked."""
        return type(self), self.loop, self.value_shape

    @property
    def _moves(self) -> Array:
        """It is fitted on first use, because a track that is played in a stack never needs a fit of its own."""
        if self._fitted is None:
            # Each key begins a move. An actor's last is a move to itself, so a track ends exactly on its value.
            following = np.arange(1, len(self._times) + 1)
            following[np.cumsum(self._counts) - 1] -= 1
            self._fitted = self._fit(self._times, self._values.reshape(len(self._times), -1), following)
        return self._fitted

    def at(self, time: ArrayLike) -> Any:
        """Return the value at `time`. An array of times gives a value for each, and broadcasts against a crowd."""
        line = self._line = self._line or _Line.of(self._times, self._counts, self.is_crowd)
        when = np.asarray(time, float)
        if self.loop:
            when = line.starts + (when - line.starts) % np.maximum(line.ends - line.starts, np.finfo(float).tiny)
        if np.count_nonzero(np.isnan(when)):
            raise authoring_error(f"A track cannot be read at {time!r}.", "track.at(0.5)")
        on_line = np.minimum(np.maximum(when, line.starts), line.ends) + line.offsets
        number = np.interp(on_line.ravel(), line.times, line.numbers)
        move = number.astype(np.intp)
        values = self._interpolate(self._moves.take(move, axis=1), self._eased(number - move, move)[:, None])
        return values.reshape(on_line.shape + self.value_shape)[()]

    def numbers_at(self, time: float) -> list[float]:
        """Return one actor's number or vector at `time` as floats. It is ten times quicker than `at`."""
        start, end, terms, ease = self._move
        if not start <= time < end:
            time = self._find_move(time)
            start, end, terms, ease = self._move
        return self._interpolate_one(terms, ease((time - start) / (end - start)))

    def plain_keys(self) -> Any:
        """Return the keys as lists of (time, value) pairs, with one such list for each actor of a crowd."""
        pairs = zip(self._times.tolist(), self._values.tolist(), strict=True)
        actors = [[list(pair) for pair in islice(pairs, count)] for count in self._counts.tolist()]
        return actors if self.is_crowd else actors[0]

    def __deepcopy__(self, memo: object) -> Track:
        return self  # a track never changes

    def _find_move(self, time: float) -> float:
        """Make `_move` the one that holds `time`, and return that time within the keys."""
        times, first = self._times, self._times.item(0)
        time = first + (time - first) % (self.end - first) if self.loop and self.end > first else max(time, first)
        start, end, _, _ = self._move
        if not start <= time < end:
            move = int(times.searchsorted(time, "right")) - 1
            end = times.item(move + 1) if time < self.end else math.inf
            ease = self._eases[self._ease_of_move[move]]
            on_floats = ease if ease in EASINGS.values() else lambda t: float(ease(np.array([t]))[0])
            terms = self._moves[:, move].reshape(len(self._moves), -1).tolist()
            self._move = times.item(move), end, terms, on_floats
        return time

    def _fit(self, times: Array, values: Array, following: Array) -> Array:
        """Return what interpolation needs, as terms × moves × components: here, a polynomial's coefficients."""
        return np.array([values, values[following] - values])

    def _interpolate(self, terms: Array, t: Array) -> Array:
        total, t = terms[-1], t.repeat(terms.shape[-1], axis=1)  # numpy is slow to broadcast along a short axis
        for term in terms[-2::-1]:
            total = total * t + term
        return total

    def _interpolate_one(self, terms: list[list[float]], t: float) -> list[float]:
        total = terms[-1]
        for term in terms[-2::-1]:
            total = [higher * t + lower for higher, lower in zip(total, term)]  # noqa: B905, as strict= is slow
        return total

    def _eased(self, t: Array, move: Array) -> Array:
        eased = self._eases[0](t)
        for index in range(1, len(self._eases)):
            eased = np.where(self._ease_of_move[move] == index, self._eases[index](t), eased)
        return eased


class _Line(NamedTuple):
    """The actors' keys laid end to end on one line of time, so that one search finds every actor's move."""

    times: Array
    numbers: Array
    starts: Array
    ends: Array
    offsets: Array

    @classmethod
    def of(cls, times: Array, counts: Array, is_crowd: bool) -> _Line:
        last, shape = np.cumsum(counts) - 1, (len(counts),) if is_crowd else ()
        offsets = np.arange(len(counts)) * 2 * (np.abs(times).max() + 1)
        by_actor = (each.reshape(shape) for each in (times[last - counts + 1], times[last], offsets))
        return cls(times + np.repeat(offsets, counts), np.arange(len(times), dtype=float), *by_actor)


def _flattened(keys: Keys | Sequence[Keys]) -> tuple[Array, Array, Array]:
    """Return every actor's times in order, their values, and how many each actor has."""
    actors = [keys] if isinstance(keys, Mapping) or not isinstance(keys, Sequence) else keys
    if not actors or not all(isinstance(each, Mapping) and each for each in actors):
        raise authoring_error("A track maps one or more times to values.", FORM)
    try:
        ordered = [sorted(each) for each in actors]
        times = np.array([*chain.from_iterable(ordered)], float)
        values = np.array([each[time] for each, order in zip(actors, ordered, strict=True) for time in order], float)
    except (TypeError, ValueError):
        raise authoring_error(
            "A track's times are numbers, and its values numbers or vectors of one size.", FORM
        ) from None
    if times.ndim != 1 or not values.size or not (np.isfinite(times).all() and np.isfinite(values).all()):
        raise authoring_error("A track's times and values must be finite numbers.", FORM)
    return times, values, np.array([len(each) for each in actors])


def _eases_by_move(ease: Ease | Sequence[Ease], counts: Array) -> tuple[list[Any], Array]:
    """Return the easings in use, and which of them each move has."""
    if isinstance(ease, str) or not isinstance(ease, Sequence):
        return [easing_of(ease)], np.zeros(counts.sum(), np.int8)
    if not ease or (counts != len(ease) + 1).any():
        raise authoring_error(
            f"There are {len(ease)} easings for {counts[np.argmax(counts != len(ease) + 1)]} keys.",
            'one for each move: Track({0: 1, 0.5: 3, 1: 2}, ease=["in", "out"])',
        )
    easings = [easing_of(each) for each in (*ease, ease[-1])]
    distinct = list(dict.fromkeys(easings))
    return distinct, np.tile([distinct.index(each) for each in easings], len(counts))
