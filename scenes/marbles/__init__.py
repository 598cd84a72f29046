"""Marbles: 401 of them race down a course that is made from the seed, which is all it takes to share a race."""

from beats import Scene
from scenes.marbles.story import heat
from scenes.marbles.world import World, film, step

scene = Scene(
    "marbles",
    world=World,
    step=step,
    late_step=film,
    sequences=[heat],
    channels=World.channels,
    constants=lambda world: {"course": world.course.plan},
    cues=["clack"],
    actions={"look": "Look about", "skip": "Skip the countdown"},
    look="scenes.marbles.look:RaceLook",
    sounds="scenes.marbles.sounds:SOUNDS",
    criteria="scenes.marbles.criteria:criteria",
)
