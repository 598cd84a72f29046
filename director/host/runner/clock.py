"""Holds the game's clocks and its chance, so that the same input gives the same game."""

import random
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from panda3d.core import ClockObject

from beats.clock import RATE, TICK
from director.host.patching import replace_method

EPOCH = 1_700_000_000.0  # s, what `time.time()` says at the first frame
CALL = 1e-6  # s that each reading of a clock seems to take, so that a loop which waits for one ends
FIRST_STEP = 1e-9  # s, the first frame's dt; no time has passed, but games divide by it
LONGEST_NAP = 0.05  # s; a sleep up to this long only limits the frame rate, and is skipped
ON_REAL_TIME = sys.stdlib_module_names | {"beats", "director", "media"}


class Clock:
    """Frame n is at n / 60 s, on Panda3D's clock and on those of `time`."""

    def __init__(self) -> None:
        self._clock = ClockObject.get_global_clock()
        self._clock.mode = ClockObject.M_slave
        self._now = 0.0
        self.show(0)
        self._hold_panda()
        for name, origin in {"time": EPOCH, "monotonic": 0.0, "perf_counter": 0.0}.items():
            self._hold(name, lambda origin=origin: origin + self._read())
            self._hold(f"{name}_ns", lambda origin=origin: round((origin + self._read()) * 1e9))
        self._hold("sleep", self._sleep)

    def show(self, tick: float) -> None:
        self._clock.set_frame_time(tick / RATE)
        self._clock.set_dt(TICK if tick else FIRST_STEP)

    def begin_frame(self, tick: int) -> None:
        self.show(tick)
        self._clock.set_frame_count(tick)
        self._now = max(self._now, tick / RATE)

    def _read(self) -> float:
        if threading.current_thread() is threading.main_thread():
            self._now += CALL
        return self._now

    def _sleep(self, seconds: float) -> None:
        if seconds > LONGEST_NAP or threading.current_thread() is not threading.main_thread():
            time.sleep(seconds)

    def _hold(self, name: str, held: Callable[..., Any]) -> None:
        setattr(time, name, _HeldForTheGame(getattr(time, name), held))

    def _hold_panda(self) -> None:
        readings = {
            "real_time": lambda _: self._read(),
            "long_time": lambda _: self._read(),
            "average_frame_rate": lambda _: float(RATE),
        }
        for name, held in readings.items():
            replace_method(ClockObject, f"get_{name}", self._for_global(getattr(ClockObject, f"get_{name}"), held))
            reader = self._for_global(vars(ClockObject)[name].__get__, held)
            replace_method(ClockObject, name, property(reader, lambda *_: None))
        setter = self._for_global(ClockObject.set_mode, lambda *_: None)
        replace_method(ClockObject, "set_mode", setter)
        replace_method(ClockObject, "mode", property(ClockObject.get_mode, setter))

    def _for_global(self, original: Any, held: Any) -> Any:
        return lambda clock, *given: (held if clock.this == self._clock.this else original)(clock, *given)


class _HeldForTheGame:
    """It is not a function, since one that is kept in a class would become a method, unlike the built-in."""

    def __init__(self, real: Callable[..., Any], held: Callable[..., Any]) -> None:
        self._real, self._held, self.__name__ = real, held, real.__name__

    def __call__(self, *arguments: Any) -> Any:
        caller = sys._getframe(1).f_globals.get("__name__", "")
        return (self._real if caller.partition(".")[0] in ON_REAL_TIME else self._held)(*arguments)


def hold_chance(seed: int) -> None:
    """Seed `random` and numpy. Generators that would take their seed from the system take it from `seed` too."""
    seeds = random.Random(f"seeds/{seed}")
    reseed, default_rng, reseed_numpy = random.Random.seed, np.random.default_rng, np.random.seed

    def given_or_next(given: Any) -> Any:
        return seeds.getrandbits(32) if given is None else given

    random.seed(seed)
    np.random.seed(seed % 2**32)
    patched: dict[tuple[Any, str], Any] = {
        (random.Random, "seed"): lambda self, a=None, version=2: reseed(self, given_or_next(a), version),
        (random, "seed"): lambda a=None, version=2: reseed(vars(random)["_inst"], given_or_next(a), version),
        (np.random, "seed"): lambda seed=None: reseed_numpy(given_or_next(seed)),
        (np.random, "default_rng"): lambda seed=None: default_rng(given_or_next(seed)),
    }
    for (owner, name), replacement in patched.items():
        setattr(owner, name, replacement)
