"""The scene's light and colours."""

from pathlib import Path

from director.stage import Daylight

SHADERS = Path(__file__).parent / "glsl"
WIND = (-4.5, -2.0, 0.0)  # m/s

SNOW, ICE, LAMPLIGHT = "#eef2f8", "#cfe2f2", "#c9a468"
IRON, STEEL, CHROME, RUST = "#202227", "#666e79", "#8d97a4", "#3d332e"
# The Kilnbacks
SHELL, SHELL_DARK, GREAVE, STENCIL = "#34434c", "#2a373f", "#566270", "#85888a"
HAZARD, VIOLET, BEACON, EMBER = "#4f452e", "#b45cff", "#ff4a6a", "#ff5a14"
# The Petrels and their station
AIRFRAME, CRIMSON, CREAM, GLASS, TURQUOISE = "#4a4f55", "#4a2a28", "#8c8a84", "#10222f", "#19e3d2"
EXHAUST, CONCRETE = "#6fa9b4", "#54565a"
FLIGHT_SUIT = "#2f3531"
LIVERIES = {"player": "#57282a", "rogue2": "#2c4468", "rogue3": "#86703f", "rogue4": "#33543f"}
CABLE = "#1b1d24"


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
