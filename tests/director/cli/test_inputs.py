"""No command replaces a file that its output is made from."""

import wave

import pytest
from PIL import Image

SCENE = """
from pathlib import Path
from panda3d.core import Filename, TexturePool
from beats import Scene
from director.camera import look_at
from media import Effect, Sounds

HERE = Path(__file__).parent
HEIGHTS = (HERE / "heights.png").read_bytes()

class Look:
    def __init__(self, scenery, take):
        self.skin = TexturePool.load_texture(Filename.from_os_specific(str(HERE / "skin.png")))

    def show(self, moment):
        pass

scene = Scene(
    "own", lambda seed: None, lambda *_: None, channels=lambda world: look_at((8, -5, 3), (0, 0, 1)).channels(),
    look=Look, sounds=Sounds(effects=[Effect("never", HERE / "growl.wav")]),
)
"""


@pytest.mark.parametrize("output", ["heights.png", "skin.png", "growl.wav", "clip.wav"])
def test_render_spares(director, tmp_path, opengl, output):
    (tmp_path / "own.py").write_text(SCENE)
    (tmp_path / "media.toml").write_text('never = "clip.wav"')
    for name in ("heights.png", "skin.png"):
        Image.new("RGB", (4, 4)).save(tmp_path / name)
    for name in ("growl.wav", "clip.wav"):
        with wave.open(str(tmp_path / name), "wb") as sound:
            sound.setparams((1, 2, 48000, 0, "NONE", ""))
            sound.writeframes(bytes(range(256)) * 100)
    before = (tmp_path / output).read_bytes()
    media = ("--media", "media.toml") if output == "clip.wav" else ()
    options = ("--seconds", 0.1, "--size", "32x18", "--quality", "low", *media)
    result = director("render", "own.py", *options, "-o", output, env={"DIRECTOR_CACHE": str(tmp_path / "cache")})
    assert result.returncode == 2 and "made from" in result.stderr
    assert (tmp_path / output).read_bytes() == before
