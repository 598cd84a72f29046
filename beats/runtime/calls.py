"""Calls into a game's code, where one that raises must not cost the others their turn."""

from collections import deque
from collections.abc import Callable, Iterable

Call = Callable[[], object]


def attempt_each(calls: Iterable[Call], errors: list[Exception]) -> None:
    for call in calls:
        try:
            call()
        except Exception as error:
            errors.append(error)


class InOrder:
    """Makes calls first come, first served, even when one of them asks for more. The first error is raised last."""

    def __init__(self) -> None:
        self.waiting: deque[Call] = deque()
        self._is_calling = False

    def call_waiting(self) -> None:
        if self._is_calling:
            return
        self._is_calling, errors = True, []
        try:
            while self.waiting:
                try:
                    self.waiting.popleft()()
                except Exception as error:
                    errors.append(error)
        finally:
            self._is_calling = False
        if errors:
            raise errors[0]
