"""Chooses how OpenGL is reached when there is no window.

On Linux, Panda3D's Cg shaders, which include `set_shader_auto` and `CommonFilters`, work only through an X server.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from typing import Any

from panda3d.core import GraphicsPipeSelection, NodePath, Shader, load_prc_file_data

from director.host.patching import before_calls
from director.host.protocol import GameError
from director.stage.speaker import stderr_hushed
from director.stage.window import HEADLESS_PIPE, NO_OPENGL

XVFB = ("-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset")
NO_CG = (
    "The game uses Cg shaders or set_shader_auto, which need an X server, so it is drawn without them. "
    "Install Xvfb, which needs no screen: sudo apt-get install xvfb"
)


def open_pipe(notice: Callable[[str], None]) -> Any:
    if sys.platform != "linux" or os.environ.get("DISPLAY") or _start_xvfb():
        pipe = _pipe("pandagl")
        if pipe is not None:
            return pipe
    pipe = _pipe(HEADLESS_PIPE)
    if pipe is None:
        raise GameError(NO_OPENGL)

    def note_shader(_: NodePath, shader: Any = None, *__: object, **___: object) -> None:
        if isinstance(shader, Shader) and shader.get_language() != Shader.SL_GLSL:
            notice(NO_CG)

    before_calls(NodePath, ["set_shader"], note_shader)
    before_calls(NodePath, ["set_shader_auto"], lambda *_, **__: notice(NO_CG))
    return pipe


def _pipe(module: str) -> Any:
    with stderr_hushed():  # Xlib lists the extensions that a server lacks
        pipe = GraphicsPipeSelection.get_global_ptr().make_module_pipe(module)
    return pipe if pipe is not None and pipe.is_valid() else None


def _start_xvfb() -> bool:
    """It is in the game's group of processes, and so ends with the game."""
    if (program := shutil.which("Xvfb")) is None:
        return False
    server = subprocess.Popen([program, *XVFB], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    assert server.stdout
    number = server.stdout.readline().strip()
    load_prc_file_data("director", f"display-name :{number}")
    return bool(number)
