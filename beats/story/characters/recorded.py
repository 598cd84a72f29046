"""Reads a `Character` back from a take's channels, for the model that plays it."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING, Any, NamedTuple

from beats.errors import UnknownNameError
from beats.story.characters.character import HELD_BY, slug
from beats.story.characters.skeleton import Skeleton
from beats.story.characters.state import AHEAD, HeadTurn, Holder, Layer, Point

if TYPE_CHECKING:
    from beats.takes.moment import Moment

LAYER_KINDS = ("clip", "idle", "walk")


class Recorded(NamedTuple):
    position: Point
    hpr: Point
    is_shown: bool
    layers: list[Layer]
    gaze: HeadTurn
    holder: Holder | None  # its actor and its joint are as a channel's name has them


def recorded(moment: Moment, name: str, skeleton: Skeleton) -> Recorded:
    """Any actor with a `position` channel will do. One that no act has directed yet plays its idle."""
    position, prefix = tuple(moment[f"{name}.position"].tolist()), f"{name}."
    layers, holder = [], None
    for channel in moment.take.stored:
        if channel.startswith(prefix) and channel in moment:
            kind: Any
            kind, first, second, *_ = *channel.removeprefix(prefix).split("."), "", ""
            if kind == HELD_BY:
                values = moment[channel].tolist()
                holder = first, second, tuple(values[:3]), tuple(values[3:])
            elif kind in LAYER_KINDS:
                weight, progress, loop = moment[channel].tolist()
                clip, part = unslugged(first, skeleton.clips, "animation"), unslugged(second, skeleton.joints, "joint")
                layers.append(Layer(kind, clip, part, weight, progress, bool(loop)))
    left, up, interest = map(float, moment.get(f"{name}.gaze", AHEAD))
    hpr = tuple(moment.get(f"{name}.hpr", (0, 0, 0)))
    layers = layers or [Layer("idle", "", "", 1.0, moment.game_time, True)]
    return Recorded(position, hpr, bool(moment.get(f"{name}.visible", True)), layers, (left, up, interest), holder)


def unslugged(word: str, names: Collection[str], kind: str) -> str:
    """Return the one of `names` that a word of a channel's name stands for."""
    if not word or word in names:
        return word
    for name in names:
        if slug(name) == word:
            return name
    raise UnknownNameError.among(names, kind, word)
