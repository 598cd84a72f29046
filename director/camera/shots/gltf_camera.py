"""A camera from a glTF file, with the moves that it was given in Blender."""

import math
from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path

from beats import GltfAnimation, StoryError, UnknownNameError
from director.camera.shots.shot import Shot
from director.camera.subject import Subject
from director.camera.view import Point, PointLike, View


@dataclass(frozen=True)
class GltfCamera(Shot):
    """Plays the camera `name`, or the file's first perspective camera. Its animation is stretched over the beat.

    Beat("arrive", 4, shot=GltfCamera("intro.glb", "Camera"))
    """

    needs_subject = False

    animation: GltfAnimation | str | Path
    name: str | None = None
    _: KW_ONLY
    avoids_walls: bool = False  # it was placed by eye, and may be meant to pass through something
    _played: GltfAnimation = field(init=False, repr=False, compare=False)
    _node: int = field(init=False, repr=False, compare=False)
    _lens: float = field(init=False, repr=False, compare=False)  # vertical degrees

    def __post_init__(self) -> None:
        super().__post_init__()
        played = self.animation if isinstance(self.animation, GltfAnimation) else GltfAnimation(self.animation)
        document = played.document
        with document.reading():
            stored = document.json.get("cameras", [])
            cameras = {index: stored[node["camera"]] for index, node in enumerate(document.nodes) if "camera" in node}
            usable = {document.names[index]: index for index, camera in cameras.items() if "perspective" in camera}
            if not usable:
                raise StoryError(f"{document.path} has no perspective camera. In Blender's export, tick Cameras.")
            if self.name is not None and self.name not in usable:
                raise UnknownNameError.among(usable, f"perspective camera in {document.path.name}", self.name)
            node = usable[self.name or next(iter(usable))]
            found = {"_played": played, "_node": node, "_lens": math.degrees(cameras[node]["perspective"]["yfov"])}
            played.world_transform(node, 0.0)  # so that a faulty file is refused now
        for name, value in found.items():
            object.__setattr__(self, name, value)

    @property
    def span(self) -> float:
        return self._played.seconds

    def eye(self, subject: Subject, seconds: float) -> PointLike:
        return self.pose(subject, seconds).position

    def pose(self, subject: Subject, seconds: float, lag: Point = (0.0, 0.0, 0.0)) -> View:
        u = min(max(seconds / (self.span or 1.0), 0.0), 1.0)
        place, zoom = self._played.world_transform(self._node, u), self._played.tracks_of(self._node).get("fov")
        (x, y, z), (heading, pitch, roll) = place.get_pos(), place.get_hpr()
        fov = self.fov or (self._lens if zoom is None else float(zoom.at(u)))
        return View((x, y, z), (heading, pitch, roll + self.roll), fov, math.dist((x, y, z), subject.position))
