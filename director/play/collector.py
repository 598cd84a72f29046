"""Keeps Python's garbage collector from stalling a frame."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

NEVER = 2**30  # collections


@contextmanager
def young_collections_only() -> Iterator[None]:
    """Turn off automatic full collections, which walk every cue of the take and last several frames."""
    thresholds = gc.get_threshold()
    gc.collect()
    gc.set_threshold(thresholds[0], thresholds[1], NEVER)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
