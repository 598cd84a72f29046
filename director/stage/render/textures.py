"""Textures made from arrays, and the noise that most of them start from."""

from functools import cache

import numpy as np
from panda3d.core import GeomEnums, SamplerState, Texture

from beats.arrays import Array


def texture_of(*channels: Array | float, repeat: bool = True) -> Texture:
    """Make a texture from up to four channels (red, green, blue, alpha) of 0 to 1, each indexed by [v, u]."""
    red, green, blue, alpha = np.broadcast_arrays(*channels, *[1.0] * (4 - len(channels)))
    texels = (np.clip(np.stack([blue, green, red, alpha], axis=-1), 0, 1) * 255 + 0.5).astype(np.uint8)
    texture = Texture()
    texture.setup_2d_texture(red.shape[1], red.shape[0], Texture.T_unsigned_byte, Texture.F_rgba8)
    texture.set_ram_image(texels.tobytes())
    texture.set_minfilter(SamplerState.FT_linear_mipmap_nearest)
    texture.wrap_u = texture.wrap_v = SamplerState.WM_repeat if repeat else SamplerState.WM_clamp
    return texture


def noise(
    size: int, seed: int, largest: float, smallest: float = 2.0, roughness: float = 1.0, stretch: float = 1.0
) -> Array:
    """Return a square of tiling noise with mean 0 and deviation 1. Its features are `smallest` to `largest` texels.

    A lower `roughness` is smoother. Features are `stretch` times as long along u.
    """
    along, across = np.fft.rfftfreq(size).astype(np.float32), np.fft.fftfreq(size).astype(np.float32)
    frequency = np.hypot(along[None] * stretch, across[:, None])
    weight = (frequency**2 + largest**-2) ** (-(1 + 1 / roughness) / 2) * np.exp(-((frequency * smallest) ** 2))
    weight *= 1 - np.exp(-((frequency * largest * 1.5) ** 2))
    real, imaginary = np.random.default_rng(seed).standard_normal((2, *weight.shape), np.float32)
    field = np.fft.irfft2((real + 1j * imaginary) * weight, (size, size))
    return field / field.std()


def slopes(height: Array) -> tuple[Array, Array]:
    """Return the change in height per texel along u and along v, wrapping at the edges."""
    along, across = ((np.roll(height, -1, axis) - np.roll(height, 1, axis)) / 2 for axis in (1, 0))
    return along, across


@cache
def clouds() -> Texture:
    """Return a texture of four kinds of soft noise, centred on 0.5: wisps, blotches, billows and grain."""
    wisps, blotches = noise(256, 1, 50, 2, 1.3, stretch=3.5), noise(256, 2, 70)
    return texture_of(*(0.5 + each / 6 for each in (wisps, blotches, noise(256, 3, 30, 4), noise(256, 4, 6))))


class Table:
    """Rows of floats that a shader reads with `texelFetch`, four at a time. It grows as needed."""

    def __init__(self) -> None:
        self.texture = Texture()
        self._reserve(1024)

    def write(self, rows: Array) -> None:
        data = np.ascontiguousarray(rows, np.float32).tobytes()
        if len(data) > self._capacity:
            self._reserve(2 * len(data))
        memoryview(self.texture.modify_ram_image())[: len(data)] = data  # type: ignore[arg-type]

    def _reserve(self, size: int) -> None:
        self._capacity = size
        self.texture.setup_buffer_texture(size // 16, Texture.T_float, Texture.F_rgba32, GeomEnums.UH_dynamic)
