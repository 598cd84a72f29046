"""A character in a scene's world. It needs no model: the acts fill in its channels, and the stage draws them."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

from beats.story.characters.body import EYE_LEVEL, Body
from beats.story.characters.state import AHEAD, HeadTurn, Holder, Layer, Place, Point

HELD_BY = "held_by"


@dataclass
class Character:
    """Name it in the scene's `actors`, and it is recorded under that name. It faces +Y at a heading of 0.

    Scene(..., world=lambda seed: {"hero": Character((0, -4, 0))}, actors=lambda world: world)
    """

    position: Point = (0.0, 0.0, 0.0)
    heading: float = 0.0  # degrees
    height: float = 1.7  # m; others look at its eyes
    is_shown: bool = True
    layers: list[Layer] = field(default_factory=list, init=False)
    gaze: HeadTurn = field(default=AHEAD, init=False)
    holder: Holder | None = field(default=None, init=False)

    @property
    def place(self) -> Place:
        x, y, z = self.position
        return float(x), float(y), float(z), float(self.heading)

    @property
    def extent(self) -> tuple[float, float]:
        return 0.0, self.height * EYE_LEVEL

    def move_to(self, x: float, y: float, z: float, heading: float) -> None:
        self.position, self.heading = (x, y, z), heading

    def save_place(self) -> Callable[[], object]:
        return partial(self.move_to, *self.place)

    def require(self, clip: str = "", joint: str = "") -> None:
        """The stage checks the names, when it has the model."""

    def set_shown(self, is_shown: bool | None) -> None:
        self.is_shown = self.is_shown if is_shown is None else is_shown

    def set_holder(self, holder: Holder | None, body: Body | None) -> None:
        self.holder = holder

    def pose(self, layers: list[Layer], gaze: HeadTurn) -> None:
        self.layers, self.gaze = layers, gaze

    def channels(self, name: str) -> dict[str, Any]:
        """A layer's channel holds its weight, its progress and whether it loops, for as long as it has any weight."""
        x, y, z, heading = self.place
        channels: dict[str, Any] = {f"{name}.position": (x, y, z), f"{name}.hpr": (heading, 0.0, 0.0)}
        channels[f"{name}.visible"], channels[f"{name}.gaze"] = bool(self.is_shown), self.gaze
        channels[f"{name}.height"] = float(self.height)
        for kind, clip, part, weight, progress, loop in self.layers:
            channels[channel_name(name, kind, clip, part)] = float(weight), float(progress), float(loop)
        if self.holder is not None:
            actor, joint, position, hpr = self.holder
            channels[channel_name(name, HELD_BY, actor, joint)] = (*position, *hpr)
        return channels


@lru_cache(maxsize=1024)
def channel_name(actor: str, *words: str) -> str:
    return ".".join([actor, *(slug(word) for word in words if word)])


def slug(name: str) -> str:
    """Return a clip's or a joint's name as one word of a channel's name."""
    return re.sub(r"\W", "_", name)
