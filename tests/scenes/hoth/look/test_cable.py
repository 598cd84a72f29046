import numpy as np
import pytest

from actors.geometry import lengths, offsets_from_segments
from actors.walker.build import FOOT, KNEE
from beats import record, tick_of
from scenes.hoth.look.cable import countable


def strands_on(lines, foot, knee):
    """How many heights the cable passes that shin at."""
    heights = []
    for line in lines:
        is_on = (lengths(offsets_from_segments(line, foot, knee)) < 1.1).astype(int)
        starts, ends = (np.flatnonzero(np.diff(np.pad(is_on, 1)) == step) for step in (1, -1))
        heights += [line[start, 2] for start, end in zip(starts, ends, strict=True) if end - start > 2]
    return 1 + int((np.diff(np.sort(heights)) > 0.12).sum())


@pytest.mark.parametrize("seed", [0, 4])
def test_every_bound_leg_shows_four_strands(seed):
    take = record("hoth", seed)
    moment, name = take.at(tick_of(take, "cable_tight+0.1")), take.runs[0].cast["target"]
    points, shins = moment["cable.points"], moment[f"{name}.joints"][:, (FOOT, KNEE)]
    assert max(strands_on([points], *shin) for shin in shins) == 5
    assert [strands_on(countable(points, int(moment[f"{name}.wraps"])), *shin) for shin in shins] == [4] * 4
