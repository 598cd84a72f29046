"""Autopilots. Each flies the player's craft through the same controls as a person."""

from beats.simulation.scene import Pilot, idle
from scenes.hoth.pilots.cover import Cover
from scenes.hoth.pilots.mischief import Distant, Rammer, Strafer, Underfoot, Wild
from scenes.hoth.pilots.novice import Learner, Novice

PILOTS: dict[str, Pilot] = {
    "cover": Cover(uses_the_aids=True),
    "novice": Novice(),
    "novice_sooner": Novice(overshoot=1.0),
    "novice_later": Novice(overshoot=6.0),
    "learner": Learner(),
    "idle": idle,
    "distant": Distant(),
    "rammer": Rammer(),
    "underfoot": Underfoot(),
    "strafer": Strafer(),
    "wild": Wild(),
}
