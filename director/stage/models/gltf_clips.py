"""Samples a glTF animation into the tables that Panda3D plays and blends."""

from __future__ import annotations

import numpy as np
from panda3d.core import (
    AnimBundle,
    AnimChannelMatrixXfmTable,
    AnimChannelScalarTable,
    AnimGroup,
    CPTA_float,
    PartBundle,
    PartGroup,
    PTA_float,
)

from beats.arrays import Array
from beats.story.gltf.curves import SAMPLE_RATE, Curve, Curves, end_of
from beats.story.gltf.document import Document

SKELETON, MORPHS = "<skeleton>", "morph"  # the names that Panda3D gives these groups
TABLES = {"pos": "xyz", "hpr": "hpr", "scale": "ijk"}
SAME = 1e-3  # metres, degrees or weight within which a clip ends as it began
MOST_SAMPLES = 100_000_000  # numbers in one clip


def morph_weights(document: Document, node: int) -> dict[str, float]:
    """Return the resting weight of each of a node's morph targets, by name."""
    fields = document.nodes[node]
    if "mesh" not in fields:
        return {}
    mesh = document.json["meshes"][fields["mesh"]]
    count = max(len(primitive.get("targets", ())) for primitive in mesh["primitives"])
    names = extras.get("targetNames", []) if isinstance(extras := mesh.get("extras"), dict) else []
    weights = fields.get("weights") or mesh.get("weights") or [0.0] * count
    return {names[index] if index < len(names) else str(index): weights[index] for index in range(count)}


def bake_clip(name: str, curves: Curves, document: Document, bundle: PartBundle) -> AnimBundle:
    """Make a clip with a channel for every joint and slider of `bundle`."""
    seconds = end_of(curves)
    steps = max(round(seconds * SAMPLE_RATE), 1)
    moving = [curve for by_property in curves.values() for curve in by_property.values() if len(curve.times) > 1]
    if steps * sum(curve.values[0].size for curve in moving) > MOST_SAMPLES:
        raise ValueError(f"the animation {name!r} is over the limit of {MOST_SAMPLES:,} samples")
    # Panda3D blends from the last frame to the first, so a cycle must not hold its first pose twice.
    frames = steps if all(map(_is_cycle, moving)) else steps + 1
    times, nodes = np.arange(frames) * (seconds / steps), {each: index for index, each in enumerate(document.names)}

    def sampled(node: int, key: str, resting: Array) -> Array:
        curve = curves.get(node, {}).get(key)
        if curve is None:
            return resting[None]
        return curve.values if len(curve.times) == 1 else curve.track().at(times)

    def add_joints(part: PartGroup, parent: AnimGroup) -> None:
        for joint in part.children:
            channel, node = AnimChannelMatrixXfmTable(parent, joint.name), nodes[joint.name]
            rest = document.rest(node)
            for key, letters in TABLES.items():
                for letter, column in zip(letters, sampled(node, key, np.array(getattr(rest, key))).T, strict=True):
                    channel.set_table(letter.encode(), _table(column))  # type: ignore[arg-type]
            add_joints(joint, channel)

    clip = AnimBundle(name, steps / seconds if seconds > 0 else SAMPLE_RATE, frames)
    add_joints(bundle.find_child(SKELETON), AnimGroup(clip, SKELETON))
    morphs = AnimGroup(clip, MORPHS)
    for mesh in bundle.find_child(MORPHS).children:
        group, weights = AnimGroup(morphs, mesh.name), morph_weights(document, nodes[mesh.name])
        columns = sampled(nodes[mesh.name], "weights", np.array(list(weights.values()))).T
        for target, column in zip(weights, columns, strict=True):
            AnimChannelScalarTable(group, target).set_table(_table(column))
    clip.sort_descendants()
    return clip


def _is_cycle(curve: Curve) -> bool:
    gap = curve.values[-1] - curve.values[0]
    return bool(np.abs((gap + 180) % 360 - 180 if curve.property == "hpr" else gap).max() < SAME)


def _table(column: Array) -> CPTA_float:
    numbers = column if np.ptp(column) else column[:1]
    return CPTA_float(PTA_float(np.ascontiguousarray(numbers, np.float32)))  # type: ignore[call-overload]
