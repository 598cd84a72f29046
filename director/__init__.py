"""What the audience gets: the camera director, the stage, the studio and the command line."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from director.host.attach import attach

__all__ = ["attach"]


def __getattr__(name: str) -> Any:
    """`attach` loads on first use, so that the command line starts without Panda3D."""
    if name != "attach":
        raise AttributeError(f"module 'director' has no attribute {name!r}")
    from director.host.attach import attach

    return attach
