"""The sun, the sky and the air of a scene."""

import math
from dataclasses import dataclass

from director.stage.colour import Colour


@dataclass(frozen=True)
class Daylight:
    sun_heading: float = 60.0  # degrees left of +Y
    sun_elevation: float = 28.0  # degrees
    sun: Colour = "#ffefd9"
    sun_strength: float = 1.7
    skylight: Colour = "#8ea6d0"  # what falls on a shaded top
    bounce: Colour = "#85817c"  # what the ground throws back up
    zenith: Colour = "#4a7fc9"
    horizon: Colour = "#cfdeee"  # the haze too
    glare: Colour = "#fff0da"  # the haze toward the sun
    cloud: float = 0.5  # 0 to 1
    sight: float = 1200.0  # m at which the haze is complete
    shadow_reach: float = 400.0  # m; shadows are sharpest near the subject, and end this far from it

    @property
    def to_sun(self) -> tuple[float, float, float]:
        heading, elevation = math.radians(self.sun_heading), math.radians(self.sun_elevation)
        return -math.sin(heading) * math.cos(elevation), math.cos(heading) * math.cos(elevation), math.sin(elevation)
