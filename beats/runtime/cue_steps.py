"""The steps in which a run fires its cues. Each cue is ticked off before the game hears of it, so none fires twice."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from beats.records import Cue, plain
from beats.runtime import beat_clock
from beats.runtime.agenda import Owner, step
from beats.runtime.run import Run
from beats.runtime.state import Progress
from beats.story.beat import Beat
from beats.story.cues import CuePlan
from beats.story.sequence import Sequence

if TYPE_CHECKING:
    from beats.runtime.core import Core


class CueSteps(Owner):
    """The base of `Playhead`."""

    core: Core
    sequence: Sequence
    beat: Beat
    progress: Progress
    run: Run

    def ask(self, function: Callable[[Run], Any]) -> Any:
        return self.core.agenda.ask(function, self.run)

    @step
    def fire_on_start(self, number: int) -> None:
        for plan in self.sequence.on_start[number : number + 1]:
            self._fire(plan, self._data_of(plan))

    @step
    def fire_on_abort(self, number: int) -> None:
        for plan in self.sequence.on_abort[number : number + 1]:
            self._fire(plan, self._data_of(plan))

    @step
    def fire_timed(self, is_ending: bool) -> None:
        if (index := beat_clock.next_timed_cue(self.progress, self.beat.cues, is_ending)) is not None:
            self._fire_placed(index, (CueSteps.fire_timed, self, is_ending))

    @step
    def fire_conditional(self, argument: tuple[int, bool]) -> None:
        (first, is_ending), sheet = argument, self.beat.cues
        for number, index in enumerate(sheet.by_condition[first:], first):
            place = sheet.placed[index][0]
            if index not in self.progress.fired and ((is_ending and not place.optional) or self.ask(place.condition)):
                self._fire_placed(index, (CueSteps.fire_conditional, self, (number + 1, is_ending)))
                return
            if not self.is_live:
                return

    @step
    def fire_closing(self, _: None) -> None:
        if (
            index := next((each for each in self.beat.cues.closing if each not in self.progress.fired), None)
        ) is not None:
            self._fire_placed(index, (CueSteps.fire_closing, self, None))

    def emit(self, name: str, data: Mapping[str, Any]) -> None:
        if self.is_live:
            values, progress = {key: plain(value, 1) for key, value in data.items()}, self.progress
            self.core.log.fire(
                Cue(self.core.clock.tick, name, progress.id, values, self.beat.name, progress.is_skipping)
            )

    def _fire_placed(self, index: int, then: Any) -> None:
        plan = self.beat.cues.placed[index][1]
        data = self._data_of(plan)
        self.progress.fired.add(index)
        self.core.agenda.steps.append(then)
        self._fire(plan, data)

    def _data_of(self, plan: CuePlan) -> dict[str, Any]:
        return plan.data and {key: self.ask(value) if callable(value) else value for key, value in plan.data.items()}

    def _fire(self, plan: CuePlan, data: dict[str, Any]) -> None:
        self.emit(plan.name, data)
        if plan.do is not None and self.is_live:
            self.core.agenda.call(plan.do, self.run)
