"""Dear ImGui in the stage's window."""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

import pyperclip
from direct.showbase.ShowBase import ShowBase
from imgui_bundle import imgui
from panda3d.core import Shader

from director.studio.ui.theme import apply_theme

# The backend's own shaders are GLSL 120, which a core profile does not take.
VERTEX = """#version 330 core
uniform mat4 p3d_ModelViewProjectionMatrix;
in vec4 p3d_Vertex;  // position, then texture coordinates
in vec4 p3d_Color;
out vec2 uv;
out vec4 tint;
void main() {
    uv = p3d_Vertex.zw;
    tint = p3d_Color.bgra;
    gl_Position = p3d_ModelViewProjectionMatrix * vec4(p3d_Vertex.x, 0.0, -p3d_Vertex.y, 1.0);
}
"""
FRAGMENT = """#version 330 core
uniform sampler2D p3d_Texture0;
in vec2 uv;
in vec4 tint;
out vec4 colour;
void main() {
    colour = tint * texture(p3d_Texture0, uv);
}
"""


def start_imgui(base: ShowBase) -> None:
    """Start ImGui. After this, any task with a sort between 0 and 40 may call it."""
    backend = _backend_class()(base.win, base.pixel2d)
    backend.root.set_shader(Shader.make(Shader.SL_GLSL, VERTEX, FRAGMENT))
    system = imgui.get_platform_io()
    system.platform_set_clipboard_text_fn = lambda _, words: _with_clipboard(pyperclip.copy, words)
    system.platform_get_clipboard_text_fn = lambda _: _with_clipboard(pyperclip.paste)
    apply_theme()


def _with_clipboard(use: Callable[..., Any], *words: str) -> Any:
    """Guard a clipboard call. Linux has none without xclip or wl-clipboard, and the error would close the window."""
    try:
        return use(*words)
    except pyperclip.PyperclipException:
        return None if words else ""


def _backend_class() -> Any:
    """Import the backend, which reads any top-level module named `shaders`. Many games have a folder of that name."""
    games = sys.modules.pop("shaders", None)
    sys.modules["shaders"] = None  # type: ignore[assignment]  # which makes importing it fail
    try:
        return import_module("p3dimgui").ImGuiBackend
    finally:
        del sys.modules["shaders"]
        if games is not None:
            sys.modules["shaders"] = games
