"""The wheel, installed in a new environment outside the checkout. It needs the network: run it with `-m install`."""

import math
import os
import runpy
import shutil
import subprocess
import sys
import wave
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from beats import expect, load_take, record

pytestmark = pytest.mark.install

ROOT = Path(__file__).parents[1]
PACKAGES = ("actors", "beats", "director", "media", "scenes")
OWN_ASSETS = """
from pathlib import Path
import panda3d
from beats import Beat, Scene, Sequence
from director.camera import look_at
from director.stage import Ground
from media import Effect, Sounds

MODELS = Path(panda3d.__file__).with_name("models")

class Look:
    def __init__(self, scenery, take):
        scenery.lay(Ground(grid=0))
        self.model = scenery.model({files})

    def show(self, moment):
        self.model.place((0, 0, 0), scale={scale})
        self.model.pose({animation!r}, moment.game_time)

scene = Scene(
    "own", lambda seed: None, lambda *_: None,
    sequences=[Sequence("walk", Beat("walk", 2, cues={{0.5: "growl"}}), start_if=lambda run: True)],
    channels=lambda world: look_at((8, -5, 3), (0, 0, 1)).channels(),
    look=Look, sounds=Sounds(effects=[Effect("growl", Path(__file__).with_name("growl.wav"))]),
)
"""


def run(*command, cwd, **env):
    env = {key: value for key, value in os.environ.items() if not key.startswith(("PYTHON", "PYTEST", "DISPLAY"))} | env
    result = subprocess.run(list(map(str, command)), cwd=cwd, env=env, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def programs(wheel):
    """`INSTALL_PYTHON` and `INSTALL_FROM` try another interpreter, or another source such as a git URL."""
    venv = wheel.with_name("venv")
    run(os.environ.get("INSTALL_PYTHON", sys.executable), "-m", "venv", venv, cwd=wheel.parent)
    run(venv / "bin/pip", "install", os.environ.get("INSTALL_FROM", wheel), "pytest", cwd=venv)
    yield venv / "bin"
    shutil.rmtree(venv)


@pytest.fixture
def installed(programs, tmp_path):
    def director(*arguments):
        cache = str(tmp_path / "cache")
        result = run(programs / "director", *arguments, cwd=tmp_path, PYTHONWARNINGS="default", DIRECTOR_CACHE=cache)
        assert result.stderr == ""
        return result.stdout

    return director


def write_own_scene(folder, files, scale, animation):
    (folder / "own.py").write_text(OWN_ASSETS.format(files=files, scale=scale, animation=animation))
    with wave.open(str(folder / "growl.wav"), "wb") as growl:
        growl.setparams((1, 2, 22050, 0, "NONE", ""))
        growl.writeframes((9000 * np.sin(np.arange(11025) / 22050 * 2 * np.pi * 300)).astype(np.int16).tobytes())


def samples_of(path):
    with wave.open(str(path)) as file:
        return np.frombuffer(file.readframes(file.getnframes()), np.int16).reshape(-1, 2).astype(float)


def pixels_of(path):
    return np.array(Image.open(path).convert("RGB"), int)


def test_the_wheel_holds_every_file_of_the_packages_and_no_other(wheel):
    held = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert held == set(run("git", "ls-files", "-co", "--exclude-standard", *PACKAGES, cwd=ROOT).stdout.splitlines())
    for module in (Path(name) for name in held if name.endswith(".py")):
        assert any((folder / "py.typed").as_posix() in held for folder in module.parents), module


@pytest.mark.parametrize("scene", ["hoth", "killcam", "marbles"])
def test_a_scene_is_recorded_checked_and_drawn(installed, tmp_path, scene):
    installed("record", scene, "-o", "it.take")
    assert "completed" in installed("show", "it.take")
    installed("check", "it.take")
    installed("diff", "it.take", "it.take")
    installed("render", "it.take", "--at", 2, "--size", "320x180", "-o", "still.png")
    assert pixels_of(tmp_path / "still.png").std() > 20


def test_hoth_is_played_to_the_kill_on_a_driver_with_only_opengl_3_3(programs, display, tmp_path):
    strict = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330"}
    machine = {"DISPLAY": display, "XDG_STATE_HOME": str(tmp_path), "ALSOFT_DRIVERS": "null", **strict}
    options = "--pilot", "cover", "--seconds", math.ceil(record("hoth").seconds), "--size", "320x180"
    run(programs / "director", "play", *options, "--save", "game.take", cwd=tmp_path, **machine)
    expect(load_take(tmp_path / "game.take")).cue("fireball").once()


def test_a_film_and_its_voices_are_made(installed, tmp_path):
    installed("render", "hoth", "--seconds", 1, "--size", "160x90", "--fps", 10, "-o", "film.mp4")
    installed("render", "hoth", "--seconds", 6, "-o", "mix.wav")
    assert np.abs(samples_of(tmp_path / "mix.wav")).max() > 5000
    (tmp_path / "media.toml").write_text('order = "film.mp4"')
    assert "1 clip is" in installed("media", "media.toml")


def test_a_starter_scene_passes_beside_folders_that_hide_ours(installed, programs, tmp_path):
    for folder in ("actors", "scenes"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "__init__.py").touch()
    installed("new", "ferry")
    installed("render", "ferry.py", "--sheet", "-o", "sheet.png")
    assert "6 passed" in run(programs / "pytest", "-Werror", cwd=tmp_path).stdout


def test_a_scene_uses_its_own_skinned_model_and_sound_file(installed, tmp_path):
    write_own_scene(tmp_path, 'MODELS / "panda-model.egg.pz", walk=MODELS / "panda-walk4.egg.pz"', 0.005, "walk")
    installed("render", "own.py", "-o", "mix.wav")
    assert np.flatnonzero(np.abs(samples_of(tmp_path / "mix.wav")[:, 0]) > 500)[[0, -1]] / 48000 == pytest.approx(
        [1, 1.5], abs=0.03
    )
    for seconds in (0.2, 0.9):
        installed("render", "own.py", "--at", seconds, "--size", "320x180", "-o", f"{seconds}.png")
    first, second = pixels_of(tmp_path / "0.2.png"), pixels_of(tmp_path / "0.9.png")
    assert (first.max(axis=2) < 80).sum() > 500  # its black fur is in the texture
    assert (np.abs(first - second).max(axis=2) > 40).sum() > 200


def test_the_gltf_loader_is_installed(installed, tmp_path):
    Image.new("RGB", (4, 4), (40, 170, 60)).save(tmp_path / "skin.png")
    runpy.run_path(ROOT / "tests/director/stage/test_model.py")["write_gltf"](tmp_path)
    write_own_scene(tmp_path, '"post.gltf"', 0.5, "lean")
    spans = []
    for seconds in (0, 0.9):
        installed("render", "own.py", "--at", seconds, "--size", "320x180", "-o", "still.png")
        pixels = pixels_of(tmp_path / "still.png")
        spans.append(np.ptp(np.nonzero(pixels[..., 1] > pixels[..., 0] + 40)[1]))
    assert spans[1] > 1.5 * spans[0]  # the green post has leant over
