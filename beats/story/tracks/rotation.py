"""Turning from one attitude to the next about a single axis, the short way."""

import numpy as np

from beats.arrays import Array
from beats.errors import authoring_error
from beats.story.tracks.track import Track


class Rotation(Track):
    """Keys and values are Panda3D's heading, pitch and roll, in degrees.

    Rotation({0: (350, 0, 0), 1: (10, 0, 0)}).at(0.5)  # (0, 0, 0), where a Track gives (180, 0, 0)
    """

    def _fit(self, times: Array, values: Array, following: Array) -> Array:
        """Each move is an arc of a great circle: its first quaternion, the one a quarter-circle on, and its angle."""
        if self._value_shape[-1:] != (3,):
            raise authoring_error(
                "A rotation's values are heading, pitch and roll.", "Rotation({0: (0, 0, 0), 1: (90, 0, 0)})"
            )
        start = _quaternion(values.reshape(len(times), -1, 3))
        cosine = (start * start[following]).sum(axis=-1, keepdims=True)
        across = (start[following] - start * cosine) * np.where(cosine < 0, -1, 1)
        sine = np.linalg.norm(across, axis=-1, keepdims=True)
        angle = np.broadcast_to(np.arctan2(sine, np.abs(cosine)), start.shape)
        return np.array([start, across / np.where(sine > 0, sine, 1), angle])

    def _blend(self, terms: Array, share: Array) -> Array:
        start, across, angle = terms
        turned = angle * share[..., None]
        return _hpr(start * np.cos(turned) + across * np.sin(turned))


def _quaternion(hpr: Array) -> Array:
    """As (w + x, z + y, w − x, z − y) / √2. That is as good for blending, and its angles can be read even at a pole."""
    heading, pitch, roll = np.moveaxis(np.radians(hpr) / 2, -1, 0)
    up, down = np.sin(pitch + np.pi / 4), np.cos(pitch + np.pi / 4)
    plus, minus = heading + roll, heading - roll
    return np.stack([up * np.cos(plus), up * np.sin(plus), down * np.cos(minus), down * np.sin(minus)], axis=-1)


def _hpr(quaternion: Array) -> Array:
    a, b, c, d = np.moveaxis(quaternion, -1, 0)
    plus, minus = np.arctan2(b, a), np.arctan2(d, c)
    pitch = 2 * np.arctan2(np.hypot(a, b), np.hypot(c, d)) - np.pi / 2
    return (np.degrees(np.stack([plus + minus, pitch, plus - minus], axis=-1)) + 180) % 360 - 180
