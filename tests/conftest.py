import os
import runpy
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

# A background job or nohup ignores these signals, and the commands that tests interrupt would inherit that.
# They do not inherit a handler, so an empty one takes its place.
for number in signal.valid_signals() & {signal.SIGINT, getattr(signal, "SIGHUP", None)}:
    if signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)


@pytest.fixture(scope="session")
def lacking():
    """Call with what this machine lacks: the test skips with that reason, or fails under CI."""

    def give_up(reason):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)

    return give_up


@pytest.fixture(scope="session")
def ambush_file():
    """A tiny scene that knows nothing of Hoth."""
    return Path(__file__).parent / "fixtures" / "ambush.py"


@pytest.fixture
def director(tmp_path):
    """Runs the command line in its own process, in `tmp_path`, with no display unless `env` gives one."""

    def run(*arguments, env=None):
        inherited = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY")}
        command = [sys.executable, "-m", "director", *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, env=inherited | (env or {}), capture_output=True, text=True)

    return run


@pytest.fixture
def display(lacking):
    """The name of a virtual X display that is this test's alone."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        lacking("needs Xvfb and xdotool for a real window (Debian: apt-get install xvfb xauth xdotool)")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def offscreen(lacking):
    """A 640x360 `ShowBase` with no screen, for this module alone."""
    from director.stage import StageError, open_offscreen

    try:
        base = open_offscreen((640, 360))
    except StageError as error:
        lacking(str(error))
    yield base
    base.destroy()


@pytest.fixture(scope="module")
def silent_game(offscreen):
    """A `ShowBase` for a host game that draws nothing and finds no sound device."""
    from director.stage.audio_out import AudioOut

    offscreen.win.set_active(False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(AudioOut.__init__.__kwdefaults__, "open_speaker", lambda: None)
        yield offscreen


@pytest.fixture
def gltf(tmp_path):
    """Writes a glTF file, as fixtures/gltf_writer.py says."""
    return runpy.run_path(str(Path(__file__).parent / "fixtures" / "gltf_writer.py"))["Writer"](tmp_path)
