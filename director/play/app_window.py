"""Opens a window with sound, for play and the studio."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from direct.showbase.ShowBase import ShowBase

from beats import UnknownNameError
from beats.shell import command_line
from director.source import Source
from director.stage import QUALITY_NAMES, NoDisplayError, open_window, show_progress
from director.stage.audio_out import AudioOut
from director.stage.window import Size


@contextmanager
def open_theatre(source: Source, size: Size, quality: str, title: str) -> Iterator[tuple[ShowBase, AudioOut]]:
    """Open the window and its sound. With no display, the error suggests the `render` command for the same source."""
    if quality not in QUALITY_NAMES:
        raise UnknownNameError.among(QUALITY_NAMES, "quality", quality)
    library = source.library  # downloads come before the window does
    try:
        base = open_window(size, f"{title} - rogue-director")
    except NoDisplayError as error:
        command = command_line(["director", "render", *source.arguments(), "--sheet", "-o", "sheet.png"])
        raise NoDisplayError(f"{error} This draws the story with no screen:\n  {command}") from error
    try:
        with closing(AudioOut(library)) as audio:
            show_progress(base, f"Loading {source.scene.name}")
            yield base, audio
    finally:
        base.destroy()
