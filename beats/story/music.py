"""The cue that plays music."""

import os
from collections.abc import Iterable
from typing import Any

from beats.errors import authoring_error
from beats.story.arguments import require_within
from beats.story.cues import MUSIC, CuePlan, cue

LONGEST_FADE, LONGEST_TAIL = 30.0, 600.0  # s
QUIETEST, LOUDEST = -80.0, 20.0  # dB


def music(
    piece: str | os.PathLike[str] | None,
    *,
    fade: float = 0.5,
    gain: float = 0.0,
    loop: bool = True,
    in_step: bool = False,
    tail: float = 0.0,
) -> CuePlan[Any]:
    """Make the cue that changes a run's music. The music ends with the run, however that ends.

    cues={0: music("chase.ogg", fade=2), 1: music(None)}

    `piece` is a file beside the story, a key of `Sounds(music=...)`, or None for silence. It cross-fades in over `fade`
    seconds, and plays `gain` decibels louder than usual. With `in_step` it starts as far in as the piece that it
    replaces has got. It goes on for `tail` seconds after a run that was neither skipped nor aborted.
    """
    if not isinstance(piece, str | os.PathLike | None) or piece == "":
        raise authoring_error(f"A piece of music is a file or a key, not {piece!r}.", 'music("theme.ogg")')
    require_within(fade, "The music's fade", 0, LONGEST_FADE, 'music("theme.ogg", fade=2)')
    require_within(gain, "The music's gain", QUIETEST, LOUDEST, 'music("theme.ogg", gain=-6)')
    require_within(tail, "The music's tail", 0, LONGEST_TAIL, 'music("theme.ogg", tail=5)')
    key = None if piece is None else os.fspath(piece)
    return cue(MUSIC, key=key, fade=fade, gain=gain, loop=loop, in_step=in_step, tail=tail)


def pieces_named(plans: Iterable[CuePlan[Any]]) -> list[tuple[str, str]]:
    """Return each piece that `music()` names among `plans`, with the story's file in which that is written."""
    made = (plan for plan in plans if plan.name == MUSIC and "in_step" in plan.data)
    return [(plan.data["key"], plan.source.file) for plan in made if plan.data["key"] is not None]
