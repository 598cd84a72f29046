"""A host game moves its world once a frame, and a frame may cover several ticks. This spreads that motion over them."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from beats.clock import RATE, SLACK
from beats.takes.blending import blend_of, interpolate
from beats.takes.take import Log

LONGEST_FRAME = 0.26 * RATE  # ticks; across a longer gap nothing is known of the way that a value went
_EXACT = (bool, int, np.bool_, np.integer)


class HostMotion:
    """What changed between one frame's last tick and the next frame's first was the host's doing."""

    def __init__(self, log: Log) -> None:
        self.is_used = False  # a scene moves its world on every tick, and never begins a frame
        self._log = log
        self._last: dict[str, Any] = {}  # the values at the last tick
        self._moves: dict[str, tuple[Any, Any]] = {}  # from and to, of what the host moved in this frame
        self._from = self._to = -np.inf  # the times of the last two frames, in ticks
        self._jumps = 0

    def begin_frame(self, now: float, ticks_ahead: float, sample: Callable[[], Mapping[str, Any]]) -> None:
        self.is_used, self._moves = True, {}
        self._from, self._to = self._to, now
        has_jumped, self._jumps = len(self._log.jumps) != self._jumps, len(self._log.jumps)
        if has_jumped or not self._last or abs(ticks_ahead - 1) < SLACK or not 0 < now - self._from <= LONGEST_FRAME:
            return
        values = _copied(sample())
        changed = {name for name, value in values.items() if name in self._last and not _same(value, self._last[name])}
        for name in changed:
            if f"{name.partition('.')[0]}.cuts" not in changed and not _is_exact(self._last[name], values[name]):
                self._moves[name] = self._last[name], values[name]

    def at(self, tick: int, sample: Mapping[str, Any]) -> Mapping[str, Any]:
        self._last = values = _copied(sample) if sample else {}
        if not self._moves:
            return values
        t, spread = min((tick - self._from) / (self._to - self._from), 1.0), dict(values)
        for name, (start, end) in self._moves.items():
            # If it has changed again, the story is moving it.
            if name in values and _same(values[name], end) and np.shape(start) == np.shape(end):
                blend = blend_of(name, self._log.blends)
                if t < 1 - SLACK and blend != "hold":
                    spread[name] = interpolate(blend, np.array(start, float), np.array(end, float), t).tolist()
        return spread


def _copied(sample: Mapping[str, Any]) -> dict[str, Any]:
    """The game may change a vector or an array in place."""
    return {name: _copy(value) for name, value in sample.items()}


def _copy(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.copy()
    if not hasattr(value, "__len__") or isinstance(value, str):
        return value
    items = tuple(value)
    return np.array(items) if items and hasattr(items[0], "__len__") else items


def _same(one: Any, other: Any) -> bool:
    return np.array_equal(one, other) if isinstance(one, np.ndarray) or isinstance(other, np.ndarray) else one == other


def _is_exact(start: Any, end: Any) -> bool:
    """Say whether the values are counts, flags or not numbers at all, which have nothing in between."""
    return all(isinstance(each, _EXACT) or np.asarray(each).dtype.kind != "f" for each in (start, end))
