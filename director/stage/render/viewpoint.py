"""Where the picture is seen from."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from panda3d.core import LVector3d

from beats import Moment, Take, UnknownNameError
from beats.arrays import Array
from director.camera.view import DEFAULT_FOV, half_frame, overview, rotation_of
from director.stage.errors import StageError

Vector = Sequence[float] | Array
PLAYER_CAMERA = "camera"
STEEPEST_LOOK = 89.0  # degrees


@dataclass(frozen=True, eq=False)
class Viewpoint:
    position: Vector
    hpr: Vector
    fov: float = DEFAULT_FOV  # degrees across the picture's shorter side
    focus: float = 0.0  # m; 0 keeps everything sharp
    aspect: float = 1.0  # the picture's width over its height

    @cached_property
    def eye(self) -> tuple[float, float, float]:
        x, y, z = self.position
        return float(x), float(y), float(z)

    @cached_property
    def axes(self) -> tuple[LVector3d, LVector3d, LVector3d]:
        """The camera's right, forward and up vectors."""
        turn = rotation_of(self.hpr)
        return turn.get_right(), turn.get_forward(), turn.get_up()

    @cached_property
    def spread(self) -> float:
        """Half the picture's height at a distance of one metre."""
        return half_frame(self.fov) / min(self.aspect, 1.0)

    def local(self, point: Vector) -> tuple[float, float, float]:
        """Return a world point in metres right of, ahead of and above the camera."""
        (x, y, z), (right, forward, up) = self.eye, self.axes
        offset = LVector3d(point[0] - x, point[1] - y, point[2] - z)
        return offset.dot(right), offset.dot(forward), offset.dot(up)

    def sees(self, point: Vector, radius: float, aspect: float) -> bool:
        """Return whether a sphere may be visible in a picture whose width is `aspect` times its height."""
        right, ahead, up = self.local(point)
        tall, wide = self.spread, self.spread * aspect
        is_beside = abs(right) - ahead * wide > radius * math.hypot(1, wide)
        return not is_beside and abs(up) - ahead * tall <= radius * math.hypot(1, tall)


def camera_names(take: Take) -> list[str]:
    """Return `player`, and each NAME that has `.position`, `.hpr` and a lens channel (`.fov` or `.focus`)."""
    lensed = (name.rpartition(".")[0] for name in take.channel_names if name.endswith((".fov", ".focus")))
    return list(dict.fromkeys(["player", *(n for n in lensed if n != PLAYER_CAMERA and _is_posed(take, n))]))


def actor_names(take: Take) -> list[str]:
    """Return each NAME that has a 3D `.position` and is not a camera."""
    cameras = {PLAYER_CAMERA, *camera_names(take)[1:]}
    names = [name.removesuffix(".position") for name in take.channel_names if name.endswith(".position")]
    return [name for name in names if name not in cameras and take.rows(f"{name}.position", 0, 1).shape[-1] == 3]


def channel_prefix(camera: str) -> str:
    """Return the name under which a take holds the channels of `camera`."""
    return PLAYER_CAMERA if camera == "player" else camera


def view_of(moment: Moment, camera: str = "player", look: tuple[float, float] = (0.0, 0.0)) -> Viewpoint:
    """Return the view through `camera`, turned `look` degrees left and up about its pivot."""
    prefix = channel_prefix(camera)
    if not _is_posed(moment.take, prefix):
        if camera == "player":
            return _overview(moment)
        raise UnknownNameError.among(camera_names(moment.take), "camera", camera)
    position, hpr = moment[f"{prefix}.position"].tolist(), moment[f"{prefix}.hpr"].tolist()
    if any(look):
        swung = [hpr[0] + look[0], min(max(hpr[1] + look[1], -STEEPEST_LOOK), STEEPEST_LOOK), hpr[2]]
        pivot = LVector3d(*moment.get(f"{prefix}.pivot", position))
        arm = rotation_of(hpr).conjugate().xform(LVector3d(*position) - pivot)
        position, hpr = list(pivot + rotation_of(swung).xform(arm)), swung
    fov, focus = moment.get(f"{prefix}.fov", DEFAULT_FOV), moment.get(f"{prefix}.focus", 0.0)
    if not math.isfinite(sum((*position, *hpr, fov))):
        raise StageError(f"The camera {camera!r} is not finite at tick {moment.tick}: {position}, {hpr}, fov {fov}.")
    return Viewpoint(position, hpr, float(fov), float(focus))


def _is_posed(take: Take, name: str) -> bool:
    return f"{name}.position" in take and f"{name}.hpr" in take


def _overview(moment: Moment) -> Viewpoint:
    """Return a view for a scene with no camera, far enough back to show every actor."""
    view = overview(moment[f"{name}.position"] for name in actor_names(moment.take))
    return Viewpoint(view.position, view.hpr)
