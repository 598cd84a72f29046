"""One heat, beat by beat."""

import math

from beats import Beat, Run, Sequence, Track, after, cue, until
from scenes.marbles.course import FINISH
from scenes.marbles.pack import COUNT
from scenes.marbles.world import NAMES, NUMBERS

LEAD_NEEDED = Track({0: 2.5, 2: 0.25})  # m by which a marble must lead to be followed, by seconds since the last was
LAST_STRETCH, SLOW = 7.0, 0.2  # m before the line; the time scale there
SLOWING, RECOVERING = Track({0: 1, 0.05: SLOW}, ease="out"), Track({0.5: SLOW, 1: 1}, ease="in_out")


def line_up(run: Run) -> None:
    if run.standing.attempts:
        run.world.heats += 1
        run.world.line_up(run.sequencer.seed)


def open_the_gate(run: Run) -> None:
    run.world.is_rolling = True


def hand_over(run: Run) -> None:
    """Make a new leader the subject, without switching back and forth between two that are neck and neck."""
    pack, now = run.world.pack, run.sequencer.game_time
    lead = pack.along[pack.leader] - pack.along[NUMBERS[run.cast["leader"]]]
    if lead > LEAD_NEEDED.at(now - run.memo.get("handed_over", -math.inf)):
        run.memo["handed_over"] = now
        run.recast(leader=NAMES[pack.leader])


def crown(run: Run) -> None:
    run.recast(leader=NAMES[run.world.home[0]])


def is_nearly_won(run: Run) -> bool:
    return run.world.pack.along.max() >= FINISH - LAST_STRETCH


def is_won(run: Run) -> bool:
    return bool(run.world.home)


def all_are_home(run: Run) -> bool:
    return len(run.world.home) == COUNT


# fmt: off
heat = Sequence(
    "heat",
    Beat("countdown", 4, enter=line_up,
         cues={**{after(4 - n): cue("count", n=n) for n in (3, 2, 1)}, 1: cue("go", do=open_the_gate)}),
    Beat("race", until(is_nearly_won, at_most=120, on_timeout="abort", on_skip="wait"),
         subject="leader", act=hand_over),
    Beat("finish", until(is_won, at_most=4, on_timeout="abort", on_skip="wait"),
         subject="leader", act=hand_over, time_scale=lambda run: SLOWING.at(run.u)),
    Beat("victory", 3, viewer_time=True, subject="leader", enter=crown, time_scale=lambda run: RECOVERING.at(run.u),
         cues={0: cue("winner", marble=lambda run: run.world.home[0])}),
    Beat("run_in", until(all_are_home, at_most=60, on_timeout="abort", on_skip="wait")),

    cast={"leader": NAMES[0]},
    start_if=lambda run: True, repeat_after=6,
)
# fmt: on
