"""Autopilots. Each flies the player's craft through the same controls as a person."""

from beats.simulation.scene import Pilot, idle
from scenes.hoth.pilots.cover import Cover
from scenes.hoth.pilots.mischief import Distant, Rammer, Strafer, Underfoot, Wild

PILOTS: dict[str, Pilot] = {
    "cover": Cover(),
    "idle": idle,
    "distant": Distant(),
    "rammer": Rammer(),
    "underfoot": Underfoot(),
    "strafer": Strafer(),
    "wild": Wild(),
}
