"""A track: values at key times, and the way between them. It has no memory, so any time can be read at once."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from beats.arrays import Array
from beats.errors import authoring_error
from beats.story.tracks.easing import Ease, easing_of

Keys = Mapping[Any, Any]  # a time to a number, a vector or an array
FORM = "Track({0: (0, 0, 9), 0.5: (0, 4, 2), 1: (0, 5, 0)}), or a list of such mappings for a crowd"


class Track:
    """Straight moves from key to key. It holds its first value before them and its last after, unless it `loop`s.

    Track({0: 10, 1: 20}, ease="in_out").at(0.25)  # 11.56
    Track([{0: here, 1: there}, {0.2: near, 0.7: far}]).at(0.5)  # a crowd: one row for each actor

    `ease` is a name or a function of an array, or a list of those with one for each move.
    """

    def __init__(
        self, keys: Keys | Sequence[Keys], *, ease: Ease | Sequence[Ease] = "linear", loop: bool = False
    ) -> None:
        times, values, counts = _flattened(keys)
        last = np.cumsum(counts) - 1
        first = last - counts + 1
        crowd = () if isinstance(keys, Mapping) else (len(counts),)
        self.loop = loop
        self.end = float(times.max())
        self._value_shape = values.shape[1:]
        self._starts, self._ends = times[first].reshape(crowd), times[last].reshape(crowd)

        # The actors' keys lie end to end on one line of time, so that one search finds every actor's move.
        offsets = np.arange(len(counts)) * 2 * (np.abs(times).max() + 1)
        self._offsets = offsets.reshape(crowd)
        self._line = times + np.repeat(offsets, counts)
        self._numbers = np.arange(len(times), dtype=float)

        # Each key begins a move. An actor's last is a move to itself, so a track ends exactly on its value.
        following = np.arange(1, len(times) + 1)
        following[last] = last
        self._eases, self._ease_of_move = _eases_by_move(ease, counts)
        self._moves = self._fit(times, values.reshape(len(times), -1), following)

    def at(self, time: ArrayLike) -> Any:
        """The value at `time`. An array of times gives a value for each, and broadcasts against a crowd."""
        when = np.asarray(time, float)
        if self.loop:
            when = self._starts + (when - self._starts) % np.maximum(self._ends - self._starts, np.finfo(float).tiny)
        if np.count_nonzero(np.isnan(when)):
            raise authoring_error(f"A track cannot be read at {time!r}.", "track.at(0.5)")
        on_line = np.minimum(np.maximum(when, self._starts), self._ends) + self._offsets
        number = np.interp(on_line.ravel(), self._line, self._numbers)
        move = number.astype(np.intp)
        values = self._blend(self._moves.take(move, axis=1), self._eased(number - move, move)[:, None])
        return values.reshape(on_line.shape + self._value_shape)[()]

    def _fit(self, times: Array, values: Array, following: Array) -> Array:
        """What `_blend` needs of each move, as terms × moves × components: here, a polynomial's coefficients."""
        return np.array([values, values[following] - values])

    def _blend(self, terms: Array, share: Array) -> Array:
        total, share = terms[-1], share.repeat(terms.shape[-1], axis=1)  # numpy is slow to broadcast along a short axis
        for term in terms[-2::-1]:
            total = total * share + term
        return total

    def _eased(self, share: Array, move: Array) -> Array:
        eased = self._eases[0](share)
        for index in range(1, len(self._eases)):
            eased = np.where(self._ease_of_move[move] == index, self._eases[index](share), eased)
        return eased


def _flattened(keys: Keys | Sequence[Keys]) -> tuple[Array, Array, Array]:
    """Every actor's times in order, their values, and how many each actor has."""
    actors = [keys] if isinstance(keys, Mapping) or not isinstance(keys, Sequence) else keys
    if not actors or not all(isinstance(each, Mapping) and each for each in actors):
        raise authoring_error("A track maps one or more times to values.", FORM)
    try:
        ordered = [sorted(each) for each in actors]
        times = np.array([time for each in ordered for time in each], float)
        values = np.array([each[time] for each, order in zip(actors, ordered, strict=True) for time in order], float)
    except (TypeError, ValueError):
        raise authoring_error(
            "A track's times are numbers, and its values numbers or vectors of one size.", FORM
        ) from None
    if times.ndim != 1 or not values.size or not (np.isfinite(times).all() and np.isfinite(values).all()):
        raise authoring_error("A track's times and values must be finite numbers.", FORM)
    return times, values, np.array([len(each) for each in actors])


def _eases_by_move(ease: Ease | Sequence[Ease], counts: Array) -> tuple[list[Any], Array]:
    """The easings in use, and which of them each move has."""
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
