"""Poses a model's joints from weighted clips. The model is an `Actor`, or any `NodePath` that holds a `Character`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

from panda3d.core import (
    AnimBundle,
    AnimControl,
    Character,
    CharacterJoint,
    GlobPattern,
    LMatrix4,
    NodePath,
    PartBundle,
    PartGroup,
    PartSubset,
)

from beats.errors import StoryError, UnknownNameError

ANY_MATCH = PartGroup.HMF_ok_part_extra | PartGroup.HMF_ok_anim_extra | PartGroup.HMF_ok_wrong_root_name
HEAVIEST_PART = 0.999  # Panda3D takes a weighted mean, so a part cannot quite shut out the clips beneath it


class Sample(NamedTuple):
    """One clip's share of a pose."""

    clip: str
    weight: float
    seconds: float
    loop: bool = True
    part: str = ""  # a joint. The clip moves only that joint and those below it
    copy: int = 0  # tells apart two samples of one clip in one pose


class Binding:
    """A clip that is bound to each bundle of a model. A model in several parts has several bundles."""

    __slots__ = ("controls", "frames", "rate", "weight")

    def __init__(self, controls: list[tuple[PartBundle, AnimControl]]) -> None:
        self.controls, self.weight = controls, 0.0
        self.frames, self.rate = controls[0][1].get_num_frames(), controls[0][1].get_frame_rate()

    def weigh(self, weight: float) -> None:
        self.weight = weight
        for bundle, control in self.controls:
            bundle.set_control_effect(control, weight)


class Skeleton:
    """It binds controls of its own, so a game's own animations are as they were when it lets go."""

    def __init__(self, node: NodePath, clips: dict[str, AnimBundle] | None = None) -> None:
        self.node = node
        found: Any = [node] if isinstance(node.node(), Character) else list(node.find_all_matches("**/+Character"))
        self.characters: list[NodePath[Any]] = found
        self.bundles: list[PartBundle] = [bundle for each in self.characters for bundle in each.node().get_bundles()]
        holders: Any = node.find_all_matches("**/+AnimBundleNode")
        self._stored = {each.node().bundle.name: each.node().bundle for each in holders} | (clips or {})
        self._hidden: dict[str, list[tuple[PartBundle, AnimBundle]]] = {}
        self._sockets: dict[str, NodePath] = {}
        self._bindings: dict[tuple[str, str, int], Binding] = {}
        self._playing: list[Binding] = []
        self._joints: dict[str, tuple[NodePath, PartBundle, CharacterJoint]] = {}

    @property
    def clips(self) -> list[str]:
        names = getattr(self.node, "get_anim_names", None)
        return sorted(self._stored if names is None else names())

    @property
    def joints(self) -> dict[str, tuple[NodePath, PartBundle, CharacterJoint]]:
        """Each joint by name, parents first, with its `Character` and its bundle."""
        if not self._joints:
            for character in self.characters:
                for bundle in character.node().get_bundles():
                    for joint in joints_below(bundle):
                        self._joints.setdefault(joint.name, (character, bundle, joint))
        return self._joints

    def joint(self, name: str) -> tuple[NodePath, PartBundle, CharacterJoint]:
        if name not in self.joints:
            raise UnknownNameError.among(self.joints, "joint", name)
        return self.joints[name]

    def joint_matrix(self, name: str) -> LMatrix4:
        """Return a joint's transform from the model's node, as of the last `update`."""
        character, _, joint = self.joint(name)
        matrix = LMatrix4()
        joint.get_net_transform(matrix)
        return matrix * character.get_mat(self.node)

    def rest_matrices(self) -> dict[str, LMatrix4]:
        """Return each joint's transform in the model as it was made, whatever its pose is now."""
        places: dict[str, LMatrix4] = {}

        def visit(group: PartGroup, above: LMatrix4) -> None:
            for child in group.children:
                matrix = above
                if isinstance(child, CharacterJoint):
                    matrix = child.get_default_value() * above
                    places.setdefault(child.name, matrix)
                visit(child, matrix)

        for character in self.characters:
            for bundle in character.node().get_bundles():
                visit(bundle, bundle.get_root_xform() * character.get_mat(self.node))
        return places

    def seconds(self, clip: str) -> float:
        """Return the length of one cycle of `clip`."""
        binding = self._bindings.get((clip, "", 0)) or self._bind(clip, "", 0)
        return binding.frames / binding.rate

    def pose(self, samples: Iterable[tuple[str, float, float, bool, str, int]]) -> None:
        """Blend `samples`. The weights of whole-body clips add up to 1, and a part's is from 0 to 1 over them."""
        playing = []
        for clip, weight, seconds, loop, part, copy in samples:
            binding = self._bindings.get((clip, part, copy)) or self._bind(clip, part, copy)
            frame = seconds * binding.rate
            frame = frame % binding.frames if loop else min(max(frame, 0), binding.frames - 1)
            for _, control in binding.controls:
                control.pose(frame)
            if part:
                weight = min(weight, HEAVIEST_PART) / (1 - min(weight, HEAVIEST_PART))
            if weight != binding.weight:
                binding.weigh(weight)
            playing.append(binding)
        if playing != self._playing:
            for binding in self._playing:
                if binding not in playing:
                    binding.weigh(0.0)
            self._playing = playing

    def let_go(self) -> None:
        """Take every clip of ours off the model."""
        self.pose(())

    def play_on(self, rate: float, loop: bool) -> None:
        """Leave the heaviest clip playing on Panda3D's own clock."""
        last = max(self._playing, key=lambda binding: binding.weight, default=None)
        self.let_go()
        if last is not None:
            last.weigh(1.0)
            self._playing = [last]
            for _, control in last.controls:
                control.set_play_rate(rate)
                control.loop(False) if loop else control.play(control.get_frame(), last.frames - 1)

    def socket(self, joint: str) -> NodePath:
        """Return a node that moves with a joint."""
        if joint not in self._sockets:
            character, _, found = self.joint(joint)
            self._sockets[joint] = character.attach_new_node(f"{joint} socket")
            found.add_net_transform(self._sockets[joint].node())
            self.update()
        return self._sockets[joint]

    def add_hidden_clip(self, name: str, animations: list[tuple[PartBundle, AnimBundle]]) -> None:
        """Add a clip that can be played but is not listed."""
        self._hidden[name] = animations

    def enable_blending(self) -> None:
        for bundle in self.bundles:
            bundle.set_anim_blend_flag(True)
            bundle.set_frame_blend_flag(True)

    def update(self) -> None:
        """Move the joints now. Panda3D does this by itself only once in each frame of its own clock."""
        for bundle in self.bundles:
            bundle.force_update()

    def animations(self, clip: str) -> list[tuple[PartBundle, AnimBundle]]:
        if clip in self._hidden:
            return self._hidden[clip]
        if clip not in self.clips:
            raise UnknownNameError.among(self.clips, "animation", clip)
        controls = getattr(self.node, "get_anim_controls", None)
        if controls is None:
            return [(bundle, self._stored[clip]) for bundle in self.bundles]
        return [(each.get_part(), each.get_anim()) for each in controls(clip)]

    def _bind(self, clip: str, part: str, copy: int) -> Binding:
        subset, pairs = PartSubset(), self.animations(clip)
        if part:
            self.joint(part)
            subset.add_include_joint(GlobPattern("".join(f"\\{each}" if each in "*?[\\" else each for each in part)))
        bound = ((bundle, bundle.bind_anim(animation, ANY_MATCH, subset)) for bundle, animation in pairs)
        controls = [(bundle, control) for bundle, control in bound if control is not None]
        if not controls:
            raise StoryError(f"The animation {clip!r} does not fit the skeleton of {self.node.name!r}.")
        self._bindings[clip, part, copy] = Binding(controls)
        return self._bindings[clip, part, copy]


def joints_below(group: PartGroup) -> Iterable[CharacterJoint]:
    for child in group.children:
        if isinstance(child, CharacterJoint):
            yield child
        yield from joints_below(child)
