"""Errors that can occur while drawing a take."""

from beats import DirectorError


class StageError(DirectorError):
    """The picture cannot be drawn."""


class NoDisplayError(StageError):
    """There is no screen to open a window on. Drawing offscreen may still work."""
