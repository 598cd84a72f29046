"""Turns whatever a game calls an actor into a `Subject`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from panda3d.core import Character, LMatrix4f, LPoint3f, NodePath, TransformState

from beats.story.characters.rig import FOUND, Rig, is_flat, rig_of
from director.camera.rig.outline import body_heights
from director.camera.subject import EYE_LEVEL, Subject
from director.camera.view import is_finite, look_at

EYE_LEVELS = (0.2, 0.9)  # radii above the centre between which a joint may be taken for the eyes


class _Figure(NamedTuple):
    """A node's shape, in its own space."""

    node: NodePath[Any]
    centre: LPoint3f
    half_size: LPoint3f
    eye_level: float  # radii above the centre
    is_flat: bool
    rig: Rig  # as it was when the node was measured


class Subjects:
    """Finds the subject of each actor. It measures a node once, so animation does not make the frame breathe."""

    def __init__(self) -> None:
        self._figures: dict[str, _Figure] = {}
        self._last: dict[str, tuple[TransformState, Subject]] = {}  # most actors stand still in most frames

    def of(self, name: str, actor: Any, world: NodePath[Any] | None = None) -> Subject | None:
        """None if the actor has gone, or has no place. A node's place is measured in `world`, or else in its root."""
        if isinstance(actor, NodePath):
            subject = self._of_node(name, actor, world) if not actor.is_empty() else None
        else:
            subject = _of_object(actor)
        return subject if subject is not None and is_finite(subject.position) else None

    def measure(self, actors: Mapping[str, Any]) -> None:
        """Measure these nodes now, so that no frame of a cutscene pays for it."""
        for name, actor in actors.items():
            if isinstance(actor, NodePath):
                self.of(name, actor)

    def forget_departed(self, actors: Mapping[str, Any]) -> None:
        """Let go of the nodes that are no longer actors, once there are enough of those to be worth the search."""
        if len(self._figures) > 2 * len(actors):
            self._figures = {name: each for name, each in self._figures.items() if name in actors}
            self._last = {name: each for name, each in self._last.items() if name in actors}

    def _of_node(self, name: str, node: NodePath[Any], world: NodePath[Any] | None) -> Subject:
        figure = self._figures.get(name)
        if figure is None or figure.node is not node or figure.rig is not node.get_python_tag(FOUND):
            figure = self._figures[name] = _measured(node)
            self._last.pop(name, None)
        transform = node.get_net_transform() if world is None else node.get_transform(world)
        if (last := self._last.get(name)) is not None and last[0] == transform:
            return last[1]
        matrix, scale, half = transform.get_mat(), transform.get_scale(), figure.half_size
        radius = max(abs(half.x * scale.x), abs(half.y * scale.y), abs(half.z * scale.z)) or 1.0
        x, y, z = matrix.xform_point(figure.centre)
        heading = look_at((0.0, 0.0, 0.0), matrix.get_row3(1)).hpr[0] + (figure.rig.faces or 0.0)
        subject = Subject((x, y, z), heading, radius, eye_level=figure.eye_level, is_flat=figure.is_flat)
        self._last[name] = transform, subject
        return subject


def _measured(node: NodePath[Any]) -> _Figure:
    bounds, rig = node.get_tight_bounds(node), rig_of(node)
    if not bounds:
        return _Figure(node, LPoint3f(0), LPoint3f(0), 0.0, False, rig)
    low, high = bounds
    centre, half = LPoint3f((low + high) / 2), LPoint3f((high - low) / 2)
    radius, eyes = max(half) or 1.0, _eye_height(node)
    if rig.eyes is not None:
        eyes = rig.eyes
    elif eyes is None or not EYE_LEVELS[0] < (eyes - centre.z) / (half.z or 1.0) < EYE_LEVELS[1]:
        bottom, top = body_heights(node, low.z, high.z)
        eyes = (bottom + top + EYE_LEVEL * (top - bottom)) / 2
    level = (eyes - centre.z) / radius
    if half.z == radius and low.x < 0 < high.x and low.y < 0 < high.y:
        centre.x = centre.y = 0.0  # a standing figure is over its origin, whatever its arms are doing
    return _Figure(node, centre, half, level, is_flat(node), rig)


def _eye_height(node: NodePath[Any]) -> float | None:
    """The height of a character's eye joint, or of halfway from its head joint to the top of its head."""
    character = node.find("**/+Character")
    if character.is_empty():
        return None
    heights: dict[str, float] = {}
    parts: list[Any] = list(cast(Character, character.node()).get_bundles())
    while parts:
        part = parts.pop()
        parts += part.children
        word = next((word for word in ("eye", "head") if word in part.name.casefold()), None)
        if word and hasattr(part, "get_net_transform"):
            matrix = LMatrix4f()
            part.get_net_transform(matrix)
            heights.setdefault(word, node.get_relative_point(character, LPoint3f(matrix.get_row3(3))).z)
    if "eye" in heights or "head" not in heights:
        return heights.get("eye")
    return heights["head"] + 0.4 * (node.get_tight_bounds(node)[1].z - heights["head"])  # type: ignore[index]


def _of_object(actor: Any) -> Subject | None:
    """A `Subject`, three numbers, or anything with a `position` and perhaps a `heading`, `hpr` or `radius`."""
    if actor is None or isinstance(actor, Subject):
        return actor
    place = getattr(actor, "position", getattr(actor, "pos", actor))
    try:
        x, y, z = map(float, place)
    except (TypeError, ValueError):
        return None
    heading = getattr(actor, "heading", None)
    heading = getattr(actor, "hpr", (0.0,))[0] if heading is None else heading
    return Subject((x, y, z), float(heading), float(getattr(actor, "radius", 1.0)))
