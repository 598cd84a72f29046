"""How a channel is interpolated between ticks."""

from collections.abc import Mapping
from typing import Literal, get_args

import numpy as np

from beats.arrays import Array
from beats.errors import UnknownNameError
from beats.rotations import slerp, slerp_hpr

Blend = Literal["linear", "rotation", "quaternion", "angle", "hold"]
SMALL_TURN = 5.0  # degrees; under this, turning each angle by itself is within 0.1° of the true turn


def checked_blends(blends: Mapping[str, Blend] | None) -> dict[str, Blend]:
    for blend in (blends or {}).values():
        if blend not in get_args(Blend):
            raise UnknownNameError.among(get_args(Blend), "blend", str(blend))
    return dict(blends or {})


def blend_of(channel: str, declared: Mapping[str, Blend]) -> Blend:
    if channel in declared:
        return declared[channel]
    return "rotation" if channel.endswith("hpr") else "quaternion" if channel.endswith("quat") else "linear"


def interpolate(blend: Blend, start: Array, end: Array, t: float) -> Array:
    change = end - start
    if blend == "linear":
        return start + change * t
    if blend == "hold":
        return start
    if blend == "quaternion":
        return slerp(start, end, t).astype(start.dtype) if start.shape[-1:] == (4,) else start + change * t
    change = (change + 180) % 360 - 180
    turned = start + change * t
    if blend == "angle" or start.shape[-1:] != (3,) or not np.abs(change).max(initial=0) > SMALL_TURN:
        return turned
    is_about_one_axis = (np.count_nonzero(change, axis=-1) < 2)[..., None]
    return np.where(is_about_one_axis, turned, slerp_hpr(start, end, t)).astype(start.dtype)
