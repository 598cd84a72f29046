"""Stacks spans of time into rows, as the tracks of a timeline."""

from collections.abc import Sequence


def pack_rows(spans: Sequence[tuple[float, float]]) -> list[int]:
    """Return the row for each (start, end) span: the topmost row in which it overlaps no other span."""
    rows = [0] * len(spans)
    free_from: list[float] = []
    for index, (start, end) in sorted(enumerate(spans), key=lambda entry: entry[1][0]):
        row = rows[index] = next((row for row, tick in enumerate(free_from) if tick <= start), len(free_from))
        free_from[row : row + 1] = [end]
    return rows
