"""Callbacks with no arguments."""

from collections.abc import Callable, Iterable

Call = Callable[[], object]


def call_each(calls: Iterable[Call]) -> None:
    for call in calls:
        call()
