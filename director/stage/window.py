"""Opens a window, or a buffer with no screen, that the stage can draw into."""

import os
import sys
from typing import Literal

from direct.showbase.ShowBase import ShowBase
from panda3d.core import GraphicsPipeSelection, WindowProperties, load_prc_file_data

from director.stage.errors import NoDisplayError, StageError

Size = tuple[int, int]
SMALLEST_SIDE, LARGEST_SIDE = 16, 8192  # pixels
HEADLESS_PIPE = "p3headlessgl" if sys.platform == "linux" else "pandagl"
SETTINGS = """
gl-version 3 3
textures-power-2 none
model-cache-dir
print-pipe-types false
framebuffer-multisample false
notify-level-display fatal
notify-level-egldisplay fatal
notify-level-glxdisplay fatal
notify-level-x11display fatal
notify-level-device fatal
notify-level-text error
default-directnotify-level error
"""
NO_OPENGL = (
    "OpenGL 3.3 is not available. Update the graphics driver, or on Debian and Ubuntu install Mesa, which needs no GPU:"
    "\n  sudo apt-get install libgl1 libegl1 libgl1-mesa-dri"
)


class _QuietBase(ShowBase):
    def createBaseAudioManagers(self) -> None:
        """Open no sound device here. `AudioOut` opens one when there is something to hear."""


def open_window(size: Size = (1280, 720), title: str = "rogue-director") -> ShowBase:
    """Open a resizable window. Only one `ShowBase` can exist at a time: `destroy()` it before opening another."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise NoDisplayError("There is no display to open a window on: DISPLAY is not set.")
    return _open("pandagl", "onscreen", size, title)


def open_offscreen(size: Size = (1280, 720)) -> ShowBase:
    """Open an offscreen buffer of `size`, which needs no display."""
    return _open(HEADLESS_PIPE, "offscreen", size, "")


def _open(module: str, kind: Literal["onscreen", "offscreen"], size: Size, title: str) -> ShowBase:
    if not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in size):
        raise StageError(f"A picture is {SMALLEST_SIDE} to {LARGEST_SIDE} pixels a side, not {size[0]}x{size[1]}.")
    os.environ.setdefault("EGL_LOG_LEVEL", "fatal")
    load_prc_file_data("stage", SETTINGS)
    pipe = GraphicsPipeSelection.get_global_ptr().make_module_pipe(module)
    if pipe is None:
        raise StageError(NO_OPENGL)
    if not pipe.is_valid():
        if kind == "onscreen":
            raise NoDisplayError(f"The display {os.environ.get('DISPLAY', '')!r} cannot be opened.")
        raise StageError(NO_OPENGL)

    base = _QuietBase(windowType="none")
    base.pipe, base.windowType = pipe, kind
    wanted = WindowProperties(WindowProperties.get_default())
    wanted.set_size(*size)
    wanted.set_title(title)
    base.openMainWindow(props=wanted, requireWindow=False)
    gsg = base.win and base.win.get_gsg()
    if not gsg or (gsg.driver_shader_version_major, gsg.driver_shader_version_minor) < (3, 30):
        base.destroy()
        raise StageError(NO_OPENGL)
    base.disableMouse()
    return base
