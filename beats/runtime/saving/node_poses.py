"""Keeps what a story animates on its actors' nodes, so that a door that one beat opened is open in the next."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from beats.story.properties import UNREADABLE, read_property, write_property
from beats.story.sequence import Sequence
from beats.story.tracks.animate import Animate
from beats.story.types import Cast

if TYPE_CHECKING:
    from beats.runtime.core import Core

NodePoses = dict[str, dict[str, Any]]  # by actor and property


def read_node_poses(core: Core) -> NodePoses:
    """Read all that any beat of a run that is going animates, whether that beat is over or still to come."""
    actors, poses = core.casting.actors, NodePoses()
    names = {id(actor): name for name, actor in actors.items() if _is_node(actor)} if core.playheads else {}
    for playhead in core.playheads.values() if names else ():
        for target, properties in _animated(playhead.sequence, playhead.progress.cast, set()):
            node: Any = actors.get(target) if isinstance(target, str) else target
            for key in properties if id(node) in names else ():
                if key not in (pose := poses.setdefault(names[id(node)], {})):
                    pose[key] = read_property(node, key)
    return {name: {key: each for key, each in pose.items() if each is not UNREADABLE} for name, pose in poses.items()}


def write_node_poses(actors: Mapping[str, Any], poses: NodePoses) -> None:
    for name, pose in poses.items():
        for key, value in pose.items() if _is_node(node := actors.get(name)) else ():
            write_property(node, key, value)


def _animated(sequence: Sequence, cast: Cast, seen: set[Sequence]) -> Iterator[tuple[Any, Mapping[str, Any]]]:
    seen.add(sequence)
    for act in (act for beat in sequence.beats for act in beat.acts if isinstance(act, Animate)):
        for target in act.target if isinstance(act.target, list | tuple) else [act.target]:
            yield cast.get(target, target) if isinstance(target, str) else target, act.tracks
    for inner in sequence.inner():
        if inner not in seen:
            yield from _animated(inner, cast if callable(inner.cast) else {**inner.cast, **cast}, seen)


def _is_node(actor: Any) -> bool:
    return hasattr(actor, "get_net_transform") and bool(actor)
