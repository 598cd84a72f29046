"""The scene's textures, all from seeded noise."""

from functools import cache

import numpy as np
from panda3d.core import Texture

from beats.arrays import Array
from director.stage.render.textures import noise, slopes, texture_of

SIDE, COURSE = 512, 64  # texels, of a texture and of one row of panels


@cache
def plating() -> Texture:
    """Riveted panels of several sizes, with grime in the seams, rust that runs along u, and chipped paint."""
    random, (v, u) = np.random.default_rng(1), np.mgrid[:SIDE, :SIDE]
    course, across = np.divmod(v, COURSE)
    length = np.array([128, 256, 128, 64, 256, 128, 256, 128])[course]
    panel, along = np.divmod((u + course * 83) % SIDE, length)
    to_end = np.minimum(along, length - along)
    to_seam = np.minimum(to_end, np.minimum(across, COURSE - across))
    tone, rustiness = random.uniform(-1, 1, (2, SIDE // COURSE, 8))[:, course, panel]
    rivet = np.minimum(np.hypot(to_end - 6, across % 8 - 4), np.hypot(across - 6, along % 16 - 8))
    streaks, blotches = noise(SIDE, 2, 14, 1.5, stretch=14), noise(SIDE, 3, 150, 2, 1.25)
    shade = 0.52 + 0.07 * tone - 0.24 * (to_seam < 1) - 0.09 * np.exp(-to_seam / 7) + 0.07 * (to_seam == 2)
    shade += 0.2 * (rivet < 1.5) - 0.1 * ((rivet >= 1.5) & (rivet < 2.4)) + 0.04 * streaks + 0.045 * blotches
    rust = 0.38 + 0.11 * streaks - 0.1 * blotches + 0.08 * rustiness + 0.25 * np.exp(-along / 30)
    chips = np.clip(noise(SIDE, 9, 22, 1.5, 2) + 0.5 * blotches + 1.3 * np.exp(-to_seam / 4) - 2.5, 0, 0.4) * 2.5
    return texture_of(shade, rust, 0.5 + blotches / 7 + streaks / 16, 1 - chips)


@cache
def churned() -> Texture:
    """Broken snow, as a `Material` reads it."""
    clods = noise(SIDE // 2, 16, 40, 5, 1.4)
    return texture_of(0.52 + np.abs(clods) * 0.07 - 0.05, 0.0, 0.5)


@cache
def drifts() -> Texture:
    """Make a texture of wind-cut snow, with the sun along +u: its tilt to the sun, shadows, bare ice and grain."""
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
    """Return mountain heights from 0 to 1, and a texture of their slopes and rock."""
    height, weight = np.zeros((SIDE, SIDE)), np.ones((SIDE, SIDE))
    for octave, size in enumerate((260, 100, 44, 19, 8)):
        ridge = np.exp(-np.abs(noise(SIDE, 10 + octave, size, size / 2.6, 0.8)))
        height += ridge * weight * 0.42**octave
        weight = np.clip(weight * (0.45 + ridge), 0, 1)
    height = (height - height.min()) / np.ptp(height)
    along, across = slopes(height)
    return height, texture_of(0.5 - along * 14, 0.5 - across * 14, 0.5 + noise(SIDE, 15, 14, 1.5, 2) / 6)


def _shadow(height: Array, sun_slope: float) -> Array:
    """Return, from 0 to 1, how far each texel lies below the sun's line over the texels beyond it along u."""
    blocked = np.max([np.roll(height, -step, 1) - sun_slope * step for step in (1, 2, 3, 5, 8, 12)], axis=0)
    return np.clip((blocked - height) * 2.5 + 0.2, 0, 1)
