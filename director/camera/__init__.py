"""The camera rig, its shots and its stages. They turn numbers into a `View`, and need no window."""

from director.camera.arm import SpringArm
from director.camera.bias import YawBias
from director.camera.blend import Blend
from director.camera.damping import damped, eased
from director.camera.director import CameraDirector
from director.camera.edit import Choice, Cut, Edit
from director.camera.focus import Focus
from director.camera.preview import preview_camera, tracked
from director.camera.rig.rig import CameraRig
from director.camera.rig.scene_camera import SceneCamera
from director.camera.shake import Shake
from director.camera.shots.clearest import Clearest
from director.camera.shots.dialogue import CloseUp, OverShoulder, PointOfView, TwoShot
from director.camera.shots.gltf_camera import GltfCamera
from director.camera.shots.moves import Dolly, Fixed, Follow, Orbit, PlayerView, Rail
from director.camera.shots.shot import Shot
from director.camera.subject import Subject, group
from director.camera.takeover import Takeover
from director.camera.view import View, look_at, turn_between
from director.camera.walls.avoidance import Walls
from director.camera.walls.rays import RayCast, ray_cast

__all__ = [
    "Blend",
    "CameraDirector",
    "CameraRig",
    "Choice",
    "Clearest",
    "CloseUp",
    "Cut",
    "Dolly",
    "Edit",
    "Fixed",
    "Focus",
    "Follow",
    "GltfCamera",
    "Orbit",
    "OverShoulder",
    "PlayerView",
    "PointOfView",
    "Rail",
    "RayCast",
    "SceneCamera",
    "Shake",
    "Shot",
    "SpringArm",
    "Subject",
    "Takeover",
    "TwoShot",
    "View",
    "Walls",
    "YawBias",
    "damped",
    "eased",
    "group",
    "look_at",
    "preview_camera",
    "ray_cast",
    "tracked",
    "turn_between",
]
