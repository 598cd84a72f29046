"""The scene's light and colours."""

from pathlib import Path

from director.stage import Daylight

SHADERS = Path(__file__).parent / "glsl"
WIND = (-4.5, -2.0, 0.0)  # m/s

# The Kilnbacks
SHELL, SHELL_DARK, COPPER, IVORY, IRON, VIOLET = "#263c46", "#1f3039", "#57412f", "#96938c", "#22242a", "#c04bff"
# The Petrels and their station
CRIMSON, CREAM, GLASS, STEEL, TURQUOISE = "#8c1626", "#aaa59b", "#10222f", "#7c8591", "#19e3d2"
CABLE = "#15161c"


def daylight(sight: float) -> Daylight:
    return Daylight(
        sun_heading=-62.0,
        sun_elevation=16.0,
        sun="#ffdcb0",
        sun_strength=2.4,
        skylight="#6c8cc4",
        bounce="#8d8c98",
        zenith="#2c5796",
        horizon="#bccbe2",
        glare="#ffebd6",
        cloud=0.55,
        sight=sight,
        shadow_reach=min(sight, 850.0),  # any farther would blur the near shadows
    )
