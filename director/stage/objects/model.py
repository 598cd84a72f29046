"""An author's own model, textured and skinned, under the stage's light."""

from __future__ import annotations

import math
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from panda3d.core import AnimBundle, LMatrix4, LPoint3, NodePath, TransformState

from beats import Moment, UnknownNameError
from beats.story.characters.character import slug
from beats.story.characters.node_body import held_at
from beats.story.characters.puppet import Puppet
from beats.story.characters.recorded import Recorded, recorded, unslugged
from beats.story.characters.skeleton import Sample, Skeleton
from beats.story.characters.state import AHEAD, Holder
from director.stage.errors import StageError
from director.stage.models.loading import load_model
from director.stage.models.materials import prepare_materials
from director.stage.render.viewpoint import Vector

if TYPE_CHECKING:
    from director.stage.scenery import Scenery

# See-through parts are drawn from far to near, in the places that scenery.py leaves free between marks and lines.
LAST_SEE_THROUGH, SEE_THROUGH_PLACES, PLACES_PER_DOUBLING = 3999, 850, 60


class Model:
    """One copy of a model. It is drawn in the frames in which `place` is called, and `node` is its `NodePath`."""

    def __init__(
        self, scenery: Scenery, path: str | Path, animations: dict[str, str | Path], loaded: NodePath | None = None
    ) -> None:
        self.node = NodePath(Path(path).name)
        (loaded or load_model(path, tangents=False)).copy_to(self.node)
        self.skeleton = Skeleton(self.node, {name: _clip_in(file) for name, file in animations.items()})
        self.skeleton.enable_blending()
        named = (each for each in self.node.get_child(0).find_all_matches("**/*") if each.name)
        self._parts = {each.name: (each, each.get_transform(self.node)) for each in reversed(list(named))}
        self._parts = {name: part for name, part in self._parts.items() if part[0].find("**/+GeomNode")}
        self._see_through = [(each, _centre_of(each)) for each in prepare_materials(self.node)]
        self._scenery = scenery
        self._holders = [scenery.add(self.node, "model.glsl"), scenery.add_caster(self.node, "model.glsl")]
        self._is_placed = False
        self._samples: list[Sample] = []
        self._performance: Recorded | None = None
        self._posed: object = None
        self._part_places: dict[str, TransformState] = {}
        self._moved: list[tuple[NodePath, TransformState]] = []

    @property
    def animations(self) -> list[str]:
        return self.skeleton.clips

    @property
    def parts(self) -> list[str]:
        """The names of the objects and groups in the file that have something to draw."""
        return sorted(self._parts)

    def origin_of(self, part: str) -> tuple[float, float, float]:
        """Return where a part's origin is in the model, as it was made."""
        x, y, z = self._part(part)[1].get_pos()
        return x, y, z

    def place(self, position: Vector, hpr: Vector = (0.0, 0.0, 0.0), scale: float = 1.0) -> None:
        if self._is_placed:
            raise StageError("A model has one place in a frame. Call scenery.model() once for each copy.")
        self.node.set_transform(_transform(position, hpr, scale))
        self._is_placed = True

    def place_part(self, part: str, position: Vector, hpr: Vector = (0.0, 0.0, 0.0), scale: float = 1.0) -> None:
        """Put a part's origin at `position` in the world for this frame, turned and scaled from how it was made.

        The parts inside it follow, unless they are placed too. Call `place` as well, for the rest of the model.
        """
        made = self._part(part)[1].get_mat().get_upper_3()
        self._part_places[part] = _transform(position, hpr, scale).compose(TransformState.make_mat(LMatrix4(made)))

    def pose(self, animation: str, seconds: float, *, loop: bool = True, weight: float = 1.0) -> None:
        """Hold the pose that `animation` has `seconds` after its start. Several calls in a frame blend by `weight`."""
        if animation not in self.animations:
            raise UnknownNameError.among(self.animations, "animation", animation)
        self._samples.append(Sample(animation, weight, seconds, loop, copy=len(self._samples)))

    def perform(self, moment: Moment, name: str, scale: float = 1.0) -> None:
        """Place and pose the model as the scene's `Character` of that name is at `moment`."""
        performance = self._performance = recorded(moment, name, self.skeleton)
        self._scenery.performers[name] = self
        heading, pitch, roll = performance.hpr
        self.place(performance.position, (heading - (self._puppet.rig.faces or 0.0), pitch, roll), scale)
        self._is_placed = performance.is_shown

    @cached_property
    def _puppet(self) -> Puppet:
        return Puppet(self.skeleton)

    def flush(self) -> None:
        """End the frame, once every model has been arranged."""
        for holder in self._holders:
            holder.show() if self._is_placed else holder.hide()
        self._is_placed, self._samples, self._part_places, self._performance = False, [], {}, None

    def _follow_holder(self, holder: Holder) -> None:
        """Go to a joint of the model that plays the holder, and be hidden with it."""
        performers = {slug(name): model for name, model in self._scenery.performers.items()}
        if (model := performers.get(holder[0])) is not None:
            model.arrange()
            joint = unslugged(holder[1], model.skeleton.joints, "joint")
            socket = model.node.get_transform().compose(TransformState.make_mat(model.skeleton.joint_matrix(joint)))
            size = TransformState.make_scale(self.node.get_scale())
            self.node.set_transform(socket.compose(held_at(socket, holder)).compose(size))
            self._is_placed = model._is_placed

    def arrange(self) -> None:
        """Carry out what this frame's calls asked for."""
        if not self._is_placed:
            return
        if self._performance is not None and self._performance.holder is not None:
            self._follow_holder(self._performance.holder)
        while self._moved:
            NodePath.set_transform(*self._moved.pop())
        self._move_joints()
        for name in sorted(self._part_places, key=lambda name: self._parts[name][0].get_num_nodes()):
            part = self._parts[name][0]
            self._moved.append((part, part.get_transform()))
            part.set_transform(NodePath(), self._part_places[name])
        for part, centre in self._see_through:
            distance = math.dist(part.get_net_transform().get_mat().xform_point(centre), self._scenery.view.eye)
            places = min(math.log2(1 + distance) * PLACES_PER_DOUBLING, SEE_THROUGH_PLACES)
            part.set_bin("fixed", LAST_SEE_THROUGH - round(places))

    def _move_joints(self) -> None:
        performance = self._performance
        wanted = self._samples or (performance and (performance.layers, performance.gaze, self.node.get_sz()))
        if wanted == self._posed:
            return
        self._posed = wanted
        if performance is not None and not self._samples:
            self._puppet.pose(performance.layers, performance.gaze, self.node.get_sz())
        else:
            if "_puppet" in vars(self):
                self._puppet.turn_head(*AHEAD)
            self.skeleton.pose(self._samples)
        self.skeleton.update()

    def _part(self, name: str) -> tuple[NodePath, TransformState]:
        if name not in self._parts:
            raise UnknownNameError.among(self._parts, f"part of {self.node.name}", name)
        return self._parts[name]


def _transform(position: Vector, hpr: Vector, scale: float) -> TransformState:
    (x, y, z), (heading, pitch, roll) = position, hpr
    return TransformState.make_pos_hpr_scale((x, y, z), (heading, pitch, roll), (scale, scale, scale))


def _centre_of(part: NodePath) -> LPoint3:
    low, high = part.get_tight_bounds() or (LPoint3(), LPoint3())
    return low + (high - low) / 2


def _clip_in(file: str | Path) -> AnimBundle:
    found = load_model(file, tangents=False).find("**/+AnimBundleNode")
    if not found:
        raise StageError(f"{file} has no animation.")
    return found.node().bundle  # type: ignore[attr-defined]
