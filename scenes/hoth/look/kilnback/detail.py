"""How finely the Kilnback is modelled. A software renderer pays more for small triangles than for pixels."""

from enum import IntEnum

from actors.walker.build import WalkerBuild

DRAWN_FOR = WalkerBuild()  # parts are written in this build's metres, and stretched to fit any other


class Detail(IntEnum):
    FAR = 0  # the outline, which also casts the shadow
    MIDDLE = 1
    CLOSE = 2  # with ladders, rails, bolts and ice

    @property
    def sides(self) -> int:
        """Of a round part."""
        return (5, 8, 12)[self]
