"""The interface through which long tasks report their progress."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

Bar = AbstractContextManager[Callable[[float], None]]  # gives a function to call with how much is done
BarFactory = Callable[[float | None], Bar]  # of the total, if that is known
Reporter = Callable[[str, float | None], Bar]  # of a label too


def silently(label: str, total: float | None) -> Bar:
    return nullcontext(lambda done: None)
