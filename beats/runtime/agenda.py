"""The work that is left in the present tick, as a stack of small steps.

A game's code runs in the middle of a tick, and may take or restore a snapshot there. Python's call stack cannot be
saved, so the runtime keeps its own. Each step calls the game's code at most as its last action, or only to ask it a
question, so the stack always says exactly what is still to do.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

Result = TypeVar("Result")
Method = TypeVar("Method", bound=Callable[..., None])
Step = tuple[Callable[[Any, Any], object], "Owner", Any]  # a method, the object to call it on, and one plain argument


def step(method: Method) -> Method:
    """Mark a method as a step that a snapshot may hold. Save files name these methods, so their names are fixed."""
    method.is_step = True  # type: ignore[attr-defined]
    return method


class Owner:
    """An object that has steps."""

    is_live = True  # the steps of an owner that is not live are passed over

    def fail(self, error: Exception) -> None:
        """One of its steps has raised. The error is raised again once the work in hand is done."""


class _Restored(BaseException):
    """The game restored a snapshot, so the step that called it belongs to a past that is gone."""


class Agenda:
    def __init__(self, settle: Callable[[], None]) -> None:
        self.steps: list[Step] = []  # the next is last
        self.depth = 0  # of calls to `drain` that are in progress
        self.calls = 0  # into the game's code, so far
        self._settle = settle
        self._current: Any = None

    def push(self, *steps: Step) -> None:
        """Do these next, in this order."""
        self.steps += steps[::-1]

    def run(self, *steps: Step) -> None:
        """Do these now, and all that they lead to."""
        floor = len(self.steps)
        self.steps += steps[::-1]
        self.drain(floor)

    def drain(self, floor: int = 0) -> None:
        """Do steps until `floor` are left. One step's error costs no other its turn, and the first is raised last."""
        steps, outer, first_error = self.steps, self._current, None
        self.depth += 1
        try:
            while len(steps) > floor and steps is self.steps:
                method, owner, argument = self._current = steps.pop()
                try:
                    if owner.is_live:
                        method(owner, argument)
                except _Restored:
                    pass
                except Exception as error:
                    first_error = first_error or error
                    if steps is self.steps:
                        owner.fail(error)
        finally:
            self.depth -= 1
            self._current = outer
        if first_error is not None:
            raise first_error

    def call(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Call the game's code. A snapshot that is taken inside it counts the call as made."""
        steps = self.steps
        self._settle()
        self.calls += 1
        result = function(*arguments)
        if steps is not self.steps:
            raise _Restored
        return result

    def ask(self, function: Callable[..., Result], *arguments: Any) -> Result:
        """Call the game's code for an answer. A snapshot that is taken inside it does the present step again."""
        steps = self.steps
        place = len(steps)
        steps.append(self._current)
        try:
            return self.call(function, *arguments)
        finally:
            del steps[place]

    def has_steps_of(self, owner: Owner, *, besides: object) -> bool:
        return any(whose is owner and method is not besides for method, whose, _ in self.steps)
