"""The quality levels."""

from dataclasses import dataclass

from beats import UnknownNameError


@dataclass(frozen=True)
class Quality:
    """A quality level. Shaders read `detail` as DETAIL: 1 or more adds bloom, and 2 or more adds depth of field."""

    name: str
    detail: int
    scale: float  # of the 3D picture against the viewport; the HUD is always full size
    shadow_size: int  # texels a side
    samples: int = 0  # for each pixel; with none, edges are smoothed afterwards
    extent: float = 1.0  # the picture's height as a fraction of the viewport's; a look can use plainer models under 1


LOW = Quality("low", 0, 1.0, 1024)
MEDIUM = Quality("medium", 1, 1.0, 2048)
HIGH = Quality("high", 2, 1.0, 2048, samples=4)
LEVELS = {level.name: level for level in (LOW, MEDIUM, HIGH)}
QUALITY_NAMES = (*LEVELS, "auto")


def quality_named(name: str) -> Quality:
    if name not in LEVELS:
        raise UnknownNameError.among(QUALITY_NAMES, "quality", name)
    return LEVELS[name]
