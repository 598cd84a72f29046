"""Parses ranges of seeds as people type them."""

import re

from beats.errors import DirectorError

MOST_SEEDS = 100_000
_RANGE = re.compile(r"(\d{1,16})(?:[-–](\d{1,16}))?")


def parse_seeds(text: str) -> list[int]:
    """Return the seeds in text such as `0-199`, `7` or `1,5,20-29`."""
    seeds: dict[int, None] = {}
    for part in text.replace(" ", "").split(","):
        match = _RANGE.fullmatch(part)
        if match is None or int(match[2] or match[1]) < int(match[1]):
            raise DirectorError(f"{text!r} is not a list of seeds. Write 7, 0-199 or 1,5,20-29.")
        first, last = int(match[1]), int(match[2] or match[1])
        if len(seeds) + last - first >= MOST_SEEDS:
            raise DirectorError(f"{text!r} is more than {MOST_SEEDS:,} seeds, which is the most in one sweep.")
        seeds |= dict.fromkeys(range(first, last + 1))
    return list(seeds)
