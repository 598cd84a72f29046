"""What the studio can draw over Hoth, and the curves that it offers first."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import cycle, pairwise

import numpy as np
from panda3d.core import LVector3d

from actors.aircraft.paths import loads
from actors.collision import Capsule
from actors.geometry import Array, direction, rotations
from actors.walker.walker import capsules
from beats import TICK, Moment, Take
from director.studio.overlays import Overlay, Plot, Stroke
from scenes.hoth.setting import CRAFT, WALKERS, CraftState, Setting, WalkerState

LAP_COLOURS = ("#ff5a36", "#f2a900", "#16b364", "#c04bff")
PATH, SHAPE, LOOK, BIAS = "#2f7bff", "#ff3d9a", "#ff3b30", "#ff8a00"
PATH_STEP = 3  # ticks between the points of a path
LOOK_LENGTH = 60.0  # m
BIAS_REACH, BIAS_POST = 40.0, 3.0  # m to the arc that shows the bias, and the height of the posts at its ends
FIRST_CAST = {"runner": "rogue3", "target": WALKERS[0]}  # for a take with no run
_HALF = np.linspace(0, np.pi, 7)
_TURN = np.concatenate([_HALF, _HALF + np.pi, [0]])[:, None]  # once round, pausing where a capsule's sides are
_IS_FAR_CAP = (np.arange(len(_TURN)) % (2 * len(_HALF)) < len(_HALF))[:, None]


def runners_path(moment: Moment) -> Iterator[Stroke]:
    """Draw the path in the target's frame, as the laps are specified, so that it travels with the walker."""
    if (run := _nearest_run(moment)) is not None:
        origin = moment[f"{moment.take.runs[run].cast['target']}.position"]
        for points, colour, label in _stretches(moment.take, run):
            yield Stroke(points + origin, colour, label)


def collision_shapes(moment: Moment) -> Iterator[Stroke]:
    setting = Setting.of(moment.take)
    for name in _walkers(moment, WalkerState.WALKING, WalkerState.FALLING, WalkerState.WRECK):
        parts = (moment[f"{name}.{part}"] for part in ("joints", "hull", "head", "chin"))
        yield Stroke(_wires(capsules(setting.walker, *parts)), SHAPE)
    for name in CRAFT:
        if moment[f"{name}.state"] != CraftState.ABSENT:
            centre = LVector3d(*moment[f"{name}.position"].tolist())
            yield Stroke(_wires([Capsule(centre, LVector3d(0.0), setting.speeder.radius)]), SHAPE)


def look_rays(moment: Moment) -> Iterator[Stroke]:
    for name in _walkers(moment, WalkerState.WALKING, WalkerState.FALLING):
        head, hull = rotations(np.array([moment[f"{name}.head_hpr"], moment[f"{name}.hpr"]]))
        pivot = moment[f"{name}.head"]
        yield Stroke([pivot, pivot + (head @ hull)[1] * LOOK_LENGTH], LOOK)


def camera_bias(moment: Moment) -> Iterator[Stroke]:
    """Draw an arc ahead of the player, from where the view would point without the bias to where it does."""
    bias, heading, pivot = float(moment["camera.bias"]), float(moment["camera.hpr"][0]), moment["camera.pivot"]
    arc = pivot + BIAS_REACH * np.array([direction(each, 0.0) for each in np.linspace(heading, heading - bias, 12)])
    post = np.array([0, 0, BIAS_POST])
    yield Stroke([arc[0] + post, *arc, arc[-1] + post], BIAS, f"bias {bias:+z.1f}°")
    yield Stroke([arc[0], pivot, arc[-1]], f"{BIAS}60")


def runners_bank(moment: Moment, start: int, stop: int) -> Array:
    return moment.take.rows(f"{_cast(moment)['runner']}.hpr", start, stop)[:, 2]


def runners_lateral_acceleration(moment: Moment, start: int, stop: int) -> Array:
    take, runner = moment.take, _cast(moment)["runner"]
    ticks = np.arange(start - 1, stop + 1)
    around = ticks.clip(0, take.ticks - 1)
    cuts = take[f"{runner}.cuts"][around]
    is_flown = (ticks == around)[2:] & (ticks == around)[:-2] & (cuts[2:] == cuts[:-2])
    with np.errstate(invalid="ignore", divide="ignore"):  # an absent craft stands still
        return np.where(is_flown, np.nan_to_num(loads(take[f"{runner}.position"][around], TICK).lateral), 0.0)


def targets_gait(moment: Moment, start: int, stop: int) -> Array:
    return moment.take.rows(f"{_cast(moment)['target']}.planted", start, stop)


def targets_head(moment: Moment, start: int, stop: int) -> Array:
    return moment.take.rows(f"{_cast(moment)['target']}.head_hpr", start, stop)[:, :2]


def _nearest_run(moment: Moment) -> int | None:
    runs, tick = moment.take.runs, moment.tick
    return min(range(len(runs)), key=lambda run: max(runs[run].start - tick, tick - runs[run].end), default=None)


def _cast(moment: Moment) -> dict[str, str]:
    run = _nearest_run(moment)
    return FIRST_CAST if run is None else moment.take.runs[run].cast


def _walkers(moment: Moment, *states: WalkerState) -> list[str]:
    return [name for name in WALKERS if moment[f"{name}.state"] in states]


@lru_cache(maxsize=1)
def _stretches(take: Take, index: int) -> list[tuple[Array, str, str]]:
    """Return the path's way in, each lap and the way out, relative to the target's origin."""
    run = take.runs[index]
    answer, circuits = run.beat("answer"), run.beat("circuits")
    if answer is None:
        return []
    lap_ends = [cue.tick for cue in take.cues_named("lap") if cue.run == index]
    laps = list(pairwise([circuits.start, *lap_ends])) if circuits else []
    depenetrate = laps[-1][1] if laps else run.end

    def path(start: int, end: int) -> Array:
        runner, target = (take.rows(f"{run.cast[role]}.position", start, end + 1) for role in ("runner", "target"))
        return (runner - target)[[*range(0, len(runner), PATH_STEP), -1]]

    stretches = [
        (path(answer.start, laps[0][0] if laps else run.end), PATH, ""),
        (path(depenetrate, run.end), PATH, ""),
    ]
    for number, (lap, colour) in enumerate(zip(laps, cycle(LAP_COLOURS)), 1):
        stretches.append((path(*lap), colour, f"lap {number}"))
    return stretches


def _wires(shapes: list[Capsule]) -> Array:
    """Return a wireframe for each capsule: two outlines at right angles and a ring at each end."""
    start, axis = np.array([([*shape.start], [*shape.axis]) for shape in shapes]).swapaxes(0, 1)[:, :, None]
    radius = np.array([shape.radius for shape in shapes])[:, None, None]
    length = np.linalg.norm(axis, axis=-1, keepdims=True)
    along = np.where(length > 0, axis / np.maximum(length, 1e-9), (0.0, 0.0, 1.0))
    across = np.cross(along, (1.0, 0.0, 0.0))  # no part of a walker lies from side to side
    across /= np.linalg.norm(across, axis=-1, keepdims=True)
    side, cos, sin = np.cross(along, across), np.cos(_TURN) * radius, np.sin(_TURN) * radius
    ring, caps = start + side * cos + across * sin, start + axis * _IS_FAR_CAP + along * sin
    return np.concatenate([ring, ring + axis, caps + side * cos, caps + across * cos])


OVERLAYS = [
    Overlay("Runner's path by lap", runners_path),
    Overlay("Collision shapes", collision_shapes),
    Overlay("Look rays", look_rays),
    Overlay("Camera bias", camera_bias),
    Plot("Runner's bank", runners_bank, "°"),
    Plot("Lateral acceleration", runners_lateral_acceleration, "m/s²"),
    Plot("Target's gait", targets_gait, columns=("fore left", "fore right", "hind left", "hind right")),
    Plot("Target's head", targets_head, "°", columns=("yaw", "pitch")),
]
