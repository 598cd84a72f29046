"""An edit: shots in a row, joined by cuts and blends."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import accumulate
from statistics import fmean
from typing import Any, NamedTuple

from beats import RATE, TICK, Moment, StoryError, Take
from director.camera.blend import Blend
from director.camera.damping import eased
from director.camera.shots.clearest import clearest, clearness
from director.camera.shots.framing import Framing
from director.camera.shots.shot import UNTIMED, Shot
from director.camera.subject import Subject
from director.camera.view import View
from director.camera.walls.rays import RayCast

CHECK_EVERY = 0.2  # s between the moments at which a cut's line of sight is tried


class Cut(NamedTuple):
    """From `start` seconds on, film `subject(state)` with `shot`. The state is a game's world, or a take's `Moment`."""

    start: float
    shot: Shot
    subject: Callable[[Any], Subject]
    blend: float = 0.0  # s to move over from the shot before; 0 is a hard cut


class Choice(NamedTuple):
    """A cut in an edit of a take that is the first of `options()` whose view `walls(moment)` never blocks.

    It is decided when it is first shown, so a long take pays only for the shots that are watched.
    """

    start: float
    options: Callable[[], Iterable[tuple[Shot, Callable[[Moment], Subject]]]]  # shots and subjects, the best first
    walls: Callable[[Moment], RayCast]
    blend: float = 0.0


class Edit:
    """`edit.view(state, seconds)`. The first shot also covers the time before it, and the last never ends.

    When the state is a `Moment`, the view depends on the take alone, whatever was asked for before.
    """

    def __init__(self, cuts: Iterable[Cut | Choice]) -> None:
        self.cuts = sorted(cuts, key=lambda cut: cut.start)
        if not self.cuts:
            raise StoryError("An edit needs a shot.\n  Write: Edit([Cut(0, Orbit(12, height=4), subject)])")
        for cut in self.cuts:
            if isinstance(cut, Cut) and not callable(cut.subject):
                raise StoryError(
                    f"A cut's subject is a function that finds it, not {cut.subject!r}.\n"
                    "  Write: tracked('truck'), or lambda world: Subject(world.truck.position)"
                )
        self._starts = [cut.start for cut in self.cuts]
        self._ends = [*self._starts[1:], self._starts[-1] + UNTIMED]
        self._jumps = list(accumulate((cut.blend <= 0 for cut in self.cuts[1:]), initial=0))
        self._chosen: dict[tuple[float, float | None], Cut] = {}  # by start and end; None while it is the last
        self._blends: dict[int, Blend] = {}
        self._framings: dict[int, tuple[float, Framing]] = {}  # with the seconds that each has got to

    def keep_choices_of(self, earlier: "Edit") -> None:
        """For a take that has grown: a shot that is still playing stays as it was chosen, and does not flicker."""
        self._chosen = earlier._chosen

    def jumps(self, seconds: float) -> int:
        """Return the number of hard cuts so far, for a camera's `cuts` channel."""
        return self._jumps[self._index_at(seconds)]

    def view(self, state: Any, seconds: float) -> View:
        return self._view(self._index_at(seconds), state, seconds)

    def _index_at(self, seconds: float) -> int:
        return max(bisect_right(self._starts, seconds) - 1, 0)

    def _cut(self, index: int, state: Any) -> Cut:
        if isinstance(cut := self.cuts[index], Cut):
            return cut
        if not isinstance(state, Moment):
            raise StoryError("A Choice looks through a take, so its edit is given a Moment. A beat takes Clearest().")
        end = self._ends[index]
        key = cut.start, end if index + 1 < len(self.cuts) and end < state.take.seconds else None
        if key not in self._chosen:
            self._chosen[key] = _clearest_of(cut, state.take, end)
        return self._chosen[key]

    def _view(self, index: int, state: Any, seconds: float) -> View:
        cut = self.cuts[index]
        if index == 0 or seconds - cut.start >= cut.blend:
            return self._shot(index, state, seconds)
        blend = self._blends.setdefault(index, Blend())
        if isinstance(state, Moment):  # the way round is the one that was shortest as the blend began
            blend = Blend()
            self._blended(blend, index, state.take.at(cut.start * RATE), cut.start)
        return self._blended(blend, index, state, seconds)

    def _blended(self, blend: Blend, index: int, state: Any, seconds: float) -> View:
        cut = self._cut(index, state)
        pivot = cut.shot.framed(cut.shot.subject_for(_subject(cut, state))).position
        start, end = self._view(index - 1, state, seconds), self._shot(index, state, seconds)
        return blend.between(start, end, eased((seconds - cut.start) / cut.blend), pivot)

    def _shot(self, index: int, state: Any, seconds: float) -> View:
        cut, seconds = self._cut(index, state), max(seconds, self._starts[index])
        if not (cut.shot.dead_zone or cut.shot.damping):
            return self._framed(Framing(), 0.0, index, state, seconds)
        reached, framing = self._framings.get(index, (math.inf, Framing()))
        if seconds < reached:
            reached, framing = cut.start - TICK, Framing()
        if isinstance(state, Moment):  # the operator has watched every tick of the shot so far
            for tick in range(math.floor(reached * RATE + 1e-6) + 1, math.ceil(seconds * RATE - 1e-6)):
                self._framed(framing, TICK, index, state.take.at(tick), tick / RATE)
                reached = tick / RATE
        self._framings[index] = seconds, framing
        return self._framed(framing, seconds - reached, index, state, seconds)

    def _framed(self, framing: Framing, dt: float, index: int, state: Any, seconds: float) -> View:
        cut = self._cut(index, state)
        age = seconds - cut.start
        return framing.update(dt, cut.shot, _subject(cut, state), age, _fraction(cut, self._ends[index], age))


def _clearest_of(choice: Choice, take: Take, end: float) -> Cut:
    ages = [step * CHECK_EVERY for step in range(math.ceil(max(end - choice.start, 0.0) / CHECK_EVERY) + 1)]
    moments = [take.at((choice.start + age) * RATE) for age in ages]
    samples = [(age, moment, choice.walls(moment)) for age, moment in zip(ages, moments, strict=True)]

    def score(cut: Cut) -> float:
        return fmean(
            clearness(cut.shot, _subject(cut, moment), walls, age, _fraction(cut, end, age))
            for age, moment, walls in samples
        )

    return clearest((Cut(choice.start, shot, subject, choice.blend) for shot, subject in choice.options()), score)


def _fraction(cut: Cut, end: float, age: float) -> float:
    return min(max(age / (end - cut.start), 0.0), 1.0) if end > cut.start else 1.0


def _subject(cut: Cut, state: Any) -> Subject:
    if (subject := cut.subject(state)) is None:
        raise StoryError(f"The cut at {cut.start:g} s has no subject. For one that has gone, give where it was.")
    return subject
