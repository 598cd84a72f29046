"""`pose` plays a Panda3D `Actor`'s animation on a beat's clock."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from beats.errors import UnknownNameError, authoring_error
from beats.story.acts import Act
from beats.story.tracks.track import Track
from beats.story.types import Action, W

if TYPE_CHECKING:
    from beats.runtime.run import Run


class Pose(Act[W]):
    def __init__(self, actor: Any, animation: str, loop: bool, through: Track | None) -> None:
        if loop and through is not None:
            problem = "A loop runs at the animation's own rate."
            raise authoring_error(problem, "loop=True or through=Track(...), not both")
        super().__init__(actor)
        self.animation, self.loop, self.through = animation, loop, through

    @property
    def label(self) -> str:
        return f"{super().label} {self.animation}"

    def show(self, run: Run[W], memory: Any, u: float, seconds: float) -> None:
        if (actor := self.resolve(run)) is None:
            return
        controls = actor.get_anim_controls(self.animation)  # one for each part and level of detail
        if not controls:
            raise UnknownNameError.among(actor.get_anim_names(), "animation", self.animation)
        for control in controls:
            frames = control.get_num_frames()
            if self.loop:
                control.pose(0 if math.isinf(seconds) else seconds * control.get_frame_rate() % frames)
            else:
                fraction = u if self.through is None else self.through.numbers_at(u)[0]
                control.pose(min(max(fraction, 0), 1) * (frames - 1))


def pose(
    actor: Callable[[Run[W]], object] | Any, animation: str, *, loop: bool = False, through: Track | None = None
) -> Action[W]:
    """Make an act that plays an `Actor`'s animation once over the beat, or in a `loop` at its own frame rate.

    Beat("wave", 2, act=pose("pilot", "wave"))

    The track `through` retimes it: it maps u to the fraction of the animation.
    """
    return Pose(actor, animation, loop, through)
