"""What the character acts need to know of a model. It is found from the model itself, unless the author says."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, cast

from beats.errors import UnknownNameError, authoring_error

if TYPE_CHECKING:
    from panda3d.core import NodePath

    from beats.story.characters.gait import Gait
    from beats.story.characters.skeleton import Skeleton

GIVEN, FOUND = "beats.rig", "beats.rig.found"  # Python tags of a model's node
AXES = {"+y": 0.0, "-x": 90.0, "-y": 180.0, "+x": 270.0}
WALKS, IDLES = ("walk", "run"), ("idle", "stand", "survey")
FEWEST_JOINTS = 8  # of a creature. A door or a lid has fewer, and its only clip is no walk
FLAT = 0.01  # of its width and height, below which the depth of a model makes it a card
LEFT, RIGHT = (re.compile(rf"{side}|(^|[._ ]){side[0]}([._ ]|$)", re.IGNORECASE) for side in ("left", "right"))


@dataclass(frozen=True)
class Rig:
    walk: str | None = None
    idle: str | None = None
    head: str | None = None
    faces: float | None = None  # degrees anticlockwise from the node's +Y
    stride: float | None = None  # m in one cycle of the walk
    eyes: float | None = None  # their height above the node's origin, in its own units, if the author gave it
    extent: tuple[float, float] | None = None  # the heights of its feet and its eyes, in its own units


def set_rig(
    model: NodePath,
    *,
    walk: str | None = None,
    idle: str | None = None,
    head: str | None = None,
    faces: str | None = None,
    stride: float | None = None,
    eyes: float | None = None,
) -> None:
    """Say which clips a model walks and idles with, which joint is its head, its forward axis, stride or eye level.

    set_rig(guard, walk="patrol", idle="at_ease", faces="-y")
    """
    if faces is not None and str(faces).lower() not in AXES:
        raise UnknownNameError.among(AXES, "axis", str(faces))
    if stride is not None and not (isinstance(stride, int | float) and 0 < stride < math.inf):
        raise authoring_error(f"A stride is the metres of one walk cycle, not {stride!r}.", "stride=1.4")
    if eyes is not None and not (isinstance(eyes, int | float) and math.isfinite(eyes)):
        raise authoring_error(f"eyes= is their height above the model's origin, not {eyes!r}.", "eyes=1.6")
    model.set_python_tag(GIVEN, Rig(walk, idle, head, faces and AXES[faces.lower()], stride, eyes))  # type: ignore[arg-type]
    model.clear_python_tag(FOUND)
    rig_of(model)


def rig_of(model: NodePath) -> Rig:
    """Return the model's rig, with what the author left out filled in."""
    if not model.has_python_tag(FOUND):
        from beats.story.characters.skeleton import Skeleton

        model.set_python_tag(FOUND, _completed(model.get_python_tag(GIVEN) or Rig(), Skeleton(model)))
    return cast(Rig, model.get_python_tag(FOUND))


def facing_of(model: NodePath) -> float:
    """Return the degrees to add to a node's heading to get the way that its model faces."""
    return rig_of(model).faces or 0.0


def is_flat(model: NodePath) -> bool:
    """Whether it is an upright card, such as a sprite, which cannot be seen from the side."""
    bounds = model.get_tight_bounds(model)
    if not bounds or model.has_billboard():
        return False
    width, depth, height = bounds[1] - bounds[0]
    return depth < FLAT * min(width, height)


def gaits_of(skeleton: Skeleton, clip: str) -> list[Gait]:
    """Measure `clip` on each part of the model."""
    from beats.story.characters.gait import gait_of

    owners = {bundle.this: each for each in skeleton.characters for bundle in each.node().get_bundles()}
    return [gait_of(owners[bundle.this], animation, skeleton.node) for bundle, animation in skeleton.animations(clip)]  # type: ignore[attr-defined]


def _completed(given: Rig, skeleton: Skeleton) -> Rig:
    from beats.story.characters.skeleton import joints_below

    clips, joints = skeleton.clips, skeleton.joints
    for clip in filter(None, (given.walk, given.idle)):
        skeleton.animations(clip)
    if given.head is not None:
        skeleton.joint(given.head)
    idle, walk = given.idle or _named(clips, IDLES), given.walk or _named(clips, WALKS)
    if walk is None and idle is None and len(clips) == 1 and len(joints) >= FEWEST_JOINTS:
        walk = clips[0]
    places = {name: matrix.get_row3(3) for name, matrix in skeleton.rest_matrices().items()}
    head = given.head or next((name for name in joints if "head" in name.lower()), None)
    head = head or max(places, key=lambda name: places[name].z, default=None)

    faces = given.faces
    if faces is None and walk is not None:
        longest = max(gaits_of(skeleton, walk), key=lambda gait: gait.stride)
        faces = longest.faces if longest.stride else None
    left, right = ([place for name, place in places.items() if side.search(name)] for side in (LEFT, RIGHT))
    if faces is None and left and right:
        x, y = (sum(p[n] for p in right) / len(right) - sum(p[n] for p in left) / len(left) for n in (0, 1))
        faces = round(math.degrees(math.atan2(y, x)) / 90) % 4 * 90.0
    if faces is None and not joints and is_flat(skeleton.node):
        faces = AXES["-y"]  # as Panda3D's cards and text do
    found = replace(given, walk=walk, idle=idle, head=head, faces=faces or 0.0)
    if head is None or len(joints) < FEWEST_JOINTS:
        return found
    face = [places[name].z for name in (head, *(each.name for each in joints_below(joints[head][2])))]
    return replace(found, extent=(min(place.z for place in places.values()), sum(face) / len(face)))


def _named(clips: list[str], words: tuple[str, ...]) -> str | None:
    """Return the shortest name that holds the first word that any does, so that `walk` wins over `walk_back`."""
    return next((min(found, key=len) for word in words if (found := [c for c in clips if word in c.lower()])), None)
