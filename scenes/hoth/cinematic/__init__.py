"""`--camera cinematic`: the battle as a film would cut it.

Like an editor, it looks ahead in the take where it can. At the live end of a game, a cut that leads its cue comes
with the cue instead.
"""

from itertools import pairwise

from beats import RATE, Take
from director.camera import Choice, preview_camera
from scenes.hoth.cinematic.battle_shots import battle_cuts
from scenes.hoth.cinematic.run_shots import run_cuts
from scenes.hoth.cinematic.subjects import Subjects

SHORTEST_SHOT = 0.3  # s
SHAKES = {"snag": 0.6, "chin_strike": 1.2, "fireball": 0.7}  # degrees


def cuts(take: Take) -> list[Choice]:
    subjects, found = Subjects(take), list[Choice]()
    free_from = 0.0
    for index, run in enumerate(take.runs):
        own, over_at = run_cuts(subjects, index)
        found += [*battle_cuts(subjects, free_from, run.start / RATE), *own]
        free_from = over_at
    found += battle_cuts(subjects, free_from, take.seconds, is_open=True)
    found.sort(key=lambda cut: cut.start)
    return [cut for cut, following in pairwise(found) if following.start - cut.start >= SHORTEST_SHOT] + found[-1:]


CINEMATIC = preview_camera("cinematic", cuts, SHAKES)
