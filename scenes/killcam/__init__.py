"""Killcam: mark three drones, and time slows while the shots land. The camera rides the last one in."""

from beats import Action, Briefing, InstantReplay, Scene
from director.camera import SceneCamera
from scenes.killcam.pilots import PILOTS
from scenes.killcam.story import killcam
from scenes.killcam.world import BLEND_BACK, World, step

scene = Scene(
    "killcam",
    world=World,
    step=step,
    sequences=[killcam],
    channels=World.channels,
    camera=SceneCamera(lambda world: world.own_view, shakes={"kill": 0.5, "hit": 2.0}, blend_out=BLEND_BACK),
    cues=["mark", "zap", "hit"],
    actions={
        "stick": "Sidestep",
        "look": "Aim",
        "fire": "Mark a drone",
        "skip": "Skip the killcam",
        "give_up": Action("Give up", keys=["c", "mouse3"], pad="lshoulder"),
    },
    briefing=Briefing("KILLCAM", "Mark all three drones, and keep out of the way of their plasma."),
    instant_replay=InstantReplay(camera="player", tail=0.5),
    pilots=PILOTS,
    look="scenes.killcam.look:CanyonLook",
    sounds="scenes.killcam.sounds:SOUNDS",
    criteria="scenes.killcam.criteria:criteria",
)
