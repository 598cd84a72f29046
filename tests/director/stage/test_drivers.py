"""Drivers that give exactly the OpenGL that is asked for, as NVIDIA's does, and shaders that they refuse."""

import pytest

from beats import load_take
from director.stage.window import SETTINGS

SMALL = ("--size", "160x90")
BROKEN_LOOK = """
from pathlib import Path
from beats import Scene
from director.camera import look_at
from director.stage import shapes

class Look:
    def __init__(self, scenery, take):
        scenery.add(shapes.box((1, 1, 1)), Path(__file__).with_name("broken.glsl"))

    def show(self, moment):
        pass

view = look_at((8, -5, 3), (0, 0, 0))
scene = Scene("own", lambda seed: None, lambda *_: None, channels=lambda world: view.channels(), look=Look)
"""


@pytest.fixture
def strict(display, tmp_path):
    """Mesa gives the newest version that it has, unless it is held to the one that we ask for."""
    _, major, minor = next(line for line in SETTINGS.splitlines() if line.startswith("gl-version")).split()
    shading_language = {"32": "150", "33": "330"}[major + minor]
    versions = {"MESA_GL_VERSION_OVERRIDE": f"{major}.{minor}", "MESA_GLSL_VERSION_OVERRIDE": shading_language}
    return versions | {"DISPLAY": display, "XDG_STATE_HOME": str(tmp_path), "ALSOFT_DRIVERS": "null"}


@pytest.mark.parametrize("scene", ["hoth", "killcam", "marbles"])
def test_every_scene_renders_on_a_strict_driver(director, strict, scene):
    result = director("render", scene, "--seconds", 0.1, "--at", 0, *SMALL, "-o", "a.png", env=strict)
    assert result.returncode == 0, result.stderr


def test_play_and_the_studio_open_on_a_strict_driver(director, window, strict, tmp_path):
    result = director("play", "--seconds", 0.5, *SMALL, "--save", "a.take", env=strict)
    assert result.returncode == 0 and load_take(tmp_path / "a.take").seconds >= 0.5, result.stderr
    studio = window("studio", "a.take", "--quality", "medium", "--size", "640x480", env=strict)
    studio.settle()
    assert studio.ask("[base.win.gsg.driver_version[:3], studio.production.problem]") == ["3.3", None]


def test_play_and_the_studio_give_the_drivers_reason_for_a_broken_shader(director, window, strict, tmp_path):
    (tmp_path / "own.py").write_text(BROKEN_LOOK)
    (tmp_path / "broken.glsl").write_text('#include "frame.glsl"\nvoid main() {\n    nonsense;\n}')
    reason = "broken.glsl, line 3: error: `nonsense' undeclared"
    result = director("play", "own.py", "--seconds", 5, *SMALL, env=strict)
    assert result.returncode == 2 and reason in result.stderr, result.stderr
    assert reason in window("studio", "own.py", "--size", "640x480").until("studio.production.problem")
