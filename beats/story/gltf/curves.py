"""Turns glTF's step, linear and cubic spline samplers into keyframes that a `Track` interpolates."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from panda3d.core import LQuaterniond

from beats.arrays import Array
from beats.story.gltf.document import Document
from beats.story.tracks.rotation import Rotation
from beats.story.tracks.track import Track

SAMPLE_RATE = 120  # a second, for cubic splines. Keys made at 24, 30 or 60 frames a second fall on these samples
LONGEST_ANIMATION = 3600.0  # s
STEP_LEAD = 2e-4  # s by which a step is early, because a file's 32-bit times may be a little late
PROPERTIES = {"translation": "pos", "rotation": "hpr", "scale": "scale", "weights": "weights"}


@dataclass(frozen=True)
class Curve:
    """Keyframes in seconds, in Panda3D's axes and degrees. `property` is `pos`, `hpr`, `scale`, `weights` or `fov`."""

    property: str
    times: Array
    values: Array

    def track(self, start: float = 0.0, seconds: float = 1.0) -> Track:
        """Return a track whose time is 0 at `start`, and 1 at `seconds` after that."""
        keys = dict(zip(((self.times - start) / seconds).tolist(), self.values.tolist(), strict=True))
        return Rotation(keys) if self.property == "hpr" else Track(keys)


Curves = dict[int, dict[str, Curve]]  # by node and property


def read_curves(document: Document, animation: dict[str, Any]) -> Curves:
    curves: Curves = {}
    for channel in animation["channels"]:
        for node, name in _targets(document, channel["target"]):
            curves.setdefault(node, {})[name] = _curve(document, animation["samplers"][channel["sampler"]], name)
    return curves


def end_of(curves: Curves) -> float:
    return max((float(curve.times[-1]) for by_property in curves.values() for curve in by_property.values()), default=0)


def _targets(document: Document, target: dict[str, Any]) -> list[tuple[int, str]]:
    """Return the nodes and properties that a channel moves. KHR_animation_pointer can name a camera's lens."""
    match target.get("extensions", {}).get("KHR_animation_pointer", {}).get("pointer", "").split("/"):
        case ["", "cameras", camera, "perspective", "yfov"]:
            return [(index, "fov") for index, node in enumerate(document.nodes) if node.get("camera") == int(camera)]
        case ["", "nodes", node, path] if path in PROPERTIES:
            return [(int(node), PROPERTIES[path])]
    return [(target["node"], PROPERTIES[target["path"]])] if "node" in target and target["path"] in PROPERTIES else []


def _curve(document: Document, sampler: dict[str, Any], name: str) -> Curve:
    times, values = (
        document.array(sampler["input"])[:, 0].astype(float),
        document.array(sampler["output"]).astype(float),
    )
    if not (len(times) and np.isfinite(values).all() and (np.diff(times) >= 0).all()):
        raise ValueError("an animation has keyframes that are out of order or not finite")
    if not np.abs(times).max() <= LONGEST_ANIMATION:
        raise ValueError(f"an animation is over the limit of {LONGEST_ANIMATION:.0f} seconds")
    match sampler.get("interpolation", "LINEAR"):
        case "LINEAR":
            values = values.reshape(len(times), -1)
        case "STEP":
            times, values = _stepped(times, values.reshape(len(times), -1))
        case "CUBICSPLINE":
            times, values = _sampled(times, values.reshape(len(times), 3, -1))
        case other:
            raise ValueError(f"{other!r} is not a kind of interpolation")
    if (values == values[0]).all():
        times, values = times[-1:], values[-1:]
    return Curve(name, times, _converted(name, values))


def _stepped(times: Array, values: Array) -> tuple[Array, Array]:
    """Each step becomes two keys close together. The last key stays, so that the animation keeps its length."""
    leads = np.minimum(STEP_LEAD, np.diff(times) / 3)
    steps = np.column_stack([times[1:] - 2 * leads, times[1:] - leads]).ravel()
    return np.concatenate([times[:1], steps, times[-1:]]), values.repeat(2, axis=0)


def _sampled(times: Array, terms: Array) -> tuple[Array, Array]:
    """Evaluate a cubic Hermite spline, whose `terms` are each key's incoming slope, value and outgoing slope."""
    arriving, values, leaving = terms.transpose(1, 0, 2)
    if len(times) == 1:
        return times, values
    grid = np.arange(np.ceil(times[0] * SAMPLE_RATE), times[-1] * SAMPLE_RATE) / SAMPLE_RATE
    samples = np.union1d(times, grid)
    key = np.minimum(times.searchsorted(samples, "right"), len(times) - 1) - 1
    span = np.maximum(np.diff(times), np.finfo(float).tiny)[key, None]
    t = (samples - times[key])[:, None] / span
    eased = values[key] + (values[key + 1] - values[key]) * t * t * (3 - 2 * t)
    return samples, eased + span * t * (1 - t) * (leaving[key] * (1 - t) - arriving[key + 1] * t)


def _converted(name: str, values: Array) -> Array:
    """glTF has Y up, quaternions and radians."""
    if name == "pos":
        return values[:, [0, 2, 1]] * (1, -1, 1)
    if name == "scale":
        return values[:, [0, 2, 1]]
    if name == "hpr":
        units = values / np.maximum(np.linalg.norm(values, axis=1, keepdims=True), np.finfo(float).tiny)
        return np.array([tuple(LQuaterniond(w, x, -z, y).get_hpr()) for x, y, z, w in units.tolist()])
    return np.degrees(values[:, 0]) if name == "fov" else values
