"""Refuses a tuning that cannot be flown, and names the limit that it breaks."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from random import Random

import numpy as np

from actors.geometry import lengths
from actors.terrain import Terrain
from actors.walker.build import FORELEGS, WalkerBuild
from actors.walker.gait import LIFT_OFF
from actors.walker.walker import Walker
from beats import RATE, SceneError
from scenes.hoth import tuning
from scenes.hoth.run import lap_shape, limits
from scenes.hoth.run.circuits import Circuits
from scenes.hoth.run.entry import HARPOON_AT, THREAD
from scenes.hoth.run.kill_pass import LANDING
from scenes.hoth.run.lap_shape import LAPS, Imperfections
from scenes.hoth.setting import SPEEDER

TRIALS, TRIAL_DRAFTS = 4, 60  # a real run has three times as many drafts, so it does not fail where these succeed
SLOPE = 1.0  # m by which the snow under a lap may be higher than under the walker
HIGHEST_LAP = 11.0  # m; the walker's lowered head is just above this
LEAST_STEP = 0.5  # m from one lap to the next; the noise would hide a smaller one
WHEELING = 3.6  # s that the runner needs from the release to get out and round onto the neck
NEARLY_SETTLED = 0.7  # of the settling, by when the neck has all but stopped
QUICKEST_BIAS = 1.2  # s in which the bias must be able to go, to leave the laps alone


def require_flyable() -> None:
    values = tuple(f"{name} = {value!r}" for name, value in vars(tuning).items() if name.isupper())
    if (breach := _first_breach(values)) is not None:
        raise SceneError(f"The values in {tuning.__file__} cannot be flown. {breach}")


@cache
def _first_breach(values: tuple[str, ...]) -> str | None:
    """`values` only keys the cache. Each check may rely on those before it."""
    checks = _check_numbers, _check_lengths, _check_lap_shape, _try_the_laps
    return next((breach for check in checks for breach in check()), None)


def _check_numbers() -> Iterator[str]:
    for name, value in vars(tuning).items():
        is_table = name.startswith("LAP_")
        if is_table and not (isinstance(value, tuple | list) and len(value) == LAPS):
            yield f"{name} must hold {LAPS} numbers, one for each lap, not {value!r}."
        for number in (value if is_table else [value]) if name.isupper() else ():
            if not isinstance(number, int | float) or not 0 <= number < math.inf:
                yield f"{name} must be a finite number, 0 or more, not {number!r}."
    for name, shortest in vars(tuning).items():
        other = name.replace("SHORTEST_", "LONGEST_")
        if other != name and shortest > getattr(tuning, other):
            yield f"{name} is {shortest:g} s, which is more than {other}."


def _check_lengths() -> Iterator[str]:
    build = WalkerBuild()
    between_lifts = abs(LIFT_OFF[FORELEGS[0]] - LIFT_OFF[FORELEGS[1]]) * build.cycle
    falling, firing = tuning.FAILED_STRIDE + tuning.COLLAPSE, tuning.BURST + LANDING
    for name, least, why in (
        ("SHORTEST_ANSWER", limits.CALLOUT_LEADS[0] - HARPOON_AT, "the callout must come well before the harpoon"),
        ("LONGEST_ANSWER", tuning.SHORTEST_ANSWER + between_lifts, "the runner must wait for a planted hind foot"),
        ("LONGEST_ANSWER", limits.RUN_IN, "the runner must reach the walker from where it waits"),
        ("LONGEST_BIND", tuning.CABLE_TIGHT + between_lifts, "the next foreleg may not lift any sooner"),
        ("CABLE_TIGHT", 1 / RATE, "the cable cannot draw tight in no time"),
        ("FAILED_STRIDE", tuning.SNAG_AT + 0.3, "the swing must stop before the fall"),
        ("COLLAPSE", 1.0, "the head cannot whip any faster"),
        ("SETTLING", 1 / RATE, "the hull cannot settle in no time"),
        ("KILL_SHOT", WHEELING - falling + firing, "the runner must wheel round and fire its BURST"),
        ("KILL_SHOT", NEARLY_SETTLED * tuning.SETTLING + firing, "the hull's SETTLING must come before the BURST"),
        ("BURST", 0.2, "a burst has several shots"),
        ("USUAL_GAP", tuning.SHORTEST_GAP, "no gap is shorter than SHORTEST_GAP"),
        ("LONGEST_GAP", tuning.USUAL_GAP + 3, "it must leave room after USUAL_GAP"),
        ("BIAS_RATE", tuning.MOST_BIAS / QUICKEST_BIAS, "the bias must be gone soon after the laps begin"),
    ):
        if getattr(tuning, name) < least - 1e-9:
            yield f"{name} is {getattr(tuning, name):g} and must be at least {least:.2f}, because {why}."


def _check_lap_shape() -> Iterator[str]:
    for name in "LAP_RADII", "LAP_HEIGHTS":
        if any(before - after < LEAST_STEP for before, after in pairwise(getattr(tuning, name))):
            yield f"{name} must fall by {LEAST_STEP} m or more from each lap to the next."
    sphere = SPEEDER.radius
    tightest = _reach_of_the_legs() + sphere + limits.LEG_ROOM + lap_shape.RADIAL_NOISE[1]
    if tuning.LAP_RADII[-1] < tightest:
        yield (
            f"Lap {LAPS} has a radius of {tuning.LAP_RADII[-1]:g} m and needs {tightest:.1f} m,"
            f" to keep the runner {limits.LEG_ROOM} m clear of every leg."
        )
    for lap, height in enumerate(tuning.LAP_HEIGHTS):
        dips = lap_shape.WOBBLE_DEPTH if lap == int(lap_shape.WOBBLE_AT) else lap_shape.HEIGHT_NOISE
        if not sphere + SLOPE + dips <= height <= HIGHEST_LAP:
            yield (
                f"Lap {lap + 1} is {height:g} m high and must be from {sphere + SLOPE + dips:.1f} to {HIGHEST_LAP:g} m,"
                " to keep the runner off the snow and under the walker's head."
            )
    least = sum(math.tau * math.sqrt(radius / limits.SUSTAINED_LOAD) for radius in tuning.LAP_RADII)
    if least > tuning.LONGEST_CIRCUITS:
        yield f"Even as clean circles, {_too_slow(least)}"


def _try_the_laps() -> Iterator[str]:
    """Plan the thread and the laps on flat ground, at several phases of the gait."""
    walker = Walker(WalkerBuild(), Terrain(), 0.0, 0.0)
    for trial in range(TRIALS):
        random, gate_y = Random(trial), walker.build.stride * trial / TRIALS
        laps = Circuits(THREAD, 1, gate_y, SPEEDER.radius, Imperfections.draw(random))
        quickest = math.inf
        while not laps.is_sound and laps.drafts < TRIAL_DRAFTS:
            laps.refine(walker, random)
            quickest = min(quickest, laps.seconds) if laps.keeps_limits else quickest
        if not tuning.SHORTEST_THREAD <= (thread := laps.lap_ticks[0] / RATE) <= tuning.LONGEST_THREAD:
            yield (
                f"The thread and the hook onto a first lap of {tuning.LAP_RADII[0]:g} m take {thread:.2f} s, which is"
                " not between SHORTEST_THREAD and LONGEST_THREAD."
            )
        if not laps.is_sound:
            yield f"With the near miss and their imperfections, {_too_slow(max(quickest, laps.seconds))}"


def _too_slow(seconds: float) -> str:
    return (
        f"laps of {', '.join(f'{radius:g}' for radius in tuning.LAP_RADII)} m take {seconds:.1f} s at the limit of"
        f" {limits.SUSTAINED_LOAD:g} m/s² of lateral acceleration,"
        f" and LONGEST_CIRCUITS is {tuning.LONGEST_CIRCUITS:g} s."
    )


def _reach_of_the_legs() -> float:
    """The farthest in plan that any part of a leg gets from the walker's centre, in metres."""
    build = WalkerBuild()
    poses = (Walker(build, Terrain(), 0.0, y).pose() for y in np.linspace(0, build.stride, 8, endpoint=False))
    return max(float(lengths((pose.joints - pose.position)[..., :2]).max()) for pose in poses) + build.leg_radius
