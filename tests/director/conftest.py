import ctypes
import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from beats import DirectorError
from director.cli import app

PROBED = Path(__file__).parents[1] / "fixtures" / "probed.py"
PATIENCE = 30  # s
CLIENT_MESSAGE = 33  # in X11


class Window:
    """A command's real window, worked with real keys and a real mouse."""

    def __init__(self, display, folder, arguments, env=None):
        self.env = os.environ | {"DISPLAY": display, "XDG_STATE_HOME": str(folder / "state"), "ALSOFT_DRIVERS": "null"}
        self.errors = folder / "stderr.txt"
        with self.errors.open("w") as errors:
            self.process = subprocess.Popen(
                [sys.executable, "-P", PROBED, *map(str, arguments)],
                cwd=folder,
                env=self.env | (env or {}),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )

    def focus(self):
        self.id = str(self.ask("base.win.get_window_handle().get_int_handle()"))
        self.xdotool("windowfocus", self.id)
        self.until("base.win.get_properties().foreground")

    def ask(self, expression):
        """Its value at the end of the next frame."""
        print(expression, file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            if line.startswith("answer "):
                return json.loads(line.removeprefix("answer "))
        raise AssertionError(f"The window closed:\n{self.errors.read_text()}")

    def until(self, expression):
        deadline = time.monotonic() + PATIENCE
        while not (value := self.ask(expression)):
            assert time.monotonic() < deadline, f"Never true: {expression}\n{self.errors.read_text()}"
        return value

    def settle(self, frames=4):
        for _ in range(frames):
            self.ask("None")

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self.env, check=True)

    def do(self, *arguments):
        self.xdotool(*arguments)
        self.settle()

    def key(self, *keys):
        for key in keys:
            self.do("key", key)

    def point(self, x, y):
        self.do("mousemove", "--window", self.id, round(x), round(y))

    def click(self, x, y, button=1):
        self.point(x, y)
        self.do("click", button)

    def press(self, label):
        """Clicks the studio's widget that has this label."""
        self.click(*self.until(f"widgets.get({label!r})"))

    def drag(self, *points, button=1):
        self.point(*points[0])
        self.do("mousedown", button)
        for point in points[1:]:
            self.point(*point)
        self.do("mouseup", button)

    def press_close_button(self):
        """Sends what a window manager would, which xdotool cannot."""
        x11, long = ctypes.CDLL("libX11.so.6"), ctypes.c_long
        x11.XOpenDisplay.restype = x11.XInternAtom.restype = long
        screen = long(x11.XOpenDisplay(self.env["DISPLAY"].encode()))
        kind, message = (x11.XInternAtom(screen, name, False) for name in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW"))
        event = (long * 24)(CLIENT_MESSAGE, 0, True, screen.value, int(self.id), kind, 32, message)
        x11.XSendEvent(screen, long(int(self.id)), False, long(0), event)
        x11.XCloseDisplay(screen)

    def finish(self):
        """Waits for the command to end by itself, and gives its status, output and errors."""
        output, _ = self.process.communicate(timeout=PATIENCE)
        return self.process.returncode, output, self.errors.read_text()


@pytest.fixture
def window(display, tmp_path):
    """`window("play", scene)` starts that command on a virtual display, in `tmp_path`."""
    opened = []

    def open_window(*arguments, env=None):
        opened.append(Window(display, tmp_path, arguments, env))
        opened[-1].focus()
        return opened[-1]

    yield open_window
    for each in opened:
        with each.process:
            each.process.kill()


@pytest.fixture
def refusal(tmp_path, monkeypatch):
    """The message with which a command is refused. It runs in this process, which is far quicker."""

    def message(*arguments):
        with pytest.raises(DirectorError) as refused:
            app(list(map(str, arguments)), standalone_mode=False)
        assert not list(tmp_path.iterdir())
        return str(refused.value)

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISPLAY", raising=False)
    return message


@pytest.fixture(scope="session")
def opengl(lacking):
    """For a test whose command draws with no screen."""
    probe = "from director.stage import open_offscreen; open_offscreen((16, 16))"
    if subprocess.run([sys.executable, "-c", probe], capture_output=True).returncode:
        lacking("needs OpenGL 3.3 (Debian: apt-get install libgl1 libegl1 libgl1-mesa-dri)")


@pytest.fixture(scope="session")
def games():
    """The folder of our small host games."""
    return Path(__file__).parents[1] / "fixtures" / "games"


@pytest.fixture
def small_game(opengl, games):
    """Opens one of those, or another script, at a small size."""
    from director.host import open_game

    with ExitStack() as opened:
        yield lambda file, **options: opened.enter_context(open_game(games / file, **{"size": (64, 48)} | options))


@pytest.fixture
def write_game(tmp_path):
    """Writes a game's `main.py` with these lines, from line 4 on, between making `base` and running it."""

    def write(*lines):
        opening = [
            "import os, subprocess, sys, time",
            "from direct.showbase.ShowBase import ShowBase",
            "base = ShowBase()",
        ]
        (tmp_path / "main.py").write_text("\n".join([*opening, *lines, "base.run()"]))
        return tmp_path / "main.py"

    return write
