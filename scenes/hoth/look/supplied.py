"""The manifest's models, fitted to the walker's joints and to a flyer's length."""

import math

import numpy as np

from actors.geometry import cross, hpr_of, normalized, rotations
from actors.walker.build import WalkerBuild
from beats.arrays import Array
from director.stage import Model, Scenery, StageError
from scenes.hoth.look.kilnback.detail import Detail
from scenes.hoth.look.rig import FEET, HEAD, HULL, PARTS, SHINS, THIGHS
from scenes.hoth.setting import WALKER_MODEL, WALKERS

CHARRED = 0.06  # of a model's own colours, once it has burned
SHORTEST_LINK = 0.02  # of the model's size; joints that are nearer together than this have no origins of their own
UP = np.array([0.0, 0.0, 1.0])


class SuppliedWalker:
    """Stands in for the `Kilnback`. The model's size, facing and pose are read from the origins of its parts."""

    thrown = (HEAD,)
    stacks, lens = np.empty((0, 3)), None

    def __init__(self, scenery: Scenery, build: WalkerBuild) -> None:
        self._models = [scenery.supplied_model(WALKER_MODEL) for _ in WALKERS]
        model = self._models[0]
        origins = np.array([(0, 0, 0), *(model.origin_of(part) for part in PARTS[HEAD:])])
        hips, size = origins[THIGHS], math.dist(*_bounds(model))
        spine = (hips[:2].mean(axis=0) - hips[2:].mean(axis=0)) * (1, 1, 0)
        links = origins[THIGHS.start : SHINS.stop] - origins[SHINS.start :]
        spans = np.linalg.norm([spine, *links], axis=1)
        names = [("the forelegs", "the hind legs"), *zip(PARTS[THIGHS.start :], PARTS[SHINS.start :], strict=False)]
        for span, (first, second) in zip(spans, names, strict=True):
            if span < size * SHORTEST_LINK:
                raise StageError(
                    f"In the walker model {model.node.name}, {first} and {second} have their origins in one place.\n"
                    "  Put a thigh's origin at its hip, a shin's at its knee and a foot's at its sole."
                )

        forward = normalized(spine)
        ups = np.tile(UP, (len(PARTS), 1))
        ups[THIGHS.start : FEET.start] = normalized(links)
        forwards = normalized(cross(ups, cross(forward, UP)))
        self._straighten = np.stack(
            [cross(forwards, ups), forwards, ups], axis=-1
        )  # from the model's axes to the rig's
        self._scales = np.full(len(PARTS), 2 * build.hip_reach / spans[0])
        self._scales[THIGHS.start : FEET.start] = build.bone / spans[1:]
        below_centre = UP * (build.belly - build.hull_height)
        self._root = below_centre - hips.mean(axis=0) @ self._straighten[HULL] * self._scales[HULL]

    def bones(self, places: Array, axes: Array) -> tuple[Array, Array]:
        """The model's own origin goes with the hull, and carries all that is not a named part."""
        bones = places.copy()
        bones[HULL] += self._root @ axes[HULL]
        return bones, hpr_of(self._straighten @ axes)

    def place(self, slot: int, places: Array, turns: Array, detail: Detail, char: float) -> None:
        model, poses = (
            self._models[slot],
            list(zip(places.tolist(), turns.tolist(), self._scales.tolist(), strict=True)),
        )
        model.place(*poses[HULL])
        for part, pose in zip(PARTS[HEAD:], poses[HEAD:], strict=True):
            model.place_part(part, *pose)
        _char(model, char)


class SuppliedFlyer:
    """A model of any size, centred on the craft and scaled to its length."""

    def __init__(self, scenery: Scenery, name: str, length: float) -> None:
        self._model = scenery.supplied_model(name)
        self._straighten = rotations(np.array([scenery.supplied[name].turn_to_forward, 0.0, 0.0]))
        low, high = _bounds(self._model)
        width, own_length, _ = np.abs((high - low) @ self._straighten)
        self._scale = length / max(own_length, width / 2, (high - low)[2] / 2)  # so that a flying wing stays small
        self._root = -(low + high) / 2 @ self._straighten * self._scale

    def place(self, position: list[float], hpr: list[float], char: float) -> None:
        axes = rotations(np.array(hpr))
        self._model.place(position + self._root @ axes, hpr_of(self._straighten @ axes), self._scale)
        _char(self._model, char)


def _bounds(model: Model) -> tuple[Array, Array]:
    low, high = np.array(model.node.get_tight_bounds(), float)
    return low, high


def _char(model: Model, char: float) -> None:
    brightness = 1 + (CHARRED - 1) * char
    model.node.set_color_scale(brightness, brightness, brightness, 1)
