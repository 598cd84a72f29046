"""Rolling ground as a sum of a few waves: cheap in a tick, in numpy and in a shader alike."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from actors.geometry import Array

Wave = tuple[float, float, float, float]  # amplitude in m, radians a metre along x and along y, phase in radians


@dataclass(frozen=True)
class Terrain:
    """height = Σ amplitude · sin(kx·x + ky·y + phase). With no waves it is flat."""

    waves: tuple[Wave, ...] = ()

    @classmethod
    def rolling(cls, random: Random, swells: Iterable[tuple[float, float]]) -> "Terrain":
        """Make a terrain with one wave for each (amplitude, wavelength), each in its own direction."""
        waves, angle = [], random.uniform(0, math.tau)
        for amplitude, wavelength in swells:
            angle += random.uniform(0.8, 1.5)
            number = math.tau / wavelength
            waves.append((amplitude, number * math.cos(angle), number * math.sin(angle), random.uniform(0, math.tau)))
        return cls(tuple(waves))

    @property
    def highest(self) -> float:
        return sum(wave[0] for wave in self.waves)

    def height(self, x: float, y: float, sin: Callable[[Any], Any] = math.sin) -> float:
        height = 0.0 * x
        for amplitude, kx, ky, phase in self.waves:
            height = height + amplitude * sin(kx * x + ky * y + phase)
        return height

    def heights(self, x: Array, y: Array) -> Array:
        """Return `height` for many points at once."""
        return self.height(x, y, np.sin)  # type: ignore[arg-type, return-value]
