"""A sequence is a template: beats in order, and the rules for starting and leaving them."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, Generic

from beats.errors import UnknownNameError, authoring_error
from beats.story import music as score
from beats.story import screen
from beats.story.acts import Act
from beats.story.arguments import (
    claim_names,
    refuse_misplaced,
    require_name,
    require_optional_functions,
    require_seconds,
)
from beats.story.beat import Beat
from beats.story.cues import MUSIC, SKIP_OFFER, CuePlan, Cues, as_plans, cue
from beats.story.lengths import Nested
from beats.story.source import Source
from beats.story.types import Cast, Condition, Number, W

if TYPE_CHECKING:
    from beats.runtime.run import Run

DEEPEST_NESTING = 32
_FORM = 'Sequence("ambush", Beat("approach", 4), Beat("blast", 1.5))'


class Sequence(Generic[W]):
    """Beats in order. One sequence can play for many casts at once.

    Sequence("ambush", Beat("approach", 4), Beat("blast", 1.5), abort_if=truck_is_hit, retry_after=8)

    It starts when `start_if(run)` holds, or when `Sequencer.start` is called. It starts again `retry_after`
    seconds after an abort, and `repeat_after` seconds after completing. `on_abort` names the cues of an abort.

    For as long as a run lasts, `letterbox` shows black bars, `music` plays a piece, and `skippable` lets the player
    hold a button to skip it.
    """

    def __init__(
        self,
        name: str,
        *beats: Beat[W],
        cast: Cast | Callable[[Run[W]], Cast] | None = None,
        claims: Iterable[str] = (),
        start_if: Condition[W] | None = None,
        abort_if: Condition[W] | None = None,
        on_abort: Cues[W] = (),
        retry_after: Number[W] | None = None,
        repeat_after: Number[W] | None = None,
        letterbox: bool = False,
        music: str | os.PathLike[str] | CuePlan[W] | None = None,
        skippable: bool = False,
    ) -> None:
        require_name(name, "sequence", _FORM)
        beats = _checked_beats(name, beats)
        require_optional_functions(start_if=start_if, abort_if=abort_if)
        for option, wait in (("retry_after", retry_after), ("repeat_after", repeat_after)):
            if wait is not None and not callable(wait):
                require_seconds(wait, option, f"{option}=8")

        self.name = name
        self.beats = beats
        self.cast = cast or {}
        self.claims = claim_names(claims)
        self.start_if = start_if
        self.abort_if = abort_if
        self.on_abort = as_plans(on_abort)
        self.retry_after = retry_after
        self.repeat_after = repeat_after
        self.letterbox, self.music, self.skippable = bool(letterbox), music, bool(skippable)
        self.on_start: list[CuePlan[W]] = [screen.letterbox()] if letterbox else []
        if music is not None:
            self.on_start.append(music if isinstance(music, CuePlan) else score.music(music))
        if skippable:
            self.on_start.append(cue(SKIP_OFFER, held=False))
        self.source = Source.here()
        self._places = {beat.name: index for index, beat in enumerate(beats)}
        if not all(isinstance(inner, Sequence) for inner in self.inner()):
            raise authoring_error(f"A beat of {name!r} nests something that is no sequence.", "nested(Sequence(...))")
        self.depth: int = 1 + max((inner.depth for inner in self.inner()), default=0)
        if self.depth > DEEPEST_NESTING:
            problem = f"Sequence {name!r} nests more than {DEEPEST_NESTING} deep."
            raise authoring_error(problem, "its beats one after another")

    def index(self, beat: str) -> int:
        """Return the place of the beat with this name."""
        if beat not in self._places:
            raise UnknownNameError.among(self._places, f"beat of {self.name!r}", beat)
        return self._places[beat]

    def beat(self, name: str) -> Beat[W]:
        return self.beats[self.index(name)]

    def claims_of(self, cast: Cast, beat: Beat[W] | None = None) -> list[str]:
        """Return what a run claims during `beat`, by default the first, with roles turned into actors."""
        parts = (claim.partition(".") for claim in (*self.claims, *(beat or self.beats[0]).claims))
        return [cast.get(role, role) + dot + part for role, dot, part in parts]

    def inner(self) -> Iterator[Sequence[W]]:
        """Yield the sequences that this one's beats can play."""
        for beat in self.beats:
            if isinstance(beat.length, Nested):
                yield from (option.sequence for option in beat.length.options)

    def walk(self) -> Iterator[Sequence[W]]:
        """Yield this sequence and every one inside it, at any depth, once each."""
        yield self
        yield from self._descendants

    @cached_property
    def cue_names(self) -> list[str]:
        automatic = (name for beat in self.beats for name in beat.length.cue_names)
        return list(dict.fromkeys([*(plan.name for plan in self.cue_plans), *automatic]))

    @property
    def cue_plans(self) -> list[CuePlan[W]]:
        """Every cue that is written in it, but not in the sequences inside it."""
        return [*self.on_start, *(plan for beat in self.beats for _, plan in beat.cues.placed), *self.on_abort]

    @cached_property
    def pieces(self) -> list[tuple[str, str]]:
        """Each piece of music that it names, with the story's file in which that is written."""
        return score.pieces_named(self.cue_plans) if MUSIC in self.cue_names else []

    @cached_property
    def actor_names(self) -> dict[str, Source]:
        """The roles and actors that its subjects and acts name, each with a place where it is written."""
        names = {name: beat.source for beat in self.beats for name in beat.actor_names}
        acts = (act for beat in self.beats for act in beat.acts if isinstance(act, Act))
        return names | {name: act.source for act in acts for name in act.actor_names}

    @cached_property
    def jumps(self) -> dict[str, tuple[str, ...]]:
        """For each beat, the beats that a `go_to` in it or inside it may jump to."""
        found = {}
        for beat in self.beats:
            options = beat.length.options if isinstance(beat.length, Nested) else ()
            targets = [beat.goes_to, *(name for option in options for name in option.sequence.exits)]
            found[beat.name] = tuple(dict.fromkeys(filter(None, targets)))
        return found

    @cached_property
    def exits(self) -> list[str]:
        """The beats that it jumps to and does not have, which a sequence around it must have."""
        return [name for targets in self.jumps.values() for name in targets if name not in self]

    def __contains__(self, beat: object) -> bool:
        return beat in self._places

    @cached_property
    def _descendants(self) -> list[Sequence[W]]:
        return list(dict.fromkeys(each for inner in self.inner() for each in inner.walk()))

    def __repr__(self) -> str:
        return f"<Sequence {self.name}: {', '.join(beat.name for beat in self.beats)}>"


def require_no_exits(sequence: Sequence) -> None:
    """Refuse a `go_to` that leads nowhere, in a sequence that is to play by itself."""
    for name in sequence.exits:
        raise UnknownNameError.among((beat.name for beat in sequence.beats), "beat that go_to() can reach", name)


def _checked_beats(name: str, beats: tuple[Beat, ...]) -> tuple[Beat, ...]:
    if not beats or not all(isinstance(beat, Beat) for beat in beats):
        refuse_misplaced(next((each for each in beats if not isinstance(each, Beat)), None))
        raise authoring_error(f"Sequence {name!r} needs one or more beats, each as its own argument.", _FORM)
    written = Counter(beat.name for beat in beats if beat.is_named)
    for repeated, count in written.items():
        if count > 1:
            raise authoring_error(
                f"Sequence {name!r} has {count} beats named {repeated!r}.",
                f'Beat("{repeated}_1", ...), Beat("{repeated}_2", ...)',
            )
    return tuple(beat if beat.is_named else _with_a_free_name(beat, written) for beat in beats)


def _with_a_free_name(beat: Beat, used: Counter[str]) -> Beat:
    name = beat.name
    while used[beat.name]:
        used[name] += 1
        beat = copy(beat)
        beat.name = f"{name}_{used[name]}"
    used[beat.name] = 1
    return beat
