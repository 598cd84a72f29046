"""The scene's textures, all from seeded noise."""

from functools import cache

import numpy as np
from panda3d.core import Texture

from beats.arrays import Array
from director.stage.render.textures import noise, slopes, texture_of

SIDE = 512  # texels


@cache
def plating() -> Texture:
    """Riveted panels in courses, with stains that run along u."""
    v, u = np.mgrid[:SIDE, :SIDE]
    course = v // 128
    along, across = (u + course * 96) % 256, v % 128
    to_seam = np.minimum(np.minimum(along, 256 - along), np.minimum(across, 128 - across))
    panel = np.random.default_rng(1).uniform(-0.06, 0.06, (4, 2))[course, (u + course * 96) // 256 % 2]
    rivet = np.hypot(np.minimum(along, 256 - along) - 13, across % 32 - 16)
    shade = 0.5 + panel - 0.36 * (to_seam < 3) - 0.11 * np.exp(-to_seam / 9) + 0.16 * ((to_seam >= 3) & (to_seam < 6))
    shade += 0.35 * (rivet < 4) - 0.2 * ((rivet >= 4) & (rivet < 6))
    streaks, blotches = noise(SIDE, 2, 24, 2, stretch=9), noise(SIDE, 3, 170, 2, 1.1)
    return texture_of(
        shade + 0.035 * streaks + 0.02 * blotches, 0.5 + 0.1 * streaks + 0.08 * blotches, 0.5 + blotches / 6
    )


@cache
def drifts() -> Texture:
    """Wind-cut snow, with the sun along +u: its tilt to the sun, the shadows that it casts, bare ice, and grain."""
    swell, carving = noise(SIDE, 4, 130, 30, 0.7, stretch=0.6), noise(SIDE, 5, 36, 4, 0.9, stretch=0.5)
    ridges = -np.sqrt((swell + 0.05 * carving) ** 2 + 0.002)
    scoured = np.clip(0.25 + 0.5 * noise(SIDE, 6, 150, 40), 0.03, 1)
    height = 3.0 * ridges + scoured * (0.2 * np.tanh((carving + 0.5 * swell) * 5) + 0.25 * carving)
    tilt, shadow = -slopes(height)[0], _shadow(height, 0.24)
    grain = np.random.default_rng(7).random((SIDE, SIDE))
    return texture_of(
        0.5 + tilt * 0.9, 1 - shadow, 0.5 + noise(SIDE, 8, 90, 3, 1.1, stretch=0.5) / 7 - height / 40, grain
    )


@cache
def crags() -> tuple[Array, Texture]:
    """Mountain heights from 0 to 1, and their slopes and rock."""
    height, weight = np.zeros((SIDE, SIDE)), np.ones((SIDE, SIDE))
    for octave, size in enumerate((260, 100, 44, 19, 8)):
        ridge = np.exp(-np.abs(noise(SIDE, 10 + octave, size, size / 2.6, 0.8)))
        height += ridge * weight * 0.42**octave
        weight = np.clip(weight * (0.45 + ridge), 0, 1)
    height = (height - height.min()) / np.ptp(height)
    along, across = slopes(height)
    return height, texture_of(0.5 - along * 14, 0.5 - across * 14, 0.5 + noise(SIDE, 15, 14, 1.5, 2) / 6)


def _shadow(height: Array, sun_slope: float) -> Array:
    """0 to 1: how far each texel lies under the line from the sun over the texels beyond it along u."""
    blocked = np.max([np.roll(height, -step, 1) - sun_slope * step for step in (1, 2, 3, 5, 8, 12)], axis=0)
    return np.clip((blocked - height) * 2.5 + 0.2, 0, 1)
