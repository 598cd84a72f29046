"""`play` and `look` pose a character. What they set lasts until another act changes it."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from beats.errors import authoring_error
from beats.story.characters.act import CharacterAct, name_of, require_number, require_target, resolve_target
from beats.story.characters.state import FADE, cross_fade
from beats.story.types import W

if TYPE_CHECKING:
    from beats.runtime.run import Run

PLAY_FORM = 'play("hero", "wave"), or play("hero", {"walk": 0.7, "limp": 0.3})'
PAST_THE_END = 1e4  # s into a clip that does not loop, when its beat is skipped


class Play(CharacterAct[W]):
    """Cross-fades to a clip, or to several with weights. None goes back to the idle.

    Beat("greet", 2, act=play("hero", "wave", part="RightShoulder"))

    A loop that is playing already keeps its phase. With a `part`, only that joint and those below it are moved.
    """

    def __init__(
        self,
        actor: Any,
        clips: str | Mapping[str, float] | None,
        *,
        fade: float = FADE,
        loop: bool = True,
        rate: float = 1.0,
        part: str | None = None,
    ) -> None:
        super().__init__(actor)
        if not isinstance(clips, str | Mapping | None) or not all(
            name and isinstance(name, str) for name in clips or ()
        ):
            raise authoring_error(f"play() takes a clip's name, or names with their weights, not {clips!r}.", PLAY_FORM)
        self.clips = {clips: 1.0} if isinstance(clips, str) else dict(clips or {})
        for name, weight in self.clips.items():
            require_number(weight, f"The weight of {name!r}", PLAY_FORM)
        require_number(fade, "fade", "fade=0.25")
        require_number(rate, "rate", "rate=1.5", least=-math.inf if loop else 0.0)
        self.fade, self.loop, self.rate, self.part = fade, loop, rate, part

    @property
    def label(self) -> str:
        return " ".join([super().label, *self.clips])

    def prepare(self, run: Run[W]) -> None:
        characters, name, now = run.sequencer.characters, name_of(run, self.target), run.sequencer.game_time
        if (body := characters.body(name)) is None:
            return
        for clip in self.clips or [""]:
            body.require(clip, self.part or "")
        state, seconds, total = (
            characters.direct(name, run),
            self.fade * (not run.is_skipping),
            sum(self.clips.values()),
        )
        if not (total or self.part):
            cross_fade(state, now, seconds, {"": 1.0}, "idle")
            return
        share = 1 / (max(total, 1.0) if self.part else total)
        weights = {clip: weight * share for clip, weight in self.clips.items()}
        cross_fade(state, now, seconds, weights, "clip", self.part or "", self.loop, self.rate)

    def show(self, run: Run[W], memory: Any, u: float, seconds: float) -> None:
        """A skip ends the fade at once, and takes a clip that does not loop to its last frame."""
        if u == 1 and run.is_skipping:
            state = run.sequencer.characters.states.get(name_of(run, self.target))
            for each in state["clips"] if state else ():
                each["fade"] = each["fade"][0], 0.0, *each["fade"][2:]
                each["offset"] += 0.0 if each["loop"] or each["offset"] > 0 else PAST_THE_END


class Look(CharacterAct[W]):
    """Turns the head toward an actor's eyes or a point, and keeps it there as either moves. None looks ahead again.

    Beat("notice", 1, act=look("guide", "hero"))
    """

    def __init__(self, actor: Any, toward: Any, *, fade: float = 0.5) -> None:
        super().__init__(actor)
        if toward is not None:
            require_target(toward, 'look("guide", "hero")')
        require_number(fade, "fade", "fade=0.5")
        self.toward, self.fade = toward, fade

    def others(self) -> tuple[Any, ...]:
        return (self.toward,)

    def prepare(self, run: Run[W]) -> None:
        characters, name = run.sequencer.characters, name_of(run, self.target)
        if (eyes := characters.point_of(name, eyes=True)) is not None:
            characters.direct(name, run)
            toward = None if self.toward is None else resolve_target(run, self.toward, eyes[2])
            characters.look(name, toward, self.fade * (not run.is_skipping))


play, look = Play, Look
